//! Walking, sitting and standing.

use glam::Vec3;

use super::{Action, Arguments, BadArgument, Move, Sit, Stand};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::geometry::Place;
use crate::sim::ids::{Handle, PlayerId};
use crate::sim::refusal::Refusal;

impl Action for Move {
    const NAME: &'static str = "move";
    const LUA: Option<&'static str> = Some("walk(position: vector)");
    const CONSOLE: Option<&'static str> = None;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.walk(player, self.x, self.z)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        let Place(position) = arguments.get(0)?;
        Ok(Move {
            x: position.x,
            z: position.z,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        vec![Data::Vector(Vec3::new(self.x, 0.0, self.z))]
    }
}

impl Action for Sit {
    const NAME: &'static str = "sit";
    const LUA: Option<&'static str> = Some("sit(vehicle: Vehicle)");
    const CONSOLE: Option<&'static str> = None;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.sit(player, self.vehicle)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.vehicle.into())
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Sit {
            vehicle: arguments.get(0)?,
        })
    }
}

impl Action for Stand {
    const NAME: &'static str = "stand";
    const LUA: Option<&'static str> = Some("stand()");
    const CONSOLE: Option<&'static str> = None;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.stand(player)
    }

    fn from_lua(_: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Stand {})
    }
}
