//! The arguments that a command declares.

use std::fmt;

use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::sim::state::State;
use crate::text::did_you_mean;

pub(crate) struct Param {
    pub(super) name: String,
    pub(crate) kind: Type,
    pub(crate) optional: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Type {
    Word,
    Text,
    Number,
    Integer,
    Player,
    Item,
    Resource,
    Node,
    /// The id of a player, online or not.
    Account,
    Duration,
    // The rest are only for built-in commands.
    /// The name of a player who may never have joined.
    Name,
    /// A resource, node or item.
    Asset,
    /// The rest of the line, which is coordinates or a player.
    Place,
    Switch,
}

const NAMES: [(&str, Type); 14] = [
    ("word", Type::Word),
    ("text", Type::Text),
    ("number", Type::Number),
    ("integer", Type::Integer),
    ("player", Type::Player),
    ("item", Type::Item),
    ("resource", Type::Resource),
    ("node", Type::Node),
    ("account", Type::Account),
    ("duration", Type::Duration),
    ("name", Type::Name),
    ("asset", Type::Asset),
    ("place", Type::Place),
    ("switch", Type::Switch),
];
/// A parameter that is called after one of these has that type. The list cannot grow, since a mod
/// may have a plain word called `duration`.
const IMPLIED: &[(&str, Type)] = NAMES.split_at(8).0;
const OF_MODS: &[(&str, Type)] = NAMES.split_at(10).0;

impl Type {
    pub(crate) fn name(self) -> &'static str {
        // `NAMES` is in the order of the variants.
        NAMES[self as usize].0
    }

    pub(super) fn names_a_player(self) -> bool {
        matches!(self, Type::Player | Type::Account | Type::Name)
    }

    pub(super) fn takes_the_rest(self) -> bool {
        matches!(self, Type::Text | Type::Place)
    }

    fn among(types: &[(&str, Type)], name: &str) -> Option<Type> {
        let (_, kind) = types.iter().find(|(own, _)| *own == name)?;
        Some(*kind)
    }
}

impl Param {
    /// Reads one word of a built-in command's usage.
    pub(super) fn of_builtin(text: &str) -> Param {
        Param::from_shorthand(text, &NAMES).expect("a built-in's usage is well formed")
    }

    pub(crate) fn check_order(params: &[Param]) -> Result<(), String> {
        for pair in params.windows(2) {
            let first = &pair[0];
            let second = &pair[1];
            if first.kind.takes_the_rest() {
                return Err(format!(
                    "has {first}, which takes the rest of the line, so it must come last"
                ));
            }
            if first.optional && !second.optional {
                return Err(format!(
                    "has the required {second} after the optional {first}"
                ));
            }
        }
        Ok(())
    }

    /// Reads `name`, `name:type` or `type`, each with a `?` after it if it is optional.
    fn from_shorthand(text: &str, types: &[(&str, Type)]) -> Result<Param, String> {
        let optional = text.ends_with('?');
        let text = text.strip_suffix('?').unwrap_or(text);
        let (name, kind) = match text.split_once(':') {
            Some((name, kind)) => {
                let unknown = || format!("has the unknown type {kind:?}");
                (name, Type::among(types, kind).ok_or_else(unknown)?)
            }
            None => (text, Type::among(IMPLIED, text).unwrap_or(Type::Word)),
        };
        Ok(Param {
            name: name.to_owned(),
            kind,
            optional,
        })
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.kind.takes_the_rest() {
            "…"
        } else {
            ""
        };
        if self.optional {
            write!(f, "[{}{more}]", self.name)
        } else {
            write!(f, "<{}{more}>", self.name)
        }
    }
}

impl Editable for Type {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        let name = String::from_data(data, state)?;
        Type::among(OF_MODS, &name).ok_or_else(|| {
            let names: Vec<&str> = OF_MODS.iter().map(|(own, _)| *own).collect();
            let hint = did_you_mean(&name, &names);
            format!("must be one of {}, not {name:?}{hint}", names.join(", "))
        })
    }
}

impl Editable for Param {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        if let Some(shorthand) = data.as_str() {
            return Param::from_shorthand(shorthand, OF_MODS);
        }
        data.expect_fields(&["name", "type", "optional"])?;
        let kind: Option<Type> = data.read("type", state)?;
        let optional: Option<bool> = data.read("optional", state)?;
        Ok(Param {
            name: data.read("name", state)?,
            kind: kind.unwrap_or(Type::Word),
            optional: optional.unwrap_or(false),
        })
    }
}
