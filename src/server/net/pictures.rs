//! What never changes about a map, in forms that a page draws quickly.

use glam::{Vec2, Vec3Swizzles};

use crate::sim::map::{Map, MapFeatures};

const MAX_PIXELS_ACROSS: f32 = 1536.0;
const FLAT_HALF_WIDTH_METRES: f32 = 256.0;
/// A pixel's 24 bits count these steps up from the lowest height.
const HEIGHT_STEPS_PER_METRE: f32 = 256.0;
const LOWEST_METRES: f32 = -32_768.0;

/// The lowest and highest (x, z) of the terrain's picture.
pub(in crate::server) fn map_bounds(map: &Map) -> (Vec2, Vec2) {
    let half = Vec2::splat(FLAT_HALF_WIDTH_METRES);
    let around_trees = || {
        map.trees
            .iter()
            .map(|tree| tree.position.xz())
            .fold((-half, half), |(min, max), at| (min.min(at), max.max(at)))
    };
    map.terrain.bounds().unwrap_or_else(around_trees)
}

/// A PNG of heights, with the highest z in its first row.
pub(super) fn terrain(map: &Map) -> Vec<u8> {
    let (min, max) = map_bounds(map);
    let step = ((max - min).max_element() / MAX_PIXELS_ACROSS)
        .max(map.terrain.spacing().map_or(64.0, |spacing| spacing / 4.0));
    let size = ((max - min) / step).ceil().max(Vec2::ONE);
    let (pixel, [width, height]) = ((max - min) / size, size.as_uvec2().to_array());
    let pixels = (0..height)
        .flat_map(|row| (0..width).map(move |column| (column, row)))
        .flat_map(|(column, row)| {
            let y = map.terrain.height(
                min.x + (column as f32 + 0.5) * pixel.x,
                max.y - (row as f32 + 0.5) * pixel.y,
            );
            let [_, colour @ ..] = ((f64::from(y) - f64::from(LOWEST_METRES))
                .mul_add(HEIGHT_STEPS_PER_METRE.into(), 0.5)
                as u32)
                .to_be_bytes();
            colour
        });
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&pixels.collect::<Vec<_>>()));
    written.expect("a picture can be written to memory");
    bytes
}

/// Each tree's x and z, as little-endian 32-bit floats.
pub(super) fn trees(map: &Map) -> Vec<u8> {
    packed(map.trees.iter().map(|tree| tree.position.xz()))
}

/// The same for each object.
pub(super) fn objects(features: &MapFeatures) -> Vec<u8> {
    packed(features.objects.iter().copied())
}

fn packed(points: impl Iterator<Item = Vec2>) -> Vec<u8> {
    points
        .flat_map(|point| point.to_array())
        .flat_map(f32::to_le_bytes)
        .collect()
}
