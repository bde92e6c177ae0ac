//! Asking mods before a player acts, walks or takes something in hand.

use glam::Vec3;

use super::crossing::Way;
use crate::content::ItemId;
use crate::sim::World;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::hook::events::{
    ActionRequested, EquipRequested, MoveRequested, VolumeEnterRequested,
};
use crate::sim::hook::{Event, HookEvent};
use crate::sim::ids::{Handle, PlayerId, VehicleId};
use crate::sim::player::HOTBAR;
use crate::sim::refusal::{Code, Refusal};

/// A client that pushes against a border asks many times a second.
const TICKS_BETWEEN_REASONS: u64 = 2 * TICKS_PER_SECOND;

impl World {
    pub(in crate::sim) fn ask_action(
        &mut self,
        player: PlayerId,
        action: &'static str,
        target: Option<Handle>,
    ) -> Result<(), Refusal> {
        // A client may name anything, and a handler must be able to read what it gets.
        let target = target.filter(|&it| it.asset().is_none() && self.exists(it));
        if let Some(target) = target {
            self.look_at_thing(player, target);
        }
        let mut event = ActionRequested {
            player,
            action,
            target,
        };
        self.ask(&mut event, Some(player))
    }

    pub(in crate::sim) fn walk(&mut self, id: PlayerId, x: f32, z: f32) -> Result<(), Refusal> {
        let step = self.plan_step(id, x, z)?;
        let from = step.from;
        let to = step.to;
        self.face(id, (to - from).with_y(0.0));
        let mut event = MoveRequested {
            player: id,
            from,
            to,
        };
        self.ask_on_foot(&mut event, id, from)?;
        let way = self.ask_to_enter(id, from, to)?;
        self.step_along(id, &step, &way);
        self.announce_passages(id, &way.met);
        Ok(())
    }

    /// Sitting down is a step too, or a vehicle would be a way into any volume.
    pub(in crate::sim) fn sit(&mut self, id: PlayerId, vehicle: VehicleId) -> Result<(), Refusal> {
        let seat = self.free_seat(id, vehicle)?;
        let from = self.living(id)?.position;
        self.ask_to_enter(id, from, seat)?;
        self.take_seat(id, vehicle)
    }

    /// Holds the item in a hotbar slot, or nothing, if mods allow it.
    pub(in crate::sim) fn request_select(
        &mut self,
        player: PlayerId,
        slot: Option<u8>,
    ) -> Result<(), Refusal> {
        if slot.is_some_and(|slot| !HOTBAR.contains(&slot)) {
            return Err(Code::Invalid.because("Only what is in the hotbar can be held."));
        }
        self.ask_to_hold(player, slot)?;
        self.select(player, slot)
    }

    /// The same for an item in any slot. Returns whether they had it.
    pub(crate) fn request_equip(
        &mut self,
        player: PlayerId,
        item: Option<ItemId>,
    ) -> Result<bool, Refusal> {
        let inventory = &self.player(player).ok_or(Code::Gone)?.inventory;
        let slot = item.and_then(|item| inventory.find(item));
        if slot.is_some() != item.is_some() {
            return Ok(false);
        }
        match self.ask_to_hold(player, slot) {
            Ok(()) => Ok(self.equip(player, item)),
            Err(refusal) => Err(self.report(player, "select", refusal)),
        }
    }

    fn ask_to_hold(&mut self, player: PlayerId, slot: Option<u8>) -> Result<(), Refusal> {
        if !self.listens::<EquipRequested>() {
            return Ok(());
        }
        let inventory = &self.player(player).ok_or(Code::Gone)?.inventory;
        let wanted = slot.and_then(|slot| Some((slot, inventory.get(slot)?)));
        if wanted.map(|(slot, _)| slot) == inventory.selected() {
            return Ok(());
        }
        let asset = wanted.map(|(_, stack)| stack.item);
        let item = wanted.map(|(_, stack)| stack.clone());
        self.ask(&mut EquipRequested { player, item }, Some(player))?;

        // The mods have allowed that item, and no other that a handler has put there.
        let inventory = &self.player(player).ok_or(Code::Gone)?.inventory;
        let now = slot.and_then(|slot| inventory.get(slot));
        Code::WrongItem.when(now.map(|stack| stack.item) != asset)
    }

    /// The way is looked at only if some mod cares.
    #[inline]
    fn ask_to_enter(&mut self, player: PlayerId, from: Vec3, to: Vec3) -> Result<Way, Refusal> {
        if !self.listens::<VolumeEnterRequested>() && !self.is_occupancy_followed() {
            return Ok(Way::default());
        }
        let way = self.way_between(from, to);
        for &volume in &way.met {
            // A handler for an earlier volume may have removed this one.
            if self.exists(volume) {
                self.ask_on_foot(&mut VolumeEnterRequested { player, volume }, player, from)?;
            }
        }
        Ok(way)
    }

    /// Asks about a step, and checks that the player still stands where it starts.
    #[inline]
    fn ask_on_foot<E: HookEvent + Event>(
        &mut self,
        event: &mut E,
        player: PlayerId,
        from: Vec3,
    ) -> Result<(), Refusal> {
        if !self.listens::<E>() {
            return Ok(());
        }
        // Given the player, `ask` would tell them the reason at every step.
        if let Err(refusal) = self.ask(event, None) {
            self.tell_reason_sparingly(player, &refusal);
            return Err(refusal);
        }
        let row = self.living(player)?;
        if row.position != from || row.vehicle.is_some() {
            return Err(Code::Blocked.because("You have been moved."));
        }
        Ok(())
    }

    fn tell_reason_sparingly(&mut self, player: PlayerId, refusal: &Refusal) {
        if refusal.is_silent || refusal.message == Code::Cancelled.hint() {
            return;
        }
        let now = self.tick;
        let told = &mut self.session_mut(player).told;
        if let Some((tick, reason)) = told
            && *reason == refusal.message
            && now < *tick + TICKS_BETWEEN_REASONS
        {
            return;
        }
        *told = Some((now, refusal.message.clone()));
        self.tell(player, &refusal.message);
    }
}
