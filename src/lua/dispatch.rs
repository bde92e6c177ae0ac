//! Running a hook's handlers: by priority, then mod order, then registration.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use super::event::{Outcome, Receiver};
use super::fault::FaultKind;
use super::host::Host;
use super::tracer::fields;
use super::vm::{Phase, Vm};
use crate::services::limits::KIB;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::{Cancelled, Event, Hook, Listener};
use crate::sim::ids::Handle;
use crate::sim::mod_data::ModName;
use crate::sim::notice::shortened;
use crate::sim::state::State;

/// No event of the rules' own making is this large.
const SWOLLEN_BYTES: usize = 64 * KIB;

/// A mod's handler for one hook.
pub(super) struct Handler {
    pub(super) claim: Rc<Claim>,
    pub(super) receiver: Receiver,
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
        self.info().fields.iter().position(|field| {
            matches!(
                field.ty.name,
                "Asset" | "Resource" | "Node" | "Barricade" | "Drop"
            )
        })
    }

    pub(super) fn source_field(self) -> Option<usize> {
        self.info().fields.iter().position(|field| {
            field.ty.name == "string" && matches!(&*field.name, "source" | "origin" | "action")
        })
    }
}

impl Host {
    pub(crate) fn add_rust_hook(&self, world: &mut World, hook: RustHook) {
        self.wiring.rust_hooks.borrow_mut().push(Rc::new(hook));
        self.rewire(world);
    }

    /// Makes the routes anew. A dispatch that is under way keeps its own, and skips what has gone since.
    pub(crate) fn rewire(&self, world: &mut World) {
        let mods = self.roster.mods.borrow();
        let test = self
            .roster
            .harness
            .borrow()
            .as_ref()
            .map(|harness| harness.vm.clone());
        let live: Rc<[_]> = mods
            .iter()
            .filter_map(|one| one.vm())
            .chain(test)
            .filter(|vm| vm.is_live())
            .collect();
        let mut all = Vec::new();
        for hook in self.wiring.rust_hooks.borrow().iter() {
            let claim = Rc::new(Claim {
                hook: hook.hook,
                priority: hook.priority,
                assets: Vec::new(),
                sources: Vec::new(),
            });
            all.push(Route {
                claim,
                target: Target::Rust(hook.clone()),
            });
        }
        for one in mods.iter() {
            all.extend(one.guards().into_iter().map(|claim| Route {
                claim,
                target: Target::Guard(one.name.clone()),
            }));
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
        all.into_iter()
            .for_each(|route| routes[route.claim.hook as usize].list.push(route));
        let mut heard = [false; Hook::COUNT];
        for (routes, &hook) in routes
            .iter_mut()
            .zip(Hook::ALL)
            .filter(|(routes, _)| !routes.list.is_empty())
        {
            heard[hook as usize] = true;
            (routes.asset_field, routes.source_field) = (hook.asset_field(), hook.source_field());
            if routes
                .list
                .iter()
                .all(|route| !route.claim.assets.is_empty())
            {
                let assets = routes.only_assets.insert(
                    routes
                        .list
                        .iter()
                        .flat_map(|route| route.claim.assets.clone())
                        .collect(),
                );
                assets.sort_unstable();
                assets.dedup();
            }
        }
        self.wiring
            .routes
            .replace(routes.into_iter().map(Rc::new).collect());
        self.roster.live.replace(live);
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
            drop(self.deeper(|| self.run_handler(world, vm, &handler, event)));
        }
    }

