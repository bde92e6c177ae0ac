//! Bans on names and on addresses. They are kept with the world, and outlive a wipe.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::duration;
use crate::sim::data::Data;
use crate::sim::server_data::{self, ADDRESS_BANS, BANS, Term, address_ban_key, ban_key};
use crate::sim::state::State;

pub(crate) const NO_REASON: &str = "no reason given";
/// A household gets a whole IPv6 network of this size, and its machines change address within it.
const HOUSEHOLD_BITS: u32 = 64;

pub(crate) struct Ban<'a> {
    /// The player. A ban on an address has one only if it was made through them.
    pub(crate) name: &'a str,
    pub(crate) reason: &'a str,
    pub(crate) term: Term<'a>,
}

/// One address, or all that share their first bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Network {
    first: IpAddr,
    bits: u32,
}

impl<'a> Ban<'a> {
    /// `None` once it has run out.
    fn read(record: &'a Data, now: f64) -> Option<Ban<'a>> {
        let ban = Ban {
            name: record.field("name").as_str().unwrap_or_default(),
            reason: record.field("reason").as_str().unwrap_or_default(),
            term: Term::of(record),
        };
        (!server_data::has_ended(record, now)).then_some(ban)
    }

    pub(crate) fn record(&self) -> Data {
        self.term.record([
            ("name", Data::text(self.name.to_owned())),
            ("reason", Data::text(self.reason.to_owned())),
        ])
    }

    /// The reason, and the time left if it ends.
    pub(crate) fn summary(&self, now: f64) -> String {
        match self.term.until {
            Some(until) => format!("{} ({} left)", self.reason, duration::show(until - now)),
            None => self.reason.to_owned(),
        }
    }

    /// What the banned player is told.
    pub(crate) fn message(&self, now: f64) -> String {
        format!("You are banned: {}", self.summary(now))
    }
}

pub(crate) fn on_player<'a>(state: &'a State, id: &str, now: f64) -> Option<Ban<'a>> {
    Ban::read(state.server_value(&ban_key(id))?, now)
}

/// The ban on exactly this network.
pub(crate) fn on_network(state: &State, network: Network, now: f64) -> Option<Ban<'_>> {
    Ban::read(state.server_value(&network.ban_key())?, now)
}

/// The narrowest ban that covers an address, and its network.
pub(crate) fn covering(state: &State, address: IpAddr, now: f64) -> Option<(Network, Ban<'_>)> {
    let address = address.to_canonical();
    // A ban is keyed by its network, so one look-up for each width replaces a scan of them all.
    (0..=width(address)).rev().find_map(|bits| {
        let network = Network::new(address, bits);
        Some((network, on_network(state, network, now)?))
    })
}

pub(crate) fn on_players(state: &State, now: f64) -> impl Iterator<Item = Ban<'_>> {
    let records = state.server_values(BANS);
    records.filter_map(move |(_, record)| Ban::read(record, now))
}

pub(crate) fn on_networks(state: &State, now: f64) -> impl Iterator<Item = (Network, Ban<'_>)> {
    let records = state.server_values(ADDRESS_BANS);
    records.filter_map(move |(key, record)| {
        let network = Network::parse(key.strip_prefix(ADDRESS_BANS)?)?;
        Some((network, Ban::read(record, now)?))
    })
}

impl Network {
    /// Reads `203.0.113.7`, `203.0.113.0/24` or their IPv6 forms.
    pub(crate) fn parse(text: &str) -> Option<Network> {
        let Some((address, bits)) = text.split_once('/') else {
            return text.parse().ok().map(Network::around);
        };
        let address: IpAddr = address.parse().ok()?;
        let bits: u32 = bits.parse().ok()?;
        // Addresses are compared in their IPv4 form where they have one.
        let bits = bits.checked_sub(width(address) - width(address.to_canonical()))?;
        let address = address.to_canonical();
        (bits <= width(address)).then(|| Network::new(address, bits))
    }

    /// What one connection stands for.
    pub(crate) fn around(address: IpAddr) -> Network {
        let address = address.to_canonical();
        Network::new(address, width(address).min(HOUSEHOLD_BITS))
    }

    pub(crate) fn contains(self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        address.is_ipv4() == self.first.is_ipv4() && Network::new(address, self.bits) == self
    }

    pub(crate) fn covers(self, other: Network) -> bool {
        self.bits <= other.bits && self.contains(other.first)
    }

    pub(crate) fn ban_key(self) -> String {
        address_ban_key(&self.to_string())
    }

    fn new(address: IpAddr, bits: u32) -> Network {
        let spare_bits = width(address) - bits;
        // For ::/0 the shift is all 128 bits, which would overflow.
        let mask = u128::MAX.checked_shl(spare_bits).unwrap_or(0);
        let first = match address {
            IpAddr::V4(address) => Ipv4Addr::from_bits(address.to_bits() & mask as u32).into(),
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & mask).into(),
        };
        Network { first, bits }
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first.is_ipv4() && self.bits == Ipv4Addr::BITS {
            write!(f, "{}", self.first)
        } else {
            write!(f, "{}/{}", self.first, self.bits)
        }
    }
}

fn width(address: IpAddr) -> u32 {
    match address {
        IpAddr::V4(_) => Ipv4Addr::BITS,
        IpAddr::V6(_) => Ipv6Addr::BITS,
    }
}
