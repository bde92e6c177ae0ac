//! Who pays when one mod causes a call into another.
//!
//! The called mod gets a fresh budget for each such call, so no caller can wear it out. What it
//! spends goes to one of two larger totals for the action:
//!
//! - The caller's, for an export, which it asked for, and for a listener's quick call. A caller
//!   whose total runs out is halted.
//! - The listener's own tab, for a slow call, since the caller cannot know who listens. A listener
//!   whose tab runs out is skipped for the rest of the action. It is blamed only if the caller
//!   then finishes, for otherwise it was merely caught in an endless loop.

use std::rc::Rc;

use super::host::Host;
use super::registry::Probe;
use super::vm::Vm;
use crate::services::limits::{KIB, Limits, exceeded};
use crate::sim::World;

/// A caller's total and a listener's tab, as multiples of `steps`.
pub(super) const TOTAL_STEPS_FACTOR: i64 = 16;
/// A caller's total, as a multiple of `time_ms`. A listener's tab is `time_ms` itself.
pub(super) const TOTAL_TIME_FACTOR: i64 = 2;
/// A listener's call is slow if it takes more than this part of `steps` or `spawns`.
const SLOW_ONE_IN: u32 = 100;
/// A mod's first calls from one caller share its budget for the action, until they have used one
/// part in `SHARED_ONE_IN` of it. Recordings depend on the exact step at which a mod is halted, and
/// this keeps that step where version 0.1 had it.
const SHARED_CALLS: u32 = 32;
const SHARED_ONE_IN: i64 = 10;
/// From this size, the work that a value takes is the sender's doing.
pub(super) const LARGE_BYTES: usize = 4 * KIB;

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) steps: i64,
    pub(super) millis: i64,
}

/// The calls between one mod and the others, in one action.
#[derive(Clone, Copy, Default)]
pub(super) struct Tab {
    action: u64,
    calls_out: u32,
    calls_in: u32,
    /// The time of all the calls in.
    millis: i64,
    /// The cost of the slow ones.
    slow: Cost,
}

/// What a call is for.
#[derive(Clone, Copy, Default)]
pub(super) struct Errand {
    pub(super) is_export: bool,
    /// The size of its arguments, if they are large. Otherwise 0.
    pub(super) large_bytes: usize,
}

/// A call from another mod that is under way, with what to put back after it.
pub(super) struct Visit {
    caller: Rc<Vm>,
    errand: Errand,
    is_shared: bool,
    granted: Cost,
    left_before: Cost,
    caused_before: Cost,
    spawns_before: u32,
    call_before: u32,
}

impl Host {
    /// Runs `work` for `vm`, which answers for the calls and the notices that come of it.
    #[inline]
    pub(super) fn on_behalf_of<R>(
        &self,
        vm: &Rc<Vm>,
        world: &mut World,
        work: impl FnOnce(&mut World) -> R,
    ) -> R {
        // A test stands for the players and the engine, so mods pay for what it causes.
        let caller = (!vm.is_test()).then(|| vm.clone());
        let had_caller = self.calls.has_caller.replace(caller.is_some());
        let outer = self.calls.caller.replace(caller);
        self.start_sending(world);
        let result = work(world);
        self.end_sending(vm, world);
        self.calls.caller.set(outer);
        self.calls.has_caller.set(had_caller);
        if vm.is_test() {
            // The laps were charged to the mods that ran, and a test's time-out counts them too.
            vm.budget.age();
        }
        result
    }
}

impl Vm {
    /// Starts a call that a mod has caused. There is no visit if the mod pays for it as usual.
    #[inline(never)]
    pub(super) fn begin_visit(
        &self,
        host: &Host,
        world: &mut World,
        errand: Errand,
    ) -> Option<Visit> {
        // A `Cell` lends nothing, so the caller is taken out and put back.
        let caller = host.calls.caller.take()?;
        host.calls.caller.set(Some(caller.clone()));
        // The notices and the time up to here are the caller's, and must not fall to this mod.
        host.end_sending(&caller, world);
        caller.budget.charge_lap();
        let mut callers_tab = caller.tab(world);
        callers_tab.calls_out = callers_tab.calls_out.saturating_add(1);
        caller.budget.tab.set(callers_tab);
        if std::ptr::eq(&*caller, self) || self.is_test() || host.shares_one_budget(world, self) {
            return None;
        }

        let budget = &self.budget;
        let mut tab = self.tab(world);
        tab.calls_in += 1;
        budget.tab.set(tab);

        let granted = grant(&host.settings.limits.get(), budget.steps.get(), errand);
        let visit = Visit {
            caller,
            errand,
            is_shared: callers_tab.calls_out <= SHARED_CALLS,
            granted,
            left_before: Cost {
                steps: budget.steps.replace(granted.steps),
                millis: budget.millis.replace(granted.millis),
            },
            caused_before: budget.caused.take(),
            spawns_before: budget.spawns.get(),
            call_before: budget.call.replace(tab.calls_in),
        };
        host.repeat_overrun(world, self);
        Some(visit)
    }

