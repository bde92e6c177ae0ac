//! Indexes over the standing barricades, so that no rule or mod has to scan them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::content::ItemId;
use crate::sim::ids::{BarricadeId, VehicleId};
use crate::sim::state::State;

#[derive(Clone, Default)]
pub(crate) struct Census {
    /// By owner, then asset. The key `None` counts everybody's.
    counts: BTreeMap<Option<Arc<str>>, BTreeMap<ItemId, u32>>,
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

    pub(crate) fn track_barricade(&mut self, id: BarricadeId) {
        self.index(id);
        self.enrol(id, true);
        self.track_piece(id);
    }

    pub(super) fn untrack_barricade(&mut self, id: BarricadeId) {
        self.untrack_piece(id);
        self.unindex(id);
        self.enrol(id, false);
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
    }
}

fn toggle<T: Ord>(set: &mut BTreeSet<T>, member: T, present: bool) {
    if present {
        set.insert(member);
    } else {
        set.remove(&member);
    }
}
