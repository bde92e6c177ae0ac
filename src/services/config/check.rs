//! Checks an operator's settings against a mod's defaults, which are their models.

use toml::{Table, Value};

use super::schema::{ANY_KEY, Rule, Type};
use crate::services::json::is_exact;
use crate::services::source::ModSource;
use crate::text;
use crate::toml_file::{BadValue, MAX_MISTAKES};

/// A misspelt key is about as long as the one that was meant.
const MAX_SLIPPED_BYTES: usize = 2;

/// One walk over a settings file. It also gives each key the letter case of its default, and turns
/// a long id into a string.
pub(super) struct Check<'a> {
    source: &'a ModSource,
    pub(super) errors: Vec<BadValue>,
    pub(super) warnings: Vec<BadValue>,
}

/// What a table's keys are, which decides what becomes of a key that no default has.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Root,
    Table,
    ListEntry,
}

impl Check<'_> {
    pub(super) fn of<'a>(
        source: &'a ModSource,
        defaults: Option<&Table>,
        schema: Option<&Rule>,
        settings: &mut Table,
    ) -> Check<'a> {
        let mut check = Check {
            source,
            errors: Vec::new(),
            warnings: Vec::new(),
        };
        check.table(defaults.as_slice(), schema, settings, &[], Holder::Root);
        check
    }

    /// Checks that `value` looks like one of the `models`. With none, anything goes.
    fn value(
        &mut self,
        models: &[&Value],
        rule: Option<&Rule>,
        value: &mut Value,
        path: &[&str],
        holder: Holder,
    ) {
        if self.errors.len() > MAX_MISTAKES {
            return;
        }
        // An id such as Steam's is too long for a Lua number, so the mod gets its digits as text.
        if let Some(id) = inexact_integer(value) {
            if !models.is_empty() && !models.iter().any(|model| model.is_str()) {
                return self.errors.push(too_large(path, id));
            }
            *value = Value::String(id.to_string());
        }
        if !models.is_empty() && !models.iter().any(|model| fits(model, value)) {
            let cause = format!("must be {}, not {value}", kind(models[0]));
            return self.errors.push(BadValue::named(path, &cause));
        }
        match value {
            Value::Float(number) if number.is_nan() => {
                let bad = BadValue::named(path, "must be a number, not nan");
                self.errors.push(bad);
            }
            Value::Array(items) => {
                let lists = models.iter().filter_map(|model| model.as_array());
                let models: Vec<_> = lists.flatten().collect();
                for (index, item) in items.iter_mut().enumerate() {
                    let place = (index + 1).to_string();
                    let path = [path, &[&place]].concat();
                    self.value(&models, rule, item, &path, Holder::ListEntry);
                }
            }
            Value::Table(table) => {
                let models: Vec<_> = models.iter().filter_map(|model| model.as_table()).collect();
                self.table(&models, rule, table, path, holder);
            }
            _ => {}
        }
    }

    fn table(
        &mut self,
        models: &[&Table],
        rule: Option<&Rule>,
        table: &mut Table,
        path: &[&str],
        holder: Holder,
    ) {
        // The keys that the schema names are as known as those of the defaults.
        let declared = rule.into_iter().flat_map(|rule| rule.keys.keys());
        let declared: Table = declared
            .filter(|key| *key != ANY_KEY)
            .map(|key| (key.clone(), Value::Boolean(true)))
            .collect();
        let known = [models, &[&declared]].concat();
        let keys: Vec<String> = table.keys().cloned().collect();
        for written in keys {
            if self.errors.len() > MAX_MISTAKES {
                return;
            }
            let key = spelling(&known, table, &written);
            let path = [path, &[&written]].concat();
            let Some(mut value) = table.remove(&written) else {
                continue;
            };
            let own_rule = rule.and_then(|rule| rule.key(&key));
            let mut likes: Vec<_> = models.iter().filter_map(|model| model.get(&key)).collect();
            if likes.is_empty() && own_rule.is_none() {
                if rule.is_some_and(Rule::is_closed) {
                    self.errors.push(unknown(&known, &path));
                } else {
                    likes = self.new_key(models, &value, &path, holder);
                }
                if holder == Holder::Table && !likes.is_empty() {
                    self.doubt_spelling(models, table, &path);
                }
            }
            // Such a type is enforced later, and may allow more than the default's.
            let kind = own_rule.and_then(|rule| rule.kind);
            if kind.is_some_and(|kind| kind != Type::Table) {
                likes.clear();
            }
            self.value(&likes, own_rule, &mut value, &path, Holder::Table);
            table.insert(key, value);
        }
    }

    /// A table of like values may be a map that takes any key, so a near miss is only a warning.
    fn doubt_spelling(&mut self, models: &[&Table], table: &Table, path: &[&str]) {
        let key = path[path.len() - 1];
        if self.warnings.len() > MAX_MISTAKES {
            return;
        }
        let unset = known_keys(models).into_iter();
        let unset = unset.filter(|known| !table.contains_key(*known));
        let Some(meant) = text::nearest(key, unset) else {
            return;
        };
        // `steel_pickaxe` is near `pickaxe`, and no slip for it.
        let is_slip = meant.len().abs_diff(key.len()) <= MAX_SLIPPED_BYTES;
        if is_slip && !self.is_in_code(key) {
            let cause = format!("is not among the mod's defaults; did you mean \"{meant}\"?");
            self.warnings.push(BadValue::named(path, &cause));
        }
    }

    /// Judges a key that no model has, and returns what its value must look like.
    fn new_key<'m>(
        &mut self,
        models: &[&'m Table],
        value: &Value,
        path: &[&str],
        holder: Holder,
    ) -> Vec<&'m Value> {
        let siblings: Vec<_> = models.iter().flat_map(|model| model.values()).collect();
        // Values of several types make a record, not a map, so a new key is a slip.
        let is_record = siblings.iter().any(|one| kind(one) != kind(siblings[0]));
        match holder {
            Holder::Table if !is_record => return siblings,
            Holder::ListEntry if !siblings.is_empty() => {
                let suits_a_map = !is_record && fits(siblings[0], value);
                self.optional_key(models, path, suits_a_map);
            }
            Holder::Root | Holder::Table if !models.is_empty() => {
                self.errors.push(unknown(models, path));
            }
            _ => {}
        }
        Vec::new()
    }

    /// The defaults need not show every key that an entry may have, but the code must name it.
    fn optional_key(&mut self, models: &[&Table], path: &[&str], suits_a_map: bool) {
        if self.warnings.len() > MAX_MISTAKES {
            return;
        }
        let key = path[path.len() - 1];
        let is_misspelt = text::nearest(key, known_keys(models)).is_some();
        if suits_a_map && !is_misspelt || self.is_in_code(key) {
            return;
        }
        if is_misspelt && !suits_a_map {
            return self.errors.push(unknown(models, path));
        }
        let hint = text::did_you_mean(key, known_keys(models));
        let cause =
            format!("is in neither the mod's defaults nor its code, so it may do nothing{hint}");
        self.warnings.push(BadValue::named(path, &cause));
    }

    fn is_in_code(&self, key: &str) -> bool {
        let is_name = |c: char| c.is_alphanumeric() || c == '_';
        self.source.scripts().any(|(_, script)| {
            let code = &script.text;
            code.match_indices(key).any(|(start, _)| {
                !code[..start].ends_with(is_name) && !code[start + key.len()..].starts_with(is_name)
            })
        })
    }
}

