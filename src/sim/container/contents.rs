//! Reading and changing what any container holds.

use super::{Holder, Slots, Stack};
use crate::sim::piece::Storage;
use crate::sim::player::{BACKPACK, EQUIPMENT};
use crate::sim::state::State;

static NO_SLOTS: Slots = Slots::new();

impl State {
    /// `None` if there is no such container. An offline player still has theirs.
    pub(crate) fn slots_of(&self, holder: Holder) -> Option<&Slots> {
        match holder {
            Holder::Player(id) => Some(self.players.get(id)?.inventory.contents()),
            Holder::Mod(id) => Some(&self.containers.get(id)?.slots),
            Holder::Barricade(id) => {
                let storage = self.barricades.get(id)?.piece::<Storage>();
                let slots = storage.map_or(&NO_SLOTS, |storage| &storage.slots);
                // A piece whose asset has lost its slots is a container until it is emptied.
                let holds_items = self.size_of(holder) > 0 || !slots.is_empty();
                holds_items.then_some(slots)
            }
        }
    }

    /// Whether mods and players can use it.
    pub(crate) fn container_exists(&self, holder: Holder) -> bool {
        match holder {
            Holder::Player(id) => self.player(id).is_some(),
            _ => self.slots_of(holder).is_some(),
        }
    }

    /// How many slots it has.
    pub(crate) fn size_of(&self, holder: Holder) -> u16 {
        match holder {
            Holder::Player(_) => BACKPACK.end.into(),
            Holder::Mod(id) => self.containers.get(id).map_or(0, |row| row.size),
            Holder::Barricade(id) => {
                let item = self
                    .barricades
                    .get(id)
                    .map(|row| self.content.item(row.asset));
                let asset = item.and_then(|item| item.barricade.as_ref());
                asset.map_or(0, |asset| asset.slots())
            }
        }
    }

    /// What a player who has it open sees above it.
    pub(crate) fn title_of(&self, holder: Holder) -> Option<&str> {
        Some(match holder {
            Holder::Player(id) => &self.players.get(id)?.name,
            Holder::Mod(id) => &self.containers.get(id)?.title,
            Holder::Barricade(id) => {
                &self
                    .content
                    .info(self.barricades.get(id)?.asset)
                    .display_name
            }
        })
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

    /// Takes all of `count` that `suits` or nothing, from the last slot first and from the hand
    /// last.
    pub(crate) fn take_matching(
        &mut self,
        holder: Holder,
        count: u32,
        suits: impl Fn(&Stack) -> bool,
    ) -> Option<Vec<Stack>> {
        let slots = self.slots_of(holder)?;
        if slots.count_matching(&suits) < count {
            return None;
        }
        let holding = slots.iter().rev().filter(|(_, stack)| suits(stack));
        let mut order: Vec<u16> = holding.map(|(slot, _)| slot).collect();
        // The sort is stable, so it only moves the hand to the end.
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
        // Without this, `piece_mut` would give any barricade a storage.
        self.slots_of(holder)?;
        self.refresh_viewers(holder);
        Some(match holder {
            Holder::Player(id) => self.rearrange(id, |inventory| inventory.change(change)),
            Holder::Barricade(id) => change(&mut self.piece_mut::<Storage>(id)?.slots),
            Holder::Mod(id) => change(&mut self.containers.get_mut(id)?.slots),
        })
    }

    /// The slots that new items may go to, in the order that they are filled.
    fn usable_slots(&self, holder: Holder) -> impl Iterator<Item = u16> + use<> {
        let is_player = holder.player().is_some();
        let is_equipment = move |slot: u16| is_player && EQUIPMENT.contains(&(slot as u8));
        (0..self.size_of(holder)).filter(move |&slot| !is_equipment(slot))
    }

    fn hand_of(&self, holder: Holder) -> Option<u16> {
        let player = self.players.get(holder.player()?)?;
        player.inventory.selected().map(u16::from)
    }
}
