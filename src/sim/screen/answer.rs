//! Checking an answer to a menu, and the form of both in chat.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::menu::{FieldKind, MAX_TEXT_CHARS, Menu, MenuField};
use super::one_line;
use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::sim::state::State;

/// Up to here, a mod's numbers hold every integer exactly.
const MAX_INTEGER: i64 = (1 << 53) - 1;
/// As much of a player's mistake as is quoted back to them.
const QUOTED_CHARS: usize = 64;

/// What a player has put in one field of a menu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum MenuValue {
    /// For a toggle.
    Toggle(bool),
    /// For an integer.
    Number(f64),
    /// For a text or a choice.
    Text(String),
}

/// By the field's id.
pub(crate) type MenuValues = BTreeMap<String, MenuValue>;

impl MenuValue {
    pub(crate) fn data(&self) -> Data {
        match self {
            MenuValue::Toggle(is_on) => Data::Bool(*is_on),
            MenuValue::Number(number) => Data::Number(*number),
            MenuValue::Text(text) => Data::text(text.clone()),
        }
    }

    /// The table that mods see.
    pub(crate) fn table(values: &MenuValues) -> Data {
        let entry = |(id, value): (&String, &MenuValue)| (Data::text(id.clone()), value.data());
        Data::table(values.iter().map(entry).collect())
    }
}

impl Editable for MenuValue {
    fn from_data(data: &Data, state: &State) -> Result<MenuValue, String> {
        match data {
            Data::Bool(is_on) => Ok(MenuValue::Toggle(*is_on)),
            Data::Number(number) => Ok(MenuValue::Number(*number)),
            Data::Text(_) | Data::Bytes(_) => String::from_data(data, state).map(MenuValue::Text),
            _ => Err(data.mismatch("a string, a number, true or false")),
        }
    }
}

impl Editable for MenuValues {
    fn from_data(data: &Data, state: &State) -> Result<MenuValues, String> {
        let wrong = || data.mismatch("a table of values by their fields' ids");
        let entries = match data {
            Data::Nil => &[],
            Data::List(items) if items.is_empty() => &[],
            Data::Map(entries) => &entries[..],
            _ => return Err(wrong()),
        };
        let mut values = MenuValues::new();
        for (id, value) in entries {
            let id = id.as_str().ok_or_else(wrong)?;
            let value = MenuValue::from_data(value, state);
            let value = value.map_err(|cause| format!("field `{id}` {cause}"))?;
            values.insert(id.to_owned(), value);
        }
        Ok(values)
    }
}

impl MenuField {
    /// What an integer may be, or the length of a text.
    pub(super) fn bounds(&self) -> RangeInclusive<i64> {
        let widest = match self.kind {
            FieldKind::Text => 0..=MAX_TEXT_CHARS,
            _ => -MAX_INTEGER..=MAX_INTEGER,
        };
        let min = self.min.unwrap_or(i64::MIN).max(*widest.start());
        let max = self.max.unwrap_or(i64::MAX).min(*widest.end());
        min..=max
    }

    /// The error ends a sentence that starts with the field's name.
    pub(super) fn check(&self, value: &MenuValue) -> Result<(), String> {
        let fits = match (self.kind, value) {
            (FieldKind::Toggle, MenuValue::Toggle(_)) => true,
            (FieldKind::Choice, MenuValue::Text(text)) => self.choices.contains(text),
            (FieldKind::Integer, MenuValue::Number(number)) => {
                number.fract() == 0.0 && self.bounds().contains(&(*number as i64))
            }
            (FieldKind::Text, MenuValue::Text(text)) => {
                let length = text.chars().count() as i64;
                self.bounds().contains(&length) && one_line(text, usize::MAX) == *text
            }
            _ => false,
        };
        if fits {
            Ok(())
        } else {
            Err(format!("must be {}", self.wanted()))
        }
    }

    /// What stands for a value that is left out. It may not fit.
    pub(crate) fn initial(&self) -> MenuValue {
        if let Some(default) = &self.default {
            return default.clone();
        }
        let bounds = self.bounds();
        match self.kind {
            FieldKind::Text => MenuValue::Text(String::new()),
            FieldKind::Toggle => MenuValue::Toggle(false),
            // `check_declaration` has refused an empty list of choices, and bounds that are
            // crossed.
            FieldKind::Choice => MenuValue::Text(self.choices[0].clone()),
            FieldKind::Integer => MenuValue::Number(0.clamp(*bounds.start(), *bounds.end()) as f64),
        }
    }

