//! When to save, and what to do when it fails.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Server;
use crate::game::Input;
use crate::lua::Level;
use crate::problem::Problem;
use crate::sim::clock::ticks_for;
use crate::store::{self, Batch, News, Store, Writer};

const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(10);
const BETWEEN_LAST_TRIES: Duration = Duration::from_secs(1);

pub(super) struct Saver {
    writer: Writer,
    submitted_at: Option<u64>,
    /// When a failure was last logged, while commits fail.
    complained: Option<Instant>,
    /// A backup begins when this many more commits have ended, so that it holds all that came before the command.
    backup_after: Option<u8>,
    pub(super) commits: u64,
    pub(super) failures: u64,
    pub(super) last_duration: Duration,
}

impl Saver {
    pub(super) fn new(store: Store) -> Saver {
        let writer = Writer::start(store);
        Saver {
            writer,
            submitted_at: None,
            complained: None,
            backup_after: None,
            commits: 0,
            failures: 0,
            last_duration: Duration::ZERO,
        }
    }

    pub(super) fn is_failing(&self) -> bool {
        self.complained.is_some()
    }

    pub(super) fn want_backup(&mut self) {
        (self.backup_after, self.submitted_at) = (Some(1 + u8::from(self.writer.is_busy())), None);
    }

    pub(super) fn close(self) {
        self.writer.close();
    }
}

impl Server {
    pub(super) fn save_if_due(&mut self) {
        if let Some(news) = self.saver.writer.news(false) {
            self.hear(news);
        }
        let interval = ticks_for(self.settings.save_interval.into());
        if !self.saver.writer.is_busy()
            && self
                .saver
                .submitted_at
                .is_none_or(|tick| self.game.world.tick >= tick + interval)
        {
            self.submit();
        }
    }

    /// Tries until it works, or until `impatient` is raised.
    pub(super) fn save_last(&mut self, impatient: &AtomicBool) -> Result<(), Problem> {
        self.saver.writer.news(true);
        loop {
            self.submit();
            let problem = match self.saver.writer.news(true) {
                Some(News::Saved(_)) => break,
                Some(News::Failed(problem)) => problem,
                None => {
                    return Err(Problem::error(
                        self.folder.path("data"),
                        "the thread that saves has ended; the last changes are lost",
                    ));
                }
            };
            if impatient.load(Ordering::Relaxed) {
                return Err(problem);
            }
            self.complain(&format!(
                "{problem}; still trying. Make room, or interrupt again to lose what is unsaved"
            ));
            std::thread::sleep(BETWEEN_LAST_TRIES);
        }
        if self.saver.backup_after.is_some() {
            let path = store::backup(&self.folder.path("data"), None)?;
            self.note(
                Level::Info,
                "server",
                &format!("backed up to {}", path.display()),
            );
        }
        Ok(())
    }

    fn submit(&mut self) {
        let credentials = self.clients.names.take_unsaved();
        self.saver.writer.submit(Batch {
            credentials,
            ..Batch::take_from(&mut self.game.world)
        });
        self.saver.submitted_at = Some(self.game.world.tick);
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Saved(duration) => {
                (self.saver.commits, self.saver.last_duration) = (self.saver.commits + 1, duration);
                if self.saver.complained.take().is_some() {
                    self.note(
                        Level::Info,
                        "server",
                        "saving works again, and nothing was lost",
                    );
                }
                self.apply(Input::Saved);
            }
            News::Failed(problem) => {
                self.saver.failures += 1;
                self.complain(&format!(
                    "{problem}; changes are kept in memory and retried. Make room before you stop the server"
                ));
            }
        }
        self.saver.backup_after = self.saver.backup_after.map(|commits| commits - 1);
        if self
            .saver
            .backup_after
            .take_if(|commits| *commits == 0)
            .is_some()
        {
            self.begin_backup();
        }
    }

    fn complain(&mut self, text: &str) {
        if self
            .saver
            .complained
            .is_none_or(|last| last.elapsed() >= BETWEEN_COMPLAINTS)
        {
            self.saver.complained = Some(Instant::now());
            self.note(Level::Error, "server", text);
        }
    }

    fn begin_backup(&self) {
        let (data, remote) = (self.folder.path("data"), self.remote.clone());
        std::thread::spawn(move || {
            let (level, text) = match store::backup(&data, None) {
                Ok(path) => (Level::Info, format!("backed up to {}", path.display())),
                Err(problem) => (Level::Error, problem.to_string()),
            };
            remote.send(move |server| server.note(level, "server", &text));
        });
    }
}
