//! Keeps one mod from flooding the log: repeats of a fault are folded, and lines past the rate are counted instead.

use std::collections::{BTreeMap, BTreeSet};

/// How long repeats of a fault are counted before one line sums them up.
const FOLD_SECONDS: u64 = 10;
const MAX_FOLDED: usize = 100;

/// Times are whole game seconds.
#[derive(Default)]
pub(crate) struct LogGate {
    second: u64,
    passed: u32,
    dropped: u64,
    /// When each recent fault was logged, and how often it came since.
    folded: BTreeMap<String, (u64, u64)>,
    slips: BTreeSet<String>,
}

impl LogGate {
    /// Whether one more line may be logged in this second.
    pub(crate) fn admit(&mut self, now: u64, rate: u32) -> bool {
        if now != self.second {
            (self.second, self.passed) = (now, 0);
        }
        let admitted = self.passed < rate;
        if admitted {
            self.passed += 1;
        } else {
            self.dropped += 1;
        }
        admitted
    }

    /// Whether this fault was logged a moment ago.
    pub(crate) fn is_repeat(&mut self, now: u64, fault: &str) -> bool {
        if let Some((_, repeats)) = self.folded.get_mut(fault) {
            *repeats += 1;
            return true;
        }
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
            (*since, *repeats) = (now, 0);
            repeated
        });
        if self.dropped > 0 {
            lines.push(format!(
                "{} log lines were dropped; see `log_lines` under [limits]",
                std::mem::take(&mut self.dropped)
            ));
        }
        lines
    }
}
