//! Where loot lies: the tables of `Spawns/Items.dat` and the points of `Spawns/Jars.dat`.

use super::bytes::Bytes;
use crate::content::Reference;
use crate::sim::map::{ItemSpawn, ItemTable, Tier};

const NEWEST_VERSION: u8 = 4;

pub(super) fn tables(file: &[u8]) -> Result<Vec<ItemTable>, String> {
    let mut bytes = Bytes::new(file);
    let version = bytes.version(NEWEST_VERSION)?;
    if version == 2 {
        bytes.skip(8, "a header")?;
    }
    let mut tables = Vec::new();
    for _ in 0..bytes.u8("a count of tables")? {
        bytes.skip(3, "a table's colour")?;
        let name = bytes.string("a table's name")?;
        let id = if version >= 4 {
            bytes.u16("a table's spawn id")?
        } else {
            0
        };
        let mut tiers = Vec::new();
        for _ in 0..bytes.u8("a count of tiers")? {
            tiers.push(tier(&mut bytes)?);
        }
        tables.push(ItemTable {
            name,
            loot: (id != 0).then_some(Reference::Id(id.into())),
            tiers,
        });
    }
    bytes.end()?;
    Ok(tables)
}

fn tier(bytes: &mut Bytes<'_>) -> Result<Tier, String> {
    bytes.string("a tier's name")?;
    let chance = bytes.f32("a tier's chance")?.clamp(0.0, 1.0);
    let mut items = Vec::new();
    for _ in 0..bytes.u8("a count of items")? {
        items.push(bytes.u16("an item's id")?);
    }
    Ok(Tier { chance, items })
}

/// `tables` is how many `Items.dat` has.
pub(super) fn points(file: &[u8], tables: usize) -> Result<Vec<ItemSpawn>, String> {
    let mut bytes = Bytes::new(file);
    bytes.version(NEWEST_VERSION)?;
    let mut points = Vec::new();
    bytes.regions(|bytes| {
        let table = bytes.u8("an item spawn's table")?;
        if usize::from(table) >= tables {
            return Err(bytes.flaw(format!(
                "a point uses table {table}, but Items.dat has {tables}"
            )));
        }
        let position = bytes.vector("an item spawn's position")?;
        points.push(ItemSpawn {
            position,
            table: table.into(),
        });
        Ok(())
    })?;
    bytes.end()?;
    Ok(points)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::import::bytes::{Writer, assert_survives_damage};

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn tables_read_back_and_damage_is_placed(
            version in 1..=4u8,
            id in 0..3u8,
            place: prop::sample::Index,
            byte: u8,
        ) {
            let mut file = Writer::default();
            file.bytes(&[version]).zeros_if(version == 2, 8).bytes(&[1, 9, 9, 9]).string("Farm");
            if version == 4 {
                file.bytes(&[id, 0]);
            }
            file.bytes(&[1]).string("Common").floats(&[0.5]).bytes(&[2, 13, 0, 0, 1]);
            let expected = ItemTable {
                name: "Farm".into(),
                loot: (version == 4 && id != 0).then_some(Reference::Id(id.into())),
                tiers: vec![Tier { chance: 0.5, items: vec![13, 256] }],
            };
            prop_assert_eq!(tables(&file.0), Ok(vec![expected]));
            assert_survives_damage(&file.0, place, byte, tables);
        }

        #[test]
        fn points_read_back_and_damage_is_placed(
            table in 0..9u8,
            place: prop::sample::Index,
            byte: u8,
        ) {
            let mut file = Writer::default();
            file.bytes(&[4, 1, 0, table]).floats(&[1.0, 2.0, 3.0]).empty_regions();
            let expected = ItemSpawn { position: [1.0, 2.0, 3.0].into(), table: table.into() };
            prop_assert_eq!(points(&file.0, 9), Ok(vec![expected]));
            prop_assert!(points(&file.0, table.into()).is_err());
            assert_survives_damage(&file.0, place, byte, |file| points(file, 9));
        }
    }
}
