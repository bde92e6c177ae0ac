//! `modgrove test --soak`

use std::path::Path;
use std::sync::Arc;

use anyhow::ensure;

use super::Outcome;
use super::output::{BAD, GOOD, progress, say, say_lines};
use super::write::create;
use crate::scenario::Suite;
use crate::scenario::soak::{Finding, play};
use crate::services::source::ModSource;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::text::{counted, printable, unused_path};

const DEFAULT_SEEDS: u64 = 10;

pub(super) fn run(
    suite: &Arc<Suite>,
    mods: &[Arc<ModSource>],
    seeds: Option<u64>,
    seconds: u32,
) -> Outcome {
    ensure!(
        !mods.is_empty(),
        "{} holds no mods to soak; give their folder with --mods",
        suite.mods.display()
    );
    let seeds = seeds.unwrap_or(DEFAULT_SEEDS);
    let mut steps = 0;
    let bar = progress(seeds, "soaking");
    for passed in 0..seeds {
        let seed = suite.setup.seed.wrapping_add(passed);
        match play(suite, mods, seed, u64::from(seconds) * TICKS_PER_SECOND) {
            Ok(played) => steps += played,
            Err(finding) => {
                bar.finish_and_clear();
                report(seed, finding)?;
                say!("{BAD}{passed} passed, 1 failed{BAD:#}");
                return Ok(false);
            }
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    say!(
        "Bots played {steps} steps against {}, with no fault and no broken invariant.",
        counted(mods.len(), "mod")
    );
    say!("{GOOD}{seeds} passed, 0 failed{GOOD:#}");
    Ok(true)
}

fn report(
    seed: u64,
    Finding {
        cause,
        steps_played,
        steps_kept,
        scenario,
    }: Finding,
) -> anyhow::Result<()> {
    say_lines(&format!("Seed {seed}: {}", printable(&cause)));
    let Some(scenario) = scenario else {
        if steps_played > 0 {
            say!(
                "No shorter scenario fails the same way; `modgrove test --soak --seed {seed} \
                 --seeds 1` repeats the run."
            );
        }
        return Ok(());
    };
    let path = unused_path(Path::new(""), &format!("soak-{seed}"), "test.lua");
    create(&path, scenario.as_bytes())?;
    say!(
        "Shrunk from {steps_played} steps to {steps_kept}. Reproduce it with `modgrove test {} \
         --seed {seed}`.",
        path.display()
    );
    Ok(())
}
