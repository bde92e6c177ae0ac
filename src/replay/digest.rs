//! The numbers by which a replay knows that it is still as recorded.
//!
//! They cover only the kinds of entity and the fields that the recording's Modgrove had.

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::fields::Fields;
use crate::sim::ids::{Handle, Kind};
use crate::sim::rows::{Key, Row};
use crate::sim::state::State;

/// What a recording can see of a world.
#[derive(Clone)]
pub(super) struct Lens {
    pub(super) fields: Fields,
    kinds: Vec<Kind>,
}

/// The sum of every row's hash. It follows the changes, so a tick costs only what it has changed.
#[derive(Clone, Default)]
pub(super) struct RunningHash {
    /// By the hash of the row's key.
    rows: FxHashMap<u64, u64>,
    pub(super) sum: u64,
}

impl Lens {
    /// The header among a recording's first rows lists the kinds that there were.
    pub(super) fn new(fields: Fields, first_rows: &[(Key, Row)]) -> Lens {
        let last_ids = first_rows.iter().find_map(|(_, row)| match row {
            Row::Header(header) => Some(&header.last_ids),
            _ => None,
        });
        let kinds = last_ids.into_iter().flatten().map(|last| last.kind);
        Lens {
            fields,
            kinds: kinds.collect(),
        }
    }

    /// Format 1 hashed a list of rows, in which `None` is a deletion.
    pub(super) fn hash_list(&self, rows: impl IntoIterator<Item = (Key, Option<Row>)>) -> u64 {
        let mut hasher = Sha256::new();
        let mut bytes = Vec::new();
        for (key, row) in rows {
            if self.sees(&key) {
                self.encode(&key, row, &mut bytes);
                hasher.update(&bytes);
            }
        }
        first_word(&hasher.finalize())
    }

    fn sees(&self, key: &Key) -> bool {
        match key {
            Key::Entity(handle) => self.kinds.contains(&handle.kind),
            _ => true,
        }
    }

    fn encode(&self, key: &Key, mut row: Option<Row>, bytes: &mut Vec<u8>) {
        // The header has a last id for every kind, also those added since the recording.
        if let Some(Row::Header(header)) = &mut row {
            let last_of = |kind: &Kind| header.last_ids.iter().find(|last| last.kind == *kind);
            let seen: Vec<Handle> = self.kinds.iter().filter_map(last_of).copied().collect();
            header.last_ids = seen;
        }
        let row = row.as_ref().map(|row| self.fields.of(row));
        bytes.clear();
        rmp_serde::encode::write(bytes, &(key, row)).expect("a row can be written to memory");
    }
}

impl RunningHash {
    pub(super) fn of(state: &State, lens: &Lens) -> RunningHash {
        // These two only repeat the recording's inputs, and nothing marks their changes.
        let is_tracked = |(key, _): &(Key, Row)| !matches!(key, Key::Assets | Key::Site);
        let rows = state.rows().filter(is_tracked);
        let mut hash = RunningHash::default();
        hash.update(lens, rows.map(|(key, row)| (key, Some(row))));
        hash
    }

    /// Takes in rows that may have changed, where `None` is a deletion.
    pub(super) fn update(
        &mut self,
        lens: &Lens,
        rows: impl IntoIterator<Item = (Key, Option<Row>)>,
    ) {
        let mut bytes = Vec::new();
        for (key, row) in rows {
            if !lens.sees(&key) {
                continue;
            }
            lens.encode(&key, None, &mut bytes);
            let key_hash = first_word(&Sha256::digest(&bytes));
            let old = self.rows.remove(&key_hash).unwrap_or(0);
            self.sum = self.sum.wrapping_sub(old);
            if row.is_some() {
                lens.encode(&key, row, &mut bytes);
                let new = first_word(&Sha256::digest(&bytes));
                self.rows.insert(key_hash, new);
                self.sum = self.sum.wrapping_add(new);
            }
        }
    }
}

fn first_word(hash: &[u8]) -> u64 {
    u64::from_be_bytes(*hash.first_chunk().expect("a hash has 32 bytes"))
}
