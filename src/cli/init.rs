//! `modgrove init`

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::output::say;
use super::write::{create, unwritable, write_settings};
use super::{Outcome, types};
use crate::folder::{Folder, LAYOUT, SETTINGS, Sources};
use crate::problem::Problem;
use crate::services::permissions;
use crate::services::source::ModSource;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/mods");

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
}

pub(super) fn run(Args { dir }: &Args) -> Outcome {
    std::fs::create_dir_all(dir).map_err(|error| unwritable(dir, &error))?;
    let (folder, mut made, mut kept) = (
        Folder::new(dir, Sources::default())?,
        Vec::new(),
        Vec::new(),
    );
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
    for bundled in BUNDLED.dirs() {
        let name = bundled.path().to_string_lossy();
        let is_new = ModSource::read(&folder.mods_dir(), &name, None).is_none();
        if is_new {
            unpack(bundled, &folder.mods_dir())?;
        }
        note(format!("mods/{name}"), is_new);
    }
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
    let enter = if dir == Path::new(".") {
        String::new()
    } else {
        format!("cd {}, then ", dir.display())
    };
    say!("Next: {enter}`modgrove run`, or `modgrove new NAME` for a mod of your own.");
    Ok(true)
}

fn unpack(dir: &Dir<'_>, into: &Path) -> Result<(), Problem> {
    dir.dirs().try_for_each(|dir| unpack(dir, into))?;
    dir.files()
        .try_for_each(|file| create(&into.join(file.path()), file.contents()).map(drop))
}
