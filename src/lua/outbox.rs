//! Reports and faults, until whoever runs the game takes them.

use std::cell::RefCell;

use super::fault::Fault;
use super::host::Host;
use super::report::{Level, Report};
use super::vm::Vm;
use crate::sim::state::State;

const MAX_LOG_CHARS: usize = 4_000;
/// Reports wait until somebody takes them. Past this many, log lines and traces are dropped.
const MAX_WAITING_REPORTS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Outbox {
    pub(super) reports: RefCell<Vec<Report>>,
    pub(super) faults: RefCell<Vec<Fault>>,
}

impl Outbox {
    pub(crate) fn take_reports(&self) -> Vec<Report> {
        self.reports.take()
    }

    pub(crate) fn take_faults(&self) -> Vec<Fault> {
        self.faults.take()
    }
}

impl Host {
    pub(crate) fn report(&self, report: Report) {
        let mut reports = self.outbox.reports.borrow_mut();
        if reports.len() < MAX_WAITING_REPORTS
            || !matches!(
                report,
                Report::Log { .. } | Report::Trace(_) | Report::Loaded { .. }
            )
        {
            reports.push(report);
        }
    }

    pub(crate) fn log(&self, level: Level, source: &str, text: String) {
        self.report(Report::Log {
            level,
            source: source.to_owned(),
            text,
        });
    }

    /// Logs a line that counts against the mod's rate.
    pub(super) fn log_from(&self, state: &State, vm: &Vm, level: Level, text: &str) {
        let line: String = text.chars().take(MAX_LOG_CHARS).collect();
        let limits = self.settings.limits.get();
        let second = state.time() as u64;
        if vm.is_test() || vm.gate.borrow_mut().admit(second, &limits, line.len()) {
            self.log(level, &vm.name, line);
        }
    }

    /// Sums up each mod's folded faults, and its dropped lines and messages.
    pub(super) fn log_what_was_held_back(&self, state: &State) {
        for vm in self.live().iter() {
            let mut lines = vm.gate.borrow_mut().summaries(state.time() as u64);
            lines.extend(vm.send_gate.borrow_mut().summary());
            for line in lines {
                self.log(Level::Warn, &vm.name, line);
            }
        }
    }
}
