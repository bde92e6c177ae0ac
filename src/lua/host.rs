//! What all the mods of one game share.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use super::arguments::Words;
use super::bench::Bench;
use super::dispatch::{Routes, RustHook};
use super::fault::Fault;
use super::meter::{Meter, Overrun, Stopwatch};
use super::report::{Level, Report};
use super::status::Mod;
use super::vm::{Coverage, Vm};
use crate::content::{Content, Layer};
use crate::services::http::HttpSettings;
use crate::services::limits::Limits;
use crate::services::permissions::Permissions;
use crate::sim::World;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::ids::PlayerId;
use crate::sim::layout::Layout;
use crate::sim::state::State;

/// Hooks, commands and calls between mods nest at most this deep.
pub(super) const MAX_DEPTH: u32 = 16;
const MAX_LOG_CHARS: usize = 4_000;
/// Reports wait until somebody takes them. Past this many, log lines and traces are dropped.
const MAX_WAITING_REPORTS: usize = 10_000;

/// Which handler calls are reported.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tracing {
    #[default]
    Off,
    /// Those that edit, cancel or fail.
    Changes,
    All,
}

pub(crate) struct Host {
    pub(super) this: Weak<Host>,
    /// Holds the world while Lua runs.
    pub(super) slot: RefCell<World>,
    pub(crate) limits: Cell<Limits>,
    pub(crate) http: RefCell<HttpSettings>,
    pub(crate) permissions: RefCell<Permissions>,
    /// The content without what mods and scenarios add.
    pub(crate) base_content: RefCell<Content>,
    pub(super) defined: RefCell<Vec<Layer>>,
    pub(crate) layout: RefCell<Rc<Layout>>,
    /// Seconds since 1970, as mods see them.
    pub(crate) real_time: Cell<f64>,
    /// In mod order.
    pub(crate) mods: RefCell<Vec<Rc<Mod>>>,
    /// The running VMs in mod order, with a test's last.
    pub(super) live: RefCell<Rc<[Rc<Vm>]>>,
    pub(super) bench: RefCell<Option<Rc<Bench>>>,
    pub(super) rust_hooks: RefCell<Vec<Rc<RustHook>>>,
    pub(super) words: RefCell<Words>,
    pub(super) routes: RefCell<Vec<Rc<Routes>>>,
    /// Whether some mod has to be started or stopped, once none is running.
    pub(crate) unsettled: Cell<bool>,
    pub(super) at_top_level: Cell<bool>,
    pub(super) depth: Cell<u32>,
    /// The meter of the innermost mod that is running.
    pub(super) running: Cell<Option<Rc<Meter>>>,
    pub(super) stopwatch: Rc<Stopwatch>,
    /// No timer is due before this tick.
    pub(super) next_timer: Cell<u64>,
    pub(super) last_request: Cell<u64>,
    /// What the embedder asked for.
    pub(crate) tracing: Cell<Tracing>,
    /// The `trace` command's filter: a mod or hook name, or empty for all.
    pub(crate) logged_traces: RefCell<Option<String>>,
    pub(crate) coverage: RefCell<Option<Coverage>>,
    pub(crate) reports: RefCell<Vec<Report>>,
    pub(crate) faults: RefCell<Vec<Fault>>,
    pub(crate) overruns: RefCell<Vec<Overrun>>,
    /// What a replay knows will happen in the next input.
    pub(crate) expected_overruns: RefCell<Vec<Overrun>>,
}

/// Swaps a world with the slot's, and back again when dropped.
struct Loan<'a> {
    slot: &'a RefCell<World>,
    world: &'a mut World,
}

