//! What safezones, kill volumes and deadzones do to the players in them.

use glam::Vec3;

use super::player::{EQUIPMENT, Player};
use super::refusal::{Code, Refusal};
use super::scenery::{VolumeEffects, VolumeKind};
use super::state::State;

/// The origins of the damage that a safezone keeps off.
const ATTACKS: [&str; 3] = ["melee", "explosion", "trap"];

/// What the volumes round a player do to them. Of overlapping deadzones the worst counts.
#[derive(Default)]
pub(super) struct Hazards {
    pub(super) kills: bool,
    /// Points a second.
    pub(super) radiation: f32,
    pub(super) damage: f32,
}

impl State {
    pub(super) fn check_weapons_allowed(&self, position: Vec3) -> Result<(), Refusal> {
        if self
            .safezones_at(position)
            .any(|effects| !effects.allow_weapons)
        {
            return Err(Code::Safezone.because("You cannot fight in a safezone."));
        }
        Ok(())
    }

    pub(super) fn check_damage_allowed(&self, position: Vec3, origin: &str) -> Result<(), Refusal> {
        if ATTACKS.contains(&origin)
            && self
                .safezones_at(position)
                .any(|effects| !effects.allow_damage)
        {
            return Err(Code::Safezone.because("They are in a safezone."));
        }
        Ok(())
    }

    pub(super) fn hazards(&self, player: &Player) -> Hazards {
        let mut hazards = Hazards::default();
        for (_, volume) in self.volumes_at(player.position) {
            let effects = volume.effects;
            match volume.kind {
                VolumeKind::Kill => hazards.kills |= effects.kill_players,
                VolumeKind::Deadzone if !self.is_protected(player, effects.full_suit) => {
                    hazards.radiation = hazards.radiation.max(effects.radiation);
                    hazards.damage = hazards.damage.max(effects.damage);
                }
                _ => {}
            }
        }
        hazards
    }

    fn safezones_at(&self, position: Vec3) -> impl Iterator<Item = VolumeEffects> {
        let volumes = self.volumes_at(position).map(|(_, volume)| volume);
        volumes
            .filter(|volume| volume.kind == VolumeKind::Safezone)
            .map(|volume| volume.effects)
    }

    /// There are only two equipment slots, so a full suit is a mask and one more proof piece.
    fn is_protected(&self, player: &Player, needs_full_suit: bool) -> bool {
        let mut has_mask = false;
        let mut has_suit = false;
        for stack in EQUIPMENT.filter_map(|slot| player.inventory.get(slot)) {
            let item = self.content.item(stack.item);
            let is_suit = item.info.has_tag("shirt") || item.info.has_tag("pants");
            has_mask |= item.proof_radiation && !is_suit;
            has_suit |= item.proof_radiation && is_suit;
        }
        has_mask && (has_suit || !needs_full_suit)
    }
}
