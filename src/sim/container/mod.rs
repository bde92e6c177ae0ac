//! Whatever holds items.

mod slots;
mod stack;
mod transfer;

pub(crate) use self::slots::Slots;
pub(crate) use self::stack::{FULL_QUALITY, Stack};
pub(crate) use self::transfer::{Source, Target};
use super::ids::PlayerId;
use super::player::Inventory;
use super::state::State;
use crate::content::ItemId;

/// Names a set of slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holder {
    Player(PlayerId),
}

impl State {
    pub(crate) fn slots_of(&self, holder: Holder) -> Option<&Slots> {
        match holder {
            Holder::Player(id) => Some(self.players.get(id)?.inventory.contents()),
        }
    }

    /// How many like `stack` would fit.
    pub(crate) fn room_in(&self, holder: Holder, stack: &Stack) -> u32 {
        let stack_size = self.content.item(stack.item).stack_size();
        let slots = self.slots_of(holder);
        slots.map_or(0, |slots| {
            slots.room(stack, stack_size, self.usable_slots(holder))
        })
    }

    /// Adds what fits, and returns how many did not.
    pub(crate) fn put_in(&mut self, holder: Holder, stack: &Stack) -> u32 {
        let stack_size = self.content.item(stack.item).stack_size();
        let usable = self.usable_slots(holder);
        let left = self.change_slots(holder, |slots| slots.add(stack, stack_size, usable));
        left.unwrap_or(stack.count)
    }

    /// Takes up to `count` from one slot.
    pub(crate) fn take_slot(&mut self, holder: Holder, slot: u16, count: u32) -> Option<Stack> {
        self.change_slots(holder, |slots| slots.remove(slot, count))?
    }

    /// Takes all of `count` or nothing, from the last slot first and from the hand last.
    pub(crate) fn take_from(
        &mut self,
        holder: Holder,
        item: ItemId,
        count: u32,
    ) -> Option<Vec<Stack>> {
        let slots = self.slots_of(holder)?;
        if slots.count(item) < count {
            return None;
        }
        let holding = slots.iter().rev().filter(|(_, stack)| stack.item == item);
        let mut order: Vec<u16> = holding.map(|(slot, _)| slot).collect();
        order.sort_by_key(|&slot| Some(slot) == self.hand_of(holder));

        let mut taken = Vec::new();
        let mut wanted = count;
        for slot in order {
            if wanted > 0
                && let Some(stack) = self.take_slot(holder, slot, wanted)
            {
                wanted -= stack.count;
                taken.push(stack);
            }
        }
        Some(taken)
    }

    /// Every change to any slots passes through here.
    pub(crate) fn change_slots<T>(
        &mut self,
        holder: Holder,
        change: impl FnOnce(&mut Slots) -> T,
    ) -> Option<T> {
        match holder {
            Holder::Player(id) => Some(self.rearrange(id, |inventory| inventory.change(change))),
        }
    }

    /// The slots that new items may go to, in the order that they are filled.
    fn usable_slots(&self, holder: Holder) -> impl Iterator<Item = u16> + use<> {
        match holder {
            Holder::Player(_) => Inventory::usable_slots(),
        }
    }

    fn hand_of(&self, holder: Holder) -> Option<u16> {
        match holder {
            Holder::Player(id) => self.players.get(id)?.inventory.selected().map(u16::from),
        }
    }
}
