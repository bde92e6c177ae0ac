//! `modgrove new`

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::Outcome;
use super::output::say;
use super::write::{create, write_settings};
use crate::folder::{Folder, Sources};
use crate::services::source::{ModSource, is_valid_name};
use crate::text::find_child;

const FILES: [(&str, &str); 3] = [
    ("mod.toml", include_str!("templates/mod.toml")),
    (
        "tests/NAME.test.lua",
        include_str!("templates/mod.test.lua"),
    ),
    ("init.lua", include_str!("templates/init.lua")),
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// The mod's name: letters, digits, - and _
    name: String,
    /// The folder that holds the mods [default: mods]
    #[arg(long, value_name = "DIR")]
    mods: Option<PathBuf>,
}

pub(super) fn run(Args { name, mods }: &Args) -> Outcome {
    ensure!(
        is_valid_name(name),
        "{name:?} cannot name a mod; use only letters, digits, - and _"
    );
    let name = name.to_lowercase();
    let mods = mods
        .clone()
        .unwrap_or(Folder::new(Path::new("."), Sources::default())?.mods_dir());
    // The name may be taken by a folder that is no mod, or by a mod that is one script.
    let is_free =
        find_child(&mods, &name).is_none() && ModSource::read(&mods, &name, None).is_none();
    ensure!(
        is_free,
        "{} already has a mod called {name}; pick another name",
        mods.display()
    );
    let folder = mods.join(&name);
    for (file, text) in FILES {
        create(
            &folder.join(file.replace("NAME", &name)),
            text.replace("NAME", &name).as_bytes(),
        )?;
    }
    let beside = mods.parent().unwrap_or(Path::new(""));
    let config = find_child(beside, "config").unwrap_or_else(|| beside.join("config"));
    if let Some(source) = ModSource::read(&mods, &name, None)
        && let Some(path) = write_settings(&source, &config)?
    {
        say!("Made {}, for its settings.", path.display());
    }
    say!(
        "Made {0}. Edit {1}, and run `modgrove test {0}`.",
        folder.display(),
        folder.join("init.lua").display()
    );
    Ok(true)
}