/// Adds a mistake for each integer in a manifest's defaults that Lua would round.
pub(super) fn find_inexact(value: &Value, path: &[&str], bad_values: &mut Vec<BadValue>) {
    if let Some(id) = inexact_integer(value) {
        bad_values.push(too_large(path, id));
    }
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        let place = (index + 1).to_string();
        find_inexact(item, &[path, &[&place]].concat(), bad_values);
    }
    for (key, item) in value.as_table().into_iter().flatten() {
        find_inexact(item, &[path, &[key]].concat(), bad_values);
    }
}

/// The key of a default that differs only in letter case, unless the operator wrote that one too.
fn spelling(models: &[&Table], table: &Table, written: &str) -> String {
    if models.iter().any(|model| model.contains_key(written)) {
        return written.to_owned();
    }
    let lower = written.to_lowercase();
    let mut keys = models.iter().flat_map(|model| model.keys());
    let twin = keys.find(|key| key.to_lowercase() == lower && !table.contains_key(*key));
    twin.map_or(written, String::as_str).to_owned()
}

fn known_keys<'m>(models: &[&'m Table]) -> Vec<&'m str> {
    let keys = models.iter().flat_map(|model| model.keys());
    let mut known: Vec<_> = keys.map(String::as_str).collect();
    known.sort_unstable();
    known.dedup();
    known
}

fn unknown(models: &[&Table], path: &[&str]) -> BadValue {
    let known = known_keys(models);
    let mut hint = text::did_you_mean(path[path.len() - 1], known.iter().copied());
    if hint.is_empty() {
        hint = format!("; remove it, or use one of: {}", known.join(", "));
    }
    BadValue::named(path, &format!("is not a setting of this mod{hint}"))
}

fn inexact_integer(value: &Value) -> Option<i64> {
    let integer = value.as_integer()?;
    (!is_exact(integer.into())).then_some(integer)
}

fn too_large(path: &[&str], integer: i64) -> BadValue {
    let cause = format!(
        "is too large for a Lua number, which would round it; an id needs a setting whose default \
         is a string, as in \"{integer}\", and an amount can be written {:.2e}",
        integer as f64
    );
    BadValue::named(path, &cause)
}

fn fits(model: &Value, value: &Value) -> bool {
    // Lua cannot tell an empty list from an empty table.
    let is_empty_table = |value: &Value| value.as_table().is_some_and(Table::is_empty);
    kind(model) == kind(value)
        || is_empty_table(value) && model.is_array()
        || is_empty_table(model) && value.is_array()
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
