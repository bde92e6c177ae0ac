//! The map's places, roads, borders and loot points, with `world.toml` laid over them.
//!
//! None of it is saved: each start makes it again.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Layout;
use super::map_entries::is_on;
use crate::sim::geometry::{Region, WORLD_RADIUS_METRES};
use crate::sim::map::{AirdropNode, ItemSpawn, ItemTable, Location, Road, Roads};
use crate::sim::state::State;

const SEA_BED_METRES: f32 = -1024.0;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Atlas {
    /// The lowest and highest (x, z) inside the border walls.
    borders: Option<(Vec2, Vec2)>,
    /// The ocean ends where x or z is plus or minus this.
    pub(crate) sea_reach: Option<f32>,
    pub(crate) has_global_electricity: bool,
    pub(crate) forbids_crafting: bool,
    pub(crate) shows_objects: bool,
    pub(crate) shows_chart: bool,
    pub(crate) locations: Vec<Location>,
    pub(crate) airdrop_nodes: Vec<AirdropNode>,
    pub(crate) roads: Roads,
    pub(crate) item_tables: Vec<ItemTable>,
    pub(crate) item_spawns: BTreeMap<Region, Vec<ItemSpawn>>,
}

impl Atlas {
    pub(super) fn new(state: &State, layout: &Layout) -> Atlas {
        let features = &state.features;
        let switches = layout.map;
        let own_border = features.border.filter(|_| is_on(switches.borders));
        let own_borders = own_border.map(|half| (Vec2::splat(-half), Vec2::splat(half)));
        let has_own_ocean = state.map.sea_level.is_some() && is_on(switches.ocean);
        let mut atlas = Atlas {
            borders: layout
                .borders
                .map(|borders| borders.corners())
                .or(own_borders),
            sea_reach: features.side.filter(|_| has_own_ocean),
            has_global_electricity: switches
                .global_electricity
                .unwrap_or(features.has_global_electricity),
            forbids_crafting: !switches
                .allow_crafting
                .unwrap_or(!features.forbids_crafting),
            shows_objects: is_on(switches.objects),
            shows_chart: is_on(switches.chart),
            locations: locations(state, layout),
            airdrop_nodes: airdrop_nodes(state, layout),
            roads: roads(state, layout),
            item_tables: features.item_tables.clone(),
            item_spawns: BTreeMap::new(),
        };
        let mut spawns = kept(&features.item_spawns, switches.item_spawns);
        for entry in &layout.item_spawns {
            let table = atlas.item_tables.len() as u32;
            atlas.item_tables.push(ItemTable {
                name: entry.table.to_string(),
                loot: Some(entry.table.clone()),
                tiers: Vec::new(),
            });
            spawns.push(ItemSpawn {
                position: entry.position.resolve(state),
                table,
            });
        }
        for spawn in spawns {
            atlas
                .item_spawns
                .entry(Region::of(spawn.position))
                .or_default()
                .push(spawn);
        }
        atlas
    }

    pub(crate) fn is_inside_borders(&self, point: Vec2) -> bool {
        self.borders
            .is_none_or(|(min, max)| point.clamp(min, max) == point)
    }

    /// Whether the ocean, if it is high enough, reaches a point.
    pub(crate) fn is_over_sea_bed(&self, point: Vec3) -> bool {
        self.sea_reach.is_none_or(|reach| {
            point.xz().abs().max_element() <= reach && point.y >= SEA_BED_METRES
        })
    }
}

impl State {
    /// Whether a point is on the terrain and inside the borders.
    pub(crate) fn is_on_map(&self, point: Vec2) -> bool {
        self.atlas.is_inside_borders(point) && self.map.terrain.covers(point)
    }

    /// The lowest and highest (x, z) that a player can walk to.
    pub(crate) fn bounds(&self) -> (Vec2, Vec2) {
        let mut min = Vec2::splat(-WORLD_RADIUS_METRES);
        let mut max = Vec2::splat(WORLD_RADIUS_METRES);
        for (low, high) in [self.map.terrain.bounds(), self.atlas.borders]
            .into_iter()
            .flatten()
        {
            min = min.max(low);
            max = max.min(high);
        }
        (min, max)
    }
}

/// A position to the nearest metre, seen from above. An entry there replaces what the map has.
pub(super) fn spot(position: Vec3) -> (i32, i32) {
    position.xz().round().as_ivec2().into()
}

fn kept<T: Clone>(own: &[T], switch: Option<bool>) -> Vec<T> {
    if is_on(switch) {
        own.to_vec()
    } else {
        Vec::new()
    }
}

fn locations(state: &State, layout: &Layout) -> Vec<Location> {
    let replaced: BTreeSet<_> = layout
        .locations
        .iter()
        .map(|entry| entry.name.to_lowercase())
        .collect();
    let mut all = kept(&state.features.locations, layout.map.locations);
    all.retain(|own| !replaced.contains(&own.name.to_lowercase()));
    all.extend(layout.locations.iter().map(|entry| Location {
        name: entry.name.clone(),
        position: entry.position.resolve(state),
        hidden: entry.hidden,
    }));
    all
}

fn airdrop_nodes(state: &State, layout: &Layout) -> Vec<AirdropNode> {
    let mut added = Vec::new();
    for entry in &layout.airdrop_nodes {
        added.push(AirdropNode {
            position: entry.position.resolve(state),
            table: entry.table.clone(),
        });
    }
    let replaced: BTreeSet<_> = added.iter().map(|node| spot(node.position)).collect();
    let mut all = kept(&state.features.airdrop_nodes, layout.map.airdrop_nodes);
    all.retain(|own| !replaced.contains(&spot(own.position)));
    all.extend(added);
    all
}

fn roads(state: &State, layout: &Layout) -> Roads {
    let mut all = kept(&state.features.roads, layout.map.roads);
    all.extend(layout.roads.iter().map(|entry| {
        Road {
            width: entry.width.0,
            surface: entry.surface,
            points: entry
                .points
                .iter()
                .map(|point| point.resolve(state))
                .collect(),
        }
    }));
    Roads::new(all)
}
