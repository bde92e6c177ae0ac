//! The cap on connections. At the cap, a new one takes the place of the oldest that has not logged
//! in, so idle strangers keep out neither players nor monitoring.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::watch;

pub(super) struct Places {
    limit: usize,
    holders: Mutex<Holders>,
}

/// By order of arrival. Dropping a sender tells its connection to end.
#[derive(Default)]
struct Holders {
    strangers: BTreeMap<u64, watch::Sender<()>>,
    settled: BTreeMap<u64, watch::Sender<()>>,
    arrivals: u64,
}

/// One connection's place, which is freed when this is dropped.
pub(super) struct Place {
    places: Arc<Places>,
    number: u64,
    held: watch::Receiver<()>,
}

impl Places {
    pub(super) fn new(limit: usize) -> Arc<Places> {
        let holders = Mutex::default();
        Arc::new(Places { limit, holders })
    }

    /// `None` if every place is settled.
    pub(super) fn take(self: &Arc<Places>) -> Option<Place> {
        let mut holders = self.holders();
        if holders.strangers.len() + holders.settled.len() >= self.limit {
            // Dropping its sender ends that connection.
            holders.strangers.pop_first()?;
        }
        holders.arrivals += 1;
        let number = holders.arrivals;
        let (sender, held) = watch::channel(());
        holders.strangers.insert(number, sender);
        Some(Place {
            places: self.clone(),
            number,
            held,
        })
    }

    fn holders(&self) -> MutexGuard<'_, Holders> {
        self.holders.lock().expect("nothing panics under this lock")
    }
}

impl Place {
    /// From now on, no newcomer takes it.
    pub(super) fn settle(&self) {
        let mut holders = self.places.holders();
        if let Some(sender) = holders.strangers.remove(&self.number) {
            holders.settled.insert(self.number, sender);
        }
    }

    /// Ends when a newcomer has taken it.
    pub(super) async fn lost(&self) {
        // Nothing is ever sent, so this returns only when the sender is dropped.
        self.held.clone().changed().await.ok();
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut holders = self.places.holders();
        holders.strangers.remove(&self.number);
        holders.settled.remove(&self.number);
    }
}
