//! Placing and salvaging.

use glam::Vec3;

use super::{Action, Arguments, BadArgument, Console, Place, Salvage};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::{Handle, PlayerId};
use crate::sim::refusal::Refusal;
use crate::sim::state::State;

impl Action for Place {
    const NAME: &'static str = "place";
    const LUA: Option<&'static str> = Some("place(point: vector, options?: PlaceOptions)");
    const CONSOLE: Option<&'static str> = Some("place <x z>");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.begin_place(player, self.point, self.rotation)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        let point = arguments.get(0)?;
        let options = arguments.raw(1);
        let bad_options = |cause: String| BadArgument::new(1, cause);
        if *options != Data::Nil {
            options.expect_fields(&["rotation"]).map_err(bad_options)?;
        }
        let rotation = Place::rotation_in(options, arguments.state).map_err(bad_options)?;
        Ok(Place { point, rotation })
    }

    fn to_lua(&self) -> Vec<Data> {
        let mut arguments = vec![Data::Vector(self.point)];
        if self.rotation != Vec3::ZERO {
            arguments.push(Data::record([("rotation", Data::Vector(self.rotation))]));
        }
        arguments
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Place {
            point: console.place()?,
            rotation: Vec3::ZERO,
        })
    }
}

impl Place {
    /// The `rotation` of a mod's options: Euler angles, or a number of degrees about y.
    pub(crate) fn rotation_in(options: &Data, state: &State) -> Result<Vec3, String> {
        match options.field("rotation") {
            Data::Nil => Ok(Vec3::ZERO),
            Data::Number(_) => Ok(Vec3::Y * options.read::<f32>("rotation", state)?),
            _ => options.read("rotation", state),
        }
    }
}

impl Action for Salvage {
    const NAME: &'static str = "salvage";
    const LUA: Option<&'static str> = Some("salvage(barricade: Barricade)");
    const CONSOLE: Option<&'static str> = Some("salvage");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.salvage(player, self.barricade)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.barricade.into())
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Salvage {
            barricade: arguments.get(0)?,
        })
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Ok(Salvage {
            barricade: console.nearest_id()?,
        })
    }
}
