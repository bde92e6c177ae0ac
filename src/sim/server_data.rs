//! What the server itself keeps beside the mods' storage. Its keys are spelt only here.

use super::data::Data;
use super::state::State;

/// The owner of this storage. No mod can have the name.
pub(crate) const SERVER_SPACE: &str = "@server";

pub(crate) const BANS: &str = "ban/";
pub(crate) const ADDRESS_BANS: &str = "address-ban/";
const COOLDOWNS: &str = "cooldown/";
pub(super) const RANKS: &str = "rank/";

const UNTIL: &str = "until";
const PAYER: &str = "mod";
/// One search for entries that have ended looks at this many.
const SWEPT_AT_ONCE: usize = 200;

/// What bans and ranks have in common.
#[derive(Clone, Copy, Default)]
pub(crate) struct Term<'a> {
    /// When it ends, in seconds since 1970.
    pub(crate) until: Option<f64>,
    /// The mod that made it, against whose storage limit it counts.
    pub(crate) payer: Option<&'a str>,
}

pub(crate) fn ban_key(account: &str) -> String {
    format!("{BANS}{account}")
}

pub(crate) fn address_ban_key(network: &str) -> String {
    format!("{ADDRESS_BANS}{network}")
}

/// Holds the tick at which a player last used a command.
pub(crate) fn cooldown_key(owner: &str, command: &str, account: &str) -> String {
    format!("{COOLDOWNS}{owner}/{command}/{account}")
}

pub(crate) fn disabled_key(mod_name: &str) -> String {
    format!("disabled/{mod_name}")
}

/// Holds the name of a player whom a wipe has taken out of the world.
pub(crate) fn name_key(account: &str) -> String {
    format!("name/{account}")
}

pub(crate) fn rank_prefix(account: &str) -> String {
    format!("{RANKS}{account}/")
}

pub(crate) fn rank_key(account: &str, kind: &str, name: &str) -> String {
    format!("{}{kind}/{name}", rank_prefix(account))
}

pub(super) fn is_rank_key(key: &str) -> bool {
    key.starts_with(RANKS)
}

/// Whether a key stays even when a wipe takes the mods' data. A rank goes with what paid for it.
pub(crate) fn outlives_wipes(key: &str) -> bool {
    !key.starts_with(COOLDOWNS) && !is_rank_key(key)
}

pub(crate) fn has_ended(record: &Data, now: f64) -> bool {
    Term::of(record).until.is_some_and(|until| until <= now)
}

impl<'a> Term<'a> {
    pub(crate) fn of(record: &'a Data) -> Term<'a> {
        let until = match record.field(UNTIL) {
            Data::Number(until) => Some(*until),
            _ => None,
        };
        let payer = record.field(PAYER).as_str();
        Term { until, payer }
    }

    /// What is stored: the term, and these fields.
    pub(crate) fn record(self, fields: impl IntoIterator<Item = (&'static str, Data)>) -> Data {
        let until = self.until.map_or(Data::Nil, Data::Number);
        let payer = self.payer.map(|payer| Data::text(payer.to_owned()));
        let own = [(UNTIL, until), (PAYER, payer.unwrap_or_default())];
        Data::record(own.into_iter().chain(fields))
    }
}

impl State {
    pub(crate) fn server_value(&self, key: &str) -> Option<&Data> {
        self.mod_data.get(SERVER_SPACE, key).map(|value| &**value)
    }

    /// The entries whose key starts with `prefix`, in key order.
    pub(crate) fn server_values<'a>(
        &'a self,
        prefix: &'a str,
    ) -> impl Iterator<Item = (&'a str, &'a Data)> {
        self.mod_data.entries(SERVER_SPACE, prefix)
    }

    /// Nil deletes the key. The cluster hears of it, if such keys are shared.
    pub(crate) fn set_server_value(&mut self, key: &str, value: Data) {
        self.share(key, value.clone(), true);
        self.set_unshared_value(key, value);
    }

    /// For a change that comes from the cluster, or that each server makes by itself.
    pub(crate) fn set_unshared_value(&mut self, key: &str, value: Data) {
        self.mod_data.set(&SERVER_SPACE.into(), key, value);
    }

    /// Deletes what has ended among the next entries after `cursor`, and moves that on.
    pub(crate) fn sweep_server_values(&mut self, cursor: &mut String, now: f64) {
        // The cursor stays empty if the entries run out, so the next sweep starts from the top.
        let after = std::mem::take(cursor);
        let mut ended = Vec::new();
        let entries = self.mod_data.entries_after(SERVER_SPACE, "", Some(&after));
        for ((key, record), count) in entries.zip(1..=SWEPT_AT_ONCE) {
            if has_ended(record, now) {
                ended.push(key.to_owned());
            }
            if count == SWEPT_AT_ONCE {
                key.clone_into(cursor);
            }
        }
        for key in ended {
            self.set_unshared_value(&key, Data::Nil);
        }
    }
}
