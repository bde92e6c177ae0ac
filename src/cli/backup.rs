//! `modgrove backup`

use std::path::PathBuf;

use super::Outcome;
use super::output::say;
use crate::folder::{Folder, Sources};
use crate::store;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The server's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// The new file [default: one in data/backups]
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let copy = store::backup(
        &Folder::new(&args.dir, Sources::default())?.path("data"),
        args.to.as_deref(),
    )?;
    say!("Backed up to {}", copy.display());
    Ok(true)
}
