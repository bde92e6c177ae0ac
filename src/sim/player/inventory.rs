//! A bounded set of slots: the hotbar, then equipment, then the backpack.
//!
//! The selected slot always holds something. Items go into equipment only when moved there.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::content::ItemId;
use crate::sim::water::WaterType;

pub(crate) const HOTBAR: Range<u8> = 0..8;
/// Active without being selected.
pub(crate) const EQUIPMENT: Range<u8> = 8..10;
pub(crate) const BACKPACK: Range<u8> = 10..42;
const FULL_QUALITY: u8 = 100;

/// Items that are alike in every way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stack {
    pub(crate) item: ItemId,
    pub(crate) count: u32,
    pub(crate) quality: u8,
    pub(crate) water: WaterType,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inventory {
    slots: BTreeMap<u8, Stack>,
    selected: Option<u8>,
}

/// The slot and item in a player's hand.
pub(crate) type Held = Option<(u8, ItemId)>;

impl Stack {
    pub(crate) fn new(item: ItemId, count: u32) -> Stack {
        Stack {
            item,
            count,
            quality: FULL_QUALITY,
            water: WaterType::Empty,
        }
    }
}

impl Inventory {
    pub(crate) fn slots(&self) -> impl Iterator<Item = (u8, &Stack)> {
        self.slots.iter().map(|(slot, stack)| (*slot, stack))
    }

    pub(crate) fn get(&self, slot: u8) -> Option<&Stack> {
        self.slots.get(&slot)
    }

    /// The caller may change the quality and water, but not the item or count.
    pub(crate) fn get_mut(&mut self, slot: u8) -> Option<&mut Stack> {
        self.slots.get_mut(&slot)
    }

    pub(crate) fn selected(&self) -> Option<u8> {
        self.selected
    }

    pub(crate) fn in_hand(&self) -> Option<&Stack> {
        self.get(self.selected?)
    }

    pub(crate) fn held(&self) -> Held {
        Some((self.selected?, self.in_hand()?.item))
    }

    pub(crate) fn count(&self, item: ItemId) -> u32 {
        self.slots
            .values()
            .filter(|stack| stack.item == item)
            .fold(0, |sum, stack| sum.saturating_add(stack.count))
    }

    /// The first slot that holds the item, the hand before the rest.
    pub(crate) fn find(&self, item: ItemId) -> Option<u8> {
        self.selected
            .into_iter()
            .chain(self.slots.keys().copied())
            .find(|slot| self.slots[slot].item == item)
    }

    /// How many like `stack` would fit.
    pub(crate) fn room(&self, stack: Stack, stack_size: u32) -> u32 {
        let free = |slot| {
            self.get(slot)
                .map_or(stack_size, |there| there.room_for(stack, stack_size))
        };
        HOTBAR
            .chain(BACKPACK)
            .map(free)
            .fold(0, u32::saturating_add)
    }

    /// Tops up like stacks, then fills empty slots. Returns how many did not fit.
    pub(super) fn add(&mut self, stack: Stack, stack_size: u32) -> u32 {
        let mut left = stack.count;
        for (_, there) in self
            .slots
            .iter_mut()
            .filter(|(slot, _)| !EQUIPMENT.contains(slot))
        {
            let moved = left.min(there.room_for(stack, stack_size));
            (there.count, left) = (there.count + moved, left - moved);
        }
        for slot in HOTBAR.chain(BACKPACK) {
            if left > 0 && !self.slots.contains_key(&slot) {
                let count = left.min(stack_size);
                self.slots.insert(slot, Stack { count, ..stack });
                left -= count;
            }
        }
        left
    }

    /// Takes up to `count` from one slot.
    pub(super) fn remove(&mut self, slot: u8, count: u32) -> Option<Stack> {
        let there = self.slots.get_mut(&slot)?;
        let taken = Stack {
            count: count.min(there.count),
            ..*there
        };
        there.count -= taken.count;
        if there.count == 0 {
            self.slots.remove(&slot);
            self.select(self.selected);
        }
        Some(taken)
    }

    /// Takes all of `count` or nothing, from the last slot first and from the hand last.
    pub(super) fn take(&mut self, item: ItemId, mut count: u32) -> bool {
        if self.count(item) < count {
            return false;
        }
        let mut slots: Vec<_> = self
            .slots()
            .filter(|(_, stack)| stack.item == item)
            .map(|(slot, _)| slot)
            .collect();
        slots.sort_by_key(|&slot| (Some(slot) == self.selected, std::cmp::Reverse(slot)));
        for slot in slots {
            count -= self.remove(slot, count).map_or(0, |taken| taken.count);
        }
        true
    }

    pub(super) fn select(&mut self, slot: Option<u8>) {
        self.selected = slot.filter(|slot| self.slots.contains_key(slot));
    }

    pub(super) fn swap(&mut self, from: u8, to: u8) {
        let moved = [
            (to, self.slots.remove(&from)),
            (from, self.slots.remove(&to)),
        ];
        self.slots.extend(
            moved
                .into_iter()
                .filter_map(|(slot, stack)| Some((slot, stack?))),
        );
        self.select(self.selected.filter(|&slot| slot != from && slot != to));
    }

    /// A slot in `range` that holds the item, moved there if need be.
    pub(super) fn bring(&mut self, item: ItemId, range: Range<u8>) -> Option<u8> {
        let slot = self.find(item)?;
        if range.contains(&slot) {
            return Some(slot);
        }
        let to = range
            .clone()
            .find(|slot| !self.slots.contains_key(slot))
            .unwrap_or(range.end - 1);
        self.swap(slot, to);
        Some(to)
    }
}

impl Stack {
    fn room_for(&self, other: Stack, stack_size: u32) -> u32 {
        if *self
            == (Stack {
                count: self.count,
                ..other
            })
        {
            stack_size.saturating_sub(self.count)
        } else {
            0
        }
    }
}
