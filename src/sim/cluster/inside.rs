//! The cluster of one server, inside its save. It follows the same rules as the database's
//! function `modgrove.apply`.

use serde::{Deserialize, Serialize};

use super::{CLUSTER_SPACE, Handler, MAX_NUMBER, Write, number_in, numbered, text_in};
use crate::sim::data::Data;
use crate::sim::mod_data::ModName;
use crate::sim::state::State;

const MAIL: &str = "mail/";
const LAST_LETTER: &str = "last-letter";

/// A message or a write's result, on its way to a handler. Recordings hold it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Letter {
    pub(crate) id: u64,
    /// The mod.
    pub(crate) owner: String,
    pub(crate) handler: String,
    pub(crate) data: Data,
    /// The handler's second argument.
    pub(crate) result: Data,
}

/// The storage that holds a mod's values. A wipe treats it as the mod's data.
pub(crate) fn values_of(owner: &str) -> ModName {
    format!("{CLUSTER_SPACE}/{owner}").into()
}

impl Letter {
    pub(crate) fn result(from: &str, value: Data, error: Option<&str>) -> Data {
        let text = |text: &str| Data::text(text.to_owned());
        Data::record([
            ("from", text(from)),
            ("ok", Data::Bool(error.is_none())),
            ("value", value),
            ("error", error.map_or(Data::Nil, text)),
        ])
    }
}

impl State {
    /// Applies a mod's write on the server called `name`. Messages for others are left out.
    pub(crate) fn apply_inside(&mut self, name: &str, write: &Write) {
        let result = match write {
            Write::Send { to, .. } if to.eq_ignore_ascii_case(name) => {
                Letter::result(name, Data::Nil, None)
            }
            Write::Add {
                owner,
                key,
                amount,
                min,
                ..
            } => match sum(self.value_inside(owner, key), *amount, *min) {
                Ok(sum) => {
                    self.mod_data.set(&values_of(owner), key, Data::Number(sum));
                    Letter::result(name, Data::Number(sum), None)
                }
                Err((value, error)) => Letter::result(name, value, Some(error)),
            },
            Write::Set {
                owner, key, value, ..
            } => {
                self.mod_data.set(&values_of(owner), key, value.clone());
                Letter::result(name, value.clone(), None)
            }
            _ => return,
        };
        if let (Some(owner), Some(handler)) = (write.owner(), write.handler()) {
            self.post_inside(owner, handler.clone(), result);
        }
    }

    pub(crate) fn value_inside(&self, owner: &str, key: &str) -> Data {
        let value = self.mod_data.get(&values_of(owner), key);
        value.map_or(Data::Nil, |value| Data::clone(value))
    }

    pub(crate) fn post_inside(&mut self, owner: &str, handler: Handler, result: Data) {
        let row = Data::record([
            ("mod", Data::text(owner.to_owned())),
            ("handler", Data::text(handler.name)),
            ("data", handler.data),
            ("result", result),
        ]);
        let number = self.count_up(LAST_LETTER);
        self.change_backlog(owner, 1, &row);
        self.set_cluster_row(&numbered(MAIL, number), row);
    }

    pub(crate) fn last_letter_inside(&self) -> u64 {
        self.counter(LAST_LETTER)
    }

    /// The first letter in the save whose id is above `after`.
    pub(crate) fn letter_inside(&self, after: u64) -> Option<Letter> {
        let after = numbered(MAIL, after);
        let mut mail = self
            .mod_data
            .entries_after(CLUSTER_SPACE, MAIL, Some(&after));
        let (key, row) = mail.next()?;
        Some(Letter {
            id: number_in(key)?,
            owner: text_in(row, "mod"),
            handler: text_in(row, "handler"),
            data: row.field("data").clone(),
            result: row.field("result").clone(),
        })
    }

    pub(crate) fn remove_letter_inside(&mut self, letter: &Letter) {
        let key = numbered(MAIL, letter.id);
        // The backlog counts bytes, so it needs the row as it was stored.
        let row = self.cluster_row(&key).clone();
        self.change_backlog(&letter.owner, -1, &row);
        self.set_cluster_row(&key, Data::Nil);
    }
}

/// The error is the value as it stays, and why.
fn sum(old: Data, amount: f64, min: Option<f64>) -> Result<f64, (Data, &'static str)> {
    let old = match old {
        Data::Nil => 0.0,
        Data::Number(number) if number.is_finite() => number,
        other => return Err((other, "not_a_number")),
    };
    let sum = old + amount;
    if min.is_some_and(|min| sum < min) {
        Err((Data::Number(old), "below_min"))
    } else if sum.abs() > MAX_NUMBER {
        Err((Data::Number(old), "too_large"))
    } else {
        Ok(sum)
    }
}
