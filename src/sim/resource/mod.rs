//! Trees, bushes and boulders.
//!
//! A row holds the damage taken, not the health left. So a retuned asset applies at once, and a
//! placeholder for a missing asset, whose health is 0, is dead until the asset returns.

mod damage;
mod forage;
mod respawn;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use self::damage::Chop;
use super::ids::ResourceId;
use super::refusal::{Code, Refusal};
use super::state::State;
use crate::content::{Holiday, ResourceAsset, ResourceAssetId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Resource {
    pub(crate) asset: ResourceAssetId,
    pub(crate) position: Vec3,
    damage: u16,
    /// The tick at which its wait to respawn began.
    died_at: Option<u64>,
}

impl Resource {
    pub(super) fn whole(asset: ResourceAssetId, position: Vec3) -> Resource {
        Resource {
            asset,
            position,
            damage: 0,
            died_at: None,
        }
    }

    #[inline]
    pub(crate) fn is_dead(&self, asset: &ResourceAsset) -> bool {
        self.died_at.is_some() || asset.health == 0
    }

    #[inline]
    pub(crate) fn health(&self, asset: &ResourceAsset) -> u16 {
        if self.is_dead(asset) {
            0
        } else {
            asset.health.saturating_sub(self.damage).max(1)
        }
    }

    /// Whether it is as it was spawned.
    pub(crate) fn is_untouched(&self) -> bool {
        self.damage == 0 && self.died_at.is_none()
    }
}

impl State {
    /// Adds a resource at full health.
    pub fn spawn_resource(&mut self, asset: ResourceAssetId, position: Vec3) -> ResourceId {
        let id = self.resources.insert(Resource::whole(asset, position));
        self.index(id);
        id
    }

    /// A resource's health, which is 0 while it is dead.
    pub fn resource_health(&self, id: ResourceId) -> Option<u16> {
        self.resource(id)
            .map(|(resource, asset)| resource.health(asset))
    }

    /// The living, damageable resources within `radius` of a point, nearest first.
    pub fn resources_near(&self, center: Vec3, radius: f32) -> Vec<ResourceId> {
        let mut found = self.near(center, radius);
        found.retain(|&id| self.standing(id).is_some());
        found
    }

    #[inline]
    pub(crate) fn resource(&self, id: ResourceId) -> Option<(&Resource, &ResourceAsset)> {
        self.resources
            .get(id)
            .map(|resource| (resource, self.content.resource(resource.asset)))
    }

    /// The resource, if it is alive and in season.
    #[inline]
    pub(crate) fn standing(&self, id: ResourceId) -> Option<(&Resource, &ResourceAsset)> {
        self.resource(id)
            .filter(|(resource, asset)| !resource.is_dead(asset) && self.in_season(asset))
    }

    /// The same, with the reason if it is not.
    pub(crate) fn usable(&self, id: ResourceId) -> Result<(&Resource, &ResourceAsset), Refusal> {
        let (resource, asset) = self.resource(id).ok_or(Code::Gone)?;
        Code::Depleted.when(resource.is_dead(asset))?;
        Code::OutOfSeason.when(!self.in_season(asset))?;
        Ok((resource, asset))
    }

    #[inline]
    pub(crate) fn in_season(&self, asset: &ResourceAsset) -> bool {
        asset.holiday == Holiday::None || asset.holiday == self.rules.holiday
    }

    /// Whether the map placed it. The save holds only the changes to those, so they cannot be
    /// removed.
    pub(crate) fn is_map_resource(&self, id: ResourceId) -> bool {
        match &self.site.tree_ids {
            Some(ids) => ids.contains(id),
            None => id.0 <= self.map.trees.len() as u64,
        }
    }

    pub(crate) fn remove_resource(&mut self, id: ResourceId) {
        self.unindex(id);
        self.resources.remove(id);
    }

    pub(super) fn track_resource(&mut self, id: ResourceId) {
        self.index(id);
        self.schedule_respawn(id);
    }
}
