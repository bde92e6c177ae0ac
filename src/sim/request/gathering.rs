//! Hitting, picking and harvesting.

use super::{Action, Arguments, BadArgument, Console, Forage, Harvest, Hit};
use crate::sim::World;
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::refusal::Refusal;

impl Action for Hit {
    const NAME: &'static str = "hit";
    const LUA: Option<&'static str> = Some("hit(target: Entity)");
    const CONSOLE: Option<&'static str> = Some("hit [thing]");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.hit(player, self.target)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.target)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Hit {
            target: arguments.get(0)?,
        })
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Hit {
            target: console.nearest(&[Kind::Resource, Kind::Node, Kind::Barricade])?,
        })
    }
}

impl Action for Forage {
    const NAME: &'static str = "forage";
    const LUA: Option<&'static str> = Some("forage(resource: Resource)");
    const CONSOLE: Option<&'static str> = Some("forage");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.forage(player, self.resource)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.resource.into())
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Forage {
            resource: arguments.get(0)?,
        })
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Forage {
            resource: console.nearest_id()?,
        })
    }
}

impl Action for Harvest {
    const NAME: &'static str = "harvest";
    const LUA: Option<&'static str> = Some("harvest(node: Node)");
    const CONSOLE: Option<&'static str> = Some("harvest");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.begin_harvest(player, self.node)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.node.into())
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Harvest {
            node: arguments.get(0)?,
        })
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Harvest {
            node: console.nearest_id()?,
        })
    }
}
