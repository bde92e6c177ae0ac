//! `modgrove init`

use std::path::{Path, PathBuf};

use super::output::say;
use super::write::{create, unwritable, write_settings};
use super::{Outcome, types};
use crate::folder::{Folder, LAYOUT, SETTINGS, Sources};
use crate::services::permissions;
use crate::services::source::ModSource;
use crate::share::{Installed, bundled};

const FILES: [(&str, &str); 3] = [
    (SETTINGS, include_str!("templates/modgrove.toml")),
    (
        permissions::FILE,
        include_str!("templates/permissions.toml"),
    ),
    (LAYOUT, include_str!("templates/world.toml")),
];

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to make or fill; nothing in it is overwritten
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Installs every bundled mod, and not just those that suit a new server
    #[arg(long)]
    all: bool,
}

pub(super) fn run(Args { dir, all }: &Args) -> Outcome {
    std::fs::create_dir_all(dir).map_err(|error| unwritable(dir, &error))?;
    let folder = Folder::new(dir, Sources::default())?;
    let mut made = Vec::new();
    let mut kept = Vec::new();
    let mut left_out = Vec::new();
    let mut note = |name: String, is_new: bool| {
        if is_new {
            made.push(name)
        } else {
            kept.push(name)
        }
    };
    for (name, text) in FILES.into_iter().chain([
        (types::SETTINGS, types::SETTINGS_TEXT),
        (types::DEFINITIONS, &types::definitions()),
    ]) {
        note(
            name.to_owned(),
            create(&folder.path(name), text.as_bytes())?,
        );
    }
    for name in bundled::names() {
        let is_new = ModSource::read(&folder.mods_dir(), name, None).is_none();
        if is_new && !all && !bundled::is_starter(name) {
            left_out.push(name);
            continue;
        }
        if is_new {
            for (path, bytes) in bundled::tree(name)?.files() {
                create(&folder.mods_dir().join(name).join(path), bytes)?;
            }
        }
        note(format!("mods/{name}"), is_new);
    }
    // Reading enters the unedited bundled mods in the lock, so that `update` knows them.
    Installed::read(folder.clone())?.save_lock()?;
    for empty in ["config", "content"].map(|name| folder.path(name)) {
        std::fs::create_dir_all(&empty).map_err(|error| unwritable(&empty, &error))?;
    }
    for source in ModSource::read_all(&folder.mods_dir(), None) {
        write_settings(&source, &folder.path("config"))?;
    }
    for (verb, names) in [("Made", made), ("Kept", kept)]
        .iter()
        .filter(|(_, names)| !names.is_empty())
    {
        say!("{verb} {}", names.join(", "));
    }
    say!("Each mod's settings are explained in its file under config/.");
    if !left_out.is_empty() {
        say!(
            "More mods, for `modgrove add NAME`: {}",
            left_out.join(", ")
        );
    }
    let enter = if dir == Path::new(".") {
        String::new()
    } else {
        format!("cd {}, then ", dir.display())
    };
    say!("Next: {enter}`modgrove run`, or `modgrove new NAME` for a mod of your own.");
    Ok(true)
}
