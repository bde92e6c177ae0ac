//! Items on the ground.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::clock::seconds;
use super::container::{Holder, Source, Stack, Target};
use super::geometry::Region;
use super::hook::choice;
use super::hook::events::{PickUpRequested, PickedUp};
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
    /// `None` if it comes from a save that did not keep this.
    #[serde(default)]
    spawned_at: Option<u64>,
}

/// Why items are on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropCause {
    /// A player dropped them.
    Dropped,
    /// A player died.
    Death,
    /// They were earned, as by felling a tree.
    Reward,
    /// They did not fit an inventory.
    Overflow,
    /// The piece that held them went.
    Container,
    /// The map's loot tables put them there.
    Loot,
    /// A mod or the console put them there.
    Script,
    /// A destroyed piece left them.
    Remains,
}

choice!(DropCause {
    Dropped => "drop", Death => "death", Reward => "reward", Overflow => "overflow",
    Container => "container", Loot => "loot", Script => "script", Remains => "remains",
});

impl State {
    /// A drop by a mod or the console.
    pub(crate) fn spawn_drop(&mut self, stack: Stack, position: Vec3) -> Option<DropId> {
        self.spawn_drop_for(stack, position, DropCause::Script, None)
    }

    /// An empty stack makes no drop.
    pub(crate) fn spawn_drop_for(
        &mut self,
        stack: Stack,
        position: Vec3,
        cause: DropCause,
        player: Option<PlayerId>,
    ) -> Option<DropId> {
        self.spawn_lasting_drop(stack, position, self.rules.drop_lifetime, cause, player)
    }

    /// A lifetime of 0 is for ever.
    pub(super) fn spawn_lasting_drop(
        &mut self,
        stack: Stack,
        position: Vec3,
        lifetime: f32,
        cause: DropCause,
        player: Option<PlayerId>,
    ) -> Option<DropId> {
        if stack.count == 0 {
            return None;
        }
        let id = self.drops.insert(Drop {
            stack,
            position,
            despawn_at: (lifetime > 0.0).then(|| self.after(lifetime)),
            spawned_at: Some(self.tick),
        });
        self.track_drop(id);
        // Mods hear of it once the rule is done, so that no hook runs while items are on the move.
        self.unannounced.drops.push((id, cause, player));
        Some(id)
    }

    /// Seconds since it appeared.
    pub(crate) fn drop_age(&self, id: DropId) -> Option<f64> {
        let drop = self.drops.get(id)?;
        // Without `spawned_at`, the age is worked back from when the drop will despawn.
        let lifetime = self.after(self.rules.drop_lifetime) - self.tick;
        let estimate = drop.despawn_at.map(|tick| tick.saturating_sub(lifetime));
        let spawned_at = drop.spawned_at.or(estimate).unwrap_or(0);
        Some(seconds(self.tick.saturating_sub(spawned_at)))
    }

    pub(crate) fn remove_drop(&mut self, id: DropId) {
        // Any drop counts towards its region's loot, so there may be room for more.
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
        if let Some(item) = self.transfer(Source::Drop(drop), inventory, u32::MAX) {
            self.announce(|_| PickedUp { player, item });
        }
        Ok(())
    }
}
