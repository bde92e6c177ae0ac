//! Who owns each name, and how fast an address may make new ones.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::server::net::{hash, is_secret, network_of};
use crate::sim::player::account_of;
use crate::store::Credentials;

/// Stands in for the hash of a name that the `forget` command has freed.
const FREED: [u8; 32] = [0; 32];
/// For this long, a token that never reached its client can be asked for again.
const SECOND_CHANCE: Duration = Duration::from_secs(120);
const HOUR: Duration = Duration::from_secs(3600);
/// The most entries in each table that strangers can grow.
const MAX_REMEMBERED: usize = 10_000;

pub(in crate::server) struct Names {
    hashes: Credentials,
    unsaved: Credentials,
    /// For the cluster: the accounts that have changed, and whether each had an owner before.
    changes: Vec<(String, bool)>,
    /// By account: where and when a token was sent, while nothing shows that it arrived.
    undelivered: BTreeMap<Arc<str>, (IpAddr, Instant)>,
    /// By network: when the names that it has made will all have been earned.
    earned_at: BTreeMap<IpAddr, Instant>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ownership {
    /// No token was ever given for it.
    Unknown,
    Freed,
    Owned,
}

impl Names {
    pub(super) fn new(hashes: Credentials) -> Names {
        Names {
            hashes,
            unsaved: Credentials::new(),
            changes: Vec::new(),
            undelivered: BTreeMap::new(),
            earned_at: BTreeMap::new(),
        }
    }

    pub(in crate::server) fn free(&mut self, name: &str) {
        self.set(name, FREED);
    }

    pub(in crate::server) fn take_unsaved(&mut self) -> Credentials {
        std::mem::take(&mut self.unsaved)
    }

    pub(in crate::server) fn take_changes(&mut self) -> Vec<(String, bool)> {
        std::mem::take(&mut self.changes)
    }

    /// The accounts that have a token.
    pub(in crate::server) fn owned(&self) -> Vec<String> {
        let owned = self.hashes.iter().filter(|(_, hash)| **hash != FREED);
        owned.map(|(account, _)| account.clone()).collect()
    }

    pub(in crate::server) fn hash_of(&self, account: &str) -> Option<[u8; 32]> {
        let hash = *self.hashes.get(account)?;
        (hash != FREED).then_some(hash)
    }

    /// Takes the cluster's word on a name. `None` frees it.
    pub(in crate::server) fn adopt(&mut self, account: &str, hash: Option<[u8; 32]>) {
        if self.hash_of(account) != hash {
            self.store(account, hash.unwrap_or(FREED));
        }
    }

    pub(super) fn ownership(&self, name: &str) -> Ownership {
        match self.hashes.get(&*account_of(name)) {
            None => Ownership::Unknown,
            Some(&FREED) => Ownership::Freed,
            Some(_) => Ownership::Owned,
        }
    }

    pub(super) fn is_token(&self, name: &str, token: &str) -> bool {
        let known = self.hashes.get(&*account_of(name));
        known.is_some_and(|hash| is_secret(token, hash))
    }

    pub(super) fn set_token(&mut self, name: &str, token: &str) {
        self.set(name, hash(token));
    }

    pub(super) fn await_delivery(&mut self, name: &str, address: IpAddr) {
        if self.undelivered.len() >= MAX_REMEMBERED {
            self.undelivered
                .retain(|_, (_, sent)| sent.elapsed() < SECOND_CHANCE);
        }
        // When full of recent entries, the newcomer only goes without a second chance.
        if self.undelivered.len() < MAX_REMEMBERED {
            self.undelivered
                .insert(account_of(name), (address, Instant::now()));
        }
    }

    pub(super) fn confirm_delivery(&mut self, name: &str) {
        self.undelivered.remove(&account_of(name));
    }

    /// Whether the name's token was lately sent to this address, and seems not to have arrived.
    pub(super) fn was_lost(&self, name: &str, address: IpAddr) -> bool {
        let sent = self.undelivered.get(&account_of(name));
        sent.is_some_and(|&(to, at)| to == address && at.elapsed() < SECOND_CHANCE)
    }

    /// How long the address must wait for another name. It may make an hour's worth at once.
    pub(super) fn wait_for_new(&self, address: IpAddr, per_hour: u16) -> Option<Duration> {
        let earned_at = *self.earned_at.get(&network_of(address))?;
        let owed = earned_at.saturating_duration_since(Instant::now());
        let wait = (owed + HOUR / per_hour.into()).saturating_sub(HOUR);
        (!wait.is_zero()).then_some(wait)
    }

    pub(super) fn count_new(&mut self, address: IpAddr, per_hour: u16) {
        if self.earned_at.len() >= MAX_REMEMBERED {
            // The half that owes least is forgiven.
            let mut times: Vec<_> = self.earned_at.values().copied().collect();
            let middle = *times.select_nth_unstable(MAX_REMEMBERED / 2).1;
            self.earned_at.retain(|_, time| *time > middle);
        }
        let now = Instant::now();
        let earned_at = self.earned_at.entry(network_of(address)).or_insert(now);
        *earned_at = now.max(*earned_at) + HOUR / per_hour.into();
    }

    fn set(&mut self, name: &str, hash: [u8; 32]) {
        let account = account_of(name);
        let had_owner = self.hash_of(&account).is_some();
        // Freeing a name that had no owner here must not free it across the cluster.
        if had_owner || hash != FREED {
            self.changes.push((account.to_string(), had_owner));
        }
        self.store(&account, hash);
    }

    fn store(&mut self, account: &str, hash: [u8; 32]) {
        // A second chance at the old token must not let its address take the new one.
        self.undelivered.remove(account);
        self.hashes.insert(account.to_string(), hash);
        self.unsaved.insert(account.to_string(), hash);
    }
}
