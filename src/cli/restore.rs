//! `modgrove restore`

use std::path::{Path, PathBuf};

use anyhow::bail;

use super::Outcome;
use super::output::say;
use crate::folder::{Folder, Sources};
use crate::store;

const MAX_LISTED: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The backup: a path, or a name in data/backups. Without it, the backups are listed
    file: Option<PathBuf>,
    /// The server's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub(super) fn run(args: &Args) -> Outcome {
    // The other commands take the folder first, so either order will do.
    let (dir, file) = match args.file.as_deref() {
        Some(dir) if dir.is_dir() && args.dir == Path::new(".") => (dir, None),
        Some(dir) if dir.is_dir() => (dir, Some(args.dir.as_path())),
        file => (args.dir.as_path(), file),
    };
    let data = Folder::new(dir, Sources::default())?.path("data");
    let backups = store::backups(&data);
    let Some(file) = file else {
        list(&backups);
        bail!("nothing was restored; name a backup, as in `modgrove restore FILE`");
    };
    let from = if file.exists() {
        file
    } else if let Some(backup) = backups.iter().find(|path| path.ends_with(file)) {
        backup
    } else {
        list(&backups);
        bail!("{}: there is no such backup", file.display());
    };

    let replaced = store::restore(&data, from)?;
    say!("Restored {}", from.display());
    if let Some(replaced) = replaced {
        say!("The save that it replaced is {}", replaced.display());
    }
    Ok(true)
}

fn list(backups: &[PathBuf]) {
    if backups.is_empty() {
        say!("data/backups holds no backup.");
        return;
    }
    say!("The latest backups, newest first:");
    for path in backups.iter().rev().take(MAX_LISTED) {
        say!("  {}", path.display());
    }
}
