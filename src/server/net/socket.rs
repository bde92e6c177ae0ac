//! One WebSocket connection, and the limits that keep it from hurting the rest.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::extract::ws::{Message, WebSocket, close_code};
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
const LONGEST_FAREWELL: Duration = Duration::from_secs(1);

/// The way to one client. It never waits, and dropping it closes the connection.
pub(in crate::server) struct Outbox {
    parcels: UnboundedSender<Parcel>,
    room: Arc<Semaphore>,
}

/// The other end of an [`Outbox`].
pub(in crate::server) struct Parcels(UnboundedReceiver<Parcel>);

enum Parcel {
    /// It takes up room in the outbox until it is written.
    Message(Message, OwnedSemaphorePermit),
    Ping,
}

#[derive(Clone, Copy)]
enum Ending {
    /// The client has closed with the code for a normal end. A page that reloads uses another.
    Goodbye,
    Cut,
    SentAway(Farewell, &'static str),
}

/// How many more messages a client may send at once.
struct Allowance {
    per_second: f64,
    left: f64,
    counted_at: Instant,
}

impl Outbox {
    pub(in crate::server) fn new() -> (Outbox, Parcels) {
        let (parcels, waiting) = unbounded_channel();
        let room = Arc::new(Semaphore::new(MAX_WAITING_BYTES));
        (Outbox { parcels, room }, Parcels(waiting))
    }

    /// Returns false if the client is too far behind, or gone.
    pub(in crate::server) fn send(&self, frame: Message) -> bool {
        let length = match &frame {
            Message::Text(text) => text.len(),
            Message::Binary(bytes) => bytes.len(),
            _ => 0,
        };
        // Capped, so that a frame larger than the whole outbox can still be sent.
        let bytes = length.min(MAX_WAITING_BYTES / 2) as u32;
        let Ok(room) = self.room.clone().try_acquire_many_owned(bytes) else {
            return false;
        };
        let parcel = Parcel::Message(frame, room);
        self.parcels.send(parcel).is_ok()
    }

    /// Sends a ping in one write with the next message, so that both arrive or neither does.
    pub(in crate::server) fn ping(&self) {
        self.parcels.send(Parcel::Ping).ok();
    }
}

#[cfg(test)]
impl Parcels {
    pub(in crate::server) fn try_next(&mut self) -> Option<Message> {
        loop {
            if let Parcel::Message(message, _) = self.0.try_recv().ok()? {
                return Some(message);
            }
        }
    }
}

impl Allowance {
    fn new(per_second: f64) -> Allowance {
        Allowance {
            per_second,
            left: per_second * BURST_SECONDS,
            counted_at: Instant::now(),
        }
    }

    /// Returns false if the message is one too many.
    fn spend(&mut self) -> bool {
        let earned = self.counted_at.elapsed().as_secs_f64() * self.per_second;
        self.counted_at = Instant::now();
        self.left = (self.left + earned).min(self.per_second * BURST_SECONDS) - 1.0;
        self.left >= 0.0
    }
}

pub(super) async fn serve(edge: Arc<Edge>, socket: WebSocket, peer: Peer) {
    static LAST_ID: AtomicU64 = AtomicU64::new(0);
    let id = ClientId(LAST_ID.fetch_add(1, Ordering::Relaxed));
    let (mut sink, stream) = socket.split();
    let (outbox, waiting) = Outbox::new();
    let address = peer.address;
    edge.remote
        .send(move |server| server.clients.connect(id, address, outbox));

    let mut has_spoken = false;
    let ending = tokio::select! {
        // What a client sent before it went is read before a write finds it gone.
        biased;
        ending = read(&edge, &peer, id, stream, &mut has_spoken) => ending,
        _ = write(&mut sink, waiting) => Ending::Cut,
        () = peer.place.lost() => Ending::SentAway(Farewell::Timeout, "No hello came in time."),
    };
    // A task of its own, so that the connection's place is freed while it waits for the door.
    tokio::spawn(async move {
        // One that never spoke has no player, so no mod runs when it goes.
        if has_spoken {
            edge.door.pass().await;
        }
        edge.remote
            .send(move |server| server.disconnect(id, matches!(ending, Ending::Goodbye)));
    });

    let take_leave = async {
        if let Ending::SentAway(code, message) = ending {
            let text = Outgoing::Closed { code, message }.text();
            sink.feed(Message::text(text)).await?;
        }
        sink.send(Message::Close(None)).await
    };
    timeout(LONGEST_FAREWELL, take_leave).await.ok();
}

async fn read(
    edge: &Edge,
    peer: &Peer,
    id: ClientId,
    mut stream: SplitStream<WebSocket>,
    has_spoken: &mut bool,
) -> Ending {
    let mut allowance = Allowance::new(edge.network.messages_per_second.into());
    let unanswered = Arc::new(Semaphore::new(MAX_UNANSWERED));
    let login_by = Instant::now() + edge.login_time();
    let mut has_confirmed = false;
    loop {
        // The time to log in is a deadline, so that pings cannot stretch it.
        let patience = if *has_spoken {
            LONGEST_SILENCE
        } else {
            login_by.saturating_duration_since(Instant::now())
        };
        let message = match timeout(patience, stream.next()).await {
            Ok(Some(Ok(Message::Close(Some(frame))))) if frame.code == close_code::NORMAL => {
                return Ending::Goodbye;
            }
            Ok(Some(Ok(Message::Close(_))) | None) => return Ending::Cut,
            Ok(Some(Ok(message))) => message,
            Ok(Some(Err(_))) => {
                let message = "A message is a WebSocket text frame of at most 8 KiB.";
                return Ending::SentAway(Farewell::BadMessage, message);
            }
            Err(_) => return Ending::SentAway(Farewell::Timeout, "Nothing came in time."),
        };
        if !allowance.spend() {
            return Ending::SentAway(Farewell::Flooding, "Too many messages came at once.");
        }
        // A pong shows that the welcome came, and a request that there is something to lose.
        if *has_spoken && !has_confirmed {
            has_confirmed = true;
            edge.remote.send(move |server| server.confirm_welcome(id));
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
        if !*has_spoken {
            *has_spoken = true;
            peer.place.settle();
            edge.door.pass().await;
        }
        let Ok(turn) = unanswered.clone().acquire_owned().await else {
            return Ending::Cut;
        };
        edge.remote.send(move |server| {
            // Held until the game's thread has dealt with the message.
            let _turn = turn;
            server.receive(id, message);
        });
    }
}

async fn write(
    sink: &mut SplitSink<WebSocket, Message>,
    Parcels(mut waiting): Parcels,
) -> Option<()> {
    let mut pings = interval(PING_EVERY);
    // Its first tick would be at once.
    pings.reset();
    let ping = || Message::Ping(Default::default());
    loop {
        let written = tokio::select! {
            parcel = waiting.recv() => match parcel? {
                Parcel::Message(message, _room) => timeout(LONGEST_WRITE, sink.send(message)).await,
                Parcel::Ping => timeout(LONGEST_WRITE, sink.feed(ping())).await,
            },
            _ = pings.tick() => timeout(LONGEST_WRITE, sink.send(ping())).await,
        };
        written.ok()?.ok()?;
    }
}
