//! Threads that wait in game time.
//!
//! A waiting thread is an entry among its mod's timers. So it shares their cap and their budget,
//! ends with the VM, and wakes in the same order in a replay.

use std::rc::Rc;
use std::sync::LazyLock;

use mlua::thread::ThreadStatus;
use mlua::{Function, IntoLuaMulti, MultiValue, Table, Thread, Value};

use super::api::CallError;
use super::compile::{host_bytecode, load_host};
use super::fault::{Failure, located};
use super::host::Host;
use super::registry::Probe;
use super::timers::Job;
use super::vm::Vm;
use crate::sim::World;
use crate::sim::clock::{seconds, ticks_for};
use crate::sim::data::Data;

static WAIT: LazyLock<Vec<u8>> = LazyLock::new(|| host_bytecode(include_str!("tasks.lua")));

/// What profiles and faults call a thread.
const LABEL: &str = "task";

pub(super) const CANNOT_WAIT: &str = "task.wait: this code cannot wait, since its caller needs an \
    answer now; put what waits in task.spawn(function() … end)";

/// A thread that waits to be resumed.
#[derive(Clone)]
pub(super) struct Sleeper {
    pub(super) thread: Thread,
    pub(super) probe: Rc<Probe>,
    gets: Gets,
}

/// What a thread is resumed with.
#[derive(Clone)]
pub(super) enum Gets {
    Arguments(MultiValue),
    /// The seconds since this tick.
    TimeSince(u64),
}

impl Vm {
    /// Gives `task` its `wait`, which is in Lua because only Lua can yield.
    pub(super) fn install_wait(self: &Rc<Self>, task: &Table) -> mlua::Result<()> {
        let sleep = self.function(|vm, host, (can_wait, wait): (bool, Value)| {
            if !can_wait {
                return Err(CANNOT_WAIT.into());
            }
            let wait = vm.data(&wait, &host.settings.limits.get());
            let wait = wait.and_then(|wait| wait_in_seconds(&wait));
            let wait = wait.map_err(|cause| format!("wait: `seconds` {cause}"))?;
            let gets = Gets::TimeSince(host.slot.borrow().tick);
            let thread = vm.lua.current_thread();
            vm.put_to_sleep(host, "wait", thread, ticks_for(wait).max(1), gets)
        })?;
        let wait: Function = load_host(&self.lua, &WAIT)?.call(sleep)?;
        task.set_readonly(false);
        let stored = task.raw_set("wait", wait);
        task.set_readonly(true);
        stored
    }

    /// Calls a function whose result nobody needs, so that it may wait.
    pub(super) fn start(&self, function: &Function, args: impl IntoLuaMulti) -> mlua::Result<()> {
        // A thread costs time, and a mod that never names `task` has no use for one.
        if !self.uses_tasks {
            return function.call(args);
        }
        self.lua.create_thread(function.clone())?.resume(args)
    }

    /// Runs a thread from inside the mod, until it waits or ends. Its error is a fault of its own.
    pub(super) fn run_at_once(&self, host: &Host, thread: &Thread, arguments: MultiValue) {
        // A thread that was waiting must not be woken a second time by its timer.
        self.registry.borrow_mut().timers.cancel_sleeper(thread);
        let Err(error) = thread.resume::<()>(arguments) else {
            return;
        };
        // Out of steps, the caller halts too, and that is the one fault.
        if !self.budget.is_halted() {
            let failure = Failure::of(&error, self, &self.running_place());
            host.with_world(|world| host.fault(world, self, LABEL, failure));
        }
    }

    /// Has the thread resumed after `ticks`, in place of any earlier such wish.
    pub(super) fn put_to_sleep(
        &self,
        host: &Host,
        caller: &str,
        thread: Thread,
        ticks: u64,
        gets: Gets,
    ) -> Result<(), CallError> {
        let place = self.running_place();
        let mut registry = self.registry.borrow_mut();
        registry.timers.cancel_sleeper(&thread);
        host.check_timer_count(caller, registry.timers.len())?;
        let probe = registry.probe(LABEL, place);
        let id = registry.next_id();
        let due = host.slot.borrow().tick.saturating_add(ticks);
        let sleeper = Sleeper {
            thread,
            probe,
            gets,
        };
        registry.timers.add(id, due, Job::Resume(sleeper), None);
        host.wake_at(due);
        Ok(())
    }

    pub(super) fn wake(&self, host: &Host, world: &mut World, sleeper: Sleeper) {
        // The mod may have closed the thread, or run it to its end, by hand.
        if sleeper.thread.status() != ThreadStatus::Resumable {
            return;
        }
        let now = world.tick;
        let resume = || match sleeper.gets {
            Gets::Arguments(arguments) => sleeper.thread.resume::<()>(arguments),
            Gets::TimeSince(tick) => sleeper.thread.resume(seconds(now - tick)),
        };
        if let Err(failure) = host.deeper(|| self.run(host, world, &sleeper.probe, resume)) {
            host.fault(world, self, LABEL, failure);
        }
    }

    /// The file and line of the mod's code that is running.
    fn running_place(&self) -> String {
        let place = located(&self.lua, "");
        place.strip_suffix(": ").unwrap_or("built in").to_owned()
    }
}

fn wait_in_seconds(data: &Data) -> Result<f64, String> {
    match *data {
        Data::Nil => Ok(0.0),
        Data::Number(seconds) if seconds.is_finite() => Ok(seconds.max(0.0)),
        _ => Err(data.mismatch("a finite number")),
    }
}
