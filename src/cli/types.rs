//! `modgrove types`

use std::path::PathBuf;

use super::Outcome;
use super::output::say;
use super::write::{create, overwrite};
use crate::folder::{Folder, Sources};
use crate::lua::manual;
pub(super) use crate::lua::manual::definitions;

pub(super) const DEFINITIONS: &str = "types/modgrove.d.lua";
pub(super) const SETTINGS: &str = ".luarc.json";
pub(super) const SETTINGS_TEXT: &str = include_str!("templates/luarc.json");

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
    match (!markdown)
        .then(|| create(&folder.path(SETTINGS), SETTINGS_TEXT.as_bytes()))
        .transpose()?
    {
        Some(true) => say!("Wrote {}", folder.path(SETTINGS).display()),
        Some(false) => say!(
            "Kept {}; its \"workspace.library\" must list \"types\"",
            folder.path(SETTINGS).display()
        ),
        None => {}
    }
    Ok(true)
}
