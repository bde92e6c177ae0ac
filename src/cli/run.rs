//! `modgrove run`

use std::net::SocketAddr;
use std::path::PathBuf;

use super::{Outcome, Server};
use crate::folder::settings::parse_address;
use crate::server::{self, Options};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    server: Server,
    /// The address of the page and WebSocket, in place of `listen` in modgrove.toml
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    listen: Option<SocketAddr>,
    /// Records the run to a new file, for `modgrove replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Also logs what mods write with log.debug
    #[arg(long)]
    verbose: bool,
    /// Carries the save over although it was made on a different map, after a backup
    #[arg(long)]
    force_map: bool,
}

pub(super) fn run(
    Args {
        server,
        listen,
        record,
        verbose,
        force_map,
    }: Args,
) -> Outcome {
    let Some((folder, loaded)) = server.load()? else {
        return Ok(false);
    };
    server::run(
        folder,
        loaded,
        &Options {
            listen,
            record,
            verbose,
            force_map,
        },
    )?;
    Ok(true)
}
