//! Where the clients stand, and what they chop.

use anyhow::Context;
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::server::Server;
use crate::sim::state::State;

const TOGETHER_METRES: f32 = 4.0;
/// A crowd begins this far north of a spawn point, where the rules are the ordinary ones.
const FROM_SPAWN_METRES: f32 = 25.0;
/// For a spread crowd on a map without trees.
const SPREAD_METRES: f32 = 90.0;
const TO_TREE_METRES: f32 = 1.6;

/// A client walks round its spot.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub(super) spot: Vec2,
    pub(super) tree: Option<u64>,
}

pub(super) fn name_of(number: usize) -> String {
    format!("Client{}", number + 1)
}

/// A spread crowd stands beside the map's trees, since those are on land.
pub(super) fn spots(state: &State, count: usize, is_spread: bool) -> Vec<Vec2> {
    let trees = &state.map.trees;
    let spawn = state.spawn_points().next().unwrap_or_default().xz();
    let columns = count.isqrt();
    let spacing = if is_spread {
        SPREAD_METRES
    } else {
        TOGETHER_METRES
    };
    let spot = |number: usize| {
        if is_spread && !trees.is_empty() {
            // Steps of the golden ratio do not line up with the rows in which trees may be listed.
            let share = (number as f64 * 0.618_033_988_749_895).fract();
            let tree = &trees[(share * trees.len() as f64) as usize];
            return tree.position.xz() + Vec2::splat(2.0);
        }
        let column = (number % columns) as f32 - columns as f32 / 2.0;
        let row = (number / columns) as f32;
        spawn + Vec2::new(column * spacing, FROM_SPAWN_METRES + row * spacing)
    };
    (0..count).map(spot).collect()
}

/// Puts a client's player on its spot, with an axe and a tree if it is to chop.
pub(super) fn place(
    server: &mut Server,
    number: usize,
    spot: Vec2,
    chops: bool,
) -> anyhow::Result<Post> {
    let world = &mut server.game.world;
    let name = name_of(number);
    let player = world.find_player(&name);
    let player = player.with_context(|| format!("{name} is no longer online"))?;
    let ground = world.ground_height(spot.x, spot.y);
    world.teleport(player, Vec3::new(spot.x, ground, spot.y));
    if !chops {
        return Ok(Post { spot, tree: None });
    }

    let axe = world.content.find_item("axe")?;
    world.give(player, axe, 1);
    world.equip(player, Some(axe));
    let birch = world.content.find_resource("birch")?;
    let x = spot.x + TO_TREE_METRES;
    let foot = Vec3::new(x, world.ground_height(x, spot.y), spot.y);
    let tree = Some(world.spawn_resource(birch, foot).0);
    Ok(Post { spot, tree })
}
