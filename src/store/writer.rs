//! Commits on a thread of their own, so that a tick never waits for the disk.
//!
//! A batch that fails is kept, and the next is merged onto it. It holds one row per thing however long the disk stays
//! full, so memory is bounded by the world's size.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{Batch, Store, database};
use crate::problem::Problem;

pub(crate) struct Writer {
    batches: Sender<Batch>,
    news: Receiver<News>,
    is_busy: bool,
    thread: JoinHandle<()>,
}

/// How a commit ended.
pub(crate) enum News {
    Saved(Duration),
    Failed(Problem),
}

impl Writer {
    pub(crate) fn start(mut store: Store) -> Writer {
        let ((batches, inbox), (outbox, news)) = (mpsc::channel::<Batch>(), mpsc::channel());
        let thread = std::thread::spawn(move || {
            let mut unsaved = Batch::default();
            for batch in inbox {
                drop(outbox.send(store.save(&mut unsaved, batch)));
            }
        });
        Writer {
            batches,
            news,
            is_busy: false,
            thread,
        }
    }

    /// Whether a commit is under way. Until it ends, changes are better left marked in the world.
    pub(crate) fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub(crate) fn submit(&mut self, batch: Batch) {
        debug_assert!(!self.is_busy, "one commit at a time");
        self.is_busy = self.batches.send(batch).is_ok();
    }

    /// How the commit under way ended, if it has. With `wait`, it waits for that.
    pub(crate) fn news(&mut self, wait: bool) -> Option<News> {
        let news = self.is_busy.then(|| {
            if wait {
                self.news.recv().ok()
            } else {
                self.news.try_recv().ok()
            }
        })?;
        self.is_busy = news.is_none() && !wait;
        news
    }

    /// Closes the database, and frees the folder.
    pub(crate) fn close(self) {
        drop(self.batches);
        drop(self.thread.join());
    }
}

impl Store {
    fn save(&mut self, unsaved: &mut Batch, mut batch: Batch) -> News {
        let started = Instant::now();
        unsaved.rows.append(&mut batch.rows);
        unsaved.credentials.append(&mut batch.credentials);
        match self.commit(unsaved) {
            Ok(()) => {
                *unsaved = Batch::default();
                News::Saved(started.elapsed())
            }
            Err(problem) => {
                // Whatever came and went since the last commit needs no deletion.
                unsaved
                    .rows
                    .retain(|key, row| row.is_some() || database::may_hold(&self.connection, key));
                News::Failed(problem)
            }
        }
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
        let (folder, setup) = (tempfile::tempdir().unwrap(), Setup::default());
        let (mut store, mut world, _) = Store::open(folder.path(), &setup).unwrap();
        let mut unsaved = Batch::default();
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
        assert_eq!(unsaved.rows.len(), 3);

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
