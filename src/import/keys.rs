//! Typed reading of an asset's keys. A bad value gets a warning, and counts as absent.

use std::cell::RefCell;
use std::path::Path;

use serde::de::DeserializeOwned;
use uuid::Uuid;

use super::dat::{Table, Value};
use crate::problem::Problem;

#[derive(Clone, Copy)]
pub(super) struct Keys<'a> {
    pub(super) file: &'a Path,
    pub(super) table: &'a Table,
    pub(super) problems: &'a RefCell<Vec<Problem>>,
}

impl<'a> Keys<'a> {
    pub(super) fn flag(self, key: &str) -> bool {
        // As in the game, the value does not matter: even `false` turns a flag on.
        self.table.contains_key(&key.to_lowercase())
    }

    pub(super) fn text(self, key: &str) -> Option<&'a str> {
        match &self.table.get(&key.to_lowercase())?.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The entries of a list, or the one value that stands in its place.
    pub(super) fn values(self, key: &str) -> Option<Vec<&'a Value>> {
        Some(match &self.table.get(&key.to_lowercase())?.value {
            Value::List(list) => list.iter().map(|entry| &entry.value).collect(),
            one => vec![one],
        })
    }

    /// Those of `values` that are text.
    pub(super) fn texts(self, key: &str) -> Option<Vec<&'a str>> {
        let text = |value: &'a Value| match value {
            Value::Text(text) if !text.is_empty() => Some(text.as_str()),
            _ => None,
        };
        Some(self.values(key)?.into_iter().filter_map(text).collect())
    }

    /// The tables in a list.
    pub(super) fn list(self, key: &str) -> Option<Vec<Keys<'a>>> {
        let Value::List(list) = &self.table.get(&key.to_lowercase())?.value else {
            return None;
        };
        Some(
            list.iter()
                .filter_map(|entry| {
                    if let Value::Table(table) = &entry.value {
                        Some(Keys { table, ..self })
                    } else {
                        None
                    }
                })
                .collect(),
        )
    }

    pub(super) fn whole<T: Whole>(self, key: &str) -> Option<T> {
        self.read(key, T::RANGE, |text| {
            // The game takes `800.0` and `1,800` for whole numbers.
            let number = parse_number(text).filter(|number| number.fract() == 0.0)?;
            T::try_from(number as i64).ok()
        })
    }

    pub(super) fn number(self, key: &str) -> Option<f32> {
        self.read(key, "a number", parse_float)
    }

    pub(super) fn amount(self, key: &str) -> Option<f32> {
        let not_negative = |text: &str| parse_float(text).filter(|&number| number >= 0.0);
        self.read(key, "a number, 0 or more", not_negative)
    }

    /// A bare key is true.
    pub(super) fn boolean(self, key: &str) -> Option<bool> {
        self.read(key, "true or false", |text| {
            match text.to_lowercase().as_str() {
                "" | "true" | "y" | "t" | "1" => Some(true),
                "false" | "n" | "f" | "0" => Some(false),
                _ => None,
            }
        })
    }

    /// The all-zero GUID is none.
    pub(super) fn guid(self, key: &str) -> Option<Uuid> {
        self.read(key, "a GUID of 32 hex digits", |text| {
            Uuid::try_parse(text).ok()
        })
        .filter(|guid| !guid.is_nil())
    }

    /// A legacy id, where 0 is none.
    pub(super) fn id(self, key: &str) -> Option<u16> {
        self.whole(key).filter(|&id| id != 0)
    }

    /// An enum whose serde names are the file's words in lower case.
    pub(super) fn word<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        self.read(key, "a word that the game knows", |text| {
            serde_json::from_value(text.to_lowercase().into()).ok()
        })
    }

    pub(super) fn warn(self, key: &str, message: String) {
        let line = self.table.get(&key.to_lowercase()).map(|entry| entry.line);
        self.problems
            .borrow_mut()
            .push(Problem::warning(self.file, format!("{key} {message}")).at_line(line));
    }

    fn read<T>(self, key: &str, wanted: &str, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let text = self.text(key);
        let value = text.and_then(|text| parse(text.trim()));
        if value.is_none() && self.flag(key) {
            let found = text.map_or("a table or list".to_owned(), |text| format!("{text:?}"));
            // After an unquoted value, `//` starts no comment and is part of the value.
            let remedy = if found.contains("//") {
                " (put the value in quotes to follow it with a comment)"
            } else {
                ""
            };
            self.warn(
                key,
                format!("must be {wanted}, not {found}{remedy}; the default is used"),
            );
        }
        value
    }
}

/// Commas group the digits of a whole part, as in `1,800.0`.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    let fraction = text.split_once('.').map_or("", |(_, fraction)| fraction);
    if text.starts_with(',') || fraction.contains(',') {
        return None;
    }
    text.replace(',', "")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn parse_float(text: &str) -> Option<f32> {
    parse_number(text)
        .map(|number| number as f32)
        .filter(|number| number.is_finite())
}

pub(super) trait Whole: TryFrom<i64> {
    const RANGE: &str;
}

macro_rules! ranges {
    ($($type:ty => $range:literal,)*) => {$(
        impl Whole for $type {
            const RANGE: &str = concat!("a whole number", $range);
        }
    )*};
}

ranges! {
    u8 => " from 0 to 255",
    i8 => " from -128 to 127",
    u16 => " from 0 to 65535",
    u32 => ", 0 or more",
    i32 => "",
}
