//! Content files, and how they are laid over existing content.
//!
//! Layers given together are declared first and merged afterwards, so they can refer to each other
//! in any order.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::blueprint::BlueprintPatch;
use super::catalog::{Catalog, written_id};
use super::item::ItemPatch;
use super::loot::LootPatch;
use super::patch::Asset;
use super::resource::{NodePatch, ResourcePatch};
use super::{AssetInfo, AssetRef, Content, LootId, LootTable};
use crate::problem::Problem;
use crate::toml_file::{self, BadValue, MAX_MISTAKES};

/// One content file, checked for shape but not yet for what it refers to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layer {
    label: String,
    /// Kept to find line numbers; empty if there was no file.
    text: String,
    sections: Sections,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Sections {
    items: BTreeMap<String, ItemPatch>,
    resources: BTreeMap<String, ResourcePatch>,
    nodes: BTreeMap<String, NodePatch>,
    loot: BTreeMap<String, LootPatch>,
    blueprints: BTreeMap<String, BlueprintPatch>,
}

impl Layer {
    /// Reads TOML text. `file` is only for messages.
    pub fn parse(file: impl AsRef<Path>, text: &str) -> Result<Self, Problem> {
        let sections = toml_file::parse(&file, text)?;
        Ok(Self {
            label: file.as_ref().display().to_string(),
            text: text.to_owned(),
            sections,
        })
    }

    /// Adds every mistake of shape to `problems`, and keeps the rest for further checks.
    pub(crate) fn salvage(file: impl AsRef<Path>, text: &str, problems: &mut Vec<Problem>) -> Self {
        let sections = toml_file::salvage(&file, text, problems);
        Self {
            label: file.as_ref().display().to_string(),
            text: text.to_owned(),
            sections,
        }
    }

    /// Reads a table of the same shape as a content file.
    pub(crate) fn from_table(label: &str, table: toml::Table) -> Result<Self, Problem> {
        Ok(Self {
            label: label.to_owned(),
            text: String::new(),
            sections: toml_file::from_table(label, table)?,
        })
    }

    fn problem(&self, section: &str, name: &str, bad: BadValue) -> Problem {
        let placed = bad.under(name).under(section);
        placed
            .with_path_in_message()
            .locate(&self.label, &self.text)
    }
}

impl Content {
    /// This content with `layer` merged onto it. Existing ids keep their meaning.
    pub fn extended(&self, layer: &Layer) -> Result<Self, Problem> {
        self.extended_by(std::slice::from_ref(layer))
    }

    /// This content with `layers` merged onto it in order, or at least one problem.
    pub fn extended_all(&self, layers: &[Layer]) -> Result<Self, Vec<Problem>> {
        // The one extra shows that there are more, and gives way to a line that says so.
        self.merged(layers, MAX_MISTAKES + 1)
            .map_err(|mut problems| {
                if let Some(next) = problems.get_mut(MAX_MISTAKES) {
                    *next = toml_file::too_many_mistakes(&next.file);
                }
                problems
            })
    }

    /// The same, but it stops at the first problem. A running server wants no more.
    pub(crate) fn extended_by(&self, layers: &[Layer]) -> Result<Self, Problem> {
        self.merged(layers, 1)
            .map_err(|mut problems| problems.swap_remove(0))
    }

    fn merged(&self, layers: &[Layer], max_problems: usize) -> Result<Self, Vec<Problem>> {
        let mut merger = Merger {
            content: self.clone(),
            layers,
            problems: Vec::new(),
            max_problems,
        };
        let items = merger.declare("items", |all| &all.items, |content| &mut content.items);
        let resources = merger.declare(
            "resources",
            |all| &all.resources,
            |content| &mut content.resources,
        );
        let nodes = merger.declare("nodes", |all| &all.nodes, |content| &mut content.nodes);
        let loot = merger.declare("loot", |all| &all.loot, |content| &mut content.loot);
        let blueprints = merger.declare(
            "blueprints",
            |all| &all.blueprints,
            |content| &mut content.blueprints,
        );
        merger.merge(&items);
        merger.merge(&resources);
        merger.merge(&nodes);
        merger.merge(&loot);
        merger.merge(&blueprints);

        merger.refuse_cycles(&loot);
        if merger.problems.is_empty() {
            Ok(merger.content)
        } else {
            Err(merger.problems)
        }
    }
}

struct Merger<'a> {
    content: Content,
    layers: &'a [Layer],
    problems: Vec<Problem>,
    /// Each problem costs a search for a suggestion and another reading of its file.
    max_problems: usize,
}

/// The definitions of one kind that have an id and wait to be merged.
struct Declared<'a, T: Asset> {
    section: &'static str,
    catalog: fn(&mut Content) -> &mut Catalog<T>,
    entries: Vec<Entry<'a, T>>,
}

struct Entry<'a, T: Asset> {
    layer: &'a Layer,
    name: &'a str,
    patch: &'a T::Patch,
    index: u32,
}

