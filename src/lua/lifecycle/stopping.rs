//! Stopping mods, and clearing away what they had put into the world.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::dependencies::needs;
use super::is_disabled;
use crate::lua::host::Host;
use crate::lua::report::Level;
use crate::lua::status::{Mod, ModState, guarded};
use crate::lua::vm::{Phase, Vm};
use crate::problem::Problem;
use crate::sim::World;
use crate::sim::hook::events::{Shutdown, Unload};

impl Host {
    /// Fires `onShutdown`, takes every player offline, then stops every mod, dependents first.
    /// [`Host::settle`] would start them afresh.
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

    /// Stops the mods that are removed, disabled or without a mod they need, dependents first.
    pub(super) fn stop_unwanted(&self, world: &mut World) {
        let mods = self.roster.mods.borrow().clone();
        // Dependencies come first in the list, so one pass finds everything that falls with them.
        let mut gone = BTreeSet::new();
        let mut doomed = Vec::new();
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
            // A suspended mod keeps its VM, whose claims are its guards, but its dependents stop
            // unless it is about to reload.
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
            if !vm.package.content.is_empty()
                && let Ok(content) = self.layered_content(None)
            {
                self.use_content(world, content);
            }
        }
    }

    pub(super) fn stop_for(&self, world: &mut World, one: &Mod, problem: Problem) {
        if let Some(vm) = self.stop(world, one) {
            // What a `fail_closed` mod judged is refused until it runs again.
            one.guards.replace(guarded(&vm));
        }
        self.refuse(one, problem);
        // After `refuse`, which has marked it as failed.
        one.state.set(ModState::Waiting);
    }

    fn stop(&self, world: &mut World, one: &Mod) -> Option<Rc<Vm>> {
        let vm = self.stop_with(world, one, false)?;
        world.remove_lent_scenery(&one.name);
        self.rewire(world);
        Some(vm)
    }

    pub(super) fn stop_with(&self, world: &mut World, one: &Mod, reload: bool) -> Option<Rc<Vm>> {
        let vm = one.vm()?;
        // First, while the mod is still live and its menus' callbacks can run.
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

    /// A killed server saves what its mods had lent, and some of those mods may not start again.
    pub(super) fn remove_orphaned_scenery(&self, world: &mut World) {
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
}
