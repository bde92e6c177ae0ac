//! Turning to face a point.

use super::{Action, Arguments, BadArgument, Console, Look};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::geometry::{Place, bearing};
use crate::sim::ids::PlayerId;
use crate::sim::random::Random;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

impl Action for Look {
    const NAME: &'static str = "look";
    const LUA: Option<&'static str> = Some("look(point: vector)");
    const CONSOLE: Option<&'static str> = Some("look <x z>");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        Place::new(self.point).ok_or(Code::Invalid)?;
        world.look_at(player, self.point);
        Ok(())
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Look {
            point: arguments.get(0)?,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        vec![Data::Vector(self.point)]
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Look {
            point: console.place()?,
        })
    }

    fn improvise(state: &State, player: PlayerId, random: &mut Random) -> Option<Self> {
        let way = bearing(random.between(0.0, std::f32::consts::TAU));
        Some(Look {
            point: state.position(player)? + way * random.between(0.0, 8.0),
        })
    }
}
