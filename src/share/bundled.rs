//! The mods that come with Modgrove.

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};

use super::tree::Tree;
use crate::text::did_you_mean;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/mods");
/// Version 0.1.0 wrote no `mods.lock`, so its mods are known by their checksums.
const RELEASED: &str = include_str!("released-0.1.0.txt");
/// What a new server starts with. They work together, and need no settings.
const STARTERS: [&str; 6] = ["economy", "homes", "kits", "quests", "shop", "zones"];

pub(crate) fn is_starter(name: &str) -> bool {
    STARTERS.contains(&name)
}

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    BUNDLED.dirs().filter_map(|dir| dir.path().to_str())
}

pub(crate) fn has(name: &str) -> bool {
    names().any(|known| known.eq_ignore_ascii_case(name))
}

pub(crate) fn tree(name: &str) -> Result<Tree> {
    let top = BUNDLED.get_dir(name).with_context(|| {
        let hint = did_you_mean(name, names());
        format!("no such mod comes with this version of Modgrove{hint}")
    })?;
    let mut tree = Tree::default();
    let mut folders = vec![top];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            let path = file.path().strip_prefix(name)?;
            tree.add(&path.to_string_lossy(), file.contents())?;
        }
    }
    Ok(tree)
}

/// Whether these are the files that this version or 0.1.0 bundles under that name.
pub(super) fn is_unedited(name: &str, checksum: &str) -> bool {
    let mut released = RELEASED.lines().map(|line| line.split_once(' '));
    released.any(|pair| pair == Some((name, checksum)))
        || tree(name).is_ok_and(|tree| tree.checksum() == checksum)
}
