//! Using a thing: the one action that opens, swings, switches and picks.

use super::World;
use super::entity::Capability;
use super::hook::events::UseRequested;
use super::ids::{Handle, Kind, PlayerId};
use super::refusal::{Code, Refusal};
use super::state::State;

/// Between the positions of the player and the thing.
pub(crate) const USE_METRES: f32 = 20.0;
/// Something that only touches a thing does not hide it.
const CONTACT_METRES: f32 = 0.01;

impl World {
    pub(crate) fn use_thing(&mut self, player: PlayerId, target: Handle) -> Result<(), Refusal> {
        self.check_reach(player, target)?;
        self.ask(&mut UseRequested { player, target }, Some(player))?;
        self.check_reach(player, target)?;
        // So that their client hears of a station that this lights.
        self.player_row(player);
        if let Some(outcome) = self.use_reservoir(player, target) {
            return outcome;
        }
        let outcome = target.id().and_then(|piece| self.use_piece(piece, player));
        outcome.unwrap_or_else(|| Err(Code::WrongTarget.because("That has no use.")))
    }
}

impl State {
    /// Whether a living player is near enough to use a thing.
    pub(crate) fn check_reach(&self, player: PlayerId, target: Handle) -> Result<(), Refusal> {
        let player = self.living(player)?;
        let position = self.position(target).ok_or(Code::Gone)?;
        Code::TooFar.when(player.position.distance(position) > USE_METRES)
    }

    /// Whether there is a clear line from a player's eye to the nearest point or middle of a thing.
    pub(crate) fn check_sight(&self, player: PlayerId, target: Handle) -> Result<(), Refusal> {
        let eye = self.living(player)?.eye();
        let shape = self.shape(target).ok_or(Code::Gone)?;
        let kinds = Kind::with(Capability::BlocksWalking);
        let obstacle = |thing| self.obstacle(thing).filter(|_| thing != target);
        let is_hidden = |point: glam::Vec3| {
            let (direction, distance) = (point - eye).normalize_and_length();
            self.cast_things(eye, direction, distance - CONTACT_METRES, kinds, obstacle)
                .is_some()
        };
        Code::Blocked.when(is_hidden(shape.nearest_point(eye)) && is_hidden(shape.center()))
    }
}
