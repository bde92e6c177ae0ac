//! When to save, and what to do when it fails.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Server;
use crate::game::Input;
use crate::lua::Level;
use crate::problem::Problem;
use crate::sim::clock::{TICKS_PER_SECOND, ticks_for};
use crate::store::{self, Batch, News, Store, Writer};

const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(10);
const BETWEEN_LAST_TRIES: Duration = Duration::from_secs(1);
const REWRITTEN: &str = "the save was gone from data/, so it has been written anew";

pub(super) struct Saver {
    writer: Writer,
    submitted_at: Option<u64>,
    /// When a failure was last logged, while commits fail.
    complained: Option<Instant>,
    /// A backup begins when this many more commits have ended, so that it holds all that came
    /// before the command.
    backup_after: Option<u8>,
    /// Whether the log has said that this backup must wait.
    is_backup_late: bool,
    /// Those that are being written.
    backups: Vec<JoinHandle<Result<PathBuf, Problem>>>,
    pub(super) commits: u64,
    pub(super) failures: u64,
    pub(super) last_duration: Duration,
}

impl Saver {
    pub(super) fn new(store: Store) -> Saver {
        Saver {
            writer: Writer::start(store),
            submitted_at: None,
            complained: None,
            backup_after: None,
            is_backup_late: false,
            backups: Vec::new(),
            commits: 0,
            failures: 0,
            last_duration: Duration::ZERO,
        }
    }

    pub(super) fn is_failing(&self) -> bool {
        self.complained.is_some()
    }

    pub(super) fn want_backup(&mut self) {
        // A commit that is under way lacks the latest changes, so it does not count.
        self.backup_after = Some(if self.writer.is_busy() { 2 } else { 1 });
        self.is_backup_late = false;
        // Makes the next commit due at once, however long the interval.
        self.submitted_at = None;
    }

    pub(super) fn close(self) {
        self.writer.close();
    }
}

impl Server {
    pub(super) fn save_if_due(&mut self) {
        if let Some(news) = self.saver.writer.news() {
            self.hear(news);
        }
        if let Some(done) = self.saver.backups.iter().position(JoinHandle::is_finished) {
            let thread = self.saver.backups.remove(done);
            self.finish_backup(thread);
        }
        let mut interval = ticks_for(self.settings.save_interval.into());
        // A long interval must delay neither the news of trouble nor its end.
        if self.saver.is_failing() || self.saver.writer.is_misplaced() {
            interval = interval.min(TICKS_PER_SECOND);
        }
        // The cluster gets a write only once it is on the disk.
        let last_write = self.game.world.last_cluster_number();
        if self.cluster.awaits_save(last_write) && !self.saver.is_failing() {
            interval = 0;
        }
        let due = self.saver.submitted_at.map_or(0, |tick| tick + interval);
        if !self.saver.writer.is_busy() && self.game.world.tick >= due {
            let batch = self.take_batch();
            self.saver.writer.submit(batch);
            self.saver.submitted_at = Some(self.game.world.tick);
        }
    }

    /// Tries until it works, or until `impatient` is raised.
    pub(super) fn save_last(&mut self, impatient: &AtomicBool) -> Result<(), Problem> {
        // One commit at a time. If this one has failed, the writer still has its rows.
        self.saver.writer.wait_for_news();
        loop {
            let mut batch = self.take_batch();
            batch.is_last = true;
            self.saver.writer.submit(batch);
            let problem = match self.saver.writer.wait_for_news() {
                Some(News::Saved(_)) => break,
                Some(News::Rewritten) => {
                    self.note(Level::Warn, "server", REWRITTEN);
                    break;
                }
                Some(News::Failed(problem)) => problem,
                Some(News::Diverted(problem)) => return Err(problem),
                None => {
                    let message = "the thread that saves has ended; the last changes are lost";
                    return Err(Problem::error(self.folder.path("data"), message));
                }
            };
            if impatient.load(Ordering::Relaxed) {
                return Err(problem);
            }
            let choice = "Still trying; interrupt again to lose what is unsaved";
            self.complain(&format!("{problem}. {choice}"));
            std::thread::sleep(BETWEEN_LAST_TRIES);
        }
        // No tick is left to begin a backup that was asked for.
        for thread in std::mem::take(&mut self.saver.backups) {
            self.finish_backup(thread);
        }
        if self.saver.backup_after.is_some() {
            let path = store::backup(&self.folder.path("data"), None)?;
            let text = format!("backed up to {}", path.display());
            self.note(Level::Info, "server", &text);
        }
        Ok(())
    }

    fn take_batch(&mut self) -> Batch {
        let last_write = self.game.world.last_cluster_number();
        self.cluster.note_saving(last_write);
        Batch {
            credentials: self.clients.names.take_unsaved(),
            ..Batch::take_from(&mut self.game.world)
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Saved(duration) => {
                self.saver.last_duration = duration;
                self.count_commit();
            }
            News::Rewritten => {
                self.note(Level::Warn, "server", REWRITTEN);
                self.count_commit();
            }
            News::Failed(problem) | News::Diverted(problem) => {
                self.saver.failures += 1;
                self.complain(&format!(
                    "{problem}. Changes are kept in memory and retried"
                ));
            }
        }
        match self.saver.backup_after.take() {
            Some(1) if self.saver.is_failing() => self.put_off_backup(),
            Some(1) => self.begin_backup(),
            Some(commits) => self.saver.backup_after = Some(commits - 1),
            None => {}
        }
    }

    fn count_commit(&mut self) {
        self.saver.commits += 1;
        self.cluster.note_saved();
        if self.saver.is_failing() {
            self.saver.complained = None;
            let text = "saving works again, and nothing was lost";
            self.note(Level::Info, "server", text);
        }
        self.apply(Input::Saved);
    }

    fn complain(&mut self, text: &str) {
        let last = self.saver.complained;
        if last.is_none_or(|last| last.elapsed() >= BETWEEN_COMPLAINTS) {
            self.saver.complained = Some(Instant::now());
            self.note(Level::Error, "server", text);
        }
    }

    /// While commits fail, the file is gone, out of date or another world's.
    fn put_off_backup(&mut self) {
        self.saver.backup_after = Some(1);
        if !self.saver.is_backup_late {
            self.saver.is_backup_late = true;
            self.note(
                Level::Warn,
                "server",
                "the backup waits until saving works again",
            );
        }
    }

    fn begin_backup(&mut self) {
        let data = self.folder.path("data");
        let thread = std::thread::spawn(move || store::backup(&data, None));
        self.saver.backups.push(thread);
    }

    /// Waits for a backup, and logs how it has ended.
    fn finish_backup(&mut self, thread: JoinHandle<Result<PathBuf, Problem>>) {
        let (level, text) = match thread.join() {
            Ok(Ok(path)) => (Level::Info, format!("backed up to {}", path.display())),
            Ok(Err(problem)) => (Level::Error, problem.to_string()),
            Err(_) => (Level::Error, "the backup has failed".to_owned()),
        };
        self.note(level, "server", &text);
    }
}
