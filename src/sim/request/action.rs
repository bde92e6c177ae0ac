//! What every action says about itself, for Lua, the console, bots and the soak test.

use glam::Vec3;

use super::Request;
use crate::content::ItemAsset;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::sim::ids::{Entity, Handle, Kind, PlayerId};
use crate::sim::random::Random;
use crate::sim::refusal::Refusal;
use crate::sim::state::State;

/// Implemented by the struct that a line of `requests!` makes.
pub(crate) trait Action: Into<Request> {
    /// What hooks and refusals call it, in camelCase.
    const NAME: &'static str;
    /// Its method on Player, in LuaLS's notation.
    const LUA: Option<&'static str>;
    /// Its usage under `as <player>`. The first word is the command.
    const CONSOLE: Option<&'static str>;
    /// Whether the dead may do it.
    const WHILE_DEAD: bool = false;
    /// What a bot takes in hand before it improvises this.
    const NEEDS_IN_HAND: Option<fn(&ItemAsset) -> bool> = None;

    /// Calls the rule.
    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal>;

    /// The thing that it is aimed at.
    fn target(&self) -> Option<Handle> {
        None
    }

    /// Reads the arguments of `LUA`.
    fn from_lua(_: &Arguments<'_>) -> Result<Self, BadArgument> {
        Err(BadArgument::new(0, "cannot be given in Lua"))
    }

    /// The reverse, with which the soak test writes it down. The default is the target, if any.
    fn to_lua(&self) -> Vec<Data> {
        self.target().map(Data::Handle).into_iter().collect()
    }

    /// Reads the words after the command.
    fn from_console(_: &dyn Console) -> Result<Self, String> {
        Err(format!("{} has no console form.", Self::NAME))
    }

    /// A move for a mischievous bot, which the rules may well refuse.
    fn improvise(_: &State, _: PlayerId, _: &mut Random) -> Option<Self> {
        None
    }
}

/// An [`Action`] as a value.
pub(crate) struct Form {
    /// The name of its variant.
    pub(crate) variant: &'static str,
    pub(crate) fields: &'static [&'static str],
    pub(crate) doc: &'static str,
    pub(crate) name: &'static str,
    pub(crate) lua: Option<&'static str>,
    pub(crate) console: Option<&'static str>,
    pub(crate) while_dead: bool,
    pub(crate) needs_in_hand: Option<fn(&ItemAsset) -> bool>,
    pub(crate) from_lua: fn(&Arguments<'_>) -> Result<Request, BadArgument>,
    pub(crate) from_console: fn(&dyn Console) -> Result<Request, String>,
    pub(crate) improvise: fn(&State, PlayerId, &mut Random) -> Option<Request>,
}

impl Form {
    pub(super) const fn of<A: Action>(
        variant: &'static str,
        fields: &'static [&'static str],
        doc: &'static str,
    ) -> Form {
        Form {
            variant,
            fields,
            doc,
            name: A::NAME,
            lua: A::LUA,
            console: A::CONSOLE,
            while_dead: A::WHILE_DEAD,
            needs_in_hand: A::NEEDS_IN_HAND,
            from_lua: |arguments| A::from_lua(arguments).map(A::into),
            from_console: |console| A::from_console(console).map(A::into),
            improvise: |state, player, random| A::improvise(state, player, random).map(A::into),
        }
    }

    /// The `action` of a client's request.
    pub(crate) fn protocol_name(&self) -> String {
        let mut name = String::new();
        for letter in self.variant.chars() {
            if letter.is_ascii_uppercase() && !name.is_empty() {
                name.push('_');
            }
            name.push(letter.to_ascii_lowercase());
        }
        name
    }

    pub(crate) fn lua_method(&self) -> Option<&'static str> {
        self.lua?.split('(').next()
    }

    pub(crate) fn console_word(&self) -> Option<&'static str> {
        self.console?.split(' ').next()
    }
}

/// What a mod passed to an action's method.
pub(crate) struct Arguments<'a> {
    pub(crate) values: &'a [Data],
    pub(crate) state: &'a State,
    /// Who acts.
    pub(crate) player: PlayerId,
}

/// What is wrong with one argument. `cause` ends a sentence that starts with its name.
pub(crate) struct BadArgument {
    pub(crate) index: usize,
    pub(crate) cause: String,
}

impl BadArgument {
    pub(crate) fn new(index: usize, cause: impl Into<String>) -> BadArgument {
        BadArgument {
            index,
            cause: cause.into(),
        }
    }
}

impl Arguments<'_> {
    pub(crate) fn raw(&self, index: usize) -> &Data {
        self.values.get(index).unwrap_or(&Data::Nil)
    }

    pub(crate) fn get<T: Editable>(&self, index: usize) -> Result<T, BadArgument> {
        T::from_data(self.raw(index), self.state).map_err(|cause| BadArgument::new(index, cause))
    }

    /// A count that is 0 or more, unless it is left out.
    pub(crate) fn count(&self, index: usize) -> Result<Option<u32>, BadArgument> {
        match self.get::<Option<f64>>(index)? {
            Some(count) if count < 0.0 => Err(BadArgument::new(
                index,
                format!("must be 0 or more, not {count}"),
            )),
            count => Ok(count.map(|count| count as u32)),
        }
    }

    /// Text, where a number will do.
    pub(crate) fn text(&self, index: usize) -> Result<String, BadArgument> {
        match self.raw(index) {
            number @ Data::Number(_) => Ok(number.to_string()),
            _ => self.get(index),
        }
    }
}

/// Lets any value be an argument.
impl Editable for Data {
    fn from_data(data: &Data, _: &State) -> Result<Data, String> {
        Ok(data.clone())
    }
}

/// The words after `as <player> <action>`, and ways to read them.
pub(crate) trait Console {
    fn state(&self) -> &State;
    /// Who acts.
    fn player(&self) -> PlayerId;
    /// All the words.
    fn text(&self) -> &str;
    /// The nearest thing of these kinds whose asset's name starts with the words. With several
    /// kinds, the words may also name a player.
    fn nearest(&self, kinds: &[Kind]) -> Result<Handle, String>;
    /// The player that the words name.
    fn other_player(&self) -> Result<PlayerId, String>;
    /// The place that the words name.
    fn place(&self) -> Result<Vec3, String>;
}

impl dyn Console + '_ {
    /// `nearest`, of one kind.
    pub(crate) fn nearest_id<I: Entity>(&self) -> Result<I, String> {
        let thing = self.nearest(&[I::KIND])?;
        Ok(I::from_number(thing.number))
    }
}

/// Splits words such as `log 5` or `"Pine Log"` into a name and, if one follows, a count.
pub(super) fn name_and_count(words: &str) -> (&str, Option<u32>) {
    let words = words.trim();
    let counted = words
        .rsplit_once(' ')
        .and_then(|(name, count)| Some((name, Some(count.parse().ok()?))));
    let (name, count) = counted.unwrap_or((words, None));
    (name.trim().trim_matches('"'), count)
}