impl<'a> Merger<'a> {
    fn has_given_up(&self) -> bool {
        self.problems.len() >= self.max_problems
    }

    fn refuse_cycles(&mut self, loot: &Declared<'_, LootTable>) {
        if self.has_given_up() {
            return;
        }
        let tables = loot
            .entries
            .iter()
            .map(|entry| LootId::from_index(entry.index))
            .collect();
        let Some((table, message)) = self.content.find_loot_cycle(&tables) else {
            return;
        };
        // The last layer that names the table is blamed, as later entries replace earlier ones.
        if let Some(entry) = loot
            .entries
            .iter()
            .rfind(|entry| entry.index == table.index())
        {
            let cycle = BadValue::new(message);
            self.problems
                .push(entry.layer.problem(loot.section, entry.name, cycle));
        }
    }

    fn declare<T: Asset>(
        &mut self,
        section: &'static str,
        patches: fn(&Sections) -> &BTreeMap<String, T::Patch>,
        catalog: fn(&mut Content) -> &mut Catalog<T>,
    ) -> Declared<'a, T> {
        let mut entries = Vec::new();
        for layer in self.layers {
            for (name, patch) in patches(&layer.sections) {
                if self.has_given_up() {
                    break;
                }
                match declare(catalog(&mut self.content), name, patch) {
                    Ok(index) => entries.push(Entry {
                        layer,
                        name,
                        patch,
                        index,
                    }),
                    Err(bad) => self.problems.push(layer.problem(section, name, bad)),
                }
            }
        }
        Declared {
            section,
            catalog,
            entries,
        }
    }

    fn merge<T: Asset>(&mut self, declared: &Declared<'_, T>) {
        for entry in &declared.entries {
            if self.has_given_up() {
                break;
            }
            // Merged on a copy, because its references are looked up in the content that holds it.
            let mut asset = (declared.catalog)(&mut self.content)
                .get(entry.index)
                .clone();
            match asset.merge(entry.patch, &self.content) {
                Ok(()) => *(declared.catalog)(&mut self.content).get_mut(entry.index) = asset,
                Err(bad) => {
                    self.problems
                        .push(entry.layer.problem(declared.section, entry.name, bad))
                }
            }
        }
    }
}

/// Finds or makes the definition that `name` stands for, and sets its identity keys.
fn declare<T: Asset>(
    catalog: &mut Catalog<T>,
    name: &str,
    patch: &T::Patch,
) -> Result<u32, BadValue> {
    if name.is_empty() || name.contains(char::is_control) {
        return Err(BadValue::new(
            "a name cannot be empty or hold control characters",
        ));
    }
    let identity = T::identity(patch);
    let by_guid = identity
        .guid
        .map_or(Ok(None), |guid| catalog.try_find(AssetRef::Guid(guid)))
        .map_err(BadValue::new)?;
    let existing = match by_guid {
        Some(index) => Some(index),
        // A name that spells an id or a GUID picks out an asset, and never makes one.
        None if written_id(name).is_some() => {
            Some(catalog.find(name.into()).map_err(BadValue::new)?)
        }
        None => catalog.try_find(name.into()).map_err(BadValue::new)?,
    };
    let mut asset = existing.map_or_else(T::default, |index| catalog.get(index).clone());
    let info = asset.info_mut();
    if existing.is_none() {
        *info = AssetInfo::named(name);
    } else if written_id(name).is_none()
        && !catalog
            .matching(name.into())
            .any(|index| Some(index) == existing)
    {
        // Its GUID found the asset under another name, so this one becomes an alias.
        if !matches!(catalog.try_find(name.into()), Ok(None)) {
            let message = format!(
                "this GUID belongs to \"{}\", but \"{name}\" is another {}",
                info.name,
                T::KIND
            );
            return Err(BadValue::new(message).under("guid"));
        }
        info.aliases.push(name.to_owned());
    }
    if let Some(id) = identity.id
        && let Ok(Some(owner)) = catalog.try_find(id.into())
        && Some(owner) != existing
    {
        let owner = &catalog.get(owner).info().name;
        return Err(BadValue::new(format!(
            "id {id} already belongs to \"{owner}\"; pick another"
        ))
        .under("id"));
    }
    info.id = identity.id.or(info.id);
    info.guid = identity.guid.or(info.guid);
    if let Some(display_name) = identity.display_name {
        info.display_name.clone_from(display_name);
    }
    if let Some(tags) = identity.tags {
        info.tags.clone_from(tags);
    }
    let placeholder = || {
        let keys = identity
            .guid
            .map(AssetRef::Guid)
            .into_iter()
            .chain([name.into()]);
        keys.flat_map(|key| catalog.matching(key))
            .find(|&index| catalog.get(index).info().missing)
    };
    // Taking a placeholder's slot brings to life the entities that already hold its id.
    let slot = existing.or_else(placeholder);
    Ok(catalog.set(slot, asset))
}