    /// Puts the mod's own budget back, and has somebody pay for the call.
    #[inline(never)]
    pub(super) fn end_visit(&self, host: &Host, world: &World, probe: &Probe, visit: Visit) {
        let budget = &self.budget;
        let call = budget.call.replace(visit.call_before);
        // A mod that runs out within one call has only itself to blame.
        if budget.is_halted() {
            return;
        }
        let caused = budget.caused.replace(visit.caused_before);
        let steps_left = budget.steps.replace(visit.left_before.steps);
        let millis_left = budget.millis.replace(visit.left_before.millis);
        let steps = visit.granted.steps - steps_left + caused.steps;
        let millis = visit.granted.millis - millis_left + caused.millis;
        let spawns = budget.spawns.get() - visit.spawns_before;

        let limits = host.settings.limits.get();
        let shared_left = visit.left_before.steps - (visit.granted.steps - steps_left);
        if visit.is_shared && is_nearly_fresh(&limits, shared_left) {
            budget.steps.set(shared_left);
        }
        let is_listener = !visit.errand.is_export;
        let large_bytes = visit.errand.large_bytes as i64;
        let mut tab = budget.tab.get();
        let mut bill = Cost::default();
        // Steps and time are judged apart, so that the clock never changes a count of steps.
        if is_listener && steps - large_bytes > i64::from(limits.steps / SLOW_ONE_IN) {
            tab.slow.steps += steps;
        } else {
            bill.steps = steps;
        }
        // The clock is too coarse for one call, so slow is a millisecond a call on average.
        tab.millis += millis;
        if is_listener && large_bytes == 0 && tab.millis >= i64::from(tab.calls_in) {
            tab.slow.millis += millis;
        } else {
            bill.millis = millis;
        }
        budget.tab.set(tab);
        visit.caller.pay(bill, &limits);
        // Only a listener that adds many things in one call keeps them on its own count.
        if !is_listener || spawns <= limits.spawns / SLOW_ONE_IN {
            budget.spawns.set(visit.spawns_before);
            visit.caller.count_spawns(spawns, &limits);
        }

        let cause = if tab.slow.steps > i64::from(limits.steps) * TOTAL_STEPS_FACTOR {
            Some(too_slow("steps", limits.steps))
        } else if tab.slow.millis > i64::from(limits.time_ms) {
            let cause = too_slow("time_ms", limits.time_ms);
            host.note_skipping(world, self, call, &cause);
            Some(cause)
        } else {
            // A replay has no clock to go by, so it skips where the recording did.
            host.recorded_skipping(world, self, call)
        };
        if let Some(cause) = cause {
            host.skip_slow_listener(world, self, probe, &cause);
        }
    }

    /// Runs work in this mod's VM that `caller` has asked for, such as copying an export's results.
    pub(super) fn at_the_cost_of<R>(
        &self,
        caller: &Vm,
        host: &Host,
        work: impl FnOnce() -> R,
    ) -> R {
        let steps_before = self.budget.steps.get();
        let result = work();
        let pays_itself =
            std::ptr::eq(caller, self) || caller.is_test() || host.slot.borrow().predates(2);
        if !pays_itself {
            let steps = steps_before - self.budget.steps.replace(steps_before);
            caller.pay(Cost { steps, millis: 0 }, &host.settings.limits.get());
        }
        result
    }

    /// Counts things added to the world. Past the limit, the mod halts at its next step.
    pub(super) fn count_spawns(&self, count: u32, limits: &Limits) {
        let spawns = self.budget.spawns.get().saturating_add(count);
        self.budget.spawns.set(spawns);
        if spawns > limits.spawns && !self.is_test() {
            self.budget.steps.set(-1);
        }
    }

    fn tab(&self, world: &World) -> Tab {
        let tab = self.budget.tab.get();
        if tab.action == world.action() {
            return tab;
        }
        Tab {
            action: world.action(),
            ..Tab::default()
        }
    }

    /// Adds to the total of what the mod has caused. Past the limit, it halts at its next step.
    fn pay(&self, bill: Cost, limits: &Limits) {
        let mut total = self.budget.caused.get();
        total.steps += bill.steps;
        total.millis += bill.millis;
        self.budget.caused.set(total);
        if total.steps > i64::from(limits.steps) * TOTAL_STEPS_FACTOR {
            self.budget.steps.set(-1);
        }
        if total.millis > i64::from(limits.time_ms) * TOTAL_TIME_FACTOR {
            self.budget.millis.set(-1);
        }
    }
}

/// The budget of one call. Large arguments bring a step for each byte, and twice the time.
fn grant(limits: &Limits, steps_left: i64, errand: Errand) -> Cost {
    let steps = if is_nearly_fresh(limits, steps_left) {
        steps_left
    } else {
        limits.steps.into()
    };
    let time_factor = if errand.large_bytes > 0 { 2 } else { 1 };
    Cost {
        steps: steps + errand.large_bytes as i64,
        millis: i64::from(limits.time_ms) * time_factor,
    }
}

fn is_nearly_fresh(limits: &Limits, steps_left: i64) -> bool {
    let steps = i64::from(limits.steps);
    steps_left >= steps - steps / SHARED_ONE_IN
}

fn too_slow(key: &str, limit: u32) -> String {
    let what = "too slow for the many events of one action, so it missed the rest of them; \
                do less for each, or gather them for a timer";
    exceeded(what, key, limit)
}
