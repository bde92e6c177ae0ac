//! An Unturned map folder.

use std::path::Path;
use std::sync::Arc;

use super::bytes::Bytes;
use super::{ground, trees};
use crate::content::Content;
use crate::problem::Problem;
use crate::sim::map::{Map, MapSpawn, sha1_hex};
use crate::text::{self, find_child};

const SPAWN_RADIUS_KEY: &str = "Prevent_Building_Near_Spawnpoint_Radius";

/// A map, and the version of the tree file that it came from.
#[non_exhaustive]
pub struct ImportedMap {
    /// The map.
    pub map: Map,
    /// Absent if the map has no tree file.
    pub version: Option<u8>,
}

/// Reads a map folder. A warning goes to `warnings` for each tree asset that `content` lacks.
pub fn read_map(
    folder: &Path,
    content: &Content,
    warnings: &mut Vec<Problem>,
) -> Result<ImportedMap, Problem> {
    if !["Terrain", "Landscape", "Spawns", "Level.dat"]
        .iter()
        .any(|part| find_child(folder, part).is_some())
    {
        let cause = if folder.is_dir() {
            "this folder holds no map"
        } else {
            "there is no such folder"
        };
        return Err(Problem::error(
            folder,
            format!("{cause}; give the folder that has Terrain and Spawns in it"),
        ));
    }
    let name = folder
        .canonicalize()
        .ok()
        .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    let mut map = Map {
        name: name.unwrap_or_default(),
        terrain: Arc::new(ground::read(folder)?),
        hash: sha1_hex(&[]),
        ..Map::default()
    };
    let mut version = None;
    if let Some(path) = find_child(folder, "Terrain/Trees.dat") {
        let bytes = text::read_bytes(&path)?;
        let read = trees::parse(&bytes).map_err(|cause| Problem::error(&path, cause))?;
        (version, map.hash, map.assets, map.trees) = (
            Some(read.version),
            sha1_hex(&bytes),
            read.assets,
            read.trees,
        );
        warnings
            .extend(unknown_assets(&map, content).map(|message| Problem::warning(&path, message)));
    }
    if let Some(path) = find_child(folder, "Spawns/Players.dat") {
        map.spawns =
            spawns(&text::read_bytes(&path)?).map_err(|cause| Problem::error(&path, cause))?;
    }
    if let Some(path) = find_child(folder, "Config.json") {
        map.spawn_radius = spawn_radius(&path)
            .map_err(|warning| warnings.push(warning))
            .ok()
            .flatten()
            .unwrap_or(map.spawn_radius);
    }
    Ok(ImportedMap { map, version })
}

fn unknown_assets(map: &Map, content: &Content) -> impl Iterator<Item = String> {
    let mut counts = vec![0; map.assets.len()];
    map.trees
        .iter()
        .for_each(|tree| counts[tree.asset as usize] += 1);
    let unknown = map
        .assets
        .iter()
        .map(|key| key.as_asset())
        .zip(counts)
        .filter(|(asset, _)| content.find_resource(*asset).is_err());
    unknown.map(|(asset, count)| {
        format!("no resource has {asset}, so {count} of them stay as dead placeholders; add its folder with --content")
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
            heading: f32::from(bytes.u8("a spawn point's heading")?) * 2.0,
            arena: version >= 4 && bytes.u8("a spawn point's arena flag")? != 0,
        })
    };
    (0..bytes.u8("a count of spawn points")?)
        .map(|_| spawn(&mut bytes))
        .collect()
}

/// The game's JSON allows comments and trailing commas, so only the one key is looked for.
fn spawn_radius(path: &Path) -> Result<Option<f32>, Problem> {
    let text = text::read(path).map_err(|problem| Problem::warning(path, problem.message))?;
    let key = format!("\"{}\"", SPAWN_RADIUS_KEY.to_lowercase());
    let found = (1..).zip(text.lines()).find_map(|(line, text)| {
        let text = text.to_lowercase();
        let (before, after) = text.split_once(&key)?;
        let value = after
            .trim_start_matches([':', ' ', '\t'])
            .split([',', '}', ' ', '/'])
            .next()?;
        (!before.trim_start().starts_with("//")).then(|| {
            (
                line,
                value
                    .parse::<f32>()
                    .ok()
                    .filter(|radius| (0.0..=f32::MAX).contains(radius)),
            )
        })
    });
    let bad = |line| {
        Problem::warning(
            path,
            format!("{SPAWN_RADIUS_KEY} must be a number, 0 or more; the default is used"),
        )
        .at_line(line)
    };
    found
        .map(|(line, radius)| radius.ok_or_else(|| bad(line)))
        .transpose()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn spawns_read_back_whole_and_never_when_cut(version in 1..=4u8, count in 1..5u8, heading: u8, cut in 1..13usize) {
            let mut file = [vec![version], vec![0; if version == 2 { 8 } else { 0 }], vec![count]].concat();
            for _ in 0..count {
                file.extend([1f32, 2.0, 3.0].map(f32::to_le_bytes).as_flattened());
                file.extend(&[heading, 1][..if version == 4 { 2 } else { 1 }]);
            }
            let expected = MapSpawn { position: [1.0, 2.0, 3.0].into(), heading: f32::from(heading) * 2.0, arena: version == 4 };
            prop_assert_eq!(spawns(&file), Ok(vec![expected; count.into()]));
            prop_assert!(spawns(&file[..file.len() - cut]).is_err());
        }
    }
}
