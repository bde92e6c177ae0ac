//! A recording being played: up to a tick, with what is watched or logged printed on the way.

use std::path::Path;
use std::rc::Rc;

use indicatif::ProgressBar;

use crate::cli::output::say_lines;
use crate::game::{Answer, Input};
use crate::lua::Report;
use crate::problem::Problem;
use crate::replay::{Entry, FrameReader, Replayer, Watch};
use crate::text::printable;

pub(super) struct Playback {
    pub(super) reader: FrameReader,
    pub(super) replayer: Replayer,
    pub(super) watch: Option<Rc<Watch>>,
    pub(super) shows_log: bool,
    /// How many changes the watch has listed.
    pub(super) changes: usize,
    /// Whether the world has stopped being as recorded.
    pub(super) has_strayed: bool,
    /// An entry that has been read, and lies beyond the tick that was asked for.
    held: Option<Entry>,
}

/// Why playing has stopped.
#[derive(PartialEq)]
pub(super) enum Stop {
    AtTick,
    AtEnd,
    Strayed,
}

impl Playback {
    pub(super) fn open(file: &Path) -> Result<Playback, Problem> {
        let mut reader = FrameReader::open(file)?;
        let [replayer] = Replayer::start(&mut reader)?;
        Ok(Playback {
            reader,
            replayer,
            watch: None,
            shows_log: false,
            changes: 0,
            has_strayed: false,
            held: None,
        })
    }

    pub(super) fn tick(&self) -> u64 {
        self.replayer.game.world.tick
    }

    /// Plays everything that happened while the world was at `last_tick` or before.
    pub(super) fn play(&mut self, last_tick: u64, bar: &ProgressBar) -> Result<Stop, Problem> {
        loop {
            let entry = match self.held.take() {
                Some(entry) => entry,
                None => match self.reader.next()? {
                    Some(entry) => entry,
                    None => return Ok(Stop::AtEnd),
                },
            };
            if matches!(entry, Entry::Tick(_) | Entry::Input(Input::Tick))
                && self.tick() >= last_tick
            {
                self.held = Some(entry);
                return Ok(Stop::AtTick);
            }
            if let Some(watch) = &self.watch {
                watch.begin(&self.replayer.game.world, &entry);
            }
            let (_, is_as_recorded) = self.replayer.follow(entry);
            let news = self.take_news();
            if !news.is_empty() {
                bar.suspend(|| say_lines(&news));
            }
            bar.set_position(self.reader.offset);
            // Only the first difference stops it, so that the console can play on from there.
            if !is_as_recorded && !self.has_strayed {
                self.has_strayed = true;
                return Ok(Stop::Strayed);
            }
        }
    }

    /// Runs a command that is not in the recording, and returns what is to be printed.
    pub(super) fn command(&mut self, line: &str) -> String {
        if let Some(watch) = &self.watch {
            let entry = Entry::Input(Input::Command(line.to_owned()));
            watch.begin(&self.replayer.game.world, &entry);
        }
        let output = match self.replayer.game.apply(Input::Command(line.to_owned())) {
            Answer::Output(output) => output,
            _ => String::new(),
        };
        self.take_news() + &output
    }

    fn take_news(&mut self) -> String {
        let game = &mut self.replayer.game;
        let tick = game.world.tick;
        let mut news = String::new();
        let mut traces = Vec::new();
        // Each fault is also among the reports, as a log line.
        game.take_faults();
        for report in game.take_reports() {
            match report {
                Report::Log { source, text, .. } if self.shows_log => {
                    news += &format!("tick {tick} {source}: {}\n", printable(&text));
                }
                Report::Trace(trace) => traces.push(trace),
                _ => {}
            }
        }
        if let Some(watch) = &self.watch {
            for change in watch.end(&mut game.world, &traces) {
                news += &format!("{}\n", printable(&change));
                self.changes += 1;
            }
        }
        news
    }
}
