//! What a save keeps for the cluster. It lies among the mods' data, so one commit holds a write
//! together with whatever else its mod did.
//!
//! - With a database, a write waits in the outbox until the database has confirmed it.
//! - Without one, it is applied at once, to values and mail that are in the save.

mod inside;
mod write;

use serde::{Deserialize, Serialize};

pub(crate) use self::inside::{Letter, values_of};
pub(crate) use self::write::{Handler, MAX_NUMBER, Write};
use super::data::Data;
use super::server_data::{ADDRESS_BANS, BANS, RANKS, SERVER_SPACE};
use super::state::State;

/// The owner of this storage, which outlives every wipe. No mod can have the name.
pub(crate) const CLUSTER_SPACE: &str = "@cluster";
/// Starts the key under which the hash of a player's token is shared.
pub(crate) const TOKENS: &str = "token/";

const MEMBERSHIP: &str = "membership";
/// The number of the last write.
const LAST: &str = "last";
const OUTBOX: &str = "out/";
/// By mod: how much of the outbox and the mail is its own.
const BACKLOGS: &str = "backlog/";
/// By shared key: the number of its last write, while that is in the outbox.
const UNSHARED: &str = "unshared/";
const MAX_SHARED_KEY_BYTES: usize = 2000;

/// What servers can have in common, besides the mods' values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shared {
    Bans,
    Ranks,
    Tokens,
}

/// A write in the outbox. Its run and number together are unique, also after a restore, which
/// makes the numbers go back.
#[derive(Clone, Debug)]
pub(crate) struct Queued {
    pub(crate) number: u64,
    /// Names the start of the server in which it was made.
    pub(crate) run: String,
    pub(crate) write: Write,
}

/// How much waits for one mod.
#[derive(Clone, Copy, Default)]
pub(crate) struct Backlog {
    pub(crate) count: usize,
    pub(crate) bytes: usize,
}

impl Shared {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Shared::Bans => "bans",
            Shared::Ranks => "ranks",
            Shared::Tokens => "tokens",
        }
    }

    pub(crate) fn of_key(key: &str) -> Option<Shared> {
        if key.starts_with(BANS) || key.starts_with(ADDRESS_BANS) {
            Some(Shared::Bans)
        } else if key.starts_with(RANKS) {
            Some(Shared::Ranks)
        } else if key.starts_with(TOKENS) {
            Some(Shared::Tokens)
        } else {
            None
        }
    }
}

impl State {
    /// From now on, writes go to the outbox under this run. With `None` they stay in the save.
    /// The bans and ranks that were not shared before are offered to the other servers.
    pub(crate) fn set_membership(&mut self, run: Option<&str>, share: &[Shared]) {
        // A save is named after its first run. One that never had a database gets no row.
        let Some(save) = self.cluster_save().or(run).map(str::to_owned) else {
            return;
        };
        let share = if run.is_some() { share } else { &[] };
        let mut newly_shared = share.to_vec();
        newly_shared.retain(|&kind| !self.shares(kind));

        let run = run.map_or(Data::Nil, |run| Data::text(run.to_owned()));
        let mut fields = vec![("save", Data::text(save)), ("run", run)];
        for kind in [Shared::Bans, Shared::Ranks, Shared::Tokens] {
            fields.push((kind.word(), Data::Bool(share.contains(&kind))));
        }
        self.set_cluster_row(MEMBERSHIP, Data::record(fields));

        let mut offers = Vec::new();
        for (key, value) in self.mod_data.entries(SERVER_SPACE, "") {
            if Shared::of_key(key).is_some_and(|kind| newly_shared.contains(&kind)) {
                offers.push((key.to_owned(), value.clone()));
            }
        }
        for (key, value) in offers {
            // Only an offer: a value that the database has already wins.
            self.share(&key, value, false);
        }
    }

    /// The run that writes are queued under, if there is a database.
    pub(crate) fn cluster_run(&self) -> Option<&str> {
        self.cluster_row(MEMBERSHIP).field("run").as_str()
    }

    /// Names this save and its backups, once it has had a database.
    pub(crate) fn cluster_save(&self) -> Option<&str> {
        self.cluster_row(MEMBERSHIP).field("save").as_str()
    }

    pub(crate) fn shares(&self, kind: Shared) -> bool {
        *self.cluster_row(MEMBERSHIP).field(kind.word()) == Data::Bool(true)
    }

    /// Tells the other servers of a new value, if keys of its kind are shared.
    pub(crate) fn share(&mut self, key: &str, value: Data, replaces: bool) {
        let is_shared = Shared::of_key(key).is_some_and(|kind| self.shares(kind));
        // PostgreSQL would refuse such a key, and with it all that comes after.
        if !is_shared || key.contains('\0') || key.len() > MAX_SHARED_KEY_BYTES {
            return;
        }
        let number = self.queue_write(&Write::Share {
            key: key.to_owned(),
            value,
            replaces,
        });
        self.set_cluster_row(&format!("{UNSHARED}{key}"), Data::Number(number as f64));
    }

