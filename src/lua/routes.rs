//! Who hears each hook, in order: by priority, then mod order, then registration.

use std::any::Any;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::event::Receiver;
use super::host::Host;
use super::vm::Vm;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::{Event, Hook};
use crate::sim::ids::Handle;
use crate::sim::mod_data::ModName;
use crate::sim::state::State;

/// A mod's handler for one hook.
pub(super) struct Handler {
    pub(super) claim: Rc<Claim>,
    pub(super) receiver: Receiver,
    pub(super) removed: Cell<bool>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Topic {
    Rules(Hook),
    /// A hook that some mod fires. Its name has a dot.
    Own(Rc<str>),
}

/// Which events a handler wants. A `fail_closed` mod's claims outlive its VM, as guards.
pub(super) struct Claim {
    pub(super) topic: Topic,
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

/// The routes of one hook.
#[derive(Default)]
pub(super) struct Routes {
    pub(super) list: Vec<Route>,
    /// If every route filters by asset: all the assets that they want, sorted.
    only_assets: Option<Vec<Handle>>,
    /// The fields that the filters look at.
    asset_field: Option<usize>,
    source_field: Option<usize>,
}

pub(super) struct Route {
    pub(super) claim: Rc<Claim>,
    pub(super) target: Target,
}

pub(super) enum Target {
    Lua(Rc<Vm>, Rc<Handler>),
    Rust(Rc<RustHook>),
    /// Stands in for a `fail_closed` mod that cannot run.
    Guard(ModName),
}

impl Topic {
    pub(super) fn is_cancellable(&self) -> bool {
        match self {
            Topic::Rules(hook) => hook.info().cancellable,
            Topic::Own(_) => true,
        }
    }
}

impl Hook {
    /// The field that gives an event its asset.
    pub(super) fn asset_field(self) -> Option<usize> {
        self.info().fields.iter().position(|field| {
            matches!(
                field.ty.name,
                "Asset" | "Resource" | "Node" | "Barricade" | "Drop" | "Item"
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

    /// Makes the routes anew. A dispatch that is under way keeps its own, and skips what has gone.
    pub(crate) fn rewire(&self, world: &mut World) {
        let live = self.find_live();
        let mut lists: Vec<Vec<Route>> = Hook::ALL.iter().map(|_| Vec::new()).collect();
        let mut own: BTreeMap<Rc<str>, Vec<Route>> = BTreeMap::new();
        for route in self.all_routes(&live) {
            match &route.claim.topic {
                Topic::Rules(hook) => lists[*hook as usize].push(route),
                Topic::Own(name) => own.entry(name.clone()).or_default().push(route),
            }
        }
        let heard = std::array::from_fn(|hook| !lists[hook].is_empty());
        let routes = lists.into_iter().zip(Hook::ALL);
        let routes = routes.map(|(list, &hook)| Rc::new(Routes::new(hook, list)));
        self.wiring.routes.replace(routes.collect());
        let own = own.into_iter().map(|(name, list)| (name, list.into()));
        self.wiring.own_routes.replace(own.collect());
        self.roster.live.replace(live);
        // With `heard`, the rules can skip the events that nobody listens to.
        world.connect(self.this.clone(), heard);
    }

    fn find_live(&self) -> Rc<[Rc<Vm>]> {
        let mods = self.roster.mods.borrow();
        let harness = self.roster.harness.borrow();
        let test = harness.as_ref().map(|harness| harness.vm.clone());
        let vms = mods.iter().filter_map(|one| one.vm()).chain(test);
        vms.filter(|vm| vm.is_live()).collect()
    }

    /// The routes of every hook, in the order that they run.
    fn all_routes(&self, live: &[Rc<Vm>]) -> Vec<Route> {
        let mut all = Vec::new();
        for hook in self.wiring.rust_hooks.borrow().iter() {
            let claim = Rc::new(Claim {
                topic: Topic::Rules(hook.hook),
                priority: hook.priority,
                assets: Vec::new(),
                sources: Vec::new(),
            });
            let target = Target::Rust(hook.clone());
            all.push(Route { claim, target });
        }
        for one in self.roster.mods.borrow().iter() {
            for claim in one.guards() {
                let target = Target::Guard(one.name.clone());
                all.push(Route { claim, target });
            }
        }
        for vm in live {
            for handler in &vm.registry.borrow().handlers {
                let claim = handler.claim.clone();
                let target = Target::Lua(vm.clone(), handler.clone());
                all.push(Route { claim, target });
            }
        }
        // The sort is stable, so equal priorities keep the order above.
        all.sort_by(|a, b| b.claim.priority.total_cmp(&a.claim.priority));
        all
    }
}

impl Routes {
    fn new(hook: Hook, list: Vec<Route>) -> Routes {
        if list.is_empty() {
            return Routes::default();
        }
        let mut only_assets = None;
        if list.iter().all(|route| !route.claim.assets.is_empty()) {
            let wanted = list.iter().flat_map(|route| &route.claim.assets);
            let mut assets: Vec<_> = wanted.copied().collect();
            assets.sort_unstable();
            assets.dedup();
            only_assets = Some(assets);
        }
        Routes {
            list,
            only_assets,
            asset_field: hook.asset_field(),
            source_field: hook.source_field(),
        }
    }

    /// Whether it is plain, without a look at each route, that none wants the event.
    #[inline]
    pub(super) fn none_wants(&self, event: &dyn Event, state: &State) -> bool {
        let Some(assets) = &self.only_assets else {
            return false;
        };
        let asset = self.asset(event, state);
        asset.is_none_or(|asset| assets.binary_search(&asset).is_err())
    }

    #[inline]
    pub(super) fn asset(&self, event: &dyn Event, state: &State) -> Option<Handle> {
        let handle = match event.get(self.asset_field?, state) {
            Data::Handle(handle) => handle,
            // An Item is a table, with its asset in a field.
            item => match item.field("asset") {
                Data::Handle(asset) => *asset,
                _ => return None,
            },
        };
        state.asset_of(handle).map(Handle::from)
    }

    pub(super) fn has_source(&self, event: &dyn Event, state: &State, wanted: &[String]) -> bool {
        let Some(field) = self.source_field else {
            return false;
        };
        let source = event.get(field, state);
        wanted.iter().any(|wanted| source.as_str() == Some(wanted))
    }
}
