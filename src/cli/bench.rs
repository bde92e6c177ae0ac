//! `modgrove bench`

mod clients;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use serde_json::{Value, json};

use super::output::{millis, progress, say, say_lines, show_problems};
use super::{Outcome, Server, bench_pieces};
use crate::folder::Loaded;
use crate::game::bots::Bots;
use crate::game::commands::table;
use crate::game::{Answer, Game, Input};
use crate::lua::{ModStatus, Report};
use crate::replay::Recorder;
use crate::server::{percentile, resident_bytes};
use crate::services::http::HttpReply;
use crate::sim::clock::{TICKS_PER_SECOND, seconds, ticks_for};
use crate::sim::layout::Layout;
use crate::sim::map::Map;
use crate::store::{Batch, News, Store, Writer};

/// The bots join and get their tools in this time, which is not measured.
const WARM_UP_TICKS: u64 = 2 * TICKS_PER_SECOND;
const MISCHIEF: f32 = 0.02;
const MIB: f64 = (1 << 20) as f64;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    server: Server,
    /// How many bots play; each acts five times a second
    #[arg(long, value_name = "N", default_value_t = 100)]
    bots: u16,
    /// The game seconds to measure; with bots they run as fast as they can
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
    /// Plays in a flat forest of this many resources, in place of the map
    #[arg(long, value_name = "N", conflicts_with = "map", value_parser = clap::value_parser!(u32).range(..=20_000_000))]
    resources: Option<u32>,
    /// Scatters this many barricades first; a tenth are crops, generators and full crates
    #[arg(long, value_name = "N", default_value_t = 0)]
    barricades: u32,
    /// Leaves out the saves, which otherwise go to a temporary folder
    #[arg(long)]
    no_save: bool,
    /// Reloads every mod this often, in game seconds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    reload_every: Option<u64>,
    /// Records the run to a new file, for `modgrove replay`
    #[arg(long, value_name = "FILE", conflicts_with = "barricades")]
    record: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    network: clients::Args,
}

#[derive(Default)]
struct Tally {
    ticks: Vec<Duration>,
    commits: Vec<Duration>,
    requests: u64,
    refused: u64,
}

/// The game under test, and its recording if one is wanted.
struct Trial {
    game: Game,
    recorder: Option<Recorder>,
}

impl Trial {
    fn apply(&mut self, input: Input) -> Answer {
        match &mut self.recorder {
            Some(recorder) => recorder.apply(&mut self.game, input),
            None => self.game.apply(input),
        }
    }

