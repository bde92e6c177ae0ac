//! A barricade's life.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;

use crate::content::ItemId;
use crate::sim::building::Cause;
use crate::sim::hook::hooks;
use crate::sim::ids::{BarricadeId, PlayerId, VehicleId};

hooks! {
    /// A barricade has passed every check and is about to appear. Cancelling keeps the item.
    request DeployBarricadeRequested {
        /// Who builds.
        player: PlayerId,
        /// The item.
        asset: ItemId,
        /// The vehicle that it will ride on.
        vehicle: Option<VehicleId>,
    } edit {
        /// Its centre. An edited position must be inside the world, and is not checked again.
        position: crate::sim::geometry::Place,
        /// Euler angles in degrees, applied Z, X, Y.
        rotation: Vec3,
        /// The owner's player id.
        owner: Option<Arc<str>>,
        /// The group that shares it.
        group: Option<Arc<str>>,
    };

    /// A player aims a barricade at a spot that passes every check. Cancel it to show them why
    /// building there would be refused. It forbids nothing, and fires often, so change nothing.
    request PreviewRequested {
        /// Who aims.
        player: PlayerId,
        /// The item.
        asset: ItemId,
        /// Where its centre would be.
        position: Vec3,
    };

    /// A barricade has appeared.
    notice BarricadeSpawned {
        /// The new barricade.
        barricade: BarricadeId,
        /// Who built it, if a player did.
        player: Option<PlayerId>,
    };

    /// A barricade is about to take damage.
    request DamageBarricadeRequested {
        /// The barricade that is hit.
        barricade: BarricadeId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it: `melee`, `explosion`, `harvest`, `wear`, `script`, or the word a mod gave.
        origin: Cow<'static, str>,
        /// What the player swung, unless it was a fist.
        weapon: Option<ItemId> where format >= 2,
    } edit {
        /// The pending damage, after armour.
        damage: f32,
    };

    /// A player is about to take a barricade down.
    request SalvageBarricadeRequested {
        /// Its owner, or a member of its group.
        player: PlayerId,
        /// The barricade.
        barricade: BarricadeId,
    };

    /// A barricade has been removed, for whatever reason. It can be read until the last handler
    /// returns.
    notice BarricadeDestroyed {
        /// The removed barricade.
        barricade: BarricadeId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// Why it went.
        cause: Cause,
    };
}
