//! All the files of one mod, tests included, in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::problem::Problem;
use crate::services::limits::MIB;
use crate::services::package::Manifest;
use crate::services::source::{MANIFEST, MAX_FILE_BYTES, MAX_FILES, ModSource, is_scratch};
use crate::text;

pub(super) const MAX_TOTAL_BYTES: usize = 32 * MIB;
const MAX_PATH_BYTES: usize = 200;
const MAX_PATH_PARTS: usize = 16;
/// macOS adds this folder to the archives that it makes.
const MAC_FOLDER: &str = "__MACOSX";

#[derive(Clone, Default)]
pub(crate) struct Tree {
    /// By path inside the mod, with `/` between the parts.
    files: BTreeMap<String, Vec<u8>>,
    lower_case_paths: BTreeSet<String>,
    bytes: usize,
}

impl Tree {
    /// Reads a mod's folder, or a mod that is one script.
    pub(crate) fn read(place: &Path) -> Result<Tree> {
        Tree::read_without(place, |_| false)
    }

    /// The same, but a file whose path is unwanted is not read, and so counts towards no limit.
    pub(crate) fn read_without(place: &Path, is_unwanted: impl Fn(&str) -> bool) -> Result<Tree> {
        let mut tree = Tree::default();
        if place.is_file() {
            tree.add("init.lua", File::open(place)?)?;
            return Ok(tree);
        }
        let walk = WalkDir::new(place).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| !is_scratch(&entry.file_name().to_string_lossy())) {
            let entry = entry?;
            let path = entry.path().strip_prefix(place)?.to_string_lossy();
            if is_unwanted(&path) {
                continue;
            }
            if entry.file_type().is_file() {
                let file = File::open(entry.path());
                tree.add(
                    &path,
                    file.with_context(|| format!("{path:?} cannot be read"))?,
                )?;
            } else if !entry.file_type().is_dir() {
                return Err(not_a_file(&path));
            }
        }
        Ok(tree)
    }

    /// Adds a file, unless it is hidden. No more is read than the limit, whatever size it claims.
    pub(super) fn add(&mut self, path: &str, contents: impl Read) -> Result<()> {
        let Some(path) = safe_path(path)? else {
            return Ok(());
        };
        ensure!(
            self.files.len() < MAX_FILES,
            "a mod may have at most {MAX_FILES} files"
        );
        ensure!(
            self.lower_case_paths.insert(path.to_lowercase()),
            "two files are called {path:?}, if letter case is ignored; rename one"
        );
        let mut bytes = Vec::new();
        let read = contents.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        read.with_context(|| format!("{path:?} cannot be read"))?;
        check_size(&path, bytes.len() as u64)?;
        self.bytes += bytes.len();
        ensure!(
            self.bytes <= MAX_TOTAL_BYTES,
            "a mod's files may come to at most {} MiB",
            MAX_TOTAL_BYTES / MIB
        );
        self.files.insert(path, bytes);
        Ok(())
    }

    /// The mod in this tree, and the name of the one folder that it was wrapped in, if any.
    pub(super) fn into_mod(self) -> Result<(Tree, Option<String>)> {
        if self.has_entry_script() {
            return Ok((self, None));
        }
        let mut folders = BTreeSet::new();
        let mut inner = Tree::default();
        for (path, bytes) in &self.files {
            // Such as a README beside the mod's folder, or what Windows leaves there.
            let Some((folder, rest)) = path.split_once('/') else {
                continue;
            };
            folders.insert(folder);
            if folders.len() == 1 {
                inner.add(rest, &bytes[..])?;
            }
        }
        ensure!(
            folders.len() == 1 && inner.has_entry_script(),
            "this is not a mod: there is no init.lua at its top, or in its only folder"
        );
        Ok((inner, folders.first().map(|name| name.to_string())))
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let files = self.files.iter();
        files.map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// Line ends do not count, since git and file transfers change them.
    pub(crate) fn checksum(&self) -> String {
        let mut hash = Sha256::new();
        for (path, bytes) in &self.files {
            let text = str::from_utf8(bytes).map(|text| text.replace("\r\n", "\n"));
            let bytes = text.as_ref().map_or(bytes.as_slice(), String::as_bytes);
            // The length marks where a file ends, so that no two trees hash the same bytes.
            hash.update(format!("{path}\n{}\n", bytes.len()));
            hash.update(bytes);
        }
        let digest = hash.finalize();
        let digits: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        format!("sha256:{digits}")
    }

    /// `name` stands for the mod in messages.
    pub(crate) fn manifest(&self, name: &str) -> Result<Manifest, Problem> {
        let mut source = ModSource::empty(name);
        let mut files = self.files();
        let label = format!("{name}/{MANIFEST}");
        if let Some((_, bytes)) = files.find(|(path, _)| path.eq_ignore_ascii_case(MANIFEST)) {
            let text = text::decode(bytes);
            let text = text.map_err(|error| Problem::error(&label, error.to_string()))?;
            source = source.with_file(MANIFEST, &text);
        }
        Manifest::of(&source).map_err(|problem| Problem {
            file: label,
            ..problem
        })
    }

    /// Writes the files into a new folder, and waits until they are on the disk.
    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        for (path, bytes) in &self.files {
            let path = folder.join(path);
            let write = || {
                std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
                let mut file = File::create_new(&path)?;
                file.write_all(bytes)?;
                file.sync_all()
            };
            write().with_context(|| format!("{} cannot be written", path.display()))?;
        }
        Ok(())
    }

    fn has_entry_script(&self) -> bool {
        self.lower_case_paths.contains("init.lua") || self.lower_case_paths.contains("init.luau")
    }
}

pub(super) fn not_a_file(path: &str) -> anyhow::Error {
    anyhow::anyhow!("{path:?} is a link or the like; a shared mod may hold only plain files")
}

pub(super) fn check_size(path: &str, bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_FILE_BYTES,
        "{path:?} is larger than 1 MiB, the limit on a mod's file"
    );
    Ok(())
}

/// The path as a tree keeps it, or `None` for a hidden file. It must be safe on every system.
pub(super) fn safe_path(written: &str) -> Result<Option<String>> {
    // Some Windows programs put backslashes in archives.
    let path = written.replace('\\', "/");
    let parts: Vec<_> = path.split('/').filter(|part| *part != ".").collect();
    let has_drive = parts.first().is_some_and(|first| first.ends_with(':'));
    if path.starts_with('/') || has_drive || parts.contains(&"..") {
        bail!("{written:?} leads outside the mod's folder");
    }
    if parts
        .iter()
        .any(|part| is_scratch(part) || *part == MAC_FOLDER)
    {
        return Ok(None);
    }
    ensure!(
        path.len() <= MAX_PATH_BYTES && parts.len() <= MAX_PATH_PARTS,
        "a path may have at most {MAX_PATH_BYTES} bytes and {MAX_PATH_PARTS} parts"
    );
    ensure!(
        !parts.is_empty() && parts.iter().all(|part| is_portable(part)),
        "{written:?} is not a name that every system can use; rename it"
    );
    Ok(Some(parts.join("/")))
}

fn is_portable(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    let stem = stem.trim_end().to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port = port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']));
    // On Windows, these names are devices in every folder.
    let is_device = is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str());
    let has_bad_mark = name.contains(|c: char| c.is_control() || "<>:\"|?*".contains(c));
    !(name.is_empty() || is_device || has_bad_mark || name.ends_with(['.', ' ']))
}
