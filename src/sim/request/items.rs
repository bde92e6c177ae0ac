//! Holding, dropping and picking up.

use super::{Action, Arguments, BadArgument, Console, Drop, PickUp, Select, Swap};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::{Handle, PlayerId};
use crate::sim::refusal::Refusal;

impl Action for Select {
    const NAME: &'static str = "select";
    const LUA: Option<&'static str> = Some("select(slot?: integer)");
    const CONSOLE: Option<&'static str> = None;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.request_select(player, self.slot)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        // Lua counts slots from 1. Its slot 0 wraps to one that the rule refuses.
        let slot: Option<u8> = arguments.get(0)?;
        Ok(Select {
            slot: slot.map(|slot| slot.wrapping_sub(1)),
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        let slot = self.slot.map(|slot| Data::Number(f64::from(slot) + 1.0));
        slot.into_iter().collect()
    }
}

impl Action for Swap {
    const NAME: &'static str = "swap";
    const LUA: Option<&'static str> = Some("swap(from: integer, to: integer)");
    const CONSOLE: Option<&'static str> = None;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.swap_slots(player, self.from, self.to)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Swap {
            from: arguments.get::<u8>(0)?.wrapping_sub(1),
            to: arguments.get::<u8>(1)?.wrapping_sub(1),
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        let slots = [self.from, self.to];
        slots.map(|slot| Data::Number(f64::from(slot) + 1.0)).into()
    }
}

impl Action for Drop {
    const NAME: &'static str = "drop";
    const LUA: Option<&'static str> = Some("drop(slot: integer, count?: integer)");
    const CONSOLE: Option<&'static str> = None;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.drop_from_slot(player, self.slot, self.count)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        // Lua counts slots from 1. Its slot 0 becomes one that is always empty.
        Ok(Drop {
            slot: arguments.get::<u8>(0)?.wrapping_sub(1),
            count: arguments.count(1)?.unwrap_or(1),
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        vec![
            Data::Number(f64::from(self.slot) + 1.0),
            Data::Number(self.count.into()),
        ]
    }
}

impl Action for PickUp {
    const NAME: &'static str = "pickUp";
    const LUA: Option<&'static str> = Some("pickUp(drop: Drop)");
    const CONSOLE: Option<&'static str> = Some("pickup");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.pick_up(player, self.drop)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.drop.into())
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(PickUp {
            drop: arguments.get(0)?,
        })
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(PickUp {
            drop: console.nearest_id()?,
        })
    }
}
