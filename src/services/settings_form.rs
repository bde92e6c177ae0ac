//! A mod's settings as the fields of a form.
//!
//! Each key of a table is a field of its own. A list is one field, which is edited as TOML.

use serde::Serialize;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

use super::source::{MANIFEST, ModSource, SourceFile};
use crate::problem::Problem;
use crate::toml_file;

#[derive(Serialize)]
pub(crate) struct Field {
    path: Vec<String>,
    r#type: FieldType,
    /// As a form shows it: text without quotes, and the rest as TOML.
    value: Option<String>,
    default: Option<String>,
    description: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum FieldType {
    Boolean,
    Number,
    Text,
    Toml,
    /// A heading for the fields that follow, under which new keys can be added.
    Table,
}

/// The fields in the order of the manifest, and then those that only the operator's file has.
pub(crate) fn fields(source: &ModSource, file: &SourceFile) -> Result<Vec<Field>, Problem> {
    let settings: Table = toml_file::parse(&file.label, &file.text)?;
    let mut defaults = Table::new();
    let mut written = DocumentMut::new();
    if let Some(file) = source.files.get(MANIFEST) {
        let mut manifest: Table = toml_file::parse(&file.label, &file.text)?;
        if let Some(Value::Table(config)) = manifest.remove("config") {
            defaults = config;
        }
        written = file.text.parse().unwrap_or_default();
    }
    let level = Level {
        path: &[],
        defaults: &defaults,
        settings: &settings,
        written: written.get("config"),
    };
    let mut fields = Vec::new();
    level.add_fields(&mut fields);
    Ok(fields)
}

/// One table of the settings.
struct Level<'a> {
    path: &'a [String],
    defaults: &'a Table,
    settings: &'a Table,
    /// The defaults with their order and comments.
    written: Option<&'a Item>,
}

impl Level<'_> {
    fn add_fields(&self, fields: &mut Vec<Field>) {
        let mut tables = Vec::new();
        for key in self.keys() {
            let field = self.field(key);
            match field.r#type {
                FieldType::Table => tables.push((key, field)),
                _ => fields.push(field),
            }
        }
        let empty = Table::new();
        for (key, heading) in tables {
            let path = heading.path.clone();
            fields.push(heading);
            let inner = Level {
                path: &path,
                defaults: find(self.defaults, key)
                    .and_then(Value::as_table)
                    .unwrap_or(&empty),
                settings: find(self.settings, key)
                    .and_then(Value::as_table)
                    .unwrap_or(&empty),
                written: self.written.and_then(|written| written.get(key)),
            };
            inner.add_fields(fields);
        }
    }

    fn keys(&self) -> Vec<&str> {
        let mut keys = Vec::new();
        if let Some(written) = self.written.and_then(Item::as_table_like) {
            keys.extend(written.iter().map(|(key, _)| key));
        }
        for key in self.settings.keys() {
            if find(self.defaults, key).is_none() {
                keys.push(key);
            }
        }
        keys
    }

    fn field(&self, key: &str) -> Field {
        let default = find(self.defaults, key);
        let value = find(self.settings, key).or(default);
        let r#type = match default.or(value) {
            Some(Value::Boolean(_)) => FieldType::Boolean,
            Some(Value::Integer(_) | Value::Float(_)) => FieldType::Number,
            Some(Value::String(_)) => FieldType::Text,
            Some(Value::Table(_)) if value.is_some_and(Value::is_table) => FieldType::Table,
            _ => FieldType::Toml,
        };
        let show = |value| shown(value, r#type);
        Field {
            path: [self.path, &[key.to_owned()]].concat(),
            r#type,
            value: value.and_then(show),
            default: default.and_then(show),
            description: self.comment(key).unwrap_or_default(),
        }
    }

    /// The comment above a key in the manifest.
    fn comment(&self, key: &str) -> Option<String> {
        let (key, item) = self.written?.as_table_like()?.get_key_value(key)?;
        let decor = match item {
            Item::Table(table) => table.decor(),
            Item::ArrayOfTables(tables) => tables.get(0)?.decor(),
            _ => key.leaf_decor(),
        };
        let lines = decor.prefix()?.as_str()?.lines();
        let comments = lines.filter_map(|line| line.trim().strip_prefix('#'));
        Some(comments.map(str::trim).collect::<Vec<_>>().join(" "))
    }
}

/// Letter case does not matter in settings.
fn find<'a>(table: &'a Table, key: &str) -> Option<&'a Value> {
    table.get(key).or_else(|| {
        let mut entries = table.iter();
        let (_, value) = entries.find(|(other, _)| other.eq_ignore_ascii_case(key))?;
        Some(value)
    })
}

fn shown(value: &Value, r#type: FieldType) -> Option<String> {
    match (value, r#type) {
        (_, FieldType::Table) => None,
        (Value::String(text), FieldType::Text) => Some(text.clone()),
        (Value::Array(items), _) if items.iter().any(Value::is_table) => {
            let lines: Vec<_> = items.iter().map(|item| format!("  {item},")).collect();
            Some(format!("[\n{}\n]", lines.join("\n")))
        }
        _ => Some(value.to_string()),
    }
}
