//! Finding scenario files, and the mod that each belongs to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::problem::Problem;
use crate::services::source::{ModSource, SourceFile, entries, is_script, is_test, label};

/// The mod that a test's body acts as.
pub(super) const TEST_MOD: &str = "(test)";
const ENTRY: &str = "tests/(file)";

pub(crate) struct TestFile {
    pub(super) label: String,
    pub(super) source: Arc<ModSource>,
    pub(super) entry: String,
    /// The mod whose `tests` folder holds the file, and the folder that holds the mod.
    pub(super) owner: Option<(PathBuf, Arc<ModSource>)>,
}

/// Every `*.test.lua` under the paths, each once. A file that is named outright may be called
/// anything.
pub(crate) fn find_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let mut files = Vec::new();
    for path in paths {
        if !path.exists() {
            return Err(Problem::error(
                path,
                "there is no such file or folder; check the path",
            ));
        }
        let walk = WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter();
        let visible = walk
            .filter_entry(|entry| {
                // The path that was given may itself be `.`, or hidden.
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            })
            .flatten();
        let tests = visible.filter(|entry| {
            entry.file_type().is_file()
                && (entry.depth() == 0 || is_test(&entry.file_name().to_string_lossy()))
        });
        files.extend(tests.map(walkdir::DirEntry::into_path));
    }
    let mut seen = std::collections::BTreeSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}

impl TestFile {
    pub(super) fn read(
        path: &Path,
        find_mod: impl Fn(&Path, &str) -> Option<Arc<ModSource>>,
    ) -> Result<TestFile, Problem> {
        // A path such as `tests/a.test.lua` does not hold its mod's name.
        let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let owner = whole
            .ancestors()
            .filter(|folder| {
                folder
                    .file_name()
                    .is_some_and(|name| name.eq_ignore_ascii_case("tests"))
            })
            .find_map(|tests| {
                let name = tests.parent()?.file_name()?.to_string_lossy();
                let home = tests.parent()?.parent()?;
                Some((home.to_owned(), find_mod(home, &name)?))
            });
        let mut file = TestFile {
            owner,
            ..TestFile::from_script(SourceFile::read(path)?)
        };
        if file
            .source
            .scripts()
            .any(|(_, script)| script.text.contains("require"))
        {
            file.add_neighbours(whole.parent().unwrap_or(&whole));
        }
        Ok(file)
    }

    pub(super) fn from_script(script: Arc<SourceFile>) -> TestFile {
        let mut source = ModSource::empty(TEST_MOD);
        source.files.insert(format!("{ENTRY}.lua"), script.clone());
        TestFile {
            label: script.label.clone(),
            source: Arc::new(source),
            entry: ENTRY.into(),
            owner: None,
        }
    }

    /// Lets the file require the helpers beside it, as `./helper`, and its mod's own files, as
    /// `../util`.
    fn add_neighbours(&mut self, folder: &Path) {
        let source = Arc::make_mut(&mut self.source);
        source
            .files
            .extend(self.owner.iter().flat_map(|(_, owner)| owner.files.clone()));
        for path in entries(folder) {
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            if is_script(&path) && label(&path) != self.label {
                source.files.extend(
                    SourceFile::read(&path)
                        .ok()
                        .map(|helper| (format!("tests/{name}"), helper)),
                );
            }
        }
    }
}
