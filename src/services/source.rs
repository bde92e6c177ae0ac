//! A mod's files, read into memory.
//!
//! A mod never touches the disk: it runs from this snapshot. Comparing two snapshots tells whether
//! a save changed anything, however the editor wrote the file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::limits::MIB;
use crate::problem::Problem;
use crate::text;

pub(crate) const MANIFEST: &str = "mod.toml";
const SCRIPT_EXTENSIONS: [&str; 2] = ["lua", "luau"];
pub(crate) const MAX_FILE_BYTES: u64 = MIB as u64;
pub(crate) const MAX_FILES: usize = 1_000;

/// Everything needed to run one version of a mod.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModSource {
    pub(crate) name: String,
    /// By lower-case path inside the mod's folder. A single-file mod's script is `init.lua`.
    pub(crate) files: BTreeMap<String, Arc<SourceFile>>,
    /// The operator's `config/<mod>.toml`.
    pub(crate) config: Option<Arc<SourceFile>>,
    /// Why the files could not be read. Such a source fails to load, like any other broken edit.
    pub(crate) unreadable: Option<Problem>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SourceFile {
    /// The path as messages show it.
    pub(crate) label: String,
    pub(crate) text: String,
    /// The compiled script, without and with coverage counters.
    #[serde(skip)]
    pub(crate) bytecode: [OnceLock<Result<Vec<u8>, Problem>>; 2],
}

impl ModSource {
    /// A mod made of one script.
    pub fn from_script(name: &str, script: &str) -> ModSource {
        ModSource::empty(name).with_file("init.lua", script)
    }

    /// Adds or replaces a file, such as `mod.toml` or `lang/en.toml`.
    pub fn with_file(mut self, path: &str, text: &str) -> ModSource {
        self.files.insert(
            path.to_lowercase(),
            SourceFile::new(format!("mods/{}/{path}", self.name), text.into()),
        );
        self
    }

    /// Sets the operator's settings, as `config/<mod>.toml` would.
    pub fn with_config(mut self, toml: &str) -> ModSource {
        self.config = Some(SourceFile::new(
            format!("config/{}.toml", self.name),
            toml.into(),
        ));
        self
    }

    /// Reads every mod in the folder `mods`, in name order, with its settings from the folder
    /// `config`. A missing folder holds no mods.
    pub fn read_all(mods: &Path, config: Option<&Path>) -> Vec<ModSource> {
        find(mods)
            .into_iter()
            .map(|(name, places)| ModSource::read_places(&name, &places, config))
            .collect()
    }

    /// Reads one mod, if the folder `mods` has it.
    pub fn read(mods: &Path, name: &str, config: Option<&Path>) -> Option<ModSource> {
        let name = name.to_lowercase();
        find(mods)
            .get(&name)
            .map(|places| ModSource::read_places(&name, places, config))
    }

    /// The mod's name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The script that `require` finds at `path`, which has no extension.
    pub(crate) fn script(&self, path: &str) -> Option<(&str, &Arc<SourceFile>)> {
        let stems = [path.to_owned(), format!("{path}/init")];
        let mut paths = stems
            .iter()
            .flat_map(|stem| SCRIPT_EXTENSIONS.map(|extension| format!("{stem}.{extension}")));
        paths
            .find_map(|path| self.files.get_key_value(&path))
            .map(|(path, file)| (path.as_str(), file))
    }

    pub(crate) fn scripts(&self) -> impl Iterator<Item = (&str, &Arc<SourceFile>)> {
        self.files
            .iter()
            .filter(|(path, _)| is_script(Path::new(path)))
            .map(|(path, file)| (path.as_str(), file))
    }

