//! `modgrove inspect`

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::Outcome;
use super::output::{say, say_lines, show_problems};
use crate::content::{Asset, Catalog, Content};
use crate::folder::{is_island, with_map_bundles};
use crate::game::Setup;
use crate::game::commands::table;
use crate::import::{BlueprintCounts, ImportedMap, read_counted_content, read_map};
use crate::sim::geometry::Region;
use crate::sim::scenery::VolumeKind;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true).multiple(true))]
pub(super) struct Args {
    /// An Unturned map folder, or `island`
    #[arg(long, value_name = "DIR", group = "input")]
    map: Option<PathBuf>,
    /// A folder of Unturned assets or TOML content; may be repeated
    #[arg(long, value_name = "DIR", group = "input")]
    content: Vec<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut problems = Vec::new();
    let mut summary = serde_json::Map::new();
    let content_dirs = with_map_bundles(&args.content, args.map.as_deref());
    if let Some((content, blueprints)) = read_counted_content(&content_dirs, &mut problems) {
        let read = args.map.as_ref().map(|path| match is_island(path) {
            true => Ok(ImportedMap {
                map: (*Setup::island().map).clone(),
                version: None,
                features: Default::default(),
            }),
            false => read_map(path, &content, &mut problems),
        });
        let map = read.and_then(|read| read.map_err(|problem| problems.push(problem)).ok());
        summary.extend(map.map(|map| ("map".into(), describe_map(&map, &content))));
        summary.extend(
            (!content_dirs.is_empty())
                .then(|| ("content".into(), describe_content(&content, &blueprints))),
        );
    }
    if !show_problems(&problems) {
        return Ok(false);
    }
    if args.json {
        summary.insert(
            "warnings".into(),
            problems.iter().map(ToString::to_string).collect(),
        );
        say!("{:#}", Value::Object(summary));
        return Ok(true);
    }
    // The keys are sorted, so this puts the map before the content.
    for (name, section) in summary.iter().rev() {
        let known = section
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, value)| !value.is_null());
        say_lines(&format!(
            "{name}\n{}",
            table(
                known
                    .map(|(key, value)| vec![format!("  {}", key.replace('_', " ")), cell(value)])
                    .collect()
            )
        ));
    }
    Ok(true)
}

fn describe_map(imported: &ImportedMap, content: &Content) -> Value {
    let ImportedMap {
        map,
        version,
        features,
    } = imported;
    let volumes = |kind| {
        features
            .volumes
            .iter()
            .filter(|volume| volume.kind == kind)
            .count()
    };
    let sources = |fuel| {
        features
            .sources
            .iter()
            .filter(|source| source.fuel == fuel)
            .count()
    };
    let in_millimetres = |metres: f32| (f64::from(metres) * 1e3).round() / 1e3;
    let (content, assets) = content.with_resources(&map.assets);
    let mut gaps: Vec<_> = map
        .trees
        .iter()
        .map(|tree| (tree.position.y - map.terrain.height(tree.position.x, tree.position.z)).abs())
        .collect();
    gaps.sort_by(f32::total_cmp);
    let missing = map
        .trees
        .iter()
        .filter(|tree| content.resource(assets[tree.asset as usize]).info.missing)
        .count();
    let regions: BTreeSet<_> = map
        .trees
        .iter()
        .map(|tree| Region::of(tree.position))
        .collect();
    json!({
        "name": map.name,
        "version": version,
        "resources": map.trees.len(),
        "missing_assets": missing,
        "regions": regions.len(),
        "player_spawns": map.spawns.len(),
        "terrain": map.terrain.kind(),
        "trees_sha1": map.hash,
        "median_ground_gap": gaps.get(gaps.len() / 2).copied().map(in_millimetres),
        "size": features.side.map(|side| side as u32),
        "sea_level": map.sea_level.map(in_millimetres),
        "water_volumes": volumes(VolumeKind::Water),
        "safezones": volumes(VolumeKind::Safezone),
        "clip_volumes": volumes(VolumeKind::Clip),
        "kill_volumes": volumes(VolumeKind::Kill),
        "deadzones": volumes(VolumeKind::Deadzone),
        "locations": features.locations.len(),
        "airdrop_nodes": features.airdrop_nodes.len(),
        "item_tables": features.item_tables.len(),
        "item_spawns": features.item_spawns.len(),
        "roads": features.roads.len(),
        "objects": features.objects.len(),
        "water_sources": sources(false),
        "fuel_sources": sources(true),
    })
}

/// Counts what the folders add to the built-in set, or change in it.
fn describe_content(content: &Content, blueprints: &BlueprintCounts) -> Value {
    fn own<T: Asset + PartialEq>(all: &Catalog<T>, builtin: &Catalog<T>) -> usize {
        all.present()
            .filter(|&(index, asset)| index >= builtin.len() || builtin.get(index) != asset)
            .count()
    }
    let builtin = Content::builtin();
    json!({
        "items": own(&content.items, &builtin.items),
        "resources": own(&content.resources, &builtin.resources),
        "nodes": own(&content.nodes, &builtin.nodes),
        "loot_tables": own(&content.loot, &builtin.loot),
        "blueprints": own(&content.blueprints, &builtin.blueprints),
        "blueprints_read": blueprints.read,
        "blueprints_left_out": blueprints.left_out,
        "blueprints_naming_missing_items": blueprints.incomplete,
    })
}

/// A value as the table shows it. Counts by reason are `3 ammo, 1 quest`.
fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Object(counts) if counts.is_empty() => "0".into(),
        Value::Object(counts) => {
            let part = |(reason, count): (&String, &Value)| {
                format!("{count} {}", reason.replace('_', " "))
            };
            counts.iter().map(part).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
