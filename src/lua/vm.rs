//! One version of one mod, in a Luau VM of its own.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::time::Duration;

use mlua::{Function, Lua, LuaString, MultiValue, Value, Variadic};
use rustc_hash::FxHashMap;

use super::binding::Binding;
use super::blame::{Errand, LARGE_BYTES};
use super::budget::Budget;
use super::event::Events;
use super::fault::{Failure, FaultKind, split_place};
use super::host::Host;
use super::registry::{Callback, Probe, Registry};
use super::send_gate::SendGate;
use super::{compile, sandbox};
use crate::problem::Problem;
use crate::services::limits::{KIB, MIB};
use crate::services::log_gate::LogGate;
use crate::services::package::Package;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::mod_data::ModName;

/// Arguments of this part of a mod's memory may be what fills it.
const CROWDING_ONE_IN: usize = 256;

/// Hits by file, then line.
pub(crate) type Coverage = BTreeMap<String, BTreeMap<u32, u64>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// Its top level has not finished, or it has not yet taken over from the version before.
    Trial,
    /// `onLoad` is running.
    Starting,
    Running,
    Suspended,
    Stopped,
}

pub(crate) struct Vm {
    pub(crate) name: ModName,
    pub(crate) package: Rc<Package>,
    pub(crate) registry: RefCell<Registry>,
    pub(super) host: Weak<Host>,
    pub(super) phase: Cell<Phase>,
    pub(super) budget: Rc<Budget>,
    pub(super) events: Events,
    /// The ticks of its strikes.
    pub(super) strikes: RefCell<Vec<u64>>,
    pub(super) faults: Cell<u64>,
    pub(super) gate: RefCell<LogGate>,
    pub(super) send_gate: RefCell<SendGate>,
    /// By the address and length of the host's own text.
    pub(super) words: RefCell<FxHashMap<(usize, usize), LuaString>>,
    /// By path inside the mod. All are loaded before any runs, since loading reads the globals as
    /// they are then.
    pub(super) scripts: RefCell<BTreeMap<String, Script>>,
    /// Off in the replay of a recording whose steps were counted without them.
    pub(super) takes_shortcuts: bool,
    /// Whether any of its scripts names `task`.
    pub(super) uses_tasks: bool,
    /// `coroutine.close`, which the mod may replace among its globals.
    pub(super) close_thread: OnceCell<Function>,
    pub(super) binding: Binding,
    is_test: bool,
    memory_mib: u32,
    /// Last, so that the values above are dropped before it.
    pub(super) lua: Lua,
}

pub(super) struct Script {
    pub(super) chunk: Function,
    pub(super) is_running: bool,
    pub(super) result: Option<Value>,
}

impl Vm {
    /// A VM with the mod's scripts loaded and none run. A `lifetime` makes it a test's.
    pub(super) fn new(
        host: &Rc<Host>,
        package: Rc<Package>,
        lifetime: Option<Duration>,
    ) -> Result<Rc<Vm>, Problem> {
        let name = ModName::from(package.source.name());
        let broken = |error: mlua::Error| {
            Problem::error(
                format!("mods/{name}"),
                format!("no VM could be made: {error}"),
            )
        };
        let lua = Lua::new();
        let budget = Rc::new(Budget::new(host, lifetime));
        let vm = Rc::new_cyclic(|this| Vm {
            binding: Binding::new(&lua, this.clone(), Rc::downgrade(host), budget.clone()),
            uses_tasks: package
                .source
                .scripts()
                .any(|(_, file)| file.text.contains("task")),
            close_thread: OnceCell::new(),
            takes_shortcuts: !host.settings.forgoes_shortcuts.get(),
            name: name.clone(),
            package: package.clone(),
            registry: RefCell::default(),
            host: Rc::downgrade(host),
            phase: Cell::new(Phase::Trial),
            budget,
            events: Events::default(),
            strikes: RefCell::default(),
            faults: Cell::new(0),
            gate: RefCell::default(),
            send_gate: RefCell::default(),
            words: RefCell::default(),
            scripts: RefCell::default(),
            is_test: lifetime.is_some(),
            memory_mib: host
                .settings
                .limits
                .get()
                .memory_mib
                .max(1)
                .saturating_mul(if lifetime.is_some() { 16 } else { 1 }),
            lua,
        });
        vm.binding.prepare().map_err(broken)?;
        sandbox::prepare(&vm).map_err(broken)?;
        vm.lua
            .set_memory_limit(vm.memory_mib as usize * MIB)
            .map_err(broken)?;
        let covered = host.tracer.coverage.borrow().is_some() && !vm.is_test;
        for (path, file) in package.source.scripts() {
            let script = Script {
                chunk: compile::load(&vm.lua, file, covered)?,
                is_running: false,
                result: None,
            };
            vm.scripts.borrow_mut().insert(path.to_owned(), script);
        }
        vm.binding.count_steps();
        Ok(vm)
    }

