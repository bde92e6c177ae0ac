//! Starting a version of a mod. It is tried out first, and replaces the running one only then.

use std::rc::Rc;
use std::sync::Arc;

use crate::lua::commands;
use crate::lua::host::Host;
use crate::lua::report::Report;
use crate::lua::status::{Mod, ModState};
use crate::lua::vm::{Phase, Vm};
use crate::problem::Problem;
use crate::services::load_order::Manifests;
use crate::services::package::Package;
use crate::sim::World;
use crate::sim::hook::events::Load;

impl Host {
    /// Returns whether the package is now the running version.
    pub(super) fn start(
        &self,
        world: &mut World,
        one: &Mod,
        package: Rc<Package>,
        manifests: &Manifests<'_>,
    ) -> bool {
        let was_fresh = one.fresh.replace(false);
        if let Some(problem) = self.unmet(&package, manifests) {
            // A waiting mod is tried at every settling, and the same problem is reported only once.
            if was_fresh || one.problem.borrow().as_ref() != Some(&problem) {
                self.refuse(one, problem);
            }
            match one.vm() {
                // The running version stays, and the new one is tried again at the next settling.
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
                // The trial may have put the new version's content in.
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
        // Layering touches the whole world, so an edit of the code alone skips it.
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

    pub(in crate::lua) fn activate(&self, world: &mut World, vm: &Vm, reload: bool) {
        // Before the rewiring, which takes in only the VMs that are live.
        vm.phase.set(Phase::Starting);
        self.rewire(world);
        // The mod may have saved timers that are overdue.
        self.wake_at(0);
        commands::report_clashes(self, world, vm, None);
        self.tell_only(world, vm, &mut Load { reload });
        // The mod may have been suspended during its own `onLoad`.
        if vm.is_live() {
            vm.phase.set(Phase::Running);
        }
    }

    pub(super) fn refuse(&self, one: &Mod, problem: Problem) {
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
}
