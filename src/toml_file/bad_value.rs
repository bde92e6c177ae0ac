//! The one form of "this value is wrong": a message, and the keys that lead to the value.

use std::fmt;
use std::path::Path;

use super::line_of;
use crate::problem::Problem;

/// A value that cannot be used. Displays as `dotted.keys: message`.
#[derive(Debug)]
pub(crate) struct BadValue {
    /// From the outermost key inwards. List positions are counted from `"1"`.
    pub(crate) path: Vec<String>,
    pub(crate) message: String,
}

impl BadValue {
    /// Has no path yet. Each caller on the way out adds its key with [`BadValue::under`].
    pub(crate) fn new(message: impl ToString) -> BadValue {
        BadValue {
            path: Vec::new(),
            message: message.to_string(),
        }
    }

    /// A sentence that names the value by its dotted keys, and goes on with `cause`.
    pub(crate) fn named(path: &[&str], cause: &str) -> BadValue {
        BadValue {
            path: path.iter().map(|&key| key.to_owned()).collect(),
            message: format!("`{}` {cause}", path.join(".")),
        }
    }

    /// The same value, as seen from the table or list that holds it.
    pub(crate) fn under(mut self, key: impl ToString) -> BadValue {
        self.path.insert(0, key.to_string());
        self
    }

    /// Puts the dotted keys in front of a message that does not name the value itself.
    pub(crate) fn with_path_in_message(self) -> BadValue {
        BadValue {
            message: self.to_string(),
            path: self.path,
        }
    }

    /// The message, on the value's line in `text`. This parses the text, so cap the calls.
    pub(crate) fn locate(self, file: impl AsRef<Path>, text: &str) -> Problem {
        Problem::error(file, self.message).at_line(line_of(text, &self.path))
    }
}

impl fmt::Display for BadValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path.join("."))?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for BadValue {}
