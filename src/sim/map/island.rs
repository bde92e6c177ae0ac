//! The built-in island.
//!
//! A seed gives the same island on every machine: only hashing, basic arithmetic and `libm` are
//! used. Changing anything here changes the map's hash, which a save made on the old island takes
//! for a map update.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::{Grid, Map, MapSpawn, MapTree, Terrain, sha1_hex};
use crate::content::AssetKey;

const SAMPLES: usize = 161;
const SPACING_METRES: f32 = 4.0;
const COAST_RADIUS_METRES: f32 = 245.0;
const SEA_FLOOR_METRES: f32 = -14.0;
const HILL_METRES: f32 = 44.0;
/// Ground below this is bare beach.
const BEACH_METRES: f32 = 1.6;
/// The level, treeless meadow round the origin.
const CLEARING_RADIUS_METRES: f32 = 60.0;
const CLEARING_HEIGHT_METRES: f32 = 4.0;
const SPAWN_COUNT: u32 = 6;
const SPAWN_RING_METRES: f32 = 55.0;
/// Each square of this side holds at most one plant.
const PLOT_METRES: f32 = 5.0;

/// In the order of [`Plant`].
const PLANT_NAMES: [&str; 8] = [
    "birch",
    "pine",
    "oak",
    "apple_tree",
    "festive_fir",
    "boulder",
    "berry_bush",
    "mushroom_patch",
];

#[derive(Clone, Copy)]
enum Plant {
    Birch,
    Pine,
    Oak,
    AppleTree,
    FestiveFir,
    Boulder,
    BerryBush,
    MushroomPatch,
}

/// Independent random fields drawn from one seed.
#[derive(Clone, Copy)]
enum Field {
    CoastX,
    CoastZ,
    Hills,
    Ridges,
    Forest,
    Species,
    JitterX,
    JitterZ,
    Presence,
    Pick,
    Turn,
    Size,
}

impl Map {
    /// A wooded island about 500 m across, with the sea at y = 0 and a level clearing of 60 m
    /// radius at y = 4 round the origin. Players spawn at the clearing's edge, beside a birch and a
    /// berry bush.
    pub fn island(seed: u64) -> Self {
        let noise = Noise(seed);
        let coordinate = |index: usize| (index as f32 - (SAMPLES / 2) as f32) * SPACING_METRES;
        let grid = Grid::new(SAMPLES, SPACING_METRES, |x, z| {
            height(noise, Vec2::new(coordinate(x), coordinate(z)))
        });
        let terrain = Terrain::generated(grid);

        let on_ground = |at: Vec2| Vec3::new(at.x, terrain.height(at.x, at.y), at.y);
        let mut spawns = Vec::new();
        let mut plants = Vec::new();
        for index in 0..SPAWN_COUNT {
            let turn = index as f32 / SPAWN_COUNT as f32;
            let outward = Vec2::new(libm::sinf(turn * TAU), libm::cosf(turn * TAU));
            let at = outward * SPAWN_RING_METRES;
            spawns.push(MapSpawn {
                position: on_ground(at),
                heading: (turn * 360.0 + 180.0) % 360.0,
                arena: false,
            });
            plants.push((Plant::Birch, at + outward * 2.0));
            plants.push((Plant::BerryBush, at + outward * 3.0 + outward.perp() * 3.0));
        }
        let plots = (SAMPLES as f32 * SPACING_METRES / PLOT_METRES / 2.0) as i32;
        for (x, z) in (-plots..plots).flat_map(|x| (-plots..plots).map(move |z| (x, z))) {
            plants.extend(plant(noise, &terrain, x, z));
        }

        let trees: Vec<_> = (0..)
            .zip(plants)
            .map(|(index, (plant, at))| {
                let half_turn = noise.at(Field::Turn, index, 0) * TAU / 2.0;
                MapTree {
                    asset: plant as u32,
                    position: on_ground(at),
                    rotation: Quat::from_xyzw(
                        0.0,
                        libm::sinf(half_turn),
                        0.0,
                        libm::cosf(half_turn),
                    ),
                    scale: Vec3::new(1.0, 0.85 + 0.3 * noise.at(Field::Size, index, 0), 1.0),
                }
            })
            .collect();
        let words = trees
            .iter()
            .flat_map(|tree| tree.position.extend(tree.asset as f32).to_array());
        Self {
            name: "island".to_owned(),
            hash: sha1_hex(&words.flat_map(f32::to_le_bytes).collect::<Vec<_>>()),
            terrain: Arc::new(terrain),
            assets: PLANT_NAMES.map(AssetKey::named).into(),
            trees,
            spawns,
            sea_level: Some(0.0),
            ..Self::default()
        }
    }
}

