//! What the wall clock has decided, in terms that a replay can repeat without a clock.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Serialize};

use super::host::Host;
use super::vm::Vm;
use crate::sim::World;

/// Without a recorder nobody takes them, so only this many are kept.
const MAX_KEPT: usize = 1_000;

/// One halt by the clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overrun {
    action: u64,
    name: String,
    steps_left: i64,
    /// Which of the calls that other mods caused, from 1, or 0 for the mod's own work. Recordings
    /// of version 0.1 lack it: there, all of a mod's calls in an action shared one budget.
    #[serde(default)]
    call: Option<u32>,
    /// The call ended, and the mod was skipped from then on.
    #[serde(default)]
    is_skipping: bool,
    /// The words of the error, which a mod may catch and keep.
    #[serde(default)]
    cause: Option<String>,
}

#[derive(Default)]
pub(crate) struct Overruns {
    pub(crate) happened: RefCell<Vec<Overrun>>,
    pub(crate) expected: Expected,
}

/// What a replay knows will happen in the next input.
#[derive(Default)]
pub(crate) struct Expected {
    list: RefCell<Vec<Overrun>>,
    /// Read at every action, where borrowing the list would cost too much.
    has_any: Cell<bool>,
}

impl Expected {
    pub(crate) fn replace(&self, overruns: Vec<Overrun>) {
        self.has_any.set(!overruns.is_empty());
        self.list.replace(overruns);
    }

    pub(crate) fn take(&self) {
        self.replace(Vec::new());
    }

    /// A mod is halted at most once in an action.
    #[inline]
    fn find(&self, world: &World, vm: &Vm) -> Option<Overrun> {
        if !self.has_any.get() {
            return None;
        }
        self.search(world.action(), &vm.name)
    }

    #[cold]
    fn search(&self, action: u64, name: &str) -> Option<Overrun> {
        let list = self.list.borrow();
        list.iter()
            .find(|overrun| overrun.action == action && overrun.name == name)
            .cloned()
    }
}

impl Host {
    /// Tells the recorder if the clock has just halted the mod.
    pub(super) fn note_overrun(&self, world: &World, vm: &Vm) {
        if let Some(late) = vm.budget.late.take() {
            self.keep_overrun(Overrun {
                action: world.action(),
                name: vm.name.to_string(),
                steps_left: late.steps_left,
                call: Some(late.call),
                is_skipping: false,
                cause: Some(late.cause),
            });
        }
    }

    /// Tells the recorder that the clock has a listener skipped after `call`.
    pub(super) fn note_skipping(&self, world: &World, vm: &Vm, call: u32, cause: &str) {
        self.keep_overrun(Overrun {
            action: world.action(),
            name: vm.name.to_string(),
            steps_left: 0,
            call: Some(call),
            is_skipping: true,
            cause: Some(cause.to_owned()),
        });
    }

    /// Cuts a fresh budget, so that a replay halts the mod at the step where the clock once did.
    #[inline]
    pub(super) fn repeat_overrun(&self, world: &World, vm: &Vm) {
        if let Some(overrun) = self.overruns.expected.find(world, vm) {
            overrun.repeat(vm);
        }
    }

    /// In a replay, why the listener was skipped after `call`.
    pub(super) fn recorded_skipping(&self, world: &World, vm: &Vm, call: u32) -> Option<String> {
        let overrun = self.overruns.expected.find(world, vm)?;
        if overrun.is_skipping && overrun.call == Some(call) {
            overrun.cause
        } else {
            None
        }
    }

    /// Whether a replay must count the mod's steps in this action as version 0.1 did.
    pub(super) fn shares_one_budget(&self, world: &World, vm: &Vm) -> bool {
        let overrun = self.overruns.expected.find(world, vm);
        overrun.is_some_and(|overrun| overrun.call.is_none())
    }

    fn keep_overrun(&self, overrun: Overrun) {
        let mut happened = self.overruns.happened.borrow_mut();
        if happened.len() < MAX_KEPT {
            happened.push(overrun);
        }
    }
}

impl Overrun {
    #[cold]
    fn repeat(self, vm: &Vm) {
        let budget = &vm.budget;
        if self.is_skipping || self.call.unwrap_or(0) != budget.call.get() {
            return;
        }
        // The count then reaches -1, which halts, at the step that had `steps_left`.
        budget.charge(self.steps_left + 1, 0);
        let cause = self.cause.map(|cause| (self.action, cause));
        budget.recorded_cause.replace(cause);
    }
}
