//! `/metrics`, in Prometheus's text format.

use std::fmt::Display;

use super::Server;
use super::tick_stats::{TickStats, percentile, resident_bytes};
use crate::lua::{ModState, ModStatus};

const QUANTILES: [f64; 4] = [0.5, 0.95, 0.99, 1.0];

#[derive(Default)]
struct Exposition(String);

impl Server {
    pub(super) fn metrics(&self) -> String {
        let mut out = Exposition::default();
        out.ticks(&self.tick_stats);

        let world = &self.game.world;
        out.single("players", "Players online.", world.online_players().count());
        let help = "WebSocket clients that have logged in.";
        out.single("clients", help, self.clients.len());
        out.family("entities", "Things in the world.");
        for (kind, count) in [
            ("resource", world.resources.len()),
            ("node", world.nodes.len()),
            ("barricade", world.barricades.len()),
            ("drop", world.drops.len()),
        ] {
            out.labelled("entities", "kind", kind, count);
        }

        let saver = &self.saver;
        out.single(
            "saves_total",
            "Commits that reached the disk.",
            saver.commits,
        );
        out.single(
            "save_failures_total",
            "Commits that failed.",
            saver.failures,
        );
        let seconds = saver.last_duration.as_secs_f64();
        out.single("save_seconds", "How long the last commit took.", seconds);
        if let Some((now, _)) = resident_bytes() {
            out.single("resident_bytes", "The memory that the process holds.", now);
        }

        if self.cluster.has_database() {
            self.measure_cluster(&mut out);
        }
        out.mods(&self.game.mods());
        out.0
    }

    fn measure_cluster(&self, out: &mut Exposition) {
        let link = &self.cluster;
        let help = "1 while the cluster's database answers.";
        out.single("cluster_up", help, u8::from(!link.is_away()));
        let help = "Times that the database has gone away.";
        out.single("cluster_outages_total", help, link.outages);
        let help = "Writes and receipts that wait for the database.";
        out.single("cluster_queued", help, self.game.world.outbox_len());
        let help = "Writes and receipts that the database has confirmed.";
        out.single("cluster_writes_total", help, link.writes);
        let deliveries = self.game.host.cluster.mail.borrow().deliveries;
        let help = "Messages and results that mods have handled.";
        out.single("cluster_deliveries_total", help, deliveries);
    }
}

impl Exposition {
    fn ticks(&mut self, stats: &TickStats) {
        let work = stats.total.as_secs_f64();
        self.single("ticks_total", "Ticks run since the start.", stats.ticks);
        let help = "Ticks whose work took more than 20 ms.";
        self.single("overlong_ticks_total", help, stats.overlong);
        let help = "Time spent on ticks, requests and reloads.";
        self.single("work_seconds_total", help, work);

        let mut recent: Vec<_> = stats.last(usize::MAX).collect();
        recent.sort();
        let help = "The work of one tick; the quantiles cover the last minute.";
        self.heading("tick_seconds", "summary", help);
        for share in QUANTILES {
            let seconds = percentile(&recent, share).as_secs_f64();
            self.labelled("tick_seconds", "quantile", &share.to_string(), seconds);
        }
        self.sample("tick_seconds_sum", work);
        self.sample("tick_seconds_count", stats.ticks);
    }

    fn mods(&mut self, mods: &[ModStatus]) {
        let mut per_mod = |name, help, read: fn(&ModStatus) -> f64| {
            self.family(name, help);
            for status in mods {
                self.labelled(name, "mod", &status.name, read(status));
            }
        };
        per_mod("mod_running", "1 if the mod runs.", |status| {
            f64::from(status.state == ModState::Running)
        });
        per_mod("mod_memory_bytes", "The size of the mod's VM.", |status| {
            status.memory as f64
        });
        let help = "Calls into the mod since it last loaded.";
        per_mod("mod_calls_total", help, |status| status.calls as f64);
        per_mod("mod_seconds_total", "The time that those took.", |status| {
            status.time.as_secs_f64()
        });
        per_mod("mod_faults_total", "Those that failed.", |status| {
            status.faults as f64
        });
    }

    fn single(&mut self, name: &str, help: &str, value: impl Display) {
        self.family(name, help);
        self.sample(name, value);
    }

    /// Begins a counter or a gauge, as its name says.
    fn family(&mut self, name: &str, help: &str) {
        if name.ends_with("_total") {
            self.heading(name, "counter", help);
        } else {
            self.heading(name, "gauge", help);
        }
    }

    fn heading(&mut self, name: &str, kind: &str, help: &str) {
        self.0 += &format!("# HELP modgrove_{name} {help}\n# TYPE modgrove_{name} {kind}\n");
    }

    fn labelled(&mut self, name: &str, key: &str, label: &str, value: impl Display) {
        let label = label
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\n', "\\n");
        self.sample(&format!("{name}{{{key}=\"{label}\"}}"), value);
    }

    fn sample(&mut self, series: &str, value: impl Display) {
        self.0 += &format!("modgrove_{series} {value}\n");
    }
}
