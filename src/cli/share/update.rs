//! `modgrove update`

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};

use super::trial::{self, Verdict};
use super::{Target, origin, titled};
use crate::cli::Outcome;
use crate::cli::output::{complain, say, say_lines};
use crate::services::load_order;
use crate::share::{Fetched, Installed, Kind, Plan, Source, Staging, Wanted, bundled};
use crate::text::did_you_mean;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The mods to update [default: all that were added or are bundled]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Takes the mod from this source from now on, such as a newer zip
    #[arg(long, value_name = "SOURCE", requires = "names")]
    from: Option<String>,
    /// Takes this tag, branch or commit, and keeps to it from now on
    #[arg(long, requires = "names")]
    rev: Option<String>,
    /// Goes back to following version tags, after --rev
    #[arg(long, conflicts_with = "rev")]
    latest: bool,
    /// Also plays a recording against the new versions, and shows what would change
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Does everything but the swap
    #[arg(long)]
    dry_run: bool,
    /// Leaves out the tests
    #[arg(long)]
    no_tests: bool,
    #[command(flatten)]
    target: Target,
}

pub(in crate::cli) fn run(args: &Args) -> Outcome {
    ensure!(
        args.names.len() == 1 || args.from.is_none() && args.rev.is_none(),
        "--from and --rev are for one mod at a time"
    );
    let installed = args.target.open()?;
    // Before the update, which writes the lock file whose absence this goes by.
    let news = unseen_bundled_mods(&installed);
    let is_well = update(args, installed)?;
    if args.names.is_empty() && !news.is_empty() {
        say!("These bundled mods are not here: {}.", news.join(", "));
        say!("`modgrove add NAME` installs one.");
    }
    Ok(is_well)
}

/// What a folder of version 0.1.0 lacks. It is known by having bundled mods, but no lock file.
fn unseen_bundled_mods(installed: &Installed) -> Vec<&'static str> {
    let has_bundled = installed.manifests.keys().any(|name| bundled::has(name));
    if !has_bundled || installed.folder.path("mods.lock").exists() {
        return Vec::new();
    }
    bundled::names()
        .filter(|name| installed.place(name).is_none())
        .collect()
}

fn update(args: &Args, mut installed: Installed) -> Outcome {
    let mut is_well = true;
    let mut plan = Plan::default();
    let mut changed = Vec::new();
    // Dependents first, since their new versions say what they need of the others.
    for name in names_in_order(args, &installed)?.into_iter().rev() {
        match extend(args, &mut installed, &mut plan, &name) {
            Ok(true) => changed.push(name),
            Ok(false) => {}
            Err(error) => {
                complain(&error.context(format!("{name} was not updated")));
                is_well = false;
            }
        }
    }
    // Keeps what needs no swap: adopted mods, and a new source or rev with the same files.
    if !args.dry_run {
        installed.save_lock()?;
    }
    if plan.mods.is_empty() {
        if is_well {
            say!("Nothing to update.");
        }
        return Ok(is_well);
    }
    if put_in(args, &mut installed, &plan)? {
        return Ok(is_well);
    }
    // One bad update must not hold back the others.
    if changed.len() > 1 {
        say!("\nTrying each by itself.");
        // Dependencies first, so that each is tried with those that have gone in.
        for name in changed.iter().rev() {
            let mut plan = Plan::default();
            match extend(args, &mut installed, &mut plan, name) {
                Ok(true) => _ = put_in(args, &mut installed, &plan)?,
                Ok(false) => {}
                Err(error) => complain(&error.context(format!("{name} was not updated"))),
            }
        }
    }
    Ok(false)
}

/// The mods to look at, dependencies first.
fn names_in_order(args: &Args, installed: &Installed) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for name in args.names.iter().map(|name| name.to_lowercase()) {
        if !installed.lock.mods.contains_key(&name) && !bundled::has(&name) {
            if installed.place(&name).is_none() {
                let hint = did_you_mean(&name, installed.manifests.keys());
                bail!("there is no mod {name:?}{hint}");
            }
            bail!("{name} is not in mods.lock, so it has no source; it is taken to be your own");
        }
        names.push(name);
    }
    if args.names.is_empty() {
        // A mod whose folder has been deleted stays away.
        for name in installed.manifests.keys() {
            if installed.lock.mods.contains_key(name) {
                names.push(name.clone());
            } else if bundled::has(name) {
                say_lines(&format!(
                    "Kept {name}: it is edited, or is not the bundled mod."
                ));
            }
        }
    }
    let manifests = installed.manifests.iter();
    let manifests = manifests.map(|(name, manifest)| (name.as_str(), manifest));
    let order = load_order::sort(&manifests.collect());
    names.sort_by_key(|name| order.iter().position(|other| other == name));
    Ok(names)
}

