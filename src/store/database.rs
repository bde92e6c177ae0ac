//! Opening the SQLite file, and the files that SQLite keeps beside it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, MAIN_DB, OpenFlags};
use url::Url;

use super::migrations::{APPLICATION_ID, STEPS, VERSION, migrate, version};
use super::{Saved, failure, tables};
use crate::problem::Problem;

/// The write-ahead log, which holds the latest commits.
pub(super) const LOG: &str = "-wal";
pub(super) const SIDE_FILES: [&str; 3] = [LOG, "-shm", "-journal"];

/// Whether anything is there, be it a broken link.
pub(super) fn exists(path: &Path) -> Result<bool, Problem> {
    match path.symlink_metadata() {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(failure::unreadable(path, error)),
    }
}

pub(super) fn read_or_create(path: &Path) -> Result<Saved, Problem> {
    if exists(path)? {
        return read(path);
    }
    // A log without its database means a lost save, which must not become a new world.
    if beside(path, LOG).exists() {
        return Err(failure::damaged(
            path,
            "it is missing, but its -wal file is here",
        ));
    }
    create(path)
        .map_err(|cause| Problem::error(path, format!("the save could not be made: {cause}")))?;
    Ok(Saved::default())
}

/// It is made under another name, so that a crash cannot leave a half-made save.
fn create(path: &Path) -> anyhow::Result<()> {
    let draft = beside(path, ".new");
    remove_if_there(&draft)?;
    migrate(&mut Connection::open(&draft)?, STEPS)?;
    Ok(std::fs::rename(&draft, path)?)
}

/// Reads and checks a whole save. An older format is migrated in memory.
///
/// The process must not have the save open: closing any handle to a file drops its POSIX locks.
pub(super) fn read(path: &Path) -> Result<Saved, Problem> {
    if has_foreign_log(path) {
        let message = "this was copied from a backup, but the -wal file beside it belongs to the \
            save that it replaced; remove the -wal and -shm files, or use `modgrove restore`";
        return Err(Problem::error(path, message));
    }
    let connection = open_to_read(path)?;
    let connection = up_to_date(connection).map_err(|error| failure::of_reading(path, error))?;
    tables::read(&connection, path)
}

fn up_to_date(connection: Connection) -> rusqlite::Result<Connection> {
    if version(&connection)? == VERSION {
        return Ok(connection);
    }
    let mut copy = Connection::open_in_memory()?;
    // A step of -1 copies every page at once.
    rusqlite::backup::Backup::new(&connection, &mut copy)?.step(-1)?;
    migrate(&mut copy, STEPS)?;
    Ok(copy)
}

/// A backup is marked as having no log. SQLite would apply one that lay beside it all the same.
fn has_foreign_log(path: &Path) -> bool {
    const JOURNAL_MODE_AT: usize = 18;
    const WITHOUT_LOG: u8 = 1;
    let has_log = beside(path, LOG).metadata().is_ok_and(|log| log.len() > 0);
    let mut header = [0; JOURNAL_MODE_AT + 1];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut header));
    has_log && read.is_ok() && header[JOURNAL_MODE_AT] == WITHOUT_LOG
}

/// Opens a save of a known format, in a way that changes no file.
pub(super) fn open_to_read(path: &Path) -> Result<Connection, Problem> {
    if !exists(path)? {
        let message = "there is no save here; run the server first, or name its folder";
        return Err(Problem::error(path, message));
    }
    let file = path
        .metadata()
        .map_err(|error| failure::unreadable(path, error))?;
    if file.is_dir() {
        return Err(failure::unreadable(path, "it is a folder"));
    }
    let whole = std::path::absolute(path).map_err(|error| failure::unreadable(path, error))?;
    let url = Url::from_file_path(whole)
        .map_err(|()| failure::unreadable(path, "SQLite cannot open this kind of path"))?;
    let mut uri = sqlite_uri(&url);
    // Without a log nothing is writing the file, and `immutable` keeps SQLite from making one.
    if !beside(path, LOG).exists() {
        uri += "?immutable=1";
    }

    let failed = |error| failure::of_reading(path, error);
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    // SQLite's own message repeats the whole URI.
    let connection = Connection::open_with_flags(uri, flags)
        .map_err(|_| failure::unreadable(path, "the system refuses to open it"))?;
    let application: i32 = connection
        .pragma_query_value(None, "application_id", |row| row.get(0))
        .map_err(failed)?;
    if application != APPLICATION_ID {
        return Err(failure::damaged(
            path,
            "it is empty, or not a Modgrove save",
        ));
    }
    let format = version(&connection).map_err(failed)?;
    if format > VERSION {
        let cause = format!("it has format {format}, and this one reads up to {VERSION}");
        return Err(failure::newer(path, cause));
    }
    Ok(connection)
}

/// SQLite refuses a host in a URI, so that of `\\host\share` must be part of the path.
fn sqlite_uri(url: &Url) -> String {
    match url.host_str() {
        Some(host) => format!("file:////{host}{}", url.path()),
        None => url.to_string(),
    }
}

pub(super) fn needs_migration(path: &Path) -> Result<bool, Problem> {
    let format = version(&open_to_read(path)?).map_err(|error| failure::of_reading(path, error))?;
    Ok(format < VERSION)
}

/// Opens a save and migrates it. A commit has reached the disk when it returns.
pub(super) fn open_to_write(path: &Path) -> Result<Connection, Problem> {
    let failed = |error| failure::of_writing(path, error);
    let mut connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(failed)?;
    // Before any query, which would leave side files that are read-only too.
    if connection.is_readonly(MAIN_DB).map_err(failed)? {
        let message = "the save cannot be written; check its owner and permissions";
        return Err(Problem::error(path, message));
    }
    let prepare = || {
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;",
        )?;
        migrate(&mut connection, STEPS)?;
        // A write that is undone, to find another program's lock now.
        let trial = connection.transaction()?;
        trial.pragma_update(None, "user_version", VERSION)?;
        trial.rollback()?;
        Ok(connection)
    };
    prepare().map_err(failed)
}

/// Writes the last commit as one whole file. It appears under its name only once it is on the disk.
pub(super) fn copy(connection: &Connection, to: &Path) -> anyhow::Result<()> {
    let draft = beside(to, ".partial");
    let write = || {
        if let Some(folder) = to.parent() {
            std::fs::create_dir_all(folder)?;
        }
        remove_if_there(&draft)?;
        connection.execute("VACUUM INTO ?1", [draft.to_string_lossy()])?;
        File::options().write(true).open(&draft)?.sync_all()?;
        Ok(std::fs::rename(&draft, to)?)
    };
    let written = write();
    if written.is_err() {
        remove_if_there(&draft).ok();
    }
    written
}

/// Puts a copy in a save's place, without the old save's log, which would spoil it.
pub(super) fn replace(path: &Path, copy: &Path) -> io::Result<()> {
    for suffix in SIDE_FILES {
        remove_if_there(&beside(path, suffix))?;
    }
    std::fs::rename(copy, path)
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn remove_if_there(path: &Path) -> io::Result<()> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_share_becomes_a_uri_without_a_host() {
        let share = Url::parse("file://nas/games/my server/world.db").unwrap();
        assert_eq!(
            sqlite_uri(&share),
            "file:////nas/games/my%20server/world.db"
        );
    }
}
