//! Groups and permissions that are saved with the world, beside those of `permissions.toml`.
//!
//! Mods and timed `perm` commands make them. They count as the player's own entry in the file.

use super::permissions::Extras;
use crate::sim::data::Data;
use crate::sim::server_data::{self, Term, rank_key, rank_prefix};
use crate::sim::state::State;

/// Every check of a permission reads all of a player's entries.
pub(crate) const MAX_PER_PLAYER: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// They are in a group.
    Group,
    /// They are kept out of a group for a time, whatever else puts them in it.
    Suspension,
    Grant,
    /// They are denied a permission for a time.
    Denial,
}

/// Names one entry.
#[derive(Clone, Copy)]
pub(crate) struct Rank<'a> {
    /// The player's id.
    pub(crate) id: &'a str,
    pub(crate) kind: Kind,
    /// The group or permission, in lower case.
    pub(crate) name: &'a str,
}

impl Kind {
    const ALL: [Kind; 4] = [Kind::Group, Kind::Suspension, Kind::Grant, Kind::Denial];

    pub(crate) fn opposite(self) -> Kind {
        match self {
            Kind::Group => Kind::Suspension,
            Kind::Suspension => Kind::Group,
            Kind::Grant => Kind::Denial,
            Kind::Denial => Kind::Grant,
        }
    }

    pub(crate) fn gives(self) -> bool {
        matches!(self, Kind::Group | Kind::Grant)
    }

    pub(crate) fn is_about_a_group(self) -> bool {
        matches!(self, Kind::Group | Kind::Suspension)
    }

    /// As it is stored.
    fn word(self) -> &'static str {
        match self {
            Kind::Group => "group",
            Kind::Suspension => "suspension",
            Kind::Grant => "grant",
            Kind::Denial => "denial",
        }
    }
}

impl Rank<'_> {
    pub(crate) fn key(self) -> String {
        rank_key(self.id, self.kind.word(), self.name)
    }

    pub(crate) fn opposite(self) -> Self {
        let kind = self.kind.opposite();
        Rank { kind, ..self }
    }

    /// Infinite if it never ends, and `None` if the player does not have it.
    pub(crate) fn seconds_left(self, state: &State, now: f64) -> Option<f64> {
        seconds_left(state.server_value(&self.key())?, now)
    }

    /// Adds `seconds` to whatever is left, or makes the entry last for good. Giving something ends
    /// its suspension or denial. Returns whether anything changed.
    pub(crate) fn add(
        self,
        state: &mut State,
        seconds: Option<f64>,
        payer: Option<&str>,
        now: f64,
    ) -> Result<bool, String> {
        let left = self.seconds_left(state, now);
        if left.is_none() && of_player(state, self.id, now).len() >= MAX_PER_PLAYER {
            return Err(format!(
                "a player has at most {MAX_PER_PLAYER} saved groups and permissions; use a group"
            ));
        }
        let has_lifted = self.kind.gives() && self.opposite().remove(state, now);
        // What is there for good is never cut down to a term.
        if left == Some(f64::INFINITY) {
            return Ok(has_lifted);
        }
        let until = seconds.map(|seconds| now + left.unwrap_or(0.0) + seconds);
        state.set_server_value(&self.key(), Term { until, payer }.record([]));
        Ok(true)
    }

    /// Returns whether the player had it.
    pub(crate) fn remove(self, state: &mut State, now: f64) -> bool {
        let had_it = self.seconds_left(state, now).is_some();
        if had_it {
            state.set_server_value(&self.key(), Data::Nil);
        }
        had_it
    }

    /// What somebody did by adding this entry: `put Ana in vip`.
    pub(crate) fn deed(self, who: &str) -> String {
        let name = self.name;
        match self.kind {
            Kind::Group => format!("put {who} in {name}"),
            Kind::Suspension => format!("took {who} out of {name}"),
            Kind::Grant => format!("granted {name} to {who}"),
            Kind::Denial => format!("denied {name} to {who}"),
        }
    }
}

/// A player's entries, each with its kind, name and seconds left.
pub(crate) fn of_player(state: &State, id: &str, now: f64) -> Vec<(Kind, String, f64)> {
    let prefix = rank_prefix(id);
    let read = |(key, record): (&str, &Data)| {
        let (word, name) = key.strip_prefix(&prefix)?.split_once('/')?;
        let kind = Kind::ALL.into_iter().find(|kind| kind.word() == word)?;
        Some((kind, name.to_owned(), seconds_left(record, now)?))
    };
    state.server_values(&prefix).filter_map(read).collect()
}

pub(crate) fn extras(state: &State, id: &str, now: f64) -> Extras {
    let mut extras = Extras::default();
    for (kind, name, _) in of_player(state, id, now) {
        match kind {
            Kind::Group => extras.groups.push(name),
            Kind::Suspension => extras.suspended.push(name),
            Kind::Grant => extras.rules.push(name),
            Kind::Denial => extras.denials.push(name),
        }
    }
    extras
}

fn seconds_left(record: &Data, now: f64) -> Option<f64> {
    let until = Term::of(record).until.unwrap_or(f64::INFINITY);
    (!server_data::has_ended(record, now)).then_some(until - now)
}
