//! Typed arguments.

use std::fmt;

use crate::content::{AssetId, LookupError};
use crate::sim::data::Data;
use crate::sim::hook::{Editable, choice};
use crate::sim::ids::PlayerId;
use crate::sim::state::State;
use crate::text::did_you_mean;

pub(crate) struct Param {
    name: String,
    pub(crate) kind: Type,
    pub(crate) optional: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Type {
    Word,
    Text,
    Number,
    Integer,
    Player,
    Item,
    Resource,
    Node,
}

choice!(Type {
    Word => "word", Text => "text", Number => "number", Integer => "integer",
    Player => "player", Item => "item", Resource => "resource", Node => "node",
});

/// Each value with its name, in order. One that was left out is nil.
pub(crate) struct Args(Vec<(String, Data)>);

impl Param {
    /// Reads `name`, `name:type` or `type`, each with a `?` after it if it is optional.
    pub(super) fn from_shorthand(text: &str) -> Result<Param, String> {
        let (text, optional) = text
            .strip_suffix('?')
            .map_or((text, false), |text| (text, true));
        let (name, kind) = match text.split_once(':') {
            Some((name, kind)) => (
                name,
                Type::from_name(kind).ok_or(format!("has the unknown type {kind:?}"))?,
            ),
            None => (text, Type::from_name(text).unwrap_or(Type::Word)),
        };
        Ok(Param {
            name: name.to_owned(),
            kind,
            optional,
        })
    }

    pub(crate) fn check_order(params: &[Param]) -> Result<(), String> {
        match params
            .windows(2)
            .find(|pair| pair[0].kind == Type::Text || pair[0].optional && !pair[1].optional)
        {
            Some([first, _]) if first.kind == Type::Text => Err(format!(
                "has {first}, which takes the rest of the line, so it must come last"
            )),
            Some([first, second]) => Err(format!(
                "has the required {second} after the optional {first}"
            )),
            _ => Ok(()),
        }
    }

    fn read(&self, word: &str, state: &State) -> Result<Data, String> {
        let number = || word.parse::<f64>().ok().filter(|number| number.is_finite());
        let asset = |found: Result<AssetId, LookupError>| {
            found
                .map(|id| Data::Handle(id.into()))
                .map_err(|error| format!("{self}: {error}"))
        };
        match self.kind {
            Type::Word | Type::Text => Ok(Data::text(word.to_owned())),
            Type::Number => number()
                .map(Data::Number)
                .ok_or(format!("{self} must be a number, not {word:?}")),
            Type::Integer => number()
                .filter(|number| number.fract() == 0.0)
                .map(Data::Number)
                .ok_or(format!("{self} must be a whole number, not {word:?}")),
            Type::Player => find_player(state, word).map(|id| Data::Handle(id.into())),
            Type::Item => asset(state.content.find_item(word).map(Into::into)),
            Type::Resource => asset(state.content.find_resource(word).map(Into::into)),
            Type::Node => asset(state.content.find_node(word).map(Into::into)),
        }
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.kind == Type::Text { "…" } else { "" };
        if self.optional {
            write!(f, "[{}{more}]", self.name)
        } else {
            write!(f, "<{}{more}>", self.name)
        }
    }
}

impl Editable for Param {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        if let Some(shorthand) = data.as_str() {
            return Param::from_shorthand(shorthand);
        }
        data.expect_fields(&["name", "type", "optional"])?;
        let (kind, optional): (Option<Type>, Option<bool>) =
            (data.read("type", state)?, data.read("optional", state)?);
        Ok(Param {
            name: data.read("name", state)?,
            kind: kind.unwrap_or(Type::Word),
            optional: optional.unwrap_or(false),
        })
    }
}

impl Args {
    pub(super) fn parse(
        params: Option<&[Param]>,
        mut rest: &str,
        state: &State,
    ) -> Result<Args, String> {
        let Some(params) = params else {
            return Ok(Args(
                std::iter::from_fn(|| next_word(&mut rest))
                    .map(|word| (String::new(), Data::text(word.to_owned())))
                    .collect(),
            ));
        };
        let mut values = Vec::new();
        for param in params {
            let word = if param.kind == Type::Text {
                Some(std::mem::take(&mut rest).trim()).filter(|text| !text.is_empty())
            } else {
                next_word(&mut rest)
            };
            let value = match word {
                Some(word) => param.read(word, state)?,
                None if param.optional => Data::Nil,
                None => return Err(format!("{param} is missing.")),
            };
            values.push((param.name.clone(), value));
        }
        next_word(&mut rest).map_or(Ok(Args(values)), |extra| {
            Err(format!("There is one word too many: {extra:?}."))
        })
    }

    pub(super) fn word(&self, name: &str) -> Option<&str> {
        self.value(name).as_str()
    }

    /// A value of the type that its parameter has.
    pub(super) fn get<T: Editable>(&self, name: &str, state: &State) -> Result<T, String> {
        T::from_data(self.value(name), state).map_err(|cause| format!("<{name}> {cause}"))
    }

    /// Of every declared argument, given or not.
    pub(crate) fn names(&self) -> Vec<String> {
        self.0
            .iter()
            .map(|(name, _)| name.clone())
            .filter(|name| !name.is_empty())
            .collect()
    }

    pub(crate) fn into_data(self) -> Data {
        let keys = |name: String, place: u32| {
            [Data::Number(place.into())]
                .into_iter()
                .chain((!name.is_empty()).then(|| Data::text(name)))
        };
        let mut entries: Vec<(Data, Data)> = Vec::new();
        for ((name, value), place) in self.0.into_iter().zip(1..) {
            entries.extend(keys(name, place).map(|key| (key, value.clone())));
        }
        Data::table(entries)
    }

    fn value(&self, name: &str) -> &Data {
        self.0
            .iter()
            .find(|(own, _)| own == name)
            .map_or(&Data::Nil, |(_, value)| value)
    }
}

/// The online player with this id or name, or the only one whose name starts so.
pub(super) fn find_player(state: &State, word: &str) -> Result<PlayerId, String> {
    let names = || {
        state
            .online_players()
            .filter_map(|id| Some((id, &state.player(id)?.name)))
    };
    let starting = || {
        names()
            .filter(|(_, name)| name.to_lowercase().starts_with(&word.to_lowercase()))
            .collect::<Vec<_>>()
    };
    if word.is_empty() {
        return Err("Name a player.".into());
    }
    // The whole name of somebody who is offline must not pick another player.
    match state.find_account(word) {
        Some(id) => state
            .present(Some(id))
            .ok_or(format!("{word} is not online.")),
        None => match starting()[..] {
            [(id, _)] => Ok(id),
            [] => Err(format!(
                "Nobody called {word:?} is online{}",
                did_you_mean(word, names().map(|(_, name)| name))
            )),
            _ => Err(format!(
                "Several players' names start with {word:?}; write more of it."
            )),
        },
    }
}

/// Takes the next word off `rest`. Double quotes join several.
pub(super) fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = Some(rest.trim_start()).filter(|text| !text.is_empty())?;
    let quoted = text.strip_prefix('"').and_then(|text| text.split_once('"'));
    let (word, after) = quoted
        .or_else(|| text.split_once(char::is_whitespace))
        .unwrap_or((text, ""));
    *rest = after;
    Some(word)
}
