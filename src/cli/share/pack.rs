//! `modgrove pack`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use crate::cli::Outcome;
use crate::cli::output::{say_lines, show_problems};
use crate::cli::write::unwritable;
use crate::folder::{Folder, Sources};
use crate::lua::precompile;
use crate::services::package::Package;
use crate::services::source::{ModSource, find, is_mod, is_script, is_valid_name};
use crate::share::{Tree, pack};
use crate::text::{counted, decode, did_you_mean};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The mod's folder, or the name of a mod in this server's mods folder
    #[arg(default_value = ".", value_name = "MOD")]
    place: PathBuf,
    /// The zip to write [default: NAME-VERSION.zip]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(in crate::cli) fn run(args: &Args) -> Outcome {
    let place = locate(&args.place)?;
    // An earlier pack may lie in the mod's folder.
    let tree = Tree::read_without(&place, |path| path.to_lowercase().ends_with(".zip"));
    let tree = tree.with_context(|| place.display().to_string())?;
    let real = place.canonicalize()?;
    let own_name = if real.is_file() {
        real.file_stem()
    } else {
        real.file_name()
    };
    let own_name = own_name.unwrap_or_default().to_string_lossy();
    let manifest = tree.manifest(&own_name)?;
    let name = manifest.name.as_deref().unwrap_or(&own_name).to_lowercase();
    ensure!(
        is_valid_name(&name),
        "{name:?} cannot name a mod; set `name` in mod.toml, with only letters, digits, - and _"
    );
    if !is_readable(&name, &tree)? {
        bail!("nothing was packed");
    }
    let default = match &manifest.version {
        Some(version) => format!("{name}-{version}.zip"),
        None => format!("{name}.zip"),
    };
    let output = args.output.clone().unwrap_or(default.into());
    std::fs::write(&output, pack(&name, &tree)?).map_err(|error| unwritable(&output, &error))?;
    say_lines(&format!(
        "Wrote {}: {}, {}",
        output.display(),
        counted(tree.files().count(), "file"),
        tree.checksum()
    ));
    Ok(true)
}

fn locate(given: &Path) -> anyhow::Result<PathBuf> {
    if is_mod(given) || given.is_file() && is_script(given) {
        return Ok(given.to_owned());
    }
    let name = given.to_string_lossy().to_lowercase();
    let mods = find(&Folder::new(Path::new("."), Sources::default())?.mods_dir());
    match mods.get(&name) {
        Some(places) => Ok(places[0].clone()),
        None => bail!(
            "{} is neither a folder with an init.lua nor a mod's name{}",
            given.display(),
            did_you_mean(&name, mods.keys())
        ),
    }
}

/// Whether the scripts compile and the other files can be read. Prints what is wrong.
fn is_readable(name: &str, tree: &Tree) -> anyhow::Result<bool> {
    let mut source = ModSource::empty(name);
    for (path, bytes) in tree.files() {
        if is_script(Path::new(path)) || path.to_lowercase().ends_with(".toml") {
            source = source.with_file(path, &decode(bytes).context(path.to_owned())?);
        }
    }
    let mut problems = precompile(&source);
    problems.extend(Package::parse(Arc::new(source)).err());
    Ok(show_problems(&problems))
}
