//! What a mod may still spend in the current action.
//!
//! Steps are counted by Luau's interrupt, which runs at every loop turn, call and return, so the
//! count is the same on every machine. Once a mod is halted, every step raises again: no `pcall`,
//! coroutine or metamethod can outlast it. Calls that another mod causes are settled in `blame`.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use mlua::Lua;

use super::blame::{Cost, TOTAL_STEPS_FACTOR, TOTAL_TIME_FACTOR, Tab};
use super::fault::located;
use super::host::Host;
use crate::services::limits::{Limits, exceeded};

const CLOCK_STEP_MILLIS: u64 = 10;

/// Milliseconds, counted by a thread. Reading it is far cheaper than asking the system, and it
/// stands still while the whole process does, so a suspended machine gets no mod blamed.
static CLOCK: AtomicU64 = AtomicU64::new(0);

/// The clock's reading when time was last charged to anybody. A host's budgets share one.
pub(super) struct Stopwatch(Cell<u64>);

pub(super) struct Budget {
    action: Cell<u64>,
    pub(super) steps: Cell<i64>,
    pub(super) millis: Cell<i64>,
    pub(super) spawns: Cell<u32>,
    /// What other mods have spent on the calls that this one caused.
    pub(super) caused: Cell<Cost>,
    /// What this mod has spent on the calls that others caused.
    pub(super) tab: Cell<Tab>,
    /// Which of those calls is running, from 1. It is 0 in the mod's own work.
    pub(super) call: Cell<u32>,
    is_halted: Cell<bool>,
    /// Why the mod was last halted, with the file and line.
    halt: RefCell<String>,
    /// Whether this action's strike has been dealt with.
    pub(super) reported: Cell<bool>,
    /// A halt by the clock that the recorder has yet to hear of.
    pub(super) late: RefCell<Option<Late>>,
    /// In a replay: the action in which running out of steps stands for the clock, and the cause.
    pub(super) recorded_cause: RefCell<Option<(u64, String)>>,
    lifetime: Option<Lifetime>,
    stopwatch: Rc<Stopwatch>,
    host: Weak<Host>,
}

/// Where a mod was when its time ran out.
pub(super) struct Late {
    pub(super) call: u32,
    pub(super) steps_left: i64,
    pub(super) cause: String,
}

/// A test body has one allowance of time for its whole life, and no step budget.
struct Lifetime {
    length: Duration,
    /// The clock's reading at its end.
    end: u64,
}

impl Stopwatch {
    pub(super) fn start() -> Stopwatch {
        static THREAD: Once = Once::new();
        THREAD.call_once(|| {
            std::thread::spawn(|| {
                loop {
                    std::thread::sleep(Duration::from_millis(CLOCK_STEP_MILLIS));
                    CLOCK.fetch_add(CLOCK_STEP_MILLIS, Ordering::Relaxed);
                }
            });
        });
        Stopwatch(Cell::new(CLOCK.load(Ordering::Relaxed)))
    }

    /// The milliseconds since the last lap.
    #[inline]
    pub(super) fn lap(&self) -> i64 {
        let now = CLOCK.load(Ordering::Relaxed);
        (now - self.0.replace(now)) as i64
    }
}

impl Budget {
    pub(super) fn new(host: &Rc<Host>, lifetime: Option<Duration>) -> Budget {
        let lifetime = lifetime.map(|length| Lifetime {
            length,
            end: CLOCK.load(Ordering::Relaxed) + length.as_millis() as u64,
        });
        let budget = Budget {
            // No action has this number, so the first `begin` gives a fresh budget.
            action: Cell::new(u64::MAX),
            steps: Cell::new(i64::MAX),
            millis: Cell::new(0),
            spawns: Cell::new(0),
            caused: Cell::default(),
            tab: Cell::default(),
            call: Cell::new(0),
            is_halted: Cell::new(false),
            halt: RefCell::default(),
            reported: Cell::new(false),
            late: RefCell::default(),
            recorded_cause: RefCell::default(),
            lifetime,
            stopwatch: host.calls.stopwatch.clone(),
            host: Rc::downgrade(host),
        };
        budget.age();
        budget
    }

    /// Gives a fresh budget, if this is the mod's first call in the action. Returns whether it is.
    #[inline]
    pub(super) fn begin(&self, action: u64, limits: &Cell<Limits>) -> bool {
        if self.action.replace(action) == action || self.lifetime.is_some() {
            return false;
        }
        // Each of these compiles to the load of one field.
        self.steps.set(limits.get().steps.into());
        self.millis.set(limits.get().time_ms.into());
        self.spawns.set(0);
        self.caused.set(Cost::default());
        self.is_halted.set(false);
        self.reported.set(false);
        true
    }

