//! Speaking, and coming back from the dead.

use super::{Action, Arguments, BadArgument, Console, Respawn, Say};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::refusal::Refusal;

impl Action for Say {
    const NAME: &'static str = "say";
    const LUA: Option<&'static str> = Some("say(text: string)");
    const CONSOLE: Option<&'static str> = Some("say <text>");
    const WHILE_DEAD: bool = true;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.say(player, &self.text)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Say {
            text: arguments.text(0)?,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        vec![Data::text(self.text.clone())]
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Say {
            text: console.text().to_owned(),
        })
    }
}

impl Action for Respawn {
    const NAME: &'static str = "respawn";
    const LUA: Option<&'static str> = Some("respawn()");
    const CONSOLE: Option<&'static str> = Some("respawn");
    const WHILE_DEAD: bool = true;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.respawn(player)
    }

    fn from_lua(_: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Respawn {})
    }

    fn from_console(_: &dyn Console) -> Result<Self, String> {
        Ok(Respawn {})
    }
}
