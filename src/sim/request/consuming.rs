//! Eating, giving aid, and carrying water.

use glam::Vec3;

use super::{Action, Aid, Arguments, BadArgument, Console, Consume, Drink, Pour, Refill};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::refusal::Refusal;
use crate::sim::state::State;
use crate::sim::water::{Aim, Transfer};

impl Action for Consume {
    const NAME: &'static str = "consume";
    const LUA: Option<&'static str> = Some("consume()");
    const CONSOLE: Option<&'static str> = Some("consume");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.begin_consume(player)
    }

    fn from_lua(_: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Consume {})
    }

    fn from_console(_: &dyn Console) -> Result<Self, String> {
        Ok(Consume {})
    }
}

impl Action for Aid {
    const NAME: &'static str = "aid";
    const LUA: Option<&'static str> = Some("aid(target: Player)");
    const CONSOLE: Option<&'static str> = Some("aid <player>");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.begin_aid(player, self.target)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.target.into())
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Aid {
            target: arguments.get(0)?,
        })
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Aid {
            target: console.other_player()?,
        })
    }
}

impl Action for Refill {
    const NAME: &'static str = "refill";
    const LUA: Option<&'static str> = Some("refill(source: vector|Entity)");
    const CONSOLE: Option<&'static str> = Some("refill [x z]");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.transfer_water(player, self.source, Transfer::Take)
    }

    fn target(&self) -> Option<Handle> {
        self.source.thing()
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Refill {
            source: arguments.get(0)?,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        vec![self.source.data()]
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Refill {
            source: Aim::from_console(console)?,
        })
    }
}

impl Action for Pour {
    const NAME: &'static str = "pour";
    const LUA: Option<&'static str> = Some("pour(source: vector|Entity)");
    const CONSOLE: Option<&'static str> = Some("pour");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.transfer_water(player, self.source, Transfer::Pour)
    }

    fn target(&self) -> Option<Handle> {
        self.source.thing()
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Pour {
            source: arguments.get(0)?,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        vec![self.source.data()]
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Pour {
            source: Aim::from_console(console)?,
        })
    }
}

impl Action for Drink {
    const NAME: &'static str = "drink";
    const LUA: Option<&'static str> = Some("drink()");
    const CONSOLE: Option<&'static str> = Some("drink");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.begin_drink(player)
    }

    fn from_lua(_: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Drink {})
    }

    fn from_console(_: &dyn Console) -> Result<Self, String> {
        Ok(Drink {})
    }
}

impl Aim {
    fn thing(self) -> Option<Handle> {
        match self {
            Aim::Thing(thing) => Some(thing),
            Aim::Point(_) => None,
        }
    }

    fn data(self) -> Data {
        match self {
            Aim::Thing(thing) => Data::Handle(thing),
            Aim::Point(point) => Data::Vector(point),
        }
    }

    fn from_console(console: &dyn Console) -> Result<Aim, String> {
        if console.text().is_empty() {
            console
                .nearest(&[Kind::Barricade, Kind::WaterObject])
                .map(Aim::Thing)
        } else {
            console.place().map(Aim::Point)
        }
    }
}

impl Editable for Aim {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        match data {
            Data::Handle(_) => Editable::from_data(data, state).map(Aim::Thing),
            Data::Vector(_) => Vec3::from_data(data, state).map(Aim::Point),
            _ => Err(data.mismatch("a point, or a Barricade, WaterObject or Volume")),
        }
    }
}
