//! Content files that are empty or absent for a while, as during an upload or a checkout.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::import::content_files;
use crate::text;

/// The files that are not blank. One that cannot be read has no text, and is reported elsewhere.
type Texts = BTreeMap<PathBuf, Option<String>>;

pub(super) struct ContentGaps {
    /// The files as they were when none was last missing.
    whole: Texts,
    gaps: BTreeSet<PathBuf>,
}

impl ContentGaps {
    pub(super) fn new(dirs: &[PathBuf]) -> ContentGaps {
        ContentGaps {
            whole: read(dirs),
            gaps: BTreeSet::new(),
        }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.gaps.is_empty()
    }

    /// Reads the files, and returns those that have gone or been emptied since the last look.
    pub(super) fn look(&mut self, dirs: &[PathBuf]) -> Vec<PathBuf> {
        let now = read(dirs);
        // A file whose text is there under another name has only been moved.
        let texts: BTreeSet<_> = now.values().collect();
        let mut gaps = BTreeSet::new();
        for (path, text) in &self.whole {
            if !now.contains_key(path) && !texts.contains(text) {
                gaps.insert(path.clone());
            }
        }
        let new_gaps = gaps.difference(&self.gaps).cloned().collect();
        self.gaps = gaps;
        if self.is_whole() {
            self.whole = now;
        }
        new_gaps
    }

    /// Takes the files as meant. Returns whether a gap had been holding the content back.
    pub(super) fn accept(&mut self, dirs: &[PathBuf]) -> bool {
        let had_gaps = !self.is_whole();
        *self = ContentGaps::new(dirs);
        had_gaps
    }
}

fn read(dirs: &[PathBuf]) -> Texts {
    let mut texts = Texts::new();
    for path in content_files(dirs) {
        let text = text::read(&path).ok();
        if text.as_ref().is_none_or(|text| !text.trim().is_empty()) {
            texts.insert(path, text);
        }
    }
    texts
}
