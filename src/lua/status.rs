//! A mod across its versions, and how it is doing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::dispatch::guards;
use super::routes::Claim;
use super::vm::{Phase, Vm};
use crate::problem::Problem;
use crate::services::package::{Manifest, Package};
use crate::services::source::{MANIFEST, ModSource};
use crate::sim::mod_data::ModName;

/// A mod, across its versions.
pub(crate) struct Mod {
    pub(crate) name: ModName,
    /// The newest source, unless the mod has been removed.
    pub(super) source: RefCell<Option<Arc<ModSource>>>,
    pub(super) package: RefCell<Option<Rc<Package>>>,
    /// Whether the newest source is yet to be tried.
    pub(super) fresh: Cell<bool>,
    pub(super) vm: RefCell<Option<Rc<Vm>>>,
    pub(super) state: Cell<ModState>,
    pub(super) problem: RefCell<Option<Problem>>,
    /// What a `fail_closed` mod guarded when it had to stop for a dependency.
    pub(super) guards: RefCell<Vec<Rc<Claim>>>,
}

/// Whether a mod runs, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ModState {
    /// Its handlers run. With a problem, they are those of an earlier version.
    Running,
    /// No version of it has loaded.
    Failed,
    /// It needs a mod that is not running.
    Waiting,
    /// It ran out of steps, time or memory too often.
    Suspended,
    /// An operator turned it off.
    Disabled,
}

/// How a mod is doing. The figures are those of the version that is loaded.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModStatus {
    /// Its name.
    pub name: String,
    /// Its version, if it states one.
    pub version: Option<String>,
    /// Whether it runs.
    pub state: ModState,
    /// Whether what it guards is refused when it fails.
    pub fail_closed: bool,
    /// Why its newest source is not running.
    pub problem: Option<Problem>,
    /// The size of its VM, in bytes.
    pub memory: usize,
    /// Calls into it.
    pub calls: u64,
    /// The time that they took, estimated from a sample.
    pub time: Duration,
    /// How many of them failed.
    pub faults: u64,
}

impl Mod {
    pub(crate) fn vm(&self) -> Option<Rc<Vm>> {
        self.vm.borrow().clone()
    }

    pub(crate) fn source(&self) -> Option<Arc<ModSource>> {
        self.source.borrow().clone()
    }

    /// Has the newest source tried again.
    pub(crate) fn refresh(&self) {
        self.fresh.set(true);
    }

    pub(crate) fn status(&self) -> ModStatus {
        let vm = self.vm();
        let probes: Vec<_> = vm
            .iter()
            .flat_map(|vm| {
                vm.registry
                    .borrow()
                    .probes
                    .values()
                    .cloned()
                    .collect::<Vec<_>>()
            })
            .collect();
        let written = || {
            self.source()
                .map(|source| Manifest::as_far_as_readable(&source))
                .unwrap_or_default()
        };
        let manifest = vm
            .as_ref()
            .map_or_else(written, |vm| vm.package.manifest.clone());
        ModStatus {
            name: self.name.to_string(),
            version: manifest.version.map(|version| version.to_string()),
            state: if self.is_suspended() {
                ModState::Suspended
            } else {
                self.state.get()
            },
            fail_closed: manifest.fail_closed,
            problem: self.problem.borrow().clone(),
            memory: vm.as_ref().map_or(0, |vm| vm.lua.used_memory()),
            calls: probes.iter().map(|probe| probe.calls.get()).sum(),
            time: probes.iter().map(|probe| probe.time.get()).sum(),
            faults: vm.map_or(0, |vm| vm.faults.get()),
        }
    }

    /// The claims that stand in for the mod while it cannot run.
    pub(super) fn guards(&self) -> Vec<Rc<Claim>> {
        if self.is_suspended() {
            self.vm().as_deref().map(guarded).unwrap_or_default()
        } else {
            self.guards.borrow().clone()
        }
    }

    /// Refuses a version that would lift the mod's guards without saying so, as an empty or cut-off
    /// file does. Its top level has run.
    pub(super) fn check_still_guards(&self, new: &Vm) -> Result<(), Problem> {
        let source = &new.package.source;
        let Some((_, init)) = source.script("init") else {
            return Ok(());
        };
        let is_fail_closed = new.package.manifest.fail_closed;
        let manifest = source.files.get(MANIFEST);
        let has_manifest = manifest.is_some_and(|file| !file.text.trim().is_empty());
        let has_opted_out = has_manifest && !is_fail_closed;
        let was_guarding = !self.guards.borrow().is_empty()
            || self.vm().is_some_and(|old| !guarded(&old).is_empty());
        let is_empty = is_fail_closed && init.text.trim().is_empty();
        let has_no_handlers = new.registry.borrow().handlers.is_empty();
        if is_empty || was_guarding && has_no_handlers && !has_opted_out {
            let message = format!(
                "this version of a fail_closed mod has no handlers, so it would guard nothing; \
                 restore its files, or run `disable {}`",
                self.name
            );
            return Err(Problem::error(&init.label, message));
        }
        Ok(())
    }

    pub(super) fn is_suspended(&self) -> bool {
        self.vm()
            .is_some_and(|vm| vm.phase.get() == Phase::Suspended)
    }

    /// The newest version that parses.
    pub(super) fn package(&self) -> Option<Rc<Package>> {
        self.package.borrow().clone()
    }
}

/// The claims of a `fail_closed` mod on hooks that can refuse.
pub(super) fn guarded(vm: &Vm) -> Vec<Rc<Claim>> {
    vm.registry
        .borrow()
        .handlers
        .iter()
        .filter(|handler| guards(vm, handler))
        .map(|handler| handler.claim.clone())
        .collect()
}
