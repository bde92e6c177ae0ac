//! Barricades: finding a spot, checking it, placing, and life afterwards.

mod census;
mod checks;
mod family;
mod life;
mod overlap;
mod place;
mod remains;
mod repair;
mod spot;

use std::sync::Arc;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) use self::census::{Census, Search};
pub use self::life::Cause;
pub(crate) use self::place::Preview;
use super::container::Details;
use super::geometry::{degrees, rotation};
use super::ids::{BarricadeId, VehicleId};
use super::piece::PieceStates;
use super::player::Player;
use super::scenery::Frame;
use super::state::State;
use crate::content::{BarricadeAsset, Build, ItemId};

pub(crate) const CLAIM_METRES: f32 = 32.0;
pub(crate) const SAFEZONE_METRES: f32 = 24.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Barricade {
    pub(crate) asset: ItemId,
    /// The centre of its box, in the world.
    pub(crate) position: Vec3,
    /// Euler degrees, applied Z, X, Y.
    pub(crate) rotation: Vec3,
    pub(crate) owner: Option<Arc<str>>,
    pub(crate) group: Option<Arc<str>>,
    /// Units of water or fuel.
    pub(crate) amount: u16,
    /// Held in place of health, so that a retuned asset applies at once.
    damage: u16,
    mount: Option<Box<Mount>>,
    #[serde(default, skip_serializing_if = "PieceStates::is_empty")]
    pub(super) pieces: PieceStates,
    /// The label and data of the item that it was built from, for when it is salvaged whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    details: Option<Box<Details>>,
    /// It is gone, but `onBarricadeDestroyed` can still read it.
    #[serde(skip)]
    removed: bool,
    /// It is yielding, firing or going off, and the hooks of that are running.
    #[serde(skip)]
    pub(super) in_use: bool,
}

/// A pose relative to a vehicle's hull.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Mount {
    vehicle: VehicleId,
    position: Vec3,
    rotation: Quat,
}

/// Where a barricade goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub(crate) position: Vec3,
    pub(crate) rotation: Vec3,
    pub(crate) vehicle: Option<VehicleId>,
}

impl Barricade {
    pub(crate) fn health(&self, asset: &BarricadeAsset) -> u16 {
        let health = asset.health.saturating_sub(self.damage);
        // An asset retuned to less than the damage taken leaves a standing piece with 1.
        if self.removed { health } else { health.max(1) }
    }

    pub(crate) fn vehicle(&self) -> Option<VehicleId> {
        self.mount.as_ref().map(|mount| mount.vehicle)
    }

    /// Whether the player is its owner, or in its group.
    pub(crate) fn belongs_to(&self, player: &Player) -> bool {
        // Having no group is not sharing one.
        self.owner.as_ref() == Some(&player.account)
            || self.group.is_some() && self.group == player.group
    }
}

impl BarricadeAsset {
    /// How many units it holds.
    pub(crate) fn units(&self) -> u16 {
        if self.build == Build::BarrelRain {
            1
        } else {
            self.capacity
        }
    }
}

impl State {
    /// The barricade, unless it is being removed or its asset is missing.
    pub(crate) fn barricade(&self, id: BarricadeId) -> Option<(&Barricade, &BarricadeAsset)> {
        let barricade = self
            .barricades
            .get(id)
            .filter(|barricade| !barricade.removed)?;
        Some((
            barricade,
            self.content.item(barricade.asset).barricade.as_ref()?,
        ))
    }

    pub(crate) fn set_barricade_amount(&mut self, id: BarricadeId, amount: u16) {
        let capacity = self.barricade(id).map(|(_, asset)| asset.units());
        if let Some((barricade, capacity)) = self.barricades.get_mut(id).zip(capacity) {
            barricade.amount = amount.min(capacity);
            self.fuel_changed(id);
        }
    }

    /// Health stays from 1 to the asset's.
    pub(crate) fn set_barricade_health(&mut self, id: BarricadeId, health: u16) {
        let full = self.barricade(id).map(|(_, asset)| asset.health);
        self.alter_barricade(id, |barricade| {
            barricade.damage = full.unwrap_or(0).saturating_sub(health.max(1))
        });
    }

    /// Changes a standing barricade, and keeps the indexes right.
    pub(crate) fn alter_barricade(&mut self, id: BarricadeId, change: impl FnOnce(&mut Barricade)) {
        if self
            .barricades
            .get(id)
            .is_some_and(|barricade| !barricade.removed)
        {
            // Entries are found by the old position and owner, so they go before the change.
            self.untrack_barricade(id);
            self.barricades.get_mut(id).map(change);
            self.track_barricade(id);
        }
    }

    /// Puts a rider where its vehicle's hull now is.
    pub(super) fn follow(&mut self, id: BarricadeId, hull: Frame) {
        self.alter_barricade(id, |barricade| {
            if let Some(mount) = &barricade.mount {
                let turn = rotation(hull.rotation);
                barricade.position = hull.center + turn * mount.position;
                barricade.rotation = degrees(turn * mount.rotation);
            }
        });
    }

    fn mount(&self, pose: Pose) -> Option<Box<Mount>> {
        let vehicle = pose.vehicle?;
        let hull = self.vehicles.get(pose.vehicle?)?.frame;
        let back = rotation(hull.rotation).inverse();
        Some(Box::new(Mount {
            vehicle,
            position: back * (pose.position - hull.center),
            rotation: back * rotation(pose.rotation),
        }))
    }
}
