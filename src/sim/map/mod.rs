//! The fixed part of a world: its ground, trees and spawn points.

mod features;
mod forest;
mod island;
mod roads;
mod terrain;
mod tree_ids;
mod update;

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

pub use self::features::MapFeatures;
pub(crate) use self::features::{AirdropNode, Chart, ItemSpawn, ItemTable, Location, Tier};
pub(crate) use self::roads::{Road, Roads, Surface};
pub use self::terrain::Terrain;
pub(crate) use self::terrain::{Grid, TILE_SAMPLES};
pub(crate) use self::tree_ids::TreeIds;
pub(crate) use self::update::{MapUpdate, TreeList, carry_over};
use crate::content::AssetKey;

/// How close to a spawn point building is refused, unless the map says otherwise.
const DEFAULT_SPAWN_RADIUS_METRES: f32 = 16.0;

/// What a world starts from. The default is empty, and flat at y = 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// The folder's name, `island` or `flat`.
    pub name: String,
    /// The ground.
    pub terrain: Arc<Terrain>,
    /// The distinct assets of the trees.
    /// [`Content::with_resources`](crate::content::Content::with_resources) gives their ids.
    pub assets: Vec<AssetKey>,
    /// Trees, bushes and boulders, in file order.
    pub trees: Vec<MapTree>,
    /// Where players appear.
    pub spawns: Vec<MapSpawn>,
    /// No building within this many metres of a spawn point.
    pub spawn_radius: f32,
    /// The ocean's height, if the map has one. `world.toml` may set another.
    pub sea_level: Option<f32>,
    /// Tells one map from another: the SHA-1 of the tree file, in hex.
    pub hash: String,
}

/// A resource that the map places.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapTree {
    /// An index into [`Map::assets`].
    pub asset: u32,
    /// The foot of the trunk.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How it is stretched.
    pub scale: Vec3,
}

/// A place where players appear.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapSpawn {
    /// Where their feet go.
    pub position: Vec3,
    /// Degrees from +z towards +x.
    pub heading: f32,
    /// Whether it is for arena mode.
    pub arena: bool,
}

impl Default for Map {
    fn default() -> Self {
        Self {
            name: "flat".to_owned(),
            terrain: Arc::default(),
            assets: Vec::new(),
            trees: Vec::new(),
            spawns: Vec::new(),
            spawn_radius: DEFAULT_SPAWN_RADIUS_METRES,
            sea_level: None,
            hash: String::new(),
        }
    }
}

/// The form of [`Map::hash`].
pub(crate) fn sha1_hex(bytes: &[u8]) -> String {
    use sha1::Digest;
    sha1::Sha1::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
