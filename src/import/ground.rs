//! A map's heights: from its tiles if it has any, else from its picture, else flat.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::path::Path;

use crate::problem::Problem;
use crate::sim::map::{Grid, TILE_SAMPLES, Terrain};
use crate::text::{find_child, read_bytes};

const PICTURE_SPACING_METRES: f32 = 8.0;
const PICTURE_HEIGHT_METRES: f32 = 256.0;
const MAX_PICTURE_SIDE: u32 = 2049;
const MAX_HEIGHT_METRES: f32 = 16_384.0;

/// Maps ship stale tiles, so with a list only those on it are read.
pub(super) fn read(map: &Path, listed: Option<&BTreeSet<(i32, i32)>>) -> Result<Terrain, Problem> {
    let mut tiles = BTreeMap::new();
    let folder = find_child(map, "Landscape/Heightmaps").and_then(|folder| folder.read_dir().ok());
    for path in folder
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
    {
        if let Some(place) = tile_place(&path)
            && listed.is_none_or(|listed| listed.contains(&place))
        {
            let samples =
                tile(&read_bytes(&path)?).map_err(|cause| Problem::error(&path, cause))?;
            tiles.insert(place, samples);
        }
    }
    if !tiles.is_empty() {
        return Ok(Terrain::from_tiles(tiles));
    }
    let Some(path) = find_child(map, "Terrain/Heightmap.png") else {
        return Ok(Terrain::default());
    };
    let version = find_child(map, "Terrain/Heights.dat")
        .map(|path| read_bytes(&path))
        .transpose()?;
    // In a later version, a pixel's four bytes are one float. In version 0, or without this file,
    // the height is in the red channel alone.
    let holds_floats =
        version.is_some_and(|bytes| bytes.first().is_some_and(|&version| version != 0));
    picture(&read_bytes(&path)?, holds_floats)
        .map(Terrain::from_picture)
        .map_err(|cause| Problem::error(&path, cause))
}

fn tile_place(path: &Path) -> Option<(i32, i32)> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let (x, z) = name
        .strip_prefix("tile_")?
        .strip_suffix("_source.heightmap")?
        .split_once('_')?;
    Some((x.parse().ok()?, z.parse().ok()?))
}

fn tile(bytes: &[u8]) -> Result<Vec<u16>, String> {
    const BYTES: usize = 2 * TILE_SAMPLES * TILE_SAMPLES;
    if bytes.len() != BYTES {
        return Err(format!(
            "a tile has {BYTES} bytes, but this has {}; copy it from the map again",
            bytes.len()
        ));
    }
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        // Unlike the other files of a map, tiles are big-endian.
        .map(|&sample| u16::from_be_bytes(sample))
        .collect())
}

