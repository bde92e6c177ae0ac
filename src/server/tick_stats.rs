//! How the server is doing, in figures.

use std::collections::VecDeque;
use std::time::Duration;

use super::TICK;
use crate::sim::clock::TICKS_PER_SECOND;

const KEPT_TICKS: usize = 60 * TICKS_PER_SECOND as usize;

/// A tick's work includes the requests and reloads handled since the tick before.
#[derive(Default)]
pub(super) struct TickStats {
    work: Duration,
    recent: VecDeque<Duration>,
    /// Every tick's work, while a benchmark measures.
    pub(super) measured: Option<Vec<Duration>>,
    pub(super) total: Duration,
    pub(super) ticks: u64,
    pub(super) overlong: u64,
}

/// The value below which `share` of a sorted list lies.
pub(crate) fn percentile(sorted: &[Duration], share: f64) -> Duration {
    sorted
        .get(((sorted.len() as f64 * share).ceil() as usize).saturating_sub(1))
        .copied()
        .unwrap_or_default()
}

/// The memory that the process holds now, and the most it has held. Only Linux tells.
pub(crate) fn resident_bytes() -> Option<(u64, u64)> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let bytes = |key| {
        let line = status.lines().find_map(|line| line.strip_prefix(key))?;
        let kib: u64 = line.split_whitespace().next()?.parse().ok()?;
        Some(kib * 1024)
    };
    bytes("VmRSS:").zip(bytes("VmHWM:"))
}

impl TickStats {
    pub(super) fn add_work(&mut self, work: Duration) {
        self.work += work;
    }

    pub(super) fn end_tick(&mut self) {
        let work = std::mem::take(&mut self.work);
        if self.recent.len() == KEPT_TICKS {
            self.recent.pop_front();
        }
        self.recent.push_back(work);
        if let Some(measured) = &mut self.measured {
            measured.push(work);
        }
        self.total += work;
        self.ticks += 1;
        if work > TICK {
            self.overlong += 1;
        }
    }

    /// The work of the last ticks, oldest first.
    pub(super) fn last(&self, count: usize) -> impl Iterator<Item = Duration> {
        self.recent
            .iter()
            .skip(self.recent.len().saturating_sub(count))
            .copied()
    }
}
