//! Writing a recording.

use std::path::Path;

use super::digest::{Lens, RunningHash};
use super::fields::Fields;
use super::file::FrameWriter;
use super::{Entry, Start, redact};
use crate::game::{Answer, Game, Input, Setup};
use crate::problem::Problem;
use crate::sim::World;

pub(crate) struct Recorder {
    file: FrameWriter,
    lens: Lens,
    hash: RunningHash,
}

impl Recorder {
    /// Starts a file that must not exist yet, with the world as it is before any mod has loaded.
    pub(crate) fn start(
        path: &Path,
        setup: &Setup,
        world: &mut World,
    ) -> Result<Recorder, Problem> {
        let rows: Vec<_> = world.rows().collect();
        let lens = Lens::new(Fields::for_recording(), &rows);
        let hash = RunningHash::of(world, &lens);
        let start = Start {
            version: env!("CARGO_PKG_VERSION").into(),
            setup: Setup {
                http: setup.http.without_paths(),
                ..setup.clone()
            },
            rows,
            fields: lens.fields.take_news(),
        };
        let mut file = FrameWriter::create(path)?;
        file.write(&start);
        file.flush()?;
        // This starts the tracking of changes; the hash above covers all before it.
        world.take_unrecorded();
        Ok(Recorder { file, lens, hash })
    }

    pub(crate) fn apply(&mut self, game: &mut Game, input: Input) -> Answer {
        // The input is written after it has run: a replay needs its addresses and halts first.
        let recorded = redact::input(&input);
        let answer = game.apply(input);
        for (player, address) in game.host.access.addresses.borrow_mut().take_unrecorded() {
            let input = Input::Address(player, address);
            self.file.write(&Entry::Input(input));
        }
        let overruns = game.host.overruns.happened.take();
        if !overruns.is_empty() {
            self.file.write(&Entry::Overruns(overruns));
        }
        match recorded {
            Input::Tick => {
                // This may write new fields, which a replay must know before it checks the hash.
                let hash = self.hash_of(game);
                self.file.write(&Entry::Tick(hash as u32));
            }
            Input::Shutdown => {
                self.file.write(&Entry::Input(recorded));
                let hash = self.hash_of(game);
                self.file.write(&Entry::Hash(hash));
            }
            _ => self.file.write(&Entry::Input(recorded)),
        }
        answer
    }

    /// Hands what has been recorded to the operating system, where it outlives a server's crash.
    pub(crate) fn flush(&mut self) -> Result<(), Problem> {
        self.file.flush()
    }

    /// Brings the hash up to date, and notes the fields that it has met for the first time.
    fn hash_of(&mut self, game: &mut Game) -> u64 {
        self.hash.update(&self.lens, game.world.take_unrecorded());
        let news = self.lens.fields.take_news();
        if !news.is_empty() {
            self.file.write(&Entry::Fields(news));
        }
        self.hash.sum
    }
}