    /// Runs the script `entry`. Changing the world is an error meanwhile, and if it fails its
    /// writes to storage are undone.
    pub(super) fn run_top_level(
        &self,
        host: &Host,
        world: &mut World,
        entry: &str,
    ) -> Result<(), Problem> {
        let (path, file) = self
            .package
            .source
            .script(entry)
            .ok_or_else(|| Problem::error(&*self.name, format!("there is no {entry}.lua")))?;
        let probe = Probe {
            place: file.label.clone(),
            ..Probe::default()
        };
        world.begin_action();
        world.mod_data.begin_trial();
        host.calls.at_top_level.set(true);
        let outcome = self.run(host, world, &probe, || self.run_script(path, None));
        host.calls.at_top_level.set(false);
        world.mod_data.end_trial(outcome.is_ok());
        outcome
            .map(drop)
            .map_err(|Failure { message, .. }| match split_place(&message) {
                Some((file, line, cause)) => Problem::error(file, cause).at_line(line),
                None => Problem::error(
                    &file.label,
                    message
                        .strip_prefix(&format!("{}: ", file.label))
                        .unwrap_or(&message),
                ),
            })
    }

    /// Runs one of the mod's scripts, once, and returns what it returned. `name` is its `...`.
    pub(super) fn run_script(&self, path: &str, name: Option<&str>) -> mlua::Result<Value> {
        let update =
            |change: &dyn Fn(&mut Script)| self.scripts.borrow_mut().get_mut(path).map(change);
        let chunk = match self.scripts.borrow().get(path) {
            Some(Script {
                result: Some(result),
                ..
            }) => return Ok(result.clone()),
            Some(Script {
                chunk,
                is_running: false,
                ..
            }) => chunk.clone(),
            _ => {
                return Err(mlua::Error::runtime(format!(
                    "{path} requires itself; move what both need into a third file"
                )));
            }
        };
        update(&|script| script.is_running = true);
        let result = chunk.call::<Value>(Variadic::from_iter(name)).map(|value| {
            // As in Lua's own `require`, a file that returns nothing gives true.
            if value.is_nil() {
                Value::Boolean(true)
            } else {
                value
            }
        });
        update(&|script| {
            script.is_running = false;
            // A failure is not kept, so the next `require` runs the file again.
            script.result = result.as_ref().ok().cloned();
        });
        result
    }

    /// The one way into Lua: lends the world to the host, and meters `work`.
    #[inline]
    pub(super) fn run<R>(
        &self,
        host: &Host,
        world: &mut World,
        probe: &Probe,
        work: impl FnOnce() -> mlua::Result<R>,
    ) -> Result<R, Failure> {
        self.run_errand(host, world, probe, Errand::default(), work)
    }

    #[inline]
    fn run_errand<R>(
        &self,
        host: &Host,
        world: &mut World,
        probe: &Probe,
        errand: Errand,
        work: impl FnOnce() -> mlua::Result<R>,
    ) -> Result<R, Failure> {
        self.enter_action(host, world);
        if self.budget.is_halted() {
            return Err(self.failure(host, world, None, probe));
        }
        let visit = if host.calls.has_caller.get() {
            self.begin_visit(host, world, errand)
        } else {
            // The time up to here was the engine's.
            host.calls.stopwatch.lap();
            None
        };
        let result = probe.measure(|| host.lend(world, work));
        self.budget.charge_lap();
        let result = match result {
            Ok(value) if !self.budget.is_halted() => Ok(value),
            result => Err(self.failure(host, world, result.err(), probe)),
        };
        if let Some(visit) = visit {
            self.end_visit(host, world, probe, visit);
        }
        result
    }

    /// Gives the mod a fresh budget, unless it has had one in this action.
    #[inline]
    pub(super) fn enter_action(&self, host: &Host, world: &World) {
        if self.budget.begin(world.action(), &host.settings.limits) {
            host.repeat_overrun(world, self);
        }
    }

