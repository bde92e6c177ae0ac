//! Writing on signs, drawing fuel and setting off charges.

use super::{Action, Arguments, BadArgument, Console, Detonate, Siphon, Write};
use crate::content::ItemAsset;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::{BarricadeId, Handle, Kind, PlayerId};
use crate::sim::random::Random;
use crate::sim::refusal::Refusal;
use crate::sim::state::State;
use crate::sim::using::USE_METRES;

const BOT_TEXTS: [&str; 4] = ["Keep out", "", "<b>Shop</b> & 'bar'", "Two\nlines"];

impl Action for Write {
    const NAME: &'static str = "write";
    const LUA: Option<&'static str> = Some("write(sign: Barricade, text: string)");
    const CONSOLE: Option<&'static str> = Some("write [text]");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.write_sign(player, self.barricade, &self.text)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.barricade.into())
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Write {
            barricade: arguments.get(0)?,
            text: arguments.text(1)?,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        vec![
            Data::Handle(self.barricade.into()),
            Data::text(self.text.clone()),
        ]
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        let sign = nearest_sign(console.state(), console.player());
        Ok(Write {
            barricade: sign.ok_or("There is no sign within reach.")?,
            text: console.text().to_owned(),
        })
    }

    fn improvise(state: &State, player: PlayerId, random: &mut Random) -> Option<Self> {
        Some(Write {
            barricade: nearest_sign(state, player)?,
            text: random.pick(&BOT_TEXTS)?.to_string(),
        })
    }
}

impl Action for Siphon {
    const NAME: &'static str = "siphon";
    const LUA: Option<&'static str> = Some("siphon(source: Barricade|WaterObject)");
    const CONSOLE: Option<&'static str> = Some("siphon [thing]");
    const NEEDS_IN_HAND: Option<fn(&ItemAsset) -> bool> = Some(|item| item.fuel.is_some());

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.siphon(player, self.target)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.target)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Siphon {
            target: arguments.get(0)?,
        })
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        if !console.text().is_empty() {
            return Ok(Siphon {
                target: console.nearest(&[Kind::Barricade])?,
            });
        }
        let source = nearest_reservoir(console.state(), console.player());
        Ok(Siphon {
            target: source.ok_or("Nothing within reach holds fuel.")?,
        })
    }

    fn improvise(state: &State, player: PlayerId, _: &mut Random) -> Option<Self> {
        Some(Siphon {
            target: nearest_reservoir(state, player)?,
        })
    }
}

impl Action for Detonate {
    const NAME: &'static str = "detonate";
    const LUA: Option<&'static str> = Some("detonate(charges?: Barricade[])");
    const CONSOLE: Option<&'static str> = Some("detonate");
    const NEEDS_IN_HAND: Option<fn(&ItemAsset) -> bool> = Some(|item| item.detonator.is_some());

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.detonate(player, self.charges)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Detonate {
            charges: arguments.get(0)?,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        let Some(charges) = &self.charges else {
            return Vec::new();
        };
        vec![Data::List(
            charges.iter().map(|&id| Data::Handle(id.into())).collect(),
        )]
    }

    fn from_console(_: &dyn Console) -> Result<Self, String> {
        Ok(Detonate { charges: None })
    }

    fn improvise(_: &State, _: PlayerId, _: &mut Random) -> Option<Self> {
        Some(Detonate { charges: None })
    }
}

fn nearest_sign(state: &State, player: PlayerId) -> Option<BarricadeId> {
    let nearby: Vec<BarricadeId> = state.near(state.position(player)?, USE_METRES);
    nearby.into_iter().find(|&id| state.sign_text(id).is_some())
}

fn nearest_reservoir(state: &State, player: PlayerId) -> Option<Handle> {
    let feet = state.position(player)?;
    let distance = |thing: &Handle| state.position(*thing).map_or(0.0, |at| at.distance(feet));
    [Kind::Barricade, Kind::WaterObject]
        .into_iter()
        .flat_map(|kind| state.around(kind, feet, USE_METRES))
        .filter(|&thing| state.reservoir(thing).is_some())
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