    /// Whether to take the database's value for a key. It is out of date while a change of this
    /// server's is on its way there.
    pub(crate) fn accepts_shared(&self, key: &str) -> bool {
        Shared::of_key(key).is_some_and(|kind| self.shares(kind))
            && *self.cluster_row(&format!("{UNSHARED}{key}")) == Data::Nil
    }

    /// Adds a write to the outbox, and returns its number.
    pub(crate) fn queue_write(&mut self, write: &Write) -> u64 {
        let number = self.count_up(LAST);
        let run = self.cluster_run().unwrap_or_default().to_owned();
        let row = write.to_row(run);
        if let Some(owner) = write.owner() {
            self.change_backlog(owner, 1, &row);
        }
        self.set_cluster_row(&numbered(OUTBOX, number), row);
        number
    }

    /// The writes that the database has not confirmed, oldest first.
    pub(crate) fn outbox(&self) -> impl Iterator<Item = Queued> {
        let rows = self.mod_data.entries(CLUSTER_SPACE, OUTBOX);
        rows.filter_map(|(key, row)| {
            Some(Queued {
                number: number_in(key)?,
                run: text_in(row, "run"),
                write: Write::from_row(row)?,
            })
        })
    }

    /// The number of the oldest of them.
    pub(crate) fn first_in_outbox(&self) -> Option<u64> {
        let (key, _) = self.mod_data.entries(CLUSTER_SPACE, OUTBOX).next()?;
        number_in(key)
    }

    pub(crate) fn outbox_len(&self) -> u64 {
        let first = self.first_in_outbox();
        // Numbers have no gaps and are confirmed oldest first, so nothing needs counting.
        first.map_or(0, |first| self.last_cluster_number() + 1 - first)
    }

    /// Takes the writes up to this number out of the outbox.
    pub(crate) fn confirm_writes(&mut self, up_to: u64) -> Vec<Write> {
        let mut confirmed = Vec::new();
        while let Some(number) = self.first_in_outbox()
            && number <= up_to
        {
            let key = numbered(OUTBOX, number);
            let row = self.cluster_row(&key).clone();
            self.set_cluster_row(&key, Data::Nil);
            let Some(write) = Write::from_row(&row) else {
                continue;
            };
            if let Some(owner) = write.owner() {
                self.change_backlog(owner, -1, &row);
            }
            if let Write::Share { key, .. } = &write {
                let mark = format!("{UNSHARED}{key}");
                // With another number, a later write of this key is still on its way.
                if *self.cluster_row(&mark) == Data::Number(number as f64) {
                    self.set_cluster_row(&mark, Data::Nil);
                }
            }
            confirmed.push(write);
        }
        confirmed
    }

    pub(crate) fn backlog(&self, owner: &str) -> Backlog {
        let row = self.cluster_row(&format!("{BACKLOGS}{owner}"));
        Backlog {
            count: number_of(row.field("count")).unwrap_or(0.0) as usize,
            bytes: number_of(row.field("bytes")).unwrap_or(0.0) as usize,
        }
    }

    pub(crate) fn last_cluster_number(&self) -> u64 {
        self.counter(LAST)
    }

    fn counter(&self, key: &str) -> u64 {
        number_of(self.cluster_row(key)).unwrap_or(0.0) as u64
    }

    fn count_up(&mut self, key: &str) -> u64 {
        let number = self.counter(key) + 1;
        self.set_cluster_row(key, Data::Number(number as f64));
        number
    }

    /// `sign` is 1 for a row that is added, and -1 for one that goes.
    fn change_backlog(&mut self, owner: &str, sign: isize, row: &Data) {
        let before = self.backlog(owner);
        let count = before.count.saturating_add_signed(sign);
        let bytes = before
            .bytes
            .saturating_add_signed(sign * row.bytes() as isize);
        let after = match count {
            0 => Data::Nil,
            _ => Data::record([
                ("count", Data::Number(count as f64)),
                ("bytes", Data::Number(bytes as f64)),
            ]),
        };
        self.set_cluster_row(&format!("{BACKLOGS}{owner}"), after);
    }

    fn cluster_row(&self, key: &str) -> &Data {
        match self.mod_data.get(CLUSTER_SPACE, key) {
            Some(row) => row,
            None => &Data::Nil,
        }
    }

    fn set_cluster_row(&mut self, key: &str, row: Data) {
        self.mod_data.set(&CLUSTER_SPACE.into(), key, row);
    }
}

/// A key that sorts by its number.
fn numbered(prefix: &str, number: u64) -> String {
    format!("{prefix}{number:016}")
}

fn number_in(key: &str) -> Option<u64> {
    key.rsplit('/').next()?.parse().ok()
}

fn number_of(data: &Data) -> Option<f64> {
    match data {
        Data::Number(number) => Some(*number),
        _ => None,
    }
}

fn text_in(row: &Data, field: &str) -> String {
    row.field(field).as_str().unwrap_or_default().to_owned()
}
