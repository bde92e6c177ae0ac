//! `world.toml`: what the operator places on the map.
//!
//! An entry is known by its section and position. Applying a layout again keeps the entity of each entry that is still
//! there, with its state, and removes the entities of those that are gone, except a
//! vehicle that carries barricades.

mod entries;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::entries::{AssetEntry, Point, SpawnEntry};
pub(crate) use self::entries::{
    SlotEntry, SolidEntry, VehicleEntry, VolumeEntry, WaterObjectEntry,
};
use super::World;
use super::ids::*;
use super::map::Map;
use super::scenery::{Material, Solid, Volume};
use super::state::State;
use crate::content::Content;
use crate::problem::Problem;
use crate::toml_file::{self, BadValue};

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
}

/// What the last layout left behind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Site {
    pub(crate) sea_level: Option<f32>,
    /// The terrain's material outside any ground volume.
    pub(crate) ground: Material,
    /// The entity made for each entry. It may have been destroyed since.
    fixtures: BTreeMap<String, Handle>,
}

impl Site {
    pub(super) fn of(map: &Map) -> Site {
        Site {
            sea_level: map.sea_level,
            ground: Material::Soil,
            fixtures: BTreeMap::new(),
        }
    }
}

impl Layout {
    /// Reads TOML text. `file` is only for messages.
    pub fn parse(file: impl AsRef<Path>, text: &str) -> Result<Layout, Problem> {
        toml_file::parse(file, text)
    }

