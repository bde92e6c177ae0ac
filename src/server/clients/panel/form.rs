//! A mod's settings as the fields of a form.
//!
//! Each key of a table is a field of its own. A list is one field, which is edited as TOML.

use std::collections::BTreeSet;

use serde::Serialize;
use toml::Value;

use crate::services::config::{Rule, Setting, Type};

#[derive(Default, Serialize)]
pub(super) struct Field {
    path: Vec<String>,
    r#type: FieldType,
    /// As a form shows it: text without quotes, and the rest as TOML.
    value: Option<String>,
    default: Option<String>,
    description: String,
    min: Option<f64>,
    max: Option<f64>,
    choices: Vec<String>,
    /// The kind of thing that a text names, for suggestions.
    names: Option<Type>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum FieldType {
    Boolean,
    Number,
    Text,
    Duration,
    Toml,
    /// A heading for the fields that follow, under which new keys can be added.
    #[default]
    Table,
}

pub(super) fn fields(mut settings: Vec<Setting>) -> Vec<Field> {
    // Plain values come first, as in a TOML file, so that none seems to belong to a heading.
    settings.sort_by_key(|setting| setting.path.len() > 1 || type_of(setting) == FieldType::Table);
    let mut fields = Vec::new();
    let mut headings = BTreeSet::new();
    for setting in &settings {
        for depth in 1..setting.path.len() {
            let path = &setting.path[..depth];
            if headings.insert(path) {
                fields.push(Field {
                    path: path.to_vec(),
                    ..Field::default()
                });
            }
        }
        fields.push(field(setting));
    }
    fields
}

fn field(setting: &Setting) -> Field {
    let r#type = type_of(setting);
    let show = |value: &Value| shown(value, r#type);
    let Rule { kind, min, max, .. } = setting.rule;
    let is_name = matches!(
        kind,
        Some(Type::Item | Type::Resource | Type::Node | Type::Player)
    );
    Field {
        path: setting.path.clone(),
        r#type,
        value: setting.value.as_ref().map(show),
        default: setting.default.as_ref().map(show),
        description: setting.rule.description.clone(),
        min,
        max,
        choices: setting.rule.choices.iter().map(show).collect(),
        names: kind.filter(|_| is_name),
    }
}

fn type_of(setting: &Setting) -> FieldType {
    match setting.rule.kind {
        _ if setting.rule.is_list => FieldType::Toml,
        None => FieldType::Toml,
        Some(Type::Boolean) => FieldType::Boolean,
        Some(Type::Number | Type::Integer) => FieldType::Number,
        Some(Type::Duration) => FieldType::Duration,
        // Lua writes an empty list as an empty table, and an operator may have filled it.
        Some(Type::Table)
            if setting
                .value
                .as_ref()
                .is_some_and(|value| !value.is_table()) =>
        {
            FieldType::Toml
        }
        Some(Type::Table) => FieldType::Table,
        Some(_) => FieldType::Text,
    }
}

fn shown(value: &Value, r#type: FieldType) -> String {
    match value {
        Value::String(text) if matches!(r#type, FieldType::Text | FieldType::Duration) => {
            text.clone()
        }
        Value::Array(items) if items.iter().any(Value::is_table) => {
            let lines: Vec<_> = items.iter().map(|item| format!("  {item},")).collect();
            format!("[\n{}\n]", lines.join("\n"))
        }
        _ => value.to_string(),
    }
}
