//! Lays an operator's settings over a mod's defaults, whose types they must have.
//!
//! Tables merge key by key, in any letter case, and lists are replaced whole. A top-level key must
//! be one of the defaults. Deeper tables may be maps, so they take new keys, which must look like
//! their siblings. The entries of a list may have optional keys of any type.

mod check;

use toml::{Table, Value};

use self::check::{Check, find_inexact};
use super::json::is_exact;
use super::source::{MANIFEST, ModSource};
use crate::problem::{Problem, Severity};
use crate::sim::data::Data;
use crate::toml_file::{self, BadValue};

/// A mod's `config`. A mod that declares no defaults takes any settings.
pub(crate) fn overlay(
    defaults: Option<&Table>,
    source: &ModSource,
    warnings: &mut Vec<Problem>,
) -> Result<Data, Problem> {
    if let Some(manifest) = source.files.get(MANIFEST) {
        toml_file::refuse(&manifest.label, &manifest.text, inexact_defaults(defaults))?;
    }
    let mut config = defaults.cloned().unwrap_or_default();
    if let Some(file) = &source.config {
        let mut settings: Table = toml_file::parse(&file.label, &file.text)?;
        let check = Check::of(source, defaults, &mut settings);
        toml_file::refuse(&file.label, &file.text, check.errors)?;
        for doubt in check.warnings {
            let mut warning = doubt.locate(&file.label, &file.text);
            warning.severity = Severity::Warning;
            warnings.push(warning);
        }
        merge(&mut config, settings);
    }
    Ok(to_data(Value::Table(config)))
}

/// Adds every reason that [`overlay`] has to refuse the mod's settings.
pub(crate) fn mistakes(defaults: Option<&Table>, source: &ModSource, problems: &mut Vec<Problem>) {
    if let Some(manifest) = source.files.get(MANIFEST) {
        let bad_values = inexact_defaults(defaults);
        toml_file::report(&manifest.label, &manifest.text, bad_values, problems);
    }
    if let Some(file) = &source.config {
        let mut settings = toml_file::salvage(&file.label, &file.text, problems);
        let check = Check::of(source, defaults, &mut settings);
        toml_file::report(&file.label, &file.text, check.errors, problems);
    }
}

/// A table from Lua as TOML. An empty one is a table, and whole numbers are integers.
pub(crate) fn to_toml(data: &Data) -> Result<Table, String> {
    match to_value(data)? {
        Value::Table(table) => Ok(table),
        _ => Err(data.mismatch("a table with named fields")),
    }
}

fn inexact_defaults(defaults: Option<&Table>) -> Vec<BadValue> {
    let mut bad_values = Vec::new();
    for (key, value) in defaults.into_iter().flatten() {
        find_inexact(value, &["config", key], &mut bad_values);
    }
    bad_values
}

fn merge(base: &mut Table, over: Table) {
    for (key, value) in over {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => merge(base, over),
            (_, value) => {
                base.insert(key, value);
            }
        }
    }
}

fn to_data(value: Value) -> Data {
    match value {
        Value::String(text) => Data::text(text),
        Value::Datetime(moment) => Data::text(moment.to_string()),
        Value::Integer(number) => Data::Number(number as f64),
        Value::Float(number) => Data::Number(number),
        Value::Boolean(flag) => Data::Bool(flag),
        Value::Array(items) => Data::List(items.into_iter().map(to_data).collect()),
        Value::Table(table) => Data::table(
            table
                .into_iter()
                .map(|(key, value)| (Data::text(key), to_data(value)))
                .collect(),
        ),
    }
}

fn to_value(data: &Data) -> Result<Value, String> {
    Ok(match data {
        Data::Bool(flag) => Value::Boolean(*flag),
        Data::Number(number) if is_integer(*number) => Value::Integer(*number as i64),
        Data::Number(number) => Value::Float(*number),
        Data::Text(text) => Value::String(text.to_string()),
        Data::Vector(vector) => Value::Array(
            vector
                .to_array()
                .map(|part| Value::Float(part.into()))
                .into(),
        ),
        Data::List(items) if items.is_empty() => Value::Table(Table::new()),
        Data::List(items) => Value::Array(items.iter().map(to_value).collect::<Result<_, _>>()?),
        Data::Map(entries) => {
            let entry = |(key, value): &(Data, Data)| match key.as_str() {
                Some(key) => Ok((key.to_owned(), to_value(value)?)),
                None => Err(format!("has the key {key}, but keys here must be strings")),
            };
            Value::Table(entries.iter().map(entry).collect::<Result<_, _>>()?)
        }
        other => return Err(format!("holds {other}, which a settings file could not")),
    })
}

fn is_integer(number: f64) -> bool {
    let integer = number as i64;
    integer as f64 == number && is_exact(integer.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEFAULTS: &str = "price = 5\n[rates]\nlog = 1\n[[kits]]\nname = 'starter'\nwait = 60\n";

    fn with(settings: &str) -> Result<String, String> {
        let source = ModSource::from_script("shop", "").with_config(settings);
        let config = overlay(Some(&DEFAULTS.parse().unwrap()), &source, &mut Vec::new());
        config
            .map(|data| data.to_string())
            .map_err(|problem| problem.to_string())
    }

    #[test]
    fn tables_merge_and_lists_are_replaced() {
        let config = with("kits = [{ name = 'vip' }]\n[rates]\nstick = 2.5").unwrap();
        assert_eq!(
            config,
            r#"{ kits = { { name = "vip" } }, price = 5, rates = { log = 1, stick = 2.5 } }"#
        );
    }

    #[test]
    fn a_wrong_type_names_line_key_value_and_type() {
        assert_eq!(
            with("\nprice = \"ten\"").unwrap_err(),
            "config/shop.toml:2: `price` must be a number, not \"ten\""
        );
        assert_eq!(
            with("[rates]\nstick = true").unwrap_err(),
            "config/shop.toml:2: `rates.stick` must be a number, not true"
        );
        assert!(
            with("[[kits]]\nname = 'a'\nwait = '1'")
                .unwrap_err()
                .starts_with("config/shop.toml:3: `kits.1.wait`")
        );
    }

    #[test]
    fn a_misspelt_key_gets_a_suggestion() {
        assert!(
            with("prize = 1")
                .unwrap_err()
                .ends_with("did you mean \"price\"?")
        );
        assert!(
            with("[[kits]]\nwaitt = 1")
                .unwrap_err()
                .ends_with("did you mean \"wait\"?")
        );
    }
}
