//! `modgrove add`, `install`, `update`, `remove` and `pack`

pub(super) mod add;
pub(super) mod install;
pub(super) mod pack;
pub(super) mod remove;
mod trial;
pub(super) mod update;

use std::path::PathBuf;

use anyhow::ensure;

use crate::folder::{Folder, Sources};
use crate::services::source::is_mod;
use crate::share::{Installed, Kind, Locked};

const SHOWN_COMMIT_CHARS: usize = 8;

/// The server whose mods are to change.
#[derive(clap::Args)]
struct Target {
    /// The server's folder
    #[arg(long, value_name = "DIR", default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    sources: Sources,
}

impl Target {
    fn open(&self) -> anyhow::Result<Installed> {
        ensure!(
            !is_mod(&self.dir),
            "{} is one mod's folder; run this in the server's, or give that with --dir",
            self.dir.display()
        );
        Installed::open(Folder::new(&self.dir, self.sources.clone())?)
    }
}

/// `bank 1.2.0`
fn titled(name: &str, locked: &Locked) -> String {
    match &locked.version {
        Some(version) => format!("{name} {version}"),
        None => name.to_owned(),
    }
}

/// `from https://host/bank.git, commit 1a2b3c4d`
fn origin(locked: &Locked) -> String {
    match (&locked.commit, locked.kind) {
        (_, Kind::Bundled) => "bundled with Modgrove".to_owned(),
        (Some(commit), _) => {
            let start: String = commit.chars().take(SHOWN_COMMIT_CHARS).collect();
            format!("from {}, commit {start}", locked.source)
        }
        (None, _) => format!("from {}", locked.source),
    }
}
