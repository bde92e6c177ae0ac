//! Giving, taking and holding items. Every change passes through `rearrange`, which aborts an
//! action that has lost its item.

use super::inventory::{BACKPACK, EQUIPMENT, HOTBAR};
use super::{Inventory, Stack};
use crate::content::ItemId;
use crate::sim::World;
use crate::sim::container::{Holder, Source, Target};
use crate::sim::drop::DropCause;
use crate::sim::hook::events::DropRequested;
use crate::sim::ids::PlayerId;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

impl State {
    /// Gives a player items; what does not fit lands at their feet. Returns how many fitted.
    pub fn give(&mut self, player: PlayerId, item: ItemId, count: u32) -> u32 {
        self.give_stack(player, self.new_stack(item, count))
    }

    /// Puts an item that the player carries in their hand, or with `None` empties it. Returns
    /// whether they had it.
    pub fn equip(&mut self, player: PlayerId, item: Option<ItemId>) -> bool {
        self.rearrange(player, |inventory| {
            let slot = item.and_then(|item| inventory.bring(item, HOTBAR));
            let found = slot.is_some() == item.is_some();
            if found {
                inventory.select(slot);
            }
            found
        })
    }

    pub(crate) fn give_stack(&mut self, player: PlayerId, stack: Stack) -> u32 {
        let left = self.put_in(Holder::Player(player), &stack);
        let position = self.player_row(player).position;
        self.spawn_drop_for(
            stack.with_count(left),
            position,
            DropCause::Overflow,
            Some(player),
        );
        stack.count - left
    }

    /// Returns how many did not fit.
    pub(crate) fn stow(&mut self, player: PlayerId, stack: Stack) -> u32 {
        self.put_in(Holder::Player(player), &stack)
    }

    /// Moves a carried item to an equipment slot.
    pub(crate) fn wear(&mut self, player: PlayerId, item: ItemId) -> bool {
        self.rearrange(player, |inventory| {
            inventory.bring(item, EQUIPMENT).is_some()
        })
    }

    /// Uses up one of the held item.
    pub(crate) fn spend_held(&mut self, player: PlayerId) {
        if let Some(slot) = self.player_row(player).inventory.selected() {
            self.take_slot(Holder::Player(player), slot.into(), 1);
        }
    }

    /// Changes the held item's quality, water or details.
    pub(crate) fn alter_held(&mut self, player: PlayerId, change: impl FnOnce(&mut Stack)) {
        if let Some(slot) = self.player_row(player).inventory.selected() {
            self.change_slots(Holder::Player(player), |slots| {
                slots.get_mut(slot.into()).map(change)
            });
        }
    }

    /// Lowers the quality of the item in a slot, if it is still `item`.
    pub(crate) fn wear_down(&mut self, player: PlayerId, (slot, item): (u8, ItemId), loss: u8) {
        self.change_slots(Holder::Player(player), |slots| {
            if let Some(stack) = slots.get_mut(slot.into())
                && stack.item == item
            {
                stack.quality = stack.quality.saturating_sub(loss);
            }
        });
    }

    pub(crate) fn select(&mut self, player: PlayerId, slot: Option<u8>) -> Result<(), Refusal> {
        Code::Invalid.when(slot.is_some_and(|slot| !HOTBAR.contains(&slot)))?;
        self.rearrange(player, |inventory| inventory.select(slot));
        Ok(())
    }

    pub(crate) fn swap_slots(&mut self, player: PlayerId, from: u8, to: u8) -> Result<(), Refusal> {
        Code::Invalid.when(from.max(to) >= BACKPACK.end)?;
        self.rearrange(player, |inventory| inventory.swap(from, to));
        Ok(())
    }

    pub(in crate::sim) fn rearrange<T>(
        &mut self,
        id: PlayerId,
        change: impl FnOnce(&mut Inventory) -> T,
    ) -> T {
        // Mods hear once a tick, so an inventory that is noted already needs no copy to compare.
        let is_noted = self.unannounced.inventories.contains(&id);
        let player = self.player_row(id);
        let before = (!is_noted).then(|| player.inventory.contents().clone());
        let result = change(&mut player.inventory);
        let has_changed = before.is_some_and(|before| before != *player.inventory.contents());
        let held = player.inventory.held();
        if player.action.is_some_and(|action| action.held != held) {
            self.abort_action(id);
        }
        if has_changed {
            self.unannounced.inventories.insert(id);
        }
        self.refresh_viewers(Holder::Player(id));
        result
    }

    /// What dropping from a slot would put on the ground.
    fn droppable(&self, player: PlayerId, slot: u8, count: u32) -> Result<Stack, Refusal> {
        let stack = self
            .living(player)?
            .inventory
            .get(slot)
            .ok_or(Code::WrongItem)?;
        Ok(stack.with_count(count.min(stack.count)))
    }
}

impl World {
    pub(crate) fn drop_from_slot(
        &mut self,
        player: PlayerId,
        slot: u8,
        count: u32,
    ) -> Result<(), Refusal> {
        let item = self.droppable(player, slot, count)?;
        if item.count == 0 {
            return Ok(());
        }
        let mut event = DropRequested {
            player,
            item: item.clone(),
        };
        self.ask(&mut event, Some(player))?;
        // The mods have allowed that item, and no other that a handler has put in the slot.
        Code::WrongItem.when(!self.droppable(player, slot, count)?.is_like(&item))?;
        let ground = Target::Ground(
            self.living(player)?.position,
            DropCause::Dropped,
            Some(player),
        );
        self.transfer(
            Source::Slot(Holder::Player(player), slot.into()),
            ground,
            item.count,
        );
        Ok(())
    }
}
