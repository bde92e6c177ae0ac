//! `modgrove replay`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{bail, ensure};
use semver::Version;

use super::Outcome;
use super::output::{BAD, GOOD, progress, say, say_lines};
use crate::folder::check_mods;
use crate::game::Game;
use crate::lua::Report;
use crate::replay::{Comparison, Entry, FrameReader, Replayer};
use crate::services::source::{ModSource, is_mod};
use crate::sim::clock::seconds;
use crate::text::find_child;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file made by `modgrove run --record`
    file: PathBuf,
    /// Plays the same requests against these mods too, and reports what changes. Settings come from a `config` folder
    /// beside it, or else from the recording
    #[arg(long, value_name = "DIR")]
    mods: Option<PathBuf>,
    /// Prints what the mods log
    #[arg(long, conflicts_with = "mods")]
    log: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let (mut reader, started) = (FrameReader::open(&args.file)?, Instant::now());
    let (mut replayer, mut comparison) = match &args.mods {
        Some(mods) => {
            let (mods, [recorded, edited]) = (read_mods(mods)?, Replayer::start(&mut reader)?);
            (recorded, Some(Comparison::new(edited, mods)))
        }
        None => Replayer::start(&mut reader).map(|[replayer]| (replayer, None))?,
    };
    let bar = progress(reader.length, "replaying");
    let first_tick = replayer.game.world.tick;
    while let Some(entry) = reader.next::<Entry>()? {
        let may_go_on = match &mut comparison {
            Some(comparison) => comparison.follow(&mut replayer, entry),
            None => replayer.follow(entry).1,
        };
        let lines = take_log(&mut replayer.game);
        if args.log && !lines.is_empty() {
            bar.suspend(|| say_lines(&lines));
        }
        bar.set_position(reader.offset);
        if !may_go_on {
            break;
        }
    }
    bar.finish_and_clear();
    if let Some(tick) = replayer.divergence() {
        explain_divergence(&replayer, tick, seconds(tick - first_tick));
        return Ok(false);
    }
    let tick = replayer.game.world.tick;
    let hash = replayer.game.world.hash();
    let length = seconds(tick - first_tick);
    if reader.was_cut() {
        say!("The recording was cut off, and has been played up to the cut.");
    }
    let took = started.elapsed().as_secs_f64();
    say!(
        "{GOOD}Reproduced{GOOD:#} {} ticks ({length:.1} s) in {took:.1} s, to tick {tick} and hash {hash:016x}.",
        tick - first_tick
    );
    comparison
        .into_iter()
        .for_each(|comparison| say_lines(&format!("\n{}", comparison.finish(&replayer))));
    Ok(true)
}

/// Plays a whole recording, both as it was and against `mods`.
pub(super) fn compare(
    file: &Path,
    mods: Vec<Arc<ModSource>>,
) -> anyhow::Result<(Replayer, Comparison)> {
    let mut reader = FrameReader::open(file)?;
    let [mut recorded, edited] = Replayer::start(&mut reader)?;
    let mut comparison = Comparison::new(edited, mods);
    let bar = progress(reader.length, "replaying");
    while let Some(entry) = reader.next::<Entry>()? {
        if !comparison.follow(&mut recorded, entry) {
            break;
        }
        bar.set_position(reader.offset);
    }
    bar.finish_and_clear();
    if let Some(tick) = recorded.divergence() {
        bail!(
            "{} diverges at tick {tick} even with its own mods, so it shows nothing; \
             make a new recording",
            file.display()
        );
    }
    Ok((recorded, comparison))
}

fn explain_divergence(replayer: &Replayer, tick: u64, after: f64) {
    say!("{BAD}The replay diverges at tick {tick}{BAD:#}, {after:.2} s into the recording.");
    let this = env!("CARGO_PKG_VERSION");
    let that = &replayer.version;
    if that == this {
        return say!(
            "A mod may depend on something that is not recorded, such as os.clock or a secret \
             setting."
        );
    }
    let is_newer = Version::parse(that).ok() > Version::parse(this).ok();
    let age = if is_newer { "a newer" } else { "an older" };
    say_lines(&format!(
        "It came from {age} version: it was recorded by Modgrove {that}, and this is {this}. \
         A rule that has been corrected in between may touch it."
    ));
}

fn read_mods(dir: &Path) -> anyhow::Result<Vec<Arc<ModSource>>> {
    check_mods(dir)?;
    ensure!(
        !is_mod(dir) && find_child(dir, "mods").is_none(),
        "{}: give the folder that holds the mods, such as `mods`",
        dir.display()
    );
    Ok(
        ModSource::read_all(dir, find_child(dir.join(".."), "config").as_deref())
            .into_iter()
            .map(Arc::new)
            .collect(),
    )
}

fn take_log(game: &mut Game) -> String {
    game.take_faults();
    let (tick, reports) = (game.world.tick, game.take_reports().into_iter());
    let line = |report| {
        if let Report::Log { source, text, .. } = report {
            Some(format!(
                "tick {tick} {source}: {}\n",
                crate::text::printable(&text)
            ))
        } else {
            None
        }
    };
    reports.filter_map(line).collect()
}