    /// Fails each request that a mod has made, and drops everything else that the game has to say.
    fn clear_reports(&mut self) {
        const CAUSE: &str = "a benchmark sends nothing";
        self.game.world.take_notices();
        self.game.take_faults();
        for report in self.game.take_reports() {
            let reply = match report {
                Report::Http(request) => Input::HttpReply(HttpReply {
                    id: request.id,
                    result: Err(CAUSE.into()),
                }),
                Report::Service(call) => Input::ServiceReply(call.fail(CAUSE)),
                _ => continue,
            };
            self.apply(reply);
        }
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let started = Instant::now();
    let Some((folder, mut loaded)) = args.server.load()? else {
        return Ok(false);
    };
    if let Some(count) = args.resources {
        (loaded.setup.map, loaded.setup.layout) = (Arc::new(Map::forest(count)), Layout::default());
    }
    if let Some(plan) = args.network.plan(args.seconds) {
        return clients::run(&folder, loaded, &plan, args.barricades, args.json);
    }
    let scratch = tempfile::tempdir().context("no temporary folder for the save")?;
    let (store, mut world, _) = Store::open(scratch.path(), &loaded.setup)?;
    let recorder = match &args.record {
        Some(path) => Some(Recorder::start(path, &loaded.setup, &mut world)?),
        None => None,
    };
    let game = Game::with_world(&loaded.setup, world);
    let mut trial = Trial { game, recorder };
    for input in loaded.first_inputs() {
        trial.apply(input);
    }
    let start_time = started.elapsed();
    let mods = trial.game.mods().into_iter();
    let problems: Vec<_> = mods.filter_map(|status| status.problem).collect();
    if !show_problems(&problems) {
        return Ok(false);
    }
    bench_pieces::scatter(&mut trial.game.world, args.barricades)?;
    let writer = (!args.no_save).then(|| Writer::start(store));
    let tally = play(&mut trial, &loaded, args, writer)?;
    if let Some(recorder) = &mut trial.recorder {
        recorder.flush()?;
    }
    let summary = summarise(&trial.game, args, tally, start_time);
    if args.json {
        say!("{summary:#}")
    } else {
        say_lines(&as_text(&summary))
    }
    Ok(true)
}

/// A tick's time is that of its requests, its rules and mods, and gathering its save. The bots'
/// thinking is left out.
fn play(
    trial: &mut Trial,
    loaded: &Loaded,
    args: &Args,
    mut writer: Option<Writer>,
) -> anyhow::Result<Tally> {
    let mut bots = Bots::new(args.bots.into(), loaded.setup.seed, MISCHIEF);
    let mut tally = Tally::default();
    let ticks = WARM_UP_TICKS + u64::from(args.seconds) * TICKS_PER_SECOND;
    let save_interval = ticks_for(loaded.settings.save_interval.into());
    let reload_interval = args.reload_every.map(|every| every * TICKS_PER_SECOND);
    let bar = progress(ticks, "playing");
    for tick in 0..ticks {
        if tick == WARM_UP_TICKS {
            tally = Tally::default();
            trial.apply(Input::Command("profile reset".into()));
        }
        let mut inputs = bots.think(&trial.game);
        // Mods see a made-up date that keeps pace with the ticks, so every run is alike.
        let now = crate::scenario::START_TIME + seconds(tick);
        inputs.push(Input::RealTime(now as u64));
        if reload_interval.is_some_and(|interval| (tick + 1).is_multiple_of(interval)) {
            inputs.push(Input::Command("reload".into()));
        }
        inputs.push(Input::Tick);

        let mut saving = None;
        if tick.is_multiple_of(save_interval) {
            saving = writer.as_mut();
        }
        // Game time outruns the disk here, so the last commit gets the time that it would have had.
        match saving.as_mut().and_then(|writer| writer.wait_for_news()) {
            Some(News::Failed(problem)) => bail!(problem),
            Some(News::Saved(took)) => tally.commits.push(took),
            _ => {}
        }

        let began = Instant::now();
        for input in inputs {
            tally.requests += u64::from(matches!(input, Input::Request(..)));
            tally.refused += u64::from(matches!(trial.apply(input), Answer::Refused(_)));
        }
        trial.clear_reports();
        if let Some(writer) = saving {
            writer.submit(Batch::take_from(&mut trial.game.world));
        }
        tally.ticks.push(began.elapsed());
        bar.inc(1);
    }
    bar.finish_and_clear();
    if let Some(writer) = writer {
        writer.close();
    }
    Ok(tally)
}

fn summarise(game: &Game, args: &Args, mut tally: Tally, start_time: Duration) -> Value {
    let world = &game.world;
    let total = tally.ticks.iter().sum();
    json!({
        "map": world.map.name,
        "resources": world.resources.len(),
        "barricades": world.barricades.len(),
        "bots": args.bots,
        "seconds": args.seconds,
        "requests": tally.requests,
        "refused": tally.refused,
        "start_ms": millis(start_time),
        "tick_ms": spread(&mut tally.ticks),
        "commit_ms": spread(&mut tally.commits),
        "peak_memory_mib": peak_memory_mib(),
        "mods": mod_rows(game.mods(), total),
    })
}

/// The percentiles of some times, if there are any.
fn spread(times: &mut [Duration]) -> Option<Value> {
    times.sort();
    let at = |share| millis(percentile(times, share));
    let row = json!({ "p50": at(0.5), "p95": at(0.95), "p99": at(0.99), "max": at(1.0) });
    (!times.is_empty()).then_some(row)
}

fn peak_memory_mib() -> Option<f64> {
    resident_bytes().map(|(_, peak)| (peak as f64 / MIB).round())
}

/// What each mod has cost, out of the `total` time of the ticks. The dearest comes first.
fn mod_rows(mut mods: Vec<ModStatus>, total: Duration) -> Vec<Value> {
    mods.sort_by_key(|status| std::cmp::Reverse(status.time));
    let row = |status: &ModStatus| {
        json!({
            "name": status.name,
            "state": status.state,
            "calls": status.calls,
            "time_ms": millis(status.time),
            "percent_of_ticks": (status.time.div_duration_f64(total) * 1e3).round() / 10.0,
            "memory_kib": status.memory / 1024,
            "faults": status.faults,
        })
    };
    mods.iter().map(row).collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => {
            format!("{:.2}", number.as_f64().unwrap_or_default())
        }
        other => other.to_string(),
    }
}

fn as_text(summary: &Value) -> String {
    let [
        bots,
        seconds,
        map,
        resources,
        barricades,
        requests,
        refused,
        start,
    ] = [
        "bots",
        "seconds",
        "map",
        "resources",
        "barricades",
        "requests",
        "refused",
        "start_ms",
    ]
    .map(|key| cell(&summary[key]));
    let mut text = format!(
        "{bots} bots for {seconds} s on {map}, with {resources} resources and {barricades} barricades\n"
    );
    text += &format!("{requests} requests, {refused} refused; started in {start} ms");
    text += &summary["peak_memory_mib"]
        .as_f64()
        .map_or(String::new(), |peak| format!("; {peak} MiB at most"));
    add_costs(&mut text, summary);
    text
}

/// Adds the tables of tick times and mods.
fn add_costs(text: &mut String, summary: &Value) {
    let columns = |first: &str, row: &Value, keys: &[&str]| {
        [first.to_owned()]
            .into_iter()
            .chain(keys.iter().map(|key| cell(&row[key])))
            .collect()
    };
    let header = |first: &str, keys: &[&str]| {
        [first]
            .iter()
            .chain(keys)
            .map(|key| key.replace('_', " "))
            .collect()
    };
    let keys = ["p50", "p95", "p99", "max"];
    let times = [
        ("tick (of 20)", &summary["tick_ms"]),
        ("commit (off the tick)", &summary["commit_ms"]),
    ]
    .into_iter();
    let times = times
        .filter(|(_, row)| !row.is_null())
        .map(|(name, row)| columns(name, row, &keys));
    *text += &format!(
        "\n\n{}",
        table([header("ms", &keys)].into_iter().chain(times).collect())
    );
    if let Some(mods) = summary["mods"].as_array().filter(|mods| !mods.is_empty()) {
        let keys = [
            "state",
            "calls",
            "time_ms",
            "percent_of_ticks",
            "memory_kib",
            "faults",
        ];
        let rows = mods
            .iter()
            .map(|row| columns(&cell(&row["name"]), row, &keys));
        *text += &format!(
            "\n\n{}",
            table([header("mod", &keys)].into_iter().chain(rows).collect())
        );
    }
}
