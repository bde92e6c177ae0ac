//! The steps that new versions must pass, and what is printed about each.

use std::path::Path;

use anyhow::{Result, bail};

use crate::cli::check::{mod_problems, tally};
use crate::cli::output::{BAD, GOOD, say, say_lines, show_problems};
use crate::cli::{replay, test};
use crate::folder::Sources;
use crate::problem::Problem;
use crate::services::source::label;
use crate::share::{Installed, Plan, Staging, trial};

/// What one step found.
pub(super) struct Verdict {
    is_well: bool,
    step: &'static str,
    summary: String,
    details: Vec<String>,
}

impl Verdict {
    /// Prints it, and returns whether all was well.
    pub(super) fn show(&self) -> bool {
        let (word, colour) = if self.is_well {
            ("ok  ", GOOD)
        } else {
            ("FAIL", BAD)
        };
        say!("{colour}{word}{colour:#} {}: {}", self.step, self.summary);
        for line in self.details.iter().flat_map(|detail| detail.lines()) {
            say_lines(&format!("     {line}"));
        }
        self.is_well
    }
}

/// Loads the server's mods with the new versions among them, as `modgrove check` would.
pub(super) fn check(installed: &Installed, staging: &Staging, plan: &Plan) -> Result<Verdict> {
    let mut problems = Vec::new();
    let mut loaded = installed.folder.load(&mut problems);
    problems.retain(Problem::is_error);
    if !show_problems(&problems) {
        bail!("no mod can be tried until that is mended");
    }
    let mut before = mod_problems(&installed.folder, &loaded);
    // The manifest of a mod that cannot start is named alike in both versions.
    let is_replaced = |problem: &Problem| {
        let mut names = plan.mods.keys();
        names.any(|name| {
            let live = label(&installed.folder.mods_dir().join(name));
            let settings = label(&installed.folder.path("config").join(format!("{name}.toml")));
            let own_files = [
                live,
                settings,
                format!("mods/{name}"),
                format!("config/{name}.toml"),
            ];
            let file = problem.file.to_lowercase();
            own_files
                .iter()
                .any(|own| Path::new(&file).starts_with(own.to_lowercase()))
        })
    };
    before.retain(|problem| !(problem.is_error() && is_replaced(problem)));
    loaded.mods = trial::mods_after(installed, staging, plan);
    let mut problems = mod_problems(&installed.folder, &loaded);
    // What was wrong already is not held against the new versions.
    problems.retain(|problem| !before.contains(problem));

    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let line = |problem: &Problem| {
        let word = if problem.is_error() {
            "error"
        } else {
            "warning"
        };
        staging.tidy(&format!("{word}: {problem}"))
    };
    Ok(Verdict {
        is_well: errors == 0,
        step: "check",
        summary: tally(&problems),
        details: problems.iter().map(line).collect(),
    })
}

pub(super) fn test(
    installed: &Installed,
    staging: &Staging,
    plan: &Plan,
    sources: &Sources,
) -> Result<Verdict> {
    let Some(setup) = test::setup(sources) else {
        bail!("no test can run until that is mended");
    };
    let run = trial::test(installed, staging, plan, &setup)?;
    let mut details = Vec::new();
    for outcome in &run.failed {
        details.push(format!("✗ {}: {}", outcome.file, outcome.name));
        for failure in outcome.failure.iter() {
            details.extend(
                failure
                    .lines(false)
                    .iter()
                    .map(|line| format!("    {line}")),
            );
        }
    }
    for outcome in &run.failed_before {
        let test = format!("{}: {}", outcome.file, outcome.name);
        details.push(format!(
            "not counted, as it fails with the old version too: {test}"
        ));
    }
    Ok(Verdict {
        is_well: run.failed.is_empty(),
        step: "tests",
        summary: format!("{} passed, {} failed", run.passed, run.failed.len()),
        details: details.iter().map(|line| staging.tidy(line)).collect(),
    })
}

/// Other outcomes are the operator's to judge. Only a fault that the recording lacks is a failure.
pub(super) fn replay(
    installed: &Installed,
    staging: &Staging,
    plan: &Plan,
    file: &Path,
) -> Result<Verdict> {
    let mods = trial::mods_after(installed, staging, plan);
    let replay::Compared {
        recorded,
        comparison,
        ..
    } = replay::compare(file, mods)?;
    if let Some(tick) = recorded.divergence() {
        bail!(
            "{} diverges at tick {tick} even with its own mods, so it shows nothing; \
             make a new recording",
            file.display()
        );
    }
    let mut affected = installed.dependents(&plan.mods.keys().cloned().collect());
    affected.extend(plan.mods.keys().cloned());
    let faults: Vec<_> = affected
        .iter()
        .filter_map(|name| comparison.new_fault(name))
        .collect();
    let summary = match faults.len() {
        0 => "no new faults".to_owned(),
        1 => "1 mod faults more than it did".to_owned(),
        count => format!("{count} mods fault more than they did"),
    };
    let is_well = faults.is_empty();
    let mut details = faults;
    details.push(comparison.finish(&recorded));
    Ok(Verdict {
        is_well,
        step: "replay",
        summary,
        details: details.iter().map(|line| staging.tidy(line)).collect(),
    })
}
