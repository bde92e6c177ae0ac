//! Lays an operator's settings over a mod's defaults, whose types they must have.
//!
//! Tables merge key by key and lists are replaced whole. A top-level key must be one of the defaults. Deeper tables may
//! be maps, so they take new keys, which must look like their siblings.

use toml::{Table, Value};

use super::source::SourceFile;
use crate::problem::Problem;
use crate::sim::data::Data;
use crate::text;
use crate::toml_file::{self, BadValue, MAX_MISTAKES};

/// A mod that declares no defaults takes any settings.
pub(crate) fn overlay(
    defaults: Option<&Table>,
    file: Option<&SourceFile>,
) -> Result<Data, Problem> {
    let mut config = defaults.cloned().unwrap_or_default();
    if let Some(file) = file {
        let settings: Table = toml_file::parse(&file.label, &file.text)?;
        toml_file::refuse(&file.label, &file.text, check(defaults, &settings))?;
        merge(&mut config, settings);
    }
    Ok(to_data(Value::Table(config)))
}

/// Adds every reason that [`overlay`] has to refuse `file`.
pub(crate) fn mistakes(defaults: Option<&Table>, file: &SourceFile, problems: &mut Vec<Problem>) {
    let wrongs = check(
        defaults,
        &toml_file::salvage(&file.label, &file.text, problems),
    );
    toml_file::report(&file.label, &file.text, wrongs, problems);
}

/// A table from Lua as TOML. An empty one is a table, and whole numbers are integers.
pub(crate) fn to_toml(data: &Data) -> Result<Table, String> {
    match to_value(data)? {
        Value::Table(table) => Ok(table),
        _ => Err(data.mismatch("a table with named fields")),
    }
}

fn check(defaults: Option<&Table>, settings: &Table) -> Vec<BadValue> {
    let (Some(defaults), mut wrongs) = (defaults, Vec::new()) else {
        return Vec::new();
    };
    for (key, value) in settings {
        match defaults.get(key) {
            Some(default) => check_value(&[default], value, &[key], &mut wrongs),
            None => unknown(&[key], defaults.keys(), &mut wrongs),
        }
    }
    wrongs
}

fn unknown<'a>(path: &[&str], known: impl Iterator<Item = &'a String>, wrongs: &mut Vec<BadValue>) {
    if wrongs.len() > MAX_MISTAKES {
        return;
    }
    let mut known: Vec<_> = known.map(String::as_str).collect();
    known.sort_unstable();
    known.dedup();
    let mut hint = text::did_you_mean(path[path.len() - 1], known.iter().copied());
    if hint.is_empty() {
        hint = format!("; remove it, or use one of: {}", known.join(", "));
    }
    wrongs.push(BadValue::named(
        path,
        &format!("is not a setting of this mod{hint}"),
    ));
}

/// Checks that `value` looks like one of the `models`. With none, anything goes.
fn check_value(models: &[&Value], value: &Value, path: &[&str], wrongs: &mut Vec<BadValue>) {
    if wrongs.len() > MAX_MISTAKES {
        return;
    }
    let is_empty_table = |value: &Value| value.as_table().is_some_and(Table::is_empty);
    // Lua cannot tell an empty list from an empty table.
    let fits = |model: &&Value| {
        kind(model) == kind(value)
            || is_empty_table(value) && model.is_array()
            || is_empty_table(model) && value.is_array()
    };
    if let Some(model) = models.first().filter(|_| !models.iter().any(fits)) {
        return wrongs.push(BadValue::named(
            path,
            &format!("must be {}, not {value}", kind(model)),
        ));
    }
    match value {
        Value::Float(number) if number.is_nan() => {
            wrongs.push(BadValue::named(path, "must be a number, not nan"))
        }
        Value::Array(items) => {
            let models: Vec<_> = models
                .iter()
                .filter_map(|model| model.as_array())
                .flatten()
                .collect();
            for (item, place) in items.iter().zip(1_usize..) {
                check_value(
                    &models,
                    item,
                    &[path, &[&place.to_string()]].concat(),
                    wrongs,
                );
            }
        }
        Value::Table(table) => table.iter().for_each(|(key, value)| {
            let (tables, path) = (
                || models.iter().filter_map(|model| model.as_table()),
                [path, &[key]].concat(),
            );
            let mut models: Vec<_> = tables().filter_map(|model| model.get(key)).collect();
            if models.is_empty() {
                models = tables().flat_map(Table::values).collect();
                // Values of several types make a record, not a map, so a new key is a slip.
                if models.iter().any(|model| kind(model) != kind(models[0])) {
                    return unknown(&path, tables().flat_map(Table::keys), wrongs);
                }
            }
            check_value(&models, value, &path, wrongs);
        }),
        _ => {}
    }
}

fn kind(value: &Value) -> &'static str {
    match value {
        Value::String(_) | Value::Datetime(_) => "a string",
        Value::Integer(_) | Value::Float(_) => "a number",
        Value::Boolean(_) => "true or false",
        Value::Array(_) => "a list",
        Value::Table(_) => "a table",
    }
}

fn merge(base: &mut Table, over: Table) {
    for (key, value) in over {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(over)) => merge(base, over),
            (_, value) => drop(base.insert(key, value)),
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
        Data::Number(number) if *number as i64 as f64 == *number => Value::Integer(*number as i64),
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

#[cfg(test)]
mod tests {
    use super::*;

    const DEFAULTS: &str = "price = 5\n[rates]\nlog = 1\n[[kits]]\nname = 'starter'\nwait = 60\n";

    fn with(settings: &str) -> Result<String, String> {
        let file = SourceFile::new("config/shop.toml".into(), settings.into());
        let config = overlay(Some(&DEFAULTS.parse().unwrap()), Some(&file));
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
