//! A map's optional files. A missing one is empty, and a damaged one is a warning.

use std::path::{Path, PathBuf};

use super::bytes;
use crate::problem::Problem;
use crate::text::{self, find_child};

pub(super) struct OptionalFiles<'a> {
    pub(super) folder: &'a Path,
    pub(super) warnings: &'a mut Vec<Problem>,
}

impl OptionalFiles<'_> {
    /// What `parse` makes of a binary file.
    pub(super) fn parse<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Option<T> {
        let path = find_child(self.folder, name)?;
        let bytes = bytes::read(&path).map_err(|problem| problem.message);
        match bytes.and_then(|bytes| parse(&bytes)) {
            Ok(parsed) => Some(parsed),
            Err(cause) => {
                self.leave_out(&path, &cause);
                None
            }
        }
    }

    /// A text file's path and text.
    pub(super) fn text(&mut self, name: &str) -> (PathBuf, String) {
        let Some(path) = find_child(self.folder, name) else {
            return (self.folder.join(name), String::new());
        };
        match text::read(&path) {
            Ok(text) if text.trim().is_empty() => {
                self.leave_out(&path, "it is empty");
                (path, text)
            }
            Ok(text) => (path, text),
            Err(problem) => {
                self.leave_out(&path, &problem.message);
                (path, String::new())
            }
        }
    }

    fn leave_out(&mut self, path: &Path, cause: &str) {
        self.warnings.push(Problem::warning(
            path,
            format!("{cause} (the map loads without it)"),
        ));
    }
}