/// Adds a mod's update to the plan, if it has one. After an error the plan is as it was.
fn extend(args: &Args, installed: &mut Installed, plan: &mut Plan, name: &str) -> Result<bool> {
    // A dependent's update has brought it in already.
    if plan.mods.contains_key(name) {
        return Ok(true);
    }
    let fetched = fetch(args, installed, plan, name)?;
    if let Some(newer) = &fetched.passed_over {
        say_lines(&format!(
            "{name} {newer} is out, but a mod here needs an older one."
        ));
    }
    if installed.checksum(name).as_ref() == Some(&fetched.locked.checksum) {
        installed.lock.mods.insert(name.to_owned(), fetched.locked);
        return Ok(false);
    }
    if let Some(present) = installed.manifests.get(name) {
        let locked = installed.lock.mods.get(name);
        if locked.is_some_and(|locked| locked.checksum == fetched.locked.checksum)
            && installed.has_local_edits(name)
        {
            say_lines(&format!(
                "Kept {name}: it has local edits, and no newer version."
            ));
            return Ok(false);
        }
        installed.refuse_if_edited(name)?;
        let is_chosen = args.rev.is_some() || args.from.is_some() || args.latest;
        if fetched.manifest.version() < present.version() && !is_chosen {
            say_lines(&format!(
                "Kept {name}: its source has only an older version."
            ));
            return Ok(false);
        }
    }
    // `add` may fail partway, with the mod and some of its dependencies in the plan.
    let planned: Vec<_> = plan.mods.keys().cloned().collect();
    if let Err(error) = plan.add(installed, fetched) {
        plan.mods.retain(|name, _| planned.contains(name));
        return Err(error);
    }
    Ok(true)
}

fn fetch(args: &Args, installed: &Installed, plan: &Plan, name: &str) -> Result<Fetched> {
    let server = &installed.folder.dir;
    let locked = installed.lock.mods.get(name);
    let source = match (&args.from, locked) {
        (Some(text), _) => Source::parse(text, server, args.rev.is_some())?,
        (None, Some(locked)) => locked.source(),
        (None, None) => Source::bundled(name),
    };
    ensure!(
        args.rev.is_none() || source.kind == Kind::Git,
        "it is not from a git repository, so --rev does not apply to it"
    );
    // A pinned revision belongs to the old source, so --from drops it too.
    let keeps_rev = !args.latest && args.from.is_none();
    let kept_rev = locked
        .filter(|_| keeps_rev)
        .and_then(|locked| locked.rev.clone());
    let wanted = match args.rev.clone().or(kept_rev) {
        Some(rev) => Wanted::Rev(rev),
        None => Wanted::Newest(plan.ranges(installed, name)),
    };
    source.fetch(server, Some(name), &wanted)
}

/// Tries the plan, and swaps it in if every step passes. Returns whether they did.
fn put_in(args: &Args, installed: &mut Installed, plan: &Plan) -> Result<bool> {
    for (name, Fetched { locked, .. }) in &plan.mods {
        let old = installed
            .manifests
            .get(name)
            .and_then(|own| own.version.as_ref());
        let old = old.map_or(String::new(), |old| format!(" in place of {old}"));
        say_lines(&format!(
            "Trying {}{old}, {}",
            titled(name, locked),
            origin(locked)
        ));
    }
    let staging = Staging::of(plan, installed)?;
    let passes = |verdict: Result<Verdict>| match verdict {
        Ok(verdict) => Ok(verdict.show()),
        Err(error) => Err(anyhow!("nothing was updated: {error:#}")),
    };
    let mut is_well = passes(trial::check(installed, &staging, plan))?;
    if is_well && !args.no_tests {
        is_well = passes(trial::test(installed, &staging, plan, &args.target.sources))?;
    }
    if is_well && let Some(file) = &args.replay {
        is_well = passes(trial::replay(installed, &staging, plan, file))?;
    }
    let mut titles = Vec::new();
    for (name, fetched) in &plan.mods {
        titles.push(titled(name, &fetched.locked));
    }
    let titles = titles.join(", ");
    if !is_well {
        say_lines(&format!("Refused {titles}. The old version stays."));
    } else if args.dry_run {
        say_lines(&format!("Would update to {titles}. Nothing has changed."));
    } else {
        staging.swap(plan, installed)?;
        say_lines(&format!("Updated to {titles}."));
    }
    Ok(is_well)
}
