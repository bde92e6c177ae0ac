//! What lets mods steer players: vetoes, modifiers, and following who is in which volume.
//!
//! Nothing here is saved, except the timed modifiers, which are in the player's row.

mod crossing;
mod facing;
mod modifier;
mod vetoes;

use std::collections::BTreeMap;

use glam::Vec3;
use rustc_hash::FxHashMap;

use self::crossing::Occupancy;
pub(crate) use self::modifier::{Modifier, ModifierStat};
use super::ids::PlayerId;
use super::state::State;

#[derive(Clone, Default)]
pub(crate) struct Steering {
    /// The modifiers that last as long as their mod.
    lasting: BTreeMap<PlayerId, Vec<Modifier>>,
    occupancy: Occupancy,
    sessions: FxHashMap<PlayerId, Session>,
}

/// What is forgotten when a player leaves.
#[derive(Clone, Default)]
struct Session {
    facing: Option<Vec3>,
    /// By how much their modified damage has been rounded up so far.
    rounded_up: BTreeMap<ModifierStat, f64>,
    /// When they were last told why they may not walk on, and what.
    told: Option<(u64, String)>,
}

impl State {
    pub(super) fn forget_steering(&mut self, player: PlayerId) {
        self.steering.sessions.remove(&player);
        self.steering.occupancy.forget(player);
    }

    fn session_mut(&mut self, player: PlayerId) -> &mut Session {
        self.steering.sessions.entry(player).or_default()
    }
}
