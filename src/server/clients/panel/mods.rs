//! Each mod's state, trouble, settings and storage.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};

use super::form;
use crate::lua::{Level, ModStatus};
use crate::server::Server;
use crate::server::files::replace_file;
use crate::services::config::{self, Change};
use crate::services::package::{Manifest, Package};
use crate::services::source::{self, ModSource, SourceFile};
use crate::text;

/// Lines shown before and after the one at fault.
const CONTEXT_LINES: usize = 2;
const MAX_LINE_CHARS: usize = 300;
const STORAGE_PAGE_ROWS: usize = 50;
const MAX_VALUE_CHARS: usize = 4000;

impl Server {
    pub(super) fn mod_list(&self) -> Vec<Value> {
        let mods = self.game.mods();
        mods.iter().map(|status| self.mod_row(status)).collect()
    }

    fn mod_row(&self, status: &ModStatus) -> Value {
        let problem = status.problem.as_ref().map(ToString::to_string);
        // A new version starts without faults, so an older one's no longer matters.
        let fault = self.clients.panel.last_faults.get(&status.name);
        let fault = fault.filter(|_| status.faults > 0);
        let mut excerpt = Vec::new();
        if let Some(trouble) = problem.as_ref().or(fault)
            && let Ok(source) = self.mod_source(&status.name)
        {
            excerpt = lines_at_fault(&source, trouble).unwrap_or_default();
        }
        json!({
            "name": status.name,
            "version": status.version,
            "state": status.state,
            "problem": problem,
            "fault": fault,
            "excerpt": excerpt,
            "memory": status.memory,
            "calls": status.calls,
            "time_ms": status.time.as_micros() as f64 / 1e3,
            "faults": status.faults,
        })
    }

    pub(super) fn settings_form(&self, name: &str) -> Result<Value, String> {
        let source = self.mod_source(name)?;
        let file = self.settings_file(&source)?;
        let manifest = Manifest::of(&source).map_err(|problem| problem.to_string())?;
        let settings = config::describe(&with_settings(&source, file.clone()));
        let fields = form::fields(settings.map_err(|problem| problem.to_string())?);
        Ok(json!({ "description": manifest.description, "file": file.label, "fields": fields }))
    }

    /// Nothing is written unless the mod's own checks accept the whole new file.
    pub(super) fn save_settings(
        &mut self,
        name: &str,
        changes: &[Change],
    ) -> Result<Value, String> {
        let source = self.mod_source(name)?;
        let file = self.settings_file(&source)?;
        let edited = config::edited(&file, changes)?;
        let trial = with_settings(&source, SourceFile::new(file.label.clone(), edited.clone()));
        Package::parse(Arc::new(trial))
            .and_then(|package| package.check_assets(&self.game.world.content))
            .map_err(|problem| problem.message)?;

        let path = self.settings_path(&source);
        std::fs::create_dir_all(self.folder.path("config"))
            .and_then(|()| replace_file(&path, &with_line_ends_of(&path, edited)))
            .map_err(|error| format!("{}: cannot be written ({error})", file.label))?;
        self.files.look_now();
        let line = format!("an operator has changed {}", file.label);
        self.note(Level::Info, "server", &line);
        self.settings_form(name)
    }

    pub(super) fn storage_page(
        &self,
        name: &str,
        prefix: &str,
        after: Option<&str>,
    ) -> Result<Value, String> {
        let source = self.mod_source(name)?;
        let stored = &self.game.world.mod_data;
        let mut entries = stored.entries_after(source.name(), prefix, after);
        let mut rows = Vec::new();
        for (key, value) in entries.by_ref().take(STORAGE_PAGE_ROWS) {
            let value = shortened(&value.to_string(), MAX_VALUE_CHARS);
            rows.push(json!({ "key": key, "value": value }));
        }
        let has_more = entries.next().is_some();
        Ok(json!({ "rows": rows, "more": has_more, "bytes": stored.bytes(source.name()) }))
    }

    fn mod_source(&self, name: &str) -> Result<Arc<ModSource>, String> {
        let source = self.game.host.find_mod(name).and_then(|one| one.source());
        source.ok_or_else(|| format!("There is no mod {name:?}."))
    }

    fn settings_path(&self, source: &ModSource) -> PathBuf {
        let folder = self.folder.path("config");
        let file_name = format!("{}.toml", source.name());
        text::find_child(&folder, &file_name).unwrap_or_else(|| folder.join(file_name))
    }

    /// It is read afresh, so that an edit made a moment ago is not overwritten.
    fn settings_file(&self, source: &ModSource) -> Result<Arc<SourceFile>, String> {
        let path = self.settings_path(source);
        if !path.exists() {
            return Ok(SourceFile::new(source::label(&path), String::new()));
        }
        SourceFile::read(&path).map_err(|problem| problem.to_string())
    }
}

/// Reading a file has made its line ends plain, so Windows's are put back.
fn with_line_ends_of(path: &Path, text: String) -> String {
    if std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r')) {
        text.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        text
    }
}

fn with_settings(source: &ModSource, file: Arc<SourceFile>) -> ModSource {
    ModSource {
        config: Some(file),
        ..source.clone()
    }
}

/// The lines around the place that a message starts with, as in `mods/kits/init.lua:12: …`.
fn lines_at_fault(source: &ModSource, message: &str) -> Option<Vec<Value>> {
    let mut files = source.files.values().chain(&source.config);
    let (file, at_fault) = files.find_map(|file| {
        let rest = message.strip_prefix(&file.label)?.strip_prefix(':')?;
        let number: usize = rest.split(':').next()?.parse().ok()?;
        Some((file, number))
    })?;
    let mut lines = Vec::new();
    let last = at_fault.saturating_add(CONTEXT_LINES);
    for (text, number) in file.text.lines().zip(1..=last) {
        if number + CONTEXT_LINES >= at_fault {
            let text = shortened(text, MAX_LINE_CHARS);
            lines.push(json!({ "line": number, "text": text, "at_fault": number == at_fault }));
        }
    }
    Some(lines)
}

fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
