//! The barricades among which a benchmark's bots play.

use glam::Vec3;

use crate::sim::World;
use crate::sim::building::Pose;
use crate::sim::container::{Holder, Stack};
use crate::sim::ids::BarricadeId;
use crate::sim::random::Random;

/// The pieces cover at least this much either side of the origin.
const MIN_HALF_METRES: f32 = 64.0;
/// One piece in this many is at work, and the others are empty crates.
const WORKING_EVERY: u32 = 10;
/// Crops ripen at any time up to this, so that some do while ticks are measured.
const MAX_GROWTH_SECONDS: f32 = 300.0;

/// The working pieces are growing crops, running generators and full crates, in turn.
pub(super) fn scatter(world: &mut World, count: u32) -> anyhow::Result<()> {
    let mut random = Random::new(count.into());
    let mut max = Vec3::splat(MIN_HALF_METRES);
    let mut min = -max;
    for tree in &world.map.trees {
        min = min.min(tree.position);
        max = max.max(tree.position);
    }
    for number in 0..count {
        let x = random.between(min.x, max.x);
        let z = random.between(min.z, max.z);
        let job = number
            .is_multiple_of(WORKING_EVERY)
            .then_some(number / WORKING_EVERY % 3);
        match job {
            None => {
                spawn(world, "crate", x, z)?;
            }
            Some(0) => {
                let crop = spawn(world, "seedling", x, z)?;
                world.set_grows_in(crop, random.between(0.0, MAX_GROWTH_SECONDS).into());
            }
            Some(1) => {
                let generator = spawn(world, "generator", x, z)?;
                world.set_barricade_amount(generator, u16::MAX);
                world.set_on(generator, true);
            }
            Some(_) => {
                let full = spawn(world, "crate", x, z)?;
                let logs = Stack::new(world.content.find_item("log")?, u32::MAX);
                world.put_in(Holder::Barricade(full), &logs);
            }
        }
    }
    Ok(())
}

fn spawn(world: &mut World, asset: &str, x: f32, z: f32) -> anyhow::Result<BarricadeId> {
    let asset = world.content.find_item(asset)?;
    let pose = Pose {
        position: Vec3::new(x, world.ground_height(x, z) + 0.5, z),
        rotation: Vec3::ZERO,
        vehicle: None,
    };
    // Gives the mods a fresh budget for each piece, however many there are.
    world.begin_action();
    Ok(world.spawn_barricade(asset, pose, None, None, None))
}
