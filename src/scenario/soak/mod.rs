//! The soak test: bots play at random against real mods, until one faults or an invariant breaks.
//!
//! The run is written down as Lua while it is played. Shrinking then runs that Lua as an ordinary
//! scenario, so the file that comes out is known to reproduce the failure.

mod script;

use std::sync::Arc;

use glam::Vec3;

use self::script::{Script, vector};
use super::{START_TIME, Suite, TestFile};
use crate::game::bots::Bots;
use crate::game::{Game, Input};
use crate::lua::access;
use crate::lua::{Fault, Tracing};
use crate::services::source::{ModSource, SourceFile};
use crate::sim::clock::{TICKS_PER_SECOND, seconds};
use crate::sim::random::Random;
use crate::sim::rules::Rules;

const BOTS: usize = 6;
const MISCHIEF: f32 = 0.35;
const FIELD_METRES: f32 = 14.0;
const RESOURCES: usize = 30;
const NODES: usize = 6;
const TICKS_BETWEEN_CHECKS: u64 = 10 * TICKS_PER_SECOND;
/// A mod is reloaded, and the hour changed, about this often.
const TICKS_BETWEEN_UPSETS: u64 = 20 * TICKS_PER_SECOND;
/// Shrinking stops after trying this many shorter runs.
const MAX_TRIALS: usize = 3_000;

pub(crate) struct Finding {
    /// What went wrong.
    pub(crate) cause: String,
    pub(crate) steps_played: usize,
    pub(crate) steps_kept: usize,
    /// A scenario file; `None` if the written run does not fail the same way.
    pub(crate) scenario: Option<String>,
}

/// Plays for `ticks` with one seed. Returns how many actions were played, or what was found.
pub(crate) fn play(
    suite: &Arc<Suite>,
    mods: &[Arc<ModSource>],
    seed: u64,
    ticks: u64,
) -> Result<usize, Finding> {
    let (mut game, harness) = suite.open(
        &TestFile::from_script(SourceFile::new("soak".into(), String::new())),
        seed,
        None,
        Tracing::Off,
    );
    let mut script = Script::default();
    let mut bots = Bots::new(BOTS, seed, MISCHIEF);
    // The world starts from `seed` itself, and this stream must differ from it.
    let mut random = Random::new(!seed);
    let center = prepare(&mut game, &mut script, &mut random);
    game.apply(Input::Mods {
        changed: mods.to_vec(),
        removed: Vec::new(),
    });
    if let Some(problem) = game.mods().into_iter().find_map(|status| status.problem) {
        return Err(Finding {
            cause: problem.to_string(),
            steps_played: 0,
            steps_kept: 0,
            scenario: None,
        });
    }
    // In mod order, so that the script loads each mod after those that it needs.
    for status in game.mods() {
        if let Some(source) = game
            .host
            .find_mod(&status.name)
            .and_then(|one| one.source())
        {
            script.load(&source);
        }
    }
    let failure = (1..=ticks).find_map(|tick| {
        for input in bots.think(&game) {
            script.note(&game.world, &input);
            // `Input::Join` takes no position, and the bots must start among the things.
            if let Input::Join { name, .. } = &input {
                let host = game.host.clone();
                _ = access::join(&host, game.world_mut(), name, "en", Some(center));
                script.join(&game.world, name, center);
            } else {
                game.apply(input);
            }
        }
        if random.below(TICKS_BETWEEN_UPSETS) == 0 {
            upset(&mut game, &mut script, mods, &mut random);
        }
        game.host.settings.real_time.set(START_TIME + seconds(tick));
        if let Ok(harness) = &harness {
            harness.answer(&game.host, &mut game.world);
        }
        game.tick();
        script.wait();
        // Nobody reads these, and they would pile up.
        game.take_reports();
        game.world.take_notices();
        let broken = || {
            (tick.is_multiple_of(TICKS_BETWEEN_CHECKS) || tick == ticks)
                .then(|| game.world.verify().err())
                .flatten()
        };
        game.host
            .outbox
            .take_faults()
            .first()
            .map(describe)
            .or_else(broken)
    });
    let Some(cause) = failure else {
        return Ok(script.deeds());
    };
    let steps_played = script.deeds();
    let reproduced = shrink(suite, &mut script, seed, &cause);
    Err(Finding {
        steps_played,
        steps_kept: script.deeds(),
        scenario: reproduced.then(|| script.scenario(&cause, seed, false)),
        cause,
    })
}

