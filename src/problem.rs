//! What is wrong with an input, and where.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::printable::printable;

/// One flaw in a file. Displays as `file:line: message`, safe to print on a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The path as the user gave it, or a label such as `sim:define`.
    pub file: String,
    /// Counted from 1.
    pub line: Option<u32>,
    /// The cause and, where there is one, the remedy.
    pub message: String,
    /// Whether the input is still usable.
    pub severity: Severity,
}

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The input is used, with a default in place of the bad part.
    Warning,
    /// The input is refused.
    Error,
}

impl Problem {
    /// A flaw that makes `file` unusable.
    pub fn error(file: impl AsRef<Path>, message: impl Into<String>) -> Self {
        let file = file.as_ref().display().to_string();
        Self {
            file,
            line: None,
            message: message.into(),
            severity: Severity::Error,
        }
    }

    /// A flaw that can be worked around.
    pub fn warning(file: impl AsRef<Path>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(file, message)
        }
    }

    /// The same problem, placed on a line.
    #[must_use]
    pub fn at_line(self, line: impl Into<Option<u32>>) -> Self {
        Self {
            line: line.into(),
            ..self
        }
    }

    /// Whether this is more than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", printable(&self.file))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", printable(&self.message))
    }
}

impl std::error::Error for Problem {}
