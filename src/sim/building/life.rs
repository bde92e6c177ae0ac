//! A barricade's life: appearing, damage, salvage and removal.

use std::sync::Arc;

use super::{Barricade, Pose};
use crate::content::{ArmorTier, ItemId};
use crate::sim::World;
use crate::sim::container::Holder;
use crate::sim::hook::choice;
use crate::sim::hook::events::{
    BarricadeDamaged, BarricadeDestroyed, BarricadeSpawned, DamageBarricadeRequested,
    SalvageBarricadeRequested,
};
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::notice::Notice;
use crate::sim::piece::PieceStates;
use crate::sim::player::{Blow, Stack};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;
use crate::sim::steering::ModifierStat;

const HIGH_ARMOR_SHARE: f32 = 0.5;
const SALVAGE_METRES: f32 = 20.0;

/// Why a barricade went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Its health reached 0.
    Damage,
    /// Its owner took it down.
    Salvage,
    /// The vehicle under it was destroyed.
    Vehicle,
    /// A mod removed it.
    Removed,
}

choice!(Cause {
    Damage => "damage", Salvage => "salvage", Vehicle => "vehicle", Removed => "removed",
});

impl World {
    /// Adds a barricade without any check.
    pub(crate) fn spawn_barricade(
        &mut self,
        asset: ItemId,
        pose: Pose,
        owner: Option<Arc<str>>,
        group: Option<Arc<str>>,
        player: Option<PlayerId>,
    ) -> BarricadeId {
        self.build_from(&Stack::new(asset, 1), pose, owner, group, player)
    }

    /// The same from an exact item.
    pub(super) fn build_from(
        &mut self,
        item: &Stack,
        pose: Pose,
        owner: Option<Arc<str>>,
        group: Option<Arc<str>>,
        player: Option<PlayerId>,
    ) -> BarricadeId {
        let barricade = Barricade {
            asset: item.item,
            details: item.has_details().then(|| Box::new(item.details().clone())),
            position: pose.position,
            rotation: pose.rotation,
            owner,
            group,
            amount: 0,
            damage: 0,
            mount: self.mount(pose),
            pieces: PieceStates::default(),
            removed: false,
            in_use: false,
        };
        let id = self.barricades.insert(barricade);
        self.track_barricade(id);
        self.piece_placed(id);
        self.announce(|_| BarricadeSpawned {
            barricade: id,
            player,
        });
        id
    }

    /// Returns the health lost.
    pub(crate) fn damage_barricade(
        &mut self,
        id: BarricadeId,
        mut blow: Blow,
    ) -> Result<u16, Refusal> {
        if self
            .barricade(id)
            .is_some_and(|(_, asset)| asset.armor_tier == ArmorTier::High)
        {
            blow.damage *= HIGH_ARMOR_SHARE;
        }
        let player = self.present(blow.player);
        blow.damage = self.modified_damage(player, ModifierStat::DamageDealt, blow.pending());
        self.damage_through_armor(id, blow)
    }

    /// The same, whatever its armour tier and the player's modifiers.
    pub(in crate::sim) fn damage_through_armor(
        &mut self,
        id: BarricadeId,
        blow: Blow,
    ) -> Result<u16, Refusal> {
        if self
            .barricade(id)
            .is_none_or(|(_, asset)| !asset.can_be_damaged)
        {
            return Ok(0);
        }
        let player = self.present(blow.player);
        let damage = blow.damage;
        let mut event = DamageBarricadeRequested {
            barricade: id,
            player,
            origin: blow.origin,
            weapon: blow.weapon,
            damage,
        };
        self.ask(&mut event, player)?;
        let damage = event.damage as u16;
        // A handler may have removed the barricade, or lowered the damage to nothing.
        let Some((barricade, asset)) = self.barricade(id).filter(|_| damage > 0) else {
            return Ok(0);
        };
        let health = barricade.health(asset);
        let position = barricade.position;
        self.emit(|| Notice::Hit { position, damage });
        if let Some(barricade) = self.barricades.get_mut(id) {
            barricade.damage = barricade.damage.saturating_add(damage);
        }
        let damaged = |state: &State| BarricadeDamaged {
            barricade: id,
            player: state.present(player),
            origin: event.origin,
            weapon: event.weapon,
            damage: damage.min(health).into(),
        };
        if damage < health {
            self.announce(damaged);
        } else if self.begin_removal(id) {
            // Only a removed barricade reads as having no health.
            self.announce(damaged);
            self.finish_removal(id, player, Cause::Damage);
        }
        Ok(damage.min(health))
    }

    pub(crate) fn salvage(&mut self, player: PlayerId, id: BarricadeId) -> Result<(), Refusal> {
        self.idle(player)?;
        self.check_salvage(player, id)?;
        self.ask(
            &mut SalvageBarricadeRequested {
                player,
                barricade: id,
            },
            Some(player),
        )?;
        // A handler may have moved the player, or removed the barricade.
        self.check_salvage(player, id)?;
        // Rolled while it stands. No hook runs until it is marked as removed, so it pays once.
        if let Some(item) = self.roll_salvage(id) {
            self.give_stack(player, item);
        }
        self.destroy_barricade(id, Some(player), Cause::Salvage);
        Ok(())
    }

    /// Removes a barricade, with its hook and its drops.
    pub(crate) fn destroy_barricade(
        &mut self,
        id: BarricadeId,
        player: Option<PlayerId>,
        cause: Cause,
    ) {
        if self.begin_removal(id) {
            self.finish_removal(id, player, cause);
        }
    }

    /// Returns false if the barricade has gone, or is going already.
    fn begin_removal(&mut self, id: BarricadeId) -> bool {
        if self
            .barricades
            .get(id)
            .is_none_or(|barricade| barricade.removed)
        {
            return false;
        }
        // Before the mark, since a removed barricade is of no type and would stay in their indexes.
        self.untrack_barricade(id);
        if let Some(barricade) = self.barricades.get_mut(id) {
            barricade.removed = true;
        }
        // After the mark, so that the handlers of the closing cannot reopen or remove it.
        self.close_for_all(Holder::Barricade(id));
        true
    }

    fn finish_removal(&mut self, id: BarricadeId, player: Option<PlayerId>, cause: Cause) {
        self.announce(|state| BarricadeDestroyed {
            barricade: id,
            player: state.present(player),
            cause,
        });
        // After the hook, whose handlers may take from the container first.
        self.spill_storage(id, player);
        if cause == Cause::Damage {
            self.drop_remains(id, player);
        }
        // The row goes last, so that the hook and the drops can still read it.
        self.barricades.remove(id);
        self.announce_drops();
    }
}

impl State {
    fn check_salvage(&self, player: PlayerId, id: BarricadeId) -> Result<(), Refusal> {
        let player = self.living(player)?;
        let (barricade, asset) = self.barricade(id).ok_or(Code::Gone)?;
        Code::NotOwner.when(!barricade.belongs_to(player) && !asset.bypass_pickup_ownership())?;
        if asset.unpickupable {
            return Err(Code::Invalid.because("That cannot be taken down."));
        }
        Code::TooFar.when(player.position.distance(barricade.position) > SALVAGE_METRES)?;
        self.check_not_in_use(id)
    }
}
