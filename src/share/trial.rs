//! Trying new versions before they go live.
//!
//! What was wrong before, in a mod that is not being replaced, is not held against them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::installed::Installed;
use super::plan::Plan;
use super::staging::Staging;
use crate::game::Setup;
use crate::scenario::{Outcome, Suite, find_files};
use crate::services::source::ModSource;

#[derive(Default)]
pub(crate) struct TestRun {
    pub(crate) passed: usize,
    /// The failures that the new versions cause.
    pub(crate) failed: Vec<Outcome>,
    /// A dependent's tests that fail with the live versions too.
    pub(crate) failed_before: Vec<Outcome>,
}

/// The server's mods as they would be, with the operator's settings.
pub(crate) fn mods_after(
    installed: &Installed,
    staging: &Staging,
    plan: &Plan,
) -> Vec<Arc<ModSource>> {
    let config = installed.folder.path("config");
    let mut mods = installed.folder.mods();
    mods.retain(|source| !plan.mods.contains_key(source.name()));
    for name in plan.mods.keys() {
        mods.extend(ModSource::read(&staging.mods(), name, Some(&config)).map(Arc::new));
    }
    mods.sort_by(|a, b| a.name().cmp(b.name()));
    mods
}

/// Runs the tests of the new versions, and of the mods that depend on them.
pub(crate) fn test(
    installed: &Installed,
    staging: &Staging,
    plan: &Plan,
    setup: &Setup,
) -> Result<TestRun> {
    let names: BTreeSet<_> = plan.mods.keys().cloned().collect();
    let dependents = installed.dependents(&names);
    for name in &dependents {
        if let Some(place) = installed.place(name) {
            staging.copy_in(&place, name)?;
        }
    }
    let live_mods = installed.folder.mods_dir();
    let mut run = TestRun::default();
    for name in names.iter().chain(&dependents) {
        let outcomes = run_tests(&staging.mods().join(name), &live_mods, setup)?;
        let has_failures = outcomes.iter().any(|outcome| outcome.failure.is_some());
        let mut before = Vec::new();
        // Only a dependent is excused by old failures. A new version must pass all its own.
        if let Some(place) = installed.place(name)
            && has_failures
            && dependents.contains(name)
        {
            before = run_tests(&place, &live_mods, setup)?;
        }
        for outcome in outcomes {
            let fails_alike = |old: &Outcome| old.failure.is_some() && is_same_test(old, &outcome);
            if outcome.failure.is_none() {
                run.passed += 1;
            } else if before.iter().any(fails_alike) {
                run.failed_before.push(outcome);
            } else {
                run.failed.push(outcome);
            }
        }
    }
    Ok(run)
}

/// A test's mods are looked for beside its own mod first, and then in `live_mods`.
fn run_tests(folder: &Path, live_mods: &Path, setup: &Setup) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    if folder.is_dir() {
        let files = find_files(&[PathBuf::from(folder)])?;
        let suite = Arc::new(Suite::new(setup.clone(), live_mods.to_owned()));
        suite.run(&files, |_| {}, |outcome| outcomes.push(outcome));
    }
    Ok(outcomes)
}

fn is_same_test(a: &Outcome, b: &Outcome) -> bool {
    // One ran in the staging folder and one in the live folder, so their paths differ.
    a.name == b.name && Path::new(&a.file).file_name() == Path::new(&b.file).file_name()
}
