//! A save that is deleted, moved or replaced while the server runs.
//!
//! On Unix the open files live on without a name, and commits to them succeed. They still hold the
//! whole world, which is lost when the process ends unless it is copied out.

use std::path::{Path, PathBuf};

use super::database::{self, LOG, beside};
use super::{DATABASE, LOCK, Store, lock, upkeep};
use crate::problem::Problem;

/// Which files a save's names stand for.
#[derive(Clone, Copy)]
pub(super) struct Files {
    database: Option<FileId>,
    log: Option<FileId>,
    lock: Option<FileId>,
}

pub(super) enum Whereabouts {
    InPlace,
    Gone,
    /// Another save has its name, and is never overwritten.
    Replaced,
}

/// A device and an inode.
type FileId = (u64, u64);

impl Files {
    pub(super) fn in_folder(data: &Path) -> Files {
        let database = data.join(DATABASE);
        Files {
            database: file_id(&database),
            log: file_id(&beside(&database, LOG)),
            lock: file_id(&data.join(LOCK)),
        }
    }
}

impl Store {
    pub(super) fn whereabouts(&self) -> Whereabouts {
        let now = Files::in_folder(&self.data);
        if now.database.is_some() && now.database != self.files.database {
            Whereabouts::Replaced
        // A save whose log has gone lacks its latest commits, so it counts as gone too.
        } else if now.database.is_none() || now.log != self.files.log {
            Whereabouts::Gone
        } else {
            Whereabouts::InPlace
        }
    }

    /// Writes a save that is gone anew, and goes on with the new file.
    pub(super) fn rewrite(&mut self) -> Result<(), Problem> {
        // The lock's file has gone too, so another server could start on this folder.
        if Files::in_folder(&self.data).lock != self.files.lock {
            self.lock = lock(&self.data)?;
            self.files.lock = Files::in_folder(&self.data).lock;
        }
        let path = self.path();
        let draft = beside(&path, ".new");
        let write = || -> anyhow::Result<()> {
            database::copy(&self.connection, &draft)?;
            Ok(database::replace(&path, &draft)?)
        };
        write().map_err(|error| {
            Problem::error(
                &path,
                format!("the save is gone, and cannot be written anew: {error}"),
            )
        })?;
        self.connection = database::open_to_write(&path)?;
        self.files = Files::in_folder(&self.data);
        Ok(())
    }

    /// Writes a save that was replaced among the backups, and returns its path.
    pub(super) fn divert(&self) -> Result<PathBuf, Problem> {
        let to = upkeep::new_backup_path(&self.data, "replaced");
        database::copy(&self.connection, &to)
            .map_err(|error| Problem::error(&to, format!("cannot be written: {error}")))?;
        // Our log would spoil the save that is there now.
        if Files::in_folder(&self.data).log == self.files.log {
            for suffix in database::SIDE_FILES {
                std::fs::remove_file(beside(&self.path(), suffix)).ok();
            }
        }
        Ok(to)
    }
}

#[cfg(unix)]
fn file_id(path: &Path) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    let file = path.metadata().ok()?;
    Some((file.dev(), file.ino()))
}

/// Windows lets nobody replace an open file.
#[cfg(not(unix))]
fn file_id(path: &Path) -> Option<FileId> {
    path.exists().then_some((0, 0))
}
