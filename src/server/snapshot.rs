//! The mods and settings files as they were at one moment, and what to do about gaps in them.
//!
//! An upload, an unzip or a checkout leaves files empty or absent for a while. Taking that for an
//! edit would lift guards and permissions, so the last text of such a file stays in use.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::folder::{Folder, LAYOUT, SETTINGS};
use crate::problem::Problem;
use crate::services::package::Manifest;
use crate::services::permissions;
use crate::services::source::{MANIFEST, ModSource, SourceFile};

type Text = Result<String, Problem>;

#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) mods: BTreeMap<String, Arc<ModSource>>,
    pub(super) settings: Text,
    pub(super) layout: Text,
    pub(super) permissions: Text,
}

impl Snapshot {
    pub(super) fn new(folder: &Folder, mods: Vec<Arc<ModSource>>) -> Snapshot {
        let named = |source: Arc<ModSource>| (source.name().to_owned(), source);
        Snapshot {
            mods: mods.into_iter().map(named).collect(),
            settings: folder.text(SETTINGS),
            layout: folder.text(LAYOUT),
            permissions: folder.text(permissions::FILE),
        }
    }

    /// Whether some file had text `before`, and now is empty or absent.
    pub(super) fn lacks_part_of(&self, before: &Snapshot) -> bool {
        let mod_lacks = |(name, old): (&String, &Arc<ModSource>)| {
            let Some(new) = self.mods.get(name) else {
                return true;
            };
            let mut files = old.files.iter();
            files.any(|(path, file)| is_lost(Some(file), new.files.get(path)))
                || is_lost(old.config.as_ref(), new.config.as_ref())
        };
        before.mods.iter().any(mod_lacks)
            || is_text_lost(&before.settings, &self.settings)
            || is_text_lost(&before.layout, &self.layout)
            || is_text_lost(&before.permissions, &self.permissions)
    }

    /// Fills the gaps from `in_use`, and returns the files that were filled. With `guards_only`,
    /// the operator has said that the gaps are meant, which is not enough to lift a guard.
    pub(super) fn fill_gaps(&mut self, in_use: &Snapshot, guards_only: bool) -> BTreeSet<String> {
        let mut filled = BTreeSet::new();
        for (name, old) in &in_use.mods {
            let is_guard = Manifest::as_far_as_readable(old).fail_closed;
            match self.mods.get_mut(name) {
                Some(new) if is_guard || !guards_only => fill_mod(new, old, &mut filled),
                None if is_guard => {
                    self.mods.insert(name.clone(), Arc::new(as_gone(old)));
                }
                _ => {}
            }
        }
        if guards_only {
            return filled;
        }
        if is_text_lost(&in_use.settings, &self.settings) {
            self.settings = in_use.settings.clone();
            filled.insert(SETTINGS.into());
        }
        if is_text_lost(&in_use.permissions, &self.permissions) {
            self.permissions = in_use.permissions.clone();
            filled.insert(permissions::FILE.into());
        }
        filled
    }
}

fn fill_mod(new: &mut Arc<ModSource>, old: &ModSource, filled: &mut BTreeSet<String>) {
    for (path, file) in &old.files {
        // Authors delete scripts and tables on purpose, and a mod that needs one fails to load.
        let is_deleted = !new.files.contains_key(path) && path != MANIFEST;
        if !is_deleted && is_lost(Some(file), new.files.get(path)) {
            Arc::make_mut(new).files.insert(path.clone(), file.clone());
            filled.insert(file.label.clone());
        }
    }
    if let Some(config) = &old.config
        && is_lost(Some(config), new.config.as_ref())
    {
        Arc::make_mut(new).config = Some(config.clone());
        filled.insert(config.label.clone());
    }
}

/// A source that fails to load, so that the running version goes on as after any broken edit.
fn as_gone(old: &ModSource) -> ModSource {
    let name = old.name();
    let message = format!(
        "the mod's files are gone, but it is fail_closed; put them back, or run `disable {name}`"
    );
    ModSource {
        unreadable: Some(Problem::error(format!("mods/{name}"), message)),
        ..old.clone()
    }
}

fn is_lost(old: Option<&Arc<SourceFile>>, new: Option<&Arc<SourceFile>>) -> bool {
    let has_text = |file: &Arc<SourceFile>| !file.text.trim().is_empty();
    old.is_some_and(has_text) && !new.is_some_and(has_text)
}

/// A file that cannot be read is no gap: it is reported, and changes nothing.
fn is_text_lost(old: &Text, new: &Text) -> bool {
    let is_blank = |text: &Text| text.as_ref().is_ok_and(|text| text.trim().is_empty());
    !is_blank(old) && is_blank(new)
}
