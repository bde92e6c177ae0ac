//! An Unturned map folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;

use super::bytes::{self, Bytes};
use super::optional::OptionalFiles;
use super::{config, features, ground, hierarchy, level, trees};
use crate::content::Content;
use crate::problem::Problem;
use crate::sim::map::{Map, MapFeatures, MapSpawn, MapTree, sha1_hex};
use crate::text::find_child;

/// What a map folder holds.
#[non_exhaustive]
pub struct ImportedMap {
    /// The ground, trees and spawn points.
    pub map: Map,
    /// The version of the tree file; absent if the map has none.
    pub version: Option<u8>,
    /// The rest, for [`Setup::features`](crate::Setup::features).
    pub features: Arc<MapFeatures>,
}

/// The map's own folder of assets, if it has one. Read it as content before the map.
pub fn map_bundles(folder: &Path) -> Option<PathBuf> {
    find_child(folder, "Bundles").filter(|bundles| bundles.is_dir())
}

/// Reads a map folder. A warning goes to `warnings` for each tree asset that `content` lacks, and
/// for each damaged file that a map can do without.
pub fn read_map(
    folder: &Path,
    content: &Content,
    warnings: &mut Vec<Problem>,
) -> Result<ImportedMap, Problem> {
    check_is_map(folder)?;
    let mut files = OptionalFiles { folder, warnings };
    let (path, text) = files.text("Config.json");
    let config = config::parse(&path, &text, files.warnings);
    // Before the ground, since it lists the tiles to read.
    let (path, text) = files.text("Level.hierarchy");
    let hierarchy = hierarchy::parse(&path, &text, files.warnings);

    // The path may be `.` or end in `..`, which has no name.
    let name = folder.canonicalize().unwrap_or_default();
    let mut map = Map {
        name: name
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned(),
        terrain: Arc::new(ground::read(folder, hierarchy.tiles.as_ref())?),
        hash: sha1_hex(&[]),
        ..Map::default()
    };
    map.spawn_radius = config.spawn_radius.unwrap_or(map.spawn_radius);
    if config.has_ocean {
        map.sea_level = files
            .parse("Environment/Lighting.dat", level::sea_level)
            .flatten();
    }
    let mut version = None;
    if let Some(path) = find_child(folder, "Terrain/Trees.dat") {
        let bytes = bytes::read(&path)?;
        let read = trees::parse(&bytes).map_err(|cause| Problem::error(&path, cause))?;
        version = Some(read.version);
        map.hash = sha1_hex(&bytes);
        map.assets = read.assets;
        map.trees = read.trees;
        for message in unknown_assets(&map, content) {
            files.warnings.push(Problem::warning(&path, message));
        }
    }
    if let Some(path) = find_child(folder, "Spawns/Players.dat") {
        let bytes = bytes::read(&path)?;
        map.spawns = spawns(&bytes).map_err(|cause| Problem::error(&path, cause))?;
    }
    if let Some(message) = misplaced_ground(&map) {
        files.warnings.push(Problem::warning(folder, message));
    }
    let features = features::read(&mut files, &config, hierarchy, content, &map.terrain);
    Ok(ImportedMap {
        map,
        version,
        features: Arc::new(features),
    })
}

fn check_is_map(folder: &Path) -> Result<(), Problem> {
    let parts = ["Terrain", "Landscape", "Spawns", "Level.dat"];
    if parts.iter().any(|part| find_child(folder, part).is_some()) {
        return Ok(());
    }
    let cause = if folder.is_dir() {
        "this folder holds no map"
    } else {
        "there is no such folder"
    };
    let message = format!("{cause}; give the folder that has Terrain and Spawns in it");
    Err(Problem::error(folder, message))
}

fn unknown_assets(map: &Map, content: &Content) -> impl Iterator<Item = String> {
    let mut counts = vec![0; map.assets.len()];
    for tree in &map.trees {
        counts[tree.asset as usize] += 1;
    }
    let unknown = map
        .assets
        .iter()
        .map(|key| key.as_asset())
        .zip(counts)
        .filter(|(asset, _)| content.find_resource(*asset).is_err());
    unknown.map(|(asset, count)| {
        format!(
            "no resource has {asset}, so {count} of them stay as dead placeholders; add its \
             folder with --content"
        )
    })
}

/// A missing tile or an empty `Heights.dat` is valid by itself, and shows only in this.
fn misplaced_ground(map: &Map) -> Option<String> {
    const FAR_METRES: f32 = 20.0;
    let is_far = |tree: &&MapTree| {
        let Vec3 { x, y, z } = tree.position;
        (y - map.terrain.height(x, z)).abs() > FAR_METRES
    };
    let far = map.trees.iter().filter(is_far).count();
    let all = map.trees.len();
    (far > all / 4).then(|| {
        format!(
            "{far} of {all} trees are over {FAR_METRES} m from the ground, so some of its heights \
             are missing or damaged; copy Landscape and Terrain from the map again"
        )
    })
}

fn spawns(file: &[u8]) -> Result<Vec<MapSpawn>, String> {
    let mut bytes = Bytes::new(file);
    let version = bytes.u8("a version")?;
    if version == 2 {
        bytes.take::<8>("a header")?;
    }
    let spawn = |bytes: &mut Bytes<'_>| {
        Ok(MapSpawn {
            position: bytes.vector("a spawn point's position")?,
            // Stored halved, so that a full turn fits a byte.
            heading: f32::from(bytes.u8("a spawn point's heading")?) * 2.0,
            arena: version >= 4 && bytes.u8("a spawn point's arena flag")? != 0,
        })
    };
    (0..bytes.u8("a count of spawn points")?)
        .map(|_| spawn(&mut bytes))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn spawns_read_back_whole_and_never_when_cut(
            version in 1..=4u8,
            count in 1..5u8,
            heading: u8,
            cut in 1..13usize,
        ) {
            let padding = vec![0; if version == 2 { 8 } else { 0 }];
            let mut file = [vec![version], padding, vec![count]].concat();
            for _ in 0..count {
                file.extend([1f32, 2.0, 3.0].map(f32::to_le_bytes).as_flattened());
                file.extend(&[heading, 1][..if version == 4 { 2 } else { 1 }]);
            }
            let expected = MapSpawn {
                position: [1.0, 2.0, 3.0].into(),
                heading: f32::from(heading) * 2.0,
                arena: version == 4,
            };
            prop_assert_eq!(spawns(&file), Ok(vec![expected; count.into()]));
            prop_assert!(spawns(&file[..file.len() - cut]).is_err());
        }
    }
}
