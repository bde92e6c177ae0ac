//! What a mod may still spend in the current action.
//!
//! Steps are counted by Luau's interrupt, which runs at every loop turn, call and return, so the count is the same on
//! every machine. Once a mod is halted, every step raises again: no `pcall`, coroutine or metamethod can outlast it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use mlua::{Lua, VmState};
use serde::{Deserialize, Serialize};

use super::fault::located;
use crate::services::limits::{Limits, exceeded};

const CLOCK_STEP_MILLIS: u64 = 10;
/// After a mod has caused this many calls into others in one action, what they spend is charged to it.
const FREE_PROVOCATIONS: u32 = 32;

/// Milliseconds, counted by a thread. Reading it is far cheaper than asking the system, and it stands still while the
/// whole process does, so a suspended machine gets no mod blamed.
static CLOCK: AtomicU64 = AtomicU64::new(0);

/// The clock's reading when time was last charged to anybody. A host's budgets share one.
pub(super) struct Stopwatch(Cell<u64>);

pub(super) struct Budget {
    action: Cell<u64>,
    steps: Cell<i64>,
    millis: Cell<i64>,
    provocations: Cell<u32>,
    pub(super) spawns: Cell<u32>,
    limits: Cell<Limits>,
    /// Why the mod may not run for the rest of this action.
    halt: RefCell<Option<String>>,
    /// Whether that has been reported.
    pub(super) reported: Cell<bool>,
    /// The steps that were left when time ran out.
    pub(super) overrun: Cell<Option<i64>>,
    /// A test body has one allowance of time for its whole life, and no step budget.
    lifetime: Option<Duration>,
    stopwatch: Rc<Stopwatch>,
}

/// A halt by the wall clock, in terms that a replay can repeat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overrun {
    pub(super) action: u64,
    pub(super) name: String,
    pub(super) steps_left: i64,
}

/// The halts by the wall clock, on their way into or out of a recording.
#[derive(Default)]
pub(crate) struct Overruns {
    pub(crate) happened: RefCell<Vec<Overrun>>,
    /// What a replay knows will happen in the next input.
    pub(crate) expected: RefCell<Vec<Overrun>>,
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

    #[inline]
    pub(super) fn lap(&self) -> i64 {
        let now = CLOCK.load(Ordering::Relaxed);
        (now - self.0.replace(now)) as i64
    }
}

impl Budget {
    pub(super) fn new(stopwatch: Rc<Stopwatch>, lifetime: Option<Duration>) -> Budget {
        Budget {
            action: Cell::new(u64::MAX),
            steps: Cell::new(i64::MAX),
            millis: Cell::new(lifetime.map_or(0, |lifetime| lifetime.as_millis() as i64)),
            provocations: Cell::new(0),
            spawns: Cell::new(0),
            limits: Cell::default(),
            halt: RefCell::new(None),
            reported: Cell::new(false),
            overrun: Cell::new(None),
            lifetime,
            stopwatch,
        }
    }

    /// Gives a fresh budget, if this is the mod's first call in the action. Returns whether it is.
    #[inline]
    pub(super) fn begin(&self, action: u64, limits: &Cell<Limits>) -> bool {
        if self.lifetime.is_some() || self.action.replace(action) == action {
            return false;
        }
        let limits = limits.get();
        self.limits.set(limits);
        self.steps.set(limits.steps.into());
        self.millis.set(limits.time_ms.into());
        self.provocations.set(0);
        self.spawns.set(0);
        if self.reported.replace(false) || self.is_halted() {
            self.halt.take();
        }
        true
    }

    #[inline]
    pub(super) fn is_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    pub(super) fn halt(&self) -> Option<String> {
        self.halt.borrow().clone()
    }

    /// The steps and milliseconds left.
    #[inline]
    pub(super) fn left(&self) -> (i64, i64) {
        (self.steps.get(), self.millis.get())
    }

    /// Counts work that the host does for the mod. An overdraft halts it at its next step.
    #[inline]
    pub(super) fn charge(&self, steps: i64, millis: i64) {
        self.steps.set(self.steps.get().saturating_sub(steps));
        self.millis.set(self.millis.get().saturating_sub(millis));
    }

    /// Settles a call that this mod caused into `callee`, which had `before` left. A mod that loops over an action
    /// thus runs out itself, instead of the mods that listen.
    #[inline]
    pub(super) fn provoked(&self, callee: &Budget, before: (i64, i64)) {
        self.provocations
            .set(self.provocations.get().saturating_add(1));
        let (steps, millis) = (
            before.0 - callee.steps.get(),
            before.1 - callee.millis.get(),
        );
        if self.lifetime.is_some() {
            self.charge(0, millis);
        } else if self.provocations.get() > FREE_PROVOCATIONS
            && !callee.is_halted()
            && !std::ptr::eq(self, callee)
        {
            callee.charge(-steps, -millis);
            self.charge(steps, millis);
        }
    }

    #[inline]
    pub(super) fn step(&self, lua: &Lua) -> mlua::Result<VmState> {
        let steps = self.steps.get() - 1;
        self.steps.set(steps);
        if steps >= 0
            && self.millis.get() >= 0
            && CLOCK.load(Ordering::Relaxed) == self.stopwatch.0.get()
        {
            return Ok(VmState::Continue);
        }
        self.check(lua).map(|()| VmState::Continue)
    }

    /// Halts the mod if it has run out of steps or time.
    #[cold]
    pub(super) fn check(&self, lua: &Lua) -> mlua::Result<()> {
        self.charge(0, self.stopwatch.lap());
        let (Limits { steps, time_ms, .. }, (steps_left, millis_left)) =
            (self.limits.get(), self.left());
        if !self.is_halted() {
            let cause = match self.lifetime {
                _ if steps_left >= 0 && millis_left >= 0 => return Ok(()),
                Some(lifetime) => {
                    format!("the test is still running after {} s", lifetime.as_secs())
                }
                None if steps_left < 0 => exceeded(
                    "out of steps; look for an endless loop, or spread the work over timers",
                    "steps",
                    steps,
                ),
                None => {
                    self.overrun.set(Some(steps_left));
                    exceeded(
                        "out of time; work on smaller values, or spread the work over timers",
                        "time_ms",
                        time_ms,
                    )
                }
            };
            self.halt.replace(Some(located(lua, &cause)));
        }
        self.steps.set(-1);
        Err(mlua::Error::runtime(self.halt().unwrap_or_default()))
    }
}
