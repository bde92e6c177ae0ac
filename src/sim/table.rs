//! The container of every kind of entity.
//!
//! Ids count up from 1 and are never reused. Iteration is in id order. Once somebody reads changes,
//! every mutable access marks its row, so no rule can forget to.
//!
//! A save shares its rows with the table. One is copied only if it is written while the save still
//! holds it, so the copying is spread over the ticks that follow.

use std::marker::PhantomData;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ids::Entity;

/// Rows lie side by side in pages, so the page index of a million rows still fits the processor's
/// cache.
const PAGE_ROWS: u64 = 256;

/// Who asks which rows have changed. Each has its own marks.
#[derive(Clone, Copy)]
pub(crate) enum Follower {
    Store,
    Clients,
    Recorder,
}

pub(crate) const FOLLOWERS: usize = 3;

#[derive(Clone)]
pub(crate) struct Table<I, T> {
    pages: FxHashMap<u64, Page<T>>,
    len: usize,
    last_id: u64,
    /// By [`Follower`]; `None` until that follower asks, since nothing would ever empty it.
    dirty: [Option<FxHashSet<u64>>; FOLLOWERS],
    key: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self {
            pages: FxHashMap::default(),
            len: 0,
            last_id: 0,
            dirty: Default::default(),
            key: PhantomData,
        }
    }
}

impl<I: Entity, T: Clone> Table<I, T> {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn get(&self, id: I) -> Option<&T> {
        let (page, slot) = locate(id.number());
        self.pages.get(&page)?.rows.get(slot)?.get()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, id: I) -> Option<&mut T> {
        let (page, slot) = locate(id.number());
        let row = self.pages.get_mut(&page)?.rows.get_mut(slot)?.get_mut()?;
        for dirty in self.dirty.iter_mut().flatten() {
            dirty.insert(id.number());
        }
        Some(row)
    }

    /// The row as it is now, whatever is written later.
    pub(crate) fn share(&mut self, id: I) -> Option<Arc<T>> {
        let (page, slot) = locate(id.number());
        self.pages.get_mut(&page)?.rows.get_mut(slot)?.share()
    }

    /// Adds a row under a new id.
    pub(crate) fn insert(&mut self, row: T) -> I {
        let id = I::from_number(self.last_id + 1);
        self.put(id, row);
        id
    }

    /// Adds or replaces the row with this id.
    pub(crate) fn put(&mut self, id: I, row: T) {
        let (page, slot) = locate(id.number());
        let page = self.pages.entry(page).or_insert_with(|| Page {
            rows: Vec::new(),
            live: 0,
        });
        if page.rows.len() <= slot {
            page.rows.resize_with(slot + 1, || Slot::Empty);
        }
        let old = std::mem::replace(&mut page.rows[slot], Slot::Own(row));
        if matches!(old, Slot::Empty) {
            page.live += 1;
            self.len += 1;
        }
        self.reserve_ids(id.number());
        self.mark(id.number());
    }

    pub(crate) fn remove(&mut self, id: I) -> Option<T> {
        let (number, slot) = locate(id.number());
        let page = self.pages.get_mut(&number)?;
        let row = page.rows.get_mut(slot)?.take()?;
        page.live -= 1;
        // Ids are never reused, so empty pages would pile up.
        if page.live == 0 {
            self.pages.remove(&number);
        }
        self.len -= 1;
        self.mark(id.number());
        Some(row)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        // The pages are in hash order, which must not reach the rules or a state hash.
        let mut pages: Vec<_> = self.pages.iter().collect();
        pages.sort_unstable_by_key(|&(number, _)| number);
        pages.into_iter().flat_map(|(number, page)| {
            (number * PAGE_ROWS..)
                .zip(&page.rows)
                .filter_map(|(id, row)| Some((I::from_number(id), row.get()?)))
        })
    }

    pub(crate) fn ids(&self) -> Vec<I> {
        self.iter().map(|(id, _)| id).collect()
    }

    /// The highest id ever given out.
    pub(crate) fn last_id(&self) -> u64 {
        self.last_id
    }

