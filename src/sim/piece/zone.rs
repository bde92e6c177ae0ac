//! Claims and safezones: pieces that rule over the ground around them.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Piece;
use crate::content::{BarricadeAsset, Build};
use crate::sim::building::{Barricade, CLAIM_METRES, SAFEZONE_METRES};
use crate::sim::geometry::Grid;
use crate::sim::ids::BarricadeId;
use crate::sim::scenery::VolumeKind;
use crate::sim::state::State;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Zone {}

impl Piece for Zone {
    type Index = Grid;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        matches!(asset.build, Build::Claim | Build::Safezone)
    }

    fn track(state: &mut State, id: BarricadeId) {
        if let Some(position) = state.position(id) {
            state.derived.pieces.zone.insert(id.0, position, 0.0);
        }
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        if let Some(position) = state.position(id) {
            state.derived.pieces.zone.remove(id.0, position);
        }
    }
}

impl State {
    /// The claims on the ground that come within `reach` of a point.
    pub(crate) fn claims_near(
        &self,
        point: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = (BarricadeId, &Barricade)> {
        self.zones(Build::Claim, point, CLAIM_METRES + reach)
            .filter(|(_, claim)| claim.vehicle().is_none())
    }

    /// Whether a safezone volume or barricade covers a point.
    pub(crate) fn in_safezone(&self, point: Vec3) -> bool {
        self.volume_at(point, VolumeKind::Safezone).is_some()
            || self
                .zones(Build::Safezone, point, SAFEZONE_METRES)
                .next()
                .is_some()
    }

    /// Whether a safezone barricade on the ground keeps loot from spawning at a point.
    pub(crate) fn in_working_safezone(&self, point: Vec3) -> bool {
        self.zones(Build::Safezone, point, SAFEZONE_METRES)
            .any(|(id, zone)| zone.vehicle().is_none() && self.is_working(id))
    }

    fn zones(
        &self,
        build: Build,
        point: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = (BarricadeId, &Barricade)> {
        let grid = &self.derived.pieces.zone;
        let nearby = grid.within(point.xz() - radius, point.xz() + radius);
        nearby.into_iter().map(BarricadeId).filter_map(move |id| {
            let (zone, asset) = self.barricade(id)?;
            let covers = asset.build == build && zone.position.distance(point) < radius;
            covers.then_some((id, zone))
        })
    }
}
