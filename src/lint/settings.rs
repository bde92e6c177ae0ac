//! `config.name`: whether the mod has such a setting.

use std::collections::{BTreeMap, BTreeSet};

use toml::{Table, Value};

use super::members::Access;
use super::ty::Ty;
use super::walker::{Usage, Walker};
use crate::services::source::{MANIFEST, ModSource};
use crate::text::{did_you_mean, nearest};

const MAX_DEPTH: usize = 8;

/// The keys of each table of settings, by the table's path.
#[derive(Default)]
pub(super) struct Settings(BTreeMap<Vec<String>, BTreeSet<String>>);

impl Settings {
    /// `None` for a mod that declares no settings, and so takes any.
    pub(super) fn of(source: &ModSource) -> Option<Settings> {
        let manifest: Table = source.files.get(MANIFEST)?.text.parse().ok()?;
        let mut settings = Settings::default();
        settings.add(Vec::new(), manifest.get("config")?.as_table()?);
        if let Some(schema) = manifest.get("schema").and_then(Value::as_table) {
            settings.add_schema(&[], schema);
        }
        let operators = source.config.as_ref().map(|file| file.text.parse());
        if let Some(Ok(table)) = operators {
            settings.add(Vec::new(), &table);
        }
        Some(settings)
    }

    fn add(&mut self, path: Vec<String>, table: &Table) {
        for (key, value) in table {
            if let Some(inner) = value.as_table().filter(|_| path.len() < MAX_DEPTH) {
                self.add([&path[..], std::slice::from_ref(key)].concat(), inner);
            }
        }
        self.0
            .entry(path)
            .or_default()
            .extend(table.keys().cloned());
    }

    /// A schema may name settings that have no default, by dotted keys or nested tables.
    fn add_schema(&mut self, outer: &[String], schema: &Table) {
        for (dotted, rule) in schema {
            let Some(rule) = rule.as_table().filter(|_| outer.len() < MAX_DEPTH) else {
                continue;
            };
            let mut path = outer.to_vec();
            for key in dotted.split('.').take(MAX_DEPTH) {
                self.0
                    .entry(path.clone())
                    .or_default()
                    .insert(key.to_owned());
                path.push(key.to_owned());
            }
            self.add_schema(&path, rule);
        }
    }
}

impl Walker<'_> {
    pub(super) fn setting(&mut self, path: &[String], access: Access<'_>) -> Ty {
        let Access { name, token, usage } = access;
        if usage == Usage::Write {
            self.warn(token, |_| {
                "config is read-only; copy the setting to a local".into()
            });
            return Ty::Unknown;
        }
        let settings = self.surroundings.settings.as_ref();
        let Some(keys) = settings.and_then(|settings| settings.0.get(path)) else {
            return Ty::Unknown;
        };
        let path = [path, &[name.to_owned()]].concat();
        if keys.contains(name) {
            return Ty::Config(path);
        }
        // An operator may add keys to an inner table, so there only a near miss is a typo.
        let is_top = path.len() == 1;
        if is_top || self.may_search() && nearest(name, keys).is_some() {
            self.warn(token, |_| {
                let mut hint = did_you_mean(name, keys);
                if hint.is_empty() {
                    hint = format!("; give it a default under [config] in {MANIFEST}");
                }
                format!("unknown setting {:?}{hint}", path.join("."))
            });
        }
        Ty::Unknown
    }
}
