//! How the server is doing, in figures.

use std::collections::VecDeque;
use std::fmt::{Display, Write};
use std::time::Duration;

use super::{Server, TICK};
use crate::lua::{ModState, ModStatus};
use crate::sim::clock::TICKS_PER_SECOND;

const KEPT_TICKS: usize = 60 * TICKS_PER_SECOND as usize;

/// A tick's work includes the requests and reloads handled since the tick before.
#[derive(Default)]
pub(super) struct TickStats {
    work: Duration,
    recent: VecDeque<Duration>,
    total: Duration,
    pub(super) ticks: u64,
    overlong: u64,
}

/// The value below which `share` of a sorted list lies.
pub(crate) fn percentile(sorted: &[Duration], share: f64) -> Duration {
    sorted
        .get(((sorted.len() as f64 * share).ceil() as usize).saturating_sub(1))
        .copied()
        .unwrap_or_default()
}

/// The memory that the process holds now, and the most it has held. Only Linux tells.
pub(crate) fn resident_bytes() -> Option<(u64, u64)> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let bytes = |key| {
        Some(
            status
                .lines()
                .find_map(|line| line.strip_prefix(key))?
                .split_whitespace()
                .next()?
                .parse::<u64>()
                .ok()?
                * 1024,
        )
    };
    bytes("VmRSS:").zip(bytes("VmHWM:"))
}

impl TickStats {
    pub(super) fn add_work(&mut self, work: Duration) {
        self.work += work;
    }

    pub(super) fn end_tick(&mut self) {
        let work = std::mem::take(&mut self.work);
        if self.recent.len() == KEPT_TICKS {
            self.recent.pop_front();
        }
        self.recent.push_back(work);
        (self.total, self.ticks, self.overlong) = (
            self.total + work,
            self.ticks + 1,
            self.overlong + u64::from(work > TICK),
        );
    }

    /// The work of the last ticks, oldest first.
    pub(super) fn last(&self, count: usize) -> impl Iterator<Item = Duration> {
        self.recent
            .iter()
            .skip(self.recent.len().saturating_sub(count))
            .copied()
    }
}

/// Prometheus's text format.
#[derive(Default)]
struct Exposition(String);

impl Exposition {
    fn family<V: Display>(
        &mut self,
        name: &str,
        help: &str,
        samples: impl IntoIterator<Item = (String, V)>,
    ) {
        let kind = if name.ends_with("_total") {
            "counter"
        } else {
            "gauge"
        };
        let _ = writeln!(
            self.0,
            "# HELP modgrove_{name} {help}\n# TYPE modgrove_{name} {kind}"
        );
        for (labels, value) in samples {
            let _ = writeln!(self.0, "modgrove_{name}{labels} {value}");
        }
    }

    fn single(&mut self, name: &str, help: &str, value: impl Display) {
        self.family(name, help, [(String::new(), value)]);
    }
}

fn label(key: &str, value: &str) -> String {
    format!(
        "{{{key}=\"{}\"}}",
        value
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n")
    )
}

impl Server {
    pub(super) fn metrics(&self) -> String {
        let (mut out, tick_stats, world, mods) = (
            Exposition::default(),
            &self.tick_stats,
            &self.game.world,
            self.game.mods(),
        );
        let mut recent = Vec::from(tick_stats.recent.clone());
        recent.sort();
        let quantiles = [0.5, 0.95, 0.99, 1.0].map(|share| {
            (
                label("quantile", &share.to_string()),
                percentile(&recent, share).as_secs_f64(),
            )
        });
        out.single(
            "ticks_total",
            "Ticks run since the start.",
            tick_stats.ticks,
        );
        out.single(
            "overlong_ticks_total",
            "Ticks whose work took more than 20 ms.",
            tick_stats.overlong,
        );
        out.single(
            "work_seconds_total",
            "Time spent on ticks, requests and reloads.",
            tick_stats.total.as_secs_f64(),
        );
        out.family(
            "tick_seconds",
            "The work of one tick, over the last minute.",
            quantiles,
        );
        out.single("players", "Players online.", world.online_players().count());
        out.single(
            "clients",
            "WebSocket clients that have logged in.",
            self.clients.len(),
        );
        let counts = [
            ("resource", world.resources.len()),
            ("node", world.nodes.len()),
            ("barricade", world.barricades.len()),
            ("drop", world.drops.len()),
        ];
        out.family(
            "entities",
            "Things in the world.",
            counts.map(|(kind, count)| (label("kind", kind), count)),
        );
        out.single(
            "saves_total",
            "Commits that reached the disk.",
            self.saver.commits,
        );
        out.single(
            "save_failures_total",
            "Commits that failed.",
            self.saver.failures,
        );
        out.single(
            "save_seconds",
            "How long the last commit took.",
            self.saver.last_duration.as_secs_f64(),
        );
        out.family(
            "resident_bytes",
            "The memory that the process holds.",
            resident_bytes().map(|(now, _)| (String::new(), now)),
        );
        let mut per_mod = |name, help, read: fn(&ModStatus) -> f64| {
            out.family(
                name,
                help,
                mods.iter()
                    .map(|status| (label("mod", &status.name), read(status))),
            );
        };
        per_mod("mod_running", "1 if the mod runs.", |status| {
            f64::from(status.state == ModState::Running)
        });
        per_mod("mod_memory_bytes", "The size of the mod's VM.", |status| {
            status.memory as f64
        });
        per_mod(
            "mod_calls_total",
            "Calls into the mod since it last loaded.",
            |status| status.calls as f64,
        );
        per_mod("mod_seconds_total", "The time that those took.", |status| {
            status.time.as_secs_f64()
        });
        per_mod("mod_faults_total", "Those that failed.", |status| {
            status.faults as f64
        });
        out.0
    }
}
