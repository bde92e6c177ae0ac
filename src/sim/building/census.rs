//! Indexes over the standing barricades, so that no rule or mod has to scan them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use crate::content::{Build, ItemId};
use crate::sim::ids::{BarricadeId, VehicleId};
use crate::sim::state::State;

#[derive(Clone, Default)]
pub(crate) struct Census {
    /// By owner, then asset. The key `None` counts everybody's.
    counts: BTreeMap<Option<Arc<str>>, BTreeMap<ItemId, u32>>,
    by_owner: Index<Arc<str>>,
    by_group: Index<Arc<str>>,
    by_asset: Index<ItemId>,
    pub(crate) riders: BTreeSet<(VehicleId, BarricadeId)>,
}

type Index<K> = BTreeMap<K, BTreeSet<BarricadeId>>;

/// What a barricade must have. A field that is `None` matches any.
pub(crate) struct Search {
    pub(crate) owner: Option<Arc<str>>,
    pub(crate) group: Option<Arc<str>>,
    pub(crate) build: Option<Build>,
    pub(crate) asset: Option<ItemId>,
    /// Only those that are newer than this one, which need not stand any more.
    pub(crate) after: Option<BarricadeId>,
    pub(crate) limit: usize,
}

impl State {
    /// Oldest first. It goes through only those that match the narrowest field.
    pub(crate) fn find_barricades(&self, search: &Search) -> Vec<BarricadeId> {
        let census = &self.derived.census;
        let suits = |asset: ItemId| {
            let build = self
                .content
                .item(asset)
                .barricade
                .as_ref()
                .map(|one| one.build);
            search.asset.is_none_or(|wanted| wanted == asset)
                && search.build.is_none_or(|wanted| Some(wanted) == build)
        };
        let of_assets = census.by_asset.iter().filter(|(asset, _)| suits(**asset));
        let mut choices: Vec<Vec<_>> = vec![of_assets.map(|(_, ids)| ids).collect()];
        if let Some(owner) = &search.owner {
            choices.push(Vec::from_iter(census.by_owner.get(owner)));
        }
        if let Some(group) = &search.group {
            choices.push(Vec::from_iter(census.by_group.get(group)));
        }
        let narrowest = choices
            .into_iter()
            .min_by_key(|sets| sets.iter().map(|ids| ids.len()).sum::<usize>());
        let matches = |id: &BarricadeId| {
            self.barricades.get(*id).is_some_and(|barricade| {
                suits(barricade.asset)
                    && (search.owner.is_none() || search.owner == barricade.owner)
                    && (search.group.is_none() || search.group == barricade.group)
            })
        };
        let start = search.after.map_or(Bound::Unbounded, Bound::Excluded);
        let mut found = Vec::new();
        for ids in narrowest.into_iter().flatten() {
            let candidates = ids.range((start, Bound::Unbounded)).copied();
            // Each set is in order of age, so the oldest overall are among each one's first.
            found.extend(candidates.filter(matches).take(search.limit));
        }
        found.sort();
        found.truncate(search.limit);
        found
    }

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
            let counts = census.counts.entry(owner.clone()).or_default();
            let count = counts.entry(barricade.asset).or_default();
            *count = if standing {
                *count + 1
            } else {
                count.saturating_sub(1)
            };
            // A mod may write any number of owners to one piece.
            if *count == 0 {
                counts.remove(&barricade.asset);
            }
            if counts.is_empty() {
                census.counts.remove(&owner);
            }
        }
        file(&mut census.by_asset, &barricade.asset, id, standing);
        if let Some(owner) = &barricade.owner {
            file(&mut census.by_owner, owner, id, standing);
        }
        if let Some(group) = &barricade.group {
            file(&mut census.by_group, group, id, standing);
        }
        if let Some(vehicle) = barricade.vehicle() {
            toggle(&mut census.riders, (vehicle, id), standing);
        }
    }
}

fn file<K: Ord + Clone>(index: &mut Index<K>, key: &K, id: BarricadeId, present: bool) {
    let ids = index.entry(key.clone()).or_default();
    toggle(ids, id, present);
    if ids.is_empty() {
        index.remove(key);
    }
}

fn toggle<T: Ord>(set: &mut BTreeSet<T>, member: T, present: bool) {
    if present {
        set.insert(member);
    } else {
        set.remove(&member);
    }
}
