//! The game's side of the cluster: what it knows of the other servers, and the news from them.

mod mail;
mod shared;

use std::cell::{Cell, RefCell};

use self::mail::Mail;
use super::host::Host;
use crate::services::cluster::{DEFAULT_NAME, DEFAULT_QUEUE, News, Peer};
use crate::services::service::ServiceReply;
use crate::sim::World;
use crate::sim::cluster::{TOKENS, Write};
use crate::sim::data::Data;
use crate::sim::state::State;

/// What the host knows that is not saved.
pub(crate) struct Cluster {
    pub(crate) name: RefCell<String>,
    /// The other servers.
    pub(super) peers: RefCell<Vec<Peer>>,
    /// Whether there is a database, and it cannot be reached.
    pub(crate) is_away: Cell<bool>,
    /// How many of one mod's writes may wait.
    pub(super) queue: Cell<u32>,
    /// The mods that have no room left in the database.
    pub(crate) full_mods: RefCell<Vec<String>>,
    pub(crate) mail: RefCell<Mail>,
    /// The answers to reads that needed no database, until the next tick.
    pub(super) replies: RefCell<Vec<ServiceReply>>,
    /// In a scenario, the messages for its stand-in servers.
    pub(super) sent: RefCell<Vec<Data>>,
}

impl Default for Cluster {
    fn default() -> Cluster {
        Cluster {
            name: RefCell::new(DEFAULT_NAME.into()),
            peers: RefCell::default(),
            is_away: Cell::new(false),
            queue: Cell::new(DEFAULT_QUEUE),
            full_mods: RefCell::default(),
            mail: RefCell::default(),
            replies: RefCell::default(),
            sent: RefCell::default(),
        }
    }
}

impl Cluster {
    /// Every server, this one included, by name.
    pub(crate) fn servers(&self, state: &State) -> Vec<Peer> {
        let mut servers = self.peers.borrow().clone();
        if self.is_away.get() {
            for server in &mut servers {
                server.online = false;
                server.players = 0;
            }
        }
        servers.push(Peer {
            name: self.name.borrow().clone(),
            players: state.online_players().count() as u32,
            online: true,
        });
        servers.sort_by_cached_key(|server| server.name.to_lowercase());
        servers
    }

    pub(super) fn knows(&self, name: &str) -> bool {
        let is_it = |known: &str| known.eq_ignore_ascii_case(name);
        is_it(&self.name.borrow()) || self.peers.borrow().iter().any(|peer| is_it(&peer.name))
    }

    pub(super) fn write(&self, state: &mut State, write: &Write) {
        if state.cluster_run().is_some() {
            state.queue_write(write);
        } else {
            self.apply_inside(state, write);
        }
    }

    pub(super) fn apply_inside(&self, state: &mut State, write: &Write) {
        state.apply_inside(&self.name.borrow(), write);
        let Write::Send { owner, to, handler } = write else {
            return;
        };
        // Without a database, only a scenario has other servers.
        for peer in self.peers.borrow().iter() {
            if to == "*" || to.eq_ignore_ascii_case(&peer.name) {
                self.sent.borrow_mut().push(Data::record([
                    ("mod", Data::text(owner.clone())),
                    ("server", Data::text(peer.name.clone())),
                    ("name", Data::text(handler.name.clone())),
                    ("data", handler.data.clone()),
                ]));
            }
        }
    }
}

impl Host {
    pub(crate) fn hear_from_cluster(&self, world: &mut World, news: News) {
        let cluster = &self.cluster;
        match news {
            News::Started {
                name,
                run,
                share,
                queue,
            } => {
                cluster.name.replace(name);
                cluster.queue.set(queue);
                // A database counts as away until it has connected.
                cluster.is_away.set(run.is_some());
                world.set_membership(run.as_deref(), &share);
                cluster.mail.replace(Mail::resume(world));
            }
            News::Connected => cluster.is_away.set(false),
            News::Away => {
                cluster.is_away.set(true);
                // The name is not held now, so these letters might go to another server too.
                cluster.mail.borrow_mut().rewind();
            }
            News::Servers(peers) => *cluster.peers.borrow_mut() = peers,
            News::Full(mods) => *cluster.full_mods.borrow_mut() = mods,
            News::Confirmed(up_to) => {
                let confirmed = world.confirm_writes(up_to);
                cluster.mail.borrow_mut().forget_handled(&confirmed);
            }
            News::Letters { after, letters } => cluster.mail.borrow_mut().receive(after, letters),
            News::Shared(entries) => {
                for (key, value) in entries {
                    self.adopt_shared(world, &key, value);
                }
            }
            News::Token { account, replaces } => {
                world.share(&format!("{TOKENS}{account}"), Data::Nil, replaces);
            }
        }
    }

    /// Answers the reads of the last tick, and runs the handlers of the letters that have come.
    pub(super) fn run_cluster(&self, world: &mut World) {
        for reply in self.cluster.replies.take() {
            self.deliver(world, reply);
        }
        self.open_mail(world);
    }
}
