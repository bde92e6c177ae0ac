//! A mod's texts in each language.

use std::collections::BTreeMap;

use super::source::SourceFile;
use crate::problem::Problem;
use crate::{text, toml_file};

pub(crate) const FALLBACK_LOCALE: &str = "en";

/// Texts by locale, then by dotted key.
#[derive(Default)]
pub(crate) struct Translations(BTreeMap<String, BTreeMap<String, String>>);

impl Translations {
    /// Reads files that are named for their locale.
    pub(crate) fn parse<'a>(files: impl Iterator<Item = (&'a str, &'a SourceFile)>) -> Result<Translations, Problem> {
        let mut locales = BTreeMap::new();
        for (locale, file) in files {
            let mut texts = BTreeMap::new();
            flatten("", toml_file::parse(&file.label, &file.text)?, &mut texts)
                .map_err(|cause| Problem::error(&file.label, cause))?;
            locales.insert(normal(locale), texts);
        }
        Ok(Translations(locales))
    }

    /// The text in the first of `locales` that has it, where `pt-BR` falls back on `pt`; then in English; then in any
    /// language.
    pub(crate) fn find(&self, key: &str, locales: &[&str]) -> Result<&str, String> {
        let wanted = locales.iter().chain([&FALLBACK_LOCALE]).flat_map(|locale| {
            let locale = normal(locale);
            [self.0.get(&locale), locale.split('-').next().and_then(|language| self.0.get(language))]
        });
        wanted.flatten().chain(self.0.values()).find_map(|texts| texts.get(key)).map(String::as_str).ok_or_else(|| {
            let hint = text::did_you_mean(key, self.0.values().flat_map(BTreeMap::keys).map(String::as_str));
            format!("no text {key:?} in lang/{FALLBACK_LOCALE}.toml{hint}")
        })
    }
}

/// Replaces each `{name}` that `value` knows, up to `limit` bytes of result. What is put in is not searched again, so a
/// player's text cannot pose as a placeholder.
pub(crate) fn fill(template: &str, limit: usize, value: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if filled.len() > limit {
            break;
        }
        match part.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

fn normal(locale: &str) -> String {
    locale.to_lowercase().replace('_', "-")
}

fn flatten(prefix: &str, table: toml::Table, texts: &mut BTreeMap<String, String>) -> Result<(), String> {
    for (key, value) in table {
        match value {
            toml::Value::String(text) => drop(texts.insert(format!("{prefix}{key}"), text)),
            toml::Value::Table(table) => flatten(&format!("{prefix}{key}."), table, texts)?,
            other => return Err(format!("`{prefix}{key}` must be a string, not {other}; put it in quotes")),
        }
    }
    Ok(())
}
