//! Running a hook's handlers, and acting on what each comes to.

use std::rc::Rc;

use super::event::{Outcome, OwnEvent, Receiver};
use super::fault::FaultKind;
use super::host::Host;
use super::routes::{Handler, Route, Routes, Target, Topic};
use super::tracer::lasting_name;
use super::vm::{Phase, Vm};
use crate::services::limits::KIB;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::{Cancelled, Event, Listener};
use crate::sim::notice::shortened;
use crate::sim::state::State;

/// No event of the rules' own making is this large.
const SWOLLEN_BYTES: usize = 64 * KIB;

/// An event of the rules, or of a mod's own hook.
pub(super) trait Fired {
    /// The hook's name, for a trace.
    fn name(&self) -> &'static str;

    fn fields(&self, state: &State) -> Vec<(String, Data)>;

    /// Runs one handler. There is no outcome if it neither cancels nor fails.
    fn give_to(
        &mut self,
        host: &Host,
        world: &mut World,
        vm: &Vm,
        receiver: &Receiver,
    ) -> Option<Box<Outcome>>;
}

impl Listener for Host {
    fn dispatch(&self, world: &mut World, event: &mut dyn Event) -> Result<(), Cancelled> {
        // The borrow ends before any handler runs, since one may add handlers and so rewire.
        let routes = {
            let routes = &self.wiring.routes.borrow()[event.hook() as usize];
            if routes.none_wants(event, world) {
                return Ok(());
            }
            routes.clone()
        };
        self.deeper(|| self.run_routes(world, event, &routes))
    }
}

impl Host {
    /// Fires a hook for one mod only.
    pub(super) fn tell_only(&self, world: &mut World, vm: &Vm, event: &mut dyn Event) {
        let topic = Topic::Rules(event.hook());
        let mut handlers: Vec<Rc<Handler>> = vm.registry.borrow().handlers.clone();
        handlers.retain(|handler| handler.claim.topic == topic);
        handlers.sort_by(|a, b| b.claim.priority.total_cmp(&a.claim.priority));
        world.begin_action();
        for handler in handlers {
            // These hooks cannot be cancelled.
            _ = self.deeper(|| self.run_handler(world, vm, &handler, event));
        }
    }

    /// Runs the handlers of a mod's own hook.
    pub(super) fn fire_own(
        &self,
        world: &mut World,
        event: &mut OwnEvent,
    ) -> Result<(), Cancelled> {
        let routes = self.wiring.own_routes.borrow().get(&event.name).cloned();
        for route in routes.as_deref().unwrap_or_default() {
            match &route.target {
                Target::Lua(vm, handler) => self.run_handler(world, vm, handler, event)?,
                Target::Guard(name) => return Err(closed(name)),
                Target::Rust(_) => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn run_routes(
        &self,
        world: &mut World,
        event: &mut dyn Event,
        routes: &Routes,
    ) -> Result<(), Cancelled> {
        // Looked up when the first route asks.
        let mut asset = None;
        for Route { claim, target } in &routes.list {
            if !claim.assets.is_empty() {
                let asset = *asset.get_or_insert_with(|| routes.asset(event, world));
                if asset.is_none_or(|asset| !claim.assets.contains(&asset)) {
                    continue;
                }
            }
            if !claim.sources.is_empty() && !routes.has_source(event, world, &claim.sources) {
                continue;
            }
            match target {
                Target::Lua(vm, handler) => self.run_handler(world, vm, handler, event)?,
                Target::Guard(name) => return Err(closed(name)),
                Target::Rust(hook) => {
                    if let Err(reason) = (hook.run)(event, world)
                        && claim.topic.is_cancellable()
                    {
                        return Err(cancelled_by("host", &reason, false));
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn run_handler(
        &self,
        world: &mut World,
        vm: &Vm,
        handler: &Handler,
        event: &mut (impl Fired + ?Sized),
    ) -> Result<(), Cancelled> {
        // These routes date from the start of the dispatch, so a mod that has been suspended since
        // has no guard among them yet.
        if !vm.is_live() || handler.removed.get() {
            let is_guard = vm.phase.get() == Phase::Suspended && guards(vm, handler);
            return if is_guard {
                Err(closed(&vm.name))
            } else {
                Ok(())
            };
        }
        let outcome = match self.tracer.is_on() {
            true => self.run_traced(world, vm, handler, event),
            false => event.give_to(self, world, vm, &handler.receiver),
        };
        match outcome {
            Some(outcome) => self.act_on(world, vm, handler, event, *outcome),
            None => Ok(()),
        }
    }

    #[cold]
    fn act_on(
        &self,
        world: &mut World,
        vm: &Vm,
        handler: &Handler,
        event: &(impl Fired + ?Sized),
        outcome: Outcome,
    ) -> Result<(), Cancelled> {
        let is_refused = outcome.failure.is_some() && guards(vm, handler);
        if let Some(failure) = outcome.failure {
            let label = &handler.receiver.callback.probe.label;
            if failure.kind == FaultKind::Error || !is_swollen(event, world) {
                self.fault(world, vm, label, failure);
            } else if !vm.budget.reported.replace(true) {
                self.record_fault(world, vm, label, failure);
            }
        }
        match outcome.cancelled {
            Some(reason) => Err(cancelled_by(
                &vm.name,
                &shortened(&reason),
                outcome.is_silent,
            )),
            None if is_refused => Err(closed(&vm.name)),
            None => Ok(()),
        }
    }
}

impl Fired for dyn Event {
    fn name(&self) -> &'static str {
        self.hook().info().name
    }

    fn fields(&self, state: &State) -> Vec<(String, Data)> {
        let declared = self.hook().info().fields.iter().enumerate();
        let fields = declared.map(|(index, field)| (field.name.clone(), self.get(index, state)));
        fields.collect()
    }

    #[inline(always)]
    fn give_to(
        &mut self,
        host: &Host,
        world: &mut World,
        vm: &Vm,
        receiver: &Receiver,
    ) -> Option<Box<Outcome>> {
        vm.handle(host, world, receiver, self)
    }
}

impl Fired for OwnEvent {
    fn name(&self) -> &'static str {
        lasting_name(&self.name)
    }

    fn fields(&self, _: &State) -> Vec<(String, Data)> {
        self.fields.clone()
    }

    fn give_to(
        &mut self,
        host: &Host,
        world: &mut World,
        vm: &Vm,
        receiver: &Receiver,
    ) -> Option<Box<Outcome>> {
        Some(Box::new(vm.handle_own(host, world, receiver, self)))
    }
}

/// Whether the handler's events are refused while its mod cannot judge them.
pub(super) fn guards(vm: &Vm, handler: &Handler) -> bool {
    vm.package.manifest.fail_closed && handler.claim.topic.is_cancellable()
}

/// Whether an earlier handler has made the event so large that running out on it is no strike.
fn is_swollen(event: &(impl Fired + ?Sized), state: &State) -> bool {
    let fields = event.fields(state);
    let bytes: usize = fields.iter().map(|(_, value)| value.bytes()).sum();
    bytes >= SWOLLEN_BYTES
}

fn closed(name: &str) -> Cancelled {
    let reason = format!("That is not allowed while the mod {name} is out of order.");
    cancelled_by(name, &reason, false)
}

/// An empty reason is none.
fn cancelled_by(name: &str, reason: &str, silent: bool) -> Cancelled {
    Cancelled {
        by: name.to_owned(),
        reason: (!reason.is_empty()).then(|| reason.to_owned()),
        silent,
    }
}
