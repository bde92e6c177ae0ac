//! Rows to and from SQLite.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags, params};

use super::migrations::{APPLICATION_ID, STEPS, VERSION, migrate, version};
use super::{Batch, Saved, upkeep};
use crate::problem::Problem;
use crate::sim::rows::{Key, Row};

pub(super) fn damaged(path: &Path, cause: impl Display) -> Problem {
    Problem::error(
        path,
        format!(
            "the save is damaged ({cause}), and was left as it is; move it away, with any -wal and -shm file, and copy one from data/backups in its place"
        ),
    )
}

pub(super) fn read_or_create(path: &Path) -> Result<Saved, Problem> {
    if path.symlink_metadata().is_ok() {
        return read(path);
    }
    if log_of(path).exists() {
        return Err(damaged(path, "it is missing, but its -wal file is here"));
    }
    // Made under another name, so that a crash cannot leave a half-made save.
    let draft = path.with_extension("db.new");
    drop(std::fs::remove_file(&draft));
    let made = Connection::open(&draft)
        .and_then(|mut connection| migrate(&mut connection, STEPS))
        .map_err(|error| error.to_string());
    let placed =
        made.and_then(|()| std::fs::rename(&draft, path).map_err(|error| error.to_string()));
    placed
        .map(|()| Saved::default())
        .map_err(|cause| Problem::error(path, format!("the save could not be made: {cause}")))
}

/// Reads and checks a whole save. An older format is migrated in memory.
pub(super) fn read(path: &Path) -> Result<Saved, Problem> {
    let mut connection = open_to_read(path)?;
    let broken = |error: rusqlite::Error| damaged(path, error);
    if version(&connection).map_err(broken)? < VERSION {
        let mut copy = Connection::open_in_memory().map_err(broken)?;
        rusqlite::backup::Backup::new(&connection, &mut copy)
            .and_then(|backup| backup.step(-1))
            .map_err(broken)?;
        migrate(&mut copy, STEPS).map_err(broken)?;
        connection = copy;
    }
    read_tables(&connection).map_err(|cause| damaged(path, cause))
}

/// Opens a save of a known format, in a way that changes no file.
pub(super) fn open_to_read(path: &Path) -> Result<Connection, Problem> {
    let whole = std::path::absolute(path)
        .ok()
        .and_then(|path| url::Url::from_file_path(path).ok())
        .filter(|_| path.is_file());
    let url = whole.ok_or_else(|| {
        Problem::error(
            path,
            "there is no save here; run the server first, or name its folder",
        )
    })?;
    // Without a log beside it nothing is writing the file, and `immutable` keeps SQLite from making one.
    let url = format!(
        "{url}{}",
        if log_of(path).exists() {
            ""
        } else {
            "?immutable=1"
        }
    );
    let broken = |error: rusqlite::Error| damaged(path, error);
    let connection = Connection::open_with_flags(
        url,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
    )
    .map_err(broken)?;
    if connection
        .pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0))
        .map_err(broken)?
        != APPLICATION_ID
    {
        return Err(damaged(path, "it is empty, or not a Modgrove save"));
    }
    match version(&connection).map_err(broken)? {
        ..=VERSION => Ok(connection),
        newer => Err(Problem::error(
            path,
            format!(
                "the save has format {newer}, but this Modgrove reads only up to {VERSION}; upgrade Modgrove. The save was left as it is"
            ),
        )),
    }
}

/// With `synchronous = FULL`, a commit has reached the disk when it returns.
pub(super) fn open_to_write(path: &Path) -> Result<Connection, Problem> {
    let unwritable = |error: rusqlite::Error| {
        Problem::error(
            path,
            format!(
                "the save cannot be written ({error}); check its permissions and the free space"
            ),
        )
    };
    let mut connection =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(unwritable)?;
    if version(&connection).map_err(unwritable)? < VERSION {
        upkeep::backup(path.parent().unwrap_or(path), None)?;
        migrate(&mut connection, STEPS).map_err(unwritable)?;
    }
    connection
        .execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;",
        )
        .map_err(unwritable)?;
    Ok(connection)
}

pub(super) fn commit(connection: &mut Connection, batch: &Batch) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    batch
        .rows
        .iter()
        .try_for_each(|(key, row)| write_row(&transaction, key, row.as_ref()))?;
    for (player, hash) in &batch.credentials {
        transaction.execute(
            "INSERT OR REPLACE INTO credentials VALUES (?1, ?2)",
            params![player, hash],
        )?;
    }
    transaction.commit()
}

/// `None` deletes the row.
pub(super) fn write_row(
    connection: &Connection,
    key: &Key,
    row: Option<&Row>,
) -> rusqlite::Result<()> {
    let key = key_text(key);
    match row.map(|row| rmp_serde::to_vec_named(row).expect("a row can be written to memory")) {
        Some(value) => connection
            .prepare_cached("INSERT OR REPLACE INTO rows VALUES (?1, ?2, ?3)")?
            .execute(params![key, value, checksum(&key, &value)]),
        None => connection
            .prepare_cached("DELETE FROM rows WHERE key = ?1")?
            .execute([key]),
    }
    .map(drop)
}

/// Whether the save has a row under this key; true if that cannot be told.
pub(super) fn may_hold(connection: &Connection, key: &Key) -> bool {
    connection
        .prepare_cached("SELECT 1 FROM rows WHERE key = ?1")
        .and_then(|mut query| query.exists([key_text(key)]))
        .unwrap_or(true)
}

fn key_text(key: &Key) -> String {
    serde_json::to_string(key).expect("a key is plain data")
}

fn read_tables(connection: &Connection) -> Result<Saved, Box<dyn std::error::Error>> {
    // One snapshot for all the tables, in case a server is writing.
    let snapshot = connection.unchecked_transaction()?;
    let verdict: String = snapshot.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(verdict.replace('\n', " ").into());
    }
    let wiped_at = snapshot.query_row("SELECT coalesce(max(tick), 0) FROM wipes", [], |row| {
        row.get::<_, i64>(0)
    })? as u64;
    let credentials = snapshot
        .prepare("SELECT player, hash FROM credentials")?
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<Result<_, _>>()?;
    let (mut query, mut rows) = (
        snapshot.prepare("SELECT key, value, checksum FROM rows")?,
        Vec::new(),
    );
    let mut found = query.query([])?;
    while let Some(row) = found.next()? {
        let (key, value) = (row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_blob()?);
        if row.get::<_, u32>(2)? != checksum(key, value) {
            return Err(format!("the row {key} fails its checksum").into());
        }
        rows.push((
            serde_json::from_str(key)?,
            rmp_serde::from_slice(value)
                .map_err(|error| format!("the row {key} cannot be read: {error}"))?,
        ));
    }
    Ok(Saved {
        rows,
        wiped_at,
        credentials,
    })
}

fn checksum(key: &str, value: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key.as_bytes());
    hasher.update(value);
    hasher.finalize()
}

fn log_of(path: &Path) -> PathBuf {
    path.with_extension("db-wal")
}
