//! What the rules of several types share.

use super::dispatch::Stored;
use crate::content::{BarricadeAsset, ItemAsset, ItemId};
use crate::sim::World;
use crate::sim::building::{Barricade, Cause};
use crate::sim::hook::events::ExplosionRequested;
use crate::sim::ids::{BarricadeId, Handle, PlayerId};
use crate::sim::player::{Blow, Stack};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

/// How far a can or fertiliser reaches from the eye.
pub(super) const HAND_METRES: f32 = 7.0;

impl State {
    /// Reads one type's state, if the barricade is of that type. It may be on its way out.
    pub(super) fn read_piece<P: Stored, T>(
        &self,
        id: BarricadeId,
        read: impl FnOnce(&P, &BarricadeAsset) -> T,
    ) -> Option<T> {
        let barricade = self.barricades.get(id)?;
        let asset = self.content.item(barricade.asset).barricade.as_ref()?;
        if !P::applies_to(asset) {
            return None;
        }
        Some(read(barricade.piece().unwrap_or(&P::default()), asset))
    }

    /// Items as they come into the world: some fuel cans do so full.
    pub(crate) fn new_stack(&self, item: ItemId, count: u32) -> Stack {
        let mut stack = Stack::new(item, count);
        if let Some(can) = &self.content.item(item).fuel
            && can.starts_full
        {
            stack.set_fuel(can.capacity);
        }
        stack
    }

    /// Refuses a piece that is in the middle of yielding, firing or going off.
    pub(in crate::sim) fn check_not_in_use(&self, id: BarricadeId) -> Result<(), Refusal> {
        if self.barricades.get(id).is_some_and(|piece| piece.in_use) {
            return Err(Code::Busy.because("That is in use."));
        }
        Ok(())
    }

    pub(super) fn held_asset(&self, player: PlayerId) -> Option<&ItemAsset> {
        let stack = self.player(player)?.inventory.in_hand()?;
        Some(self.content.item(stack.item))
    }

    pub(super) fn check_within(
        &self,
        player: PlayerId,
        thing: Handle,
        metres: f32,
    ) -> Result<(), Refusal> {
        let shape = self.shape(thing).ok_or(Code::Gone)?;
        Code::TooFar.when(shape.distance_to(self.living(player)?.eye()) > metres)
    }

    fn set_in_use(&mut self, id: BarricadeId, in_use: bool) {
        if let Some(piece) = self.barricades.get_mut(id) {
            piece.in_use = in_use;
        }
    }
}

impl World {
    /// What the pieces do in every tick.
    pub(in crate::sim) fn step_pieces(&mut self) {
        self.show_ripe_crops();
        self.settle_power();
        self.spring_all_traps();
        self.feel_fires();
    }

    /// Runs a rule that spends a piece. Its hooks cannot have it used again, or salvaged whole.
    pub(super) fn while_in_use(&mut self, id: BarricadeId, rule: impl FnOnce(&mut World)) {
        self.set_in_use(id, true);
        rule(self);
        self.set_in_use(id, false);
    }

    /// Deals a piece the damage of one use, whatever its armour. Returns whether a mod has spared
    /// it some of that.
    pub(super) fn wear_piece(
        &mut self,
        id: BarricadeId,
        player: Option<PlayerId>,
        origin: &'static str,
    ) -> bool {
        let Some((piece, asset)) = self.barricade(id) else {
            return false;
        };
        let blow = Blow::new(asset.wear(), player, origin);
        let due = piece.wear_due(asset);
        self.damage_through_armor(id, blow).unwrap_or(0) < due
    }

    /// Sets off a charge or a mine, unless a mod stops the blast.
    pub(super) fn set_off(&mut self, id: BarricadeId, mut blast: ExplosionRequested) {
        if self.explode(&mut blast).is_err() {
            return;
        }
        // Its own blast may have destroyed it.
        let Some((piece, asset)) = self.barricade(id) else {
            return;
        };
        // No mod is asked, or one that protects barricades would make explosives endless.
        if piece.wear_due(asset) == piece.health(asset) {
            self.destroy_barricade(id, None, Cause::Damage);
        } else {
            self.wear_piece(id, None, "wear");
        }
    }
}

impl Barricade {
    /// The health that one use takes.
    fn wear_due(&self, asset: &BarricadeAsset) -> u16 {
        match asset.can_be_damaged {
            true => self.health(asset).min(asset.wear() as u16),
            false => 0,
        }
    }
}
