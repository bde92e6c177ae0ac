//! A map's `Config.json`, which may have comments and trailing commas.

use std::path::Path;

use serde_json::{Map, Value};

use crate::problem::Problem;

#[derive(Debug, PartialEq)]
pub(super) struct Config {
    pub(super) spawn_radius: Option<f32>,
    pub(super) has_ocean: bool,
    pub(super) has_borders: bool,
    pub(super) has_global_electricity: bool,
    pub(super) allows_crafting: bool,
}

/// What cannot be read gets a warning, and the default.
pub(super) fn parse(path: &Path, text: &str, warnings: &mut Vec<Problem>) -> Config {
    let mut object = Map::new();
    if !text.trim().is_empty() {
        match serde_json::from_str(&plain_json(text)) {
            Ok(read) => object = read,
            Err(error) => {
                let message = format!("this is not a JSON object ({error}); the defaults are used");
                warnings.push(Problem::warning(path, message).at_line(error.line().max(1) as u32));
            }
        }
    }
    let mut keys = Keys {
        path,
        text,
        object,
        warnings,
    };
    Config {
        spawn_radius: keys.length("Prevent_Building_Near_Spawnpoint_Radius"),
        has_ocean: keys.boolean("Use_Legacy_Water").unwrap_or(true),
        has_borders: keys.boolean("Use_Legacy_Clip_Borders").unwrap_or(true),
        has_global_electricity: keys.boolean("Has_Global_Electricity").unwrap_or(false),
        allows_crafting: keys.boolean("Allow_Crafting").unwrap_or(true),
    }
}

struct Keys<'a> {
    path: &'a Path,
    text: &'a str,
    object: Map<String, Value>,
    warnings: &'a mut Vec<Problem>,
}

impl Keys<'_> {
    fn boolean(&mut self, key: &str) -> Option<bool> {
        self.read(key, "true or false", |text| {
            text.to_lowercase().parse().ok()
        })
    }

    fn length(&mut self, key: &str) -> Option<f32> {
        let parse = |text: &str| text.parse().ok().filter(|n| (0.0..=f32::MAX).contains(n));
        self.read(key, "a number, 0 or more", parse)
    }

    /// As in the game, a key has any letter case, and a value may be in quotes.
    fn read<T>(&mut self, key: &str, wanted: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
        let (written, value) = self
            .object
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(key))?;
        let parsed = parse(value.as_str().unwrap_or(&value.to_string()));
        if parsed.is_none() {
            let line = self
                .text
                .lines()
                .position(|line| line.contains(written.as_str()));
            let message = format!("{key} must be {wanted}; the default is used");
            let warning = Problem::warning(self.path, message);
            self.warnings
                .push(warning.at_line(line.map(|index| index as u32 + 1)));
        }
        parsed
    }
}

/// The text without comments and trailing commas, and with its lines where they were.
fn plain_json(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut last_comma = None;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (token, after) = rest.split_at(token_length(rest, first));
        rest = after;
        if token.starts_with("//") || token.starts_with("/*") {
            // The line breaks stay, so that the parser's line numbers are the file's.
            plain.extend(token.matches('\n'));
            continue;
        }
        if let (Some(at), '}' | ']') = (last_comma, first) {
            plain.replace_range(at..=at, " ");
        }
        if !first.is_whitespace() {
            last_comma = (first == ',').then_some(plain.len());
        }
        plain.push_str(token);
    }
    plain
}

/// The bytes of the comment, string or single character that `text` starts with.
fn token_length(text: &str, first: char) -> usize {
    if text.starts_with("//") {
        return text.find('\n').unwrap_or(text.len());
    }
    if let Some(inside) = text.strip_prefix("/*") {
        return inside
            .find("*/")
            .map_or(text.len(), |end| end + "/**/".len());
    }
    if first != '"' {
        return first.len_utf8();
    }
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if c == '"' && !is_escaped {
            return at + 1;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str) -> (Config, Vec<Problem>) {
        let mut warnings = Vec::new();
        (
            parse(Path::new("Config.json"), text, &mut warnings),
            warnings,
        )
    }

    #[test]
    fn comments_trailing_commas_and_any_letter_case_are_read() {
        let (config, warnings) = read(
            "{ // \"Allow_Crafting\": false\n \"Link\": \"http://x,}\", /* a\nb */ \"Tips\": \
             [1,],\n\"Mode\": { \"Use_Legacy_Clip_Borders\": false }, \"use_legacy_water\": \
             false,\n\"Has_Global_Electricity\": 7,\n\"Prevent_Building_Near_Spawnpoint_Radius\": \
             4, }",
        );
        let expected = Config {
            spawn_radius: Some(4.0),
            has_ocean: false,
            ..read("").0
        };
        assert_eq!(config, expected);
        assert_eq!(
            warnings
                .iter()
                .map(|warning| warning.line)
                .collect::<Vec<_>>(),
            [Some(5)]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn any_text_gives_at_most_one_placed_warning(text in "[{}\\[\\]\"\\\\/*,:é1\n ]{0,24}") {
            let (config, warnings) = read(&text);
            prop_assert_eq!(config, read("").0);
            prop_assert!(
                warnings.len() <= 1 && warnings.iter().all(|warning| warning.line.is_some())
            );
        }
    }
}
