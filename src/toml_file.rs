//! The one TOML reader, for files and for tables made in Lua.
//!
//! Whatever type is read: an unknown key is an error with a suggestion (except beside
//! `#[serde(flatten)]`), enum values match in any letter case, `2` and `2.0` are interchangeable,
//! NaN and infinity are refused, and an empty table passes for an empty list.

mod bad_value;
mod reader;
mod salvage;

use std::path::Path;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

pub(crate) use self::bad_value::BadValue;
pub(crate) use self::salvage::{MAX_MISTAKES, report, salvage, too_many_mistakes};
use crate::problem::Problem;

pub(crate) const BACKSLASH_REMEDY: &str = "; between double quotes a backslash starts an escape, \
    so put a Windows path in single quotes, as in 'C:\\maps', or write it with /";

/// Refuses `file` for the first of `bad_values`, if there is one.
pub(crate) fn refuse(
    file: impl AsRef<Path>,
    text: &str,
    bad_values: Vec<BadValue>,
) -> Result<(), Problem> {
    bad_values
        .into_iter()
        .next()
        .map_or(Ok(()), |wrong| Err(wrong.locate(file, text)))
}

/// Reads `text` as a `T`. Errors name `file`, the line and the key.
pub(crate) fn parse<T: DeserializeOwned>(file: impl AsRef<Path>, text: &str) -> Result<T, Problem> {
    let table = text
        .parse::<toml::Table>()
        .map_err(|error| syntax_problem(file.as_ref(), text, &error))?;
    reader::read(table).map_err(|error| error.with_path_in_message().locate(file, text))
}

/// Reads a table that came from somewhere other than a file, such as Lua.
pub(crate) fn from_table<T: DeserializeOwned>(
    label: impl AsRef<Path>,
    table: toml::Table,
) -> Result<T, Problem> {
    reader::read(table).map_err(|error| Problem::error(label, error.to_string()))
}

/// The line of the key at `path`, or of as much of the path as exists. List positions are counted
/// from `"1"`.
pub(crate) fn line_of(text: &str, path: &[impl AsRef<str>]) -> Option<u32> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let mut value = &root;
    let mut offset = None;
    for step in path.iter().map(AsRef::as_ref) {
        let child = match value {
            DeValue::Array(_) => step
                .parse::<usize>()
                .ok()
                .and_then(|position| value.get(position.checked_sub(1)?)),
            _ => value.get(step),
        };
        let Some(child) = child else { break };
        value = child.get_ref();
        offset = Some(child.span().start);
    }
    offset.map(|offset| line_at(text, offset))
}

fn syntax_problem(file: &Path, text: &str, error: &toml::de::Error) -> Problem {
    let line = error.span().map(|span| line_at(text, span.start));
    let source = line
        .and_then(|line| text.lines().nth(line as usize - 1))
        .unwrap_or_default();
    let is_bad_escape = source.contains('\\')
        && ["escape", "unicode", "hex"]
            .iter()
            .any(|word| error.message().contains(word));
    // The last backslash of "C:\maps\" takes the closing quote with it.
    let remedy = if is_bad_escape || source.contains(":\\") {
        BACKSLASH_REMEDY
    } else {
        crate::text::paste_remedy(source).unwrap_or_default()
    };
    Problem::error(file, format!("{}{remedy}", error.message().trim_end())).at_line(line)
}

fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count() as u32
        + 1
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Sample {
        health: u8,
        speed: f32,
        mode: Option<Mode>,
        parts: Vec<Sample>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Mode {
        Survival,
        Arena,
    }

    #[test]
    fn errors_name_line_key_and_remedy() {
        for (text, expected) in [
            (
                "\n[[parts]]\n[[parts]]\nhelth = 1",
                "f:4: parts.2.helth: unknown key; did you mean \"health\"?",
            ),
            (
                "\nzzz = 1",
                "f:2: zzz: unknown key; use one of: health, speed, mode, parts",
            ),
            (
                "health = 300",
                "f:1: health: expected a whole number from 0 to 255, found 300",
            ),
            (
                "health = \"3\"",
                "f:1: health: expected a whole number from 0 to 255, found the text \"3\"",
            ),
            (
                "speed = nan",
                "f:1: speed: expected a finite number, found NaN",
            ),
            (
                "speed = 1e300",
                "f:1: speed: expected a finite number, found 1e300",
            ),
            (
                "mode = \"arna\"",
                "f:1: mode: unknown value \"arna\"; did you mean \"arena\"?",
            ),
        ] {
            assert_eq!(
                parse::<Sample>("f", text).unwrap_err().to_string(),
                expected
            );
        }
        for (text, remedy) in [
            ("mode = “arena”", "straight quotes"),
            ("health =\u{a0}3", "no-break space"),
            ("```toml", "remove the"),
        ] {
            assert!(
                parse::<Sample>("f", text)
                    .unwrap_err()
                    .message
                    .contains(remedy),
                "{text}"
            );
        }
        assert_eq!(
            parse::<Sample>("f", "\n\nhealth = ").unwrap_err().line,
            Some(3)
        );
    }

    #[test]
    fn lua_shaped_values_are_accepted() {
        let table = "health = 3.0\nspeed = 2\nmode = 'ARENA'\nparts = {}"
            .parse()
            .unwrap();
        let expected = Sample {
            health: 3,
            speed: 2.0,
            mode: Some(Mode::Arena),
            parts: vec![],
        };
        assert_eq!(from_table("lua", table), Ok(expected));
    }
}
