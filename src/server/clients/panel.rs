//! What operators' pages get besides the world: the log, the hook trace, the mods and the tick times.

use std::collections::VecDeque;

use serde_json::{Value, json};

use super::TICKS_BETWEEN_UPDATES;
use super::protocol::ClientId;
use crate::lua::{Level, ModStatus, Trace};
use crate::server::Server;

/// A page that connects gets this many old lines, and one update has at most this many lines and traces.
const KEPT: usize = 200;
const TICKS_BETWEEN_MOD_LISTS: u64 = 25;

#[derive(Default)]
pub(in crate::server) struct Panel {
    lines: VecDeque<Value>,
    unsent_lines: usize,
    traces: Vec<Value>,
}

impl Panel {
    pub(in crate::server) fn log(&mut self, level: Level, source: &str, text: &str) {
        if self.lines.len() == KEPT {
            self.lines.pop_front();
        }
        self.lines
            .push_back(json!({ "level": level, "source": source, "text": text }));
        self.unsent_lines = KEPT.min(self.unsent_lines + 1);
    }

    pub(in crate::server) fn trace(&mut self, trace: &Trace) {
        if self.traces.len() < KEPT {
            self.traces.push(json!(trace));
        }
    }

    /// The lines that have been sent, and those that have not.
    fn split_lines(&mut self) -> (&[Value], &[Value]) {
        let sent = self.lines.len() - self.unsent_lines;
        self.lines.make_contiguous().split_at(sent)
    }
}

impl Server {
    pub(super) fn greet_operator(&mut self, id: ClientId) {
        let mods = self.mod_list();
        let text = json!({ "type": "status", "log": self.clients.panel.split_lines().0, "traces": [], "tick_ms": [], "mods": mods });
        self.clients
            .all
            .get_mut(&id)
            .into_iter()
            .for_each(|client| client.send(text.to_string()));
    }

    pub(super) fn update_panels(&mut self) {
        if self.clients.all.values().any(|client| client.is_operator) {
            let times = self
                .tick_stats
                .last(TICKS_BETWEEN_UPDATES as usize)
                .map(|work| work.as_micros() as f64 / 1e3);
            let mods = self
                .game
                .world
                .tick
                .is_multiple_of(TICKS_BETWEEN_MOD_LISTS)
                .then(|| self.mod_list());
            let (traces, log) = (
                std::mem::take(&mut self.clients.panel.traces),
                self.clients.panel.split_lines().1,
            );
            let text = json!({ "type": "status", "log": log, "traces": traces, "tick_ms": times.collect::<Vec<_>>(), "mods": mods }).to_string();
            self.clients
                .all
                .values_mut()
                .filter(|client| client.is_operator)
                .for_each(|client| client.send(text.clone()));
        }
        self.clients.panel.unsent_lines = 0;
    }

    fn mod_list(&self) -> Vec<Value> {
        let row = |ModStatus {
                       name,
                       version,
                       state,
                       problem,
                       memory,
                       calls,
                       time,
                       faults,
                       ..
                   }| {
            let (problem, time_ms) = (
                problem.map(|problem| problem.to_string()),
                time.as_micros() as f64 / 1e3,
            );
            json!({ "name": name, "version": version, "state": state, "problem": problem, "memory": memory, "calls": calls, "time_ms": time_ms, "faults": faults })
        };
        self.game.mods().into_iter().map(row).collect()
    }
}
