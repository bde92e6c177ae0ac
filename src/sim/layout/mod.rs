//! `world.toml`: what the operator places on the map.
//!
//! `apply.rs` turns its entries into entities, and `atlas.rs` gathers the rest.

mod apply;
mod atlas;
mod entries;
mod map_entries;
mod volume_entry;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use self::atlas::Atlas;
use self::entries::{AssetEntry, SpawnEntry};
pub(crate) use self::entries::{SlotEntry, SolidEntry, VehicleEntry, WaterObjectEntry};
use self::map_entries::{Borders, LocationEntry, LootEntry, MapSwitches, RoadEntry, is_on};
pub(crate) use self::volume_entry::VolumeEntry;
use super::ids::Handle;
use super::map::{Map, TreeIds};
use super::scenery::Material;
use crate::content::{AssetRef, Content};
use crate::problem::Problem;
use crate::toml_file::{self, BadValue};

/// Each section whose entries name an asset, and the key that does.
const ASSET_KEYS: [(&str, &str); 4] = [
    ("nodes", "asset"),
    ("resources", "asset"),
    ("airdrop_nodes", "table"),
    ("item_spawns", "table"),
];

/// The contents of `world.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    sea_level: Option<f32>,
    ground: Option<Material>,
    solids: Vec<SolidEntry>,
    slots: Vec<SlotEntry>,
    volumes: Vec<VolumeEntry>,
    water_objects: Vec<WaterObjectEntry>,
    vehicles: Vec<VehicleEntry>,
    nodes: Vec<AssetEntry>,
    resources: Vec<AssetEntry>,
    spawns: Vec<SpawnEntry>,
    map: MapSwitches,
    borders: Option<Borders>,
    locations: Vec<LocationEntry>,
    airdrop_nodes: Vec<LootEntry>,
    item_spawns: Vec<LootEntry>,
    roads: Vec<RoadEntry>,
}

/// What the last layout left behind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Site {
    pub(crate) sea_level: Option<f32>,
    /// The terrain's material outside any ground volume.
    pub(crate) ground: Material,
    /// The entity made for each entry. It may have been destroyed since.
    pub(super) fixtures: BTreeMap<String, Handle>,
    /// Absent until the map has been updated.
    #[serde(default)]
    pub(crate) tree_ids: Option<TreeIds>,
    /// Whether the item spawns have had their first loot.
    #[serde(default)]
    pub(super) is_stocked: bool,
}

impl Site {
    pub(super) fn of(map: &Map) -> Site {
        Site {
            sea_level: map.sea_level,
            ground: Material::Soil,
            fixtures: BTreeMap::new(),
            tree_ids: None,
            is_stocked: false,
        }
    }
}

impl Layout {
    /// Reads TOML text. `file` is only for messages.
    pub fn parse(file: impl AsRef<Path>, text: &str) -> Result<Layout, Problem> {
        toml_file::parse(file, text)
    }

    /// A problem for each asset that `table` names and `content` lacks, whatever else is wrong with
    /// its entry. `text` is what the table was read from.
    pub(crate) fn unknown_assets(
        file: &Path,
        text: &str,
        table: &toml::Table,
        content: &Content,
    ) -> Vec<Problem> {
        let entries = ASSET_KEYS.into_iter().flat_map(|(section, key)| {
            let list = table.get(section).and_then(toml::Value::as_array);
            let numbered = list.into_iter().flatten().zip(1_u32..);
            numbered.filter_map(move |(entry, place)| {
                let asset = match entry.get(key)? {
                    toml::Value::String(name) => AssetRef::Name(name),
                    id => AssetRef::Id(id.as_integer()?),
                };
                let error = match section {
                    "nodes" => content.find_node(asset).err(),
                    "resources" => content.find_resource(asset).err(),
                    _ => content.find_loot(asset).err(),
                };
                let unknown = BadValue::new(error?).under(key).under(place).under(section);
                Some(unknown.with_path_in_message())
            })
        });
        let mut problems = Vec::new();
        toml_file::report(file, text, entries, &mut problems);
        problems
    }

    /// The cabin, pond, well, cart, nodes and special ground in the middle of [`Map::island`].
    pub fn island() -> Layout {
        toml_file::parse("the island's layout", include_str!("island.toml"))
            .expect("the island's layout parses")
    }

    /// This layout with another's entries added, and its settings on top.
    #[must_use]
    pub fn with(mut self, other: Layout) -> Layout {
        self.sea_level = other.sea_level.or(self.sea_level);
        self.ground = other.ground.or(self.ground);
        self.borders = other.borders.or(self.borders);
        if other.map != MapSwitches::default() {
            self.map = other.map;
        }
        // The island's own places and loot are a layout, which the switches turn off too.
        self.locations.retain(|own| {
            let is_replaced = |new: &LocationEntry| new.name.eq_ignore_ascii_case(&own.name);
            is_on(other.map.locations) && !other.locations.iter().any(is_replaced)
        });
        self.airdrop_nodes
            .retain(|_| is_on(other.map.airdrop_nodes));
        self.item_spawns.retain(|_| is_on(other.map.item_spawns));
        self.volumes.retain(|own| other.map.keeps(own.kind()));
        self.water_objects
            .retain(|_| is_on(other.map.water_sources));

        self.locations.extend(other.locations);
        self.airdrop_nodes.extend(other.airdrop_nodes);
        self.item_spawns.extend(other.item_spawns);
        self.roads.extend(other.roads);
        self.solids.extend(other.solids);
        self.slots.extend(other.slots);
        self.volumes.extend(other.volumes);
        self.water_objects.extend(other.water_objects);
        self.vehicles.extend(other.vehicles);
        self.nodes.extend(other.nodes);
        self.resources.extend(other.resources);
        self.spawns.extend(other.spawns);
        self
    }
}
