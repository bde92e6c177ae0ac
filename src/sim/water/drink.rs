//! Drinking from a container. It is emptied when the drink ends.

use super::WaterType;
use crate::content::{DrinkEffects, Refill};
use crate::sim::World;
use crate::sim::consume::Changes;
use crate::sim::hook::events::{DrinkPerformed, DrinkRequested};
use crate::sim::hook::record;
use crate::sim::ids::PlayerId;
use crate::sim::player::{Deed, Held, Stack, adjust};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

record! {
    /// What one drink adds to each vital. Each is rounded, and may be negative.
    Sip as "DrinkEffects" {
        /// Change in health.
        health: f32,
        /// Change in food.
        food: f32,
        /// Change in water.
        water: f32,
        /// Change in virus; negative is infection.
        virus: f32,
        /// Change in stamina.
        stamina: f32,
        /// Change in oxygen.
        oxygen: f32,
    }
}

impl World {
    pub(crate) fn begin_drink(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let seconds = self.filled(self.idle(id)?.inventory.in_hand())?.use_time;
        self.begin(id, Deed::Drink, seconds);
        Ok(())
    }

    pub(crate) fn finish_drink(&mut self, id: PlayerId, held: Held) -> Result<(), Refusal> {
        let stack = self.still_holding(id, held)?;
        let asset = stack.item;
        let water_type = stack.water;
        let refill = self.filled(Some(&stack))?;
        let DrinkEffects {
            health,
            food,
            water,
            virus,
            stamina,
            oxygen,
        } = match water_type {
            WaterType::Salty => refill.salty(),
            WaterType::Dirty => refill.dirty(),
            WaterType::Clean | WaterType::Empty => refill.clean(),
        };
        let effects = Sip {
            health,
            food,
            water,
            virus,
            stamina,
            oxygen,
        };
        let mut event = DrinkRequested {
            player: id,
            asset,
            water_type,
            effects,
        };
        self.ask(&mut event, Some(id))?;
        // The effects are those of this water, which a handler may have poured out or replaced.
        Code::ContainerEmpty.when(self.still_holding(id, held)?.water != water_type)?;

        self.fill_held(id, WaterType::Empty);
        let effects = event.effects;
        let vitals = &mut self.player_row(id).vitals;
        let before = *vitals;
        for (vital, amount) in [
            (&mut vitals.health, effects.health),
            (&mut vitals.food, effects.food),
            (&mut vitals.water, effects.water),
            (&mut vitals.virus, effects.virus),
            (&mut vitals.stamina, effects.stamina),
            (&mut vitals.oxygen, effects.oxygen),
        ] {
            adjust(vital, amount.round_ties_even());
        }
        let changes = Changes::between(before, *vitals);
        self.die_if_drained(id, &changes);
        // The hooks of the death may have removed the player.
        if self.exists(id) {
            self.announce(|_| DrinkPerformed {
                player: id,
                asset,
                water_type,
                effects,
                changes,
            });
        }
        Ok(())
    }
}

impl State {
    fn filled(&self, stack: Option<&Stack>) -> Result<&Refill, Refusal> {
        let stack = stack.ok_or(Code::WrongItem)?;
        let refill = self
            .content
            .item(stack.item)
            .refill
            .as_ref()
            .ok_or(Code::WrongItem)?;
        Code::ContainerEmpty
            .when(stack.water == WaterType::Empty)
            .map(|()| refill)
    }
}
