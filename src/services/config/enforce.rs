//! Holds settings to a schema, and turns durations into seconds on the way.

use toml::{Table, Value};

use super::schema::{ANY_KEY, Rule, Type, number, seconds};
use crate::content::{AssetRef, Content};
use crate::services::duration::MAX_SECONDS;
use crate::sim::player::{check_name, is_player_id};
use crate::text::did_you_mean;
use crate::toml_file::{BadValue, MAX_MISTAKES};

/// One walk over the merged settings.
pub(super) struct Enforcer<'a> {
    /// Without it, any name passes for an asset.
    content: Option<&'a Content>,
    errors: Vec<BadValue>,
}

impl Enforcer<'_> {
    pub(super) fn run(rule: &Rule, config: &mut Table, content: Option<&Content>) -> Vec<BadValue> {
        let mut enforcer = Enforcer {
            content,
            errors: Vec::new(),
        };
        enforcer.table(rule, config, &[]);
        enforcer.errors
    }

    fn table(&mut self, rule: &Rule, table: &mut Table, path: &[&str]) {
        for (key, value) in table.iter_mut() {
            if let Some(rule) = rule.key(key) {
                self.setting(rule, value, &[path, &[key]].concat());
            }
        }
        for (key, inner) in &rule.keys {
            if key == ANY_KEY || table.contains_key(key) || inner.optional {
                continue;
            }
            let path = [path, &[key]].concat();
            if inner.is_declared {
                let others = table.keys().filter(|other| !rule.keys.contains_key(*other));
                let mut cause = "is missing, and has no default".to_owned();
                if let Some(other) = crate::text::nearest(key, others) {
                    cause += &format!("; is `{other}` meant to be the same?");
                }
                self.fail(&path, &cause);
            } else if !inner.is_list {
                // Nothing asks for this table itself, but a setting inside it may be required.
                self.table(inner, &mut Table::new(), &path);
            }
        }
    }

    fn setting(&mut self, rule: &Rule, value: &mut Value, path: &[&str]) {
        match value {
            Value::Array(items) if rule.is_list || rule.kind.is_none() => {
                for (index, item) in items.iter_mut().enumerate() {
                    let place = (index + 1).to_string();
                    self.one(rule, item, &[path, &[&place]].concat());
                }
            }
            // Lua cannot tell an empty list from an empty table.
            Value::Table(table) if rule.is_list && table.is_empty() => {}
            _ if rule.is_list => self.fail(path, &format!("must be a list, not {value}")),
            _ => self.one(rule, value, path),
        }
    }

    fn one(&mut self, rule: &Rule, value: &mut Value, path: &[&str]) {
        if self.errors.len() > MAX_MISTAKES {
            return;
        }
        // TOML has no nil, so this is how an operator turns a default off.
        if rule.optional && value.as_str() == Some("") && rule.kind.is_none_or(is_written_as_text) {
            return;
        }
        // A duration is about to become seconds, and a message should quote what was written.
        let written = value.clone();
        let outcome = self
            .check_type(rule, value)
            .and_then(|()| check_range(rule, value, &written))
            .and_then(|()| check_choice(rule, value));
        match (outcome, value) {
            (Err(cause), _) => self.fail(path, &cause),
            (Ok(()), Value::Table(table)) => self.table(rule, table, path),
            (Ok(()), _) => {}
        }
    }

    fn check_type(&self, rule: &Rule, value: &mut Value) -> Result<(), String> {
        let Some(kind) = rule.kind else {
            return Ok(());
        };
        let fits = match kind {
            Type::String => value.is_str() || value.is_datetime(),
            Type::Number => number(value).is_some(),
            Type::Integer => number(value).is_some_and(|number| number.fract() == 0.0),
            Type::Boolean => value.is_bool(),
            Type::Table => value.is_table() || value.as_array().is_some_and(Vec::is_empty),
            Type::Player => value
                .as_str()
                .is_some_and(|text| is_player_id(text) || check_name(text).is_ok()),
            Type::Duration => match seconds(value) {
                Some(seconds @ 0.0..=MAX_SECONDS) => {
                    *value = Value::Float(seconds);
                    true
                }
                _ => false,
            },
            Type::Item | Type::Resource | Type::Node => match value {
                Value::String(name) => return self.check_asset(kind, AssetRef::Name(name)),
                Value::Integer(id) => return self.check_asset(kind, AssetRef::Id(*id)),
                _ => false,
            },
        };
        if fits {
            Ok(())
        } else {
            Err(format!("must be {}, not {value}", kind.wanted()))
        }
    }

    fn check_asset(&self, kind: Type, asset: AssetRef<'_>) -> Result<(), String> {
        let error = match (self.content, kind) {
            (None, _) => None,
            (Some(content), Type::Resource) => content.find_resource(asset).err(),
            (Some(content), Type::Node) => content.find_node(asset).err(),
            (Some(content), _) => content.find_item(asset).err(),
        };
        error.map_or(Ok(()), |error| Err(format!("is wrong: {error}")))
    }

    fn fail(&mut self, path: &[&str], cause: &str) {
        self.errors.push(BadValue::named(path, cause));
    }
}

fn is_written_as_text(kind: Type) -> bool {
    matches!(
        kind,
        Type::String | Type::Item | Type::Resource | Type::Node | Type::Player
    )
}

fn check_range(rule: &Rule, value: &Value, written: &Value) -> Result<(), String> {
    let (Some(range), Some(number)) = (rule.range(), number(value)) else {
        return Ok(());
    };
    if rule.min.is_some_and(|min| number < min) || rule.max.is_some_and(|max| number > max) {
        return Err(format!("must be {range}, not {written}"));
    }
    Ok(())
}

/// A word matches in any letter case, and the mod sees the schema's spelling.
fn check_choice(rule: &Rule, value: &mut Value) -> Result<(), String> {
    if rule.choices.is_empty() {
        return Ok(());
    }
    if let Some(number) = number(value)
        // By value, so that 2 matches 2.0, and a duration in seconds matches "10m".
        && rule.choices.iter().any(|one| seconds(one) == Some(number))
    {
        return Ok(());
    }
    let word = value.as_str().map(str::to_lowercase);
    let is_alike =
        |choice: &&Value| word.is_some() && choice.as_str().map(str::to_lowercase) == word;
    let exact = rule.choices.iter().find(|choice| *choice == value);
    if let Some(choice) = exact.or_else(|| rule.choices.iter().find(is_alike)) {
        *value = choice.clone();
        return Ok(());
    }
    let words = rule.choices.iter().filter_map(Value::as_str);
    let hint = word.map(|word| did_you_mean(&word, words));
    Err(format!(
        "must be one of {}, not {value}{}",
        listed(&rule.choices),
        hint.unwrap_or_default()
    ))
}

pub(super) fn listed(choices: &[Value]) -> String {
    let shown: Vec<String> = choices.iter().map(Value::to_string).collect();
    shown.join(", ")
}
