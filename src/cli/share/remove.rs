//! `modgrove remove`

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use walkdir::WalkDir;

use super::Target;
use crate::cli::Outcome;
use crate::cli::output::say_lines;
use crate::share::Installed;
use crate::text::did_you_mean;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The mods' names
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Removes them even if other mods need them; those then wait
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    target: Target,
}

pub(in crate::cli) fn run(args: &Args) -> Outcome {
    let mut installed = args.target.open()?;
    let names: BTreeSet<_> = args.names.iter().map(|name| name.to_lowercase()).collect();
    for name in &names {
        // A mod whose folder was deleted by hand can still be taken out of the lock.
        if installed.place(name).is_none() && !installed.lock.mods.contains_key(name) {
            let hint = did_you_mean(name, installed.manifests.keys());
            bail!("there is no mod {name:?}{hint}");
        }
    }
    let mut needs = Vec::new();
    let mut uses = Vec::new();
    for (user, manifest) in &installed.manifests {
        // What a mod needs does not matter if it is being removed too.
        for name in names.iter().filter(|_| !names.contains(user)) {
            if manifest.depends.contains_key(name) {
                needs.push(format!("{user} depends on {name}"));
            } else if manifest.optional_depends.contains_key(name) {
                uses.push(format!("{user} used {name}, and goes on without it."));
            }
        }
    }
    if !needs.is_empty() && !args.force {
        let needs = needs.join(", ");
        bail!("nothing was removed: {needs}; remove those too, or give --force");
    }
    for name in &names {
        remove(&mut installed, name)?;
    }
    for need in needs {
        say_lines(&format!("{need}, and waits until it is back."));
    }
    say_lines(&uses.join("\n"));
    Ok(true)
}

fn remove(installed: &mut Installed, name: &str) -> anyhow::Result<()> {
    let mut kept = Vec::new();
    // A folder and a script may both have the name.
    while let Some(place) = installed.place(name) {
        let moved = move_out(installed, &place);
        kept.push(moved.with_context(|| format!("{} cannot be removed", place.display()))?);
    }
    installed.lock.mods.remove(name);
    installed.save_lock()?;
    say_lines(&format!(
        "Removed {name}. Its storage, timers and settings are kept."
    ));
    for kept in kept {
        say_lines(&format!("Its files are now in {}.", kept.display()));
    }
    if installed
        .manifests
        .get(name)
        .is_some_and(|own| own.fail_closed)
    {
        say_lines(&format!(
            "It is fail_closed, so a running server keeps it until you type `disable {name}`."
        ));
    }
    Ok(())
}

/// Files are never deleted, since they may be the only copy of somebody's work.
fn move_out(installed: &Installed, place: &Path) -> anyhow::Result<PathBuf> {
    let removed = installed.folder.path("data").join("removed");
    fs::create_dir_all(&removed)?;
    let file_name = place.file_name().unwrap_or_default().to_string_lossy();
    let mut kept = removed.join(&*file_name);
    for twin in 2.. {
        if kept.symlink_metadata().is_err() {
            break;
        }
        kept = removed.join(format!("{file_name}-{twin}"));
    }
    if fs::rename(place, &kept).is_ok() {
        return Ok(kept);
    }
    // The two folders are on different file systems.
    if place.is_file() {
        fs::copy(place, &kept)?;
        fs::remove_file(place)?;
        return Ok(kept);
    }
    for entry in WalkDir::new(place).follow_links(true) {
        let entry = entry?;
        let copy = kept.join(entry.path().strip_prefix(place)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), copy)?;
        }
    }
    fs::remove_dir_all(place)?;
    Ok(kept)
}
