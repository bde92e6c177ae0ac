//! `modgrove storage export` and `import`

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use serde_json::Value;

use super::Outcome;
use super::output::say_lines;
use super::write::create;
use crate::folder::{Folder, Sources};
use crate::problem::Problem;
use crate::services::source::{find, is_valid_name};
use crate::services::stored_json;
use crate::sim::mod_data::ModName;
use crate::store::mod_storage::{self, Entries};
use crate::text::{self, counted, did_you_mean};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
    /// The server's folder
    #[arg(long, global = true, value_name = "DIR", default_value = ".")]
    dir: PathBuf,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Writes a mod's storage as one JSON object; the server may be running
    Export {
        #[arg(value_name = "MOD")]
        name: String,
        /// A new file [default: standard output]
        file: Option<PathBuf>,
    },
    /// Sets the keys of a JSON object in a mod's storage, all or none; stop the server first
    Import {
        #[arg(value_name = "MOD")]
        name: String,
        file: PathBuf,
        /// Also deletes the keys that the file lacks
        #[arg(long)]
        replace: bool,
    },
}

pub(super) fn run(args: &Args) -> Outcome {
    let folder = Folder::new(&args.dir, Sources::default())?;
    let (Action::Export { name, .. } | Action::Import { name, .. }) = &args.action;
    let name = ModName::from(name.to_lowercase());
    let stored = mod_storage::read(&folder.path("data"))?.remove(&name);
    let mods = find(&folder.mods_dir());
    // A mod that has been removed still has its data.
    if !is_valid_name(&name) || stored.is_none() && !mods.contains_key(&*name) {
        bail!(
            "there is no mod {name:?}{}",
            did_you_mean(&name, mods.keys())
        );
    }
    match &args.action {
        Action::Export { file, .. } => export(&stored.unwrap_or_default(), file.as_deref()),
        Action::Import { file, replace, .. } => import(&folder, &name, file, *replace),
    }
}

fn export(entries: &Entries, file: Option<&Path>) -> Outcome {
    let mut lines = Vec::new();
    for (key, value) in entries {
        lines.push(format!(
            "\n  {}: {}",
            Value::from(key.as_str()),
            stored_json::encode(value)
        ));
    }
    let json = format!("{{{}\n}}\n", lines.join(","));
    let Some(file) = file else {
        // Not `say!`, which ignores errors: an export that is cut short must fail.
        let mut output = std::io::stdout();
        let written = output
            .write_all(json.as_bytes())
            .and_then(|()| output.flush());
        written.context("the export could not be written")?;
        return Ok(true);
    };
    ensure!(
        create(file, json.as_bytes())?,
        "{} exists already; choose a new file",
        file.display()
    );
    say_lines(&format!(
        "Wrote {} to {}",
        counted(entries.len(), "key"),
        file.display()
    ));
    Ok(true)
}

fn import(folder: &Folder, name: &ModName, file: &Path, replace: bool) -> Outcome {
    let limits = folder.settings()?.limits;
    let refuse = |cause: String| Problem::error(file, format!("{cause}; nothing was imported"));
    let incoming = stored_json::decode_entries(&text::read(file)?).map_err(refuse)?;
    let keys = counted(incoming.len(), "key");
    let edit = |entries: &mut Entries| {
        // Measured before clearing, so that storage over its limit may be replaced by less.
        let before = bytes(entries);
        if replace {
            entries.clear();
        }
        for (key, value) in incoming {
            stored_json::check_entry(&key, &value, &limits).map_err(refuse)?;
            entries.insert(key, Arc::new(value));
        }
        stored_json::check_growth(before, bytes(entries), &limits).map_err(refuse)
    };
    let backup = mod_storage::change(&folder.path("data"), name, edit)?;
    say_lines(&format!("Imported {keys} into {name}."));
    if let Some(backup) = backup {
        say_lines(&format!("The save as it was is in {}", backup.display()));
    }
    Ok(true)
}

fn bytes(entries: &Entries) -> usize {
    entries
        .iter()
        .map(|(key, value)| key.len() + value.bytes())
        .sum()
}
