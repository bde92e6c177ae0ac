//! Rolling loot tables.

use rand_chacha::rand_core::Rng;

use super::mod_data::ModName;
use super::random::Random;
use super::rewards::Reward;
use super::state::State;
use crate::content::{Content, LootEntry, LootId, LootTarget};

/// The game's own tables may form a cycle. A roll that goes this deep yields nothing.
const MAX_NESTED_TABLES: usize = 32;

/// Picks one entry by weight, through any nested tables. The counts along the way multiply.
pub(super) fn roll(content: &Content, mut table: LootId, random: &mut Random) -> Option<Reward> {
    let mut count = 1u32;
    for _ in 0..MAX_NESTED_TABLES {
        let entry = pick(&content.loot(table).entries, random)?;
        count = count.saturating_mul(random.count(entry.min, entry.max));
        match entry.target {
            LootTarget::Item(item) => return Some(Reward { item, count }),
            LootTarget::Table(nested) => table = nested,
            LootTarget::Nothing => return None,
        }
    }
    None
}

fn pick<'a>(entries: &'a [LootEntry], random: &mut Random) -> Option<&'a LootEntry> {
    let mut draw = random.below(entries.iter().map(|entry| u64::from(entry.weight)).sum());
    for entry in entries {
        if draw < entry.weight.into() {
            return Some(entry);
        }
        draw -= u64::from(entry.weight);
    }
    None
}

impl State {
    /// One [`roll`] with the world's random stream.
    pub(crate) fn roll(&mut self, table: LootId) -> Option<Reward> {
        roll(&self.content, table, &mut self.random)
    }

    /// One [`roll`] with a mod's own stream, so that the mod changes nobody else's luck.
    pub(crate) fn roll_for(&mut self, owner: &ModName, table: LootId) -> Option<Reward> {
        let seed = self.mod_data.random(owner, self.random.seed()).next_u64();
        roll(&self.content, table, &mut Random::new(seed))
    }

    pub(crate) fn roll_many(&mut self, table: LootId, rolls: u32) -> Vec<Reward> {
        (0..rolls).filter_map(|_| self.roll(table)).collect()
    }
}
