//! A manifest's `[schema]`: what each setting must be.
//!
//! Keys are dotted paths. A list adds no step, so `kits.price` is the price of each kit, and `*`
//! stands for any key of a table.

use std::collections::BTreeMap;

use serde::Serialize;
use toml::{Table, Value};

use crate::services::duration;
use crate::text::did_you_mean;
use crate::toml_file::BadValue;

pub(super) const ANY_KEY: &str = "*";
const ATTRIBUTES: [&str; 6] = ["type", "description", "min", "max", "choices", "optional"];
const MAX_PATH_KEYS: usize = 32;

/// What one setting must be or, for a list, each of its entries.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Rule {
    pub(crate) kind: Option<Type>,
    pub(crate) is_list: bool,
    pub(crate) description: String,
    /// In seconds, for a duration.
    pub(crate) min: Option<f64>,
    pub(crate) max: Option<f64>,
    pub(crate) choices: Vec<Value>,
    pub(crate) optional: bool,
    /// The rules of a table's keys.
    pub(crate) keys: BTreeMap<String, Rule>,
    /// False for a rule that only leads to others.
    #[serde(skip)]
    pub(super) is_declared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Type {
    String,
    Number,
    Integer,
    Boolean,
    Table,
    Item,
    Resource,
    Node,
    Duration,
    Player,
}

const LIST: &str = "list";
const TYPES: [(&str, Type); 10] = [
    ("string", Type::String),
    ("number", Type::Number),
    ("integer", Type::Integer),
    ("boolean", Type::Boolean),
    ("table", Type::Table),
    ("item", Type::Item),
    ("resource", Type::Resource),
    ("node", Type::Node),
    ("duration", Type::Duration),
    ("player", Type::Player),
];

/// One table of attributes in the manifest.
struct Entry<'a> {
    /// The setting's keys.
    path: Vec<&'a str>,
    /// The manifest's keys.
    written: Vec<&'a str>,
    table: &'a Table,
}

impl Type {
    /// What a default shows, where no schema says more.
    pub(super) fn of(value: &Value) -> Option<Type> {
        match value {
            Value::String(_) | Value::Datetime(_) => Some(Type::String),
            Value::Integer(_) | Value::Float(_) => Some(Type::Number),
            Value::Boolean(_) => Some(Type::Boolean),
            Value::Table(_) => Some(Type::Table),
            Value::Array(items) => items
                .first()
                .filter(|one| !one.is_array())
                .and_then(Type::of),
        }
    }

    /// Ends `must be`.
    pub(super) fn wanted(self) -> &'static str {
        match self {
            Type::String => "a string",
            Type::Number => "a number",
            Type::Integer => "a whole number",
            Type::Boolean => "true or false",
            Type::Table => "a table",
            Type::Item => "an item's name or id",
            Type::Resource => "a resource's name or id",
            Type::Node => "a node's name or id",
            Type::Duration => "seconds, or a length of time such as \"10m\" or \"1d12h\"",
            Type::Player => "a player's name or id",
        }
    }
}

impl Rule {
    /// The rule of the whole of a mod's settings.
    pub(super) fn parse(schema: &Table, defaults: Option<&Table>, bad: &mut Vec<BadValue>) -> Rule {
        let mut entries = Vec::new();
        collect(schema, &[], &["schema"], &mut entries, bad);
        // A list must be known as one before the rules of its entries are read.
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        let mut root = Rule::default();
        for entry in entries {
            let mut rule = &mut root;
            let mut tables: Vec<&Table> = defaults.into_iter().collect();
            let mut samples = Vec::new();
            let mut is_in_list = false;
            for &key in &entry.path {
                // `kits.*.price` is another way to write `kits.price`.
                if key == ANY_KEY && std::mem::take(&mut is_in_list) {
                    continue;
                }
                samples = values_at(&tables, key);
                rule = rule.keys.entry(key.to_owned()).or_default();
                rule.is_list |= samples.iter().any(|sample| sample.is_array());
                is_in_list = rule.is_list;
                tables = samples
                    .iter()
                    .flat_map(|sample| tables_in(sample))
                    .collect();
            }
            rule.read(&entry, samples.first().and_then(|one| Type::of(one)), bad);
        }
        root
    }

    /// The rule of one of a table's keys.
    pub(super) fn key(&self, key: &str) -> Option<&Rule> {
        self.keys.get(key).or_else(|| self.keys.get(ANY_KEY))
    }

    /// Whether it names the keys of a table, so that another is a slip.
    pub(super) fn is_closed(&self) -> bool {
        !self.keys.is_empty() && !self.keys.contains_key(ANY_KEY)
    }

    pub(super) fn show_bound(&self, bound: f64) -> String {
        match self.kind {
            Some(Type::Duration) if bound.fract() == 0.0 => duration::show(bound),
            _ => bound.to_string(),
        }
    }

    /// `from 1 to 5`, `at least 1` or `at most 5`.
    pub(super) fn range(&self) -> Option<String> {
        let show = |bound| self.show_bound(bound);
        match (self.min.map(show), self.max.map(show)) {
            (Some(min), Some(max)) => Some(format!("from {min} to {max}")),
            (Some(min), None) => Some(format!("at least {min}")),
            (None, Some(max)) => Some(format!("at most {max}")),
            (None, None) => None,
        }
    }

