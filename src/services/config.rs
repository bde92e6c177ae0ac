//! Lays an operator's settings over a mod's defaults, whose types they must have.
//!
//! Tables merge key by key, in any letter case, and lists are replaced whole. A top-level key must
//! be one of the defaults. Deeper tables may be maps, so they take new keys, which must look like
//! their siblings. The entries of a list may have optional keys of any type. A `[schema]`
//! says more than the defaults can, and goes before them.

mod check;
mod describe;
mod edit;
mod enforce;
mod schema;

use toml::{Table, Value};

use self::check::{Check, find_inexact};
pub(crate) use self::describe::{Origin, Setting, describe, template};
pub(crate) use self::edit::{Change, edited};
use self::enforce::Enforcer;
pub(crate) use self::schema::{Rule, Type};
use super::json::is_exact;
use super::package::Manifest;
use super::source::{MANIFEST, ModSource};
use crate::content::Content;
use crate::problem::{Problem, Severity};
use crate::sim::data::Data;
use crate::toml_file::{self, BadValue};

/// What a manifest says of a mod's settings.
struct Overlay<'a> {
    source: &'a ModSource,
    defaults: Option<&'a Table>,
    schema: Option<Rule>,
}

/// A mod's `config`. A mod with neither defaults nor a schema takes any settings. Without
/// `content`, the names of assets go unchecked.
pub(crate) fn overlay(
    manifest: &Manifest,
    source: &ModSource,
    content: Option<&Content>,
    warnings: &mut Vec<Problem>,
) -> Result<Data, Problem> {
    let mut bad_values = Vec::new();
    let overlay = Overlay::new(manifest, source, &mut bad_values);
    if let Some(manifest) = source.files.get(MANIFEST) {
        toml_file::refuse(&manifest.label, &manifest.text, bad_values)?;
    }
    let written = overlay.read_file()?;
    // The check respells keys, and a line is found only by the operator's own spelling.
    let mut settings = written.clone();
    let check = overlay.check(&mut settings);
    if let Some(file) = &source.config {
        toml_file::refuse(&file.label, &file.text, check.errors)?;
        for doubt in check.warnings {
            let mut warning = doubt.locate(&file.label, &file.text);
            warning.severity = Severity::Warning;
            warnings.push(warning);
        }
    }
    let (config, bad_values) = overlay.merged(settings, content);
    match bad_values.into_iter().next() {
        Some(bad) => Err(overlay.locate(bad, &written)),
        None => Ok(to_data(Value::Table(config))),
    }
}

/// Adds every reason that [`overlay`] has to refuse the mod's settings.
pub(crate) fn mistakes(
    manifest: &Manifest,
    source: &ModSource,
    content: Option<&Content>,
    problems: &mut Vec<Problem>,
) {
    let mut bad_values = Vec::new();
    let overlay = Overlay::new(manifest, source, &mut bad_values);
    let is_schema_sound = bad_values.is_empty();
    if let Some(manifest) = source.files.get(MANIFEST) {
        toml_file::report(&manifest.label, &manifest.text, bad_values, problems);
    }
    let written = match &source.config {
        Some(file) => toml_file::salvage(&file.label, &file.text, problems),
        None => Table::new(),
    };
    let mut settings = written.clone();
    let errors = overlay.check(&mut settings).errors;
    let (_, mut bad_values) = overlay.merged(settings, content);
    // A broken schema would blame good values, and no value is reported twice.
    bad_values.retain(|bad| is_schema_sound && errors.iter().all(|error| error.path != bad.path));
    if let Some(file) = &source.config {
        toml_file::report(&file.label, &file.text, errors, problems);
    }
    for bad in bad_values.into_iter().take(toml_file::MAX_MISTAKES) {
        problems.push(overlay.locate(bad, &written));
    }
}

impl<'a> Overlay<'a> {
    /// Adds the manifest's own mistakes to `bad_values`.
    fn new(
        manifest: &'a Manifest,
        source: &'a ModSource,
        bad_values: &mut Vec<BadValue>,
    ) -> Overlay<'a> {
        let defaults = manifest.config.as_ref();
        for (key, value) in defaults.into_iter().flatten() {
            find_inexact(value, &["config", key], bad_values);
        }
        let schema = manifest.schema.as_ref();
        Overlay {
            source,
            defaults,
            schema: schema.map(|schema| Rule::parse(schema, defaults, bad_values)),
        }
    }

    fn read_file(&self) -> Result<Table, Problem> {
        match &self.source.config {
            Some(file) => toml_file::parse(&file.label, &file.text),
            None => Ok(Table::new()),
        }
    }

    fn check(&self, settings: &mut Table) -> Check<'a> {
        Check::of(self.source, self.defaults, self.schema.as_ref(), settings)
    }

    /// The settings over the defaults, and where they break the schema.
    fn merged(&self, settings: Table, content: Option<&Content>) -> (Table, Vec<BadValue>) {
        let mut config = self.defaults.cloned().unwrap_or_default();
        merge(&mut config, settings);
        let bad_values = match &self.schema {
            Some(schema) => Enforcer::run(schema, &mut config, content),
            None => Vec::new(),
        };
        (config, bad_values)
    }

    /// Blames the file that the value came from, or the operator's for one that is missing.
    fn locate(&self, mut bad: BadValue, written: &Table) -> Problem {
        if let Some(file) = &self.source.config
            && let Some(path) = path_in(written, &bad.path)
        {
            bad.path = path;
            return bad.locate(&file.label, &file.text);
        }
        if let Some(file) = self.source.files.get(MANIFEST)
            && let Some(path) = self.defaults.and_then(|table| path_in(table, &bad.path))
        {
            bad.path = [vec!["config".to_owned()], path].concat();
            return bad.locate(&file.label, &file.text);
        }
        let label = match &self.source.config {
            Some(file) => file.label.clone(),
            None => format!("config/{}.toml", self.source.name()),
        };
        Problem::error(label, bad.message)
    }
}

/// A path as the table spells it, if the table has that value or a list around it.
fn path_in(table: &Table, path: &[String]) -> Option<Vec<String>> {
    let (first, rest) = path.split_first()?;
    let is_alike = |(key, _): &(&String, &Value)| key.to_lowercase() == first.to_lowercase();
    let (key, value) = table
        .get_key_value(first)
        .or_else(|| table.iter().find(is_alike))?;
    let rest = match value {
        Value::Table(inner) if !rest.is_empty() => path_in(inner, rest)?,
        _ => rest.to_vec(),
    };
    Some([vec![key.clone()], rest].concat())
}

/// A table from Lua as TOML. An empty one is a table, and whole numbers are integers.
pub(crate) fn to_toml(data: &Data) -> Result<Table, String> {
    match to_value(data)? {
        Value::Table(table) => Ok(table),
        _ => Err(data.mismatch("a table with named fields")),
    }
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
    // The cast saturates and drops fractions, so only an integer survives the way back.
    let integer = number as i64;
    integer as f64 == number && is_exact(integer.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEFAULTS: &str = "price = 5\n[rates]\nlog = 1\n[[kits]]\nname = 'starter'\nwait = 60\n";

    fn with(settings: &str) -> Result<String, String> {
        let source = ModSource::from_script("shop", "").with_config(settings);
        let manifest = Manifest {
            config: DEFAULTS.parse().ok(),
            ..Manifest::default()
        };
        let config = overlay(&manifest, &source, None, &mut Vec::new());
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
