//! `world`: finding things by id, by whose they are, and by nearness of their shape.

use glam::Vec3;
use serde::Deserialize;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use super::world::{Owner, by_id};
use crate::content::Build;
use crate::sim::building::Search;
use crate::sim::geometry::Place;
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
        )
        .add(
            "standingSpot(position: vector): vector?",
            "Where a player who is put there would have their feet: on the floor below, or a \
             step up. Nil if a solid, piece or vehicle leaves no room to stand.",
            standing_spot,
        );
    api.class(Style::Record, "BarricadeSearch", "Which barricades.")
        .describe("owner?: Player|string", "A player, or a player's id.")
        .describe("group?: string", "The team that shares them.")
        .describe("build?: string", "A build type, such as `bed` or `claim`.")
        .describe("asset?: AssetRef", "An item.")
        .describe(
            "after?: integer",
            "Only those with a higher id. For the next page, pass the last id of this one.",
        )
        .describe("limit?: integer", "The most to give.");
}

fn barricades(call: &Call<'_>) -> Result<Vec<BarricadeId>, CallError> {
    let options = call.options(0, &["owner", "group", "build", "asset", "after", "limit"])?;
    let after: Option<f64> = options.get("after")?;
    let limit: f64 = options.get("limit")?.unwrap_or(f64::MAX);
    let build = options.get("build")?.map(build_named).transpose()?;
    let search = Search {
        owner: options.get::<Owner>("owner")?.map(|owner| owner.0),
        group: options.get("group")?,
        build,
        asset: options.get("asset")?,
        after: after.map(|id| BarricadeId(id as u64)),
        limit: limit as usize,
    };
    Ok(call.state().find_barricades(&search))
}

fn standing_spot(call: &Call<'_>) -> Result<Option<Vec3>, CallError> {
    let Place(position) = call.arg(0)?;
    // A step for each metre down to the ground, as for a ray.
    let height = position.y - call.state().ground_height(position.x, position.z);
    call.vm.budget.charge(height.max(0.0) as i64, 0);
    Ok(call.state().standing_spot(position))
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
