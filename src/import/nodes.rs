//! `Environment/Nodes.dat`, where older maps keep their places and zones.
//!
//! Newer files still hold dead records, whose live versions are in the hierarchy.

use glam::Vec3;

use super::bytes::Bytes;
use super::markers::Markers;
use crate::content::Reference;
use crate::sim::map::{AirdropNode, Location};
use crate::sim::scenery::{Frame, Volume, VolumeKind};

const NEWEST_VERSION: u8 = 9;
const ZONES_MOVED_IN: u8 = 8;
const PLACES_MOVED_IN: u8 = 9;
const MIN_RADIUS_METRES: f32 = 16.0;
const MAX_RADIUS_METRES: f32 = 512.0;
/// The box of a safezone that covers everything above its position.
const HEIGHT_ZONE_METRES: Vec3 = Vec3::new(10_000.0, 2_000.0, 10_000.0);

pub(super) fn parse(file: &[u8]) -> Result<Markers, String> {
    let mut bytes = Bytes::new(file);
    let version = bytes.version(NEWEST_VERSION)?;
    let mut markers = Markers::default();
    for _ in 0..bytes.u8("a count of nodes")? {
        read_node(&mut bytes, version, &mut markers)?;
    }
    bytes.end()?;
    if version >= ZONES_MOVED_IN {
        markers.volumes.clear();
    }
    if version >= PLACES_MOVED_IN {
        markers.locations.clear();
        markers.airdrop_nodes.clear();
    }
    Ok(markers)
}

fn read_node(bytes: &mut Bytes<'_>, version: u8, markers: &mut Markers) -> Result<(), String> {
    let position = bytes.vector("a node's position")?;
    match bytes.u8("a node's kind")? {
        0 => {
            let name = bytes.string("a location's name")?;
            markers.locations.push(Location {
                name,
                position,
                hidden: false,
            });
        }
        1 => markers.volumes.push(safezone(bytes, version, position)?),
        2 => bytes.skip(10, "a purchase node")?,
        3 => bytes.skip(4, "an arena node")?,
        4 => {
            let mut zone = Volume::sphere(VolumeKind::Deadzone, position, radius(bytes)?);
            zone.effects.full_suit = version >= 7 && bytes.bool("a deadzone's type")?;
            markers.volumes.push(zone);
        }
        5 => {
            let id = bytes.u16("an airdrop's table")?;
            if id != 0 {
                markers.airdrop_nodes.push(AirdropNode {
                    position,
                    table: Reference::Id(id.into()),
                });
            }
        }
        6 => {
            let length = match version {
                ..3 => 7,
                3 => 20,
                4.. => 21,
            };
            bytes.skip(length, "an effect node")?;
        }
        kind => return Err(bytes.flaw(format!("a node's kind is 0 to 6, not {kind}"))),
    }
    Ok(())
}

fn safezone(bytes: &mut Bytes<'_>, version: u8, position: Vec3) -> Result<Volume, String> {
    let mut zone = Volume::sphere(VolumeKind::Safezone, position, radius(bytes)?);
    if version >= 2 && bytes.bool("a safezone's height flag")? {
        let center = position + Vec3::Y * HEIGHT_ZONE_METRES.y / 2.0;
        let frame = Frame {
            center,
            size: HEIGHT_ZONE_METRES,
            rotation: Vec3::ZERO,
        };
        zone = Volume::new(VolumeKind::Safezone, frame);
    }
    let no_weapons = version < 5 || bytes.bool("a safezone's weapons flag")?;
    let no_building = version < 5 || bytes.bool("a safezone's building flag")?;
    zone.allow_building = !no_building;
    zone.effects.allow_weapons = !no_weapons;
    zone.effects.allow_damage = !no_weapons;
    Ok(zone)
}

fn radius(bytes: &mut Bytes<'_>) -> Result<f32, String> {
    // The file holds a share of the range of radii, not metres.
    let share = bytes.f32("a zone's radius")?.clamp(0.0, 1.0);
    Ok(MIN_RADIUS_METRES + (MAX_RADIUS_METRES - MIN_RADIUS_METRES) * share)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::import::bytes::{Writer, assert_survives_damage};

    /// One node of each kind.
    fn file(version: u8, share: f32, is_height: bool) -> Vec<u8> {
        let mut file = Writer::default();
        file.bytes(&[version, 7]);
        for kind in 0..7 {
            file.floats(&[1.0, 2.0, 3.0]).bytes(&[kind]);
            match kind {
                0 => file.string("Café"),
                1 if version < 2 => file.floats(&[share]),
                1 => file
                    .floats(&[share])
                    .bytes(&[is_height.into()])
                    .zeros_if(version >= 5, 2),
                2 => file.floats(&[share]).zeros_if(true, 2 + 4),
                3 => file.floats(&[share]),
                4 => file.floats(&[share]).zeros_if(version >= 7, 1),
                5 => file.bytes(&[9, 0]),
                _ => file
                    .zeros_if(true, 4 + 2 + 1)
                    .zeros_if(version >= 3, 1 + 12)
                    .zeros_if(version >= 4, 1),
            };
        }
        file.0
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn every_version_gives_its_live_nodes(
            version in 1..=9u8,
            share in -1.0..2f32,
            is_height: bool,
        ) {
            let read = parse(&file(version, share, is_height)).unwrap();
            let places = usize::from(version < 9);
            prop_assert_eq!((read.locations.len(), read.airdrop_nodes.len()), (places, places));
            prop_assert_eq!(read.volumes.len(), if version < 8 { 2 } else { 0 });
            if let [safezone, deadzone] = &read.volumes[..] {
                prop_assert_eq!(deadzone.radius, Some(16.0 + 496.0 * share.clamp(0.0, 1.0)));
                prop_assert_eq!(
                    safezone.frame.center.y,
                    if is_height && version >= 2 { 1002.0 } else { 2.0 }
                );
                prop_assert_eq!(safezone.allow_building, version >= 5);
            }
        }

        #[test]
        fn damage_is_placed(version in 1..=9u8, place: prop::sample::Index, byte: u8) {
            assert_survives_damage(&file(version, 0.5, false), place, byte, parse);
        }
    }
}
