//! `modgrove install`

use anyhow::{Context, bail, ensure};

use super::{Target, origin, titled};
use crate::cli::Outcome;
use crate::cli::output::{say, say_lines};
use crate::share::{Fetched, Installed, Kind, Locked, Plan, Staging, Wanted};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    target: Target,
}

pub(in crate::cli) fn run(args: &Args) -> Outcome {
    let mut installed = args.target.open()?;
    ensure!(
        !installed.folder.text("mods.lock")?.trim().is_empty(),
        "mods.lock is missing or empty; copy one from a server, or use `modgrove add SOURCE`"
    );
    let mut plan = Plan::default();
    for (name, locked) in &installed.lock.mods {
        if installed.checksum(name).as_ref() != Some(&locked.checksum) {
            let fetched = fetch_exactly(&installed, name, locked);
            let fetched = fetched.context("nothing was installed")?;
            plan.mods.insert(name.clone(), fetched);
        }
    }
    if plan.mods.is_empty() {
        say!("Every mod is as mods.lock says.");
        return Ok(true);
    }
    Staging::of(&plan, &installed)?.swap(&plan, &mut installed)?;
    for (name, Fetched { locked, .. }) in &plan.mods {
        say_lines(&format!(
            "Installed {}, {}",
            titled(name, locked),
            origin(locked)
        ));
    }
    Ok(true)
}

fn fetch_exactly(installed: &Installed, name: &str, locked: &Locked) -> anyhow::Result<Fetched> {
    if installed.has_local_edits(name) {
        bail!(
            "{name} has local edits, which are never overwritten; move it out of the mods folder"
        );
    }
    let wanted = locked
        .commit
        .clone()
        .map_or(Wanted::Newest(Vec::new()), Wanted::Rev);
    let mut fetched = locked
        .source()
        .fetch(&installed.folder.dir, Some(name), &wanted)?;
    if fetched.locked.checksum != locked.checksum {
        let cause = match locked.kind {
            Kind::Bundled => "this version of Modgrove bundles another",
            _ => "its source has changed",
        };
        bail!(
            "{name} does not have the checksum in mods.lock: {cause}; \
             to take that one, run `modgrove update {name}`"
        );
    }
    // Fetching by commit has set `rev`, which would pin the mod for later updates.
    fetched.locked = locked.clone();
    Ok(fetched)
}
