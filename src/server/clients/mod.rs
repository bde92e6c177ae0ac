//! The connected clients, as the game's thread knows them.

mod feed;
mod leaving;
mod login;
mod map_view;
mod names;
mod panel;
pub(super) mod protocol;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use axum::extract::ws::Message;
use glam::Vec3;

use self::feed::{Feed, Viewer};
use self::leaving::Awaited;
use self::names::Names;
use self::panel::Panel;
use self::protocol::{ClientId, Farewell, Incoming, Outgoing, Unreadable, Verdict};
use super::Server;
use super::net::{Outbox, PASSAGES_PER_TICK};
use crate::game::{Answer, Input};
use crate::lua::{Level, Tracing};
use crate::sim::geometry::Region;
use crate::sim::hook::events::PreviewRequested;
use crate::sim::ids::PlayerId;
use crate::sim::refusal::Code;
use crate::store::Credentials;

/// Clients hear of changes ten times a second.
const TICKS_BETWEEN_UPDATES: u64 = 5;

pub(super) struct Clients {
    all: BTreeMap<ClientId, Client>,
    by_player: BTreeMap<PlayerId, ClientId>,
    /// The players whose connection is cut.
    awaited: BTreeMap<PlayerId, Awaited>,
    pub(super) names: Names,
    pub(super) panel: Panel,
    feed: Feed,
    /// Why a player was last kicked, for one whom a mod turns away before their connection knows them.
    last_kick: String,
}

struct Client {
    outbox: Outbox,
    address: IpAddr,
    player: Option<PlayerId>,
    is_operator: bool,
    /// The name whose token it was sent, until it shows that it has read that far.
    unconfirmed_name: Option<String>,
    /// Whether a message has not fitted its outbox. It gets no more, and is soon dropped.
    is_behind: bool,
    /// Where an operator looks, if not at their own player.
    focus: Option<Region>,
    /// In protocol 1, the regions whose state it has; `None` until it has been told the world.
    regions: Option<BTreeSet<Region>>,
    /// What it has been told, if it has logged in with protocol 2.
    viewer: Option<Viewer>,
}

impl Client {
    fn send(&mut self, text: String) {
        self.send_frame(Message::text(text));
    }

    fn send_frame(&mut self, frame: Message) {
        // Once one frame is lost none may follow, since each update builds on the last.
        self.is_behind = self.is_behind || !self.outbox.send(frame);
    }

    fn has_logged_in(&self) -> bool {
        self.player.is_some() || self.is_operator
    }
}

