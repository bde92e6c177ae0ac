//! Weighted, nested loot tables.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::align::Renumbering;
use super::patch::{Field, Reference, ordered};
use super::{Content, ItemId, LootId};
use crate::toml_file::BadValue;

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

/// A table on the trail of a search for cycles.
struct Step {
    table: LootId,
    next_entry: usize,
    /// The depth of the deepest suspect on the trail up to here.
    last_suspect: usize,
}

enum Visit {
    Open { depth: usize },
    Finished,
}

impl Content {
    /// One of `suspects` that contains itself, and a sentence that shows how.
    ///
    /// A cycle among other tables is passed over: the game's own files may have one.
    pub(super) fn find_loot_cycle(&self, suspects: &BTreeSet<LootId>) -> Option<(LootId, String)> {
        let mut visits = FxHashMap::default();
        for &start in suspects {
            visits.insert(start, Visit::Open { depth: 0 });
            // A stack of its own, so that a long chain of tables cannot overflow the thread's.
            let mut trail = vec![Step {
                table: start,
                next_entry: 0,
                last_suspect: 0,
            }];
            while let Some(step) = trail.last_mut() {
                let Some(entry) = self.loot(step.table).entries.get(step.next_entry) else {
                    visits.insert(step.table, Visit::Finished);
                    trail.pop();
                    continue;
                };
                step.next_entry += 1;
                let LootTarget::Table(child) = entry.target else {
                    continue;
                };
                let mut last_suspect = step.last_suspect;
                match visits.get(&child) {
                    // The cycle starts at `depth`, and counts only if a suspect is on it.
                    Some(&Visit::Open { depth }) if depth <= last_suspect => {
                        let cycle: Vec<_> = trail[depth..].iter().map(|step| step.table).collect();
                        let culprit = cycle.iter().find(|table| suspects.contains(table))?;
                        return Some((*culprit, self.describe_cycle(&cycle)));
                    }
                    Some(_) => {}
                    None => {
                        if suspects.contains(&child) {
                            last_suspect = trail.len();
                        }
                        visits.insert(child, Visit::Open { depth: trail.len() });
                        trail.push(Step {
                            table: child,
                            next_entry: 0,
                            last_suspect,
                        });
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
    fn resolve(&self, content: &Content) -> Result<LootEntry, BadValue> {
        let target = match (&self.item, &self.table) {
            (Some(_), Some(_)) => {
                return Err(BadValue::new(
                    "an entry takes \"item\" or \"table\", not both",
                ));
            }
            (Some(item), None) => content.find_item(item.as_asset()).map(LootTarget::Item),
            (None, Some(table)) => content.find_loot(table.as_asset()).map(LootTarget::Table),
            (None, None) => Ok(LootTarget::Nothing),
        };
        let min = self.min.unwrap_or(1);
        let max = self.max.unwrap_or(1);
        ordered("", min, max)?;
        Ok(LootEntry {
            target: target.map_err(BadValue::new)?,
            weight: self.weight.unwrap_or(1),
            min,
            max,
        })
    }
}

impl Field for Vec<LootEntry> {
    type Patch = Vec<EntryPatch>;

    fn merge(&mut self, patch: &Self::Patch, content: &Content) -> Result<(), BadValue> {
        let entries = patch
            .iter()
            .zip(1..)
            .map(|(entry, place)| entry.resolve(content).map_err(|bad| bad.under(place)));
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
