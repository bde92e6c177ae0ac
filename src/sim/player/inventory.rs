//! A player's slots: the hotbar, then equipment, then the backpack.
//!
//! The selected slot always holds something. Items go into equipment only when moved there.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::content::ItemId;
use crate::sim::container::{Slots, Stack};

pub(crate) const HOTBAR: Range<u8> = 0..8;
/// Active without being selected.
pub(crate) const EQUIPMENT: Range<u8> = 8..10;
pub(crate) const BACKPACK: Range<u8> = 10..42;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inventory {
    slots: Slots,
    selected: Option<u8>,
}

/// The slot and item in a player's hand.
pub(crate) type Held = Option<(u8, ItemId)>;

impl Inventory {
    pub(crate) fn contents(&self) -> &Slots {
        &self.slots
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = (u8, &Stack)> {
        self.slots.iter().map(|(slot, stack)| (slot as u8, stack))
    }

    pub(crate) fn get(&self, slot: u8) -> Option<&Stack> {
        self.slots.get(slot.into())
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
        self.slots.count(item)
    }

    /// The first slot that holds the item, the hand before the rest.
    pub(crate) fn find(&self, item: ItemId) -> Option<u8> {
        if self.in_hand().is_some_and(|stack| stack.item == item) {
            return self.selected;
        }
        let (slot, _) = self.slots().find(|(_, stack)| stack.item == item)?;
        Some(slot)
    }

    /// Changes the slots, and lets go of the selected one if that empties it.
    pub(in crate::sim) fn change<T>(&mut self, change: impl FnOnce(&mut Slots) -> T) -> T {
        let result = change(&mut self.slots);
        self.select(self.selected);
        result
    }

    pub(super) fn select(&mut self, slot: Option<u8>) {
        self.selected = slot.filter(|&slot| self.get(slot).is_some());
    }

    pub(super) fn swap(&mut self, from: u8, to: u8) {
        self.slots.swap(from.into(), to.into());
        self.select(self.selected.filter(|&slot| slot != from && slot != to));
    }

    /// A slot in `range` that holds the item, moved there if need be.
    pub(super) fn bring(&mut self, item: ItemId, range: Range<u8>) -> Option<u8> {
        let slot = self.find(item)?;
        if range.contains(&slot) {
            return Some(slot);
        }
        let free = range.clone().find(|&slot| self.get(slot).is_none());
        // In a full range, the last slot's item changes places with it, so nothing is lost.
        let to = free.unwrap_or(range.end - 1);
        self.swap(slot, to);
        Some(to)
    }
}
