//! Changing values in a mod's settings file, while its comments and layout stay as they are.

use serde::Deserialize;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use crate::services::source::SourceFile;
use crate::toml_file;

/// Settings nest no deeper than this.
const MAX_DEPTH: usize = 16;

#[derive(Deserialize)]
pub(crate) struct Change {
    /// The tables that lead to the setting, and its key.
    pub(crate) path: Vec<String>,
    /// The value as TOML. Without one the key is removed, so that its default applies.
    pub(crate) value: Option<String>,
}

/// The file's new text.
pub(crate) fn edited(file: &SourceFile, changes: &[Change]) -> Result<String, String> {
    // This reader's errors name the line.
    toml_file::parse::<toml::Table>(&file.label, &file.text).map_err(|flaw| flaw.to_string())?;
    let mut document: DocumentMut = file.text.parse().map_err(|error| format!("{error}"))?;

    // A file of nothing but comments keeps them above what is added.
    let mut text = String::new();
    if document.is_empty() {
        for line in file.text.lines() {
            text += &format!("{line}\n");
        }
        document = DocumentMut::new();
    }
    for change in changes {
        let name = change.path.join(".");
        apply(&mut document, change).map_err(|cause| format!("`{name}` {cause}"))?;
    }
    text += &document.to_string();
    Ok(text)
}

fn apply(document: &mut DocumentMut, change: &Change) -> Result<(), String> {
    let path = change.path.split_last();
    let Some((key, parents)) = path.filter(|_| change.path.len() <= MAX_DEPTH) else {
        return Err("is not a setting".into());
    };
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for parent in parents {
        let parent = spelling(table, parent);
        if !table.contains_key(&parent) {
            // A header here would clash with a dotted key that is uncommented later.
            let mut added = Table::new();
            added.set_dotted(true);
            table.insert(&parent, Item::Table(added));
        }
        let inner = table.get_mut(&parent).and_then(Item::as_table_like_mut);
        table = inner.ok_or_else(|| format!("cannot be set, since `{parent}` is not a table"))?;
    }
    let key = spelling(table, key);
    match &change.value {
        Some(text) => set(table, &key, parse_value(text)?),
        None => {
            let comments = remove(table, &key);
            let trailing = document.trailing().as_str().unwrap_or_default();
            document.set_trailing(format!("{trailing}{comments}"));
        }
    }
    Ok(())
}

fn parse_value(text: &str) -> Result<Value, String> {
    text.trim().parse().map_err(|error: toml_edit::TomlError| {
        let cause = error.message();
        format!("is not a TOML value ({cause}); text needs quotes")
    })
}

/// The key as the file spells it, since letter case does not matter in settings.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    if table.contains_key(key) {
        return key.to_owned();
    }
    let mut keys = table.iter().map(|(written, _)| written);
    let written = keys.find(|written| written.eq_ignore_ascii_case(key));
    written.unwrap_or(key).to_owned()
}

/// Returns the comments that stood by the key and have found no other place in its table.
fn remove(table: &mut dyn TableLike, key: &str) -> String {
    let Some((written, item)) = table.get_key_value(key) else {
        return String::new();
    };
    let above = written.leaf_decor().prefix();
    let beside = item.as_value().and_then(|value| value.decor().suffix());
    let mut comments = String::new();
    for part in [above, beside].into_iter().flatten() {
        for line in part.as_str().unwrap_or_default().lines() {
            if line.contains('#') {
                comments += &format!("{}\n", line.trim());
            }
        }
    }
    let next = key_after(table, key);
    table.remove(key);

    let Some(mut next) = next.and_then(|next| table.key_mut(&next)) else {
        return comments;
    };
    let own = next.leaf_decor().prefix().and_then(|own| own.as_str());
    let joined = format!("{comments}{}", own.unwrap_or_default());
    next.leaf_decor_mut().set_prefix(joined);
    String::new()
}

/// The key of the next `key = value` line.
fn key_after(table: &dyn TableLike, key: &str) -> Option<String> {
    let mut rest = table.iter().skip_while(|(other, _)| *other != key).skip(1);
    let (next, _) = rest.find(|(_, item)| item.is_value())?;
    Some(next.to_owned())
}

fn set(table: &mut dyn TableLike, key: &str, new: Value) {
    // Changed in place where the shapes agree, so that the comments inside survive.
    match (table.get_mut(key), new) {
        (Some(Item::Value(old)), new) => set_value(old, new),
        (Some(Item::Table(old)), Value::InlineTable(new)) => set_table(old, &new),
        (Some(Item::ArrayOfTables(old)), Value::Array(new)) if is_list_of_tables(&new) => {
            set_tables(old, &new);
        }
        (_, new) => {
            table.insert(key, Item::Value(new));
            if let Some(mut key) = table.key_mut(key) {
                key.fmt();
            }
        }
    }
}

fn set_value(old: &mut Value, new: Value) {
    match (old, new) {
        (Value::InlineTable(old), Value::InlineTable(new)) => set_table(old, &new),
        (Value::Array(old), Value::Array(new)) if !old.is_empty() => set_list(old, new),
        (old, mut new) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}

fn set_table(old: &mut dyn TableLike, new: &toml_edit::InlineTable) {
    let keys: Vec<String> = old.iter().map(|(key, _)| key.to_owned()).collect();
    for key in keys.iter().filter(|key| !new.contains_key(key)) {
        old.remove(key);
    }
    for (key, value) in new {
        set(old, key, bare(value.clone()));
    }
}

fn set_list(old: &mut Array, new: Array) {
    while old.len() > new.len() {
        old.remove(old.len() - 1);
    }
    for (index, value) in new.into_iter().enumerate() {
        match old.get_mut(index) {
            Some(existing) => set_value(existing, value),
            None => old.push(bare(value)),
        }
    }
}

fn set_tables(old: &mut ArrayOfTables, new: &Array) {
    while old.len() > new.len() {
        old.remove(old.len() - 1);
    }
    for (index, table) in new.iter().filter_map(Value::as_inline_table).enumerate() {
        match old.get_mut(index) {
            Some(existing) => set_table(existing, table),
            None => old.push(table.clone().into_table()),
        }
    }
}

fn is_list_of_tables(list: &Array) -> bool {
    !list.is_empty() && list.iter().all(Value::is_inline_table)
}

/// The value without the spaces that stood around it where it came from.
fn bare(mut value: Value) -> Value {
    value.decor_mut().clear();
    value
}
