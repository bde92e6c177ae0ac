//! Writing the files that subcommands make.

use std::io::Write;
use std::path::Path;

use crate::problem::Problem;

/// Writes a file unless it exists, and returns whether it did.
pub(super) fn create(path: &Path, bytes: &[u8]) -> Result<bool, Problem> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    let parent = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    parent
        .and_then(|()| std::fs::File::create_new(path)?.write_all(bytes))
        .map(|()| true)
        .map_err(|error| unwritable(path, &error))
}

/// Writes a file, whether or not it exists.
pub(super) fn overwrite(path: &Path, text: &str) -> Result<(), Problem> {
    let parent = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    parent
        .and_then(|()| std::fs::write(path, text))
        .map_err(|error| unwritable(path, &error))
}

pub(super) fn unwritable(path: &Path, error: &std::io::Error) -> Problem {
    Problem::error(
        path,
        format!("cannot be written ({error}); check the path and its permissions"),
    )
}
