//! The save: one SQLite database that holds the world and the mods' data together.
//!
//! - A commit holds every row that changed up to a tick boundary, or none of them.
//! - A save is checked whole, without writing, before anything opens it to write.
//! - What cannot be read is an error, never an empty world.

mod database;
mod failure;
mod migrations;
pub(crate) mod mod_storage;
mod opening;
mod rescue;
mod tables;
#[cfg(test)]
mod tests;
mod upkeep;
mod writer;

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

pub(crate) use self::opening::OtherMap;
pub(crate) use self::upkeep::{backup, backups, restore, wipe};
pub(crate) use self::writer::{News, Writer};
use crate::game::Setup;
use crate::problem::Problem;
use crate::sim::World;
use crate::sim::rows::{Header, Key, Row};

const DATABASE: &str = "world.db";
const LOCK: &str = "world.lock";

/// The SHA-256 of each player's token, by player id.
pub(crate) type Credentials = BTreeMap<String, [u8; 32]>;

/// A save that this process alone may write.
pub(crate) struct Store {
    connection: Connection,
    /// The folder that it is in.
    data: PathBuf,
    files: rescue::Files,
    lock: File,
    /// What goes into the first commit besides the world's rows.
    pending: Batch,
    /// A line for the log, if the save was carried over to a changed map.
    pub(crate) map_change: Option<String>,
}

/// What a save holds.
#[derive(Default)]
pub(crate) struct Saved {
    rows: Vec<(Key, Row)>,
    /// The tick that a wipe was made at. The next world goes on from it, so that stored times
    /// stay in the past.
    wiped_at: u64,
    credentials: Credentials,
}

/// One commit. A row of `None` is a deletion, and of two rows with one key the later counts.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) rows: Vec<(Key, Option<Row>)>,
    pub(crate) credentials: Credentials,
    /// Whether the server is stopping, so that nothing can be put off.
    pub(crate) is_last: bool,
}

impl Store {
    /// Opens the save in the folder `data`, or makes one. Any world in it must have been made on
    /// some version of `setup`'s map.
    pub(crate) fn open(data: &Path, setup: &Setup) -> Result<(Store, World, Credentials), Problem> {
        Store::open_with(data, setup, OtherMap::Refuse)
    }

    pub(crate) fn open_with(
        data: &Path,
        setup: &Setup,
        other_map: OtherMap,
    ) -> Result<(Store, World, Credentials), Problem> {
        let lock = lock(data)?;
        let path = data.join(DATABASE);
        let mut saved = database::read_or_create(&path)?;
        let credentials = std::mem::take(&mut saved.credentials);
        let mut opened = opening::open(&path, saved, setup, other_map)?;
        // Before the save is opened to write, which migrates it.
        if opened.map_change.is_some() || database::needs_migration(&path)? {
            let copy = backup(data, None)?;
            if let Some(change) = &mut opened.map_change {
                *change += &format!("; the save as it was is in {}", copy.display());
            }
        }
        // Before the files' ids are noted, since this makes the log.
        let connection = database::open_to_write(&path)?;
        let store = Store {
            connection,
            data: data.to_owned(),
            files: rescue::Files::in_folder(data),
            lock,
            pending: opened.pending,
            map_change: opened.map_change,
        };
        Ok((store, opened.world, credentials))
    }

    /// Checks that the save, if there is one, would open, and says how its map has changed.
    /// Nothing is written.
    pub(crate) fn check(data: &Path, setup: &Setup) -> Result<Option<String>, Problem> {
        let path = data.join(DATABASE);
        if !database::exists(&path)? {
            return Ok(None);
        }
        Ok(opening::open(&path, database::read(&path)?, setup, OtherMap::Refuse)?.map_change)
    }

    pub(crate) fn commit(&mut self, batch: &Batch) -> Result<(), Problem> {
        // `pending` goes first, so that the world's own rows win over its deletions.
        tables::commit(&mut self.connection, &[&self.pending, batch])
            .map_err(|error| failure::of_writing(&self.path(), error))?;
        self.pending = Batch::default();
        Ok(())
    }

    fn path(&self) -> PathBuf {
        self.data.join(DATABASE)
    }
}

impl Saved {
    fn header(&self) -> Option<&Header> {
        self.rows.iter().find_map(|(_, row)| match row {
            Row::Header(header) => Some(&**header),
            _ => None,
        })
    }
}

impl Batch {
    /// What has changed in the world since its last batch.
    pub(crate) fn take_from(world: &mut World) -> Batch {
        Batch {
            rows: world.take_unsaved(),
            ..Batch::default()
        }
    }
}

/// The lock is the operating system's, so it goes with the process, however that ends.
fn lock(data: &Path) -> Result<File, Problem> {
    let path = data.join(LOCK);
    let unwritable = |error| {
        let remedy = "check the folder's permissions and free space";
        Problem::error(data, format!("cannot keep a save here ({error}); {remedy}"))
    };
    std::fs::create_dir_all(data).map_err(unwritable)?;
    let file = File::options()
        .create(true)
        .append(true)
        .open(&path)
        .map_err(unwritable)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Problem::error(
            data,
            "another server is running on this folder; stop it first, or use another folder",
        )),
        Err(TryLockError::Error(error)) => Err(unwritable(error)),
    }
}
