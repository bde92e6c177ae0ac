//! A hidden folder beside the live mods, where new versions wait, and the swap that puts them in.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::installed::Installed;
use super::plan::Plan;
use crate::services::source::{is_scratch, is_script, label};
use crate::text::find_child;

const PREFIX: &str = ".staging-";

/// It is in the mods folder, since only a move within one file system is atomic.
pub(crate) struct Staging(TempDir);

impl Staging {
    pub(crate) fn of(plan: &Plan, installed: &Installed) -> Result<Staging> {
        let mods = installed.folder.mods_dir();
        let make = || {
            fs::create_dir_all(&mods)?;
            tempfile::Builder::new().prefix(PREFIX).tempdir_in(&mods)
        };
        let folder = make().with_context(|| format!("{} cannot be written", mods.display()))?;
        let staging = Staging(folder);
        for (name, fetched) in &plan.mods {
            fetched.tree.write(&staging.mods().join(name))?;
        }
        Ok(staging)
    }

    pub(super) fn mods(&self) -> PathBuf {
        PathBuf::from(label(self.0.path())).join("new")
    }

    /// Copies a live mod here, so that its tests meet the new versions.
    pub(super) fn copy_in(&self, place: &Path, name: &str) -> Result<()> {
        let walk = WalkDir::new(place).follow_links(true).min_depth(1);
        let is_visible = |entry: &walkdir::DirEntry| !is_hidden(entry.path());
        for entry in walk.into_iter().filter_entry(is_visible).flatten() {
            let path = entry.path();
            let is_toml = path
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case("toml"));
            if entry.file_type().is_file() && (is_script(path) || is_toml) {
                let copy = self.mods().join(name).join(path.strip_prefix(place)?);
                fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
                fs::copy(path, copy)?;
            }
        }
        Ok(())
    }

    /// A message without this folder's name, which will be gone by the time that it is read.
    pub(crate) fn tidy(&self, message: &str) -> String {
        message.replace(&format!("{}/", label(&self.mods())), "")
    }

    /// Puts in every mod of the plan, or none, and writes `mods.lock`.
    pub(crate) fn swap(self, plan: &Plan, installed: &mut Installed) -> Result<()> {
        let mods = installed.folder.mods_dir();
        let mut moves = Vec::new();
        for (name, fetched) in &plan.mods {
            // The trial took a while, in which somebody may have saved a file.
            installed.refuse_if_edited(name)?;
            let live = installed.place(name);
            // `remove_dir` takes only an empty folder, so nobody's files are lost.
            if let Some(stray) = find_child(&mods, name).filter(|_| live.is_none()) {
                ensure!(
                    fs::remove_dir(&stray).is_ok(),
                    "{} is in the way, and is not a mod; move it",
                    stray.display()
                );
            }
            // Before the swap: if the lock is never written, the new files must not look edited.
            installed.keep_receipt(name, &fetched.locked.checksum)?;
            moves.push((self.mods().join(name), live.unwrap_or(mods.join(name))));
        }
        let mut lock = installed.lock.clone();
        for (name, fetched) in &plan.mods {
            lock.mods.insert(name.clone(), fetched.locked.clone());
        }

        // A running server waits for this before it reads the mods, so it sees no mixture.
        let pause = File::create(installed.folder.swap_lock())?;
        pause.lock()?;
        for (done, (staged, live)) in moves.iter().enumerate() {
            if let Err(error) = exchange(staged, live) {
                self.undo(&moves[..done])?;
                return Err(error).context(format!("{} cannot be replaced", live.display()));
            }
        }
        if let Err(error) = lock.write(&installed.folder) {
            self.undo(&moves)?;
            return Err(error);
        }
        installed.lock = lock;
        for (name, fetched) in &plan.mods {
            installed
                .manifests
                .insert(name.clone(), fetched.manifest.clone());
        }
        let mut rescued = Vec::new();
        // After the exchange, each staged path holds the old version.
        for (old, live) in &moves {
            if carry_hidden_files(old, live).is_err() {
                rescued.push(rescue(old, &mods)?);
            }
        }
        ensure!(
            rescued.is_empty(),
            "the new version is in, but has no place for a hidden file of yours; it is in {}",
            rescued.join(" and ")
        );
        Ok(())
    }

    fn undo(&self, moves: &[(PathBuf, PathBuf)]) -> Result<()> {
        for (staged, live) in moves {
            let undone = exchange(staged, live);
            undone.context("the old versions could not be put back; run `modgrove install`")?;
        }
        Ok(())
    }
}

/// Removes what a command that was killed has left.
pub(super) fn clear_leftovers(mods: &Path) {
    for entry in mods.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX) {
            // They are hidden, and harm nothing if they stay.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Gives each of two folders the other's path. One of them may be missing.
fn exchange(first: &Path, second: &Path) -> io::Result<()> {
    if !second.exists() {
        return fs::rename(first, second);
    }
    if !first.exists() {
        return fs::rename(second, first);
    }
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, first, CWD, second, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    // Without an atomic exchange it takes three renames, and `second` is briefly missing.
    let aside = first.with_extension("aside");
    fs::rename(second, &aside)?;
    if let Err(error) = fs::rename(first, second) {
        fs::rename(&aside, second)?;
        return Err(error);
    }
    fs::rename(&aside, first)
}

/// Files such as `.git` or an editor's unsaved work are the operator's, and in no checksum.
fn carry_hidden_files(old: &Path, new: &Path) -> Result<()> {
    let walk = WalkDir::new(old).min_depth(1).into_iter();
    // A hidden folder moves whole, so the walk stays out of it.
    let is_outermost = |entry: &walkdir::DirEntry| !entry.path().parent().is_some_and(is_hidden);
    let entries: Vec<_> = walk.filter_entry(is_outermost).flatten().collect();
    for entry in entries.iter().filter(|entry| is_hidden(entry.path())) {
        let kept = new.join(entry.path().strip_prefix(old)?);
        fs::create_dir_all(kept.parent().unwrap_or(new))?;
        fs::rename(entry.path(), kept)?;
    }
    Ok(())
}

/// Moves an old version out of the staging folder, which is about to be deleted. Returns where to.
fn rescue(old: &Path, mods: &Path) -> Result<String> {
    let shelf = tempfile::Builder::new().prefix(".kept-").tempdir_in(mods)?;
    let kept = shelf.keep().join(old.file_name().unwrap_or_default());
    fs::rename(old, &kept)?;
    Ok(label(&kept))
}

fn is_hidden(path: &Path) -> bool {
    is_scratch(&path.file_name().unwrap_or_default().to_string_lossy())
}
