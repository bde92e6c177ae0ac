//! What all the mods of one game share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use super::access::Access;
use super::budget::Stopwatch;
use super::cluster::Cluster;
use super::commands::Command;
use super::event::Words;
use super::harness::Harness;
use super::outbox::Outbox;
use super::overrun::Overruns;
use super::routes::{Route, Routes, RustHook};
use super::status::Mod;
use super::strikes::Referee;
use super::tracer::Tracer;
use super::vm::Vm;
use crate::content::{Content, Layer};
use crate::services::http::HttpSettings;
use crate::services::limits::Limits;
use crate::services::permissions::Permissions;
use crate::sim::World;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::layout::Layout;

/// Hooks, commands and calls between mods nest at most this deep.
pub(super) const MAX_DEPTH: u32 = 16;

/// Other layers may reach only the parts that are `pub(crate)`.
pub(crate) struct Host {
    pub(super) this: Weak<Host>,
    /// Holds the world while Lua runs.
    pub(super) slot: RefCell<World>,
    pub(crate) settings: Settings,
    pub(crate) access: Access,
    pub(crate) cluster: Cluster,
    pub(crate) outbox: Outbox,
    pub(crate) tracer: Tracer,
    pub(crate) overruns: Overruns,
    pub(super) builtin_commands: Vec<Rc<Command>>,
    pub(super) sources: Sources,
    pub(super) roster: Roster,
    pub(super) wiring: Wiring,
    pub(super) calls: CallStack,
    pub(super) referee: Referee,
    /// No timer is due before this tick.
    pub(super) next_timer: Cell<u64>,
    pub(super) last_request: Cell<u64>,
}

/// What the operator and the outside world decide.
#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) limits: Cell<Limits>,
    pub(crate) http: RefCell<HttpSettings>,
    pub(crate) permissions: RefCell<Permissions>,
    /// Seconds since 1970, as mods see them.
    pub(crate) real_time: Cell<f64>,
    /// Makes new VMs count steps as version 0.1 did, which had no shortcuts to save any.
    pub(crate) forgoes_shortcuts: Cell<bool>,
    /// The mods that `modgrove add` knows by name. Only a server has any.
    pub(crate) bundled_mods: RefCell<Vec<&'static str>>,
}

/// What the world's content and scenery are made from.
pub(super) struct Sources {
    /// The content without what mods and scenarios add.
    pub(super) base_content: RefCell<Content>,
    /// What a scenario has defined.
    pub(super) defined: RefCell<Vec<Layer>>,
    pub(super) layout: RefCell<Rc<Layout>>,
}

/// Which mods there are, and which of them run.
#[derive(Default)]
pub(super) struct Roster {
    /// In mod order.
    pub(super) mods: RefCell<Vec<Rc<Mod>>>,
    /// The running VMs in mod order, with a test's last.
    pub(super) live: RefCell<Rc<[Rc<Vm>]>>,
    pub(super) harness: RefCell<Option<Rc<Harness>>>,
    /// Whether some mod has to be started or stopped, once none is running.
    pub(super) unsettled: Cell<bool>,
}

/// Who listens to each hook.
#[derive(Default)]
pub(super) struct Wiring {
    pub(super) rust_hooks: RefCell<Vec<Rc<RustHook>>>,
    pub(super) words: RefCell<Words>,
    pub(super) routes: RefCell<Vec<Rc<Routes>>>,
    /// Those of the mods' own hooks, by name.
    pub(super) own_routes: RefCell<BTreeMap<Rc<str>, Rc<[Route]>>>,
}

/// The calls into mods that are under way.
pub(super) struct CallStack {
    pub(super) at_top_level: Cell<bool>,
    pub(super) depth: Cell<u32>,
    /// The mod whose API call is causing calls into mods.
    pub(super) caller: Cell<Option<Rc<Vm>>>,
    /// Whether there is one, for the path that every call takes.
    pub(super) has_caller: Cell<bool>,
    /// How many of the waiting notices have been put down to a mod or to the engine.
    pub(super) counted_notices: Cell<usize>,
    pub(super) stopwatch: Rc<Stopwatch>,
}

/// Swaps a world with the slot's, and back again when dropped.
struct Loan<'a> {
    slot: &'a RefCell<World>,
    world: &'a mut World,
}

impl Host {
    pub(crate) fn new(content: Content, builtin_commands: Vec<Rc<Command>>) -> Rc<Host> {
        Rc::new_cyclic(|this| Host {
            this: this.clone(),
            slot: RefCell::new(World::vacant()),
            settings: Settings::default(),
            access: Access::default(),
            cluster: Cluster::default(),
            outbox: Outbox::default(),
            tracer: Tracer::default(),
            overruns: Overruns::default(),
            builtin_commands,
            sources: Sources {
                base_content: RefCell::new(content),
                defined: RefCell::default(),
                layout: RefCell::default(),
            },
            roster: Roster::default(),
            wiring: Wiring::default(),
            calls: CallStack {
                at_top_level: Cell::new(false),
                depth: Cell::new(0),
                caller: Cell::new(None),
                has_caller: Cell::new(false),
                counted_notices: Cell::new(0),
                stopwatch: Rc::new(Stopwatch::start()),
            },
            referee: Referee::default(),
            next_timer: Cell::new(u64::MAX),
            last_request: Cell::new(0),
        })
    }

    /// Runs one tick of the world and of the mods' timers.
    pub(crate) fn tick(&self, world: &mut World) {
        if self.roster.unsettled.get() {
            self.settle(world);
        }
        world.step();
        self.run_cluster(world);
        if world.tick >= self.next_timer.get() {
            self.run_timers(world);
        }
        self.judge_suspects(world);
        if world.tick.is_multiple_of(TICKS_PER_SECOND) {
            self.log_what_was_held_back(world);
            self.sweep_ended(world);
        }
    }

    /// Every mod, in mod order.
    pub(crate) fn mods(&self) -> Vec<Rc<Mod>> {
        self.roster.mods.borrow().clone()
    }

    pub(crate) fn live(&self) -> Rc<[Rc<Vm>]> {
        self.roster.live.borrow().clone()
    }

    /// Whether a hook, command or timer of some mod is under way.
    pub(crate) fn is_nested(&self) -> bool {
        self.calls.depth.get() > 0 || self.calls.at_top_level.get()
    }

    #[inline]
    pub(crate) fn deeper<R>(&self, work: impl FnOnce() -> R) -> R {
        self.calls.depth.set(self.calls.depth.get() + 1);
        let result = work();
        self.calls.depth.set(self.calls.depth.get() - 1);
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
