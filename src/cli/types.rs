//! `modgrove types`

use std::path::{Path, PathBuf};

use super::Outcome;
use super::output::say;
use super::write::{create, overwrite, unwritable};
use crate::folder::{Folder, Sources};
use crate::lua::manual;
pub(super) use crate::lua::manual::definitions;
use crate::text;

pub(super) const DEFINITIONS: &str = "types/modgrove.d.lua";
pub(super) const SETTINGS: &str = ".luarc.json";
pub(super) const SETTINGS_TEXT: &str = include_str!("templates/luarc.json");
/// What version 0.1.0 wrote, which flags backtick strings and `//`.
const FIRST_SETTINGS: &str = include_str!("templates/luarc-0.1.0.json");

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder that you open in your editor
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Writes the reference pages hooks.md and api.md there instead
    #[arg(long)]
    markdown: bool,
}

pub(super) fn run(Args { dir, markdown }: &Args) -> Outcome {
    // The pages need no server around them.
    if *markdown {
        std::fs::create_dir_all(dir).map_err(|error| unwritable(dir, &error))?;
    }
    let folder = Folder::new(dir, Sources::default())?;
    let files = match markdown {
        true => vec![
            ("hooks.md", manual::hooks_page()),
            ("api.md", manual::api_page()),
        ],
        false => vec![(DEFINITIONS, definitions())],
    };
    for (path, text) in files.iter().map(|(name, text)| (folder.path(name), text)) {
        overwrite(&path, text)?;
        say!("Wrote {}", path.display());
    }
    if !markdown {
        write_settings(&folder.path(SETTINGS))?;
    }
    Ok(true)
}

/// Writes the editor's settings, unless the user has made them their own.
fn write_settings(path: &Path) -> Outcome {
    let is_untouched = text::read(path).is_ok_and(|text| text.lines().eq(FIRST_SETTINGS.lines()));
    if is_untouched {
        overwrite(path, SETTINGS_TEXT)?;
    }
    if is_untouched || create(path, SETTINGS_TEXT.as_bytes())? {
        say!("Wrote {}", path.display());
    } else {
        let remedy = "its \"workspace.library\" must list \"types\"";
        say!("Kept {}; {remedy}", path.display());
    }
    Ok(true)
}