impl Clients {
    pub(super) fn new(credentials: Credentials) -> Clients {
        Clients {
            all: BTreeMap::new(),
            by_player: BTreeMap::new(),
            awaited: BTreeMap::new(),
            names: Names::new(credentials),
            panel: Panel::default(),
            feed: Feed::default(),
            last_kick: String::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.all
            .values()
            .filter(|client| client.has_logged_in())
            .count()
    }

    /// Those who count towards `max_connections`.
    fn players(&self) -> usize {
        let is_playing = |client: &&Client| client.player.is_some() && !client.is_operator;
        let awaited = self.awaited.values().filter(|one| !one.is_operator);
        self.all.values().filter(is_playing).count() + awaited.count()
    }

    pub(super) fn connect(&mut self, id: ClientId, address: IpAddr, outbox: Outbox) {
        self.all.insert(
            id,
            Client {
                outbox,
                address,
                player: None,
                is_operator: false,
                unconfirmed_name: None,
                is_behind: false,
                focus: None,
                regions: None,
                viewer: None,
            },
        );
    }

    pub(super) fn kick(&mut self, player: PlayerId, reason: &str) {
        if let Some(&id) = self.by_player.get(&player) {
            self.close(id, Farewell::Kicked, reason);
        }
        // A player whose connection is cut can be kicked too, and must not keep their place.
        self.awaited.remove(&player);
        reason.clone_into(&mut self.last_kick);
    }

    pub(super) fn close_all(&mut self) {
        while let Some(&id) = self.all.keys().next() {
            self.close(id, Farewell::Stopping, "The server has stopped.");
        }
    }

    fn send(&mut self, id: ClientId, message: &Outgoing<'_>) {
        if let Some(client) = self.all.get_mut(&id) {
            client.send(message.text());
        }
    }

    /// Ends a connection, and leaves its player as they are.
    fn close(&mut self, id: ClientId, code: Farewell, message: &str) {
        self.send(id, &Outgoing::Closed { code, message });
        self.remove(id);
    }

    fn remove(&mut self, id: ClientId) -> Option<PlayerId> {
        let player = self.all.remove(&id)?.player?;
        self.by_player.remove(&player);
        Some(player)
    }
}

impl Server {
    pub(super) fn receive(&mut self, from: ClientId, message: Result<Incoming, Unreadable>) {
        // The server may have closed the connection while this message waited.
        let Some(client) = self.clients.all.get_mut(&from) else {
            return;
        };
        let verdict = match (message, client.player) {
            (Ok(Incoming::Hello(hello)), _) if !client.has_logged_in() => {
                return self.log_in(from, &hello);
            }
            (message, _) if !client.has_logged_in() => {
                let cause = message
                    .err()
                    .map_or(String::new(), |Unreadable { cause, .. }| {
                        format!(" ({cause})")
                    });
                return self.clients.close(
                    from,
                    Farewell::BadMessage,
                    &format!("The first message must be a hello{cause}."),
                );
            }
            (Err(Unreadable { id, cause }), _) => {
                return self.clients.send(
                    from,
                    &Outgoing::Error {
                        id,
                        message: &cause,
                    },
                );
            }
            (Ok(Incoming::Request { id, request }), Some(player)) => {
                match self.apply(Input::Request(player, request)) {
                    Answer::Refused(refusal) => Verdict::of(id, Err(refusal)),
                    _ => Verdict::of(id, Ok(())),
                }
            }
            (
                Ok(Incoming::Preview {
                    id,
                    point,
                    rotation,
                }),
                Some(player),
            ) => self.preview(id, player, point, rotation),
            (Ok(Incoming::Command { id, text }), _) if client.is_operator => {
                let operator = format!("the operator at {}", client.address);
                Verdict {
                    output: Some(self.command_for(operator, text)),
                    ..Verdict::of(id, Ok(()))
                }
            }
            (Ok(Incoming::Watch { x, z }), _) if client.is_operator => {
                let point = x.zip(z).map(|(x, z)| Vec3::new(x, 0.0, z));
                let place = point.and_then(crate::Place::new);
                client.focus = place.map(|place| Region::of(place.get()));
                return;
            }
            (Ok(Incoming::Panel { id, ask }), _) if client.is_operator => match self.answer(ask) {
                Ok(data) => Verdict {
                    data: Some(data),
                    ..Verdict::of(id, Ok(()))
                },
                Err(problem) => Verdict::of(id, Err(Code::Invalid.because(problem))),
            },
            (Ok(Incoming::Request { id, .. } | Incoming::Preview { id, .. }), None) => {
                Verdict::of(id, Err(Code::Invalid.because("Join with a name to play.")))
            }
            (Ok(Incoming::Command { id, .. } | Incoming::Panel { id, .. }), _) => Verdict::of(
                id,
                Err(Code::Invalid.because("That needs the operator token.")),
            ),
            (Ok(Incoming::Watch { .. }), _) => {
                return self.clients.send(
                    from,
                    &Outgoing::Error {
                        id: None,
                        message: "watch needs the operator token",
                    },
                );
            }
            (Ok(Incoming::Hello(_)), _) => {
                return self.clients.send(
                    from,
                    &Outgoing::Error {
                        id: None,
                        message: "you have said hello already",
                    },
                );
            }
        };
        // A message without an id wants no answer.
        if verdict.id.is_some() {
            self.clients.send(from, &Outgoing::Result(verdict));
        }
    }

    fn preview(&mut self, id: Option<u64>, player: PlayerId, point: Vec3, turn: Vec3) -> Verdict {
        let preview = self.game.world.preview(player, None, point, turn);
        let pose = preview.pose;
        let mut verdict = preview.verdict;
        // A mod's handler may change things, so it runs as an input, which a recording keeps.
        if let Some(pose) = pose
            && verdict.is_ok()
            && self.game.world.listens::<PreviewRequested>()
            && let Answer::Refused(refusal) = self.apply(Input::Preview(player, pose.position))
        {
            verdict = Err(refusal);
        }
        Verdict {
            position: pose.map(|pose| pose.position),
            rotation: pose.map(|pose| pose.rotation),
            ..Verdict::of(id, verdict)
        }
    }

    pub(super) fn update_clients(&mut self) {
        self.give_up_on_awaited();
        if !self.game.world.tick.is_multiple_of(TICKS_BETWEEN_UPDATES) {
            let clients = &mut self.clients;
            clients.feed.send_share(&self.game.world, &mut clients.all);
            return;
        }
        let Clients {
            feed,
            all,
            by_player,
            ..
        } = &mut self.clients;
        for (source, text) in feed.update(&mut self.game.world, all, by_player) {
            self.note(Level::Info, &source, &text);
        }
        self.update_panels();
        // Hooks are traced only while an operator is there to see it.
        let is_watched = self.clients.all.values().any(|client| client.is_operator);
        self.game.host.tracer.reported.set(if is_watched {
            Tracing::Changes
        } else {
            Tracing::Off
        });
        let behind: Vec<_> = self
            .clients
            .all
            .iter()
            .filter(|(_, client)| client.is_behind)
            .map(|(id, _)| *id)
            // Mods may run for each who leaves, so the rest wait for the next round.
            .take(PASSAGES_PER_TICK)
            .collect();
        for id in behind {
            self.disconnect(id, false);
        }
    }
}
