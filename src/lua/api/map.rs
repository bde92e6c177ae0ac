//! What `world` knows of the map: its bounds, places, airdrop nodes and roads.

use glam::{Vec3, Vec3Swizzles};

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::content::Reference;
use crate::sim::data::Data;
use crate::sim::geometry::WORLD_RADIUS_METRES;
use crate::sim::ids::WaterObjectId;
use crate::sim::map::{AirdropNode, Location};

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Global, "world", "")
        .add(
            "bounds: Bounds",
            "The box in which players can walk.",
            bounds,
        )
        .add(
            "locations(): Location[]",
            "The named places of the map and `world.toml`.",
            |call| {
                Ok(Data::List(
                    call.state().atlas.locations.iter().map(location).collect(),
                ))
            },
        )
        .add(
            "airdropNodes(): AirdropNode[]",
            "Where airdrops may land.",
            |call| {
                Ok(Data::List(
                    call.state()
                        .atlas
                        .airdrop_nodes
                        .iter()
                        .map(airdrop_node)
                        .collect(),
                ))
            },
        )
        .add(
            "roadAt(position: vector): Road?",
            "The road over or under a position.",
            road_at,
        )
        .add(
            "fuelObjectsNear(position: vector, radius: number): WaterObject[]",
            "Fuel pumps and tanks, nearest first.",
            |call| objects_near(call, true),
        );
    api.class(
        Style::Record,
        "Bounds",
        "The terrain inside the borders, at any height.",
    )
    .describe("min: vector", "The lowest corner.")
    .describe("max: vector", "The highest corner.");
    api.class(Style::Record, "Location", "A named place.")
        .describe("name: string", "Several may share one.")
        .describe("position: vector", "Where its label is.")
        .describe("hidden?: boolean", "True if players' maps do not show it.");
    api.class(Style::Record, "AirdropNode", "A place for airdrops.")
        .describe("position: vector", "Where the crate lands.")
        .describe(
            "table: string|integer",
            "The loot table that fills it, for `assets.roll`.",
        );
    api.class(Style::Record, "Road", "A place on a road or railway.")
        .describe("id: integer", "The same along the whole road.")
        .describe("position: vector", "The nearest point of its middle line.")
        .describe("width: number", "From edge to edge.")
        .describe("surface: \"concrete\"|\"dirt\"", "What it is made of.");
}

/// The water objects near a position that hold fuel, or those that hold water.
pub(super) fn objects_near(call: &Call<'_>, fuel: bool) -> Result<Vec<WaterObjectId>, CallError> {
    let center = call.arg(0)?;
    let radius = call.amount(1)? as f32;
    let state = call.state();
    let mut found = state.near(center, radius);
    found.retain(|&id| {
        state
            .water_objects
            .get(id)
            .is_some_and(|object| object.fuel == fuel)
    });
    Ok(found)
}

fn bounds(call: &Call<'_>) -> Result<Data, CallError> {
    let (min, max) = call.state().bounds();
    Ok(Data::record([
        (
            "min",
            Data::Vector(Vec3::new(min.x, -WORLD_RADIUS_METRES, min.y)),
        ),
        (
            "max",
            Data::Vector(Vec3::new(max.x, WORLD_RADIUS_METRES, max.y)),
        ),
    ]))
}

fn location(location: &Location) -> Data {
    Data::record([
        ("name", Data::text(location.name.clone())),
        ("position", Data::Vector(location.position)),
        (
            "hidden",
            if location.hidden {
                Data::Bool(true)
            } else {
                Data::Nil
            },
        ),
    ])
}

fn airdrop_node(node: &AirdropNode) -> Data {
    let table = match &node.table {
        Reference::Name(name) => Data::text(name.clone()),
        Reference::Id(id) => Data::Number(*id as f64),
    };
    Data::record([("position", Data::Vector(node.position)), ("table", table)])
}

fn road_at(call: &Call<'_>) -> Result<Data, CallError> {
    let position: Vec3 = call.arg(0)?;
    let state = call.state();
    let Some((index, middle)) = state.atlas.roads.at(position.xz()) else {
        return Ok(Data::Nil);
    };
    let road = &state.atlas.roads.all[index];
    Ok(Data::record([
        ("id", Data::Number(index as f64 + 1.0)),
        ("position", Data::Vector(middle)),
        ("width", Data::Number(road.width.into())),
        ("surface", Data::text(road.surface.name())),
    ]))
}
