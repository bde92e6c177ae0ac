//! Letting a crowd in and out a few at a time, since mods run for each player who joins or leaves.

use tokio::sync::Semaphore;

/// How many connections may log in or leave between two ticks.
pub(in crate::server) const PASSAGES_PER_TICK: usize = 10;

pub(in crate::server) struct Door(Semaphore);

impl Door {
    pub(super) fn new() -> Door {
        Door(Semaphore::new(PASSAGES_PER_TICK))
    }

    /// Waits for a turn. Turns are given in the order of asking.
    pub(super) async fn pass(&self) {
        if let Ok(turn) = self.0.acquire().await {
            // The turn is not given back; only the next tick makes new ones.
            turn.forget();
        }
    }

    pub(in crate::server) fn open_for_a_tick(&self) {
        // Topped up, so that unused turns do not pile up in quiet ticks.
        let unused = self.0.available_permits();
        self.0.add_permits(PASSAGES_PER_TICK.saturating_sub(unused));
    }
}
