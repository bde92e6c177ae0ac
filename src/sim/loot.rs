//! Rolling loot tables.

use super::rewards::Reward;
use super::state::State;
use crate::content::{LootId, LootTarget};

/// The game's own tables may form a cycle. A roll that goes this deep yields nothing.
const MAX_NESTED_TABLES: usize = 32;

impl State {
    /// Picks one entry by weight, through any nested tables. The counts along the way multiply.
    pub(crate) fn roll(&mut self, mut table: LootId) -> Option<Reward> {
        let mut count = 1u32;
        for _ in 0..MAX_NESTED_TABLES {
            let entries = &self.content.loot(table).entries;
            let mut pick = self
                .random
                .below(entries.iter().map(|entry| u64::from(entry.weight)).sum());
            let entry = entries.iter().find(|entry| {
                let found = pick < entry.weight.into();
                pick = pick.saturating_sub(entry.weight.into());
                found
            })?;
            count = count.saturating_mul(self.random.count(entry.min, entry.max));
            match entry.target {
                LootTarget::Item(item) => return Some(Reward { item, count }),
                LootTarget::Table(nested) => table = nested,
                LootTarget::Nothing => return None,
            }
        }
        None
    }

    pub(crate) fn roll_many(&mut self, table: LootId, rolls: u32) -> Vec<Reward> {
        (0..rolls).filter_map(|_| self.roll(table)).collect()
    }
}
