//! What mods keep in the world: storage, named timers and random streams.
//!
//! It lives beside the entities so that one save holds both, in agreement. Every write goes through
//! `touch`, which marks the row for the next save and, during a trial, remembers how to undo it.

mod rankings;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use self::rankings::Rankings;
use super::data::Data;
use super::server_data::{SERVER_SPACE, Term, is_rank_key};
use super::table::{FOLLOWERS, Follower};

pub(crate) type ModName = Arc<str>;

/// A number that has not been given before. Caches compare these, and nothing else depends on them.
pub(crate) fn new_edition() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Default)]
pub(crate) struct ModData {
    ranks_edition: u64,
    spaces: BTreeMap<ModName, Space>,
    /// By [`Follower`]; `None` until that follower asks, so that rows are not collected for ever.
    dirty: [Option<BTreeSet<ModKey>>; FOLLOWERS],
    undo: Option<BTreeMap<ModKey, Option<ModRow>>>,
}

/// Names one saved row.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ModKey {
    Storage(ModName, String),
    Timer(ModName, TimerKey),
    Random(ModName),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ModRow {
    Storage(Arc<Data>),
    Timer(NamedTimer),
    Random(Box<ChaCha8Rng>),
}

/// The tick a timer is due, and its place among its mod's timers for that tick.
pub(crate) type TimerKey = (u64, u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct NamedTimer {
    pub(crate) name: String,
    pub(crate) data: Arc<Data>,
}

#[derive(Clone, Default)]
struct Space {
    storage: BTreeMap<Arc<str>, Arc<Data>>,
    rankings: Rankings,
    timers: BTreeMap<TimerKey, NamedTimer>,
    random: Option<Box<ChaCha8Rng>>,
    /// The size of the storage, the timers' data, and the bans and ranks that the mod has made.
    bytes: usize,
}

impl ModData {
    pub(crate) fn get(&self, owner: &str, key: &str) -> Option<&Arc<Data>> {
        self.spaces.get(owner)?.storage.get(key)
    }

    /// Stores a value; nil deletes the key.
    pub(crate) fn set(&mut self, owner: &ModName, key: &str, value: Data) {
        let row = (value != Data::Nil).then(|| ModRow::Storage(Arc::new(value)));
        self.write(ModKey::Storage(owner.clone(), key.to_owned()), row);
    }

    /// The entries whose key starts with `prefix`, in key order.
    pub(crate) fn entries<'a>(
        &'a self,
        owner: &str,
        prefix: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a Data)> + use<'a> {
        self.entries_after(owner, prefix, None)
    }

    /// The same, leaving out those up to the key `after`.
    pub(crate) fn entries_after<'a>(
        &'a self,
        owner: &str,
        prefix: &'a str,
        after: Option<&'a str>,
    ) -> impl Iterator<Item = (&'a str, &'a Data)> + use<'a> {
        let start = match after {
            Some(after) if after >= prefix => Bound::Excluded(after),
            _ => Bound::Included(prefix),
        };
        let from = (start, Bound::Unbounded);
        let entries = self
            .spaces
            .get(owner)
            .into_iter()
            .flat_map(move |space| space.storage.range::<str, _>(from));
        entries
            .map(|(key, value)| (&**key, &**value))
            .take_while(move |(key, _)| key.starts_with(prefix))
    }

    /// The `count` highest numbers under a prefix, or in a field of the tables there, with their
    /// keys.
    pub(crate) fn top(
        &mut self,
        owner: &str,
        prefix: &str,
        field: Option<&str>,
        count: usize,
    ) -> Vec<(String, f64)> {
        let Some(space) = self.spaces.get_mut(owner) else {
            return Vec::new();
        };
        let stored = space
            .storage
            .range::<str, _>((Bound::Included(prefix), Bound::Unbounded))
            .take_while(|(key, _)| key.starts_with(prefix))
            .map(|(key, value)| (key, &**value));
        let top = space.rankings.top(prefix, field, stored).take(count);
        top.map(|(key, score)| (key.to_owned(), score)).collect()
    }

    /// Changes whenever a saved rank does.
    pub(crate) fn ranks_edition(&self) -> u64 {
        self.ranks_edition
    }

    pub(crate) fn bytes(&self, owner: &str) -> usize {
        self.spaces.get(owner).map_or(0, |space| space.bytes)
    }

    /// A mod's named timers, soonest first.
    pub(crate) fn timers(&self, owner: &str) -> &BTreeMap<TimerKey, NamedTimer> {
        static NONE: BTreeMap<TimerKey, NamedTimer> = BTreeMap::new();
        self.spaces.get(owner).map_or(&NONE, |space| &space.timers)
    }

    pub(crate) fn add_timer(&mut self, owner: &ModName, due: u64, timer: NamedTimer) {
        let last = self
            .timers(owner)
            .range((due, 0)..=(due, u32::MAX))
            .next_back();
        let place = last.map_or(0, |((_, place), _)| place.saturating_add(1));
        self.write(
            ModKey::Timer(owner.clone(), (due, place)),
            Some(ModRow::Timer(timer)),
        );
    }

    pub(crate) fn remove_timer(&mut self, owner: &ModName, key: TimerKey) {
        self.write(ModKey::Timer(owner.clone(), key), None);
    }

    /// The mod's own random stream, which depends only on the world's seed and the mod's name.
    pub(crate) fn random(&mut self, owner: &ModName, seed: u64) -> &mut ChaCha8Rng {
        // The caller is about to draw, which changes the saved stream.
        self.touch(&ModKey::Random(owner.clone()));
        self.spaces
            .entry(owner.clone())
            .or_default()
            .random
            .get_or_insert_with(|| {
                let key = Sha256::new()
                    .chain_update(seed.to_le_bytes())
                    .chain_update(owner.as_bytes())
                    .finalize();
                Box::new(ChaCha8Rng::from_seed(key.into()))
            })
    }

    pub(crate) fn reseed(&mut self, owner: &ModName, seed: u64) {
        self.write(
            ModKey::Random(owner.clone()),
            Some(ModRow::Random(Box::new(ChaCha8Rng::seed_from_u64(seed)))),
        );
    }

    /// Starts remembering writes, until [`Self::end_trial`] keeps or undoes them.
    pub(crate) fn begin_trial(&mut self) {
        self.undo = Some(BTreeMap::new());
    }

    pub(crate) fn end_trial(&mut self, keep: bool) {
        // Taken first, so that the writes below are not remembered in their turn.
        let undo = self.undo.take().unwrap_or_default();
        if keep {
            return;
        }
        for (key, row) in undo {
            self.write(key, row);
        }
    }

    /// The rows written since the last call; `None` is a deletion. The first call starts the
    /// tracking.
    pub(crate) fn take_dirty(&mut self, follower: Follower) -> Vec<(ModKey, Option<ModRow>)> {
        let keys = self.dirty[follower as usize]
            .replace(BTreeSet::new())
            .unwrap_or_default();
        keys.into_iter()
            .map(|key| {
                let row = self.row(&key);
                (key, row)
            })
            .collect()
    }

    /// Every row, in a fixed order.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (ModKey, ModRow)> {
        self.spaces.iter().flat_map(|(owner, space)| {
            let storage = space.storage.iter();
            let storage = storage.map(|(key, value)| {
                (
                    ModKey::Storage(owner.clone(), key.to_string()),
                    ModRow::Storage(value.clone()),
                )
            });
            let timers = space.timers.iter().map(|(key, timer)| {
                (
                    ModKey::Timer(owner.clone(), *key),
                    ModRow::Timer(timer.clone()),
                )
            });
            let random = space.random.iter().map(|stream| {
                (
                    ModKey::Random(owner.clone()),
                    ModRow::Random(stream.clone()),
                )
            });
            storage.chain(timers).chain(random)
        })
    }

    /// Sets or deletes one row. Restoring a save is writing its rows.
    pub(crate) fn write(&mut self, key: ModKey, row: Option<ModRow>) {
        self.touch(&key);
        // The old and the new row may have different payers, as when one mod replaces another's
        // ban.
        if let Some(old) = self.row(&key) {
            *self.bytes_of_payer(&key, &old) -= old.bytes(&key);
        }
        if let Some(new) = &row {
            *self.bytes_of_payer(&key, new) += new.bytes(&key);
        }
        let space = self.spaces.entry(key.owner().clone()).or_default();
        match (key, row) {
            (ModKey::Storage(owner, key), row) => {
                if *owner == *SERVER_SPACE && is_rank_key(&key) {
                    self.ranks_edition = new_edition();
                }
                let value = match row {
                    Some(ModRow::Storage(value)) => Some(value),
                    _ => None,
                };
                space.store(&key, value);
            }
            (ModKey::Timer(_, key), Some(ModRow::Timer(timer))) => {
                space.timers.insert(key, timer);
            }
            (ModKey::Timer(_, key), _) => {
                space.timers.remove(&key);
            }
            (ModKey::Random(_), Some(ModRow::Random(stream))) => space.random = Some(stream),
            (ModKey::Random(_), _) => space.random = None,
        }
    }

    /// The count that a row goes into: its owner's, or that of the mod that had the server store
    /// it.
    fn bytes_of_payer(&mut self, key: &ModKey, row: &ModRow) -> &mut usize {
        let payer = match row {
            ModRow::Storage(value) if **key.owner() == *SERVER_SPACE => Term::of(value).payer,
            _ => None,
        };
        let payer = payer.map_or_else(|| key.owner().clone(), ModName::from);
        &mut self.spaces.entry(payer).or_default().bytes
    }

    fn touch(&mut self, key: &ModKey) {
        for dirty in self.dirty.iter_mut().flatten() {
            // Looking first saves copying the key of a row that is written again and again.
            if !dirty.contains(key) {
                dirty.insert(key.clone());
            }
        }
        if let Some(mut undo) = self.undo.take() {
            // Only a trial's first write to a row finds the value to go back to.
            undo.entry(key.clone()).or_insert_with(|| self.row(key));
            self.undo = Some(undo);
        }
    }

    fn row(&self, key: &ModKey) -> Option<ModRow> {
        match key {
            ModKey::Storage(owner, key) => self.get(owner, key).cloned().map(ModRow::Storage),
            ModKey::Timer(owner, key) => self.timers(owner).get(key).cloned().map(ModRow::Timer),
            ModKey::Random(owner) => self.spaces.get(owner)?.random.clone().map(ModRow::Random),
        }
    }
}

