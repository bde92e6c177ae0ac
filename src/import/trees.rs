//! `Terrain/Trees.dat`, versions 4 to 8.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::bytes::Bytes;
use crate::content::AssetKey;
use crate::sim::geometry::rotation;
use crate::sim::map::MapTree;

const NEWEST_VERSION: u8 = 8;
/// Version 4 has one kind of tree.
const ONLY_ID: u16 = 3;
/// A GUID, a position and a flag.
const SMALLEST_RECORD_BYTES: usize = 31;

#[derive(Debug, Default)]
pub(super) struct Trees {
    pub(super) version: u8,
    pub(super) assets: Vec<AssetKey>,
    pub(super) trees: Vec<MapTree>,
    indexes: FxHashMap<AssetKey, u32>,
}

pub(super) fn parse(file: &[u8]) -> Result<Trees, String> {
    let mut bytes = Bytes::new(file);
    let mut trees = Trees {
        version: bytes.version(NEWEST_VERSION)?,
        ..Trees::default()
    };
    match trees.version {
        // These versions hold no trees.
        ..4 => return Ok(trees),
        4..=6 => bytes.regions(|bytes| trees.read_record(bytes))?,
        7.. => {
            let count = i32::from_le_bytes(bytes.take("a count of trees")?);
            let left = bytes.left();
            if !usize::try_from(count).is_ok_and(|count| count <= left / SMALLEST_RECORD_BYTES) {
                let cause = format!("the count says {count} trees, but only {left} bytes follow");
                return Err(bytes.flaw(cause));
            }
            for _ in 0..count {
                trees.read_record(&mut bytes)?;
            }
        }
    }
    bytes.end()?;
    Ok(trees)
}

impl Trees {
    fn read_record(&mut self, bytes: &mut Bytes<'_>) -> Result<(), String> {
        let id = match self.version {
            4 => bytes.u8("a tree").map(|_| ONLY_ID)?,
            5 | 6 => bytes.u16("a tree's id")?,
            _ => 0,
        };
        let guid = if self.version >= 6 {
            bytes.guid()?
        } else {
            None
        };
        let position = bytes.vector("a tree's position")?;
        let (angles, scale) = match self.version {
            8 => (
                bytes.vector("a tree's rotation")?,
                bytes.vector("a tree's scale")?,
            ),
            _ => (Vec3::ZERO, Vec3::ONE),
        };
        // Whether it was generated, which makes no difference here.
        bytes.u8("a tree's last byte")?;
        if guid.is_some() || id != 0 {
            let key = AssetKey {
                name: String::new(),
                guid,
                // A GUID wins over an id, so trees that differ only in their id share one asset.
                id: guid.is_none().then_some(id),
            };
            let asset = *self.indexes.entry(key).or_insert_with_key(|key| {
                self.assets.push(key.clone());
                self.assets.len() as u32 - 1
            });
            self.trees.push(MapTree {
                asset,
                position,
                rotation: rotation(angles),
                scale,
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use uuid::Uuid;

    use super::*;
    use crate::import::bytes::REGIONS;

    const GUID: Uuid = Uuid::from_u128(0x0011_2233_4455_6677_8899_aabb_ccdd_eeff);

    fn file(version: u8, positions: &[[f32; 3]]) -> Vec<u8> {
        let mut file = vec![version];
        file.extend(&(positions.len() as u32).to_le_bytes()[..if version < 7 { 2 } else { 4 }]);
        for position in positions {
            file.extend(match version {
                4 => &[0][..],
                5 | 6 => &[9, 0],
                _ => &[],
            });
            if version >= 6 {
                file.extend([16, 0, 0x33, 0x22, 0x11, 0, 0x55, 0x44, 0x77, 0x66]);
                file.extend(&GUID.as_bytes()[8..]);
            }
            file.extend(
                position
                    .repeat(if version == 8 { 3 } else { 1 })
                    .iter()
                    .flat_map(|part| part.to_le_bytes()),
            );
            file.push(1);
        }
        file.extend(vec![0; if version < 7 { 2 * (REGIONS - 1) } else { 0 }]);
        file
    }

    #[test]
    fn a_lying_count_is_refused_before_anything_is_read() {
        assert!(
            parse(&[8, 0xff, 0xff, 0xff, 0x7f])
                .unwrap_err()
                .contains("2147483647 trees, but only 0 bytes")
        );
        assert!(parse(&[9]).unwrap_err().contains("newer"));
        assert!(parse(&[3, 1, 2]).unwrap().trees.is_empty());
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn every_version_reads_back(
            version in 4..=8u8,
            positions in prop::collection::vec([-5e3..5e3f32, 0.0..9f32, -5e3..5e3f32], 1..9),
        ) {
            let read = parse(&file(version, &positions)).unwrap();
            prop_assert_eq!(
                read.trees.iter().map(|tree| tree.position.to_array()).collect::<Vec<_>>(),
                positions
            );
            let expected = match version {
                4 => (Some(3), None),
                5 => (Some(9), None),
                _ => (None, Some(GUID)),
            };
            prop_assert_eq!((read.assets[0].id, read.assets[0].guid), expected);
        }

        #[test]
        fn a_cut_file_names_the_byte(version in 4..=8u8, cut: prop::sample::Index) {
            let file = file(version, &[[1.0; 3]; 4]);
            prop_assert!(parse(&file[..cut.index(file.len())]).unwrap_err().starts_with("at byte"));
        }

        #[test]
        fn damage_never_gives_a_tree_outside_the_world(
            version in 4..=8u8,
            at in 0..120usize,
            byte: u8,
        ) {
            let mut file = file(version, &[[1.0; 3]; 4]);
            file[at] = byte;
            if let Ok(read) = parse(&file) {
                prop_assert!(read.trees.iter().all(|tree| tree.position.length() < 2e5));
            }
        }
    }
}
