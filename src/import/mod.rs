//! Reads content folders and Unturned's maps.
//!
//! `docs/content.md` and `docs/maps.md` list the files and keys that are used.

mod asset_files;
mod asset_type;
mod blueprints;
mod bytes;
mod config;
mod dat;
mod definitions;
mod features;
mod ground;
mod hierarchy;
mod hierarchy_syntax;
mod item_spawns;
mod keys;
mod level;
mod linker;
mod map;
mod markers;
mod nodes;
mod objects;
mod optional;
mod roads;
mod spawn_table;
mod trees;
mod workings;

use std::path::PathBuf;

pub(crate) use self::blueprints::BlueprintCounts;
pub use self::map::{ImportedMap, map_bundles, read_map};
use crate::content::{Content, Layer};
use crate::problem::Problem;
use crate::text;

/// The built-in content, with the Unturned assets under `folders` and then their TOML files laid
/// over it. Whatever is wrong goes to `problems`, and after an error there is no result.
pub fn read_content(folders: &[PathBuf], problems: &mut Vec<Problem>) -> Option<Content> {
    read_counted_content(folders, problems).map(|(content, _)| content)
}

/// The TOML files that [`read_content`] would read.
pub(crate) fn content_files(folders: &[PathBuf]) -> Vec<PathBuf> {
    asset_files::find(folders, &mut Vec::new()).tables
}

/// As [`read_content`], with what became of the assets' blueprints.
pub(crate) fn read_counted_content(
    folders: &[PathBuf],
    problems: &mut Vec<Problem>,
) -> Option<(Content, BlueprintCounts)> {
    let before = problems.len();
    let found = asset_files::find(folders, problems);
    let (imported, counts) = linker::link(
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
    (!problems[before..].iter().any(Problem::is_error)).then_some((content, counts))
}