    /// The TOML files under `folder`, each with the rest of its path, less the extension.
    pub(crate) fn tables<'a>(
        &'a self,
        folder: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a SourceFile)> {
        self.files.iter().filter_map(move |(path, file)| {
            Some((
                path.strip_prefix(folder)?
                    .strip_prefix('/')?
                    .strip_suffix(".toml")?,
                &**file,
            ))
        })
    }

    pub(crate) fn empty(name: &str) -> ModSource {
        ModSource {
            name: name.to_lowercase(),
            files: BTreeMap::new(),
            config: None,
            unreadable: None,
        }
    }

    fn read_places(name: &str, places: &[PathBuf], config: Option<&Path>) -> ModSource {
        let mut source = ModSource::empty(name);
        source.unreadable = source.fill(places, config).err();
        source
    }

    fn fill(&mut self, places: &[PathBuf], config: Option<&Path>) -> Result<(), Problem> {
        let place = &places[0];
        if let Some(other) = places.get(1) {
            let message = format!(
                "{} is also the mod \"{}\"; remove or rename one",
                label(other),
                self.name
            );
            return Err(Problem::error(label(place), message));
        }
        if let Some(path) =
            config.and_then(|folder| text::find_child(folder, &format!("{}.toml", self.name)))
        {
            self.config = Some(SourceFile::read(&path)?);
        }
        if place.is_file() {
            self.files
                .insert("init.lua".into(), SourceFile::read(place)?);
            return Ok(());
        }
        let walk = WalkDir::new(place)
            .follow_links(true)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        let wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            // Tests are no part of a mod, so saving one does not count as a change to it.
            !(is_ignored(&name) || entry.depth() == 1 && name.eq_ignore_ascii_case("tests"))
        };
        // An entry that cannot be listed is a dangling link or a file that went away in the middle
        // of a save.
        for entry in walk
            .filter_entry(wanted)
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            let path = entry.path();
            if is_script(path) || has_extension(path, "toml") {
                let inside = path
                    .strip_prefix(place)
                    .unwrap_or(path)
                    .to_string_lossy()
                    .replace('\\', "/");
                self.files
                    .insert(inside.to_lowercase(), SourceFile::read(path)?);
            }
            if self.files.len() > MAX_FILES {
                return Err(Problem::error(
                    label(place),
                    format!("a mod may have at most {MAX_FILES} files"),
                ));
            }
        }
        Ok(())
    }
}

impl SourceFile {
    pub(crate) fn new(label: String, text: String) -> Arc<SourceFile> {
        Arc::new(SourceFile {
            label,
            text,
            bytecode: Default::default(),
        })
    }

    pub(crate) fn read(path: &Path) -> Result<Arc<SourceFile>, Problem> {
        if path
            .metadata()
            .is_ok_and(|file| file.len() > MAX_FILE_BYTES)
        {
            return Err(Problem::error(
                label(path),
                "the file is larger than 1 MiB; split it",
            ));
        }
        Ok(SourceFile::new(label(path), text::read(path)?))
    }
}

impl PartialEq for SourceFile {
    fn eq(&self, other: &SourceFile) -> bool {
        self.label == other.label && self.text == other.text
    }
}

/// Whether a folder is one mod's.
pub(crate) fn is_mod(folder: &Path) -> bool {
    ["init.lua", "init.luau", MANIFEST]
        .iter()
        .any(|name| text::find_child(folder, name).is_some())
}

pub(crate) fn is_valid_name(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
}

/// Whether a file is hidden, or an editor's swap, lock or backup file.
pub(crate) fn is_scratch(file_name: &str) -> bool {
    file_name.starts_with(['.', '#', '~']) || file_name.ends_with('~')
}

/// Whether a file is a test or scratch.
pub(crate) fn is_ignored(file_name: &str) -> bool {
    is_scratch(file_name) || is_test(file_name)
}

/// What a folder holds besides tests and scratch files, in name order. A missing folder holds
/// nothing.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect();
    paths.retain(|path| !is_ignored(&path.file_name().unwrap_or_default().to_string_lossy()));
    paths.sort();
    paths
}

pub(crate) fn is_test(file_name: &str) -> bool {
    let name = file_name.to_lowercase();
    !is_scratch(&name) && (name.ends_with(".test.lua") || name.ends_with(".test.luau"))
}

/// A path as messages show it: relative to the current folder, if it is inside it.
pub(crate) fn label(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(&here)
        .or(path.strip_prefix("."))
        .unwrap_or(path)
        .display()
        .to_string()
        // So that messages, and the tests and recordings that hold them, are alike on Windows.
        .replace(std::path::MAIN_SEPARATOR, "/")
}

/// Each mod's name, with the files or folders that claim it.
pub(crate) fn find(mods: &Path) -> BTreeMap<String, Vec<PathBuf>> {
    let mut found = BTreeMap::<_, Vec<_>>::new();
    for path in entries(mods) {
        let name = if path.is_dir() {
            path.file_name().filter(|_| is_mod(&path))
        } else {
            path.file_stem()
                .filter(|_| is_script(&path) && path.is_file())
        };
        if let Some(name) = name {
            found
                .entry(name.to_string_lossy().to_lowercase())
                .or_default()
                .push(path.clone());
        }
    }
    found
}

pub(crate) fn is_script(path: &Path) -> bool {
    SCRIPT_EXTENSIONS
        .iter()
        .any(|extension| has_extension(path, extension))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}
