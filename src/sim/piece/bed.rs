//! Beds. A bed remembers who claimed it last, and a player holds the latest that remembers them.
//!
//! Their earlier beds are thus free for anybody, and serve them again if the latest is lost.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Piece, PieceView};
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::entity::Capability;
use crate::sim::ids::{BarricadeId, Handle, Kind, PlayerId};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::scenery::VolumeKind;
use crate::sim::state::State;

const HEADROOM_METRES: f32 = 2.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Bed {
    sleeper: Sleeper,
    /// Higher than that of the sleeper's earlier claims.
    order: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Sleeper {
    /// In a save that kept no claims.
    #[default]
    Owner,
    /// Holds it for as long as they own it.
    Builder(Arc<str>),
    User(Arc<str>),
    Nobody,
}

impl Piece for Bed {
    /// By account, the beds that remember them, in order.
    type Index = BTreeMap<Arc<str>, BTreeSet<(u64, BarricadeId)>>;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        asset.build == Build::Bed
    }

    fn track(state: &mut State, id: BarricadeId) {
        if let Some((account, order)) = state.last_claim(id) {
            let beds = state.derived.pieces.bed.entry(account).or_default();
            beds.insert((order, id));
        }
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        let Some((account, order)) = state.last_claim(id) else {
            return;
        };
        let held = state.bed_held_by(&account);
        if let Some(beds) = state.derived.pieces.bed.get_mut(&account) {
            beds.remove(&(order, id));
            if beds.is_empty() {
                state.derived.pieces.bed.remove(&account);
            }
        }
        // The claim falls back on an earlier bed, whose own row has not changed.
        if held == Some(id) {
            state.show_claim_of(&account);
        }
    }

    /// Building it claims it.
    fn placed(state: &mut State, id: BarricadeId) {
        match state.barricade(id).and_then(|(bed, _)| bed.owner.clone()) {
            Some(owner) => state.claim_bed(id, &owner, Sleeper::Builder(owner.clone())),
            None => state.set_sleeper(id, Sleeper::Nobody, 0),
        }
    }

    fn used(world: &mut World, id: BarricadeId, player: PlayerId) -> Option<Result<(), Refusal>> {
        Some(world.use_bed(id, player))
    }

    fn view(state: &State, id: BarricadeId, view: &mut PieceView) {
        view.insert("claimed_by", state.claimant_of(id).as_deref().into());
    }
}

impl State {
    /// The bed that an online player has claimed.
    pub(crate) fn bed_of(&self, id: PlayerId) -> Option<BarricadeId> {
        let player = self.player(id)?;
        if self.predates(2) {
            let (bed, _) = self.barricade(player.bed?)?;
            return player
                .bed
                .filter(|_| bed.owner.as_ref() == Some(&player.account));
        }
        self.bed_held_by(&player.account)
    }

    /// The account that holds a bed, unless it is free.
    pub(crate) fn claimant_of(&self, id: BarricadeId) -> Option<Arc<str>> {
        let (account, _) = self.last_claim(id)?;
        (self.bed_held_by(&account) == Some(id)).then_some(account)
    }

    /// Where a player wakes up, unless their bed is out of bounds or has too little room above it.
    pub(in crate::sim) fn waking_place(&self, player: PlayerId) -> Option<Vec3> {
        let bed = self.bed_of(player)?;
        let position = self.position(bed)?;
        if self.predates(2) {
            return Some(position);
        }
        let kinds = Kind::with(Capability::BlocksWalking);
        let others = |thing| self.obstacle(thing).filter(|_| thing != Handle::from(bed));
        let ceiling = self.cast_things(position, Vec3::Y, HEADROOM_METRES, kinds, others);
        let is_out_of_bounds = self.volume_at(position, VolumeKind::Clip).is_some();
        (ceiling.is_none() && !is_out_of_bounds).then_some(position)
    }

    fn use_bed(&mut self, id: BarricadeId, player: PlayerId) -> Result<(), Refusal> {
        let account = self.living(player)?.account.clone();
        match self.claimant_of(id) {
            None => self.claim_bed(id, &account, Sleeper::User(account.clone())),
            Some(claimant) if claimant == account => self.release_beds(&account),
            Some(_) => return Err(Code::NotOwner.because("Somebody else has claimed that bed.")),
        }
        Ok(())
    }

    fn claim_bed(&mut self, id: BarricadeId, account: &Arc<str>, sleeper: Sleeper) {
        let latest = self
            .derived
            .pieces
            .bed
            .get(account)
            .and_then(BTreeSet::last);
        let order = latest.map_or(1, |(order, _)| order + 1);
        // A new bed is in the index as its owner's already, and must not count as the earlier one.
        self.set_sleeper(id, Sleeper::Nobody, 0);
        self.show_claim_of(account);
        self.set_sleeper(id, sleeper, order);
        if let Some(player) = self.find_account(account) {
            // Only the replay of a format 1 recording reads this; see `bed_of`.
            self.player_row(player).bed = Some(id);
        }
    }

    /// Whoever gives up their bed wants none, so the earlier ones forget them too.
    fn release_beds(&mut self, account: &Arc<str>) {
        for (_, bed) in self.derived.pieces.bed.remove(account).unwrap_or_default() {
            self.set_sleeper(bed, Sleeper::Nobody, 0);
        }
    }

    fn set_sleeper(&mut self, id: BarricadeId, sleeper: Sleeper, order: u64) {
        Bed::untrack(self, id);
        if let Some(bed) = self.piece_mut::<Bed>(id) {
            *bed = Bed { sleeper, order };
        }
        Bed::track(self, id);
    }

    /// Has clients told of a bed that is about to lose, or has just regained, a player's claim.
    fn show_claim_of(&mut self, account: &str) {
        if let Some(bed) = self.bed_held_by(account) {
            self.barricades.mark_for_clients(bed);
        }
    }

    fn bed_held_by(&self, account: &str) -> Option<BarricadeId> {
        let (_, bed) = self.derived.pieces.bed.get(account)?.last()?;
        Some(*bed)
    }

    fn last_claim(&self, id: BarricadeId) -> Option<(Arc<str>, u64)> {
        let owner = &self.barricades.get(id)?.owner;
        self.read_piece(id, |bed: &Bed, _| {
            let account = match &bed.sleeper {
                Sleeper::Owner => owner.clone(),
                Sleeper::Builder(builder) => owner.clone().filter(|owner| owner == builder),
                Sleeper::User(account) => Some(account.clone()),
                Sleeper::Nobody => None,
            };
            Some((account?, bed.order))
        })?
    }
}
