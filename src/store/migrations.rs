//! The save format's versions. `docs/architecture.md` says how to add one.

use rusqlite::Connection;

/// Marks a SQLite file as a Modgrove save: "MGRV".
pub(super) const APPLICATION_ID: i32 = 0x4d47_5256;

pub(super) type Step = fn(&Connection) -> rusqlite::Result<()>;

/// Step n takes a save from version n to version n + 1. A released step is never edited.
pub(super) const STEPS: &[Step] = &[create, admit_containers];

pub(super) const VERSION: u32 = STEPS.len() as u32;

pub(super) fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Brings a save up to date, in one transaction.
pub(super) fn migrate(connection: &mut Connection, steps: &[Step]) -> rusqlite::Result<()> {
    let Some(pending @ [_, ..]) = steps.get(version(connection)? as usize..) else {
        return Ok(());
    };
    let transaction = connection.transaction()?;
    for step in pending {
        step(&transaction)?;
    }
    transaction.pragma_update(None, "user_version", steps.len() as u32)?;
    transaction.commit()
}

/// A row's key is JSON, and its value MessagePack with field names. `checksum` is the CRC-32 of the
/// two, since SQLite does not notice a flipped bit.
fn create(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.execute_batch(
        "CREATE TABLE rows (key TEXT PRIMARY KEY, value BLOB NOT NULL, checksum INTEGER NOT NULL) \
         WITHOUT ROWID;
         CREATE TABLE credentials (player TEXT PRIMARY KEY, hash BLOB NOT NULL) WITHOUT ROWID;
         CREATE TABLE wipes (tick INTEGER NOT NULL);",
    )
}

/// Version 2 adds containers, the state of pieces and the details of items. No row needs rewriting:
/// each new field has a default, which is empty, closed and off. The new number keeps an older
/// server from opening the save, and dropping those fields.
fn admit_containers(_: &Connection) -> rusqlite::Result<()> {
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_pending_steps_run_and_a_failure_undoes_them_all() {
        let mut connection = Connection::open_in_memory().unwrap();
        migrate(&mut connection, STEPS).unwrap();
        let add: Step = |connection| connection.execute_batch("CREATE TABLE added (x)");
        let fail: Step = |connection| connection.execute_batch("nonsense");
        assert!(migrate(&mut connection, &[STEPS, &[add, fail]].concat()).is_err());
        assert_eq!(
            (
                version(&connection).unwrap(),
                connection.table_exists(None, "added")
            ),
            (VERSION, Ok(false))
        );
        migrate(&mut connection, &[STEPS, &[add]].concat()).unwrap();
        assert_eq!(
            (
                version(&connection).unwrap(),
                connection.table_exists(None, "added")
            ),
            (VERSION + 1, Ok(true))
        );
    }
}
