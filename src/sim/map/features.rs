//! What a map has besides its ground, trees and spawn points.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Road;
use crate::content::Reference;
use crate::sim::scenery::Volume;
use crate::sim::water::WaterObject;

/// A map's water, zones, places, roads, objects and loot. The default has none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MapFeatures {
    /// The side of the map's square, in metres. Things may lie outside it.
    pub(crate) side: Option<f32>,
    /// Walls stand where x or z is plus or minus this.
    pub(crate) border: Option<f32>,
    pub(crate) has_global_electricity: bool,
    pub(crate) forbids_crafting: bool,
    pub(crate) volumes: Vec<Volume>,
    /// Wells, towers and fuel pumps.
    pub(crate) sources: Vec<WaterObject>,
    pub(crate) locations: Vec<Location>,
    pub(crate) airdrop_nodes: Vec<AirdropNode>,
    pub(crate) item_tables: Vec<ItemTable>,
    pub(crate) item_spawns: Vec<ItemSpawn>,
    pub(crate) roads: Vec<Road>,
    /// The x and z of every object. Only clients use these two, so a recording leaves them out.
    #[serde(skip)]
    pub(crate) objects: Vec<Vec2>,
    #[serde(skip)]
    pub(crate) chart: Option<Chart>,
}

/// A named place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Location {
    pub(crate) name: String,
    pub(crate) position: Vec3,
    /// Clients are not told of it.
    pub(crate) hidden: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AirdropNode {
    pub(crate) position: Vec3,
    /// The loot table that fills its crate.
    pub(crate) table: Reference,
}

/// What may lie at an item spawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemTable {
    pub(crate) name: String,
    /// The loot table to roll. With one, the tiers are ignored.
    pub(crate) loot: Option<Reference>,
    pub(crate) tiers: Vec<Tier>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tier {
    /// From 0 to 1.
    pub(crate) chance: f32,
    /// Legacy ids.
    pub(crate) items: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemSpawn {
    pub(crate) position: Vec3,
    /// An index into the item tables.
    pub(crate) table: u32,
}

/// A drawn picture of the map, and the rectangle that it covers.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub(crate) png: Arc<[u8]>,
    pub(crate) center: Vec2,
    pub(crate) size: Vec2,
    /// Degrees from +z towards +x of the picture's up.
    pub(crate) yaw: f32,
}
