//! Commits on a thread of their own, so that a tick never waits for the disk.
//!
//! A batch that fails is kept, and the next is merged onto it. It holds one row per thing however
//! long the disk stays full, so memory is bounded by the world's size.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::rescue::Whereabouts;
use super::{Batch, Store, tables};
use crate::problem::Problem;

/// A save that has gone is written anew only after this long, since it may be on its way back.
const GONE_FOR_GOOD: Duration = Duration::from_secs(10);
/// Between commits, the save is looked for this often.
const LOOK_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct Writer {
    batches: Sender<Batch>,
    news: Receiver<News>,
    is_busy: bool,
    is_misplaced: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

/// How a commit ended.
pub(crate) enum News {
    Saved(Duration),
    /// The save had gone, and is back with this commit in it.
    Rewritten,
    Failed(Problem),
    /// The last commit went to another file, as the problem says. Trying again would not help.
    Diverted(Problem),
}

/// What is not safe on the disk yet.
#[derive(Default)]
struct Backlog {
    batch: Batch,
    /// When the save was first found to be gone.
    gone_since: Option<Instant>,
}

impl Writer {
    pub(crate) fn start(mut store: Store) -> Writer {
        let (batches, inbox) = mpsc::channel();
        let (outbox, news) = mpsc::channel();
        let is_misplaced = Arc::new(AtomicBool::new(false));
        let flag = is_misplaced.clone();
        let thread = std::thread::spawn(move || {
            let mut backlog = Backlog::default();
            loop {
                match inbox.recv_timeout(LOOK_EVERY) {
                    Ok(batch) => {
                        flag.store(false, Ordering::Relaxed);
                        outbox.send(store.save(&mut backlog, batch)).ok();
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        let is_in_place = matches!(store.whereabouts(), Whereabouts::InPlace);
                        flag.store(!is_in_place, Ordering::Relaxed);
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Writer {
            batches,
            news,
            is_busy: false,
            is_misplaced,
            thread,
        }
    }

    /// Whether a commit is under way. Until it ends, changes are better left marked in the world.
    pub(crate) fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Whether the save has been deleted, moved or replaced since the last commit.
    pub(crate) fn is_misplaced(&self) -> bool {
        self.is_misplaced.load(Ordering::Relaxed)
    }

    pub(crate) fn submit(&mut self, batch: Batch) {
        debug_assert!(!self.is_busy, "one commit at a time");
        self.is_busy = self.batches.send(batch).is_ok();
    }

    /// How the commit under way ended, if it has.
    pub(crate) fn news(&mut self) -> Option<News> {
        let news = self.news.try_recv().ok()?;
        self.is_busy = false;
        Some(news)
    }

    /// `None` if no commit is under way, or the thread has ended.
    pub(crate) fn wait_for_news(&mut self) -> Option<News> {
        if !self.is_busy {
            return None;
        }
        self.is_busy = false;
        self.news.recv().ok()
    }

    /// Closes the database, and frees the folder.
    pub(crate) fn close(self) {
        // The thread ends when its channel closes.
        drop(self.batches);
        self.thread.join().ok();
    }
}

impl Store {
    fn save(&mut self, backlog: &mut Backlog, mut batch: Batch) -> News {
        let started = Instant::now();
        let unsaved = &mut backlog.batch;
        // The new rows go last, since the later of two with one key counts.
        unsaved.rows.append(&mut batch.rows);
        unsaved.credentials.append(&mut batch.credentials);
        if let Err(problem) = self.commit(unsaved) {
            // Only the last row of each key is kept, or the backlog would grow with every try.
            let mut latest = BTreeMap::new();
            latest.extend(unsaved.rows.drain(..));
            // Whatever came and went since the last commit needs no deletion.
            latest.retain(|key, row| row.is_some() || tables::may_hold(&self.connection, key));
            unsaved.rows.extend(latest);
            return News::Failed(problem);
        }
        // Even if the file has lost its name, the open connection holds these rows.
        *unsaved = Batch::default();

        // Taken, so that the wait starts afresh if the save comes back and goes again.
        let gone_since = backlog.gone_since.take().unwrap_or(started);
        match self.whereabouts() {
            Whereabouts::InPlace => News::Saved(started.elapsed()),
            Whereabouts::Gone if batch.is_last || gone_since.elapsed() > GONE_FOR_GOOD => self
                .rewrite()
                .map_or_else(News::Failed, |()| News::Rewritten),
            Whereabouts::Gone => {
                backlog.gone_since = Some(gone_since);
                let message = "the save has been deleted or moved; unless it comes back, \
                    it is written anew in a few seconds";
                News::Failed(Problem::error(self.path(), message))
            }
            Whereabouts::Replaced if batch.is_last => match self.divert() {
                Ok(copy) => News::Diverted(self.replaced(&format!("is in {}", copy.display()))),
                Err(problem) => News::Failed(problem),
            },
            Whereabouts::Replaced => {
                News::Failed(self.replaced("goes to data/backups when the server stops"))
            }
        }
    }

    fn replaced(&self, fate: &str) -> Problem {
        let message =
            format!("another file has taken the save's place, and stays; this run's world {fate}");
        Problem::error(self.path(), message)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::game::Setup;
    use crate::sim::data::Data;
    use crate::sim::player::Stack;

    #[test]
    fn a_full_disk_loses_nothing_and_holds_only_what_still_exists() {
        let folder = tempfile::tempdir().unwrap();
        let setup = Setup::default();
        let (mut store, mut world, _) = Store::open(folder.path(), &setup).unwrap();
        let mut unsaved = Backlog::default();
        assert!(matches!(
            store.save(&mut unsaved, Batch::take_from(&mut world)),
            News::Saved(_)
        ));

        store
            .connection
            .pragma_update(None, "max_page_count", 1)
            .unwrap();
        world
            .mod_data
            .set(&"kits".into(), "big", Data::text("x".repeat(100_000)));
        let log = Stack::new(world.content.find_item("log").unwrap(), 1);
        for _ in 0..50 {
            let drop = world.spawn_drop(log.clone(), Vec3::ZERO).unwrap();
            let News::Failed(problem) = store.save(&mut unsaved, Batch::take_from(&mut world))
            else {
                panic!("it fitted")
            };
            assert!(problem.message.contains("full"), "{problem}");
            world.remove_drop(drop);
        }
        assert_eq!(unsaved.batch.rows.len(), 3);

        store
            .connection
            .pragma_update(None, "max_page_count", 1_000_000)
            .unwrap();
        assert!(matches!(
            store.save(&mut unsaved, Batch::take_from(&mut world)),
            News::Saved(_)
        ));
        drop(store);
        assert_eq!(
            Store::open(folder.path(), &setup).unwrap().1.hash(),
            world.hash()
        );
    }
}