    /// A problem for each asset that `table` names and `content` lacks, whatever else is wrong with its entry. `text`
    /// is what the table was read from.
    pub(crate) fn unknown_assets(
        file: &Path,
        text: &str,
        table: &toml::Table,
        content: &Content,
    ) -> Vec<Problem> {
        let named = |section| {
            let entries = table
                .get(section)
                .and_then(toml::Value::as_array)
                .into_iter()
                .flatten()
                .zip(1..);
            entries.filter_map(move |(entry, place)| {
                Some((section, place, entry.get("asset")?.as_str()?))
            })
        };
        let wrong = |(section, place, asset): (&str, u32, &str)| {
            let error = if section == "nodes" {
                content.find_node(asset).err()
            } else {
                content.find_resource(asset).err()
            }?;
            let path = vec![section.to_owned(), place.to_string(), "asset".to_owned()];
            Some(BadValue {
                message: format!("{}: {error}", path.join(".")),
                path,
            })
        };
        let mut problems = Vec::new();
        toml_file::report(
            file,
            text,
            named("nodes").chain(named("resources")).filter_map(wrong),
            &mut problems,
        );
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
        (self.sea_level, self.ground) = (
            other.sea_level.or(self.sea_level),
            other.ground.or(self.ground),
        );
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

/// Matches entries with the entities that an earlier layout made.
struct Matcher {
    old: BTreeMap<String, Handle>,
    new: BTreeMap<String, Handle>,
    /// How many entries so far share each section and position.
    twins: BTreeMap<String, u32>,
}

impl Matcher {
    /// `make` gets the entry's entity from before, if it had one.
    fn place<I: Entity>(
        &mut self,
        section: &str,
        at: &Point,
        make: impl FnOnce(Option<I>) -> Option<I>,
    ) {
        let entry = format!("{section} {}", at.key());
        let twins = self.twins.entry(entry.clone()).or_default();
        *twins += 1;
        let key = format!("{entry} #{twins}");
        let made = make(self.old.remove(&key).and_then(Handle::id));
        self.new.extend(made.map(|id| (key, id.into())));
    }
}

impl World {
    pub(crate) fn apply_layout(&mut self, layout: &Layout) {
        let mut matcher = Matcher {
            old: self.site.fixtures.clone(),
            new: BTreeMap::new(),
            twins: BTreeMap::new(),
        };
        self.place_scenery(layout, &mut matcher);
        self.place_things(layout, &mut matcher);
        // The file may be gone only for a moment. Its vehicle waits while it carries anything,
        // and is the entry's again if that returns.
        let carries = |_: &String, handle: &mut Handle| self.is_carrying(*handle);
        matcher.new.extend(matcher.old.extract_if(.., carries));
        let base = Site::of(&self.map);
        let (sea_level, ground) = (
            layout.sea_level.or(base.sea_level),
            layout.ground.unwrap_or(base.ground),
        );
        let site = Site {
            sea_level,
            ground,
            fixtures: matcher.new,
        };
        if *self.site != site {
            self.site = Arc::new(site);
        }
        matcher
            .old
            .into_values()
            .for_each(|handle| self.remove(handle));
    }
}

impl State {
    fn is_carrying(&self, handle: Handle) -> bool {
        handle
            .id()
            .is_some_and(|vehicle| self.riders(vehicle).next().is_some())
    }

    fn place_scenery(&mut self, layout: &Layout, matcher: &mut Matcher) {
        for entry in &layout.solids {
            matcher.place("solid", &entry.center, |old| {
                Some(self.renew_solid(old, entry.row(self)))
            });
        }
        for entry in &layout.slots {
            matcher.place("slot", &entry.center, |old| {
                Some(self.renew_solid(old, entry.row(self)))
            });
        }
        for entry in &layout.volumes {
            matcher.place("volume", &entry.center, |old| {
                Some(self.renew_volume(old, entry.row(self)))
            });
        }
        for entry in &layout.spawns {
            let row = Volume::spawn_point(entry.position.resolve(self));
            matcher.place("spawn", &entry.position, |old| {
                Some(self.renew_volume(old, row))
            });
        }
    }

    fn place_things(&mut self, layout: &Layout, matcher: &mut Matcher) {
        for entry in &layout.water_objects {
            matcher.place("water_object", &entry.position, |old| {
                let mut row = entry.row(self);
                let Some(id) = old else {
                    return Some(self.add_water_object(row));
                };
                self.unindex(id);
                if let Some(object) = self.water_objects.get_mut(id) {
                    row.amount = object.amount.min(row.capacity);
                    row.broken |= object.broken && entry.keeps_damage();
                    *object = row;
                }
                self.index(id);
                old
            });
        }
        for entry in &layout.vehicles {
            matcher.place("vehicle", &entry.position, |old| {
                let row = entry.row(self);
                let Some(id) = old else {
                    return Some(self.add_vehicle(row));
                };
                if let Some(vehicle) = self.vehicles.get_mut(id) {
                    (vehicle.seats, vehicle.placement) = (row.seats, row.placement);
                    if vehicle.frame.size != row.frame.size {
                        self.move_vehicle(id, |hull| hull.size = row.frame.size);
                    }
                }
                old
            });
        }
        for AssetEntry { asset, position } in &layout.nodes {
            let spawn = |state: &mut State| {
                Some(state.spawn_node(state.content.known_node(asset)?, position.resolve(state)))
            };
            matcher.place(&format!("node {}", asset.to_lowercase()), position, |old| {
                old.or_else(|| spawn(self))
            });
        }
        for AssetEntry { asset, position } in &layout.resources {
            let spawn = |state: &mut State| {
                Some(state.spawn_resource(
                    state.content.known_resource(asset)?,
                    position.resolve(state),
                ))
            };
            matcher.place(
                &format!("resource {}", asset.to_lowercase()),
                position,
                |old| old.or_else(|| spawn(self)),
            );
        }
    }

    fn renew_solid(&mut self, old: Option<SolidId>, row: Solid) -> SolidId {
        let Some(id) = old else {
            return self.add_solid(row);
        };
        if self.solids.get(id).is_some_and(|solid| *solid != row) {
            self.remove_solid(id);
            return self.add_solid(row);
        }
        id
    }

    fn renew_volume(&mut self, old: Option<VolumeId>, row: Volume) -> VolumeId {
        let Some(id) = old else {
            return self.add_volume(row);
        };
        if self.volumes.get(id).is_some_and(|volume| *volume != row) {
            self.remove_volume(id);
            return self.add_volume(row);
        }
        id
    }
}
