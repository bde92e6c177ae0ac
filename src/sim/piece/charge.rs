//! Charges, which only a detonator sets off.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Piece;
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::clock::{ticks_for, ticks_past};
use crate::sim::hook::events::ExplosionRequested;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;
use crate::sim::tick::Due;

const MAX_CHARGES: usize = 16;
const DETONATOR_METRES: f32 = 64.0;
/// The share of the detonator's use time after which the first charge goes off.
const FIRST_BLAST_SHARE: f32 = 1.0 / 3.0;
const BLAST_GAP_SECONDS: f64 = 0.16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Charge {
    fuse: Option<Fuse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Fuse {
    ends: u64,
    /// Who is credited.
    player: PlayerId,
}

impl Piece for Charge {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        asset.build == Build::Charge
    }

    fn track(state: &mut State, id: BarricadeId) {
        if let Some(fuse) = state.fuse(id) {
            state.derived.due.insert((fuse.ends, Due::Piece(id)));
        }
    }

    fn due(world: &mut World, id: BarricadeId) {
        let Some(fuse) = world.fuse(id).filter(|fuse| fuse.ends <= world.tick) else {
            return;
        };
        let Some((charge, asset)) = world.barricade(id) else {
            return;
        };
        let blast = asset.blast(charge.position, Some(fuse.player), "charge");
        // A charge may outlast this, as when a mod stops the blast, and can then be lit again.
        world.set_fuse(id, None);
        world.while_in_use(id, |world| world.set_off(id, blast));
    }
}

impl BarricadeAsset {
    /// The explosion of a charge or trap.
    pub(super) fn blast(
        &self,
        position: Vec3,
        player: Option<PlayerId>,
        origin: &'static str,
    ) -> ExplosionRequested {
        ExplosionRequested {
            player,
            origin: origin.into(),
            position,
            radius: self.blast_radius,
            player_damage: self.player_damage,
            resource_damage: self.resource_damage,
            barricade_damage: self.barricade_damage,
        }
    }
}

impl State {
    /// Lights the fuses of all of `charges` or of none. The default is the player's nearest.
    pub(crate) fn detonate(
        &mut self,
        player: PlayerId,
        charges: Option<Vec<BarricadeId>>,
    ) -> Result<(), Refusal> {
        let feet = self.idle(player)?.position;
        let detonator = self
            .held_asset(player)
            .and_then(|item| item.detonator.as_ref());
        let seconds = detonator.ok_or(Code::WrongItem)?.use_time;
        let charges = charges.unwrap_or_else(|| self.charges_near(player, feet));
        self.check_charges(player, &charges)?;

        let mut ends = self.tick + ticks_past(seconds * FIRST_BLAST_SHARE);
        for id in charges {
            self.set_fuse(id, Some(Fuse { ends, player }));
            ends += ticks_for(BLAST_GAP_SECONDS);
        }
        self.recover(player, "detonate", seconds);
        Ok(())
    }

    fn charges_near(&self, player: PlayerId, feet: Vec3) -> Vec<BarricadeId> {
        let nearby: Vec<BarricadeId> = self.near(feet, DETONATOR_METRES);
        let is_usable = |&id: &BarricadeId| {
            self.is_piece::<Charge>(id) && self.check_charge(player, id).is_ok()
        };
        nearby
            .into_iter()
            .filter(is_usable)
            .take(MAX_CHARGES)
            .collect()
    }

    fn check_charges(&self, player: PlayerId, charges: &[BarricadeId]) -> Result<(), Refusal> {
        if charges.is_empty() {
            return Err(Code::Invalid.because("There is no charge to set off."));
        }
        if charges.len() > MAX_CHARGES {
            let message = format!("A detonator sets off at most {MAX_CHARGES} charges.");
            return Err(Code::Invalid.because(message));
        }
        for (index, &id) in charges.iter().enumerate() {
            self.check_charge(player, id)?;
            if charges[..index].contains(&id) {
                return Err(Code::Invalid.because("A charge is named twice."));
            }
        }
        Ok(())
    }

    fn check_charge(&self, player: PlayerId, id: BarricadeId) -> Result<(), Refusal> {
        let player = self.living(player)?;
        let (charge, asset) = self.barricade(id).ok_or(Code::Gone)?;
        if !Charge::applies_to(asset) {
            return Err(Code::WrongTarget.because("That is not a charge."));
        }
        Code::NotOwner.when(!charge.belongs_to(player))?;
        Code::TooFar.when(player.position.distance(charge.position) > DETONATOR_METRES)?;
        if self.fuse(id).is_some() {
            return Err(Code::Busy.because("That charge is about to go off."));
        }
        self.check_not_in_use(id)
    }

    fn fuse(&self, id: BarricadeId) -> Option<Fuse> {
        self.read_piece(id, |charge: &Charge, _| charge.fuse)?
    }

    fn set_fuse(&mut self, id: BarricadeId, fuse: Option<Fuse>) {
        if let Some(charge) = self.piece_mut::<Charge>(id) {
            charge.fuse = fuse;
        }
        Charge::track(self, id);
    }
}
