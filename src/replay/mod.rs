//! Recordings: a starting state and every input after it, from which a run can be made again.

mod compare;
mod digest;
mod fields;
mod file;
mod recorder;
mod redact;
mod replayer;
#[cfg(test)]
mod tests;
mod watch;

use serde::{Deserialize, Serialize};

pub(crate) use self::compare::Comparison;
pub(crate) use self::file::FrameReader;
pub(crate) use self::recorder::Recorder;
pub(crate) use self::replayer::Replayer;
pub(crate) use self::watch::Watch;
use crate::game::{Input, Setup};
use crate::lua::Overrun;
use crate::sim::rows::{Key, Row};

/// The first frame of a recording.
#[derive(Serialize, Deserialize)]
struct Start {
    /// The version of Modgrove that recorded it.
    version: String,
    setup: Setup,
    rows: Vec<(Key, Row)>,
    /// Those of the rows, which the hashes cover.
    #[serde(default)]
    fields: Vec<String>,
}

/// Every later frame.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    /// The halts by the wall clock that happened in the next input.
    Overruns(Vec<Overrun>),
    Input(Input),
    /// A tick, with the low half of the state's hash. In format 1, of the rows that it touched.
    Tick(u32),
    /// The hash of the whole state.
    Hash(u64),
    /// Fields of rows that the hashes cover from here on.
    Fields(Vec<String>),
}