/// Turns the survival drain on, and scatters things to act on. Returns the middle of them.
fn prepare(game: &mut Game, script: &mut Script, random: &mut Random) -> Vec3 {
    let world = game.world_mut();
    let rules = Rules {
        hunger_interval: 3.0,
        thirst_interval: 3.0,
        bleed_interval: 2.0,
        starve_interval: 2.0,
        ..world.rules().clone()
    };
    world.set_rules(rules);
    script.push(
        "sim:configure({ hunger_interval = 3, thirst_interval = 3, bleed_interval = 2, \
         starve_interval = 2 })"
            .into(),
    );
    let center = world.spawn_points().next().unwrap_or_default();
    let content = world.content.clone();
    let resources: Vec<_> = content
        .resources()
        .map(|(id, _)| crate::AssetId::from(id))
        .collect();
    let nodes: Vec<_> = content
        .nodes()
        .map(|(id, _)| crate::AssetId::from(id))
        .collect();
    for choices in
        std::iter::repeat_n(&resources, RESOURCES).chain(std::iter::repeat_n(&nodes, NODES))
    {
        let [x, z] = [center.x, center.z]
            .map(|middle| (middle + random.between(-FIELD_METRES, FIELD_METRES)).round());
        let position = Vec3::new(x, world.ground_height(x, z), z);
        let asset = choices[random.below(choices.len() as u64) as usize];
        let function = match asset {
            crate::AssetId::Node(id) => {
                world.spawn_node(id, position);
                "spawnNode"
            }
            crate::AssetId::Resource(id) => {
                world.spawn_resource(id, position);
                "spawnResource"
            }
            crate::AssetId::Item(_) => continue,
        };
        let name = &content.info(asset).name;
        script.push(format!("world.{function}({name:?}, {})", vector(position)));
    }
    let well = crate::sim::water::WaterObject::full(center + Vec3::X * 3.0, Vec3::ONE, 10);
    script.push(format!(
        "world.spawnWaterObject({{ position = {} }})",
        vector(well.position)
    ));
    world.add_water_object(well);
    center
}

fn upset(game: &mut Game, script: &mut Script, mods: &[Arc<ModSource>], random: &mut Random) {
    let reload = format!(
        "reload {}",
        mods[random.below(mods.len() as u64) as usize].name()
    );
    // Half the bots never become admins, so that refusals are played too.
    let admin = format!("admin Bot{} on", random.count(1, BOTS as u32 / 2));
    for command in [
        reload,
        format!("time {}", random.below(24)),
        format!("rain {}", ["on", "off"][random.below(2) as usize]),
        admin,
    ] {
        script.note(&game.world, &Input::Command(command.clone()));
        game.command(&command);
    }
}

/// A fault by its mod, hook and place. The rest of its message may name things that shrinking
/// changes.
fn signature(cause: &str) -> &str {
    cause
        .match_indices(": ")
        .nth(1)
        .map_or(cause, |(end, _)| &cause[..end])
}

fn describe(fault: &Fault) -> String {
    format!("{} faults in {}: {}", fault.name, fault.hook, fault.message)
}

/// Drops ever smaller runs of steps while the failure stays. Returns whether the script fails that
/// way at all.
fn shrink(suite: &Arc<Suite>, script: &mut Script, seed: u64, cause: &str) -> bool {
    let fails = |script: &Script, lenient: bool| {
        let file = TestFile::from_script(SourceFile::new(
            "soak.test.lua".into(),
            script.scenario(cause, seed, lenient),
        ));
        suite
            .attempt(&file, 0, seed, Tracing::Off)
            .0
            .is_some_and(|failure| {
                failure
                    .faults
                    .iter()
                    .any(|fault| signature(&describe(fault)) == signature(cause))
                    || failure.message.ends_with(cause)
            })
    };
    if !fails(script, true) {
        return false;
    }
    let mut size = script.len().div_ceil(2);
    let mut trials = 0..MAX_TRIALS;
    loop {
        let before = script.len();
        let mut end = script.len();
        while end > 0 && trials.next().is_some() {
            let start = end.saturating_sub(size);
            let shorter = script.without(start..end);
            if fails(&shorter, true) {
                *script = shorter;
            }
            end = start;
        }
        if trials.is_empty() || size == 1 && script.len() == before {
            // The file is written without `pcall`, so it must fail in that form too.
            return fails(script, false);
        }
        size = size.div_ceil(2);
    }
}