fn picture(bytes: &[u8], holds_floats: bool) -> Result<Grid, String> {
    // The decoder's own words are for programmers.
    let unreadable = |_| "not a whole PNG picture; copy it from the map again".to_owned();
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = reader.info().size();
    if width != height || !(2..=MAX_PICTURE_SIDE).contains(&width) {
        return Err(format!(
            "a height picture is square, 2 to {MAX_PICTURE_SIDE} pixels a side, but this is \
             {width} x {height}"
        ));
    }
    let side = width as usize;
    let channels = reader.output_color_type().0.samples();
    if holds_floats && channels != 4 {
        return Err(
            "Heights.dat says that each pixel holds four bytes, but the picture is not RGBA".into(),
        );
    }
    let mut pixels = vec![0; side * side * channels];
    reader.next_frame(&mut pixels).map_err(unreadable)?;
    let metres = |pixel: &[u8]| {
        let float = pixel
            .first_chunk()
            .filter(|_| holds_floats)
            .map(|&bytes| f32::from_le_bytes(bytes));
        float.unwrap_or(f32::from(pixel[0]) / 255.0) * PICTURE_HEIGHT_METRES
    };
    let heights: Vec<_> = pixels.chunks(channels).map(metres).collect();
    if let Some(index) = heights
        .iter()
        // NaN is in no range, so this refuses it too.
        .position(|height| !(0.0..MAX_HEIGHT_METRES).contains(&height.abs()))
    {
        return Err(format!(
            "the pixel in row {}, column {} holds no height",
            index / side + 1,
            index % side + 1
        ));
    }
    Ok(Grid::new(side, PICTURE_SPACING_METRES, |x, z| {
        // The picture lies turned: its rows run along x from the bottom, and its columns along z.
        heights[(side - 1 - x) * side + z]
    }))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn encode(pixels: [[u8; 4]; 4]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 2);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(pixels.as_flattened())
            .unwrap();
        file
    }

    #[test]
    fn columns_run_along_z_and_rows_from_the_bottom_along_x() {
        let ground = Terrain::from_picture(
            picture(&encode([0.1f32, 0.2, 0.3, 0.4].map(f32::to_le_bytes)), true).unwrap(),
        );
        let corners = [(4.0, -4.0), (4.0, 4.0), (-4.0, -4.0), (-4.0, 4.0)]
            .map(|(x, z)| (ground.height(x, z) / 25.6).round());
        assert_eq!(corners, [1.0, 2.0, 3.0, 4.0]);
    }

    #[test]
    fn an_old_picture_holds_heights_in_red() {
        assert_eq!(
            Terrain::from_picture(picture(&encode([[255, 1, 2, 3]; 4]), false).unwrap())
                .height(0.0, 0.0),
            256.0
        );
    }

    #[test]
    fn a_tile_is_big_endian_with_z_outer() {
        let mut bytes = vec![0; 2 * TILE_SAMPLES * TILE_SAMPLES];
        bytes[2 * TILE_SAMPLES] = 0xc0;
        let ground = Terrain::from_tiles([((-1, 0), tile(&bytes).unwrap())].into());
        assert_eq!(
            (
                ground.height(-1024.0, 4.0).round(),
                ground.height(-1020.0, 0.0)
            ),
            (512.0, -1024.0)
        );
        assert!(tile(&bytes[1..]).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn a_tile_gives_back_each_sample_and_is_refused_at_any_other_length(
            place in (-8..8i32, -8..8i32),
            (x, z) in (0..TILE_SAMPLES, 0..TILE_SAMPLES),
            raw: u16,
            cut in 1..2 * TILE_SAMPLES,
        ) {
            let mut bytes = vec![0; 2 * TILE_SAMPLES * TILE_SAMPLES];
            let at = 2 * (z * TILE_SAMPLES + x);
            bytes[at..at + 2].copy_from_slice(&raw.to_be_bytes());
            let name = format!("Tile_{}_{}_Source.heightmap", place.0, place.1);
            prop_assert_eq!(tile_place(Path::new(&name)), Some(place));

            let ground = Terrain::from_tiles([(place, tile(&bytes).unwrap())].into());
            let x = place.0 as f32 * 1024.0 + x as f32 * 4.0;
            let z = place.1 as f32 * 1024.0 + z as f32 * 4.0;
            let expected = f32::from(raw) / 65535.0 * 2048.0 - 1024.0;
            prop_assert!((ground.height(x, z) - expected).abs() < 0.01);
            // Between samples it lies between them.
            let nearby = ground.height(x + 1.0, z - 3.0);
            prop_assert!((-1024.0..=expected.max(0.0) + 0.01).contains(&nearby));

            prop_assert!(tile(&bytes[cut..]).is_err());
            bytes.extend(vec![0; cut]);
            prop_assert!(tile(&bytes).is_err());
        }

        #[test]
        fn any_picture_that_loads_has_finite_heights(pixels: [[u8; 4]; 4], cut in 0..40usize) {
            let file = encode(pixels);
            if let Ok(grid) = picture(&file[..file.len() - cut], true) {
                prop_assert!(Terrain::from_picture(grid).height(1.0, 1.0).is_finite());
            }
        }
    }
}