    /// Calls an export with copies of `arguments`, one level deeper.
    pub(super) fn call(
        &self,
        host: &Host,
        world: &mut World,
        callback: &Callback,
        arguments: &[Data],
    ) -> Result<MultiValue, Failure> {
        let call = |values| callback.function.call(values);
        self.call_with(host, world, callback, arguments, true, call)
    }

    /// The same for a handler, which is slow at its own cost.
    pub(super) fn call_handler(
        &self,
        host: &Host,
        world: &mut World,
        callback: &Callback,
        arguments: &[Data],
    ) -> Result<MultiValue, Failure> {
        let call = |values| callback.function.call(values);
        self.call_with(host, world, callback, arguments, false, call)
    }

    /// Calls a function whose result nobody needs. It may wait, and a failure is this mod's fault.
    pub(super) fn notify(
        &self,
        host: &Host,
        world: &mut World,
        callback: &Callback,
        arguments: &[Data],
    ) {
        let start = |values| self.start(&callback.function, values);
        if let Err(failure) = self.call_with(host, world, callback, arguments, false, start) {
            host.fault(world, self, &callback.probe.label, failure);
        }
    }

    fn call_with<R>(
        &self,
        host: &Host,
        world: &mut World,
        callback: &Callback,
        arguments: &[Data],
        is_export: bool,
        call: impl FnOnce(MultiValue) -> mlua::Result<R>,
    ) -> Result<R, Failure> {
        let errand = Errand {
            is_export,
            large_bytes: large_bytes(arguments),
        };
        let work = || {
            let values = arguments.iter().map(|data| self.value(data));
            let values = values.collect::<mlua::Result<MultiValue>>()?;
            call(values)
        };
        let mut result =
            host.deeper(|| self.run_errand(host, world, &callback.probe, errand, work));
        // No mod may be struck for having too little room for what another has sent it.
        if let Err(failure) = &mut result
            && failure.kind == FaultKind::Memory
            && errand.large_bytes >= self.memory_mib as usize * MIB / CROWDING_ONE_IN
            && host.calls.has_caller.get()
        {
            failure.kind = FaultKind::Error;
            failure.message += &format!("; another mod sent it {} KiB", errand.large_bytes / KIB);
        }
        result
    }

    #[inline]
    pub(crate) fn is_live(&self) -> bool {
        matches!(self.phase.get(), Phase::Starting | Phase::Running)
    }

    pub(super) fn is_test(&self) -> bool {
        self.is_test
    }

    pub(super) fn memory_mib(&self) -> u32 {
        self.memory_mib
    }

    /// Luau cuts the front off a long path in a message.
    pub(super) fn with_whole_path(&self, message: String) -> String {
        let Some((tail, line, rest)) = message.strip_prefix("...").and_then(split_place) else {
            return message;
        };
        let file = self
            .package
            .source
            .scripts()
            .find(|(_, file)| file.label.ends_with(tail));
        file.map_or(message.clone(), |(_, file)| {
            format!("{}:{line}: {rest}", file.label)
        })
    }

    /// Call it when the mod has stopped.
    pub(super) fn add_coverage(&self, coverage: &mut Coverage) {
        // mlua asks Luau unprotected, so the memory that it needs must not be refused.
        _ = self.lua.set_memory_limit(0);
        for (path, file) in self.package.source.scripts() {
            let lines = coverage.entry(file.label.clone()).or_default();
            self.scripts.borrow()[path].chunk.coverage(|function| {
                // Luau gives -1 for a line that has no code.
                for (line, hits) in (0..).zip(function.hits).filter(|(_, hits)| *hits >= 0) {
                    *lines.entry(line).or_default() += hits as u64;
                }
            });
        }
    }

    #[cold]
    fn failure(
        &self,
        host: &Host,
        world: &World,
        error: Option<mlua::Error>,
        probe: &Probe,
    ) -> Failure {
        host.note_overrun(world, self);
        let failure = match (self.budget.halt(), error) {
            (None, Some(error)) => Failure::of(&error, self, &probe.place),
            (halt, _) => Failure {
                kind: FaultKind::Budget,
                message: halt.unwrap_or_default(),
            },
        };
        if failure.kind == FaultKind::Memory {
            // Luau does not collect when an allocation fails, so the next call would fail too.
            let _ = self.lua.gc_collect();
        }
        failure
    }
}

/// The size of some arguments, or 0 unless they are large.
fn large_bytes(arguments: &[Data]) -> usize {
    let bytes = arguments.iter().map(Data::bytes).sum();
    if bytes >= LARGE_BYTES { bytes } else { 0 }
}
