//! Rows to and from SQLite's tables.

use std::path::Path;

use rusqlite::{Connection, params};

use super::{Batch, Saved, failure};
use crate::problem::Problem;
use crate::sim::rows::{Key, Row};

pub(super) fn commit(connection: &mut Connection, batches: &[&Batch]) -> rusqlite::Result<()> {
    let transaction = connection.transaction()?;
    for (key, row) in batches.iter().flat_map(|batch| &batch.rows) {
        write_row(&transaction, key, row.as_ref())?;
    }
    for (player, hash) in batches.iter().flat_map(|batch| &batch.credentials) {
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
    if let Some(row) = row {
        let value = rmp_serde::to_vec_named(row).expect("a row can be written to memory");
        connection
            .prepare_cached("INSERT OR REPLACE INTO rows VALUES (?1, ?2, ?3)")?
            .execute(params![key, value, checksum(&key, &value)])?;
    } else {
        connection
            .prepare_cached("DELETE FROM rows WHERE key = ?1")?
            .execute([key])?;
    }
    Ok(())
}

/// Whether the save has a row under this key; true if that cannot be told.
pub(super) fn may_hold(connection: &Connection, key: &Key) -> bool {
    connection
        .prepare_cached("SELECT 1 FROM rows WHERE key = ?1")
        .and_then(|mut query| query.exists([key_text(key)]))
        .unwrap_or(true)
}

pub(super) fn read(connection: &Connection, path: &Path) -> Result<Saved, Problem> {
    let failed = |error| failure::of_reading(path, error);
    // One snapshot for all the tables, in case a server is writing.
    let snapshot = connection.unchecked_transaction().map_err(failed)?;
    let verdict: String = snapshot
        .query_row("PRAGMA quick_check(1)", [], |row| row.get(0))
        .map_err(failed)?;
    if verdict != "ok" {
        return Err(failure::damaged(path, verdict.replace('\n', " ")));
    }
    let mut saved = read_all_but_rows(&snapshot).map_err(failed)?;

    let mut query = snapshot
        .prepare("SELECT key, value, checksum FROM rows")
        .map_err(failed)?;
    let mut found = query.query([]).map_err(failed)?;
    while let Some(columns) = found.next().map_err(failed)? {
        let (key, value, stored_checksum) = split(columns).map_err(failed)?;
        if stored_checksum != checksum(key, value) {
            return Err(failure::damaged(
                path,
                format!("the row {key} fails its checksum"),
            ));
        }
        // The checksum holds, so the row is as some Modgrove wrote it.
        let row = decode(key, value)
            .map_err(|cause| failure::newer(path, format!("the row {key} {cause}")))?;
        saved.rows.push(row);
    }
    Ok(saved)
}

fn read_all_but_rows(connection: &Connection) -> rusqlite::Result<Saved> {
    let last_wipe = "SELECT coalesce(max(tick), 0) FROM wipes";
    let wiped_at: i64 = connection.query_row(last_wipe, [], |row| row.get(0))?;
    let credentials = connection
        .prepare("SELECT player, hash FROM credentials")?
        .query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?
        .collect::<Result<_, _>>()?;
    Ok(Saved {
        rows: Vec::new(),
        wiped_at: wiped_at as u64,
        credentials,
    })
}

fn split<'a>(columns: &'a rusqlite::Row<'_>) -> rusqlite::Result<(&'a str, &'a [u8], u32)> {
    let key = columns.get_ref(0)?.as_str()?;
    let value = columns.get_ref(1)?.as_blob()?;
    Ok((key, value, columns.get(2)?))
}

/// An unknown field is refused, since the row's next commit would lose it.
fn decode(key: &str, value: &[u8]) -> Result<(Key, Row), String> {
    let key = serde_json::from_str(key).map_err(|_| "is of an unknown kind")?;
    let mut unknown_field = None;
    let mut reader = rmp_serde::Deserializer::from_read_ref(value);
    let row = serde_ignored::deserialize(&mut reader, |field| {
        if let serde_ignored::Path::Map { key: name, .. } = field {
            unknown_field = Some(name);
        }
    });
    let row = row.map_err(|error| format!("holds something unknown: {error}"))?;
    match unknown_field {
        Some(name) => Err(format!("has the unknown field `{name}`")),
        None => Ok((key, row)),
    }
}

fn key_text(key: &Key) -> String {
    serde_json::to_string(key).expect("a key is plain data")
}

fn checksum(key: &str, value: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key.as_bytes());
    hasher.update(value);
    hasher.finalize()
}
