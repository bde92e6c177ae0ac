//! What a server asks of the cluster, and its form in the save.

use super::{number_of, text_in};
use crate::sim::data::Data;

/// Up to this size, a number holds every whole value exactly.
pub(crate) const MAX_NUMBER: f64 = 9_007_199_254_740_991.0;

/// One change. `owner` is the mod that made it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Write {
    Send {
        owner: String,
        /// A server's name, or `*`.
        to: String,
        handler: Handler,
    },
    Add {
        owner: String,
        key: String,
        amount: f64,
        min: Option<f64>,
        done: Option<Handler>,
    },
    Set {
        owner: String,
        key: String,
        value: Data,
        done: Option<Handler>,
    },
    /// The handler of the letter with this id has run, so the database can forget it.
    Handled(u64),
    /// A ban, rank or token. A token's hash is filled in on the way, so the world never holds it.
    Share {
        key: String,
        value: Data,
        /// Whether it wins over a value that the database has.
        replaces: bool,
    },
}

/// The name of a `cluster.on` handler, and what it is to get.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Handler {
    pub(crate) name: String,
    pub(crate) data: Data,
}

impl Write {
    pub(crate) fn owner(&self) -> Option<&str> {
        match self {
            Write::Send { owner, .. } | Write::Add { owner, .. } | Write::Set { owner, .. } => {
                Some(owner)
            }
            Write::Handled(_) | Write::Share { .. } => None,
        }
    }

    pub(crate) fn handler(&self) -> Option<&Handler> {
        match self {
            Write::Send { handler, .. } => Some(handler),
            Write::Add { done, .. } | Write::Set { done, .. } => done.as_ref(),
            Write::Handled(_) | Write::Share { .. } => None,
        }
    }

    /// Saves hold these words, so never change one.
    pub(super) fn to_row(&self, run: String) -> Data {
        let text = |text: &str| Data::text(text.to_owned());
        let mut fields = match self {
            Write::Send { to, .. } => vec![("kind", text("send")), ("key", text(to))],
            Write::Add {
                key, amount, min, ..
            } => vec![
                ("kind", text("add")),
                ("key", text(key)),
                ("value", Data::Number(*amount)),
                ("min", min.map_or(Data::Nil, Data::Number)),
            ],
            Write::Set { key, value, .. } => vec![
                ("kind", text("set")),
                ("key", text(key)),
                ("value", value.clone()),
            ],
            Write::Handled(id) => vec![
                ("kind", text("handled")),
                ("value", Data::Number(*id as f64)),
            ],
            Write::Share {
                key,
                value,
                replaces,
            } => vec![
                ("kind", text("share")),
                ("key", text(key)),
                ("value", value.clone()),
                ("replaces", Data::Bool(*replaces)),
            ],
        };
        fields.push(("run", Data::text(run)));
        if let Some(owner) = self.owner() {
            fields.push(("mod", text(owner)));
        }
        if let Some(handler) = self.handler() {
            fields.push(("handler", text(&handler.name)));
            fields.push(("data", handler.data.clone()));
        }
        Data::record(fields)
    }

    pub(super) fn from_row(row: &Data) -> Option<Write> {
        let owner = text_in(row, "mod");
        let key = text_in(row, "key");
        let value = row.field("value");
        let handler = row.field("handler").as_str().map(|name| Handler {
            name: name.to_owned(),
            data: row.field("data").clone(),
        });
        Some(match row.field("kind").as_str()? {
            "send" => Write::Send {
                owner,
                to: key,
                handler: handler?,
            },
            "add" => Write::Add {
                owner,
                key,
                amount: number_of(value)?,
                min: number_of(row.field("min")),
                done: handler,
            },
            "set" => Write::Set {
                owner,
                key,
                value: value.clone(),
                done: handler,
            },
            "handled" => Write::Handled(number_of(value)? as u64),
            "share" => Write::Share {
                key,
                value: value.clone(),
                replaces: *row.field("replaces") == Data::Bool(true),
            },
            _ => return None,
        })
    }
}
