//! Keeps one mod from flooding clients: what passes its bytes for the second is dropped.

use rustc_hash::FxHashMap;

use crate::services::limits::{KIB, Limits};
use crate::sim::ids::PlayerId;

/// What a message counts besides its text, so that empty ones are not free.
const MESSAGE_BYTES: usize = 128;
/// All clients together get at most this many times `send_kib`.
const TOTAL_FACTOR: usize = 32;

/// Who gets a message. Each has an allowance of its own, so that a player who keeps asking for
/// replies cannot use up what the others get.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Audience {
    Player(PlayerId),
    /// Those who can see some place.
    Nearby,
    Everybody,
}

/// Times are whole game seconds.
#[derive(Default)]
pub(crate) struct SendGate {
    second: u64,
    sent: FxHashMap<Audience, usize>,
    total: usize,
    /// The players online, counted at this second's first message for everybody.
    online: Option<usize>,
    dropped: u64,
}

impl SendGate {
    /// Whether one more message may be sent in this second.
    pub(crate) fn admit(
        &mut self,
        now: u64,
        limits: &Limits,
        to: Audience,
        text_bytes: usize,
        count_online: impl FnOnce() -> usize,
    ) -> bool {
        if now != self.second {
            self.second = now;
            self.sent.clear();
            self.total = 0;
            self.online = None;
        }
        let cap = limits.send_kib as usize * KIB;
        let bytes = MESSAGE_BYTES + text_bytes;
        let copies = match to {
            Audience::Everybody => *self.online.get_or_insert_with(count_online),
            Audience::Player(_) | Audience::Nearby => 1,
        };
        let total = self.total + bytes * copies;
        let sent = self.sent.entry(to).or_default();
        if *sent + bytes > cap || total > cap * TOTAL_FACTOR {
            self.dropped += 1;
            return false;
        }
        *sent += bytes;
        self.total = total;
        true
    }

    /// A line that sums up what was dropped. Call it once a second.
    pub(crate) fn summary(&mut self) -> Option<String> {
        let dropped = std::mem::take(&mut self.dropped);
        (dropped > 0).then(|| {
            format!("{dropped} messages to players were dropped; see `send_kib` under [limits]")
        })
    }
}
