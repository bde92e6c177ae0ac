//! Items on the ground.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::container::{Holder, Source, Stack, Target};
use super::geometry::Region;
use super::hook::events::PickUpRequested;
use super::ids::{DropId, PlayerId};
use super::refusal::{Code, Refusal};
use super::state::State;
use super::tick::Due;

const PICK_UP_METRES: f32 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drop {
    pub(crate) stack: Stack,
    pub(crate) position: Vec3,
    despawn_at: Option<u64>,
}

impl State {
    /// An empty stack makes no drop.
    pub(crate) fn spawn_drop(&mut self, stack: Stack, position: Vec3) -> Option<DropId> {
        self.spawn_drop_for(stack, position, self.rules.drop_lifetime)
    }

    /// A lifetime of 0 is for ever.
    pub(super) fn spawn_drop_for(
        &mut self,
        stack: Stack,
        position: Vec3,
        lifetime: f32,
    ) -> Option<DropId> {
        let despawn_at = (lifetime > 0.0).then(|| self.after(lifetime));
        let id = (stack.count > 0).then(|| {
            self.drops.insert(Drop {
                stack,
                position,
                despawn_at,
            })
        })?;
        self.track_drop(id);
        Some(id)
    }

    pub(crate) fn remove_drop(&mut self, id: DropId) {
        if let Some(position) = self.position(id) {
            self.wake_region(Region::of(position), self.tick + 1);
        }
        self.unindex(id);
        if let Some(tick) = self.drops.remove(id).and_then(|drop| drop.despawn_at) {
            self.derived.due.remove(&(tick, Due::Despawn(id)));
        }
    }

    /// A drop whose asset is missing waits for it.
    pub(super) fn despawn_if_due(&mut self, id: DropId) {
        if self
            .drops
            .get(id)
            .is_some_and(|drop| !self.content.item(drop.stack.item).info.missing)
        {
            self.remove_drop(id);
        }
    }

    pub(super) fn track_drop(&mut self, id: DropId) {
        self.index(id);
        let despawn_at = self.drops.get(id).and_then(|drop| drop.despawn_at);
        self.derived
            .due
            .extend(despawn_at.map(|tick| (tick, Due::Despawn(id))));
    }

    /// Takes some of its items away, and removes it with the last.
    pub(super) fn shrink_drop(&mut self, id: DropId, count: u32) {
        match self.drops.get_mut(id) {
            Some(drop) if drop.stack.count > count => drop.stack.count -= count,
            _ => self.remove_drop(id),
        }
    }

    fn check_pick_up(&self, id: PlayerId, drop: DropId) -> Result<(), Refusal> {
        let player = self.living(id)?;
        let drop = self.drops.get(drop).ok_or(Code::Gone)?;
        Code::TooFar.when(player.eye().distance(drop.position) > PICK_UP_METRES)?;
        Code::InventoryFull.when(self.room_in(Holder::Player(id), &drop.stack) == 0)
    }
}

impl World {
    /// Takes as much as fits, and leaves the rest.
    pub(super) fn pick_up(&mut self, player: PlayerId, drop: DropId) -> Result<(), Refusal> {
        self.check_pick_up(player, drop)?;
        self.ask(&mut PickUpRequested { player, drop }, Some(player))?;
        self.check_pick_up(player, drop)?;
        let inventory = Target::Holder(Holder::Player(player));
        self.transfer(Source::Drop(drop), inventory, u32::MAX);
        Ok(())
    }
}
