//! What a manifest asks for: other mods, and a version of Modgrove.

use std::collections::BTreeMap;

use semver::{Version, VersionReq};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::{Table, Value};

use super::source::{SourceFile, is_valid_name};
use crate::problem::Problem;
use crate::toml_file::line_of;

pub(crate) type Dependencies = BTreeMap<String, VersionReq>;

/// Reads a version, where "1" and "1.2" stand for 1.0.0 and 1.2.0.
pub(crate) fn parse_version(text: &str) -> Option<Version> {
    let mut endings = ["", ".0", ".0.0"].iter();
    endings.find_map(|ending| Version::parse(&format!("{}{ending}", text.trim())).ok())
}

/// Unlike in Cargo, `*` takes pre-releases too.
pub(crate) fn allows(range: &VersionReq, version: &Version) -> bool {
    *range == VersionReq::STAR || range.matches(version)
}

/// Each is a range, or a table with a `version` and a `source`.
pub(super) fn dependencies<'de, D: Deserializer<'de>>(from: D) -> Result<Dependencies, D::Error> {
    let table = Table::deserialize(from).map_err(|_| {
        D::Error::custom("expected mods with their versions, such as { economy = \"^1\" }")
    })?;
    let mut ranges = Dependencies::new();
    for (name, value) in table {
        let range = range_of(&name, &value).map_err(D::Error::custom)?;
        ranges.insert(name.to_lowercase(), range);
    }
    Ok(ranges)
}

/// Where `modgrove add` gets each required mod that says so.
pub(super) fn sources(manifest: &Table) -> BTreeMap<String, String> {
    let mut sources = BTreeMap::new();
    let depends = manifest.get("depends").and_then(Value::as_table);
    for (name, value) in depends.into_iter().flatten() {
        if let Some(source) = value.get("source").and_then(Value::as_str) {
            sources.insert(name.to_lowercase(), source.to_owned());
        }
    }
    sources
}

/// Ask this first: a mod for a newer Modgrove may have keys that this one would call mistakes.
pub(super) fn check_modgrove(manifest: &Table, file: &SourceFile) -> Result<(), Problem> {
    let Some(written) = manifest.get("modgrove").and_then(Value::as_str) else {
        return Ok(());
    };
    // Later versions run what earlier ones did, so a plain version is the oldest that will do.
    let range = match parse_version(written) {
        Some(oldest) => VersionReq::parse(&format!(">={oldest}")),
        None => VersionReq::parse(written),
    };
    let this = parse_version(env!("CARGO_PKG_VERSION")).expect("Cargo checks the version");
    let message = match range {
        Ok(range) if allows(&range, &this) => return Ok(()),
        Ok(range) => format!(
            "this mod needs Modgrove {range}, and this is {this}; \
             change to such a Modgrove, or to another version of the mod"
        ),
        Err(_) => format!("{written:?} is not a version of Modgrove; write one like \"{this}\""),
    };
    Err(Problem::error(&file.label, message).at_line(line_of(&file.text, &["modgrove"])))
}

fn range_of(name: &str, value: &Value) -> Result<VersionReq, String> {
    let range = match value {
        Value::String(range) => range,
        Value::Table(table) if is_well_formed(table) && is_valid_name(name) => {
            table.get("version").and_then(Value::as_str).unwrap_or("*")
        }
        _ => {
            return Err(format!(
                "expected mods with their versions, such as {{ economy = \"^1\" }} or \
                 {{ bank = {{ version = \"^1\", source = \"URL\" }} }}, but {name} is neither"
            ));
        }
    };
    VersionReq::parse(range).map_err(|_| {
        format!(
            "{range:?} is not a version range for {name}; \
             write one like \"^1\", \">=1.2, <3\" or \"*\""
        )
    })
}

fn is_well_formed(dependency: &Table) -> bool {
    let mut entries = dependency.iter();
    entries.all(|(key, value)| matches!(key.as_str(), "version" | "source") && value.is_str())
}
