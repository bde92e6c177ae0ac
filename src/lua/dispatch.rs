//! Running a hook's handlers: by priority, then mod order, then registration.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use super::arguments::Arguments;
use super::event::Outcome;
use super::host::{Host, Tracing};
use super::registry::Callback;
use super::report::{Edit, Level, Report, Trace};
use super::vm::{Phase, Vm};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::{Cancelled, Event, Hook, Listener};
use crate::sim::ids::Handle;
use crate::sim::mod_data::ModName;
use crate::sim::state::State;

/// A mod's handler for one hook.
pub(super) struct Handler {
    pub(super) claim: Rc<Claim>,
    /// The stub that builds the event and calls the mod's function.
    pub(super) callback: Callback,
    pub(super) removed: Cell<bool>,
}

/// Which events a handler wants. A `fail_closed` mod's claims outlive its VM, as guards.
pub(super) struct Claim {
    pub(super) hook: Hook,
    pub(super) priority: f64,
    /// Empty for any.
    pub(super) assets: Vec<Handle>,
    pub(super) sources: Vec<String>,
}

/// An embedder's handler. An error is the reason for cancelling.
pub(crate) struct RustHook {
    pub(crate) hook: Hook,
    pub(crate) priority: f64,
    pub(crate) run: Box<RustHandler>,
}

type RustHandler = dyn Fn(&mut dyn Any, &mut World) -> Result<(), String>;

#[derive(Default)]
pub(super) struct Routes {
    list: Vec<Route>,
    /// If every route filters by asset: all the assets that they want.
    only_assets: Option<Vec<Handle>>,
    /// The fields that the filters look at.
    asset_field: Option<usize>,
    source_field: Option<usize>,
}

struct Route {
    claim: Rc<Claim>,
    target: Target,
}

enum Target {
    Lua(Rc<Vm>, Rc<Handler>),
    Rust(Rc<RustHook>),
    /// Stands in for a `fail_closed` mod that cannot run.
    Guard(ModName),
}

impl Hook {
    /// The field that gives an event its asset.
    pub(super) fn asset_field(self) -> Option<usize> {
        self.info()
            .fields
            .iter()
            .position(|field| matches!(field.ty.name, "Asset" | "Resource" | "Node" | "Barricade" | "Drop"))
    }

    pub(super) fn source_field(self) -> Option<usize> {
        self.info()
            .fields
            .iter()
            .position(|field| field.ty.name == "string" && matches!(&*field.name, "source" | "origin"))
    }
}

impl Host {
    pub(crate) fn add_rust_hook(&self, world: &mut World, hook: RustHook) {
        self.rust_hooks.borrow_mut().push(Rc::new(hook));
        self.rewire(world);
    }

    /// Makes the routes anew. A dispatch that is under way keeps its own, and skips what has gone since.
    pub(crate) fn rewire(&self, world: &mut World) {
        let mods = self.mods.borrow();
        let test = self.bench.borrow().as_ref().map(|bench| bench.vm.clone());
        let live: Rc<[_]> = mods.iter().filter_map(|one| one.vm()).chain(test).filter(|vm| vm.is_live()).collect();
        let mut all = Vec::new();
        for hook in self.rust_hooks.borrow().iter() {
            let claim =
                Rc::new(Claim { hook: hook.hook, priority: hook.priority, assets: Vec::new(), sources: Vec::new() });
            all.push(Route { claim, target: Target::Rust(hook.clone()) });
        }
        for one in mods.iter() {
            all.extend(one.guards().into_iter().map(|claim| Route { claim, target: Target::Guard(one.name.clone()) }));
        }
        for vm in live.iter() {
            let route = |handler: &Rc<Handler>| Route {
                claim: handler.claim.clone(),
                target: Target::Lua(vm.clone(), handler.clone()),
            };
            all.extend(vm.registry.borrow().handlers.iter().map(route));
        }
        all.sort_by(|a, b| b.claim.priority.total_cmp(&a.claim.priority));

        let mut routes: Vec<_> = Hook::ALL.iter().map(|_| Routes::default()).collect();
        all.into_iter().for_each(|route| routes[route.claim.hook as usize].list.push(route));
        let mut heard = 0;
        for (routes, &hook) in routes.iter_mut().zip(Hook::ALL).filter(|(routes, _)| !routes.list.is_empty()) {
            heard |= 1 << hook as u64;
            (routes.asset_field, routes.source_field) = (hook.asset_field(), hook.source_field());
            if routes.list.iter().all(|route| !route.claim.assets.is_empty()) {
                let assets = routes
                    .only_assets
                    .insert(routes.list.iter().flat_map(|route| route.claim.assets.clone()).collect());
                assets.sort_unstable();
                assets.dedup();
            }
        }
        self.routes.replace(routes.into_iter().map(Rc::new).collect());
        self.live.replace(live);
        world.connect(self.this.clone(), heard);
    }

