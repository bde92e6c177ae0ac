//! Trees and bushes, and the rewards of every rule.

use std::borrow::Cow;

use crate::content::{AssetId, ItemId};
use crate::sim::hook::hooks;
use crate::sim::ids::{PlayerId, ResourceId};
use crate::sim::rewards::{Destination, Reward, RewardSource};

hooks! {
    /// A resource is about to take damage. It fires even when the damage is 0, so a mod can raise
    /// it.
    request DamageResourceRequested {
        /// The resource that is hit.
        resource: ResourceId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it: `melee`, `explosion`, `script`, or the word a mod gave.
        origin: Cow<'static, str>,
        /// What the player swung, unless it was a fist.
        weapon: Option<ItemId> where format >= 2,
    } edit {
        /// The pending damage. It is truncated and clamped to 0–65,535 after the last handler.
        damage: f32,
    };

    /// Items and experience are about to be handed out. Cancelling drops the rewards only.
    request RewardsRequested {
        /// What earned them.
        source: RewardSource,
        /// Who acted, and is paid the experience.
        player: Option<PlayerId>,
        /// Whose inventory the items go to: the player or, for aid, the target.
        recipient: Option<PlayerId>,
        /// The resource, node or consumable that gives them.
        asset: AssetId,
    } edit {
        /// One entry per kind of item.
        items: Vec<Reward>,
        /// Experience for the player.
        xp: u32,
        /// Where the items go. What does not fit an inventory lands on the ground.
        destination: Destination,
    };

    /// Damage has destroyed a resource.
    notice ResourceKilled {
        /// The dead resource.
        resource: ResourceId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it.
        origin: Cow<'static, str>,
        /// What the player swung, unless it was a fist.
        weapon: Option<ItemId> where format >= 2,
        /// What it dropped.
        items: Vec<Reward>,
        /// The experience paid.
        xp: u32,
    };

    /// A resource's wait is over. Cancelling starts the wait again.
    request ResourceRespawnRequested {
        /// The dead resource.
        resource: ResourceId,
    };

    /// A resource has come back, by itself or through `revive`.
    notice ResourceRespawned {
        /// The living resource.
        resource: ResourceId,
    };

    /// The resources of a region, or of the world, have been restored.
    notice ResourcesReset {};

    /// A player is about to pick a bush.
    request ForageRequested {
        /// Who picks.
        player: PlayerId,
        /// The bush.
        resource: ResourceId,
    };

    /// A player has picked a bush.
    notice Foraged {
        /// Who picked.
        player: PlayerId,
        /// The bush.
        resource: ResourceId,
        /// What they got.
        items: Vec<Reward>,
        /// The experience paid.
        xp: u32,
    };
}
