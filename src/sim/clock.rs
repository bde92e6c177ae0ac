//! Ticks, and the game clock that regrowth and the time of day follow. Only the game clock can be
//! paused or scaled.

use serde::{Deserialize, Serialize};

use super::state::State;

/// The simulation's fixed rate.
pub const TICKS_PER_SECOND: u64 = 50;
pub(crate) const MICROS_PER_SECOND: f64 = 1e6;
pub(crate) const MAX_CLOCK_RATE: f64 = 10_000.0;
const HOURS_PER_DAY: f64 = 24.0;
const FIRST_HOUR: f64 = 8.0;
/// Absorbs the error of a duration held in a float, so that 0.7 s is 35 ticks and not 34.99….
const ROUNDING_TICKS: f64 = 1e-3;
/// Far enough off to be never, and near enough that sums cannot overflow.
const MAX_TICKS: f64 = 1e15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// The game clock's reading.
    pub(crate) micros: u64,
    pub(crate) rate: f64,
    pub(crate) paused: bool,
    /// The hour at the reading `hour_set_at`.
    hour: f64,
    hour_set_at: u64,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock {
            micros: 0,
            rate: 1.0,
            paused: false,
            hour: FIRST_HOUR,
            hour_set_at: 0,
        }
    }
}

impl Clock {
    pub(super) fn step(&mut self) {
        if !self.paused {
            self.micros += (self.rate * (MICROS_PER_SECOND / TICKS_PER_SECOND as f64)) as u64;
        }
    }
}

impl State {
    /// The number of ticks run since the world was made.
    pub fn ticks(&self) -> u64 {
        self.tick
    }

    /// The seconds simulated since the world was made.
    pub fn time(&self) -> f64 {
        seconds(self.tick)
    }

    /// The hour, from 0 up to 24.
    pub fn time_of_day(&self) -> f64 {
        let elapsed = (self.clock.micros - self.clock.hour_set_at) as f64 / MICROS_PER_SECOND;
        let days = if self.rules.day_length > 0.0 {
            elapsed / f64::from(self.rules.day_length)
        } else {
            0.0
        };
        (self.clock.hour + days * HOURS_PER_DAY) % HOURS_PER_DAY
    }

    pub(crate) fn set_time_of_day(&mut self, hour: f64) {
        self.clock.hour = hour.rem_euclid(HOURS_PER_DAY);
        self.clock.hour_set_at = self.clock.micros;
    }

    /// The first tick strictly after `duration` seconds from now.
    pub(crate) fn after(&self, duration: f32) -> u64 {
        self.tick + ticks_past(duration)
    }
}

pub(crate) fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

/// The fewest ticks that last longer than `duration` seconds.
pub(crate) fn ticks_past(duration: f32) -> u64 {
    (f64::from(duration) * TICKS_PER_SECOND as f64 + ROUNDING_TICKS).min(MAX_TICKS) as u64 + 1
}

/// The fewest ticks that last at least `duration` seconds.
pub(crate) fn ticks_for(duration: f64) -> u64 {
    (duration * TICKS_PER_SECOND as f64 - ROUNDING_TICKS)
        .ceil()
        .min(MAX_TICKS) as u64
}
