//! `modgrove add`

use anyhow::bail;

use super::{Target, origin, titled, trial};
use crate::cli::Outcome;
use crate::cli::output::say_lines;
use crate::cli::write::write_settings;
use crate::services::source::ModSource;
use crate::share::{Plan, Source, Staging, Wanted};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A git URL, a zip (a file or a URL), a folder, or a bundled mod's name
    source: String,
    /// A tag, branch or commit, in place of the newest version tag. Updates keep to it
    #[arg(long)]
    rev: Option<String>,
    /// Installs it under this name
    #[arg(long)]
    name: Option<String>,
    /// Adds it even if it does not load yet, as when it needs settings first
    #[arg(long)]
    no_check: bool,
    #[command(flatten)]
    target: Target,
}

pub(in crate::cli) fn run(args: &Args) -> Outcome {
    let mut installed = args.target.open()?;
    let server = &installed.folder.dir;
    let source = Source::parse(&args.source, server, args.rev.is_some())?;
    let wanted = args
        .rev
        .clone()
        .map_or(Wanted::Newest(Vec::new()), Wanted::Rev);
    let fetched = source.fetch(server, args.name.as_deref(), &wanted)?;
    let name = fetched.name.clone();
    if let Some(place) = installed.place(&name) {
        let remedy = match installed.lock.mods.contains_key(&name) {
            true => format!("replace it with `modgrove update {name} --from SOURCE`"),
            false => format!("put it away with `modgrove remove {name}`"),
        };
        bail!(
            "{} exists already; {remedy}, or give this mod another --name",
            place.display()
        );
    }
    let mut plan = Plan::default();
    plan.add(&installed, fetched)?;
    let staging = Staging::of(&plan, &installed)?;
    if !args.no_check && !trial::check(&installed, &staging, &plan)?.show() {
        bail!("{name} was not added, since it fails `check`; --no-check adds it all the same");
    }
    // The plan may also hold a newer version of a dependency that is here already.
    let before = installed.manifests.clone();
    staging.swap(&plan, &mut installed)?;
    for (name, fetched) in &plan.mods {
        let verb = if before.contains_key(name) {
            "Updated to"
        } else {
            "Added"
        };
        let title = titled(name, &fetched.locked);
        say_lines(&format!("{verb} {title}, {}", origin(&fetched.locked)));
        let folder = &installed.folder;
        if let Some(source) = ModSource::read(&folder.mods_dir(), name, None)
            && let Some(file) = write_settings(&source, &folder.path("config"))?
        {
            say_lines(&format!("Its settings are explained in {}", file.display()));
        }
    }
    Ok(true)
}
