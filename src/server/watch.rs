//! Waiting for files to change.
//!
//! An event only says when to look: what has changed is found by reading and comparing. Folders are
//! watched by their real paths, so that links and folders that are deleted and made again
//! both work.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use walkdir::{DirEntry, WalkDir};

use crate::services::source;

/// A save is over once no event has come for this long, or else after the longer time.
const QUIET: Duration = Duration::from_millis(20);
const LONGEST_SAVE: Duration = Duration::from_millis(200);
/// Of a larger tree, the rest is left to polling, since the system's watches are few.
const MAX_FOLDERS_PER_TREE: usize = 1_000;
/// Whether one watch can cover a whole tree. On macOS, one for each folder would use up the 256
/// files that a process may have open.
const WATCHES_TREES: bool = cfg!(any(target_os = "macos", windows));
const EXTENSIONS: [&str; 5] = ["lua", "luau", "toml", "dat", "asset"];

pub(crate) struct Watch {
    /// Without one, every wait runs to its time-out.
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    signals: (Sender<Signal>, Receiver<Signal>),
}

pub(crate) enum Signal {
    Changed(PathBuf),
    Wake,
}

/// The size and time of every file that is read from some folders.
#[derive(PartialEq)]
pub(crate) struct Fingerprint(Vec<(PathBuf, u64, Option<SystemTime>)>);

impl Watch {
    pub(crate) fn new() -> Watch {
        let signals = mpsc::channel();
        let sender = signals.0.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let Ok(event) = event else { return };
            // Reads are left out, or the reloader's own would wake it again.
            let is_write = match event.kind {
                EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
                kind => !matches!(kind, EventKind::Modify(ModifyKind::Metadata(_))),
            };
            let paths = event
                .paths
                .into_iter()
                .filter(|path| is_write && matters(path));
            for path in paths {
                let _ = sender.send(Signal::Changed(path));
            }
        });
        Watch {
            watcher: watcher.ok(),
            folders: BTreeSet::new(),
            signals,
        }
    }

    pub(crate) fn waker(&self) -> Sender<Signal> {
        self.signals.0.clone()
    }

    /// Watches a folder's own entries.
    pub(crate) fn add(&mut self, folder: &Path) {
        self.watch(folder, RecursiveMode::NonRecursive);
    }

    /// Watches a folder, those below it, and those that its links lead into.
    pub(crate) fn add_tree(&mut self, root: &Path) {
        for (folder, mode) in places(root, WATCHES_TREES) {
            self.watch(&folder, mode);
        }
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) {
        // Joined to `.`, since an empty path cannot be resolved.
        let Ok(real) = Path::new(".").join(folder).canonicalize() else {
            return;
        };
        if !self.folders.contains(&real)
            && let Some(watcher) = &mut self.watcher
            && watcher.watch(&real, mode).is_ok()
        {
            self.folders.insert(real);
        }
    }

    /// Waits for a save to end, for the waker or for `timeout`.
    pub(crate) fn wait(&mut self, timeout: Duration) -> Vec<Signal> {
        let mut signals = Vec::from_iter(self.signals.1.recv_timeout(timeout).ok());
        let began = Instant::now();
        while !signals.is_empty() && began.elapsed() < LONGEST_SAVE {
            let Ok(signal) = self.signals.1.recv_timeout(QUIET) else {
                break;
            };
            signals.push(signal);
        }
        // A folder of the same name may be a new one, which needs a new watch.
        for signal in &signals {
            if let Signal::Changed(path) = signal {
                self.folders.retain(|folder| !folder.starts_with(path));
            }
        }
        signals
    }
}

impl Fingerprint {
    pub(crate) fn of(roots: &[PathBuf]) -> Fingerprint {
        let files = roots
            .iter()
            .flat_map(|root| entries(root))
            .filter(|entry| entry.file_type().is_file() && matters(entry.path()));
        let stamp = |entry: DirEntry| {
            entry
                .metadata()
                .ok()
                .map(|file| (entry.into_path(), file.len(), file.modified().ok()))
        };
        Fingerprint(files.filter_map(stamp).collect())
    }

    /// Whether a file of `before` has gone or been emptied, as happens for a moment in the middle
    /// of a save.
    pub(crate) fn lacks_part_of(&self, before: &Fingerprint) -> bool {
        let filled: BTreeSet<_> = self
            .0
            .iter()
            .filter(|(_, size, _)| *size > 0)
            .map(|(path, ..)| path)
            .collect();
        before
            .0
            .iter()
            .any(|(path, size, _)| *size > 0 && !filled.contains(path))
    }
}

/// The watches that cover a tree.
fn places(root: &Path, watches_trees: bool) -> Vec<(PathBuf, RecursiveMode)> {
    let mut places = Vec::new();
    for entry in entries(root) {
        let is_folder = entry.file_type().is_dir();
        // The top, or a link, which may lead out of the tree.
        let is_entrance = entry.depth() == 0 || entry.path_is_symlink();
        if is_folder && !watches_trees {
            places.push((entry.into_path(), RecursiveMode::NonRecursive));
        } else if is_folder && is_entrance {
            places.push((entry.into_path(), RecursiveMode::Recursive));
        } else if is_entrance
            && let Ok(real) = entry.path().canonicalize()
            && let Some(parent) = real.parent()
        {
            places.push((parent.to_owned(), RecursiveMode::NonRecursive));
        }
        if places.len() == MAX_FOLDERS_PER_TREE {
            break;
        }
    }
    places
}

fn entries(root: &Path) -> impl Iterator<Item = DirEntry> {
    let walk = WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_scratch(entry.path()))
        .flatten()
}

/// Whether it could be a file that is read, or a folder that holds some.
fn matters(path: &Path) -> bool {
    !is_scratch(path)
        && path.extension().is_none_or(|own| {
            EXTENSIONS
                .iter()
                .any(|known| own.eq_ignore_ascii_case(known))
        })
}

fn is_scratch(path: &Path) -> bool {
    source::is_scratch(&path.file_name().unwrap_or_default().to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_takes_one_watch_where_the_system_can_watch_trees() {
        let root = tempfile::tempdir().unwrap();
        for number in 0..300 {
            std::fs::create_dir(root.path().join(number.to_string())).unwrap();
        }
        let whole = (root.path().to_owned(), RecursiveMode::Recursive);
        assert_eq!(places(root.path(), true), [whole]);
        assert_eq!(places(root.path(), false).len(), 301);
    }
}
