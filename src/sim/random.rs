//! The world's seeded random stream.
//!
//! Ranges are derived from raw words here, so that a recording does not depend on a library's
//! sampling method.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub(crate) struct Random {
    seed: u64,
    stream: ChaCha8Rng,
}

impl Random {
    /// One of `choices`. Nothing is drawn if there are none.
    pub(crate) fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        if choices.is_empty() {
            return None;
        }
        choices.get(self.below(choices.len() as u64) as usize)
    }

    pub(crate) fn new(seed: u64) -> Self {
        Self {
            seed,
            stream: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    /// A whole number from 0 up to, but not including, `limit`.
    pub(crate) fn below(&mut self, limit: u64) -> u64 {
        // Scaling one word, with no retries, keeps the number of draws fixed.
        ((u128::from(self.stream.next_u64()) * u128::from(limit)) >> u64::BITS) as u64
    }

    /// A whole number from `min` to `max` inclusive; `min` if `max` is lower.
    pub(crate) fn count(&mut self, min: u32, max: u32) -> u32 {
        min + self.below(u64::from(max.saturating_sub(min)) + 1) as u32
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        // As many steps as an `f32` can tell apart below 1.
        const STEPS: u32 = 1 << f32::MANTISSA_DIGITS;
        low + (high - low) * (self.below(STEPS.into()) as f32 / STEPS as f32)
    }

    /// True with a probability from 0 to 1.
    pub(crate) fn chance(&mut self, probability: f32) -> bool {
        probability > 0.0 && self.between(0.0, 1.0) < probability
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    seed: u64,
    words: u64,
}

impl From<Random> for Saved {
    fn from(random: Random) -> Self {
        Self {
            seed: random.seed,
            words: random.stream.get_word_pos() as u64,
        }
    }
}

impl From<Saved> for Random {
    fn from(saved: Saved) -> Self {
        let mut random = Self::new(saved.seed);
        random.stream.set_word_pos(saved.words.into());
        random
    }
}
