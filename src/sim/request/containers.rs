//! Using things, and moving items in and out of them.

use super::{Action, Arguments, BadArgument, Close, Console, MoveItem, Use};
use crate::sim::World;
use crate::sim::container::{Holder, Side};
use crate::sim::data::Data;
use crate::sim::ids::{BarricadeId, Handle, Kind, PlayerId};
use crate::sim::random::Random;
use crate::sim::refusal::Refusal;
use crate::sim::state::State;

const BOT_REACH_METRES: f32 = 8.0;

impl Action for Use {
    const NAME: &'static str = "use";
    const LUA: Option<&'static str> = Some("use(target: Entity)");
    const CONSOLE: Option<&'static str> = Some("use [thing]");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.use_thing(player, self.target)
    }

    fn target(&self) -> Option<Handle> {
        Some(self.target)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Use {
            target: arguments.get(0)?,
        })
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        let kinds: &[Kind] = match console.text() {
            "" => &[Kind::Barricade],
            _ => &[Kind::Barricade, Kind::Resource, Kind::Node, Kind::Drop],
        };
        Ok(Use {
            target: console.nearest(kinds)?,
        })
    }

    fn improvise(state: &State, player: PlayerId, random: &mut Random) -> Option<Self> {
        let nearby: Vec<BarricadeId> = state.near(state.position(player)?, BOT_REACH_METRES);
        Some(Use {
            target: (*random.pick(&nearby)?).into(),
        })
    }
}

impl Action for Close {
    const NAME: &'static str = "close";
    const LUA: Option<&'static str> = Some("close()");
    const CONSOLE: Option<&'static str> = Some("close");
    const WHILE_DEAD: bool = true;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.close(player);
        Ok(())
    }

    fn from_lua(_: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Close {})
    }

    fn from_console(_: &dyn Console) -> Result<Self, String> {
        Ok(Close {})
    }

    fn improvise(state: &State, player: PlayerId, random: &mut Random) -> Option<Self> {
        state.opened(player)?;
        random.chance(0.25).then_some(Close {})
    }
}

impl Action for MoveItem {
    const NAME: &'static str = "moveItem";
    const LUA: Option<&'static str> =
        Some("moveItem(from: Side, slot: integer, to: Side, count?: integer, toSlot?: integer)");
    const CONSOLE: Option<&'static str> = Some("moveitem <in|out> <item> [count]");

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.move_item(player, &self)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        // Lua counts slots from 1. Its slot 0 becomes one that no container has.
        let from_one = |slot: u16| slot.wrapping_sub(1);
        Ok(MoveItem {
            from: side(arguments, 0)?,
            slot: from_one(arguments.get(1)?),
            to: side(arguments, 2)?,
            count: arguments.count(3)?,
            to_slot: arguments.get::<Option<u16>>(4)?.map(from_one),
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        let side = |side| Data::text(if side == Side::Own { "own" } else { "opened" });
        let slot = |slot: u16| Data::Number(f64::from(slot) + 1.0);
        vec![
            side(self.from),
            slot(self.slot),
            side(self.to),
            self.count
                .map_or(Data::Nil, |count| Data::Number(count.into())),
            self.to_slot.map_or(Data::Nil, slot),
        ]
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        let state = console.state();
        let (way, rest) = console.text().split_once(' ').unwrap_or_default();
        let (from, to) = match way.to_lowercase().as_str() {
            "in" => (Side::Own, Side::Opened),
            "out" => (Side::Opened, Side::Own),
            _ => return Err("Write `moveitem in <item> [count]`, or the same with `out`.".into()),
        };
        let (name, count) = super::action::name_and_count(rest);
        let item = state
            .content
            .find_item(name)
            .map_err(|error| error.to_string())?;
        let holder = state.holder_at(console.player(), from);
        let holder = holder.map_err(|_| "Nothing is open. Open a container with `use`.")?;
        let mut stacks = state
            .slots_of(holder)
            .into_iter()
            .flat_map(|slots| slots.iter());
        let Some((slot, _)) = stacks.find(|(_, stack)| stack.item == item) else {
            return Err(format!("There is no {} to move.", state.item_name(item)));
        };
        Ok(MoveItem {
            from,
            slot,
            to,
            count,
            to_slot: None,
        })
    }

    fn improvise(state: &State, player: PlayerId, random: &mut Random) -> Option<Self> {
        state.opened(player)?;
        let ways = [(Side::Own, Side::Opened), (Side::Opened, Side::Own)];
        let (from, to) = *random.pick(&ways)?;
        let slots = state.slots_of(state.holder_at(player, from).ok()?)?;
        let filled: Vec<u16> = slots.iter().map(|(slot, _)| slot).collect();
        Some(MoveItem {
            from,
            slot: *random.pick(&filled)?,
            to,
            count: random.chance(0.5).then(|| random.count(1, 5)),
            to_slot: random.chance(0.25).then(|| random.count(0, 12) as u16),
        })
    }
}

fn side(arguments: &Arguments<'_>, index: usize) -> Result<Side, BadArgument> {
    match arguments.raw(index) {
        Data::Text(word) if word == "own" => Ok(Side::Own),
        Data::Text(word) if word == "opened" => Ok(Side::Opened),
        // `player.opened` is nil once the container has closed.
        Data::Nil => Ok(Side::Elsewhere),
        _ => {
            let holder: Holder = arguments.get(index)?;
            Ok(arguments.state.side_of(arguments.player, holder))
        }
    }
}
