//! Pieces that a blueprint may need nearby.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Piece;
use super::fire::Fire;
use crate::content::{BarricadeAsset, HEAT};
use crate::sim::geometry::Grid;
use crate::sim::ids::{BarricadeId, Kind, PlayerId};
use crate::sim::state::State;

const STATION_METRES: f32 = 8.0;
/// They are measured from this far above the feet.
const WAIST_METRES: f32 = 1.0;
/// A wall that a station hangs on does not hide it.
const CONTACT_METRES: f32 = 0.01;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Station {}

impl Piece for Station {
    type Index = Grid;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        Fire::applies_to(asset) || !asset.station.0.is_empty()
    }

    fn track(state: &mut State, id: BarricadeId) {
        if let Some(position) = state.position(id) {
            state.derived.pieces.station.insert(id.0, position, 0.0);
        }
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        if let Some(position) = state.position(id) {
            state.derived.pieces.station.remove(id.0, position);
        }
    }
}

impl State {
    /// The stations that a player can use where they stand.
    pub(crate) fn stations_near(&self, player: PlayerId) -> BTreeSet<&str> {
        let mut found = BTreeSet::new();
        let Some(feet) = self.position(player) else {
            return found;
        };
        let waist = feet + Vec3::Y * WAIST_METRES;
        let grid = &self.derived.pieces.station;
        let nearby = grid.within(waist.xz() - STATION_METRES, waist.xz() + STATION_METRES);
        for id in nearby.into_iter().map(BarricadeId) {
            let mut offered = self.stations_of(id);
            // Saves the ray for a piece that offers nothing new.
            offered.retain(|station| !found.contains(station));
            if !offered.is_empty() && self.reaches_station(waist, id) {
                found.extend(offered);
            }
        }
        found
    }

    /// A fire is heat only while it burns, whatever its asset lists. Without power, nothing works.
    fn stations_of(&self, id: BarricadeId) -> Vec<&str> {
        let Some((_, asset)) = self.barricade(id) else {
            return Vec::new();
        };
        if self.is_powered(id) == Some(false) {
            return Vec::new();
        }
        let mut stations: Vec<&str> = asset.station.0.iter().map(String::as_str).collect();
        if Fire::applies_to(asset) {
            stations.retain(|&station| station != HEAT);
            if self.is_working(id) {
                stations.push(HEAT);
            }
        }
        stations
    }

    fn reaches_station(&self, waist: Vec3, id: BarricadeId) -> bool {
        let Some(position) = self.position(id) else {
            return false;
        };
        let (direction, distance) = (position - waist).normalize_and_length();
        let wall = |solid| self.obstacle(solid);
        distance <= STATION_METRES
            && self
                .cast_things(
                    waist,
                    direction,
                    distance - CONTACT_METRES,
                    &[Kind::Solid],
                    wall,
                )
                .is_none()
    }
}
