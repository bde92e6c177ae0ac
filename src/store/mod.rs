//! The save: one SQLite database that holds the world and the mods' data together.
//!
//! - A commit holds every row that changed up to a tick boundary, or none of them.
//! - A save is checked whole, without writing, before anything opens it to write.
//! - What cannot be read is an error, never an empty world.

mod database;
mod migrations;
#[cfg(test)]
mod tests;
mod upkeep;
mod writer;

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use rusqlite::Connection;

pub(crate) use self::upkeep::{backup, wipe};
pub(crate) use self::writer::{News, Writer};
use crate::game::Setup;
use crate::problem::Problem;
use crate::sim::World;
use crate::sim::rows::{Key, Row};

const DATABASE: &str = "world.db";
const LOCK: &str = "world.lock";

/// The SHA-256 of each player's token, by player id.
pub(crate) type Credentials = BTreeMap<String, [u8; 32]>;

/// A save that this process alone may write.
pub(crate) struct Store {
    connection: Connection,
    path: PathBuf,
    _lock: File,
}

/// What a save holds.
#[derive(Default)]
pub(crate) struct Saved {
    rows: Vec<(Key, Row)>,
    /// The tick that a wipe was made at. The next world goes on from it, so that stored times stay in the past.
    wiped_at: u64,
    credentials: Credentials,
}

/// One commit. A row of `None` is a deletion.
#[derive(Default)]
pub(crate) struct Batch {
    pub(crate) rows: BTreeMap<Key, Option<Row>>,
    pub(crate) credentials: Credentials,
}

impl Store {
    /// Opens the save in the folder `data`, or makes one. Any world in it must have been made on `setup`'s map.
    pub(crate) fn open(data: &Path, setup: &Setup) -> Result<(Store, World, Credentials), Problem> {
        let (lock, path) = (lock(data)?, data.join(DATABASE));
        let Saved {
            rows,
            wiped_at,
            credentials,
        } = database::read_or_create(&path)?;
        let world = restore(&path, rows, wiped_at, setup)?;
        Ok((
            Store {
                connection: database::open_to_write(&path)?,
                path,
                _lock: lock,
            },
            world,
            credentials,
        ))
    }

    /// Checks that the save, if there is one, would open. Nothing is written.
    pub(crate) fn check(data: &Path, setup: &Setup) -> Result<(), Problem> {
        let path = data.join(DATABASE);
        if !path.exists() {
            return Ok(());
        }
        database::read(&path)
            .and_then(|saved| restore(&path, saved.rows, saved.wiped_at, setup))
            .map(drop)
    }

    pub(crate) fn commit(&mut self, batch: &Batch) -> Result<(), Problem> {
        database::commit(&mut self.connection, batch).map_err(|error| {
            Problem::error(
                &self.path,
                format!("the save could not be written: {error}"),
            )
        })
    }
}

impl Batch {
    /// What has changed in the world since its last batch.
    pub(crate) fn take_from(world: &mut World) -> Batch {
        Batch {
            rows: world.take_unsaved().into_iter().collect(),
            credentials: BTreeMap::new(),
        }
    }
}

fn restore(
    path: &Path,
    rows: Vec<(Key, Row)>,
    wiped_at: u64,
    setup: &Setup,
) -> Result<World, Problem> {
    let header = rows.iter().find_map(|(_, row)| {
        if let Row::Header(header) = row {
            Some(header)
        } else {
            None
        }
    });
    if let Some(header) = header.filter(|header| header.map_hash != setup.map.hash) {
        let (old, new) = (&header.map_name, &setup.map.name);
        let difference = if old == new {
            format!("the trees of the map {new} have changed since this was saved")
        } else {
            format!("this was saved on the map {old}, not {new}")
        };
        return Err(Problem::error(
            path,
            format!(
                "{difference}; go back to the old map, or start afresh with `modgrove wipe`, which makes a backup first"
            ),
        ));
    }
    if rows.iter().all(|(key, _)| matches!(key, Key::Mod(_))) {
        let mut world = setup.new_world();
        world.tick = wiped_at;
        for (key, row) in rows {
            if let (Key::Mod(key), Row::Mod(row)) = (key, row) {
                world.mod_data.write(key, Some(row));
            }
        }
        return Ok(world);
    }
    let mut world = World::restore(&setup.content, setup.map.clone(), setup.rules.clone(), rows)
        .map_err(|cause| database::damaged(path, cause))?;
    world.mark_saved();
    Ok(world)
}

/// The lock is the operating system's, so it goes with the process, however that ends.
fn lock(data: &Path) -> Result<File, Problem> {
    let path = data.join(LOCK);
    let unwritable = |error| {
        Problem::error(
            data,
            format!(
                "cannot keep a save here ({error}); check the folder's permissions and free space"
            ),
        )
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
