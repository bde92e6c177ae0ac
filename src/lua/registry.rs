//! What one version of a mod has registered. It goes with the VM.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use mlua::Function;

use super::commands::Command;
use super::routes::Handler;
use super::timers::Timers;

/// Reading the clock costs as much as a small handler, so past its first calls only one in
/// `SAMPLED_ONE_IN` is timed.
const ALWAYS_TIMED_CALLS: u64 = 256;
const SAMPLED_ONE_IN: u64 = 31;
const MAX_UNUSED_PROBES: usize = 1000;

#[derive(Default)]
pub(crate) struct Registry {
    pub(super) handlers: Vec<Rc<Handler>>,
    pub(crate) commands: Vec<Rc<Command>>,
    pub(super) exports: BTreeMap<String, Callback>,
    /// By the order they were added in.
    pub(super) listeners: BTreeMap<u64, (String, Callback)>,
    pub(super) named_timers: BTreeMap<String, Callback>,
    pub(super) cluster_handlers: BTreeMap<String, Callback>,
    pub(super) timers: Timers,
    /// Requests to services that await a reply, by id.
    pub(super) requests: BTreeMap<u64, Option<Callback>>,
    /// The callbacks of open menus, by serial number.
    pub(super) menus: BTreeMap<u64, Callback>,
    /// By place and label, so that the closures of one function share a probe.
    pub(crate) probes: BTreeMap<(String, String), Rc<Probe>>,
    /// How many probes were left when the unused ones were last merged.
    probes_in_use: usize,
    last_id: u64,
}

/// A mod's function, with the record of its cost.
#[derive(Clone)]
pub(crate) struct Callback {
    pub(super) function: Function,
    pub(crate) probe: Rc<Probe>,
}

#[derive(Default)]
pub(crate) struct Probe {
    /// What calls it: a hook's name, `timer`, `command pay` and the like.
    pub(crate) label: String,
    /// Its file and line.
    pub(crate) place: String,
    pub(crate) calls: Cell<u64>,
    /// Includes the actions that it causes.
    pub(crate) time: Cell<Duration>,
}

impl Registry {
    /// What the `handlers` limit counts.
    pub(super) fn len(&self) -> usize {
        self.handlers.len()
            + self.commands.len()
            + self.exports.len()
            + self.listeners.len()
            + self.named_timers.len()
            + self.cluster_handlers.len()
    }

    pub(super) fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    pub(super) fn callback(&mut self, label: &str, function: Function) -> Callback {
        let info = function.info();
        let file = info
            .source
            .as_deref()
            .and_then(|source| source.strip_prefix('@'));
        let place = file
            .zip(info.line_defined)
            .map_or("built in".to_owned(), |(file, line)| {
                format!("{file}:{line}")
            });
        let probe = self.probe(label, place);
        Callback { function, probe }
    }

    pub(super) fn probe(&mut self, label: &str, place: String) -> Rc<Probe> {
        if self.probes.len() >= 2 * self.probes_in_use + MAX_UNUSED_PROBES {
            self.merge_unused_probes();
        }
        let new = |(place, label): &(String, String)| {
            Rc::new(Probe {
                label: label.clone(),
                place: place.clone(),
                ..Probe::default()
            })
        };
        let entry = self.probes.entry((place, label.to_owned()));
        entry.or_insert_with_key(new).clone()
    }

    /// A mod may add and remove handlers under ever new names. Their cost stays in its total.
    fn merge_unused_probes(&mut self) {
        let merged = Probe {
            label: "removed handlers".into(),
            place: "various".into(),
            ..Probe::default()
        };
        let is_unused = |_: &_, probe: &mut Rc<Probe>| Rc::strong_count(probe) == 1;
        for (_, probe) in self.probes.extract_if(.., is_unused) {
            merged.calls.update(|calls| calls + probe.calls.get());
            merged.time.update(|time| time + probe.time.get());
        }
        let key = (merged.place.clone(), merged.label.clone());
        self.probes.insert(key, Rc::new(merged));
        self.probes_in_use = self.probes.len();
    }
}

impl Probe {
    #[inline]
    pub(super) fn measure<R>(&self, work: impl FnOnce() -> R) -> R {
        let calls = self.calls.replace(self.calls.get() + 1);
        let weight = if calls < ALWAYS_TIMED_CALLS {
            1
        } else {
            SAMPLED_ONE_IN
        };
        let started = (weight == 1 || calls.is_multiple_of(SAMPLED_ONE_IN)).then(Instant::now);
        let result = work();
        if let Some(started) = started {
            self.time
                .set(self.time.get() + started.elapsed() * weight as u32);
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn probes_that_nothing_uses_are_merged_and_keep_their_calls() {
        let mut registry = Registry::default();
        let kept = registry.probe("kept", "a.lua:1".into());
        for number in 0..5000 {
            let probe = registry.probe(&format!("quest.{number}"), "a.lua:2".into());
            probe.measure(|| ());
        }
        assert!(registry.probes.len() < 2 * MAX_UNUSED_PROBES);
        assert!(Rc::ptr_eq(&kept, &registry.probe("kept", "a.lua:1".into())));
        let calls = registry.probes.values().map(|probe| probe.calls.get());
        assert_eq!(calls.sum::<u64>(), 5000);
    }
}
