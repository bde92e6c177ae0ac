//! The `[cluster]` table of `modgrove.toml`.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Address;
use crate::sim::cluster::Shared;

/// What a server without a database is called, unless it is given a name.
pub(crate) const DEFAULT_NAME: &str = "local";
pub(crate) const DEFAULT_QUEUE: u32 = 10_000;
const MAX_NAME_CHARS: usize = 64;
const VARIABLE: &str = "MODGROVE_DATABASE";

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct ClusterSettings {
    #[serde(deserialize_with = "name")]
    pub(crate) name: Option<String>,
    #[serde(deserialize_with = "database")]
    database: Option<Address>,
    pub(crate) share: Vec<Shared>,
    /// How many of one mod's writes may wait.
    pub(crate) queue: u32,
    /// The size of one mod's values and waiting letters.
    pub(crate) database_mib: u32,
}

impl Default for ClusterSettings {
    fn default() -> ClusterSettings {
        ClusterSettings {
            name: None,
            database: None,
            share: Vec::new(),
            queue: DEFAULT_QUEUE,
            database_mib: 1024,
        }
    }
}

impl ClusterSettings {
    /// The database to use. The environment's wins over the file's.
    pub(crate) fn database(&self) -> Result<Option<Address>, String> {
        let variable = std::env::var(VARIABLE).unwrap_or_default();
        let address = match variable.trim() {
            "" => self.database.clone(),
            url => Some(Address::parse(url).map_err(|cause| format!("{VARIABLE}: {cause}"))?),
        };
        if address.is_some() && self.name.is_none() {
            return Err("a server with a database needs a name of its own; \
                add one under [cluster], as in name = \"eu-1\""
                .into());
        }
        Ok(address)
    }
}

/// The error ends a sentence about the name.
pub(crate) fn check_name(name: &str) -> Result<(), String> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    if (1..=MAX_NAME_CHARS).contains(&name.len()) && name.chars().all(is_plain) {
        return Ok(());
    }
    Err(format!(
        "must be 1 to {MAX_NAME_CHARS} letters, digits, dots, dashes or underscores, \
         such as \"eu-1\""
    ))
}

fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    check_name(&name).map_err(D::Error::custom)?;
    Ok(Some(name))
}

fn database<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Address>, D::Error> {
    match String::deserialize(deserializer)?.trim() {
        "" => Ok(None),
        url => Address::parse(url).map(Some).map_err(D::Error::custom),
    }
}
