//! `modgrove wipe`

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
    /// Keeps the mods' storage and named timers
    #[arg(long)]
    keep_mod_data: bool,
}

pub(super) fn run(args: &Args) -> Outcome {
    let copy = store::wipe(
        &Folder::new(&args.dir, Sources::default())?.path("data"),
        args.keep_mod_data,
    )?;
    let wiped = if args.keep_mod_data {
        "the world, and kept the mods' data"
    } else {
        "the world and the mods' data"
    };
    say!("Wiped {wiped}. The old save is {}", copy.display());
    Ok(true)
}