    fn wanted(&self) -> String {
        let (min, max) = self.bounds().into_inner();
        match self.kind {
            FieldKind::Toggle => "true or false".to_owned(),
            FieldKind::Choice => format!("one of {}", self.choices.join(", ")),
            FieldKind::Text => format!("one line of {min} to {max} characters"),
            FieldKind::Integer => match (self.min, self.max) {
                (None, None) => "a whole number".to_owned(),
                (Some(_), None) => format!("a whole number, at least {min}"),
                (None, Some(_)) => format!("a whole number, at most {max}"),
                (Some(_), Some(_)) => format!("a whole number from {min} to {max}"),
            },
        }
    }

    /// The value that a typed word stands for. One that is wrong stays text, and fails the check.
    fn parse(&self, word: &str) -> MenuValue {
        let lower = word.to_lowercase();
        let value = match (self.kind, lower.as_str()) {
            (FieldKind::Toggle, "true" | "yes" | "on") => Some(MenuValue::Toggle(true)),
            (FieldKind::Toggle, "false" | "no" | "off") => Some(MenuValue::Toggle(false)),
            (FieldKind::Integer, _) => word.parse().ok().map(MenuValue::Number),
            // An exact match wins, since two choices may differ only in their case.
            (FieldKind::Choice, _) if !self.choices.iter().any(|choice| choice == word) => {
                let mut choices = self.choices.iter();
                let found = choices.find(|choice| choice.to_lowercase() == lower);
                found.cloned().map(MenuValue::Text)
            }
            _ => None,
        };
        value.unwrap_or_else(|| MenuValue::Text(word.to_owned()))
    }
}

impl Menu {
    /// A value for every field, if the answer is one that the menu offers.
    pub(super) fn accept(&self, id: &str, given: &MenuValues) -> Result<MenuValues, String> {
        let option = self.options.iter().find(|option| option.id == id);
        let option = option.ok_or("The menu has no such option.")?;
        if option.disabled {
            return Err(format!("{} cannot be chosen.", option.label));
        }
        let mut values = MenuValues::new();
        for field in &self.fields {
            let value = given.get(&field.id).cloned();
            let value = value.unwrap_or_else(|| field.initial());
            let fits = field.check(&value);
            fits.map_err(|cause| format!("{} {cause}.", field.label))?;
            values.insert(field.id.clone(), value);
        }
        match given.keys().find(|id| !values.contains_key(*id)) {
            Some(id) => Err(no_field(id)),
            None => Ok(values),
        }
    }

    /// The menu as chat, for a client that cannot draw one.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.title.clone()];
        lines.extend(self.text.clone());
        for (option, number) in self.options.iter().zip(1..) {
            let mut line = format!("{number}. {}", option.label);
            if let Some(detail) = &option.detail {
                line += &format!(": {detail}");
            }
            if option.disabled {
                line += " (unavailable)";
            }
            lines.push(line);
        }
        let mut usage = "/choose <number>".to_owned();
        for field in &self.fields {
            let MenuField { id, label, .. } = field;
            let wanted = field.wanted();
            let initial = field.initial().data();
            lines.push(format!("{id}: {label} ({wanted}; now {initial})"));
            usage += &format!(" {id}=<value>");
        }
        lines.push(format!("Answer with {usage}, or close it with /choose"));
        lines
    }
}

/// Reads what follows `/choose`: an option's number or id, then values as `id=value` or
/// `id="two words"`. No words at all close the menu.
pub(crate) fn read_reply(menu: &Menu, words: &str) -> Result<(Option<String>, MenuValues), String> {
    let mut values = MenuValues::new();
    if words.trim().is_empty() {
        return Ok((None, values));
    }
    let (first, mut rest) = split_word(words.trim());
    let index = first.parse::<usize>().ok().and_then(|n| n.checked_sub(1));
    let numbered = index.and_then(|index| menu.options.get(index));
    let option = numbered.map_or(first, |option| &option.id);
    while !rest.is_empty() {
        let (id, after) = rest
            .split_once('=')
            .ok_or("Write a value as name=value, or as name=\"two words\".")?;
        let field = menu.fields.iter().find(|field| field.id == id);
        let field = field.ok_or_else(|| no_field(id))?;
        let (word, after) = split_word(after);
        values.insert(field.id.clone(), field.parse(word));
        rest = after;
    }
    Ok((Some(option.to_owned()), values))
}

/// The first word or quotation, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let quoted = text.strip_prefix('"').and_then(|text| text.split_once('"'));
    let split = quoted.or_else(|| text.split_once(char::is_whitespace));
    let (word, rest) = split.unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn no_field(id: &str) -> String {
    format!("The menu has no field {:?}.", one_line(id, QUOTED_CHARS))
}