    fn read(&mut self, entry: &Entry<'_>, of_default: Option<Type>, bad: &mut Vec<BadValue>) {
        self.is_declared = true;
        let mut report = |key: &str, cause: &str| {
            bad.push(BadValue::named(
                &[&entry.written[..], &[key]].concat(),
                cause,
            ));
        };
        for (key, value) in entry.table {
            if !value.is_table()
                && let Err(cause) = self.set(key, value)
            {
                report(key, &cause);
            }
        }
        let bound = if self.min.is_some() { "min" } else { "max" };
        let is_numeric = matches!(
            self.kind.or(of_default),
            None | Some(Type::Number | Type::Integer | Type::Duration)
        );
        if self.range().is_some() && !is_numeric {
            report(bound, "is only for a number or a duration");
        } else if self.min.zip(self.max).is_some_and(|(min, max)| min > max) {
            report(bound, "is above `max`");
        } else if self.range().is_some() && self.kind.is_none() {
            // Without a type, a value that is no number would pass the range unchecked.
            self.kind = Some(Type::Number);
        }
    }

    fn set(&mut self, attribute: &str, value: &Value) -> Result<(), String> {
        let must_be = |wanted: &str| format!("must be {wanted}, not {value}");
        let text = || value.as_str().ok_or_else(|| must_be("a string"));
        let bound = || seconds(value).ok_or_else(|| must_be("a number or a duration"));
        match attribute {
            "type" if text()?.eq_ignore_ascii_case(LIST) => self.is_list = true,
            "type" => self.kind = Some(type_named(text()?)?),
            "description" => self.description = text()?.trim().to_owned(),
            "min" => self.min = Some(bound()?),
            "max" => self.max = Some(bound()?),
            "optional" => {
                self.optional = value.as_bool().ok_or_else(|| must_be("true or false"))?
            }
            "choices" => {
                let choices = value.as_array().filter(|choices| !choices.is_empty());
                self.choices = choices.ok_or_else(|| must_be("a list of values"))?.clone();
            }
            _ => {
                let mut hint = did_you_mean(attribute, ATTRIBUTES);
                if hint.is_empty() {
                    hint = format!("; use {}", ATTRIBUTES.join(", "));
                }
                return Err(format!("is nothing that a setting can have{hint}"));
            }
        }
        Ok(())
    }
}

pub(super) fn number(value: &Value) -> Option<f64> {
    let integer = || value.as_integer().map(|integer| integer as f64);
    value
        .as_float()
        .filter(|number| !number.is_nan())
        .or_else(integer)
}

pub(super) fn seconds(value: &Value) -> Option<f64> {
    number(value).or_else(|| duration::parse(value.as_str()?))
}

fn type_named(word: &str) -> Result<Type, String> {
    let named = TYPES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    // These are the words of command arguments and menu fields.
    let borrowed = match word {
        "text" => Some(Type::String),
        "toggle" => Some(Type::Boolean),
        _ => None,
    };
    named.map(|(_, kind)| *kind).or(borrowed).ok_or_else(|| {
        let names: Vec<&str> = TYPES.iter().map(|(name, _)| *name).chain([LIST]).collect();
        let hint = did_you_mean(word, &names);
        format!("must be one of {}, not {word:?}{hint}", names.join(", "))
    })
}

/// A key's dots may be quoted or not, so a table in a table is a further key, and any other value
/// is an attribute.
fn collect<'a>(
    table: &'a Table,
    path: &[&'a str],
    written: &[&'a str],
    entries: &mut Vec<Entry<'a>>,
    bad: &mut Vec<BadValue>,
) {
    for (key, value) in table {
        let mut path = path.to_vec();
        let is_at_root = path.is_empty();
        path.extend(key.split('.'));
        let written = [written, &[key]].concat();
        let Some(table) = value.as_table() else {
            if is_at_root {
                let cause = format!("must be a table like {{ type = \"number\" }}, not {value}");
                bad.push(BadValue::named(&written, &cause));
            }
            continue;
        };
        if path.len() > MAX_PATH_KEYS || path.contains(&"") {
            let cause = format!("must be 1 to {MAX_PATH_KEYS} keys with dots between them");
            bad.push(BadValue::named(&written, &cause));
            continue;
        }
        collect(table, &path, &written, entries, bad);
        // A table of nothing but tables only leads to settings, and declares none itself.
        if table.is_empty() || !table.values().all(Value::is_table) {
            entries.push(Entry {
                path,
                written,
                table,
            });
        }
    }
}

fn values_at<'a>(tables: &[&'a Table], key: &str) -> Vec<&'a Value> {
    match key {
        ANY_KEY => tables.iter().flat_map(|table| table.values()).collect(),
        _ => tables.iter().filter_map(|table| table.get(key)).collect(),
    }
}

/// The value if it is a table, or the tables in it if it is a list.
pub(super) fn tables_in(value: &Value) -> Vec<&Table> {
    match value {
        Value::Array(items) => items.iter().filter_map(Value::as_table).collect(),
        value => value.as_table().into_iter().collect(),
    }
}
