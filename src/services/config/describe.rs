//! A mod's settings one by one, for a form or a commented file.

use serde::Serialize;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, Key, RawString};

use super::Overlay;
use super::enforce::listed;
use super::schema::{ANY_KEY, Rule, Type, tables_in};
use crate::problem::Problem;
use crate::services::package::Manifest;
use crate::services::source::{MANIFEST, ModSource};

/// A list that would be longer than this on one line gets a line for each entry.
const MAX_LINE_BYTES: usize = 100;

/// One value that an operator can set. A table is taken apart into its keys, and a list is not.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Setting {
    pub(crate) path: Vec<String>,
    /// As it is written, so a duration may be a string.
    pub(crate) value: Option<Value>,
    pub(crate) default: Option<Value>,
    pub(crate) origin: Origin,
    /// What the schema leaves out is filled in from the default and the comment above it.
    pub(crate) rule: Rule,
}

/// Where a setting's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    Default,
    /// `config/<mod>.toml`
    Operator,
    Unset,
}

/// One table, as each file has it.
#[derive(Clone, Copy)]
struct Level<'a> {
    rule: Option<&'a Rule>,
    defaults: Option<&'a Table>,
    operators: Option<&'a Table>,
    /// The defaults again, with their comments and in their order.
    manifest: Option<&'a Item>,
}

/// In the manifest's order. It fails only if a file cannot be read as TOML, so that a wrong value
/// can be shown and mended.
pub(crate) fn describe(source: &ModSource) -> Result<Vec<Setting>, Problem> {
    let manifest = Manifest::of(source)?;
    let overlay = Overlay::new(&manifest, source, &mut Vec::new());
    let mut operators = overlay.read_file()?;
    // Only to give the keys their defaults' letter case; its errors are left unread.
    overlay.check(&mut operators);
    let text = source.files.get(MANIFEST).map_or("", |file| &file.text);
    let document: DocumentMut = text.parse().unwrap_or_default();
    let root = Level {
        rule: overlay.schema.as_ref(),
        defaults: overlay.defaults,
        operators: Some(&operators),
        manifest: document.get("config"),
    };
    let mut settings = Vec::new();
    root.list(&[], "", &mut settings);
    Ok(settings)
}

/// A `config/<mod>.toml` with every setting explained and commented out, so that the mod's own
/// defaults stay in charge. `None` for a mod without settings.
pub(crate) fn template(source: &ModSource) -> Result<Option<String>, Problem> {
    let without_config = ModSource {
        config: None,
        ..source.clone()
    };
    let settings = describe(&without_config)?;
    if settings.is_empty() {
        return Ok(None);
    }
    let mut text = format!(
        "# Settings of the mod {}. To change one, remove the # before it. A save applies at \
         once.\n",
        source.name()
    );
    for setting in &settings {
        text.push('\n');
        for line in explanation(setting) {
            text += &format!("# {line}\n");
        }
        for line in assignment(setting).lines() {
            text += &format!("#{line}\n");
        }
    }
    Ok(Some(text))
}

impl<'a> Level<'a> {
    /// `heading` is what was said of the table itself, which goes to its first setting.
    fn list(self, path: &[String], heading: &str, settings: &mut Vec<Setting>) {
        let mut heading = heading.to_owned();
        for key in self.keys() {
            let path = [path, &[key.to_owned()]].concat();
            let default = self.defaults.and_then(|table| table.get(key));
            let operators = self.operators.and_then(|table| table.get(key));
            let declared = self.rule.and_then(|rule| rule.key(key));
            let mut rule = declared.cloned().unwrap_or_default();
            if rule.description.is_empty() {
                rule.description = self.comment(key);
            }
            let lines = [std::mem::take(&mut heading), rule.description];
            rule.description = lines.join("\n").trim().to_owned();
            let inner = Level {
                rule: declared,
                defaults: default.and_then(Value::as_table),
                operators: operators.and_then(Value::as_table),
                manifest: self.manifest.and_then(|item| item.get(key)),
            };
            if !rule.is_list && !default.is_some_and(Value::is_array) && !inner.keys().is_empty() {
                inner.list(&path, &rule.description, settings);
                continue;
            }
            infer(&mut rule, &Vec::from_iter(default.or(operators)));
            settings.push(Setting {
                path,
                value: operators.or(default).cloned(),
                default: default.cloned(),
                origin: match (operators, default) {
                    (Some(_), _) => Origin::Operator,
                    (None, Some(_)) => Origin::Default,
                    (None, None) => Origin::Unset,
                },
                rule,
            });
        }
    }

