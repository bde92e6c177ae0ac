//! What one mod may use. `docs/limits.md` explains each.

use serde::{Deserialize, Serialize};

pub(crate) const KIB: usize = 1024;
pub(crate) const MIB: usize = 1024 * KIB;

/// The `[limits]` table of `modgrove.toml`. Each applies to every mod separately.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Limits {
    /// Loop turns, calls and returns in one action.
    pub steps: u32,
    /// Real time in one action, for slow work that takes few steps.
    pub time_ms: u32,
    /// Budget or memory faults that suspend a mod.
    pub strikes: u32,
    /// The size of the mod's VM.
    pub memory_mib: u32,
    /// Storage and named timers' data together.
    pub storage_mib: u32,
    /// One value that is stored, encoded or sent to another mod.
    pub value_kib: u32,
    /// How deep the tables in such a value nest.
    pub value_depth: u8,
    /// Waiting timers, of each kind.
    pub timers: u32,
    /// Hook handlers, commands, exports, event listeners and timer definitions together.
    pub handlers: u32,
    /// Entities the mod may add to the world in one action.
    pub spawns: u32,
    /// HTTP requests awaiting a reply.
    pub requests: u32,
    /// The body of an HTTP request or response.
    pub http_kib: u32,
    /// How long an HTTP request may take, retries included.
    pub http_timeout_seconds: u32,
    /// Log lines a second.
    pub log_lines: u32,
    /// The size of those lines together.
    pub log_kib: u32,
    /// What is sent to one player in a second, and likewise to everybody.
    pub send_kib: u32,
    /// How long a strike counts. With 0, it never expires.
    pub strike_seconds: u32,
    /// HUD lines on one player's screen.
    pub hud_lines: u32,
    /// Markers for one player, and likewise for everybody.
    pub markers: u32,
    /// Modifiers on one player.
    pub modifiers: u32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            steps: 1_000_000,
            time_ms: 250,
            strikes: 3,
            memory_mib: 64,
            storage_mib: 64,
            value_kib: 4096,
            value_depth: 32,
            timers: 10_000,
            handlers: 1_000,
            spawns: 10_000,
            requests: 32,
            http_kib: 256,
            http_timeout_seconds: 30,
            log_lines: 100,
            log_kib: 64,
            send_kib: 256,
            strike_seconds: 300,
            hud_lines: 16,
            markers: 256,
            modifiers: 64,
        }
    }
}

impl Limits {
    pub(crate) fn value_bytes(&self) -> usize {
        self.value_kib as usize * KIB
    }
}

/// The message for a mod that has reached the limit named `key`.
pub(crate) fn exceeded(what: &str, key: &str, value: impl std::fmt::Display) -> String {
    format!("{what} (the limit is `{key} = {value}` under [limits] in modgrove.toml)")
}
