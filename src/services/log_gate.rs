//! Keeps one mod from flooding the log: repeats of a fault are folded, and lines past the rate are
//! counted instead.

use std::collections::{BTreeMap, BTreeSet};

use super::limits::{KIB, Limits};

/// How long repeats of a fault are counted before one line sums them up.
const FOLD_SECONDS: u64 = 10;
const MAX_FOLDED: usize = 100;

/// Times are whole game seconds.
#[derive(Default)]
pub(crate) struct LogGate {
    lines: Rate,
    /// Messages to players are counted apart, so that they crowd out none of the mod's own lines.
    copies: Rate,
    dropped: u64,
    /// When each recent fault was logged, and how often it came since.
    folded: BTreeMap<String, (u64, u64)>,
    slips: BTreeSet<String>,
}

/// What has passed in one second.
#[derive(Default)]
struct Rate {
    second: u64,
    lines: u32,
    bytes: usize,
}

impl Rate {
    fn admit(&mut self, now: u64, limits: &Limits, bytes: usize) -> bool {
        if now != self.second {
            *self = Rate::default();
            self.second = now;
        }
        if self.lines >= limits.log_lines || self.bytes + bytes > limits.log_kib as usize * KIB {
            return false;
        }
        self.lines += 1;
        self.bytes += bytes;
        true
    }
}

impl LogGate {
    /// Whether one more line may be logged in this second.
    pub(crate) fn admit(&mut self, now: u64, limits: &Limits, bytes: usize) -> bool {
        let admitted = self.lines.admit(now, limits, bytes);
        if !admitted {
            self.count_dropped();
        }
        admitted
    }

    /// Whether one more message to players may be copied to the log in this second.
    pub(crate) fn admit_copy(&mut self, now: u64, limits: &Limits, bytes: usize) -> bool {
        self.copies.admit(now, limits, bytes)
    }

    pub(crate) fn count_dropped(&mut self) {
        self.dropped += 1;
    }

    /// Whether this fault was logged a moment ago.
    pub(crate) fn is_repeat(&mut self, now: u64, fault: &str) -> bool {
        if let Some((_, repeats)) = self.folded.get_mut(fault) {
            *repeats += 1;
            return true;
        }
        // Faults may all differ, so the table is capped. The rest are not folded.
        if self.folded.len() < MAX_FOLDED {
            self.folded.insert(fault.to_owned(), (now, 0));
        }
        false
    }

    /// Whether this slip is yet to be warned of. The answer is yes only once.
    pub(crate) fn is_new_slip(&mut self, slip: &str) -> bool {
        self.slips.len() < MAX_FOLDED
            && !self.slips.contains(slip)
            && self.slips.insert(slip.to_owned())
    }

    /// Lines that sum up what was held back. Call it once a second.
    pub(crate) fn summaries(&mut self, now: u64) -> Vec<String> {
        let mut lines = Vec::new();
        self.folded.retain(|fault, (since, repeats)| {
            if now < *since + FOLD_SECONDS {
                return true;
            }
            let repeated = *repeats > 0;
            if repeated {
                lines.push(format!(
                    "{repeats} more in the last {FOLD_SECONDS} s: {fault}"
                ));
            }
            // A fault that keeps coming stays folded. One that has stopped is forgotten.
            *since = now;
            *repeats = 0;
            repeated
        });
        if self.dropped > 0 {
            lines.push(format!(
                "{} log lines were dropped; see `log_lines` and `log_kib` under [limits]",
                std::mem::take(&mut self.dropped)
            ));
        }
        lines
    }
}
