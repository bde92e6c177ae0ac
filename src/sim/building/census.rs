//! Indexes over the standing barricades, so that no rule or mod has to scan them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{Barricade, CLAIM_METRES, SAFEZONE_METRES};
use crate::content::{Build, ItemId};
use crate::sim::geometry::Grid;
use crate::sim::ids::{BarricadeId, VehicleId};
use crate::sim::scenery::VolumeKind;
use crate::sim::state::State;

#[derive(Clone, Default)]
pub(crate) struct Census {
    /// By owner, then asset. The key `None` counts everybody's.
    counts: BTreeMap<Option<Arc<str>>, BTreeMap<ItemId, u32>>,
    /// Claims and safezones.
    zones: Grid,
    pub(crate) barrels: BTreeSet<BarricadeId>,
    pub(crate) riders: BTreeSet<(VehicleId, BarricadeId)>,
}

impl State {
    /// How many barricades stand: of one owner or all, and of one asset or all.
    pub(crate) fn count_barricades(&self, owner: Option<Arc<str>>, asset: Option<ItemId>) -> u32 {
        let Some(counts) = self.derived.census.counts.get(&owner) else {
            return 0;
        };
        asset.map_or_else(
            || counts.values().sum(),
            |asset| counts.get(&asset).copied().unwrap_or(0),
        )
    }

    /// The claims on the ground that come within `reach` of a point.
    pub(crate) fn claims_near(
        &self,
        point: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = (BarricadeId, &Barricade)> {
        self.zones(Build::Claim, point, CLAIM_METRES + reach)
            .filter(|(_, claim)| claim.mount.is_none())
    }

    /// Whether a safezone volume or barricade covers a point.
    pub(crate) fn in_safezone(&self, point: Vec3) -> bool {
        self.volume_at(point, VolumeKind::Safezone).is_some()
            || self
                .zones(Build::Safezone, point, SAFEZONE_METRES)
                .next()
                .is_some()
    }

    pub(crate) fn track_barricade(&mut self, id: BarricadeId) {
        self.index(id);
        self.enrol(id, true);
    }

    pub(super) fn untrack_barricade(&mut self, id: BarricadeId) {
        self.unindex(id);
        self.enrol(id, false);
    }

    fn zones(
        &self,
        build: Build,
        point: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = (BarricadeId, &Barricade)> {
        let nearby = self
            .derived
            .census
            .zones
            .within(point.xz() - radius, point.xz() + radius)
            .into_iter()
            .map(BarricadeId);
        nearby.filter_map(move |id| {
            let (zone, asset) = self.barricade(id)?;
            (asset.build == build && zone.position.distance(point) < radius).then_some((id, zone))
        })
    }

    fn enrol(&mut self, id: BarricadeId, standing: bool) {
        let (census, Some(barricade)) = (&mut self.derived.census, self.barricades.get(id)) else {
            return;
        };
        for owner in std::iter::once(None).chain(barricade.owner.clone().map(Some)) {
            let count = census
                .counts
                .entry(owner)
                .or_default()
                .entry(barricade.asset)
                .or_default();
            *count = if standing {
                *count + 1
            } else {
                count.saturating_sub(1)
            };
        }
        if let Some(vehicle) = barricade.vehicle() {
            toggle(&mut census.riders, (vehicle, id), standing);
        }
        match self
            .content
            .item(barricade.asset)
            .barricade
            .as_ref()
            .map(|asset| asset.build)
        {
            Some(Build::BarrelRain) => toggle(&mut census.barrels, id, standing),
            Some(Build::Claim | Build::Safezone) if standing => {
                census.zones.insert(id.0, barricade.position, 0.0)
            }
            Some(Build::Claim | Build::Safezone) => {
                census.zones.remove(id.0, barricade.position);
            }
            _ => {}
        }
    }
}

fn toggle<T: Ord>(set: &mut BTreeSet<T>, member: T, present: bool) {
    if present {
        set.insert(member);
    } else {
        set.remove(&member);
    }
}
