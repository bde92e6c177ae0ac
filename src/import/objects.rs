//! `Level/Objects.dat`. The files hold no shapes, so an object is a point.

use glam::Vec3;
use uuid::Uuid;

use super::bytes::Bytes;
use crate::content::SceneryAssets;
use crate::sim::geometry::Place;
use crate::sim::water::WaterObject;

const NEWEST_VERSION: u8 = 12;
/// What a player aims at, in place of the shape that is not known.
const SOURCE_METRES: Vec3 = Vec3::new(2.0, 1.5, 2.0);

#[derive(Debug, PartialEq)]
pub(super) struct Object {
    /// As the file has it: one object that is lost far away must not cost a map the others.
    pub(super) position: Vec3,
    pub(super) guid: Option<Uuid>,
    pub(super) id: u16,
}

impl Object {
    /// The well or pump that this is, if its asset says so.
    pub(super) fn source(&self, assets: &SceneryAssets) -> Option<WaterObject> {
        let asset = assets.source(self.guid, self.id)?;
        let position = Place::new(self.position)?.get();
        let full = WaterObject::full(position, SOURCE_METRES, asset.capacity);
        Some(WaterObject {
            fuel: asset.fuel,
            reset: Some(asset.reset),
            ..full
        })
    }
}

pub(super) fn parse(file: &[u8]) -> Result<Vec<Object>, String> {
    let mut bytes = Bytes::new(file);
    let version = bytes.version(NEWEST_VERSION)?;
    match version {
        2 => bytes.skip(8, "a header")?,
        9.. => bytes.skip(4, "a header")?,
        _ => {}
    }
    let mut objects = Vec::new();
    bytes.regions(|bytes| {
        let object = read_object(bytes, version)?;
        if object.guid.is_some() || object.id != 0 {
            objects.push(object);
        }
        Ok(())
    })?;
    bytes.end()?;
    Ok(objects)
}

fn read_object(bytes: &mut Bytes<'_>, version: u8) -> Result<Object, String> {
    let position = bytes.any_vector("an object's position")?;
    bytes.any_vector("an object's rotation")?;
    if version >= 4 {
        bytes.any_vector("an object's scale")?;
    }
    let id = bytes.u16("an object's id")?;
    if (6..=9).contains(&version) {
        bytes.string("an object's name")?;
    }
    let guid = if version >= 8 { bytes.guid()? } else { None };
    if version >= 7 {
        bytes.skip(1, "how an object was placed")?;
    }
    if version >= 9 {
        bytes.skip(4, "an object's instance id")?;
    }
    if version >= 11 {
        bytes.guid()?;
        bytes.skip(4, "an object's material")?;
    }
    if version >= 12 {
        bytes.skip(1, "an object's culling flag")?;
    }
    Ok(Object { position, guid, id })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::import::bytes::{Writer, assert_survives_damage};

    /// One object, and one record that has neither id nor GUID.
    fn file(version: u8, position: [f32; 3]) -> Vec<u8> {
        let mut file = Writer::default();
        file.bytes(&[version])
            .zeros_if(version == 2, 8)
            .zeros_if(version >= 9, 4)
            .bytes(&[2, 0]);
        for id in [7, 0] {
            file.floats(&position)
                .zeros_if(true, 12)
                .zeros_if(version >= 4, 12)
                .bytes(&[id, 0]);
            if (6..=9).contains(&version) {
                file.string("name");
            }
            if version >= 8 {
                file.guid(Uuid::from_u128(id.into()));
            }
            file.zeros_if(version >= 7, 1).zeros_if(version >= 9, 4);
            if version >= 11 {
                file.guid(Uuid::nil()).zeros_if(true, 4);
            }
            file.zeros_if(version >= 12, 1);
        }
        file.empty_regions();
        file.0
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn every_version_reads_back(
            version in 1..=12u8,
            position in [-9e4..9e4f32, 0.0..9f32, -9e4..9e4f32],
        ) {
            let guid = (version >= 8).then_some(Uuid::from_u128(7));
            let expected = Object { position: position.into(), guid, id: 7 };
            prop_assert_eq!(parse(&file(version, position)), Ok(vec![expected]));
        }

        #[test]
        fn damage_is_placed(version in 1..=12u8, place: prop::sample::Index, byte: u8) {
            assert_survives_damage(&file(version, [1.0; 3]), place, byte, parse);
        }
    }
}
