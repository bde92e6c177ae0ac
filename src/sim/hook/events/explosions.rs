//! Explosions.

use std::borrow::Cow;

use glam::Vec3;

use crate::sim::hook::hooks;
use crate::sim::ids::PlayerId;

hooks! {
    /// Something is about to explode.
    request ExplosionRequested {
        /// Who caused it, if a player did.
        player: Option<PlayerId>,
        /// What caused it: `consumable`, `script`, or the word a mod gave.
        origin: Cow<'static, str>,
        /// Its centre.
        position: Vec3,
    } edit {
        /// Where damage reaches 0; at most 128 m.
        radius: f32,
        /// Damage to players at the centre.
        player_damage: f32,
        /// Damage to resources at the centre.
        resource_damage: f32,
        /// Damage to barricades at the centre.
        barricade_damage: f32,
    };
}
