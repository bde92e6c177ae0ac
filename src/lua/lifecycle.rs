//! Starting, reloading and stopping mods.
//!
//! Callers only say what is wanted: these sources, that mod disabled. [`Host::settle`] then makes
//! it so, between ticks. A version that cannot start never disturbs the one that is running.

mod content;
mod dependencies;
mod starting;
mod stopping;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::host::Host;
use super::status::{Mod, ModState};
use crate::services::load_order::{self, Manifests};
use crate::services::package::{Manifest, Package};
use crate::services::source::ModSource;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::mod_data::ModName;
use crate::sim::server_data::disabled_key;
use crate::sim::state::State;

impl Host {
    pub(crate) fn find_mod(&self, name: &str) -> Option<Rc<Mod>> {
        self.roster
            .mods
            .borrow()
            .iter()
            .find(|one| *one.name == name.to_lowercase())
            .cloned()
    }

    /// Sets a mod's source, or with `None` removes the mod.
    pub(crate) fn want(&self, name: &str, source: Option<Arc<ModSource>>) {
        let one = self.find_mod(name).unwrap_or_else(|| {
            let one = Rc::new(Mod {
                name: name.to_lowercase().into(),
                source: RefCell::default(),
                package: RefCell::default(),
                fresh: Cell::new(false),
                vm: RefCell::default(),
                state: Cell::new(ModState::Failed),
                problem: RefCell::default(),
                guards: RefCell::default(),
            });
            self.roster.mods.borrow_mut().push(one.clone());
            one
        });
        one.source.replace(source);
        one.refresh();
        self.roster.unsettled.set(true);
    }

    pub(crate) fn set_disabled(&self, state: &mut State, name: &str, disabled: bool) {
        let value = if disabled {
            Data::Bool(true)
        } else {
            Data::Nil
        };
        state.set_server_value(&disabled_key(name), value);
        self.roster.unsettled.set(true);
    }

    /// Starts, reloads and stops mods until they are as wanted. While a mod is running, it waits
    /// for the next tick.
    pub(crate) fn settle(&self, world: &mut World) {
        if self.is_nested() {
            self.roster.unsettled.set(true);
            return;
        }
        self.roster.unsettled.set(false);
        self.stop_unwanted(world);
        self.parse_fresh_sources();
        let packages: Vec<_> = self
            .roster
            .mods
            .borrow()
            .iter()
            .map(|one| (one.name.clone(), one.package()))
            .collect();
        // A mod that has never parsed still needs a place in the order.
        let none = Manifest::default();
        let manifests: Manifests<'_> = packages
            .iter()
            .map(|(name, package)| {
                (
                    &**name,
                    package.as_ref().map_or(&none, |package| &package.manifest),
                )
            })
            .collect();
        let order = load_order::sort(&manifests);
        self.roster
            .mods
            .borrow_mut()
            .sort_by_cached_key(|one| order.iter().position(|name| **name == *one.name));

        // In load order, so that one pass also starts the mods that were waiting for these.
        let mut started = BTreeSet::new();
        for one in self.roster.mods.borrow().clone().iter() {
            let Some(package) = one.package().filter(|_| !is_disabled(world, &one.name)) else {
                continue;
            };
            let needs_started = package
                .manifest
                .depends
                .keys()
                .any(|name| started.contains(name.as_str()));
            // A mod holds a copy of its libraries' scripts, so it restarts when one of them does.
            let is_used_library = |name: &ModName| self.is_library_of(name, &package.manifest);
            let is_due = one.fresh.get()
                || started.iter().any(is_used_library)
                || one.state.get() == ModState::Waiting
                || one.vm().is_none() && needs_started;
            if is_due && self.start(world, one, package, &manifests) {
                started.insert(one.name.clone());
            } else if let Some(problem) =
                one.vm().and_then(|vm| self.unmet(&vm.package, &manifests))
            {
                self.stop_for(world, one, problem);
            }
        }
        self.rewire(world);
        self.remove_orphaned_scenery(world);
    }

    fn parse_fresh_sources(&self) {
        let mods = self.roster.mods.borrow();
        for one in mods.iter().filter(|one| one.fresh.get()) {
            match one.source().map(Package::parse) {
                Some(Ok(package)) => {
                    one.package.replace(Some(Rc::new(package)));
                }
                Some(Err(problem)) => {
                    // The last package that parsed is kept, and so is whatever runs.
                    one.fresh.set(false);
                    self.refuse(one, problem);
                }
                None => {}
            }
        }
    }
}

fn is_disabled(state: &State, name: &str) -> bool {
    state.server_value(&disabled_key(name)).is_some()
}