impl Host {
    pub(crate) fn new(content: Content) -> Rc<Host> {
        Rc::new_cyclic(|this| Host {
            this: this.clone(),
            slot: RefCell::new(World::vacant()),
            limits: Cell::default(),
            http: RefCell::default(),
            permissions: RefCell::default(),
            base_content: RefCell::new(content),
            defined: RefCell::default(),
            layout: RefCell::default(),
            real_time: Cell::new(0.0),
            mods: RefCell::default(),
            live: RefCell::default(),
            bench: RefCell::default(),
            rust_hooks: RefCell::default(),
            words: RefCell::default(),
            routes: RefCell::default(),
            unsettled: Cell::new(false),
            at_top_level: Cell::new(false),
            depth: Cell::new(0),
            running: Cell::new(None),
            stopwatch: Rc::new(Stopwatch::start()),
            next_timer: Cell::new(u64::MAX),
            last_request: Cell::new(0),
            tracing: Cell::default(),
            logged_traces: RefCell::default(),
            coverage: RefCell::default(),
            reports: RefCell::default(),
            faults: RefCell::default(),
            overruns: RefCell::default(),
            expected_overruns: RefCell::default(),
        })
    }

    /// Runs one tick of the world and of the mods' timers.
    pub(crate) fn tick(&self, world: &mut World) {
        if self.unsettled.get() {
            self.settle(world);
        }
        world.step();
        if world.tick >= self.next_timer.get() {
            self.run_timers(world);
        }
        if world.tick.is_multiple_of(TICKS_PER_SECOND) {
            for vm in self.live().iter() {
                let summaries = vm.gate.borrow_mut().summaries(world.time() as u64);
                summaries.into_iter().for_each(|line| self.log(Level::Warn, &vm.name, line));
            }
        }
    }

    /// The rules in `permissions.toml` decide. Where they are silent, only an admin may.
    pub(crate) fn can(&self, state: &State, player: PlayerId, permission: &str) -> bool {
        state
            .player(player)
            .is_some_and(|player| self.permissions.borrow().decide(&player.name, permission).unwrap_or(player.admin))
    }

    pub(crate) fn live(&self) -> Rc<[Rc<Vm>]> {
        self.live.borrow().clone()
    }

    /// Whether a hook, command or timer of some mod is under way.
    pub(crate) fn is_nested(&self) -> bool {
        self.depth.get() > 0 || self.at_top_level.get()
    }

    pub(crate) fn report(&self, report: Report) {
        let mut reports = self.reports.borrow_mut();
        if reports.len() < MAX_WAITING_REPORTS
            || !matches!(report, Report::Log { .. } | Report::Trace(_) | Report::Loaded { .. })
        {
            reports.push(report);
        }
    }

    pub(crate) fn log(&self, level: Level, source: &str, text: String) {
        self.report(Report::Log { level, source: source.to_owned(), text });
    }

    /// Logs a line that counts against the mod's rate.
    pub(super) fn log_from(&self, state: &State, vm: &Vm, level: Level, text: &str) {
        if vm.is_test() || vm.gate.borrow_mut().admit(state.time() as u64, self.limits.get().log_lines) {
            self.log(level, &vm.name, text.chars().take(MAX_LOG_CHARS).collect());
        }
    }

    #[inline]
    pub(crate) fn deeper<R>(&self, work: impl FnOnce() -> R) -> R {
        self.depth.set(self.depth.get() + 1);
        let result = work();
        self.depth.set(self.depth.get() - 1);
        result
    }

    /// Puts the world in the slot while `work` runs Lua.
    #[inline]
    pub(super) fn lend<R>(&self, world: &mut World, work: impl FnOnce() -> R) -> R {
        let _loan = Loan::new(&self.slot, world);
        work()
    }

    /// Takes the world out of the slot while `work`, which Lua called, runs rules.
    #[inline]
    pub(super) fn with_world<R>(&self, work: impl FnOnce(&mut World) -> R) -> R {
        let mut world = World::vacant();
        let loan = Loan::new(&self.slot, &mut world);
        work(loan.world)
    }
}

impl<'a> Loan<'a> {
    #[inline]
    fn new(slot: &'a RefCell<World>, world: &'a mut World) -> Self {
        std::mem::swap(&mut *slot.borrow_mut(), world);
        Loan { slot, world }
    }
}

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        std::mem::swap(&mut *self.slot.borrow_mut(), self.world);
    }
}
