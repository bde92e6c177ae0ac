//! Writing the files that subcommands make.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::problem::Problem;
use crate::services::config;
use crate::services::source::ModSource;
use crate::text::find_child;

/// Writes a file unless it exists, and returns whether it did.
pub(super) fn create(path: &Path, bytes: &[u8]) -> Result<bool, Problem> {
    // Unlike `exists`, this also sees a link that leads nowhere.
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

/// Gives a mod a commented settings file in the folder `config`, unless it has a file or no
/// settings. Returns the new file.
pub(super) fn write_settings(
    source: &ModSource,
    config: &Path,
) -> Result<Option<PathBuf>, Problem> {
    let name = format!("{}.toml", source.name());
    // A broken manifest is for `check` to report.
    let Ok(Some(text)) = config::template(source) else {
        return Ok(None);
    };
    let path = find_child(config, &name).unwrap_or_else(|| config.join(&name));
    Ok(create(&path, text.as_bytes())?.then_some(path))
}
