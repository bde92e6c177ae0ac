//! Finding asset files in folders, and reading each as far as its kind.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::dat::{self, Table, Value};
use crate::problem::Problem;
use crate::services::source::is_ignored;
use crate::text;

#[derive(Default)]
pub(super) struct Found {
    pub(super) assets: Vec<Place>,
    /// TOML content files, in path order within each folder given.
    pub(super) tables: Vec<PathBuf>,
}

pub(super) struct Place {
    file: PathBuf,
    name: String,
    english: Option<PathBuf>,
    under_items: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    Item,
    Resource,
    Spawn,
}

pub(super) struct AssetFile {
    pub(super) file: PathBuf,
    pub(super) class: Class,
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
        // Files sort before folders, so those of one folder come together.
        let walk = WalkDir::new(root).follow_links(true).sort_by_key(|entry| {
            (
                entry.file_type().is_dir(),
                entry.file_name().to_ascii_lowercase(),
            )
        });
        let mut files = Vec::new();
        for entry in walk.into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !is_ignored(&entry.file_name().to_string_lossy())
        }) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => problems.push(Problem::warning(
                    error.path().unwrap_or(root),
                    format!("skipped: {error}"),
                )),
            }
        }
        found.tables.extend(
            files
                .iter()
                .filter(|file| lower_name(file).ends_with(".toml"))
                .cloned(),
        );
        found.assets.extend(
            files
                .chunk_by(|a, b| a.parent() == b.parent())
                .flat_map(|files| places(root, files)),
        );
    }
    found
}

/// A file that cannot be read is skipped with a warning, as the game skips it.
pub(super) fn read_all(places: &[Place], problems: &mut Vec<Problem>) -> Vec<AssetFile> {
    let skipped = |problem: Problem| {
        Problem::warning(
            &problem.file,
            format!("{}; the asset is skipped", problem.message),
        )
        .at_line(problem.line)
    };
    places
        .iter()
        .filter_map(|place| {
            read(place)
                .map_err(|problem| problems.push(skipped(problem)))
                .ok()?
        })
        .collect()
}

fn places(root: &Path, files: &[PathBuf]) -> Vec<Place> {
    let folder = files[0].parent().unwrap_or(root);
    let folder = if folder.file_name().is_some() {
        folder.to_owned()
    } else {
        folder.canonicalize().unwrap_or_default()
    };
    let named = |wanted: &str| files.iter().find(|file| lower_name(file) == wanted);
    let own = lower_name(&folder);
    let main = [
        format!("{own}.asset"),
        format!("{own}.dat"),
        "asset.dat".into(),
    ]
    .iter()
    .find_map(|name| named(name));
    let chosen = main.map_or_else(
        || {
            files
                .iter()
                .filter(|file| lower_name(file).ends_with(".asset"))
                .collect()
        },
        |main| vec![main],
    );
    let inside = folder
        .strip_prefix(root.parent().unwrap_or(root))
        .unwrap_or(&folder);
    let place = |file: &PathBuf| Place {
        name: if lower_name(file) == "asset.dat" {
            folder.file_name()
        } else {
            file.file_stem()
        }
        .unwrap_or_default()
        .to_string_lossy()
        .into(),
        file: file.clone(),
        english: named("english.dat").cloned(),
        under_items: inside.iter().any(|part| part.eq_ignore_ascii_case("items")),
    };
    chosen.into_iter().map(place).collect()
}

fn read(place: &Place) -> Result<Option<AssetFile>, Problem> {
    let mut table = read_table(&place.file)?;
    for section in ["metadata", "asset"] {
        if let Some(Value::Table(inner)) = table.remove(section).map(|entry| entry.value) {
            // The class under `Metadata` wins over a `Type` under `Asset`.
            let class = table.get("type").filter(|_| section == "asset").cloned();
            table.extend(inner);
            table.extend(class.map(|class| ("type".to_owned(), class)));
        }
    }
    let text = |table: &Table, key| match table.get(key).map(|entry| &entry.value) {
        Some(Value::Text(text)) => Some(text.trim().to_owned()),
        _ => None,
    };
    let kind = text(&table, "type").unwrap_or_default().to_lowercase();
    let kind = kind.split(',').next().unwrap_or_default().trim();
    let class = match kind.strip_prefix("sdg.unturned.").unwrap_or(kind) {
        "resource" | "resourceasset" => Class::Resource,
        "spawn" | "spawnasset" => Class::Spawn,
        kind if kind.starts_with("item") && kind.ends_with("asset") => Class::Item,
        _ if place.under_items || table.contains_key("size_x") => Class::Item,
        _ => return Ok(None),
    };
    let display_name = place
        .english
        .as_deref()
        .and_then(|file| text(&read_table(file).ok()?, "name"))
        .filter(|name| !name.is_empty());
    Ok(Some(AssetFile {
        file: place.file.clone(),
        class,
        name: place.name.clone(),
        display_name,
        table,
    }))
}

/// Old assets are often in a Windows code page. Their keys are ASCII, so they read well enough.
fn read_table(file: &Path) -> Result<Table, Problem> {
    let bytes = text::read_bytes(file)?;
    let text = text::decode(&bytes)
        .unwrap_or_else(|_| encoding_rs::WINDOWS_1252.decode(&bytes).0.into_owned());
    if text.contains('\0') {
        return Err(Problem::error(file, "this is not a text file"));
    }
    dat::parse(&text).map_err(|(line, message)| Problem::error(file, message).at_line(line))
}

fn lower_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
