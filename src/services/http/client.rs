//! Sends requests, off the tick thread.
//!
//! Each mod has its own thread and queue: its requests go out in order, a wait for `Retry-After`
//! holds back the ones behind it, and a slow server delays no other mod.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use super::pauses::Pauses;
use super::{HttpReply, HttpRequest, exchange};

/// Carries out the requests that [`Game::take_reports`](crate::Game::take_reports) gives.
pub struct HttpClient {
    /// By mod name.
    queues: BTreeMap<String, Queue>,
    reply_sender: Sender<HttpReply>,
    replies: Receiver<HttpReply>,
    /// Requests whose reply has not been taken.
    unanswered: AtomicUsize,
}

struct Queue {
    requests: Sender<HttpRequest>,
    pauses: Arc<Pauses>,
}

impl HttpClient {
    /// Queues a request and returns at once.
    pub fn send(&mut self, request: HttpRequest) {
        self.unanswered.fetch_add(1, Ordering::Relaxed);
        let id = request.id;
        let sender = request.sender.clone();
        let queue = self
            .queues
            .entry(sender.clone())
            .or_insert_with(|| Queue::start(self.reply_sender.clone()));
        if queue.requests.send(request).is_err() {
            // Its thread is gone, so the next request starts a new one.
            self.queues.remove(&sender);
            let result = Err("the request could not be started".into());
            self.reply_sender.send(HttpReply { id, result }).ok();
        }
    }

    /// The replies that have arrived, for [`Input::HttpReply`](crate::Input::HttpReply).
    pub fn replies(&self) -> impl Iterator<Item = HttpReply> {
        std::iter::from_fn(|| self.next_reply(Duration::ZERO))
    }

    /// Ends the waits that servers have asked of a mod.
    pub(crate) fn resume(&self, mod_name: &str) {
        if let Some(queue) = self.queues.get(mod_name) {
            queue.pauses.clear();
        }
    }

    /// Waits for the requests under way. Returns how many have failed, or not ended in time.
    pub(crate) fn drain(&self, patience: Duration) -> usize {
        let deadline = Instant::now() + patience;
        let mut failed = 0;
        while self.unanswered.load(Ordering::Relaxed) > 0 {
            let left = deadline.saturating_duration_since(Instant::now());
            let Some(reply) = self.next_reply(left) else {
                break;
            };
            if !reply.result.is_ok_and(|response| response.status < 400) {
                failed += 1;
            }
        }
        failed + self.unanswered.load(Ordering::Relaxed)
    }

    fn next_reply(&self, patience: Duration) -> Option<HttpReply> {
        let reply = self.replies.recv_timeout(patience).ok()?;
        self.unanswered.fetch_sub(1, Ordering::Relaxed);
        Some(reply)
    }
}

impl Default for HttpClient {
    fn default() -> HttpClient {
        let (reply_sender, replies) = channel();
        HttpClient {
            queues: BTreeMap::new(),
            reply_sender,
            replies,
            unanswered: AtomicUsize::new(0),
        }
    }
}

impl Queue {
    fn start(replies: Sender<HttpReply>) -> Queue {
        let (requests, waiting) = channel();
        let pauses = Arc::new(Pauses::default());
        let shared = pauses.clone();
        // If the thread cannot start, the queue is closed, and sending to it reports that.
        std::thread::Builder::new()
            .name("http".into())
            .spawn(move || serve(&waiting, &replies, &shared))
            .ok();
        Queue { requests, pauses }
    }
}

fn serve(requests: &Receiver<HttpRequest>, replies: &Sender<HttpReply>, pauses: &Pauses) {
    let agent = exchange::agent();
    for request in requests {
        let id = request.id;
        let result = exchange::perform(&agent, request, pauses);
        if replies.send(HttpReply { id, result }).is_err() {
            return;
        }
    }
}
