//! Gathers a map's features from its optional files.

use std::io::Cursor;
use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::config::Config;
use super::hierarchy::Hierarchy;
use super::level::{self, Size};
use super::optional::OptionalFiles;
use super::{item_spawns, nodes, objects, roads};
use crate::content::Content;
use crate::problem::Problem;
use crate::sim::map::{Chart, ItemSpawn, ItemTable, MapFeatures, Terrain};
use crate::sim::scenery::Frame;

/// Every client fetches the chart.
const MAX_CHART_BYTES: usize = 32 << 20;
const MAX_CHART_PIXELS_ACROSS: u32 = 8192;

pub(super) fn read(
    files: &mut OptionalFiles<'_>,
    config: &Config,
    hierarchy: Hierarchy,
    content: &Content,
    terrain: &Terrain,
) -> MapFeatures {
    let size = files.parse("Level.dat", level::size);

    let mut markers = hierarchy.markers;
    markers.add_legacy(
        files
            .parse("Environment/Nodes.dat", nodes::parse)
            .unwrap_or_default(),
    );

    let mut objects = files
        .parse("Level/Objects.dat", objects::parse)
        .unwrap_or_default();
    objects.extend(hierarchy.objects);

    let materials = files
        .parse("Environment/Roads.dat", roads::materials)
        .unwrap_or_default();
    let paths = |file: &[u8]| roads::paths(file, &materials, &content.scenery, terrain);
    let roads = files
        .parse("Environment/Paths.dat", paths)
        .unwrap_or_default();

    let (item_tables, item_spawns) = loot(files, content);
    let png = files.parse("Chart.png", checked_png);
    MapFeatures {
        side: size.map(|size| size.side),
        border: size
            .filter(|_| config.has_borders)
            .map(|size| size.inner_side() / 2.0),
        has_global_electricity: config.has_global_electricity,
        forbids_crafting: !config.allows_crafting,
        volumes: markers.volumes,
        sources: objects
            .iter()
            .filter_map(|object| object.source(&content.scenery))
            .collect(),
        locations: markers.locations,
        airdrop_nodes: markers.airdrop_nodes,
        item_tables,
        item_spawns,
        roads,
        objects: objects.iter().map(|object| object.position.xz()).collect(),
        chart: png.and_then(|png| chart(png, hierarchy.cartography, size)),
    }
}

fn loot(files: &mut OptionalFiles<'_>, content: &Content) -> (Vec<ItemTable>, Vec<ItemSpawn>) {
    let Some(tables) = files.parse("Spawns/Items.dat", item_spawns::tables) else {
        return Default::default();
    };
    let points = files.parse("Spawns/Jars.dat", |file| {
        item_spawns::points(file, tables.len())
    });
    let points = points.unwrap_or_default();
    let is_unknown = |point: &&ItemSpawn| {
        // The index is safe, since `item_spawns::points` refuses one past the last table.
        let loot = tables[point.table as usize].loot.as_ref();
        loot.is_some_and(|loot| content.known_loot(loot.as_asset()).is_none())
    };
    let barren = points.iter().filter(is_unknown).count();
    if barren > 0 {
        let message = format!(
            "{barren} of {} item spawns use spawn tables that are not loaded, and stay empty; \
             add their folder with --content",
            points.len()
        );
        files.warnings.push(Problem::warning(
            files.folder.join("Spawns/Items.dat"),
            message,
        ));
    }
    (tables, points)
}

/// Only browsers draw the picture, so its pixels are not decoded here.
fn checked_png(file: &[u8]) -> Result<Arc<[u8]>, String> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    let header = decoder.read_header_info();
    let header = header.map_err(|error| format!("this is not a PNG picture ({error})"))?;
    if file.len() > MAX_CHART_BYTES || header.width.max(header.height) > MAX_CHART_PIXELS_ACROSS {
        return Err(format!(
            "a chart has at most {MAX_CHART_PIXELS_ACROSS} pixels a side and {} MiB; scale it down",
            MAX_CHART_BYTES >> 20
        ));
    }
    // Every whole PNG ends with this chunk, and only the header has been read.
    if memchr::memmem::rfind(file, b"IEND").is_none() {
        return Err("the picture is cut short; copy it from the map again".to_owned());
    }
    Ok(file.into())
}

/// Without a cartography volume, a chart covers the square inside the map's border.
fn chart(png: Arc<[u8]>, cartography: Option<Frame>, size: Option<Size>) -> Option<Chart> {
    Some(match cartography {
        Some(frame) => Chart {
            png,
            center: frame.center.xz(),
            size: frame.size.xz(),
            yaw: frame.rotation.y,
        },
        None => Chart {
            png,
            center: Vec2::ZERO,
            size: Vec2::splat(size?.inner_side()),
            yaw: 0.0,
        },
    })
}
