//! Backups, restores and wipes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::Connection;

use super::database::{self, SIDE_FILES, beside};
use super::{DATABASE, Saved, failure, lock, tables};
use crate::problem::Problem;
use crate::sim::cluster::CLUSTER_SPACE;
use crate::sim::data::Data;
use crate::sim::mod_data::{ModKey, ModRow};
use crate::sim::rows::{Key, Row};
use crate::sim::server_data::{self, SERVER_SPACE, name_key};
use crate::text::{unused_path, utc};

const BACKUPS: &str = "backups";

/// Copies the last commit to `to`, or to a new file under `backups`, and returns the copy's path.
/// A server may be running.
pub(crate) fn backup(data: &Path, to: Option<&Path>) -> Result<PathBuf, Problem> {
    let connection = database::open_to_read(&data.join(DATABASE))?;
    let to = to.map_or_else(|| new_backup_path(data, "world"), Path::to_owned);
    if to.exists() {
        return Err(Problem::error(
            to,
            "this file exists already; choose another name",
        ));
    }
    database::copy(&connection, &to).map_err(|error| {
        Problem::error(&to, format!("the backup could not be written: {error}"))
    })?;
    Ok(to)
}

/// The files under `backups`, oldest first.
pub(crate) fn backups(data: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(data.join(BACKUPS)).into_iter().flatten();
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "db"));
    paths.sort_by_cached_key(|path| path.metadata().and_then(|file| file.modified()).ok());
    paths
}

/// Makes a backup the save. Returns where the save that it replaces was put, if there was one.
pub(crate) fn restore(data: &Path, from: &Path) -> Result<Option<PathBuf>, Problem> {
    let path = data.join(DATABASE);
    if let Ok(real) = path.canonicalize()
        && from.canonicalize().is_ok_and(|from| from == real)
    {
        return Err(Problem::error(
            from,
            "this is the save itself; name a backup",
        ));
    }
    // Checked whole first, so that a bad backup never displaces the save.
    database::read(from).map_err(failure::of_backup)?;
    let _lock = lock(data)?;

    let failed = |cause: &dyn std::fmt::Display| {
        Problem::error(&path, format!("the backup could not be put here: {cause}"))
    };
    let draft = beside(&path, ".new");
    // Copied before the save is set aside, so that a full disk leaves it in place.
    database::copy(&database::open_to_read(from)?, &draft).map_err(|error| failed(&error))?;
    let kept = set_aside(data)?;
    database::replace(&path, &draft).map_err(|error| failed(&error))?;
    Ok(kept)
}

/// Keeps the save among the backups: as a backup if it can be read, or else as the files it is.
fn set_aside(data: &Path) -> Result<Option<PathBuf>, Problem> {
    let path = data.join(DATABASE);
    let to = new_backup_path(data, "replaced");
    if database::read(&path).is_ok() {
        return backup(data, Some(&to)).map(Some);
    }
    let mut kept = None;
    for suffix in [""].into_iter().chain(SIDE_FILES) {
        let file = beside(&path, suffix);
        if database::exists(&file)? {
            let moved = beside(&to, suffix);
            std::fs::create_dir_all(data.join(BACKUPS))
                .and_then(|()| std::fs::rename(&file, &moved))
                .map_err(|error| Problem::error(&file, format!("cannot be moved: {error}")))?;
            kept.get_or_insert(moved);
        }
    }
    Ok(kept)
}

/// Backs the save up, then forgets its world. Tokens, bans and disabled mods always stay. Returns
/// the backup's path.
pub(crate) fn wipe(data: &Path, keep_mod_data: bool) -> Result<PathBuf, Problem> {
    let path = data.join(DATABASE);
    // Before the lock, which would make the folder.
    database::open_to_read(&path)?;
    let _lock = lock(data)?;
    let saved = database::read(&path)?;
    let copy = backup(data, None)?;
    let mut connection = database::open_to_write(&path)?;
    forget_world(&mut connection, &saved, keep_mod_data).map_err(|error| {
        Problem::error(
            &path,
            format!("the wipe failed, and changed nothing: {error}"),
        )
    })?;
    Ok(copy)
}

fn forget_world(
    connection: &mut Connection,
    saved: &Saved,
    keep_mod_data: bool,
) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    for (key, row) in &saved.rows {
        if outlives_wipe(key, keep_mod_data) {
            continue;
        }
        tables::write_row(&transaction, key, None)?;
        // The mods' data holds players' ids, so it needs their names.
        if keep_mod_data && let Row::Player(player) = row {
            let key = ModKey::Storage(SERVER_SPACE.into(), name_key(&player.account));
            let name = ModRow::Storage(Data::text(player.name.clone()).into());
            tables::write_row(&transaction, &Key::Mod(key), Some(&Row::Mod(name)))?;
        }
    }
    // A save that is wiped twice in a row has no header the second time.
    let tick = saved.header().map_or(saved.wiped_at, |header| header.tick);
    transaction.execute("INSERT INTO wipes VALUES (?1)", [tick as i64])?;
    transaction.commit()
}

fn outlives_wipe(key: &Key, keep_mod_data: bool) -> bool {
    match key {
        Key::Mod(ModKey::Storage(owner, key)) if **owner == *SERVER_SPACE => {
            keep_mod_data || server_data::outlives_wipes(key)
        }
        // Work that is on its way to the cluster is never dropped.
        Key::Mod(ModKey::Storage(owner, _)) if **owner == *CLUSTER_SPACE => true,
        Key::Mod(_) => keep_mod_data,
        _ => false,
    }
}

pub(super) fn new_backup_path(data: &Path, label: &str) -> PathBuf {
    let stamp = utc(SystemTime::now()).replace(' ', "_").replace(':', "-");
    unused_path(&data.join(BACKUPS), &format!("{label}-{stamp}"), "db")
}
