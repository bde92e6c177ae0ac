//! Crafting.

use super::action::name_and_count;
use super::{Action, Arguments, BadArgument, Console, Craft};
use crate::content::Blueprint;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::random::Random;
use crate::sim::refusal::Refusal;
use crate::sim::state::State;

impl Action for Craft {
    const NAME: &'static str = "craft";
    const LUA: Option<&'static str> = Some("craft(blueprint: Blueprint|string, times?: integer)");
    const CONSOLE: Option<&'static str> = Some("craft <blueprint> [times]");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.craft(player, &self.blueprint, self.times.unwrap_or(1))
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        let given = arguments.raw(0);
        let Some(name) = given.as_str().or(given.field("name").as_str()) else {
            return Err(BadArgument::new(
                0,
                given.mismatch("a Blueprint or its name"),
            ));
        };
        if let Err(error) = arguments.state.content.find_blueprint(name) {
            return Err(BadArgument::new(0, format!("is wrong: {error}")));
        }
        Ok(Craft {
            blueprint: name.to_owned(),
            times: arguments.count(1)?,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        let times = self
            .times
            .map_or(Data::Nil, |times| Data::Number(times.into()));
        vec![Data::text(self.blueprint.clone()), times]
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        let (name, times) = name_and_count(console.text());
        if name.is_empty() {
            return Err("Write `craft <blueprint> [times]`.".into());
        }
        let blueprint = console
            .state()
            .content
            .find_blueprint(name)
            .map_err(|error| error.to_string())?;
        Ok(Craft {
            blueprint: blueprint.info.name.clone(),
            times,
        })
    }

    /// Something for which the bot has the first input, at least.
    fn improvise(state: &State, player: PlayerId, random: &mut Random) -> Option<Self> {
        let player = state.player(player)?;
        let is_hopeful = |blueprint: &&Blueprint| {
            blueprint
                .inputs
                .first()
                .is_some_and(|input| player.count(input.item) > 0)
        };
        let hopeful: Vec<&Blueprint> = state.blueprints().filter(is_hopeful).collect();
        Some(Craft {
            blueprint: random.pick(&hopeful)?.info.name.clone(),
            times: Some(random.count(1, 3)),
        })
    }
}
