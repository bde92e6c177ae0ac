//! Recordings: a starting state and every input after it, from which a run can be made again.

mod compare;
mod file;
mod redact;
#[cfg(test)]
mod tests;

use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) use self::compare::Comparison;
pub(crate) use self::file::FrameReader;
use self::file::FrameWriter;
use crate::game::{Answer, Game, Input, Setup};
use crate::lua::Overrun;
use crate::problem::Problem;
use crate::sim::World;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::rows::{Key, Row};
use crate::sim::verify::digest;

const TICKS_BETWEEN_HASHES: u64 = 60 * TICKS_PER_SECOND;

/// The first frame of a recording.
#[derive(Serialize, Deserialize)]
struct Start {
    /// The version of Modgrove that recorded it.
    version: String,
    setup: Setup,
    rows: Vec<(Key, Row)>,
}

/// Every later frame.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    /// The halts by the wall clock that happened in the next input.
    Overruns(Vec<Overrun>),
    Input(Input),
    /// A tick, with a digest of the rows that have changed since the one before.
    Tick(u32),
    /// The hash of the whole state.
    Hash(u64),
}

pub(crate) struct Recorder {
    file: FrameWriter,
}

/// A game that follows a recording.
pub(crate) struct Replayer {
    pub(crate) game: Game,
    pub(crate) version: String,
}

impl Recorder {
    /// Starts a file that must not exist yet, with the world as it is before any mod has loaded.
    pub(crate) fn start(
        path: &Path,
        setup: &Setup,
        world: &mut World,
    ) -> Result<Recorder, Problem> {
        let setup = Setup {
            http: setup.http.without_paths(),
            ..setup.clone()
        };
        let mut file = FrameWriter::create(path)?;
        file.write(&Start {
            version: env!("CARGO_PKG_VERSION").into(),
            setup,
            rows: world.rows().collect(),
        });
        world.take_unrecorded();
        file.flush().map(|()| Recorder { file })
    }

    pub(crate) fn apply(&mut self, game: &mut Game, input: Input) -> Answer {
        let (recorded, is_last) = (redact::input(&input), matches!(input, Input::Shutdown));
        let answer = game.apply(input);
        let overruns = game.host.overruns.happened.take();
        if !overruns.is_empty() {
            self.file.write(&Entry::Overruns(overruns));
        }
        let is_tick = matches!(recorded, Input::Tick);
        self.file.write(&if is_tick {
            Entry::Tick(changes(game))
        } else {
            Entry::Input(recorded)
        });
        if is_last || is_tick && game.world.tick.is_multiple_of(TICKS_BETWEEN_HASHES) {
            self.file.write(&Entry::Hash(game.world.hash()));
        }
        answer
    }

    /// Hands what has been recorded to the operating system, where it outlives a crash of the server.
    pub(crate) fn flush(&mut self) -> Result<(), Problem> {
        self.file.flush()
    }
}

impl Replayer {
    /// Reads a recording's first frame, and makes `N` games in its state.
    pub(crate) fn start<const N: usize>(
        reader: &mut FrameReader,
    ) -> Result<[Replayer; N], Problem> {
        let Start {
            version,
            setup,
            rows,
        } = reader
            .next()?
            .ok_or_else(|| reader.problem("it was cut off before its starting state"))?;
        let world = World::restore(&setup.content, setup.map.clone(), setup.rules.clone(), rows)
            .map_err(|cause| reader.problem(&cause))?;
        Ok(std::array::from_fn(|_| {
            let mut world = world.clone();
            world.take_unrecorded();
            Replayer {
                game: Game::with_world(&setup, world),
                version: version.clone(),
            }
        }))
    }

    /// Does what an entry says. Returns the answer, and whether the state is still as recorded.
    pub(crate) fn follow(&mut self, entry: Entry) -> (Answer, bool) {
        let (input, digest) = match entry {
            Entry::Overruns(overruns) => {
                self.game.host.overruns.expected.replace(overruns);
                return (Answer::Done, true);
            }
            Entry::Hash(hash) => return (Answer::Done, hash == self.game.world.hash()),
            Entry::Tick(digest) => (Input::Tick, Some(digest)),
            Entry::Input(input) => (input, None),
        };
        // Only the recorded halts may happen, however slow this machine is.
        let limits = self.game.host.settings.limits.get();
        self.game.host.settings.limits.set(crate::Limits {
            time_ms: u32::MAX,
            ..limits
        });
        let answer = self.game.apply(input);
        self.game.host.overruns.expected.take();
        (
            answer,
            digest.is_none_or(|digest| digest == changes(&mut self.game)),
        )
    }
}

fn changes(game: &mut Game) -> u32 {
    digest(game.world.take_unrecorded()) as u32
}
