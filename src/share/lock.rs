//! `mods.lock`: where each mod came from, and its checksum.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use semver::Version;
use serde::{Deserialize, Serialize};

use super::source::{Kind, Source};
use crate::folder::Folder;
use crate::problem::Problem;
use crate::services::source::is_valid_name;
use crate::toml_file;

const FILE: &str = "mods.lock";
const FORMAT: u32 = 1;
const HEADING: &str = "# Written by `modgrove add`, `update` and `remove`. \
    `modgrove install` fetches exactly these.\n";

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lock {
    format: u32,
    pub(crate) mods: BTreeMap<String, Locked>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Locked {
    pub(crate) kind: Kind,
    pub(crate) source: String,
    pub(crate) version: Option<Version>,
    /// What `--rev` asked for, which updates keep to.
    pub(crate) rev: Option<String>,
    pub(crate) commit: Option<String>,
    pub(crate) checksum: String,
}

impl Default for Lock {
    fn default() -> Lock {
        Lock {
            format: FORMAT,
            mods: BTreeMap::new(),
        }
    }
}

impl Lock {
    /// A missing file lists no mods.
    pub(crate) fn read(folder: &Folder) -> Result<Lock, Problem> {
        let path = folder.path(FILE);
        let text = folder.text(FILE)?;
        // First, since the rest of a newer format may not be readable.
        let table: toml::Table = toml_file::parse(&path, &text)?;
        let format = table.get("format").and_then(toml::Value::as_integer);
        if format.is_some_and(|format| format > FORMAT.into()) {
            let message = "a newer Modgrove wrote this file; upgrade Modgrove";
            return Err(Problem::error(path, message));
        }
        let written: Lock = toml_file::parse(&path, &text)?;
        let mut lock = Lock::default();
        for (name, locked) in written.mods {
            // The name becomes a path.
            if !is_valid_name(&name) {
                let message = format!("{name:?} cannot name a mod; remove this entry");
                let line = toml_file::line_of(&text, &["mods", &name]);
                return Err(Problem::error(path, message).at_line(line));
            }
            lock.mods.insert(name.to_lowercase(), locked);
        }
        Ok(lock)
    }

    pub(crate) fn write(&self, folder: &Folder) -> Result<()> {
        let text = format!("{HEADING}{}", toml::to_string(self)?);
        replace_file(&folder.path(FILE), &text)
    }
}

impl Locked {
    pub(crate) fn source(&self) -> Source {
        Source {
            kind: self.kind,
            place: self.source.clone(),
        }
    }
}

/// Leaves the old text or the new, whenever the process dies.
fn replace_file(path: &Path, text: &str) -> Result<()> {
    // If it is a link, the rename must replace its target and leave the link.
    let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = real.with_extension("lock.new");
    let write = || {
        let mut file = std::fs::File::create(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
        std::fs::rename(&draft, &real)
    };
    write().with_context(|| format!("{} cannot be written", path.display()))
}
