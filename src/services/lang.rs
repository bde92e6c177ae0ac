//! A mod's texts in each language.

use std::collections::BTreeMap;

use super::source::SourceFile;
use crate::problem::Problem;
use crate::text;
use crate::toml_file::{self, BadValue};

pub(crate) const FALLBACK_LOCALE: &str = "en";
/// Every text keeps its whole dotted key, so a long table name would be copied for each.
const MAX_KEY_BYTES: usize = 200;

/// Texts by locale, then by dotted key.
#[derive(Default)]
pub(crate) struct Translations(BTreeMap<String, BTreeMap<String, String>>);

impl Translations {
    /// Reads files that are named for their locale.
    pub(crate) fn parse<'a>(
        files: impl Iterator<Item = (&'a str, &'a SourceFile)>,
    ) -> Result<Translations, Problem> {
        let mut locales = BTreeMap::new();
        for (locale, file) in files {
            let (texts, wrongs) = flatten(toml_file::parse(&file.label, &file.text)?);
            toml_file::refuse(&file.label, &file.text, wrongs)?;
            locales.insert(normal(locale), texts);
        }
        Ok(Translations(locales))
    }

    /// Adds every reason that [`Translations::parse`] has to refuse `file`.
    pub(crate) fn mistakes(file: &SourceFile, problems: &mut Vec<Problem>) {
        let (_, wrongs) = flatten(toml_file::salvage(&file.label, &file.text, problems));
        toml_file::report(&file.label, &file.text, wrongs, problems);
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.values().any(|texts| texts.contains_key(key))
    }

    /// The text in the first of `locales` that has it, where `pt-BR` falls back on `pt`; then in
    /// English; then in any language.
    pub(crate) fn find(&self, key: &str, locales: &[&str]) -> Result<&str, String> {
        let wanted = locales.iter().chain([&FALLBACK_LOCALE]).flat_map(|locale| {
            let locale = normal(locale);
            [
                self.0.get(&locale),
                locale
                    .split('-')
                    .next()
                    .and_then(|language| self.0.get(language)),
            ]
        });
        wanted
            .flatten()
            .chain(self.0.values())
            .find_map(|texts| texts.get(key))
            .map(String::as_str)
            .ok_or_else(|| {
                let hint = text::did_you_mean(
                    key,
                    self.0.values().flat_map(BTreeMap::keys).map(String::as_str),
                );
                format!("no text {key:?} in lang/{FALLBACK_LOCALE}.toml{hint}")
            })
    }
}

/// Replaces each `{name}` that `value` knows, and stops once the result is past `limit` bytes. What
/// is put in is not searched again, so a player's text cannot pose as a placeholder.
pub(crate) fn fill(template: &str, limit: usize, value: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if filled.len() > limit {
            break;
        }
        match part
            .split_once('}')
            .and_then(|(name, rest)| Some((value(name)?, rest)))
        {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

fn normal(locale: &str) -> String {
    locale.to_lowercase().replace('_', "-")
}

/// The texts by dotted key, and the values that are not texts.
fn flatten(table: toml::Table) -> (BTreeMap<String, String>, Vec<BadValue>) {
    let mut texts = BTreeMap::new();
    let mut wrongs = Vec::new();
    let mut tables = vec![(Vec::new(), &table)];
    while let Some((prefix, table)) = tables.pop() {
        for (key, value) in table {
            let path = [&prefix[..], &[key.as_str()]].concat();
            let dotted = path.join(".");
            match value {
                _ if dotted.len() > MAX_KEY_BYTES => {
                    let message = format!(
                        "a key, with those of its tables, is at most {MAX_KEY_BYTES} bytes; \
                         shorten it"
                    );
                    wrongs.push(BadValue {
                        path: path.into_iter().map(str::to_owned).collect(),
                        message,
                    });
                }
                toml::Value::String(text) => {
                    texts.insert(dotted, text.clone());
                }
                toml::Value::Table(table) => tables.push((path, table)),
                other => wrongs.push(BadValue::named(
                    &path,
                    &format!("must be a string, not {other}; put it in quotes"),
                )),
            }
        }
    }
    (texts, wrongs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_a_length_limit() {
        let parse = |length| {
            let file = SourceFile::new(
                "en.toml".into(),
                format!("[{}]\nb = 'text'", "a".repeat(length)),
            );
            Translations::parse([("en", &*file)].into_iter())
                .err()
                .map(|problem| problem.to_string())
        };
        assert_eq!(parse(MAX_KEY_BYTES - 2), None);
        assert!(
            parse(MAX_KEY_BYTES - 1)
                .unwrap()
                .starts_with("en.toml:2: a key")
        );
    }
}
