//! The log on standard error, and commands' output on standard output.
//!
//! A thread does the writing, so a pipe that nobody reads cannot stall a tick.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, SystemTime};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use rustyline::ExternalPrinter;

use crate::lua::Level;
use crate::text::{printable, utc};

const MAX_WAITING_LINES: usize = 20_000;
const FLUSH_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Log {
    entries: SyncSender<Entry>,
    dropped: Arc<AtomicU64>,
    verbose: bool,
    is_quiet: bool,
}

enum Entry {
    Line(String),
    /// From now on, lines go above a prompt that is being edited.
    Prompt(Option<Box<dyn ExternalPrinter + Send>>),
    Flush(mpsc::Sender<()>),
}

/// The word and colour of a level.
pub(crate) fn badge(level: Level) -> (&'static str, Style) {
    match level {
        Level::Debug => ("debug", Style::new().dimmed()),
        Level::Info => ("info", AnsiColor::Green.on_default()),
        Level::Warn => ("warning", AnsiColor::Yellow.on_default().bold()),
        Level::Error => ("error", AnsiColor::Red.on_default().bold()),
    }
}

impl Log {
    pub(super) fn start(verbose: bool) -> Log {
        let (entries, inbox) = mpsc::sync_channel(MAX_WAITING_LINES);
        let dropped = Arc::<AtomicU64>::default();
        let count = dropped.clone();
        std::thread::spawn(move || write_all(&inbox, &count));
        Log {
            entries,
            dropped,
            verbose,
            is_quiet: false,
        }
    }

    /// A log of warnings and errors alone.
    pub(super) fn start_quiet() -> Log {
        Log {
            is_quiet: true,
            ..Log::start(false)
        }
    }

    pub(super) fn line(&self, level: Level, source: &str, text: &str) {
        if (level == Level::Debug && !self.verbose) || (level == Level::Info && self.is_quiet) {
            return;
        }
        let (word, colour) = badge(level);
        let dim = Style::new().dimmed();
        let now = utc(SystemTime::now());
        let line = format!(
            "{dim}{now}{dim:#} {colour}{word:7}{colour:#} {}: {}\n",
            // Players and mods write these, and must not send the terminal control codes.
            printable(source),
            printable(text)
        );
        if self.entries.try_send(Entry::Line(line)).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
    }

    pub(super) fn use_prompt(&self, printer: Option<Box<dyn ExternalPrinter + Send>>) {
        let _ = self.entries.try_send(Entry::Prompt(printer));
    }

    /// Waits until what has been logged is written, unless nobody is reading it.
    pub(super) fn flush(&self) {
        let (done, awaited) = mpsc::channel();
        if self.entries.try_send(Entry::Flush(done)).is_ok() {
            awaited.recv_timeout(FLUSH_PATIENCE).ok();
        }
    }
}

fn write_all(inbox: &Receiver<Entry>, dropped: &AtomicU64) {
    let is_coloured = AutoStream::choice(&std::io::stderr()) != ColorChoice::Never;
    let mut prompt = None;
    for entry in inbox {
        match entry {
            Entry::Line(line) => {
                let mut line = if is_coloured {
                    line
                } else {
                    anstream::adapter::strip_str(&line).to_string()
                };
                if let count @ 1.. = dropped.swap(0, Ordering::Relaxed) {
                    line += &format!(
                        "{count} log lines were dropped, because the log is read too slowly\n"
                    );
                }
                let above_prompt = |printer: &mut Box<dyn ExternalPrinter + Send>| {
                    printer.print(line.clone()).is_ok()
                };
                if !prompt.as_mut().is_some_and(above_prompt) {
                    // There is nowhere left to report that the log cannot be written.
                    let _ = std::io::stderr().write_all(line.as_bytes());
                }
            }
            Entry::Prompt(printer) => prompt = printer,
            Entry::Flush(done) => done.send(()).unwrap_or_default(),
        }
    }
}