    #[inline]
    pub(super) fn is_halted(&self) -> bool {
        self.is_halted.get()
    }

    /// Whether the mod will be halted at its next step. Long work for it may stop early.
    pub(super) fn is_spent(&self) -> bool {
        self.steps.get() < 0
    }

    /// Why the mod may not run for the rest of this action.
    pub(super) fn halt(&self) -> Option<String> {
        self.is_halted().then(|| self.halt.borrow().clone())
    }

    /// Keeps the mod from running for the rest of this action.
    pub(super) fn stop(&self, message: String) {
        self.halt.replace(message);
        self.is_halted.set(true);
        self.steps.set(-1);
    }

    /// Counts work that the host does for the mod. An overdraft halts it at its next step.
    #[inline]
    pub(super) fn charge(&self, steps: i64, millis: i64) {
        self.steps.set(self.steps.get().saturating_sub(steps));
        self.millis.set(self.millis.get().saturating_sub(millis));
    }

    /// Charges the time since the last lap.
    #[inline]
    pub(super) fn charge_lap(&self) {
        self.millis.set(self.millis.get() - self.stopwatch.lap());
    }

    /// Brings a test's time up to date. It includes what mods have spent.
    pub(super) fn age(&self) {
        if let Some(lifetime) = &self.lifetime {
            let now = CLOCK.load(Ordering::Relaxed);
            self.millis.set(lifetime.end as i64 - now as i64);
        }
    }

    /// Counts one step. Unless it returns true, [`Budget::check`] must follow.
    #[inline]
    pub(super) fn take_step(&self) -> bool {
        let steps = self.steps.get() - 1;
        self.steps.set(steps);
        // Once the clock has moved, `check` must charge the lap.
        let clock_stands = CLOCK.load(Ordering::Relaxed) == self.stopwatch.0.get();
        steps >= 0 && self.millis.get() >= 0 && clock_stands
    }

    /// Halts the mod if it has run out of steps or time.
    #[cold]
    pub(super) fn check(&self, lua: &Lua) -> mlua::Result<()> {
        self.charge_lap();
        self.age();
        if !self.is_halted() {
            let Some(cause) = self.cause_to_halt() else {
                return Ok(());
            };
            self.stop(located(lua, &cause));
        }
        self.steps.set(-1);
        Err(mlua::Error::runtime(self.halt.borrow().clone()))
    }

    fn cause_to_halt(&self) -> Option<String> {
        let steps_left = self.steps.get();
        if steps_left >= 0 && self.millis.get() >= 0 {
            return None;
        }
        if let Some(lifetime) = &self.lifetime {
            let seconds = lifetime.length.as_secs();
            return Some(format!("the test is still running after {seconds} s"));
        }
        let limits = self.host.upgrade()?.settings.limits.get();
        if steps_left < 0 {
            return Some(self.out_of_steps(&limits));
        }
        let cause = self.out_of_time(&limits);
        // A replay can count steps but not time, so the step of this halt is recorded.
        self.late.replace(Some(Late {
            call: self.call.get(),
            steps_left,
            cause: cause.clone(),
        }));
        Some(cause)
    }

    fn out_of_steps(&self, limits: &Limits) -> String {
        if let Some((action, cause)) = self.recorded_cause.take()
            && action == self.action.get()
        {
            return cause;
        }
        if self.spawns.get() > limits.spawns {
            let what = "too many things added in one action, here or through other mods";
            return exceeded(what, "spawns", limits.spawns);
        }
        let what = if self.caused.get().steps > i64::from(limits.steps) * TOTAL_STEPS_FACTOR {
            "out of steps in the calls that it causes; look for an endless loop, \
             or spread the work over timers"
        } else {
            "out of steps; look for an endless loop, or spread the work over timers"
        };
        exceeded(what, "steps", limits.steps)
    }

    fn out_of_time(&self, limits: &Limits) -> String {
        let what = if self.caused.get().millis > i64::from(limits.time_ms) * TOTAL_TIME_FACTOR {
            "out of time in the calls that it causes; look for an endless loop, \
             or spread the work over timers"
        } else {
            "out of time; work on smaller values, or spread the work over timers"
        };
        exceeded(what, "time_ms", limits.time_ms)
    }
}
