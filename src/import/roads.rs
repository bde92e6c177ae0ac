//! Roads: the materials of `Environment/Roads.dat` and the curves of `Environment/Paths.dat`.

use glam::Vec3;

use super::bytes::Bytes;
use crate::content::SceneryAssets;
use crate::sim::map::{Road, Surface, Terrain};

const NEWEST_MATERIALS: u8 = 2;
const NEWEST_PATHS: u8 = 6;
/// The length of a tangent in the versions that store none.
const OLD_TANGENT_METRES: f32 = 2.5;
/// A curve is cut into straight stretches of about this length.
const STRETCH_METRES: f32 = 8.0;
const MAX_STRETCHES_PER_CURVE: f32 = 64.0;
/// In all the roads of a map: 1,600 km of them.
const MAX_POINTS: usize = 200_000;
const MAX_WIDTH_METRES: f32 = 128.0;
/// For a road whose material is not in the file.
const PLAIN: Material = Material {
    width: 8.0,
    surface: Surface::Concrete,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Material {
    width: f32,
    surface: Surface,
}

struct Joint {
    position: Vec3,
    tangent_in: Vec3,
    tangent_out: Vec3,
    offset: f32,
    ignores_terrain: bool,
}

pub(super) fn materials(file: &[u8]) -> Result<Vec<Material>, String> {
    let mut bytes = Bytes::new(file);
    let version = bytes.version(NEWEST_MATERIALS)?;
    let mut materials = Vec::new();
    for _ in 0..bytes.u8("a count of materials")? {
        // The file holds half the width.
        let width = 2.0 * bytes.f32("a material's width")?;
        bytes.skip(if version >= 2 { 12 } else { 8 }, "a material")?;
        let is_concrete = bytes.bool("a material's surface")?;
        let surface = if is_concrete {
            Surface::Concrete
        } else {
            Surface::Dirt
        };
        materials.push(Material { width, surface });
    }
    bytes.end()?;
    Ok(materials)
}

pub(super) fn paths(
    file: &[u8],
    materials: &[Material],
    assets: &SceneryAssets,
    terrain: &Terrain,
) -> Result<Vec<Road>, String> {
    let mut bytes = Bytes::new(file);
    let version = bytes.version(NEWEST_PATHS)?;
    let count = |bytes: &mut Bytes<'_>, what: &str| match version {
        ..=1 => bytes.u8(what).map(u16::from),
        _ => bytes.u16(what),
    };
    let mut roads = Vec::new();
    let mut room = MAX_POINTS;
    for _ in 0..count(&mut bytes, "a count of roads")? {
        let joint_count = count(&mut bytes, "a count of joints")?;
        let material = usize::from(bytes.u8("a road's material")?);
        let material = materials.get(material).unwrap_or(&PLAIN);
        let is_loop = version >= 3 && bytes.bool("a road's loop flag")?;
        let guid = if version >= 6 { bytes.guid()? } else { None };
        let width = guid
            .and_then(|guid| assets.road_widths.get(&guid))
            .unwrap_or(&material.width);
        let mut joints = Vec::new();
        for _ in 0..joint_count {
            joints.push(joint(&mut bytes, version)?);
        }
        if version < 3 {
            point_at_neighbours(&mut joints);
        }
        let Some(points) = middle_line(&joints, is_loop, terrain, room) else {
            return Err(bytes.flaw("the roads are longer than any map's"));
        };
        room = room.saturating_sub(points.len());
        let width = width.clamp(0.0, MAX_WIDTH_METRES);
        roads.push(Road {
            width,
            surface: material.surface,
            points,
        });
    }
    bytes.end()?;
    Ok(roads)
}

fn joint(bytes: &mut Bytes<'_>, version: u8) -> Result<Joint, String> {
    let mut joint = Joint {
        position: bytes.vector("a joint's position")?,
        tangent_in: Vec3::ZERO,
        tangent_out: Vec3::ZERO,
        offset: 0.0,
        ignores_terrain: false,
    };
    if version >= 3 {
        joint.tangent_in = bytes.vector("a joint's tangent")?;
        joint.tangent_out = bytes.vector("a joint's tangent")?;
        bytes.skip(1, "a joint's mode")?;
    }
    if version >= 5 {
        joint.offset = bytes.f32("a joint's offset")?.clamp(-1024.0, 1024.0);
    }
    if version >= 4 {
        joint.ignores_terrain = bytes.bool("a joint's terrain flag")?;
    }
    Ok(joint)
}