impl Space {
    fn store(&mut self, key: &str, value: Option<Arc<Data>>) {
        // A key that is known keeps its `Arc`, which the rankings share.
        let (key, old) = match self.storage.get_key_value(key) {
            Some((key, old)) => (key.clone(), Some(&**old)),
            None => (key.into(), None),
        };
        self.rankings.update(&key, old, value.as_deref());
        match value {
            Some(value) => self.storage.insert(key, value),
            None => self.storage.remove(&key),
        };
    }
}

impl ModKey {
    fn owner(&self) -> &ModName {
        let (ModKey::Storage(owner, _) | ModKey::Timer(owner, _) | ModKey::Random(owner)) = self;
        owner
    }
}

impl ModRow {
    fn bytes(&self, key: &ModKey) -> usize {
        match (key, self) {
            (ModKey::Storage(_, key), ModRow::Storage(value)) => key.len() + value.bytes(),
            (ModKey::Timer(..), ModRow::Timer(timer)) => timer.name.len() + timer.data.bytes(),
            _ => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_undone_trial_restores_every_row_and_the_size() {
        let mut data = ModData::default();
        let kits = ModName::from("kits");
        data.set(&kits, "kept", Data::Number(1.0));
        let rows = data.rows().collect::<Vec<_>>();
        let bytes = data.bytes("kits");
        data.begin_trial();
        data.set(&kits, "kept", Data::text("overwritten"));
        data.set(&kits, "new", Data::Bool(true));
        data.add_timer(
            &kits,
            5,
            NamedTimer {
                name: "ring".into(),
                data: Arc::default(),
            },
        );
        data.random(&kits, 1);
        data.end_trial(false);
        assert_eq!(
            (data.rows().collect::<Vec<_>>(), data.bytes("kits")),
            (rows, bytes)
        );
    }

    #[test]
    fn a_deleted_key_is_a_dirty_row_without_a_value() {
        let mut data = ModData::default();
        let kits = ModName::from("kits");
        data.set(&kits, "key", Data::Number(1.0));
        data.take_dirty(Follower::Store);
        data.set(&kits, "key", Data::Nil);
        assert_eq!(
            data.take_dirty(Follower::Store),
            [(ModKey::Storage(kits, "key".into()), None)]
        );
        assert_eq!(data.take_dirty(Follower::Store), []);
    }
}
