//! Writes as the arguments of `modgrove.apply`, and data as the database holds it.

use std::time::{SystemTime, UNIX_EPOCH};

use tokio_postgres::types::ToSql;

use crate::server::net::new_token;
use crate::sim::cluster::{Queued, TOKENS, Write};
use crate::sim::data::Data;
use crate::sim::server_data::Term;

/// The database remembers a run for somewhat longer than this.
const YEAR_SECONDS: u64 = 365 * 24 * 3600;

#[derive(Default)]
pub(super) struct Columns<'a> {
    run: &'a str,
    is_old: bool,
    numbers: Vec<i64>,
    kinds: Vec<&'static str>,
    owners: Vec<Option<&'a str>>,
    keys: Vec<String>,
    amounts: Vec<Option<f64>>,
    /// The least sum of an addition, or when a shared entry ends.
    limits: Vec<Option<f64>>,
    bodies: Vec<Option<Vec<u8>>>,
    handlers: Vec<Option<&'a str>>,
    payloads: Vec<Option<Vec<u8>>>,
}

/// A name for this start of the server, from which its age can be told.
pub(super) fn new_run() -> String {
    format!("{}-{}", now(), &new_token()[..24])
}

pub(super) fn decode(bytes: Option<&[u8]>) -> Result<Data, String> {
    let Some(bytes) = bytes else {
        return Ok(Data::Nil);
    };
    rmp_serde::from_slice(bytes)
        .map_err(|_| "the database holds data that this Modgrove cannot read".to_owned())
}

fn encode(data: &Data) -> Option<Vec<u8>> {
    match data {
        Data::Nil => None,
        _ => Some(rmp_serde::to_vec_named(data).expect("data can be written to memory")),
    }
}

impl<'a> Columns<'a> {
    pub(super) fn of(writes: &'a [Queued]) -> Columns<'a> {
        let run = writes.first().map_or("", |queued| &queued.run);
        let started = run.split('-').next().and_then(|time| time.parse().ok());
        let mut columns = Columns {
            run,
            is_old: started.is_some_and(|time: u64| now().saturating_sub(time) > YEAR_SECONDS),
            ..Columns::default()
        };
        for queued in writes {
            columns.push(queued);
        }
        columns
    }

    pub(super) fn parameters(&'a self, server: &'a i32) -> [&'a (dyn ToSql + Sync); 12] {
        [
            server,
            &self.run,
            &self.is_old,
            &self.numbers,
            &self.kinds,
            &self.owners,
            &self.keys,
            &self.amounts,
            &self.limits,
            &self.bodies,
            &self.handlers,
            &self.payloads,
        ]
    }

    fn push(&mut self, Queued { number, write, .. }: &'a Queued) {
        let mut amount = None;
        let mut limit = None;
        let mut body = None;
        let (kind, key) = match write {
            Write::Send { to, .. } => ("send", to.to_lowercase()),
            Write::Add {
                key,
                amount: added,
                min,
                ..
            } => {
                amount = Some(*added);
                limit = *min;
                ("add", key.clone())
            }
            Write::Set { key, value, .. } => {
                match value {
                    // Numbers get a column of their own, where the database can add and rank them.
                    Data::Number(number) if number.is_finite() => amount = Some(*number),
                    other => body = encode(other),
                }
                ("set", key.clone())
            }
            Write::Handled(id) => ("handled", id.to_string()),
            Write::Share {
                key,
                value,
                replaces,
            } => {
                body = encode(value);
                limit = match value {
                    // A deletion ends at once, so that its row is cleaned away in time.
                    Data::Nil => Some(now() as f64),
                    record => Term::of(record).until,
                };
                let kind = match replaces {
                    true => "replace",
                    false if key.starts_with(TOKENS) => "claim",
                    false => "offer",
                };
                (kind, key.clone())
            }
        };
        let handler = write.handler();
        self.numbers.push(*number as i64);
        self.kinds.push(kind);
        self.owners.push(write.owner());
        self.keys.push(key);
        self.amounts.push(amount);
        self.limits.push(limit);
        self.bodies.push(body);
        self.handlers.push(handler.map(|one| one.name.as_str()));
        self.payloads
            .push(handler.and_then(|one| encode(&one.data)));
    }
}

fn now() -> u64 {
    let since = SystemTime::now().duration_since(UNIX_EPOCH);
    since.map_or(0, |since| since.as_secs())
}
