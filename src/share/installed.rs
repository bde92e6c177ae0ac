//! The mods that a server folder has, and whether they have been edited there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::lock::{Lock, Locked};
use super::source::Kind;
use super::tree::Tree;
use super::{bundled, staging};
use crate::folder::Folder;
use crate::services::package::Manifest;
use crate::services::source::{ModSource, find};
use crate::text;

/// Held while one command changes the mods.
const TURN: &str = "sharing.lock";
/// Every version that was installed here. After `mods.lock` has been replaced by a newer one, this
/// tells an old version from an edited one.
const RECEIPTS: &str = "installed-mods.txt";

pub(crate) struct Installed {
    pub(crate) folder: Folder,
    pub(crate) lock: Lock,
    /// Of every mod that is there, as far as they can be read.
    pub(crate) manifests: BTreeMap<String, Manifest>,
    turn: Option<File>,
}

impl Installed {
    /// For a command that changes the mods. No other can until this is dropped.
    pub(crate) fn open(folder: Folder) -> Result<Installed> {
        let turn = take_turn(&folder)?;
        // Only with the turn taken, or this could delete a running command's staging folder.
        staging::clear_leftovers(&folder.mods_dir());
        let mut installed = Installed::read(folder)?;
        installed.turn = Some(turn);
        Ok(installed)
    }

    pub(crate) fn read(folder: Folder) -> Result<Installed> {
        let mut manifests = BTreeMap::new();
        for source in ModSource::read_all(&folder.mods_dir(), None) {
            let manifest = Manifest::as_far_as_readable(&source);
            manifests.insert(source.name().to_owned(), manifest);
        }
        let mut installed = Installed {
            lock: Lock::read(&folder)?,
            folder,
            manifests,
            turn: None,
        };
        installed.adopt_bundled_mods();
        Ok(installed)
    }

    /// The mod's folder, or its one script.
    pub(crate) fn place(&self, name: &str) -> Option<PathBuf> {
        let places = find(&self.folder.mods_dir()).remove(name)?;
        places.into_iter().next()
    }

    /// `None` if it is absent, or is nothing that could have been installed.
    pub(crate) fn checksum(&self, name: &str) -> Option<String> {
        let place = self.place(name)?;
        if place.is_symlink() || place.is_file() {
            return None;
        }
        Tree::read(&place).ok().map(|tree| tree.checksum())
    }

    /// Whether replacing the mod would lose something that cannot be fetched again.
    pub(crate) fn has_local_edits(&self, name: &str) -> bool {
        let Some(checksum) = self.checksum(name) else {
            // No install leaves a link, a lone script or an unreadable folder: it is an edit.
            return self.place(name).is_some();
        };
        let locked = self.lock.mods.get(name);
        let receipts = text::read(self.folder.path("data").join(RECEIPTS)).unwrap_or_default();
        let receipt = format!("{name} {checksum}");
        let is_known = locked.is_some_and(|locked| locked.checksum == checksum)
            || receipts.lines().any(|line| line == receipt)
            || bundled::is_unedited(name, &checksum);
        !is_known
    }

    pub(crate) fn refuse_if_edited(&self, name: &str) -> Result<()> {
        if self.has_local_edits(name) {
            bail!(
                "{name} has local edits, which are never overwritten; to give them up, move {} \
                 out of the mods folder, and run `modgrove update {name}`",
                self.place(name).unwrap_or_default().display()
            );
        }
        Ok(())
    }

    /// The mods that use any of `names`, directly or not, optionally or not.
    pub(crate) fn dependents(&self, names: &BTreeSet<String>) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        let mut waiting: Vec<_> = names.iter().collect();
        while let Some(used) = waiting.pop() {
            for (name, manifest) in &self.manifests {
                let is_user = manifest.range_of(used).is_some();
                if is_user && !names.contains(name) && found.insert(name.clone()) {
                    waiting.push(name);
                }
            }
        }
        found
    }

    /// Writes `mods.lock`, unless it says all this already.
    pub(crate) fn save_lock(&self) -> Result<()> {
        if Lock::read(&self.folder)?.mods != self.lock.mods {
            self.lock.write(&self.folder)?;
        }
        Ok(())
    }

    pub(super) fn keep_receipt(&self, name: &str, checksum: &str) -> Result<()> {
        let path = self.folder.path("data").join(RECEIPTS);
        let file = File::options().create(true).append(true).open(&path);
        let written = file.and_then(|mut file| writeln!(file, "{name} {checksum}"));
        written.with_context(|| format!("{} cannot be written", path.display()))
    }

    /// Enters the bundled mods that a version without `mods.lock` has left here.
    fn adopt_bundled_mods(&mut self) {
        for name in bundled::names() {
            if self.lock.mods.contains_key(name) {
                continue;
            }
            let Some(checksum) = self.checksum(name) else {
                continue;
            };
            if bundled::is_unedited(name, &checksum) {
                let version = self.manifests.get(name).and_then(|own| own.version.clone());
                let locked = Locked {
                    kind: Kind::Bundled,
                    source: name.to_owned(),
                    version,
                    rev: None,
                    commit: None,
                    checksum,
                };
                self.lock.mods.insert(name.to_owned(), locked);
            }
        }
    }
}

fn take_turn(folder: &Folder) -> Result<File> {
    let data = folder.path("data");
    let open = || {
        std::fs::create_dir_all(&data)?;
        // Made now, so that a running server has found it before any swap.
        File::create(folder.swap_lock())?;
        File::create(data.join(TURN))
    };
    let turn = open().with_context(|| format!("{} cannot be written", data.display()))?;
    match turn.try_lock() {
        Ok(()) => Ok(turn),
        Err(TryLockError::WouldBlock) => {
            bail!("another command is changing this server's mods; wait until it ends")
        }
        Err(TryLockError::Error(error)) => Err(error).context("the mods cannot be locked"),
    }
}
