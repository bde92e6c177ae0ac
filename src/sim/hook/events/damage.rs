//! The damage that was really dealt, and the last word on a death.

use std::borrow::Cow;

use crate::content::ItemId;
use crate::sim::hook::hooks;
use crate::sim::ids::{BarricadeId, PlayerId, ResourceId};

hooks! {
    /// A player is about to die, of whatever cause. They have 1 health, and cancelling leaves them
    /// that, or what the handler has given them.
    request DeathRequested {
        /// The victim.
        player: PlayerId,
        /// Who caused it, if a player did.
        attacker: Option<PlayerId>,
        /// What caused it.
        origin: Cow<'static, str>,
        /// What the attacker swung, unless it was a fist.
        weapon: Option<ItemId>,
    };

    /// A player has lost health to damage. If it was their last, `onPlayerDied` follows.
    notice PlayerDamaged {
        /// The victim.
        player: PlayerId,
        /// Who caused it, if a player did.
        attacker: Option<PlayerId>,
        /// What caused it.
        origin: Cow<'static, str>,
        /// What the attacker swung, unless it was a fist.
        weapon: Option<ItemId>,
        /// The health lost.
        damage: f32,
    };

    /// A barricade has lost health. If it was its last, `onBarricadeDestroyed` follows.
    notice BarricadeDamaged {
        /// The barricade that was hit.
        barricade: BarricadeId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it.
        origin: Cow<'static, str>,
        /// What the player swung, unless it was a fist.
        weapon: Option<ItemId>,
        /// The health lost.
        damage: f32,
    };

    /// A resource has lost health. If it was its last, `onResourceKilled` follows.
    notice ResourceDamaged {
        /// The resource that was hit.
        resource: ResourceId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it.
        origin: Cow<'static, str>,
        /// What the player swung, unless it was a fist.
        weapon: Option<ItemId>,
        /// The health lost.
        damage: f32,
    };
}
