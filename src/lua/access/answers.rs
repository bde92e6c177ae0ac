//! What the rules have lately said of each player, so that `can` in a busy hook is one look-up.

use rustc_hash::FxHashMap;

use crate::sim::ids::PlayerId;

/// With more than this, every answer is forgotten.
const MAX_KEPT: usize = 20_000;

/// All that an answer depends on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Basis {
    pub(super) file: u64,
    pub(super) ranks: u64,
    pub(super) now: f64,
}

#[derive(Default)]
pub(super) struct Answers {
    basis: Basis,
    by_player: FxHashMap<PlayerId, FxHashMap<Box<str>, Option<bool>>>,
    count: usize,
}

impl Answers {
    #[inline]
    pub(super) fn get_or(
        &mut self,
        basis: Basis,
        player: PlayerId,
        permission: &str,
        decide: impl FnOnce() -> Option<bool>,
    ) -> Option<bool> {
        if self.basis != basis || self.count >= MAX_KEPT {
            self.basis = basis;
            self.by_player.clear();
            self.count = 0;
        }
        let answers = self.by_player.entry(player).or_default();
        if let Some(&answer) = answers.get(permission) {
            return answer;
        }
        let answer = decide();
        answers.insert(permission.into(), answer);
        self.count += 1;
        answer
    }
}
