//! Following a recording.

use super::digest::{Lens, RunningHash};
use super::fields::Fields;
use super::file::FrameReader;
use super::{Entry, Start};
use crate::game::{Answer, Game, Input};
use crate::problem::Problem;
use crate::sim::World;

/// A game that follows a recording.
pub(crate) struct Replayer {
    pub(crate) game: Game,
    /// The version of Modgrove that recorded it.
    pub(crate) version: String,
    lens: Lens,
    /// `None` in format 1.
    hash: Option<RunningHash>,
    /// The first tick that is not known to be as recorded.
    divergence: Option<u64>,
}

impl Replayer {
    /// Reads a recording's first frame, and makes `N` games in its state.
    pub(crate) fn start<const N: usize>(
        reader: &mut FrameReader,
    ) -> Result<[Replayer; N], Problem> {
        let Some(start) = reader.next::<Start>()? else {
            return Err(reader.problem("it was cut off before its starting state"));
        };
        let is_format_1 = reader.format == 1;
        let fields = match is_format_1 {
            true => Fields::of_format_1(),
            false => Fields::for_replaying(),
        };
        for path in &start.fields {
            fields.add(path);
        }
        let lens = Lens::new(fields, &start.rows);
        let setup = start.setup;
        let map = setup.map.clone();
        let world = World::restore(&setup.content, map, setup.rules.clone(), start.rows)
            .map_err(|cause| reader.problem(&cause))?;
        let hash = (!is_format_1).then(|| RunningHash::of(&world, &lens));
        Ok(std::array::from_fn(|_| {
            let mut world = world.clone();
            world.replayed_format = Some(reader.format);
            world.take_unrecorded();
            let game = Game::with_world(&setup, world);
            // Shortcuts take fewer steps, which would move where format 1 ran out of budget.
            game.host.settings.forgoes_shortcuts.set(is_format_1);
            Replayer {
                game,
                version: start.version.clone(),
                lens: lens.clone(),
                hash: hash.clone(),
                divergence: None,
            }
        }))
    }

    /// Does what an entry says. Returns the answer, and whether the state may still be as recorded.
    pub(crate) fn follow(&mut self, entry: Entry) -> (Answer, bool) {
        match entry {
            Entry::Overruns(overruns) => {
                self.game.host.overruns.expected.replace(overruns);
                (Answer::Done, true)
            }
            Entry::Fields(paths) => {
                for path in paths.iter() {
                    self.lens.fields.add(path);
                }
                (Answer::Done, true)
            }
            Entry::Input(input) => (self.apply(input), true),
            Entry::Tick(digest) => (self.apply(Input::Tick), self.check_tick(digest)),
            Entry::Hash(hash) => (Answer::Done, self.check_state(hash)),
        }
    }

    /// The first tick that differs from the recording. Ask at its end, or once `follow` has failed.
    pub(crate) fn divergence(&self) -> Option<u64> {
        self.divergence
    }

    fn apply(&mut self, input: Input) -> Answer {
        // Only the recorded halts may happen, however slow this machine is.
        // Set for each input, since a recorded change of settings replaces the limits.
        let mut limits = self.game.host.settings.limits.get();
        limits.time_ms = u32::MAX;
        // When format 1 was written, strikes never expired.
        if self.hash.is_none() {
            limits.strike_seconds = 0;
        }
        self.game.host.settings.limits.set(limits);
        let answer = self.game.apply(input);
        self.game.host.overruns.expected.take();
        answer
    }

    fn check_tick(&mut self, recorded: u32) -> bool {
        if let Some(hash) = self.running_hash() {
            return self.note(hash as u32 == recorded);
        }
        // Format 1 hashed the rows that a tick touched, changed or not. Today's rules may touch
        // others and still do the same, so only the next hash of the whole state decides.
        let touched = self.game.world.take_unrecorded();
        self.note(self.lens.hash_list(touched) as u32 == recorded);
        true
    }

    fn check_state(&mut self, recorded: u64) -> bool {
        let hash = self.running_hash().unwrap_or_else(|| {
            let rows = self.game.world.rows();
            self.lens.hash_list(rows.map(|(key, row)| (key, Some(row))))
        });
        // In format 1, ticks that seemed to differ were a false alarm if the state agrees.
        if hash == recorded {
            self.divergence = None;
        }
        self.note(hash == recorded)
    }

    fn running_hash(&mut self) -> Option<u64> {
        let hash = self.hash.as_mut()?;
        hash.update(&self.lens, self.game.world.take_unrecorded());
        Some(hash.sum)
    }

    fn note(&mut self, is_as_recorded: bool) -> bool {
        if !is_as_recorded {
            self.divergence.get_or_insert(self.game.world.tick);
        }
        is_as_recorded
    }
}
