//! The `map` of the `world` message.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::Serialize;

use crate::server::net::map_bounds;
use crate::sim::map::{Road, Surface};
use crate::sim::state::State;

#[derive(Serialize)]
pub(super) struct MapView<'a> {
    name: &'a str,
    min: Vec2,
    max: Vec2,
    sea_level: Option<f32>,
    sea_reach: Option<f32>,
    spawns: Vec<Vec3>,
    bounds: Bounds,
    locations: Vec<LocationView<'a>>,
    roads: Vec<RoadView>,
    objects: usize,
    chart: Option<ChartView>,
}

#[derive(Serialize)]
struct Bounds {
    min: Vec2,
    max: Vec2,
}

#[derive(Serialize)]
struct LocationView<'a> {
    name: &'a str,
    position: Vec3,
}

#[derive(Serialize)]
struct RoadView {
    width: f32,
    surface: Surface,
    points: Vec<[f64; 2]>,
}

#[derive(Serialize)]
struct ChartView {
    center: Vec2,
    size: Vec2,
    yaw: f32,
}

pub(super) fn map(state: &State) -> MapView<'_> {
    let atlas = &state.atlas;
    let (min, max) = map_bounds(&state.map);
    let (lowest, highest) = state.bounds();
    let shown = atlas.locations.iter().filter(|location| !location.hidden);
    let chart = state.features.chart.as_ref().filter(|_| atlas.shows_chart);
    MapView {
        name: &state.map.name,
        min,
        max,
        sea_level: state.site.sea_level,
        sea_reach: atlas.sea_reach,
        spawns: state
            .map
            .spawns
            .iter()
            .map(|spawn| spawn.position)
            .collect(),
        bounds: Bounds {
            min: lowest,
            max: highest,
        },
        locations: shown
            .map(|place| LocationView {
                name: &place.name,
                position: place.position,
            })
            .collect(),
        roads: atlas.roads.all.iter().map(road).collect(),
        objects: if atlas.shows_objects {
            state.features.objects.len()
        } else {
            0
        },
        chart: chart.map(|chart| ChartView {
            center: chart.center,
            size: chart.size,
            yaw: chart.yaw,
        }),
    }
}

fn road(road: &Road) -> RoadView {
    // A map has thousands of points, so they go with one decimal.
    let rounded = |point: &Vec3| ((point.xz().as_dvec2() * 10.0).round() / 10.0).to_array();
    RoadView {
        width: road.width,
        surface: road.surface,
        points: road.points.iter().map(rounded).collect(),
    }
}
