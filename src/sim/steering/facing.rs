//! Which way a player points: along their last step, or at what they last aimed at.

use glam::Vec3;

use crate::sim::ids::{Handle, PlayerId};
use crate::sim::state::State;

impl State {
    /// A unit vector.
    pub(crate) fn facing(&self, player: PlayerId) -> Vec3 {
        let session = self.steering.sessions.get(&player);
        session.and_then(|it| it.facing).unwrap_or(Vec3::Z)
    }

    /// A direction of no length changes nothing.
    pub(crate) fn face(&mut self, player: PlayerId, direction: Vec3) {
        if let Some(direction) = direction.try_normalize() {
            self.session_mut(player).facing = Some(direction);
        }
    }

    pub(crate) fn look_at(&mut self, player: PlayerId, point: Vec3) {
        if let Some(row) = self.player(player) {
            self.face(player, point - row.eye());
        }
    }

    pub(crate) fn look_at_thing(&mut self, player: PlayerId, thing: Handle) {
        if let Some(shape) = self.shape(thing) {
            self.look_at(player, shape.center());
        }
    }
}
