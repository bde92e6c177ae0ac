//! Reads content folders and Unturned's maps. `docs/content.md` lists the files and keys that are used.

mod asset_files;
mod asset_type;
mod bytes;
mod dat;
mod definitions;
mod ground;
mod keys;
mod linker;
mod map;
mod spawn_table;
mod trees;

use std::path::PathBuf;

pub use self::map::{ImportedMap, read_map};
use crate::content::{Content, Layer};
use crate::problem::Problem;
use crate::text;

/// The built-in content, with the Unturned assets under `folders` and then their TOML files laid over it. Whatever is
/// wrong goes to `problems`, and after an error there is no result.
pub fn read_content(folders: &[PathBuf], problems: &mut Vec<Problem>) -> Option<Content> {
    let before = problems.len();
    let found = asset_files::find(folders, problems);
    let imported = linker::link(
        &Content::builtin(),
        &asset_files::read_all(&found.assets, problems),
        problems,
    );
    let read = |path| {
        let text = text::read(path)
            .map_err(|problem| problems.push(problem))
            .ok()?;
        Some(Layer::salvage(path, &text, problems))
    };
    let layers: Vec<_> = found.tables.iter().filter_map(read).collect();
    let content = imported
        .extended_all(&layers)
        .map_err(|found| problems.extend(found))
        .ok()?;
    (!problems[before..].iter().any(Problem::is_error)).then_some(content)
}
