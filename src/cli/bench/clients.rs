//! `modgrove bench --clients`

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::{add_costs, mod_rows, peak_memory_mib, spread};
use crate::cli::output::{millis, say, say_lines};
use crate::cli::{Outcome, bench_pieces};
use crate::folder::{Folder, Loaded};
use crate::server::trial::{self, Figures, Plan};
use crate::sim::clock::TICKS_PER_SECOND;

#[derive(clap::Args)]
#[group(id = "network")]
#[command(next_help_heading = "With real clients")]
pub(super) struct Args {
    /// Starts a server on loopback, and has this many WebSocket clients play in real time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    #[arg(conflicts_with_all = ["bots", "no_save", "reload_every", "record"])]
    pub(super) clients: Option<u16>,
    /// The protocol that they speak; with `both`, half speak each
    #[arg(long, value_enum, default_value = "2", requires = "clients")]
    protocol: Protocol,
    /// Spreads them over the map; otherwise they stand together
    #[arg(long, requires = "clients")]
    spread: bool,
    /// The percentage that chop a tree as they walk
    #[arg(
        long,
        value_name = "PERCENT",
        default_value_t = 100,
        requires = "clients"
    )]
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    choppers: u8,
    /// Has them all lose their connections at once, and come back
    #[arg(long, requires = "clients")]
    reconnect: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    #[value(name = "1")]
    Json,
    #[value(name = "2")]
    Compact,
    Both,
}

impl Args {
    /// `None` without `--clients`.
    pub(super) fn plan(&self, seconds: u32) -> Option<Plan> {
        Some(Plan {
            clients: self.clients?.into(),
            seconds,
            protocols: match self.protocol {
                Protocol::Json => &[1],
                Protocol::Compact => &[2],
                Protocol::Both => &[2, 1],
            },
            is_spread: self.spread,
            choppers: self.choppers.into(),
            reconnects: self.reconnect,
        })
    }
}

pub(super) fn run(
    folder: &Folder,
    loaded: Loaded,
    plan: &Plan,
    barricades: u32,
    as_json: bool,
) -> Outcome {
    let figures = trial::run(folder, loaded, plan, |game| {
        let is_whole = game.mods().iter().all(|status| status.problem.is_none());
        anyhow::ensure!(is_whole, "a mod did not load; `modgrove check` says why");
        bench_pieces::scatter(&mut game.world, barricades)
    })?;
    let summary = summarise(plan, figures);
    if as_json {
        say!("{summary:#}")
    } else {
        say_lines(&as_text(&summary))
    }
    Ok(true)
}

fn summarise(plan: &Plan, mut figures: Figures) -> Value {
    let seconds = figures.took.as_secs_f64();
    let bytes = &figures.tally.bytes;
    let mut per_client = Map::new();
    for (&protocol, &received) in bytes {
        // Clients take the protocols in turn, so their numbers may differ by one.
        let versions = plan.protocols.iter().cycle().take(plan.clients);
        let clients = versions.filter(|&&version| version == protocol).count();
        let rate = received as f64 / seconds / clients as f64;
        per_client.insert(protocol.to_string(), json!(rate as u64));
    }
    let hundredths = |number: f64| (number * 100.0).round() / 100.0;
    let tick = Duration::from_secs(1) / TICKS_PER_SECOND as u32;
    json!({
        "map": figures.map,
        "resources": figures.resources,
        "clients": plan.clients,
        "seconds": hundredths(seconds),
        "hits": figures.tally.hits,
        "refused_hits": figures.tally.refused_hits,
        "megabytes_per_second": hundredths(bytes.values().sum::<u64>() as f64 / seconds / 1e6),
        "client_bytes_per_second": per_client,
        "ticks_per_second": hundredths(figures.ticks.len() as f64 / seconds),
        "overlong_ticks": figures.ticks.iter().filter(|&&work| work > tick).count(),
        "reconnect_ms": figures.reconnect.map(millis),
        "peak_memory_mib": peak_memory_mib(),
        "mods": mod_rows(figures.mods, figures.ticks.iter().sum()),
        "tick_ms": spread(&mut figures.ticks),
    })
}

fn as_text(summary: &Value) -> String {
    let map = summary["map"].as_str().unwrap_or_default();
    let mut text = format!(
        "{} clients for {} s on {map}, with {} resources\n",
        summary["clients"], summary["seconds"], summary["resources"]
    );
    text += &format!(
        "{} hits landed, {} refused\n",
        summary["hits"], summary["refused_hits"]
    );
    text += &format!(
        "{} ticks a second, {} over 20 ms\n{} MB/s sent",
        summary["ticks_per_second"], summary["overlong_ticks"], summary["megabytes_per_second"]
    );
    for (protocol, rate) in summary["client_bytes_per_second"]
        .as_object()
        .into_iter()
        .flatten()
    {
        text += &format!("; {rate} bytes a second to each client of protocol {protocol}");
    }
    if let Some(millis) = summary["reconnect_ms"].as_f64() {
        text += &format!("\nall were back {millis:.0} ms after losing their connections");
    }
    if let Some(peak) = summary["peak_memory_mib"].as_f64() {
        text += &format!("\n{peak} MiB at most, clients included");
    }
    add_costs(&mut text, summary);
    text
}