    fn keys(self) -> Vec<&'a str> {
        let mut keys = Vec::new();
        if let Some(table) = self.manifest.and_then(Item::as_table_like) {
            keys.extend(table.iter().map(|(key, _)| key));
        }
        if let Some(rule) = self.rule {
            keys.extend(rule.keys.keys().map(String::as_str));
        }
        if let Some(table) = self.operators {
            keys.extend(table.keys().map(String::as_str));
        }
        // Counted as seen from the start, since `*` is no setting.
        let mut seen = std::collections::BTreeSet::from([ANY_KEY]);
        let mut distinct = Vec::new();
        for key in keys {
            if seen.insert(key) {
                distinct.push(key);
            }
        }
        distinct
    }

    /// What the manifest says above a default, or after it on its line.
    fn comment(self, key: &str) -> String {
        let table = self.manifest.and_then(Item::as_table_like);
        let Some((key, item)) = table.and_then(|table| table.get_key_value(key)) else {
            return String::new();
        };
        let of_item = match item {
            Item::Value(value) => value.decor().suffix(),
            Item::Table(table) => table.decor().prefix(),
            Item::ArrayOfTables(list) => list.get(0).and_then(|first| first.decor().prefix()),
            Item::None => None,
        };
        let texts = [key.leaf_decor().prefix(), of_item].into_iter().flatten();
        let lines = texts.filter_map(RawString::as_str).flat_map(str::lines);
        let comments = lines.filter_map(|line| Some(line.trim().strip_prefix('#')?.trim()));
        comments.collect::<Vec<_>>().join("\n")
    }
}

/// Fills in what the schema has left out, from values of the setting.
fn infer(rule: &mut Rule, samples: &[&Value]) {
    rule.is_list |= samples.iter().any(|sample| sample.is_array());
    rule.kind = rule
        .kind
        .or_else(|| samples.iter().find_map(|one| Type::of(one)));
    let entries: Vec<&Table> = samples.iter().flat_map(|one| tables_in(one)).collect();
    let mut by_key = std::collections::BTreeMap::<&String, Vec<&Value>>::new();
    for (key, value) in entries.iter().copied().flatten() {
        by_key.entry(key).or_default().push(value);
    }
    for (key, values) in by_key {
        let inner = rule.keys.entry(key.clone()).or_default();
        inner.optional |= !inner.is_declared && values.len() < entries.len();
        infer(inner, &values);
    }
}

fn explanation(setting: &Setting) -> Vec<String> {
    let rule = &setting.rule;
    let mut lines: Vec<String> = rule.description.lines().map(str::to_owned).collect();
    lines.extend(demands(rule).map(|demands| format!("It takes {demands}.")));
    explain_keys(rule, "", &mut lines);
    match setting.default {
        Some(_) => {}
        None if rule.optional => lines.push("It may be left out.".into()),
        None => lines.push("It has no default, and must be set.".into()),
    }
    lines
}

fn explain_keys(rule: &Rule, prefix: &str, lines: &mut Vec<String>) {
    for (key, inner) in &rule.keys {
        let mut notes: Vec<String> = inner.description.lines().map(str::to_owned).collect();
        notes.extend(demands(inner).map(|demands| format!("It takes {demands}.")));
        if inner.optional {
            notes.push("It may be left out.".into());
        }
        if inner.is_declared && !notes.is_empty() {
            lines.push(format!("  {prefix}{key}: {}", notes.join(" ")));
        }
        explain_keys(inner, &format!("{prefix}{key}."), lines);
    }
}

/// What the rule asks that the default does not show.
fn demands(rule: &Rule) -> Option<String> {
    if !rule.choices.is_empty() {
        let quantity = if rule.is_list { "any" } else { "one" };
        return Some(format!("{quantity} of {}", listed(&rule.choices)));
    }
    let kind = rule.kind?;
    let each = if rule.is_list { "for each entry " } else { "" };
    match (rule.range(), kind) {
        (Some(range), _) => Some(format!("{each}{}, {range}", kind.wanted())),
        (None, Type::String | Type::Number | Type::Boolean | Type::Table) => None,
        (None, _) => Some(format!("{each}{}", kind.wanted())),
    }
}

/// With a dotted key and no header, so that any one of them can be uncommented alone.
fn assignment(setting: &Setting) -> String {
    let keys = setting.path.iter().map(|key| Key::new(key).to_string());
    let key = keys.collect::<Vec<_>>().join(".");
    let value = setting.default.clone();
    let value = value.unwrap_or_else(|| example(&setting.rule));
    let line = format!("{key} = {value}");
    match value.as_array() {
        Some(items) if line.len() > MAX_LINE_BYTES => {
            let entries: String = items.iter().map(|item| format!("\t{item},\n")).collect();
            format!("{key} = [\n{entries}]")
        }
        _ => line,
    }
}

fn example(rule: &Rule) -> Value {
    match (rule.choices.first(), rule.kind) {
        _ if rule.is_list => Value::Array(Vec::new()),
        (Some(choice), _) => choice.clone(),
        (None, Some(Type::Boolean)) => Value::Boolean(false),
        (None, Some(Type::Table)) => Value::Table(Table::new()),
        (None, Some(Type::Number | Type::Integer | Type::Duration)) => {
            Value::Integer(rule.min.or(rule.max).unwrap_or(0.0).ceil() as i64)
        }
        (None, _) => Value::String(String::new()),
    }
}
