//! Every hook, with its fields.

use std::borrow::Cow;

use super::hooks;
use crate::sim::ids::{PlayerId, ResourceId};

hooks! {
    /// A resource is about to take damage. It fires even when the damage is 0, so a mod can raise it.
    request DamageResourceRequested {
        /// The resource that is hit.
        resource: ResourceId,
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it: `melee`, `explosion`, `script`, or the word a mod gave.
        origin: Cow<'static, str>,
    } edit {
        /// The pending damage. It is truncated and clamped to 0–65,535 after the last handler.
        damage: f32,
    };

    /// This mod has started. Read saved state and change the world here.
    notice Load {
        /// True during a hot reload.
        reload: bool,
    };

    /// This mod is about to stop.
    notice Unload {
        /// True during a hot reload.
        reload: bool,
    };

    /// A tick has run: 50 times a second. Prefer `timers.every`.
    notice Tick {};

    /// A save has reached the disk.
    notice Saved {};

    /// The server is stopping. What a handler changes is still saved.
    notice Shutdown {};
}
