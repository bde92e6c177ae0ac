//! Holding a mod to its cap on what it sends to clients.
//!
//! Notices need no care: whatever an API call emits, directly or through the rules, is counted
//! when the call ends. A feature that reaches clients in another way asks [`Host::may_send`].

use super::host::Host;
use super::send_gate::Audience;
use super::vm::Vm;
use crate::sim::notice::Notice;
use crate::sim::state::State;

impl Host {
    /// Counts `bytes` against the mod's `send_kib`. If they do not fit, send nothing: the log will
    /// say how much was dropped.
    pub(crate) fn may_send(&self, state: &State, vm: &Vm, to: Audience, bytes: usize) -> bool {
        if vm.is_test() {
            return true;
        }
        let limits = self.settings.limits.get();
        let online = || state.online_players().count();
        let mut gate = vm.send_gate.borrow_mut();
        gate.admit(state.time() as u64, &limits, to, bytes, online)
    }

    /// The notices so far are not the doing of the API call that starts now.
    #[inline]
    pub(super) fn start_sending(&self, state: &State) {
        self.calls.counted_notices.set(state.notice_count());
    }

    /// Counts the notices since the start as `vm`'s, and drops those that do not fit.
    #[inline]
    pub(super) fn end_sending(&self, vm: &Vm, state: &mut State) {
        if state.notice_count() > self.calls.counted_notices.get() && !vm.is_test() {
            self.count_notices(vm, state);
        }
    }

    #[inline(never)]
    fn count_notices(&self, vm: &Vm, state: &mut State) {
        for mut notice in state.take_notices_from(self.calls.counted_notices.get()) {
            let (to, bytes) = weigh(&notice);
            // What stays on a screen was counted before it was put there.
            let fits = notice.is_lasting() || self.may_send(state, vm, to, bytes);
            if fits && self.fit_to_log(state, vm, &mut notice) {
                state.emit(|| notice);
            }
        }
        // Those that were put back must not be counted again by an outer call.
        self.start_sending(state);
    }

    /// The server copies broadcasts to its log, and whatever is meant for a player with no client.
    /// Returns whether the notice is still to be sent.
    fn fit_to_log(&self, state: &State, vm: &Vm, notice: &mut Notice) -> bool {
        let limits = self.settings.limits.get();
        let second = state.time() as u64;
        let mut gate = vm.gate.borrow_mut();
        match notice {
            Notice::Message {
                player,
                text,
                is_logged,
                ..
            } => {
                *is_logged = gate.admit_copy(second, &limits, text.len());
                if !*is_logged && player.is_none() {
                    gate.count_dropped();
                }
                true
            }
            // The mod that asked has had the refusal as its answer.
            Notice::Refused { message, .. } => gate.admit_copy(second, &limits, message.len()),
            _ => true,
        }
    }
}

/// Who gets a notice, and the size of the text in it.
fn weigh(notice: &Notice) -> (Audience, usize) {
    match notice {
        Notice::Message { player, text, .. } => {
            let to = player.map_or(Audience::Everybody, Audience::Player);
            (to, text.len())
        }
        Notice::Refused {
            player, message, ..
        } => (Audience::Player(*player), message.len()),
        Notice::Effect { name, .. } => (Audience::Nearby, name.len()),
        _ => (Audience::Nearby, 0),
    }
}
