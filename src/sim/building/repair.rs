//! Mending a barricade with a tool.

use crate::content::Build;
use crate::sim::World;
use crate::sim::hook::events::{RepairRequested, Repaired};
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::player::Skill;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

impl World {
    /// `strength` is what the tool heals before skill.
    pub(in crate::sim) fn repair(
        &mut self,
        player: PlayerId,
        id: BarricadeId,
        strength: f32,
    ) -> Result<(), Refusal> {
        self.check_repair(player, id)?;
        let healing = strength * (1.0 + self.living(player)?.mastery(Skill::Mechanic));
        let mut event = RepairRequested {
            player,
            barricade: id,
            healing,
        };
        self.ask(&mut event, Some(player))?;
        // A handler may have removed, hurt or mended it.
        let damage = self.check_repair(player, id)?;
        let healing = damage.min(event.healing.round_ties_even() as u16);
        if healing == 0 {
            return Ok(());
        }
        if let Some(barricade) = self.barricades.get_mut(id) {
            // Not `-=`: the stored damage may exceed the health of a retuned asset.
            barricade.damage = damage - healing;
        }
        self.announce(|_| Repaired {
            player,
            barricade: id,
            healing,
        });
        Ok(())
    }
}

impl State {
    /// Returns the health that it lacks.
    fn check_repair(&self, player: PlayerId, id: BarricadeId) -> Result<u16, Refusal> {
        self.living(player)?;
        let (barricade, asset) = self.barricade(id).ok_or(Code::Gone)?;
        // A crop's health is how often it can still be picked.
        if asset.unrepairable || asset.build == Build::Farm {
            return Err(Code::WrongTarget.because("That cannot be repaired."));
        }
        match asset.health.saturating_sub(barricade.health(asset)) {
            0 => Err(Code::Invalid.because("That is not damaged.")),
            damage => Ok(damage),
        }
    }
}
