//! `world`: finding things by id, by whose they are, and by nearness of their shape.

use serde::Deserialize;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use super::world::{Owner, by_id};
use crate::content::Build;
use crate::sim::building::Search;
use crate::sim::ids::{BarricadeId, DropId, Handle, Kind, SolidId, VolumeId, WaterObjectId};
use crate::toml_file;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Global, "world", "")
        .add(
            "barricades(search?: BarricadeSearch): Barricade[]",
            "Those that match every field given, oldest first. It does not scan.",
            barricades,
        )
        .add(
            "drop(id: integer): Drop?",
            "The drop with this id.",
            by_id::<DropId>,
        )
        .add(
            "solid(id: integer): Solid?",
            "The solid or slot with this id.",
            by_id::<SolidId>,
        )
        .add(
            "volume(id: integer): Volume?",
            "The volume with this id.",
            by_id::<VolumeId>,
        )
        .add(
            "waterObject(id: integer): WaterObject?",
            "The well or pump with this id.",
            by_id::<WaterObjectId>,
        )
        .add(
            "solidsNear(position: vector, radius: number): Solid[]",
            "Solids and slots that have some part within the radius, nearest first.",
            solids_near,
        );
    api.class(Style::Record, "BarricadeSearch", "Which barricades.")
        .describe("owner?: Player|string", "A player, or a player's id.")
        .describe("group?: string", "The team that shares them.")
        .describe("build?: string", "A build type, such as `bed` or `claim`.")
        .describe("asset?: AssetRef", "An item.");
}

fn barricades(call: &Call<'_>) -> Result<Vec<BarricadeId>, CallError> {
    let options = call.options(0, &["owner", "group", "build", "asset"])?;
    let build = options.get("build")?.map(build_named).transpose()?;
    let search = Search {
        owner: options.get::<Owner>("owner")?.map(|owner| owner.0),
        group: options.get("group")?,
        build,
        asset: options.get("asset")?,
    };
    Ok(call.state().find_barricades(&search))
}

/// Reads the word as a content file would, with the same hints.
fn build_named(word: String) -> Result<Build, String> {
    #[derive(Deserialize)]
    struct Entry {
        build: Build,
    }
    let table = toml::Table::from_iter([("build".to_owned(), word.into())]);
    match toml_file::from_table::<Entry>("barricades", table) {
        Ok(entry) => Ok(entry.build),
        Err(problem) => Err(problem.to_string()),
    }
}

fn solids_near(call: &Call<'_>) -> Result<Vec<SolidId>, CallError> {
    let center = call.arg(0)?;
    let radius = call.amount(1)? as f32;
    let state = call.state();
    let measure = |solid: Handle| {
        let distance = match state.shape(solid) {
            Some(shape) => shape.distance_to(center),
            None => state.position(solid)?.distance(center),
        };
        (distance <= radius).then_some((distance, SolidId(solid.number)))
    };
    let nearby = state.around(Kind::Solid, center, radius);
    let mut found: Vec<_> = nearby.filter_map(measure).collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(found.into_iter().map(|(_, solid)| solid).collect())
}
