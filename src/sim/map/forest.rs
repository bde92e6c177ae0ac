//! A flat forest of any size, for measuring.

use glam::{Quat, Vec3};

use super::{Map, MapSpawn, MapTree, sha1_hex};
use crate::content::AssetKey;
use crate::sim::random::Random;

/// Each square of this side holds one plant.
const PLOT_METRES: f32 = 8.0;
const PLANTS: [&str; 4] = ["birch", "pine", "oak", "berry_bush"];
const PLANTS_PER_SPAWN: u32 = 4_000;

impl Map {
    /// A square of `count` built-in trees and bushes around the origin, one to every 64 m², on flat
    /// ground.
    pub fn forest(count: u32) -> Map {
        let side = f64::from(count).sqrt().ceil() as u32;
        let mut random = Random::new(1);
        let half = side as f32 * PLOT_METRES / 2.0;
        let plant = |index: u32| {
            let [x, z] = [index % side, index / side]
                .map(|plot| (plot as f32 + random.between(0.2, 0.8)) * PLOT_METRES - half);
            MapTree {
                asset: random.below(PLANTS.len() as u64) as u32,
                position: Vec3::new(x, 0.0, z),
                rotation: Quat::IDENTITY,
                scale: Vec3::ONE,
            }
        };
        let trees = (0..count).map(plant).collect();
        let spawn = |_| MapSpawn {
            position: Vec3::new(
                random.between(-half, half),
                0.0,
                random.between(-half, half),
            ),
            heading: 0.0,
            arena: false,
        };
        Map {
            name: "forest".to_owned(),
            hash: sha1_hex(&count.to_le_bytes()),
            assets: PLANTS.map(AssetKey::named).into(),
            spawns: (0..count.div_ceil(PLANTS_PER_SPAWN)).map(spawn).collect(),
            trees,
            ..Map::default()
        }
    }
}
