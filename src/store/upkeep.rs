//! Backups and wipes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{DATABASE, database, lock};
use crate::problem::Problem;
use crate::sim::data::Data;
use crate::sim::mod_data::{ModKey, ModRow, SERVER_SPACE, name_key};
use crate::sim::rows::{Key, Row};
use crate::text::{unused_path, utc};

/// Copies the last commit to `to`, or to a new file under `backups`. A server may be running. Returns the copy's path.
pub(crate) fn backup(data: &Path, to: Option<&Path>) -> Result<PathBuf, Problem> {
    let connection = database::open_to_read(&data.join(DATABASE))?;
    let stamp = utc(SystemTime::now()).replace(' ', "_").replace(':', "-");
    let to = to.map_or_else(
        || unused_path(&data.join("backups"), &format!("world-{stamp}"), "db"),
        Path::to_owned,
    );
    if to.exists() {
        return Err(Problem::error(
            to,
            "this file exists already; choose another name",
        ));
    }
    let draft = PathBuf::from(format!("{}.partial", to.display()));
    let copy = || -> Result<(), Box<dyn std::error::Error>> {
        std::fs::create_dir_all(to.parent().unwrap_or(data))?;
        drop(std::fs::remove_file(&draft));
        connection.execute("VACUUM INTO ?1", [draft.to_string_lossy()])?;
        std::fs::File::options()
            .write(true)
            .open(&draft)?
            .sync_all()?;
        Ok(std::fs::rename(&draft, &to)?)
    };
    copy().map_err(|error| {
        drop(std::fs::remove_file(&draft));
        Problem::error(&to, format!("the backup could not be written: {error}"))
    })?;
    Ok(to)
}

/// Backs the save up, then forgets its world. Tokens, bans and disabled mods always stay. Returns the backup's path.
pub(crate) fn wipe(data: &Path, keep_mod_data: bool) -> Result<PathBuf, Problem> {
    let path = data.join(DATABASE);
    drop(database::open_to_read(&path)?);
    let _lock = lock(data)?;
    let (saved, copy) = (database::read(&path)?, backup(data, None)?);
    let tick = saved.rows.iter().find_map(|(_, row)| {
        if let Row::Header(header) = row {
            Some(header.tick)
        } else {
            None
        }
    });
    let stays = |key: &Key| match key {
        Key::Mod(ModKey::Storage(owner, key))
            if **owner == *SERVER_SPACE && !key.starts_with("cooldown/") =>
        {
            true
        }
        Key::Mod(_) => keep_mod_data,
        _ => false,
    };
    let mut connection = database::open_to_write(&path)?;
    let wiped = connection.transaction().and_then(|transaction| {
        for (key, row) in saved.rows.iter().filter(|(key, _)| !stays(key)) {
            database::write_row(&transaction, key, None)?;
            // The mods' data holds players' ids, so it needs their names.
            if keep_mod_data && let Row::Player(player) = row {
                let key = Key::Mod(ModKey::Storage(
                    SERVER_SPACE.into(),
                    name_key(&player.account),
                ));
                database::write_row(
                    &transaction,
                    &key,
                    Some(&Row::Mod(ModRow::Storage(
                        Data::text(player.name.clone()).into(),
                    ))),
                )?;
            }
        }
        transaction.execute(
            "INSERT INTO wipes VALUES (?1)",
            [tick.unwrap_or(saved.wiped_at) as i64],
        )?;
        transaction.commit()
    });
    wiped.map(|()| copy).map_err(|error| {
        Problem::error(
            &path,
            format!("the wipe failed, and changed nothing: {error}"),
        )
    })
}
