//! Timers. Those that hold a function end with their VM; named ones live in the world, and so in
//! the save.
//!
//! A named timer that has no definition waits for one, since the mod may be half uploaded.
//!
//! A mod's timers of one tick are one action, and share one budget. If it runs out, the rest wait
//! for the next tick.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use mlua::Thread;
use rustc_hash::FxHashMap;

use super::host::Host;
use super::registry::Callback;
use super::report::Level;
use super::tasks::Sleeper;
use super::vm::Vm;
use crate::services::limits::exceeded;
use crate::sim::World;
use crate::sim::clock::seconds;
use crate::sim::mod_data::{NamedTimer, TimerKey};

#[derive(Default)]
pub(super) struct Timers {
    /// By due tick, then id; with the ticks between repeats.
    queue: BTreeMap<(u64, u64), (Job, Option<u64>)>,
    due: FxHashMap<u64, u64>,
    /// The ids of the waiting threads, by their address.
    sleepers: FxHashMap<usize, u64>,
    /// Up to this key, the named timers are due and have no definition.
    passed_over: Option<TimerKey>,
    /// Their names, which the log has had.
    undefined: BTreeSet<String>,
}

#[derive(Clone)]
pub(super) enum Job {
    Call(Callback),
    Resume(Sleeper),
}

impl Timers {
    pub(super) fn len(&self) -> usize {
        self.queue.len()
    }

    pub(super) fn add(&mut self, id: u64, due: u64, job: Job, period: Option<u64>) {
        if let Job::Resume(sleeper) = &job {
            self.sleepers.insert(sleeper.thread.to_pointer().addr(), id);
        }
        self.queue.insert((due, id), (job, period));
        self.due.insert(id, due);
    }

    pub(super) fn cancel(&mut self, id: u64) {
        if let Some(due) = self.due.remove(&id) {
            self.queue.remove(&(due, id));
        }
    }

    pub(super) fn cancel_sleeper(&mut self, thread: &Thread) {
        if let Some(id) = self.sleepers.remove(&thread.to_pointer().addr()) {
            self.cancel(id);
        }
    }

    /// Looks again at the named timers that were passed over, if some have this name.
    pub(super) fn note_definition(&mut self, name: &str) -> bool {
        let was_awaited = self.undefined.remove(name);
        if was_awaited {
            self.passed_over = None;
        }
        was_awaited
    }

    fn next(&self) -> Option<u64> {
        self.queue.first_key_value().map(|((due, _), _)| *due)
    }

    fn pop_due(&mut self, now: u64) -> Option<Job> {
        let first = self.queue.first_entry()?;
        if first.key().0 > now {
            return None;
        }
        let ((_, id), (job, period)) = first.remove_entry();
        self.due.remove(&id);
        if let Job::Resume(sleeper) = &job {
            self.cancel_sleeper(&sleeper.thread);
        }
        // Queued again before it runs, so that its own callback can cancel it.
        if let Some(period) = period {
            self.add(id, now + period, job.clone(), Some(period));
        }
        Some(job)
    }
}

impl Vm {
    /// The timers and threads that end with this VM: the tick that each is due, what it is, and
    /// where its code is.
    pub(crate) fn waiting_timers(&self) -> Vec<(u64, String, String)> {
        let mut waiting = Vec::new();
        for ((due, _), (job, period)) in &self.registry.borrow().timers.queue {
            let (what, probe) = match (job, period) {
                (Job::Resume(sleeper), _) => ("task".into(), &sleeper.probe),
                (Job::Call(callback), None) => ("once".into(), &callback.probe),
                (Job::Call(callback), Some(ticks)) => {
                    (format!("every {}s", seconds(*ticks)), &callback.probe)
                }
            };
            waiting.push((*due, what, probe.place.clone()));
        }
        waiting
    }

    /// Where a named timer is defined.
    pub(crate) fn timer_definition(&self, name: &str) -> Option<String> {
        let registry = self.registry.borrow();
        Some(registry.named_timers.get(name)?.probe.place.clone())
    }
}

impl Host {
    pub(super) fn wake_at(&self, tick: u64) {
        self.next_timer.set(self.next_timer.get().min(tick));
    }

    /// Checks that a mod with this many timers of a kind may have one more.
    pub(super) fn check_timer_count(&self, caller: &str, waiting: usize) -> Result<(), String> {
        let limit = self.settings.limits.get().timers;
        if waiting < limit as usize {
            return Ok(());
        }
        let what = format!("{caller}: too many timers are waiting");
        Err(exceeded(&what, "timers", limit))
    }

    pub(super) fn run_timers(&self, world: &mut World) {
        // Before any runs, since a callback that starts a timer lowers it again.
        self.next_timer.set(u64::MAX);
        for vm in self.live().iter() {
            world.begin_action();
            // This lifts a halt from an earlier action, which would end the loop at once.
            vm.enter_action(self, world);
            while vm.is_live() && !vm.budget.is_halted() && self.run_next_timer(world, vm) {}
            let next = vm.registry.borrow().timers.next();
            if let Some(due) = next {
                self.wake_at(due);
            }
            if let Some(((due, _), _)) = first_named(world, vm) {
                self.wake_at(due);
            }
        }
    }

    /// Returns whether one was due.
    fn run_next_timer(&self, world: &mut World, vm: &Vm) -> bool {
        let now = world.tick;
        if let Some((key, timer)) = first_named(world, vm)
            && key.0 <= now
        {
            let timer = timer.clone();
            self.run_named_timer(world, vm, key, &timer);
            return true;
        }
        // The borrow must end before the job runs, since it may start timers.
        let job = vm.registry.borrow_mut().timers.pop_due(now);
        match job {
            Some(Job::Call(callback)) => vm.notify(self, world, &callback, &[]),
            Some(Job::Resume(sleeper)) => vm.wake(self, world, sleeper),
            None => return false,
        }
        true
    }

    fn run_named_timer(&self, world: &mut World, vm: &Vm, key: TimerKey, timer: &NamedTimer) {
        let NamedTimer { name, data } = timer;
        let callback = vm.registry.borrow().named_timers.get(name).cloned();
        if let Some(callback) = callback {
            world.mod_data.remove_timer(&vm.name, key);
            vm.notify(self, world, &callback, std::slice::from_ref(data));
            return;
        }
        let timers = &mut vm.registry.borrow_mut().timers;
        timers.passed_over = Some(key);
        if timers.undefined.insert(name.clone()) {
            let line = format!(
                "the timer {name:?} is due, but this version has no timers.define for it; \
                 it waits for one, or for timers.cancel({name:?})"
            );
            self.log_from(world, vm, Level::Warn, &line);
        }
    }
}

/// The soonest named timer that has not been passed over.
fn first_named<'a>(world: &'a World, vm: &Vm) -> Option<(TimerKey, &'a NamedTimer)> {
    let passed_over = vm.registry.borrow().timers.passed_over;
    let from = passed_over.map_or(Bound::Unbounded, Bound::Excluded);
    let timers = world.mod_data.timers(&vm.name);
    let (key, timer) = timers.range((from, Bound::Unbounded)).next()?;
    Some((*key, timer))
}