    #[inline]
    fn run_routes(
        &self,
        world: &mut World,
        event: &mut dyn Event,
        routes: &Routes,
    ) -> Result<(), Cancelled> {
        let mut asset = None;
        for Route { claim, target } in &routes.list {
            let wants_asset = claim.assets.is_empty()
                || asset
                    .get_or_insert_with(|| routes.asset(event, world))
                    .is_some_and(|asset| claim.assets.contains(&asset));
            if !wants_asset
                || !(claim.sources.is_empty() || routes.has_source(event, world, &claim.sources))
            {
                continue;
            }
            match target {
                Target::Lua(vm, handler) => self.run_handler(world, vm, handler, event)?,
                Target::Guard(name) => return Err(closed(name)),
                Target::Rust(hook) => match (hook.run)(event, world) {
                    Err(reason) if claim.hook.info().cancellable => {
                        return Err(Cancelled {
                            by: "host".into(),
                            silent: false,
                            reason: Some(reason).filter(|reason| !reason.is_empty()),
                        });
                    }
                    _ => {}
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
    ) -> Result<(), Cancelled> {
        if !vm.is_live() || handler.removed.get() {
            return if vm.phase.get() == Phase::Suspended && guards(vm, handler) {
                Err(closed(&vm.name))
            } else {
                Ok(())
            };
        }
        let is_traced = self.tracer.is_on();
        let before = is_traced.then(|| fields(event, world));
        let outcome = vm.handle(self, world, &handler.receiver, event);
        if let Some(before) = before {
            self.trace(
                world,
                vm,
                handler,
                event,
                &before,
                outcome.as_deref().unwrap_or(&Outcome::default()),
            );
        }
        outcome.map_or(Ok(()), |outcome| {
            self.act_on(world, vm, handler, event, *outcome)
        })
    }

    #[cold]
    fn act_on(
        &self,
        world: &mut World,
        vm: &Vm,
        handler: &Handler,
        event: &dyn Event,
        Outcome {
            cancelled,
            is_silent,
            failure,
        }: Outcome,
    ) -> Result<(), Cancelled> {
        let refused = failure.is_some() && guards(vm, handler);
        if let Some(failure) = failure {
            let label = &handler.receiver.callback.probe.label;
            if failure.kind == FaultKind::Error || !is_swollen(event, world) {
                self.fault(world, vm, label, failure);
            } else if !vm.budget.reported.replace(true) {
                self.record_fault(world, vm, label, failure);
            }
        }
        match cancelled {
            Some(reason) => Err(Cancelled {
                by: vm.name.to_string(),
                silent: is_silent,
                reason: Some(shortened(&reason)).filter(|reason| !reason.is_empty()),
            }),
            None if refused => Err(closed(&vm.name)),
            None => Ok(()),
        }
    }
}

impl Listener for Host {
    fn dispatch(&self, world: &mut World, event: &mut dyn Event) -> Result<(), Cancelled> {
        let routes = {
            let routes = &self.wiring.routes.borrow()[event.hook() as usize];
            let unwanted = |assets: &Vec<Handle>| {
                routes
                    .asset(event, world)
                    .is_none_or(|asset| !assets.contains(&asset))
            };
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
        let Data::Handle(handle) = event.get(self.asset_field?, state) else {
            return None;
        };
        state.asset_of(handle).map(Handle::from)
    }

    fn has_source(&self, event: &dyn Event, state: &State, wanted: &[String]) -> bool {
        let source = self
            .source_field
            .map(|field| event.get(field, state))
            .unwrap_or_default();
        wanted.iter().any(|wanted| source.as_str() == Some(wanted))
    }
}

/// Whether the handler's events are refused while its mod cannot judge them.
pub(super) fn guards(vm: &Vm, handler: &Handler) -> bool {
    vm.package.manifest.fail_closed && handler.claim.hook.info().cancellable
}

/// Whether an earlier handler has made the event so large that running out on it is no strike.
fn is_swollen(event: &dyn Event, state: &State) -> bool {
    let fields = 0..event.hook().info().fields.len();
    let bytes: usize = fields.map(|field| event.get(field, state).bytes()).sum();
    bytes >= SWOLLEN_BYTES
}

fn closed(name: &str) -> Cancelled {
    Cancelled {
        by: name.to_owned(),
        silent: false,
        reason: Some(format!(
            "That is not allowed while the mod {name} is out of order."
        )),
    }
}
