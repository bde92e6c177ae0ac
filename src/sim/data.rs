//! Plain data: what mods store, send to each other, and see in events.
//!
//! A value is a tree, with no sharing and no cycles. The entries of a map are sorted by key, so
//! equal values are stored and hashed alike.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::ids::Handle;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Data {
    #[default]
    Nil,
    Bool(bool),
    Number(f64),
    Text(Cow<'static, str>),
    /// A string that is not UTF-8.
    Bytes(Vec<u8>),
    Vector(Vec3),
    Handle(Handle),
    /// A table whose keys are 1 to n. The empty table is one.
    List(Vec<Data>),
    Map(Vec<(Data, Data)>),
}

/// What one value counts towards size limits, besides its text.
pub(crate) const VALUE_BYTES: usize = 32;

impl Data {
    pub(crate) fn text(text: impl Into<Cow<'static, str>>) -> Data {
        Data::Text(text.into())
    }

    /// A table from its entries. Nil values are left out, as in Lua.
    pub(crate) fn table(mut entries: Vec<(Data, Data)>) -> Data {
        entries.retain(|(_, value)| *value != Data::Nil);
        entries.sort_by(|a, b| a.0.key_order(&b.0));
        if entries
            .iter()
            .zip(1u32..)
            .all(|((key, _), index)| *key == Data::Number(index.into()))
        {
            return Data::List(entries.into_iter().map(|(_, value)| value).collect());
        }
        Data::Map(entries)
    }

    /// A table with named fields.
    pub(crate) fn record(fields: impl IntoIterator<Item = (&'static str, Data)>) -> Data {
        Data::table(
            fields
                .into_iter()
                .map(|(name, value)| (Data::text(name), value))
                .collect(),
        )
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match self {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The named field of a table, or nil.
    pub(crate) fn field(&self, name: &str) -> &Data {
        let Data::Map(entries) = self else {
            return &Data::Nil;
        };
        entries
            .iter()
            .find(|(key, _)| key.as_str() == Some(name))
            .map_or(&Data::Nil, |(_, value)| value)
    }

    /// Checks that this is a table with no fields but `known`.
    pub(crate) fn expect_fields(&self, known: &[&str]) -> Result<(), String> {
        let entries = match self {
            Data::List(items) if items.is_empty() => return Ok(()),
            Data::Map(entries) => entries,
            other => {
                return Err(other.mismatch(&format!("a table with fields ({})", known.join(", "))));
            }
        };
        match entries
            .iter()
            .map(|(key, _)| key)
            .find(|key| !key.as_str().is_some_and(|key| known.contains(&key)))
        {
            None => Ok(()),
            Some(key) => {
                let hint = crate::text::did_you_mean(
                    key.as_str().unwrap_or_default(),
                    known.iter().copied(),
                );
                let hint = if hint.is_empty() {
                    format!("; the fields are {}", known.join(", "))
                } else {
                    hint
                };
                Err(format!("has no field {key}{hint}"))
            }
        }
    }

    /// The end of a sentence about a value of the wrong type: `must be a number, not "ten"`.
    pub(crate) fn mismatch(&self, wanted: &str) -> String {
        match self {
            Data::List(_) => format!("must be {wanted}, not a list"),
            Data::Map(_) => format!("must be {wanted}, not a table"),
            Data::Handle(handle) => {
                let remedy = if wanted.starts_with("a string") {
                    "; use its `id`"
                } else {
                    ""
                };
                format!("must be {wanted}, not this {}{remedy}", handle.kind.class())
            }
            other => format!("must be {wanted}, not {other}"),
        }
    }

    /// A handle anywhere inside the value.
    pub(crate) fn find_handle(&self) -> Option<Handle> {
        match self {
            Data::Handle(handle) => Some(*handle),
            Data::List(items) => items.iter().find_map(Data::find_handle),
            Data::Map(entries) => entries
                .iter()
                .find_map(|(key, value)| key.find_handle().or_else(|| value.find_handle())),
            _ => None,
        }
    }

    /// Roughly the memory this value takes.
    pub(crate) fn bytes(&self) -> usize {
        VALUE_BYTES
            + match self {
                Data::Text(text) => text.len(),
                Data::Bytes(bytes) => bytes.len(),
                Data::List(items) => items.iter().map(Data::bytes).sum(),
                Data::Map(entries) => entries
                    .iter()
                    .map(|(key, value)| key.bytes() + value.bytes())
                    .sum(),
                _ => 0,
            }
    }

    /// Writes the value as Lua source would, with `name` to describe handles.
    pub(crate) fn show(&self, name: &dyn Fn(Handle) -> String) -> String {
        let braces = |parts: Vec<String>| match parts.is_empty() {
            true => "{}".to_owned(),
            false => format!("{{ {} }}", parts.join(", ")),
        };
        match self {
            Data::Nil => "nil".into(),
            Data::Bool(value) => value.to_string(),
            // Most numbers come from the rules' 32-bit floats, whose widening adds meaningless
            // digits.
            Data::Number(value) if f64::from(*value as f32) == *value && value.fract() != 0.0 => {
                (*value as f32).to_string()
            }
            Data::Number(value) => value.to_string(),
            Data::Text(text) => quoted(text),
            Data::Bytes(bytes) => quoted(&String::from_utf8_lossy(bytes)),
            Data::Vector(v) => format!("vector({}, {}, {})", v.x, v.y, v.z),
            Data::Handle(handle) => name(*handle),
            Data::List(items) => braces(items.iter().map(|item| item.show(name)).collect()),
            Data::Map(entries) => braces(
                entries
                    .iter()
                    .map(
                        |(key, value)| match key.as_str().filter(|key| is_identifier(key)) {
                            Some(key) => format!("{key} = {}", value.show(name)),
                            None => format!("[{}] = {}", key.show(name), value.show(name)),
                        },
                    )
                    .collect(),
            ),
        }
    }

    fn key_order(&self, other: &Data) -> Ordering {
        let rank = |data: &Data| match data {
            Data::Number(_) => 0,
            Data::Text(_) => 1,
            Data::Bytes(_) => 2,
            Data::Bool(_) => 3,
            Data::Vector(_) => 4,
            _ => 5,
        };
        match (self, other) {
            (Data::Number(a), Data::Number(b)) => a.total_cmp(b),
            (Data::Text(a), Data::Text(b)) => a.cmp(b),
            (Data::Bytes(a), Data::Bytes(b)) => a.cmp(b),
            (Data::Bool(a), Data::Bool(b)) => a.cmp(b),
            (Data::Vector(a), Data::Vector(b)) => a
                .to_array()
                .map(f32::to_bits)
                .cmp(&b.to_array().map(f32::to_bits)),
            (Data::Handle(a), Data::Handle(b)) => a.cmp(b),
            _ => rank(self).cmp(&rank(other)),
        }
    }
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.show(&|handle| format!("{} {}", handle.kind.class(), handle.number)))
    }
}

/// Quotes text for a message, cutting what is too long to read.
fn quoted(text: &str) -> String {
    const SHOWN_CHARS: usize = 500;
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
