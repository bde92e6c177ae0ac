//! What time does to a body. It runs once a second, and what is due depends only on the tick, so it
//! needs no state.

use super::{Blow, MAX_VITAL, adjust};
use crate::sim::World;
use crate::sim::ids::PlayerId;
use crate::sim::steering::ModifierStat;

impl World {
    pub(crate) fn survive_second(&mut self) {
        for id in self.online_players().collect::<Vec<_>>() {
            self.survive(id);
        }
    }

    fn survive(&mut self, id: PlayerId) {
        let Ok(player) = self.living(id) else { return };
        let now = self.time();
        let rules = &self.rules;
        // How many intervals ended in the past second. An interval of 0 means never.
        let points = |interval: f32| match f64::from(interval) {
            0.0 => 0.0,
            interval => ((now / interval).floor() - ((now - 1.0) / interval).floor()) as f32,
        };
        let mut vitals = player.vitals;
        let recovery = points(rules.recovery_interval);
        let starving = points(rules.starve_interval);
        let drain = |stat, interval: f32| match self.factor(id, stat) {
            0.0 => 0.0,
            factor => points(interval / factor as f32),
        };
        adjust(
            &mut vitals.food,
            -drain(ModifierStat::Hunger, rules.hunger_interval),
        );
        adjust(
            &mut vitals.water,
            -drain(ModifierStat::Thirst, rules.thirst_interval),
        );
        let hazards = self.hazards(player);
        let at_rate = |rate: f32| {
            let rate = f64::from(rate);
            ((now * rate).floor() - ((now - 1.0) * rate).floor()) as f32
        };
        adjust(&mut vitals.virus, -at_rate(hazards.radiation));
        adjust(&mut vitals.stamina, recovery);
        adjust(&mut vitals.oxygen, recovery);
        vitals.vision = vitals.vision.saturating_sub(recovery as u8);
        vitals.warmth = vitals.warmth.saturating_sub(recovery as u32);
        let harms = [
            (vitals.bleeding, points(rules.bleed_interval), "bleeding"),
            (vitals.food == 0, starving, "hunger"),
            (vitals.water == 0, starving, "thirst"),
            (vitals.virus == 0, starving, "infection"),
            (true, at_rate(hazards.damage), "deadzone"),
            (hazards.kills, MAX_VITAL.into(), "kill_volume"),
        ];
        // Writing marks the row for the save and for clients, so only a change is written.
        if vitals != player.vitals {
            self.player_row(id).vitals = vitals;
        }
        for (applies, damage, origin) in harms {
            if applies && damage > 0.0 {
                self.begin_action();
                // A mod may cancel one harm, and the others still apply.
                let _ = self.damage_player(id, Blow::new(damage, None, origin));
            }
        }
    }
}