fn point_at_neighbours(joints: &mut [Joint]) {
    for next in 1..joints.len() {
        let along = (joints[next].position - joints[next - 1].position).normalize_or_zero();
        joints[next - 1].tangent_out = along * OLD_TANGENT_METRES;
        joints[next].tangent_in = -along * OLD_TANGENT_METRES;
    }
}

/// Points along the cubic Bézier curves between the joints, unless they are more than `room`.
fn middle_line(
    joints: &[Joint],
    is_loop: bool,
    terrain: &Terrain,
    room: usize,
) -> Option<Vec<Vec3>> {
    let mut points = Vec::new();
    let closing = joints.first().filter(|_| is_loop);
    for (from, to) in joints.iter().zip(joints.iter().skip(1).chain(closing)) {
        let [a, b] = [from.position, from.position + from.tangent_out];
        let [c, d] = [to.position + to.tangent_in, to.position];
        // The path through the control points is never shorter than the curve.
        let length = a.distance(b) + b.distance(c) + c.distance(d);
        let steps = (length / STRETCH_METRES)
            .ceil()
            .clamp(1.0, MAX_STRETCHES_PER_CURVE) as u32;
        // A curve starts where the one before it ended.
        let first_step = u32::from(!points.is_empty());
        for step in first_step..=steps {
            let t = step as f32 / steps as f32;
            // De Casteljau's way to a point on the curve.
            let middle = b.lerp(c, t);
            let mut point = a
                .lerp(b, t)
                .lerp(middle, t)
                .lerp(middle.lerp(c.lerp(d, t), t), t);
            if !from.ignores_terrain {
                point.y = terrain.height(point.x, point.z);
            }
            point.y += from.offset + (to.offset - from.offset) * t;
            points.push(point);
        }
        if points.len() > room {
            return None;
        }
    }
    Some(points)
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use proptest::prelude::*;

    use super::*;
    use crate::import::bytes::{Writer, assert_survives_damage};
    use crate::sim::map::Roads;

    /// A road from the origin to x = 100 whose tangents, if it has any, bend it towards +z.
    fn file(version: u8, bend: f32) -> Vec<u8> {
        let mut file = Writer::default();
        file.bytes(&[version, 1])
            .zeros_if(version > 1, 1)
            .bytes(&[2])
            .zeros_if(version > 1, 1);
        file.bytes(&[0]).zeros_if(version >= 3, 1);
        if version >= 6 {
            file.guid(uuid::Uuid::nil());
        }
        for x in [0.0, 100.0] {
            file.floats(&[x, 50.0, 0.0]);
            if version >= 3 {
                file.floats(&[-30.0, 0.0, bend, 30.0, 0.0, bend])
                    .bytes(&[0]);
            }
            file.zeros_if(version >= 5, 4).zeros_if(version >= 4, 1);
        }
        file.0
    }

    fn read(file: &[u8]) -> Result<Vec<Road>, String> {
        let dirt = Material {
            width: 4.0,
            surface: Surface::Dirt,
        };
        paths(
            file,
            &[dirt],
            &SceneryAssets::default(),
            &Terrain::default(),
        )
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn a_road_follows_its_curve_on_the_ground(version in 1..=6u8, bend in 0.0..60f32) {
            let roads = Roads::new(read(&file(version, bend)).unwrap());
            let apex = if version >= 3 { 0.75 * bend } else { 0.0 };
            let height = |z: f32| roads.at(Vec2::new(50.0, apex + z)).map(|(_, middle)| middle.y);
            prop_assert_eq!([-2.6, -1.5, 1.5, 2.6].map(height), [None, Some(0.0), Some(0.0), None]);
        }

        #[test]
        fn damage_to_paths_is_placed(version in 1..=6u8, place: prop::sample::Index, byte: u8) {
            assert_survives_damage(&file(version, 9.0), place, byte, read);
        }

        #[test]
        fn materials_hold_half_a_width(
            version in 1..=2u8,
            half in 0.0..20f32,
            place: prop::sample::Index,
            byte: u8,
        ) {
            let mut file = Writer::default();
            file.bytes(&[version, 1]).floats(&[half, 1.0, 1.0]);
            file.zeros_if(version == 2, 4).bytes(&[1]);
            prop_assert_eq!(materials(&file.0), Ok(vec![Material { width: 2.0 * half, ..PLAIN }]));
            assert_survives_damage(&file.0, place, byte, materials);
        }
    }
}
