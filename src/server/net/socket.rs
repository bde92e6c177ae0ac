//! One WebSocket connection, and the limits that keep it from hurting the rest.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{interval, timeout};

use super::{Edge, Peer};
use crate::server::clients::protocol::{ClientId, Farewell, Incoming, Outgoing, Unreadable};

/// A client that has this much waiting for it is dropped.
const MAX_WAITING_BYTES: usize = 8 << 20;
/// One client's messages that may wait for the game's thread. Past that, it is not read from.
const MAX_UNANSWERED: usize = 16;
/// The message rate is an average over this long, so that a burst after a network stall passes.
const BURST_SECONDS: f64 = 2.0;
const PING_EVERY: Duration = Duration::from_secs(10);
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
const LONGEST_WRITE: Duration = Duration::from_secs(10);

/// The way to one client. It never waits, and dropping it closes the connection.
pub(in crate::server) struct Outbox {
    messages: UnboundedSender<(String, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
}

impl Outbox {
    /// Returns false if the client is too far behind, or gone.
    pub(in crate::server) fn send(&self, text: String) -> bool {
        let room = self
            .room
            .clone()
            .try_acquire_many_owned(text.len().min(MAX_WAITING_BYTES / 2) as u32);
        room.is_ok_and(|room| self.messages.send((text, room)).is_ok())
    }
}

pub(super) async fn serve(edge: Arc<Edge>, socket: WebSocket, peer: Peer) {
    static LAST_ID: AtomicU64 = AtomicU64::new(0);
    let (id, (mut sink, stream), (messages, waiting)) = (
        ClientId(LAST_ID.fetch_add(1, Ordering::Relaxed)),
        socket.split(),
        unbounded_channel(),
    );
    let (outbox, address) = (
        Outbox {
            messages,
            room: Arc::new(Semaphore::new(MAX_WAITING_BYTES)),
        },
        peer.address,
    );
    edge.remote
        .send(move |server| server.clients.connect(id, address, outbox));
    let farewell = tokio::select! {
        farewell = read(&edge, id, stream) => farewell,
        _ = write(&mut sink, waiting) => None,
    };
    edge.remote.send(move |server| server.disconnect(id));
    let last =
        farewell.map(|(code, message)| Message::text(Outgoing::Closed { code, message }.text()));
    let mut last =
        futures_util::stream::iter(last.into_iter().chain([Message::Close(None)]).map(Ok));
    drop(timeout(Duration::from_secs(1), sink.send_all(&mut last)).await);
    drop(peer);
}

/// Ends when the client does, or with why it is sent away.
async fn read(
    edge: &Edge,
    id: ClientId,
    mut stream: SplitStream<WebSocket>,
) -> Option<(Farewell, &'static str)> {
    let (rate, unanswered) = (
        f64::from(edge.network.messages_per_second),
        Arc::new(Semaphore::new(MAX_UNANSWERED)),
    );
    let (mut allowance, mut counted_at, mut login_by) = (
        rate * BURST_SECONDS,
        Instant::now(),
        Some(Instant::now() + edge.login_time()),
    );
    loop {
        let patience = login_by.map_or(LONGEST_SILENCE, |deadline| {
            deadline.saturating_duration_since(Instant::now())
        });
        let message = match timeout(patience, stream.next()).await {
            Ok(Some(Ok(Message::Close(_))) | None) => return None,
            Ok(Some(Ok(message))) => message,
            Ok(Some(Err(_))) => {
                return Some((
                    Farewell::BadMessage,
                    "A message is a WebSocket text frame of at most 8 KiB.",
                ));
            }
            Err(_) => return Some((Farewell::Timeout, "Nothing came in time.")),
        };
        allowance = (allowance
            + std::mem::replace(&mut counted_at, Instant::now())
                .elapsed()
                .as_secs_f64()
                * rate)
            .min(rate * BURST_SECONDS)
            - 1.0;
        if allowance < 0.0 {
            return Some((Farewell::Flooding, "Too many messages came at once."));
        }
        let message = match message {
            Message::Text(text) => Incoming::parse(&text),
            Message::Binary(_) => Err(Unreadable {
                id: None,
                cause: "send text frames, not binary ones".into(),
            }),
            _ => continue,
        };
        // The game's thread closes a connection whose first message does not log it in.
        login_by = None;
        let turn = unanswered.clone().acquire_owned().await.ok()?;
        edge.remote.send(move |server| {
            server.receive(id, message);
            drop(turn);
        });
    }
}

async fn write(
    sink: &mut SplitSink<WebSocket, Message>,
    mut waiting: UnboundedReceiver<(String, OwnedSemaphorePermit)>,
) -> Option<()> {
    let mut pings = interval(PING_EVERY);
    pings.reset();
    loop {
        let (message, _room) = tokio::select! {
            next = waiting.recv() => next.map(|(text, room)| (Message::text(text), Some(room)))?,
            _ = pings.tick() => (Message::Ping(Default::default()), None),
        };
        timeout(LONGEST_WRITE, sink.send(message))
            .await
            .ok()?
            .ok()?;
    }
}