fn height(noise: Noise, at: Vec2) -> f32 {
    let warp = Vec2::new(
        noise.rolling(Field::CoastX, at / 130.0),
        noise.rolling(Field::CoastZ, at / 130.0),
    ) - 0.5;
    let inland = 1.0 - (at + warp * 150.0).length() / COAST_RADIUS_METRES;
    let shore = if inland < 0.0 {
        (inland * 70.0).max(SEA_FLOOR_METRES)
    } else {
        (inland * 30.0).min(5.0)
    };
    let ridges = 1.0 - (2.0 * noise.rolling(Field::Ridges, at / 110.0) - 1.0).abs();
    let hills = ramp(0.35, 0.8, noise.rolling(Field::Hills, at / 150.0)) * (0.4 + 0.6 * ridges)
        + 0.1 * ridges;
    let land = shore + hills * HILL_METRES * ramp(0.03, 0.4, inland);
    let edge = ramp(285.0, 318.0, at.length());
    let wild = land + (SEA_FLOOR_METRES - land) * edge;
    // The blend starts a cell beyond the clearing, so that interpolation leaves all of it level.
    let blend_start = CLEARING_RADIUS_METRES + 1.5 * SPACING_METRES;
    CLEARING_HEIGHT_METRES
        + (wild - CLEARING_HEIGHT_METRES) * ramp(blend_start, blend_start + 70.0, at.length())
}

/// What grows on one plot: pines up high, birches and oaks in the woods, fruit in the open.
fn plant(noise: Noise, terrain: &Terrain, x: i32, z: i32) -> Option<(Plant, Vec2)> {
    let jitter = Vec2::new(
        noise.at(Field::JitterX, x, z),
        noise.at(Field::JitterZ, x, z),
    );
    let at = (Vec2::new(x as f32, z as f32) + 0.2 + jitter * 0.6) * PLOT_METRES;
    let ground = terrain.height(at.x, at.y);
    if ground < BEACH_METRES || at.length() < CLEARING_RADIUS_METRES + 2.0 {
        return None;
    }
    let forest = ramp(0.36, 0.56, noise.rolling(Field::Forest, at / 70.0));
    if noise.at(Field::Presence, x, z) > 0.12 + 0.75 * forest {
        return None;
    }
    let species = noise.rolling(Field::Species, at / 90.0);
    let plant = match (noise.at(Field::Pick, x, z), forest > 0.4) {
        (..0.015, _) => Plant::Boulder,
        (..0.02, _) => Plant::FestiveFir,
        (..0.08, true) => Plant::MushroomPatch,
        (..0.14, true) | (..0.45, false) => Plant::BerryBush,
        (..0.7, false) => Plant::AppleTree,
        (pick, _) if ground + pick * 10.0 > 21.0 => Plant::Pine,
        (pick, _) if species + pick * 0.2 > 0.68 => Plant::Oak,
        _ => Plant::Birch,
    };
    Some((plant, at))
}

/// 0 up to `from`, 1 past `to`, and a smooth step between.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[derive(Clone, Copy)]
struct Noise(u64);

impl Noise {
    /// An even draw from 0 to 1 for a lattice point.
    fn at(self, field: Field, x: i32, z: i32) -> f32 {
        let mixed = [field as u64, x as u64, z as u64]
            .iter()
            .fold(self.0, |state, word| {
                let state = (state ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
                let state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
                let state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
                state ^ (state >> 31)
            });
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    /// A smooth field from 0 to 1, with features about one unit wide and finer detail on top.
    fn rolling(self, field: Field, at: Vec2) -> f32 {
        let octave = |(scale, weight): (f32, f32)| {
            let at = at * scale + scale * 17.3;
            let x = at.x.floor() as i32;
            let z = at.y.floor() as i32;
            let mix = |from: f32, to: f32, share: f32| from + (to - from) * ramp(0.0, 1.0, share);
            let row = |z| {
                mix(
                    self.at(field, x, z),
                    self.at(field, x + 1, z),
                    at.x - x as f32,
                )
            };
            weight * mix(row(z), row(z + 1), at.y - z as f32)
        };
        [(1.0, 0.6), (2.1, 0.28), (4.3, 0.12)]
            .into_iter()
            .map(octave)
            .sum()
    }
}