    /// Keeps ids up to `last` from being given out.
    pub(crate) fn reserve_ids(&mut self, last: u64) {
        self.last_id = self.last_id.max(last);
    }

    /// The ids changed or removed since the last call, in order. The first call starts the marking.
    pub(crate) fn take_dirty(&mut self, follower: Follower) -> Vec<u64> {
        let mut ids: Vec<_> = self.dirty[follower as usize]
            .replace(FxHashSet::default())
            .into_iter()
            .flatten()
            .collect();
        ids.sort_unstable();
        ids
    }

    /// Has clients told of a row that is as it was, but looks different.
    pub(crate) fn mark_for_clients(&mut self, id: I) {
        if let Some(dirty) = &mut self.dirty[Follower::Clients as usize] {
            dirty.insert(id.number());
        }
    }

    fn mark(&mut self, id: u64) {
        for dirty in self.dirty.iter_mut().flatten() {
            dirty.insert(id);
        }
    }
}

#[derive(Clone)]
struct Page<T> {
    rows: Vec<Slot<T>>,
    live: u32,
}

#[derive(Clone)]
enum Slot<T> {
    Empty,
    Own(T),
    Shared(Arc<T>),
}

impl<T: Clone> Slot<T> {
    #[inline]
    fn get(&self) -> Option<&T> {
        match self {
            Slot::Own(row) => Some(row),
            Slot::Shared(row) => Some(row),
            Slot::Empty => None,
        }
    }

    /// A row that has been saved once is likely to be again, so it stays behind its pointer.
    #[inline]
    fn get_mut(&mut self) -> Option<&mut T> {
        match self {
            Slot::Own(row) => Some(row),
            Slot::Shared(row) => Some(Arc::make_mut(row)),
            Slot::Empty => None,
        }
    }

    fn take(&mut self) -> Option<T> {
        match std::mem::replace(self, Slot::Empty) {
            Slot::Own(row) => Some(row),
            Slot::Shared(row) => Some(Arc::unwrap_or_clone(row)),
            Slot::Empty => None,
        }
    }

    fn share(&mut self) -> Option<Arc<T>> {
        if let Slot::Shared(row) = self {
            return Some(row.clone());
        }
        let row = Arc::new(self.take()?);
        *self = Slot::Shared(row.clone());
        Some(row)
    }
}

fn locate(id: u64) -> (u64, usize) {
    (id / PAGE_ROWS, (id % PAGE_ROWS) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::ids::DropId;

    #[test]
    fn ids_are_never_reused_and_come_in_order() {
        let mut table = Table::<DropId, u64>::default();
        for value in 1..=1000 {
            assert_eq!(table.insert(value), DropId(value));
        }
        for id in (2..=1000).filter(|&id| id != 700) {
            assert_eq!(table.remove(DropId(id)), Some(id));
        }
        assert_eq!(table.insert(0), DropId(1001));
        assert_eq!(
            (table.ids(), table.len(), table.pages.len()),
            ([1, 700, 1001].map(DropId).into(), 3, 3)
        );
    }

    #[test]
    fn a_shared_row_stays_as_it_was() {
        let mut table = Table::<DropId, u64>::default();
        let id = table.insert(1);
        let first = table.share(id);
        *table.get_mut(id).unwrap() = 2;
        let second = table.share(id);
        assert_eq!(table.remove(id), Some(2));
        assert_eq!([first, second], [1, 2].map(|row| Some(Arc::new(row))));
        assert_eq!(table.share(id), None);
    }

    #[test]
    fn only_writes_mark_rows() {
        let mut table = Table::<DropId, &str>::default();
        let [read, written, removed] = ["a", "b", "c"].map(|row| table.insert(row));
        assert!(table.take_dirty(Follower::Store).is_empty());
        table.get(read);
        table.remove(removed);
        table.get_mut(written);
        table.get_mut(DropId(99));
        assert_eq!(table.take_dirty(Follower::Store), [written.0, removed.0]);
        assert!(table.take_dirty(Follower::Store).is_empty());
    }
}
