//! The command line. It exits with 0 if all is well, 1 for failures or bad input, and 2 for wrong
//! usage.

mod backup;
mod bench;
mod bench_pieces;
mod check;
mod init;
mod inspect;
mod new;
mod output;
mod replay;
mod restore;
mod run;
mod share;
mod soak;
mod storage;
mod test;
mod types;
mod wipe;
mod write;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::{complain, say};
use crate::folder::{Folder, Loaded, Sources};
use crate::problem::Problem;
use crate::scenario::STACK_BYTES;

/// A survival-game server core whose every decision passes through Lua hooks
#[derive(Parser)]
#[command(name = "modgrove", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Makes a server folder with commented settings and a few of the bundled mods
    Init(init::Args),
    /// Runs the server
    Run(run::Args),
    /// Makes a mod with a manifest, a hook and a test
    New(new::Args),
    /// Installs a mod from a git URL, a zip, a folder or the bundled set, with what it needs
    Add(share::add::Args),
    /// Installs exactly the mods that mods.lock lists
    Install(share::install::Args),
    /// Tries newer versions of the mods, and swaps in those that pass
    Update(share::update::Args),
    /// Takes mods out, and keeps their data
    Remove(share::remove::Args),
    /// Makes a zip of a mod, to share
    Pack(share::pack::Args),
    /// Runs scenarios
    Test(test::Args),
    /// Reports every problem in a server folder, without starting or writing
    Check(check::Args),
    /// Writes the definitions that let an editor complete and check mods
    Types(types::Args),
    /// Summarises a map, content or both
    Inspect(inspect::Args),
    /// Has bots play on a server's map and mods, and prints the cost
    Bench(bench::Args),
    /// Plays a recording again, as it was or against edited mods
    Replay(replay::Args),
    /// Moves a mod's storage out of the save or into it, as JSON
    Storage(storage::Args),
    /// Copies the save, even while the server runs
    Backup(backup::Args),
    /// Makes a backup the save, and keeps the one that it replaces
    Restore(restore::Args),
    /// Backs the save up, then starts the world afresh
    Wipe(wipe::Args),
    /// Prints a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// A server folder, and what replaces parts of it.
#[derive(clap::Args)]
struct Server {
    /// The server's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[command(flatten)]
    sources: Sources,
}

/// Whether all was well. What was not has been printed, unless it is the error.
type Outcome = anyhow::Result<bool>;

/// Runs the subcommand that the process's arguments name.
pub fn main() -> ExitCode {
    let command = Cli::parse().command;
    // Nested hooks need a larger stack than the main thread has.
    let thread = std::thread::Builder::new()
        .name("game".into())
        .stack_size(STACK_BYTES)
        .spawn(|| {
            command.run().unwrap_or_else(|error| {
                complain(&error);
                false
            })
        });
    if thread
        .expect("a thread can be started")
        .join()
        .unwrap_or(false)
    {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Command::Init(args) => init::run(&args),
            Command::Run(args) => run::run(args),
            Command::New(args) => new::run(&args),
            Command::Add(args) => share::add::run(&args),
            Command::Install(args) => share::install::run(&args),
            Command::Update(args) => share::update::run(&args),
            Command::Remove(args) => share::remove::run(&args),
            Command::Pack(args) => share::pack::run(&args),
            Command::Test(args) => test::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Types(args) => types::run(&args),
            Command::Inspect(args) => inspect::run(&args),
            Command::Bench(args) => bench::run(&args),
            Command::Replay(args) => replay::run(&args),
            Command::Storage(args) => storage::run(&args),
            Command::Backup(args) => backup::run(&args),
            Command::Restore(args) => restore::run(&args),
            Command::Wipe(args) => wipe::run(&args),
            Command::Completions { shell } => {
                // Through a buffer, so that a closed pipe is not an error.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "modgrove", &mut script);
                say!("{}", String::from_utf8_lossy(&script));
                Ok(true)
            }
        }
    }
}

impl Server {
    fn folder(&self) -> Result<Folder, Problem> {
        if crate::services::source::is_mod(&self.dir) {
            return Err(Problem::error(
                &self.dir,
                "this is one mod's folder; give the server's, which has `mods` in it",
            ));
        }
        Folder::new(&self.dir, self.sources.clone())
    }

    /// Reads the folder and prints its problems. After an error there is no result.
    fn load(&self) -> Result<Option<(Folder, Loaded)>, Problem> {
        let folder = self.folder()?;
        let mut problems = Vec::new();
        let loaded = folder.load(&mut problems);
        Ok(output::show_problems(&problems).then_some((folder, loaded)))
    }
}
