//! Where players last connected from, since the server started.
//!
//! No mod can read an address. A recording gets only those that a command has used, which its
//! replay needs.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use crate::services::bans::Network;
use crate::sim::ids::PlayerId;

#[derive(Default)]
pub(crate) struct Addresses {
    by_player: BTreeMap<PlayerId, IpAddr>,
    used: BTreeSet<PlayerId>,
    unrecorded: BTreeSet<PlayerId>,
}

impl Addresses {
    pub(crate) fn set(&mut self, player: PlayerId, address: IpAddr) {
        let before = self.by_player.insert(player, address);
        // Otherwise a replay would go on with the old address.
        if self.used.contains(&player) && before != Some(address) {
            self.unrecorded.insert(player);
        }
    }

    pub(crate) fn of(&mut self, player: PlayerId) -> Option<IpAddr> {
        let address = *self.by_player.get(&player)?;
        if self.used.insert(player) {
            self.unrecorded.insert(player);
        }
        Some(address)
    }

    pub(crate) fn is_within(&mut self, player: PlayerId, network: Network) -> bool {
        let address = self.by_player.get(&player);
        // Only a match goes through `of`, so the other addresses stay out of the recording.
        address.is_some_and(|&address| network.contains(address)) && self.of(player).is_some()
    }

    /// What a recording must hold before the input that has just been applied.
    pub(crate) fn take_unrecorded(&mut self) -> Vec<(PlayerId, IpAddr)> {
        let players = std::mem::take(&mut self.unrecorded).into_iter();
        players
            .map(|player| (player, self.by_player[&player]))
            .collect()
    }
}
