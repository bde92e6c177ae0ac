//! What operators' pages get besides the world: the log, the hook trace, the mods, the tick times,
//! and the answers to their questions.

mod asks;
mod form;
mod mods;
mod players;

use std::collections::{BTreeMap, VecDeque};
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

pub(in crate::server) use self::asks::Ask;
use super::TICKS_BETWEEN_UPDATES;
use super::protocol::ClientId;
use crate::lua::{Fault, Level, Trace};
use crate::server::Server;

/// A page that connects gets this many old lines. One update has no more lines or traces.
const KEPT: usize = 200;
const TICKS_BETWEEN_MOD_LISTS: u64 = 25;

#[derive(Default)]
pub(in crate::server) struct Panel {
    lines: VecDeque<Value>,
    unsent_lines: usize,
    traces: Vec<Value>,
    /// The message of each mod's latest fault.
    last_faults: BTreeMap<String, String>,
}

impl Panel {
    pub(in crate::server) fn log(&mut self, level: Level, source: &str, text: &str) {
        if self.lines.len() == KEPT {
            self.lines.pop_front();
        }
        let line = json!({ "time": now(), "level": level, "source": source, "text": text });
        self.lines.push_back(line);
        self.unsent_lines = KEPT.min(self.unsent_lines + 1);
    }

    pub(in crate::server) fn trace(&mut self, trace: &Trace) {
        if self.traces.len() < KEPT {
            let mut trace = json!(trace);
            trace["time"] = json!(now());
            self.traces.push(trace);
        }
    }

    pub(in crate::server) fn fault(&mut self, fault: Fault) {
        self.last_faults.insert(fault.name, fault.message);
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
        // Only the sent lines: the others come with the next status, and would show twice.
        let (old_lines, _) = self.clients.panel.split_lines();
        let text = status(old_lines, &[], &[], Some(mods));
        if let Some(client) = self.clients.all.get_mut(&id) {
            client.send(text);
        }
    }

    pub(super) fn update_panels(&mut self) {
        if self.clients.all.values().any(|client| client.is_operator) {
            let text = self.next_status();
            for client in self.clients.all.values_mut() {
                if client.is_operator {
                    client.send(text.clone());
                }
            }
        }
        self.clients.panel.unsent_lines = 0;
    }

    fn next_status(&mut self) -> String {
        let ticks = self.tick_stats.last(TICKS_BETWEEN_UPDATES as usize);
        let tick_ms: Vec<_> = ticks.map(|work| work.as_micros() as f64 / 1e3).collect();
        let is_list_due = self.game.world.tick.is_multiple_of(TICKS_BETWEEN_MOD_LISTS);
        let mods = is_list_due.then(|| self.mod_list());
        let traces = std::mem::take(&mut self.clients.panel.traces);
        let (_, new_lines) = self.clients.panel.split_lines();
        status(new_lines, &traces, &tick_ms, mods)
    }
}

fn status(log: &[Value], traces: &[Value], tick_ms: &[f64], mods: Option<Vec<Value>>) -> String {
    json!({ "type": "status", "log": log, "traces": traces, "tick_ms": tick_ms, "mods": mods })
        .to_string()
}

/// Milliseconds since 1970.
fn now() -> u64 {
    let since = SystemTime::now().duration_since(UNIX_EPOCH);
    since.unwrap_or_default().as_millis() as u64
}
