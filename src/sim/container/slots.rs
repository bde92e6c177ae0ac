//! Numbered slots that hold stacks. Which of them are in use is for their owner to say.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Stack;
use crate::content::{Content, ItemId};

/// No stack in it is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Slots(BTreeMap<u16, Stack>);

impl Slots {
    pub(crate) const fn new() -> Slots {
        Slots(BTreeMap::new())
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (u16, &Stack)> {
        self.0.iter().map(|(slot, stack)| (*slot, stack))
    }

    pub(crate) fn get(&self, slot: u16) -> Option<&Stack> {
        self.0.get(&slot)
    }

    /// The caller may change anything but the item and count.
    pub(crate) fn get_mut(&mut self, slot: u16) -> Option<&mut Stack> {
        self.0.get_mut(&slot)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn count(&self, item: ItemId) -> u32 {
        self.count_matching(|stack| stack.item == item)
    }

    pub(crate) fn count_matching(&self, suits: impl Fn(&Stack) -> bool) -> u32 {
        let stacks = self.0.values().filter(|stack| suits(stack));
        stacks.map(|stack| stack.count).fold(0, u32::saturating_add)
    }

    /// Whether every item has a definition or a placeholder.
    pub(crate) fn are_known_to(&self, content: &Content) -> bool {
        self.0
            .values()
            .all(|stack| stack.item.index() < content.items.len())
    }

    /// How many like `stack` would fit in the `usable` slots.
    pub(crate) fn room(
        &self,
        stack: &Stack,
        stack_size: u32,
        usable: impl Iterator<Item = u16>,
    ) -> u32 {
        usable
            .map(|slot| self.room_in(slot, stack, stack_size))
            .fold(0, u32::saturating_add)
    }

    /// Tops up like stacks, then fills empty slots. Returns how many did not fit.
    pub(crate) fn add(
        &mut self,
        stack: &Stack,
        stack_size: u32,
        usable: impl Iterator<Item = u16>,
    ) -> u32 {
        let (filled, empty): (Vec<_>, Vec<_>) = usable.partition(|slot| self.0.contains_key(slot));
        let mut left = stack.count;
        for slot in filled.into_iter().chain(empty) {
            let count = left.min(self.room_in(slot, stack, stack_size));
            if count > 0 {
                self.0
                    .entry(slot)
                    .or_insert_with(|| stack.with_count(0))
                    .count += count;
                left -= count;
            }
        }
        left
    }

    /// Takes up to `count` from one slot.
    pub(crate) fn remove(&mut self, slot: u16, count: u32) -> Option<Stack> {
        let there = self.0.get_mut(&slot)?;
        let taken = there.with_count(count.min(there.count));
        there.count -= taken.count;
        if there.count == 0 {
            self.0.remove(&slot);
        }
        Some(taken)
    }

    pub(crate) fn swap(&mut self, a: u16, b: u16) {
        let from_a = self.0.remove(&a);
        let from_b = self.0.remove(&b);
        self.0.extend(from_a.map(|stack| (b, stack)));
        self.0.extend(from_b.map(|stack| (a, stack)));
    }

    fn room_in(&self, slot: u16, stack: &Stack, stack_size: u32) -> u32 {
        match self.get(slot) {
            None => stack_size,
            // A stack may be over the size, if content has lowered that.
            Some(there) if there.is_like(stack) => stack_size.saturating_sub(there.count),
            Some(_) => 0,
        }
    }
}