    /// Fires a hook for one mod only.
    pub(super) fn tell_only(&self, world: &mut World, vm: &Vm, event: &mut dyn Event) {
        let mut handlers: Vec<_> = vm
            .registry
            .borrow()
            .handlers
            .iter()
            .filter(|handler| handler.claim.hook == event.hook())
            .cloned()
            .collect();
        handlers.sort_by(|a, b| b.claim.priority.total_cmp(&a.claim.priority));
        world.begin_action();
        for handler in handlers {
            drop(self.deeper(|| self.run_handler(world, vm, &handler, event, &mut Arguments::default())));
        }
    }

    #[inline]
    fn run_routes(&self, world: &mut World, event: &mut dyn Event, routes: &Routes) -> Result<(), Cancelled> {
        let (mut asset, mut arguments) = (None, Arguments::default());
        for Route { claim, target } in &routes.list {
            let wants_asset = claim.assets.is_empty()
                || asset
                    .get_or_insert_with(|| routes.asset(event, world))
                    .is_some_and(|asset| claim.assets.contains(&asset));
            if !wants_asset || !(claim.sources.is_empty() || routes.has_source(event, world, &claim.sources)) {
                continue;
            }
            match target {
                Target::Lua(vm, handler) => self.run_handler(world, vm, handler, event, &mut arguments)?,
                Target::Guard(name) => return Err(closed(name)),
                Target::Rust(hook) => match (hook.run)(event, world) {
                    Err(reason) if claim.hook.info().cancellable => {
                        return Err(Cancelled {
                            by: "host".into(),
                            reason: Some(reason).filter(|reason| !reason.is_empty()),
                        });
                    }
                    _ => arguments.forget(),
                },
            }
        }
        Ok(())
    }

    #[inline]
    fn run_handler(
        &self,
        world: &mut World,
        vm: &Vm,
        handler: &Handler,
        event: &mut dyn Event,
        arguments: &mut Arguments,
    ) -> Result<(), Cancelled> {
        if !vm.is_live() || handler.removed.get() {
            return if vm.phase.get() == Phase::Suspended && guards(vm, handler) {
                Err(closed(&vm.name))
            } else {
                Ok(())
            };
        }
        let is_traced = self.tracing.get() != Tracing::Off || self.logged_traces.borrow().is_some();
        let before = is_traced.then(|| fields(event, world));
        let outcome = vm.handle(self, world, &handler.callback, event, arguments);
        if let Some(before) = before {
            self.trace(world, vm, handler, event, &before, outcome.as_deref().unwrap_or(&Outcome::default()));
        }
        outcome.map_or(Ok(()), |outcome| self.act_on(world, vm, handler, *outcome))
    }

    #[cold]
    fn act_on(
        &self,
        world: &mut World,
        vm: &Vm,
        handler: &Handler,
        Outcome { cancelled, failure }: Outcome,
    ) -> Result<(), Cancelled> {
        let refused = failure.is_some() && guards(vm, handler);
        if let Some(failure) = failure {
            self.fault(world, vm, &handler.callback.probe.label, failure);
        }
        match cancelled {
            Some(reason) => {
                Err(Cancelled { by: vm.name.to_string(), reason: Some(reason).filter(|reason| !reason.is_empty()) })
            }
            None if refused => Err(closed(&vm.name)),
            None => Ok(()),
        }
    }

