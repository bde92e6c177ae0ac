//! Coming back: after a wait, on request, or a region at a time.

use crate::sim::World;
use crate::sim::clock::ticks_past;
use crate::sim::geometry::Region;
use crate::sim::hook::events::{ResourceRespawnRequested, ResourceRespawned, ResourcesReset};
use crate::sim::ids::{Kind, ResourceId};
use crate::sim::notice::Notice;
use crate::sim::state::State;
use crate::sim::tick::Due;

/// A `reset` up to this means never.
const NEVER_SECONDS: f32 = 1.0;
/// How often a stump that something stands on is looked at again.
const RETRY_TICKS: u64 = 5;

impl World {
    pub(crate) fn respawn_resource_if_due(&mut self, id: ResourceId) {
        // The queue's entry is stale if the resource has come back or died again since.
        if self.respawn_tick(id).is_none_or(|tick| tick > self.tick) {
            return;
        }
        let occupied = |shape| {
            self.overlapping(&shape, &[Kind::Player, Kind::Barricade])
                .next()
                .is_some()
        };
        if self.shape(id.into()).is_some_and(occupied) {
            // It is overdue, so this queues a retry a few ticks on.
            return self.schedule_respawn(id);
        }
        if self
            .ask(&mut ResourceRespawnRequested { resource: id }, None)
            .is_ok()
        {
            self.revive(id);
            return;
        }
        // A mod has refused, so the whole wait starts again.
        let now = self.tick;
        if let Some(died_at) = self
            .resources
            .get_mut(id)
            .and_then(|resource| resource.died_at.as_mut())
        {
            *died_at = now;
        }
        self.schedule_respawn(id);
    }

    /// Restores a resource to full health. Returns whether it was dead.
    pub(crate) fn revive(&mut self, id: ResourceId) -> bool {
        let revived = self.restore_resource(id);
        if revived {
            self.announce(|_| ResourceRespawned { resource: id });
        }
        revived
    }

    /// Restores every resource in a region, or in the world. Returns how many were dead.
    pub(crate) fn reset_resources(&mut self, region: Option<Region>) -> usize {
        let ids: Vec<_> = match region {
            Some(region) => self
                .in_region(Kind::Resource, region)
                .filter_map(|handle| handle.id())
                .collect(),
            None => self
                .resources
                .iter()
                .filter(|(_, resource)| !resource.is_untouched())
                .map(|(id, _)| id)
                .collect(),
        };
        let mut revived = 0;
        for id in ids {
            if self.restore_resource(id) {
                revived += 1;
            }
        }
        self.announce(|_| ResourcesReset {});
        revived
    }
}

impl State {
    /// When a dead resource's wait ends, if it ever does.
    pub(crate) fn respawn_tick(&self, id: ResourceId) -> Option<u64> {
        let (resource, asset) = self
            .resource(id)
            .filter(|(_, asset)| asset.reset > NEVER_SECONDS)?;
        Some(resource.died_at? + ticks_past(asset.reset * self.rules.resource_reset_multiplier))
    }

    /// An overdue resource is tried on ticks that depend only on its id, so a restart does not
    /// shift them.
    pub(super) fn schedule_respawn(&mut self, id: ResourceId) {
        let Some(tick) = self.respawn_tick(id) else {
            return;
        };
        let retry = self.tick + RETRY_TICKS - (self.tick + id.0) % RETRY_TICKS;
        self.derived.due.insert((
            if tick > self.tick { tick } else { retry },
            Due::ResourceRespawn(id),
        ));
    }

    pub(crate) fn reschedule_respawns(&mut self) {
        self.derived
            .due
            .retain(|(_, due)| !matches!(due, Due::ResourceRespawn(_)));
        let dead: Vec<_> = self
            .resources
            .iter()
            .filter(|(_, resource)| resource.died_at.is_some())
            .map(|(id, _)| id)
            .collect();
        for id in dead {
            self.schedule_respawn(id);
        }
    }

    fn restore_resource(&mut self, id: ResourceId) -> bool {
        let touched = self
            .resource(id)
            .is_some_and(|(resource, asset)| !resource.is_untouched() && !asset.info.missing);
        // Checked first, since `get_mut` marks the row as changed.
        if !touched {
            return false;
        }
        let Some(resource) = self.resources.get_mut(id) else {
            return false;
        };
        resource.damage = 0;
        let was_dead = resource.died_at.take().is_some();
        let position = resource.position;
        if was_dead {
            self.emit(|| Notice::Revived {
                resource: id,
                position,
            });
        }
        was_dead
    }
}
