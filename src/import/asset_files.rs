//! Finding asset files in folders, and reading each as far as its kind.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::asset_type::{Class, item_type};
use super::dat::{self, LineError, Table, Value};
use crate::problem::Problem;
use crate::services::source::is_ignored;
use crate::text;

#[derive(Default)]
pub(super) struct Found {
    pub(super) assets: Vec<AssetPaths>,
    /// TOML content files, in path order within each folder given.
    pub(super) tables: Vec<PathBuf>,
}

pub(super) struct AssetPaths {
    file: PathBuf,
    name: String,
    english: Option<PathBuf>,
}

pub(super) struct AssetFile {
    pub(super) file: PathBuf,
    pub(super) class: Class,
    /// Such as `gun`.
    pub(super) item_type: Option<&'static str>,
    pub(super) name: String,
    pub(super) display_name: Option<String>,
    /// With `Metadata` and `Asset` merged.
    pub(super) table: Table,
}

pub(super) fn find(roots: &[PathBuf], problems: &mut Vec<Problem>) -> Found {
    let mut found = Found::default();
    for root in roots {
        if !root.exists() {
            problems.push(Problem::error(
                root,
                "there is no such content folder; check the path",
            ));
            continue;
        }
        let files = files_under(root, problems);
        found.tables.extend(
            files
                .iter()
                .filter(|file| is_content_file(root, file))
                .cloned(),
        );
        for siblings in files.chunk_by(|a, b| a.parent() == b.parent()) {
            found.assets.extend(assets_among(siblings));
        }
    }
    found
}

/// A file that cannot be read is skipped with a warning, as the game skips it.
pub(super) fn read_all(assets: &[AssetPaths], problems: &mut Vec<Problem>) -> Vec<AssetFile> {
    let mut files = Vec::new();
    for asset in assets {
        match read(asset, problems) {
            Ok(file) => files.extend(file),
            Err(problem) => {
                let message = format!("{}; the asset is skipped", problem.message);
                problems.push(Problem::warning(&problem.file, message));
            }
        }
    }
    files
}

/// Files sort before folders, so those of one folder come together.
fn files_under(root: &Path, problems: &mut Vec<Problem>) -> Vec<PathBuf> {
    let walk = WalkDir::new(root).follow_links(true).sort_by_key(|entry| {
        (
            entry.file_type().is_dir(),
            entry.file_name().to_ascii_lowercase(),
        )
    });
    let mut files = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| entry.file_name() != ".git")
    {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root);
                problems.push(Problem::warning(path, format!("skipped: {error}")));
            }
        }
    }
    files
}

/// The game reads assets from a folder of any name. Our own files are not read from hidden ones.
fn is_content_file(root: &Path, file: &Path) -> bool {
    let inside = file.strip_prefix(root).unwrap_or(file);
    lower_name(file).ends_with(".toml")
        && !inside
            .iter()
            .any(|part| is_ignored(&part.to_string_lossy()))
}

/// The assets among the files of one folder.
fn assets_among(files: &[PathBuf]) -> Vec<AssetPaths> {
    let mut folder = files[0].parent().unwrap_or(Path::new(".")).to_owned();
    // A path such as `.` has no name, and the folder's name decides which file is its asset.
    if folder.file_name().is_none() {
        folder = folder.canonicalize().unwrap_or_default();
    }
    let named = |wanted: &str| files.iter().find(|file| lower_name(file) == wanted);
    let own = lower_name(&folder);
    let main = named(&format!("{own}.asset"))
        .or_else(|| named(&format!("{own}.dat")))
        .or_else(|| named("asset.dat"));
    let is_asset = |file: &&PathBuf| {
        let name = lower_name(file);
        // macOS leaves a `._` twin beside each file of an archive.
        name.ends_with(".asset") && !name.starts_with("._")
    };
    let chosen = match main {
        Some(main) => vec![main],
        None => files.iter().filter(is_asset).collect(),
    };
    let english = named("english.dat");
    let paths = |file: &PathBuf| {
        let name = if lower_name(file) == "asset.dat" {
            folder.file_name()
        } else {
            file.file_stem()
        };
        AssetPaths {
            name: name.unwrap_or_default().to_string_lossy().into(),
            file: file.clone(),
            english: english.cloned(),
        }
    };
    chosen.into_iter().map(paths).collect()
}

/// Gives nothing for a type that Modgrove has no use for.
fn read(asset: &AssetPaths, problems: &mut Vec<Problem>) -> Result<Option<AssetFile>, Problem> {
    let (mut table, mistake) = read_table(&asset.file)?;
    // A class under `Metadata` wins over a `Type` under `Asset`, so this keeps their order.
    let mut types = Vec::new();
    let root_type = text_of(&table, "type");
    for section in ["metadata", "asset"] {
        if let Some(Value::Table(inner)) = table.remove(section).map(|entry| entry.value) {
            types.extend(text_of(&inner, "type"));
            table.extend(inner);
        }
    }
    types.extend(root_type);
    let Some(class) = types.first().and_then(|name| Class::of(name)) else {
        return Ok(None);
    };
    // The game has thousands of objects, and only its wells and pumps matter here.
    if class == Class::Object && !table.contains_key("interactability") {
        return Ok(None);
    }
    if let Some((line, message)) = mistake {
        problems.push(Problem::warning(&asset.file, message).at_line(line));
    }
    let english = asset
        .english
        .as_deref()
        .and_then(|file| read_table(file).ok());
    Ok(Some(AssetFile {
        file: asset.file.clone(),
        class,
        item_type: types.iter().rev().find_map(|name| item_type(name)),
        name: asset.name.clone(),
        display_name: english.and_then(|(english, _)| text_of(&english, "name")),
        table,
    }))
}

fn text_of(table: &Table, key: &str) -> Option<String> {
    match &table.get(key)?.value {
        Value::Text(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
        _ => None,
    }
}

/// Old assets are often in a Windows code page. Their keys are ASCII, so they read well enough.
fn read_table(file: &Path) -> Result<(Table, Option<LineError>), Problem> {
    let bytes = text::read_bytes(file)?;
    // A byte-order mark makes `decode` strict, but one bad byte must not cost the asset.
    let text = text::decode(&bytes)
        .unwrap_or_else(|_| encoding_rs::WINDOWS_1252.decode(&bytes).0.into_owned());
    if text.contains('\0') {
        return Err(Problem::error(file, "this is not a text file"));
    }
    Ok(dat::parse(&text))
}

fn lower_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
