//! Timers. Those that hold a function end with their VM; named ones live in the world, and so in the save.
//!
//! A mod's timers of one tick are one action, and share one budget. If it runs out, the rest wait for the next tick.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::host::Host;
use super::registry::Callback;
use super::vm::Vm;
use crate::sim::World;
use crate::sim::mod_data::{NamedTimer, TimerKey};

#[derive(Default)]
pub(super) struct Timers {
    /// By due tick, then id; with the ticks between repeats.
    queue: BTreeMap<(u64, u64), (Callback, Option<u64>)>,
    due: FxHashMap<u64, u64>,
}

impl Timers {
    pub(super) fn len(&self) -> usize {
        self.queue.len()
    }

    pub(super) fn add(&mut self, id: u64, due: u64, callback: Callback, period: Option<u64>) {
        self.queue.insert((due, id), (callback, period));
        self.due.insert(id, due);
    }

    pub(super) fn cancel(&mut self, id: u64) {
        if let Some(due) = self.due.remove(&id) {
            self.queue.remove(&(due, id));
        }
    }

    fn next(&self) -> Option<u64> {
        self.queue.first_key_value().map(|((due, _), _)| *due)
    }

    fn pop_due(&mut self, now: u64) -> Option<Callback> {
        let ((_, id), (callback, period)) = self
            .queue
            .first_entry()
            .filter(|first| first.key().0 <= now)?
            .remove_entry();
        self.due.remove(&id);
        period.inspect(|period| self.add(id, now + period, callback.clone(), Some(*period)));
        Some(callback)
    }
}

impl Host {
    pub(super) fn wake_at(&self, tick: u64) {
        self.next_timer.set(self.next_timer.get().min(tick));
    }

    pub(super) fn run_timers(&self, world: &mut World) {
        self.next_timer.set(u64::MAX);
        for vm in self.live().iter() {
            world.begin_action();
            vm.enter_action(self, world);
            while vm.is_live() && !vm.budget.is_halted() && self.run_next_timer(world, vm) {}
            let next = vm.registry.borrow().timers.next();
            next.into_iter()
                .chain(first_named(world, vm).map(|((due, _), _)| due))
                .for_each(|due| self.wake_at(due));
        }
    }

    /// Returns whether one was due.
    fn run_next_timer(&self, world: &mut World, vm: &Vm) -> bool {
        let now = world.tick;
        if let Some((key, NamedTimer { name, data })) = first_named(world, vm)
            .filter(|((due, _), _)| *due <= now)
            .map(|(key, timer)| (key, timer.clone()))
        {
            world.mod_data.remove_timer(&vm.name, key);
            let callback = vm.registry.borrow().named_timers.get(&name).cloned();
            match callback {
                Some(callback) => vm.notify(self, world, &callback, std::slice::from_ref(&data)),
                None => {
                    let message = format!(
                        "the timer {name:?} came due with {data}, but this version has no timers.define for it"
                    );
                    self.error(world, vm, "timer", message);
                }
            }
            return true;
        }
        let callback = vm.registry.borrow_mut().timers.pop_due(now);
        callback
            .map(|callback| vm.notify(self, world, &callback, &[]))
            .is_some()
    }
}

fn first_named<'a>(world: &'a World, vm: &Vm) -> Option<(TimerKey, &'a NamedTimer)> {
    world
        .mod_data
        .timers(&vm.name)
        .first_key_value()
        .map(|(key, timer)| (*key, timer))
}
