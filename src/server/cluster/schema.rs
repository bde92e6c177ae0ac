//! Making the database's tables, and bringing them up to this version.

use tokio_postgres::Client;

use super::trouble::Trouble;

/// Step N makes version N.
const STEPS: [&str; 1] = [include_str!("schema-1.sql")];

/// The first half of the key of every advisory lock. The second is 0 for the right to write, or
/// else a server's id.
pub(super) const LOCKS: i32 = 1_296_520_790;

pub(super) async fn migrate(client: &mut Client) -> Result<(), Trouble> {
    let encoding: String = client.query_one("SHOW server_encoding", &[]).await?.get(0);
    if encoding != "UTF8" && encoding != "SQL_ASCII" {
        return Err(Trouble::Refused(format!(
            "the database's encoding is {encoding}; make one with `createdb -E UTF8 -T template0`"
        )));
    }
    let transaction = client.transaction().await?;
    // Servers that start together take turns, so only one makes the tables.
    let lock = format!("SELECT pg_advisory_xact_lock({LOCKS}, 0)");
    transaction.batch_execute(&lock).await?;

    // Not to_regclass, whose cache may be older than the lock.
    let find = "SELECT
        EXISTS (SELECT FROM pg_namespace WHERE nspname = 'modgrove'),
        EXISTS (SELECT FROM pg_tables WHERE schemaname = 'modgrove' AND tablename = 'version')";
    let found = transaction.query_one(find, &[]).await?;
    if !found.get::<_, bool>(0) {
        transaction.batch_execute("CREATE SCHEMA modgrove").await?;
    }
    let mut version = 0;
    if found.get(1) {
        let read = "SELECT version FROM modgrove.version";
        version = transaction.query_one(read, &[]).await?.try_get(0)?;
    }
    if version > STEPS.len() as i32 {
        return Err(Trouble::Refused(format!(
            "the database's schema is version {version}, and this Modgrove knows only up to {}; \
             update Modgrove",
            STEPS.len()
        )));
    }
    for (step, reached) in STEPS.iter().zip(1..) {
        if reached > version {
            transaction.batch_execute(step).await?;
            let note = format!("UPDATE modgrove.version SET version = {reached}");
            transaction.batch_execute(&note).await?;
        }
    }
    // Ids follow the clock, so that none is given twice after the database has been restored.
    let advance = "SELECT setval('modgrove.ids',
        greatest(last_value, (extract(epoch FROM now()) * 1e6)::bigint)) FROM modgrove.ids";
    transaction.batch_execute(advance).await?;
    Ok(transaction.commit().await?)
}
