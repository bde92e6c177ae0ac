//! Weighted, nested loot tables.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::align::Renumbering;
use super::patch::{Field, Flaw, Reference, ordered};
use super::{Content, ItemId, LootId};

/// A message names this many tables of a cycle.
const MAX_NAMED_TABLES: usize = 12;

definition! {
    /// One roll picks one entry, by weight.
    asset "loot table" LootTable, LootPatch {
        /// May be empty, or weigh nothing; a roll then yields nothing.
        entries: Vec<LootEntry> = Vec::new(),
    }
}

/// One outcome of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LootEntry {
    /// What it yields.
    pub target: LootTarget,
    /// Its share of the table's total weight.
    pub weight: u32,
    /// The smallest count.
    pub min: u32,
    /// The largest count, inclusive.
    pub max: u32,
}

/// What a loot entry yields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LootTarget {
    /// An item.
    Item(ItemId),
    /// A roll of another table.
    Table(LootId),
    /// Nothing.
    Nothing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EntryPatch {
    item: Option<Reference>,
    table: Option<Reference>,
    weight: Option<u32>,
    min: Option<u32>,
    max: Option<u32>,
}

impl Content {
    /// A table reachable from `starts` that contains itself, and a sentence that shows how.
    pub(crate) fn find_loot_cycle(
        &self,
        starts: impl IntoIterator<Item = LootId>,
    ) -> Option<(LootId, String)> {
        let mut is_finished = FxHashMap::default();
        for start in starts {
            let mut trail = vec![(start, self.loot(start).entries.iter())];
            is_finished.insert(start, false);
            while let Some((table, entries)) = trail.last_mut() {
                match entries.next().map(|entry| entry.target) {
                    Some(LootTarget::Table(child)) => match is_finished.get(&child) {
                        Some(true) => {}
                        Some(false) => {
                            let cycle = trail
                                .iter()
                                .map(|(id, _)| *id)
                                .skip_while(|&id| id != child);
                            return Some((child, self.describe_cycle(&cycle.collect::<Vec<_>>())));
                        }
                        None => {
                            is_finished.insert(child, false);
                            trail.push((child, self.loot(child).entries.iter()));
                        }
                    },
                    Some(_) => {}
                    None => {
                        is_finished.insert(*table, true);
                        trail.pop();
                    }
                }
            }
        }
        None
    }

    fn describe_cycle(&self, cycle: &[LootId]) -> String {
        let name = |id: &LootId| self.loot(*id).info.name.as_str();
        let skipped = (cycle.len() > MAX_NAMED_TABLES).then_some("...");
        let names = cycle
            .iter()
            .take(MAX_NAMED_TABLES)
            .map(name)
            .chain(skipped)
            .chain(cycle.first().map(name));
        format!(
            "loot tables form a cycle ({}); remove one of these links",
            names.collect::<Vec<_>>().join(" -> ")
        )
    }
}

impl EntryPatch {
    fn resolve(&self, content: &Content) -> Result<LootEntry, Flaw> {
        let target = match (&self.item, &self.table) {
            (Some(_), Some(_)) => {
                return Err(Flaw::new("an entry takes \"item\" or \"table\", not both"));
            }
            (Some(item), None) => content.find_item(item.as_asset()).map(LootTarget::Item),
            (None, Some(table)) => content.find_loot(table.as_asset()).map(LootTarget::Table),
            (None, None) => Ok(LootTarget::Nothing),
        };
        let (min, max) = (self.min.unwrap_or(1), self.max.unwrap_or(1));
        ordered("", min, max)?;
        Ok(LootEntry {
            target: target.map_err(Flaw::new)?,
            weight: self.weight.unwrap_or(1),
            min,
            max,
        })
    }
}

impl Field for Vec<LootEntry> {
    type Patch = Vec<EntryPatch>;

    fn merge(&mut self, patch: &Self::Patch, content: &Content) -> Result<(), Flaw> {
        let entries = patch
            .iter()
            .zip(1..)
            .map(|(entry, place)| entry.resolve(content).map_err(|flaw| flaw.under(place)));
        *self = entries.collect::<Result<_, _>>()?;
        Ok(())
    }

    fn renumber(&mut self, ids: &Renumbering) {
        for entry in self {
            match &mut entry.target {
                LootTarget::Item(item) => *item = ids.item(*item),
                LootTarget::Table(_) | LootTarget::Nothing => {}
            }
        }
    }
}
