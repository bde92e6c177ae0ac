//! One mod's storage in a save, for moving it from one server to another.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Batch, DATABASE, Saved, backup, database, failure, lock, tables};
use crate::problem::Problem;
use crate::sim::data::Data;
use crate::sim::mod_data::{ModKey, ModName, ModRow};
use crate::sim::rows::{Key, Row};

pub(crate) type Entries = BTreeMap<String, Arc<Data>>;

/// Each mod's storage, as of the last commit. A server may be running.
pub(crate) fn read(data: &Path) -> Result<BTreeMap<ModName, Entries>, Problem> {
    let path = data.join(DATABASE);
    if !database::exists(&path)? {
        return Ok(BTreeMap::new());
    }
    Ok(by_mod(database::read(&path)?))
}

/// Lets `edit` change a mod's storage, and commits all that it does or nothing. Returns the backup
/// that was made first, if there was a save.
pub(crate) fn change(
    data: &Path,
    owner: &ModName,
    edit: impl FnOnce(&mut Entries) -> Result<(), Problem>,
) -> Result<Option<PathBuf>, Problem> {
    let _lock = lock(data)?;
    let path = data.join(DATABASE);
    let before = read(data)?.remove(owner).unwrap_or_default();
    let mut after = before.clone();
    edit(&mut after)?;

    let mut batch = Batch::default();
    let deleted = before.keys().filter(|key| !after.contains_key(*key));
    for key in deleted.chain(after.keys()) {
        let row = after
            .get(key)
            .map(|value| Row::Mod(ModRow::Storage(value.clone())));
        let key = Key::Mod(ModKey::Storage(owner.clone(), key.clone()));
        batch.rows.push((key, row));
    }
    let mut copy = None;
    if database::exists(&path)? {
        copy = Some(backup(data, None)?);
    } else {
        database::read_or_create(&path)?;
    }
    let mut connection = database::open_to_write(&path)?;
    tables::commit(&mut connection, &[&batch])
        .map_err(|error| failure::of_writing(&path, error))?;
    Ok(copy)
}

fn by_mod(saved: Saved) -> BTreeMap<ModName, Entries> {
    let mut mods = BTreeMap::<_, Entries>::new();
    for row in saved.rows {
        if let (Key::Mod(ModKey::Storage(owner, key)), Row::Mod(ModRow::Storage(value))) = row {
            mods.entry(owner).or_default().insert(key, value);
        }
    }
    mods
}