    #[cold]
    fn trace(&self, state: &State, vm: &Vm, handler: &Handler, event: &dyn Event, before: &[Data], outcome: &Outcome) {
        let (cancelled, fault) =
            (outcome.cancelled.clone(), outcome.failure.as_ref().map(|failure| failure.message.clone()));
        let (info, mut edits) = (event.hook().info(), Vec::new());
        for ((field, from), to) in info.fields.iter().zip(before).zip(fields(event, state)) {
            differences(state, &field.name, from, &to, &mut edits);
        }
        let mut handles: Vec<_> = before.iter().filter(|data| matches!(data, Data::Handle(_))).collect();
        handles.dedup();
        let subject = handles.into_iter().map(|data| state.show(data)).collect::<Vec<_>>().join(", ");
        let (by, place) = (vm.name.to_string(), handler.callback.probe.place.clone());
        let trace = Trace { tick: state.tick, hook: info.name, by, place, subject, edits, cancelled, fault };
        let wanted = |filter: &String| [&trace.by, trace.hook, ""].iter().any(|name| name.eq_ignore_ascii_case(filter));
        if !trace.is_quiet() && self.logged_traces.borrow().as_ref().is_some_and(wanted) {
            self.log(Level::Info, "trace", trace.to_string());
        }
        if self.tracing.get() == Tracing::All || self.tracing.get() == Tracing::Changes && !trace.is_quiet() {
            self.report(Report::Trace(trace));
        }
    }
}

impl Listener for Host {
    fn dispatch(&self, world: &mut World, event: &mut dyn Event) -> Result<(), Cancelled> {
        let routes = {
            let routes = &self.routes.borrow()[event.hook() as usize];
            let unwanted =
                |assets: &Vec<Handle>| routes.asset(event, world).is_none_or(|asset| !assets.contains(&asset));
            if routes.only_assets.as_ref().is_some_and(unwanted) {
                return Ok(());
            }
            routes.clone()
        };
        self.deeper(|| self.run_routes(world, event, &routes))
    }
}

impl Routes {
    #[inline]
    fn asset(&self, event: &dyn Event, state: &State) -> Option<Handle> {
        let Data::Handle(handle) = event.get(self.asset_field?, state) else { return None };
        state.asset_of(handle).map(Handle::from)
    }

    fn has_source(&self, event: &dyn Event, state: &State, wanted: &[String]) -> bool {
        let source = self.source_field.map(|field| event.get(field, state)).unwrap_or_default();
        wanted.iter().any(|wanted| source.as_str() == Some(wanted))
    }
}

/// Whether the handler's events are refused while its mod cannot judge them.
pub(super) fn guards(vm: &Vm, handler: &Handler) -> bool {
    vm.package.manifest.fail_closed && handler.claim.hook.info().cancellable
}

fn closed(name: &str) -> Cancelled {
    Cancelled {
        by: name.to_owned(),
        reason: Some(format!("That is not allowed while the mod {name} is out of order.")),
    }
}

fn fields(event: &dyn Event, state: &State) -> Vec<Data> {
    (0..event.hook().info().fields.len()).map(|field| event.get(field, state)).collect()
}

/// Of a record, only the members that differ are listed.
fn differences(state: &State, name: &str, from: &Data, to: &Data, edits: &mut Vec<Edit>) {
    match from {
        _ if from == to => {}
        Data::Map(entries) => {
            for (key, from) in entries.iter().filter_map(|(key, from)| Some((key.as_str()?, from))) {
                differences(state, &format!("{name}.{key}"), from, to.field(key), edits);
            }
        }
        _ => edits.push(Edit { field: name.to_owned(), from: state.show(from), to: state.show(to) }),
    }
}
