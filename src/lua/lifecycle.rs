//! Starting, reloading and stopping mods.
//!
//! Callers only say what is wanted: these sources, that mod disabled. [`Host::settle`] then makes it so, between ticks.
//! A version that cannot start never disturbs the one that is running.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::commands;
use super::host::Host;
use super::report::{Level, Report};
use super::status::{Mod, ModState, guarded};
use super::vm::{Phase, Vm};
use crate::content::{Content, Layer};
use crate::problem::Problem;
use crate::services::load_order::{self, Manifests};
use crate::services::package::{Manifest, Package};
use crate::services::source::{MANIFEST, ModSource};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::events::{Load, Shutdown, Unload};
use crate::sim::layout::Layout;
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
        state.set_server_value(
            &disabled_key(name),
            if disabled {
                Data::Bool(true)
            } else {
                Data::Nil
            },
        );
        self.roster.unsettled.set(true);
    }

    /// Starts, reloads and stops mods until they are as wanted. While a mod is running, it waits for the next tick.
    pub(crate) fn settle(&self, world: &mut World) {
        if self.is_nested() {
            return self.roster.unsettled.set(true);
        }
        self.roster.unsettled.set(false);
        self.stop_unwanted(world);
        for one in self
            .roster
            .mods
            .borrow()
            .iter()
            .filter(|one| one.fresh.get())
        {
            match one.source().map(Package::parse) {
                Some(Ok(package)) => drop(one.package.replace(Some(Rc::new(package)))),
                Some(Err(problem)) => {
                    one.fresh.set(false);
                    self.refuse(one, problem);
                }
                None => {}
            }
        }
        let packages: Vec<_> = self
            .roster
            .mods
            .borrow()
            .iter()
            .map(|one| (one.name.clone(), one.package()))
            .collect();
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

    /// A killed server saves what its mods had lent, and some of those mods may not start again.
    fn remove_orphaned_scenery(&self, world: &mut World) {
        let solids = world.solids.iter().map(|(_, solid)| &solid.lent_by);
        let volumes = world.volumes.iter().map(|(_, volume)| &volume.lent_by);
        let lenders: BTreeSet<_> = solids.chain(volumes).flatten().cloned().collect();
        for name in lenders {
            let is_loaded = self.find_mod(&name).is_some_and(|one| one.vm().is_some());
            let is_test = self.live().iter().any(|vm| vm.name == name);
            if !is_loaded && !is_test {
                world.remove_lent_scenery(&name);
            }
        }
    }

    /// Fires `onShutdown`, takes every player offline, then stops every mod, dependents first. [`Host::settle`] would
    /// start them afresh.
    pub(crate) fn shut_down(&self, world: &mut World) {
        world.announce(|_| Shutdown {});
        for player in world.online_players().collect::<Vec<_>>() {
            world.begin_action();
            world.leave(player);
        }
        for one in self.roster.mods.borrow().clone().iter().rev() {
            self.stop(world, one);
            one.refresh();
        }
    }

    /// Lays the mods' content over the base again, and retries the mods that may have lacked something.
    pub(crate) fn refresh_content(&self, world: &mut World) -> Result<(), Problem> {
        self.use_content(world, self.layered_content(None)?);
        self.roster
            .mods
            .borrow()
            .iter()
            .filter(|one| one.vm().is_none())
            .for_each(|one| one.refresh());
        self.roster.unsettled.set(true);
        Ok(())
    }

    /// Replaces the content that lies under the mods'. After an error, the old content is still in use.
    pub(crate) fn set_base_content(
        &self,
        world: &mut World,
        content: Content,
    ) -> Result<(), Problem> {
        let old = self.sources.base_content.replace(content);
        let outcome = self.refresh_content(world);
        if outcome.is_err() {
            self.sources.base_content.replace(old);
        }
        outcome
    }

    pub(crate) fn set_layout(&self, world: &mut World, layout: Layout) {
        world.apply_layout(&layout);
        self.sources.layout.replace(Rc::new(layout));
    }

    /// Stops the mods that are removed, disabled or without a mod they need, dependents first.
    fn stop_unwanted(&self, world: &mut World) {
        let mods = self.roster.mods.borrow().clone();
        let (mut gone, mut doomed) = (BTreeSet::new(), Vec::new());
        for one in &mods {
            let lost = one.vm().and_then(|vm| {
                vm.package
                    .manifest
                    .depends
                    .keys()
                    .find(|name| gone.contains(name.as_str()))
                    .cloned()
            });
            let unwanted = one.source().is_none() || is_disabled(world, &one.name);
            if unwanted || lost.is_some() || one.is_suspended() && !one.fresh.get() {
                gone.insert(one.name.clone());
            }
            if unwanted || lost.is_some() {
                doomed.push((one, lost.filter(|_| !unwanted)));
            }
        }
        for (one, lost) in doomed.into_iter().rev() {
            match lost {
                Some(lost) => self.stop_for(
                    world,
                    one,
                    needs(&one.name, format!("{lost}, which is not running")),
                ),
                None => self.retire(world, one),
            }
        }
        self.roster
            .mods
            .borrow_mut()
            .retain(|one| one.source().is_some());
    }

    fn retire(&self, world: &mut World, one: &Mod) {
        let stopped = self.stop(world, one);
        one.guards.take();
        one.problem.take();
        one.state.set(ModState::Disabled);
        one.refresh();
        if let Some(vm) = stopped {
            self.log(Level::Info, &one.name, "unloaded".into());
            // Another file may still refer to the mod's content, which then stays.
            if let Some(content) = (!vm.package.content.is_empty())
                .then(|| self.layered_content(None).ok())
                .flatten()
            {
                self.use_content(world, content);
            }
        }
    }

    /// Returns whether the package is now the running version.
    fn start(
        &self,
        world: &mut World,
        one: &Mod,
        package: Rc<Package>,
        manifests: &Manifests<'_>,
    ) -> bool {
        let was_fresh = one.fresh.replace(false);
        if let Some(problem) = self.unmet(&package, manifests) {
            if was_fresh || one.problem.borrow().as_ref() != Some(&problem) {
                self.refuse(one, problem);
            }
            match one.vm() {
                Some(_) => one.refresh(),
                None => one.state.set(ModState::Waiting),
            }
            return false;
        }
        let old_content = world.content.clone();
        let tried = package.source.clone();
        let vm = match self.try_out(world, one, package) {
            Ok(vm) => vm,
            Err(problem) => {
                if !Arc::ptr_eq(&old_content, &world.content) {
                    self.use_content(world, (*old_content).clone());
                }
                self.refuse(one, problem);
                return false;
            }
        };
        let reload = self.stop_with(world, one, true).is_some();
        world.remove_lent_scenery(&one.name);
        one.vm.replace(Some(vm.clone()));
        one.state.set(ModState::Running);
        one.guards.take();
        // A broken edit stays the mod's problem while an earlier version is what starts.
        if one
            .source()
            .is_some_and(|source| Arc::ptr_eq(&source, &tried))
        {
            one.problem.take();
        }
        self.report(Report::Loaded {
            name: one.name.to_string(),
            reload,
            problem: None,
        });
        self.activate(world, &vm, reload);
        true
    }

    fn try_out(
        &self,
        world: &mut World,
        one: &Mod,
        package: Rc<Package>,
    ) -> Result<Rc<Vm>, Problem> {
        let vm = Vm::new(
            &self.this.upgrade().expect("the host is in use"),
            self.link(&package)?,
            None,
        )?;
        let texts = |package: &Package| {
            package
                .source
                .tables("content")
                .map(|(_, file)| file.text.clone())
                .collect::<Vec<_>>()
        };
        if texts(&package) != one.vm().map(|old| texts(&old.package)).unwrap_or_default() {
            self.use_content(world, self.layered_content(Some(&package))?);
        }
        package.check_assets(&world.content)?;
        if !package.manifest.library {
            vm.run_top_level(self, world, "init")?;
        }
        one.check_still_guards(&vm)?;
        Ok(vm)
    }

    pub(super) fn activate(&self, world: &mut World, vm: &Vm, reload: bool) {
        vm.phase.set(Phase::Starting);
        self.rewire(world);
        self.wake_at(0);
        commands::report_clashes(self, world, vm, None);
        self.tell_only(world, vm, &mut Load { reload });
        if vm.is_live() {
            vm.phase.set(Phase::Running);
        }
    }

    fn refuse(&self, one: &Mod, problem: Problem) {
        if one.vm().is_none() {
            one.state.set(ModState::Failed);
        }
        one.problem.replace(Some(problem.clone()));
        self.report(Report::Loaded {
            name: one.name.to_string(),
            reload: one.vm().is_some_and(|vm| vm.is_live()),
            problem: Some(problem),
        });
    }

    fn stop_for(&self, world: &mut World, one: &Mod, problem: Problem) {
        if let Some(vm) = self.stop(world, one) {
            one.guards.replace(guarded(&vm));
        }
        self.refuse(one, problem);
        one.state.set(ModState::Waiting);
    }

    fn stop(&self, world: &mut World, one: &Mod) -> Option<Rc<Vm>> {
        let vm = self.stop_with(world, one, false)?;
        world.remove_lent_scenery(&one.name);
        self.rewire(world);
        Some(vm)
    }

    fn stop_with(&self, world: &mut World, one: &Mod, reload: bool) -> Option<Rc<Vm>> {
        let vm = one.vm()?;
        world.end_menus_of(&one.name);
        self.tell_only(world, &vm, &mut Unload { reload });
        vm.phase.set(Phase::Stopped);
        world.clear_shown(&one.name);
        world.remove_lasting_modifiers(&one.name);
        if let Some(coverage) = &mut *self.tracer.coverage.borrow_mut() {
            vm.add_coverage(coverage);
        }
        one.vm.take()
    }

    /// Why the package cannot run beside the mods that are running.
    fn unmet(&self, package: &Package, manifests: &Manifests<'_>) -> Option<Problem> {
        let (
            name,
            Manifest {
                depends,
                optional_depends,
                ..
            },
        ) = (package.source.name(), &package.manifest);
        let cause = depends
            .iter()
            .chain(optional_depends)
            .find_map(|(needed, range)| {
                let other = self.find_mod(needed);
                match other
                    .as_ref()
                    .and_then(|other| other.vm())
                    .filter(|vm| vm.is_live())
                    .map(|vm| vm.package.manifest.version())
                {
                    Some(version)
                        if range.matches(&version) || *range == semver::VersionReq::STAR =>
                    {
                        None
                    }
                    Some(version) => Some(format!(
                        "{needed} {range}, but {needed} is {version}; update one of them"
                    )),
                    None if !depends.contains_key(needed) => None,
                    None if other.is_none() => Some(format!(
                        "{needed} {range}, which is not installed; add it to the mods folder"
                    )),
                    None => Some(match load_order::cycle(manifests, name) {
                        Some(cycle) => format!(
                            "itself ({}); remove one of these dependencies",
                            cycle.join(" -> ")
                        ),
                        None => format!("{needed}, which is not running"),
                    }),
                }
            });
        cause.map(|cause| needs(name, cause))
    }

    /// The base content with every running mod's, where `candidate` replaces its mod's running version.
    fn layered_content(&self, candidate: Option<&Rc<Package>>) -> Result<Content, Problem> {
        let package = |one: &Rc<Mod>| {
            candidate
                .filter(|new| *new.source.name() == *one.name)
                .cloned()
                .or_else(|| Some(one.vm()?.package.clone()))
        };
        let packages: Vec<_> = self
            .roster
            .mods
            .borrow()
            .iter()
            .filter_map(package)
            .collect();
        let mut layers: Vec<Layer> = packages
            .iter()
            .flat_map(|package| package.content.clone())
            .collect();
        layers.extend(self.sources.defined.borrow().iter().cloned());
        self.sources.base_content.borrow().extended_by(&layers)
    }

    fn use_content(&self, world: &mut World, content: Content) {
        let aligned = content.aligned_to(&world.content.table());
        world.set_content(aligned);
        let layout = self.sources.layout.borrow().clone();
        world.apply_layout(&layout);
    }
}

fn is_disabled(state: &State, name: &str) -> bool {
    state.server_value(&disabled_key(name)).is_some()
}

fn needs(name: &str, cause: String) -> Problem {
    Problem::error(
        format!("mods/{name}/{MANIFEST}"),
        format!("{name} needs {cause}"),
    )
}
