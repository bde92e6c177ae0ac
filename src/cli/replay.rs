//! `modgrove replay`

mod console;
mod playback;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{bail, ensure};
use semver::Version;

use self::playback::{Playback, Stop};
use super::Outcome;
use super::output::{BAD, GOOD, progress, say, say_lines};
use crate::folder::check_mods;
use crate::replay::{Comparison, Entry, FrameReader, Replayer, Watch};
use crate::services::source::{ModSource, is_mod};
use crate::sim::clock::seconds;
use crate::text::{did_you_mean, find_child};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file made by `modgrove run --record`
    file: PathBuf,
    /// Plays the same requests against these mods too, and reports what changes. Settings come
    /// from a `config` folder beside it, or else from the recording
    #[arg(long, value_name = "DIR")]
    mods: Option<PathBuf>,
    /// Prints what the mods log
    #[arg(long, conflicts_with = "mods")]
    log: bool,
    /// Stops at this tick
    #[arg(long, value_name = "TICK", conflicts_with = "mods")]
    until: Option<u64>,
    /// Opens the console where it stops, or at the start without --until
    #[arg(long, conflicts_with = "mods")]
    console: bool,
    /// Lists each change to a stored key, or with `start*` to several; may be repeated
    #[arg(long, num_args = 2, value_names = ["MOD", "KEY"], conflicts_with = "mods")]
    watch_key: Vec<String>,
    /// Lists each change to a player, and to stored keys that hold their id; may be repeated
    #[arg(long, value_name = "NAME", conflicts_with = "mods")]
    player: Vec<String>,
}

pub(super) struct Compared {
    pub(super) recorded: Replayer,
    pub(super) comparison: Comparison,
    first_tick: u64,
    was_cut: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let started = Instant::now();
    if let Some(mods) = &args.mods {
        return run_comparison(&args.file, read_mods(mods)?, started);
    }
    let mut playback = Playback::open(&args.file)?;
    let first_tick = playback.tick();
    if let Some(tick) = args.until.filter(|tick| *tick < first_tick) {
        bail!("the recording starts at tick {first_tick}, after tick {tick}");
    }
    playback.shows_log = args.log;
    let mut keys = Vec::new();
    // Clap gives the MOD KEY pairs of all the flags as one flat list.
    for pair in args.watch_key.chunks_exact(2) {
        keys.push((pair[0].to_lowercase(), pair[1].clone()));
    }
    if !keys.is_empty() || !args.player.is_empty() {
        playback.watch = Some(Watch::attach(
            &mut playback.replayer.game,
            keys,
            &args.player,
        ));
    }
    let default_tick = if args.console { first_tick } else { u64::MAX };
    let last_tick = args.until.unwrap_or(default_tick);
    let bar = progress(playback.reader.length, "replaying");
    let stop = playback.play(last_tick, &bar)?;
    bar.finish_and_clear();

    // In format 1 a doubt may be cleared by a later hash, which an early stop does not reach.
    let divergence = playback.replayer.divergence();
    if let Some(tick) = divergence.filter(|_| stop != Stop::AtTick) {
        explain_divergence(&playback.replayer, tick, seconds(tick - first_tick));
        if args.console {
            console::run(&mut playback)?;
        }
        return Ok(false);
    }
    if args.until.is_some() && playback.tick() < last_tick {
        bail!(
            "the recording ends at tick {}, before tick {last_tick}",
            playback.tick()
        );
    }
    if args.console {
        return console::run(&mut playback);
    }
    if playback.watch.is_some() && playback.changes == 0 {
        explain_silence(args, &playback.replayer)?;
    }
    let was_cut = stop == Stop::AtEnd && playback.reader.was_cut();
    say_reproduced(&playback.replayer, first_tick, was_cut, started);
    Ok(true)
}

fn run_comparison(file: &Path, mods: Vec<Arc<ModSource>>, started: Instant) -> Outcome {
    let compared = compare(file, mods)?;
    let Compared {
        recorded,
        first_tick,
        ..
    } = &compared;
    if let Some(tick) = recorded.divergence() {
        explain_divergence(recorded, tick, seconds(tick - first_tick));
        return Ok(false);
    }
    say_reproduced(recorded, *first_tick, compared.was_cut, started);
    say_lines(&format!(
        "\n{}",
        compared.comparison.finish(&compared.recorded)
    ));
    Ok(true)
}

fn say_reproduced(replayer: &Replayer, first_tick: u64, was_cut: bool, started: Instant) {
    let tick = replayer.game.world.tick;
    let hash = replayer.game.world.hash();
    let ticks = tick - first_tick;
    let length = seconds(ticks);
    if was_cut {
        say!("The recording was cut off, and has been played up to the cut.");
    }
    let took = started.elapsed().as_secs_f64();
    say!(
        "{GOOD}Reproduced{GOOD:#} {ticks} ticks ({length:.1} s) in {took:.1} s, \
         to tick {tick} and hash {hash:016x}."
    );
}

/// A watch that has listed nothing may have been given a wrong name.
fn explain_silence(args: &Args, replayer: &Replayer) -> anyhow::Result<()> {
    let game = &replayer.game;
    let mods: Vec<_> = game.mods().into_iter().map(|status| status.name).collect();
    for name in args
        .watch_key
        .iter()
        .step_by(2)
        .map(|name| name.to_lowercase())
    {
        // A mod that has been removed still has its data.
        if !mods.contains(&name) && game.world.mod_data.bytes(&name) == 0 {
            bail!(
                "the recording has no mod {name:?}{}",
                did_you_mean(&name, &mods)
            );
        }
    }
    for name in &args.player {
        if game.world.find_account(name).is_none() {
            let names = game.world.players.iter().map(|(_, player)| &player.name);
            bail!(
                "the recording has no player {name:?}{}",
                did_you_mean(name, names)
            );
        }
    }
    say!("Nothing that is watched changes.");
    Ok(())
}

/// Plays a whole recording, both as it was and against `mods`.
pub(super) fn compare(file: &Path, mods: Vec<Arc<ModSource>>) -> anyhow::Result<Compared> {
    let mut reader = FrameReader::open(file)?;
    let [mut recorded, edited] = Replayer::start(&mut reader)?;
    let first_tick = recorded.game.world.tick;
    let mut comparison = Comparison::new(edited, mods);
    let bar = progress(reader.length, "replaying");
    while let Some(entry) = reader.next::<Entry>()? {
        if !comparison.follow(&mut recorded, entry) {
            break;
        }
        bar.set_position(reader.offset);
    }
    bar.finish_and_clear();
    Ok(Compared {
        recorded,
        comparison,
        first_tick,
        was_cut: reader.was_cut(),
    })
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
        // Not `parent`, which gives the wrong folder for `.` or `..`.
        ModSource::read_all(dir, find_child(dir.join(".."), "config").as_deref())
            .into_iter()
            .map(Arc::new)
            .collect(),
    )
}
