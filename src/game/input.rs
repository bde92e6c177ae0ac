//! Everything that reaches a game from outside, as data. A recording is a list of these.

use std::net::IpAddr;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Game;
use crate::content::Content;
use crate::lua::access;
use crate::problem::Problem;
use crate::services::cluster::ClusterNews;
use crate::services::http::{HttpReply, HttpSettings};
use crate::services::limits::Limits;
use crate::services::permissions::Permissions;
use crate::services::service::ServiceReply;
use crate::services::source::ModSource;
use crate::sim::hook::events::Saved;
use crate::sim::ids::PlayerId;
use crate::sim::layout::Layout;
use crate::sim::player::Arrival;
use crate::sim::refusal::Refusal;
use crate::sim::request::Request;
use crate::sim::rules::Rules;

/// One thing that happens to a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A fiftieth of a second passes.
    Tick,
    /// A player comes online.
    Join { name: String, locale: String },
    /// A player goes offline.
    Leave(PlayerId),
    /// A player asks to do something.
    Request(PlayerId, Request),
    /// The console runs a command.
    Command(String),
    /// Mods are added, edited or removed.
    Mods {
        changed: Vec<Arc<ModSource>>,
        removed: Vec<String>,
    },
    /// The content files have changed.
    Content(Box<Content>),
    /// `world.toml` has changed.
    Layout(Box<Layout>),
    /// `modgrove.toml` has changed.
    Settings {
        rules: Box<Rules>,
        limits: Limits,
        http: HttpSettings,
    },
    /// The text of `permissions.toml`.
    Permissions(String),
    /// A web request has ended.
    HttpReply(HttpReply),
    /// The seconds since 1970, as mods will see them.
    RealTime(u64),
    /// A save has reached the disk.
    Saved,
    /// The server stops.
    Shutdown,
    /// A call to a service has ended.
    ServiceReply(ServiceReply),
    /// As `Join`, for a player who has proved that the name was theirs, perhaps before a wipe. It
    /// is not held to the rules for new names.
    Rejoin { name: String, locale: String },
    /// Where a player has connected from, for the `banip` command.
    Address(PlayerId, IpAddr),
    /// A player aims the held barricade at a position, and the mods are asked about it.
    Preview(PlayerId, Vec3),
    /// The server has heard from its cluster.
    Cluster(ClusterNews),
}

/// What came of an [`Input`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// It was done or begun.
    Done,
    /// The player is online.
    Joined(PlayerId),
    /// A command's output.
    Output(String),
    /// The join or request was refused.
    Refused(Refusal),
    /// The file is bad, and the last good one is still in use.
    Rejected(Problem),
}

impl Game {
    /// Does one thing.
    pub fn apply(&mut self, input: Input) -> Answer {
        let host = self.host.clone();
        let world = &mut self.world;
        world.begin_action();
        match input {
            Input::Preview(player, position) => {
                if let Err(refusal) = world.ask_about_preview(player, position) {
                    return Answer::Refused(refusal);
                }
            }
            Input::Tick => self.tick(),
            Input::Join { name, locale } => {
                return access::join(&host, world, &name, &locale, None)
                    .map_or_else(Answer::Refused, Answer::Joined);
            }
            Input::Rejoin { name, locale } => {
                let arrival = Arrival {
                    name: &name,
                    locale: &locale,
                    position: None,
                    holds_name: true,
                };
                return access::admit(&host, world, arrival)
                    .map_or_else(Answer::Refused, Answer::Joined);
            }
            Input::Address(player, address) => {
                host.access.addresses.borrow_mut().set(player, address);
            }
            Input::Leave(player) => world.leave(player),
            Input::Request(player, request) => {
                return self
                    .request(player, request)
                    .map_or_else(Answer::Refused, |()| Answer::Done);
            }
            Input::Command(text) => return Answer::Output(self.command(&text)),
            Input::Mods { changed, removed } => {
                for name in &removed {
                    host.want(name, None);
                }
                for source in changed {
                    host.want(source.name(), Some(source.clone()));
                }
                host.settle(world);
            }
            Input::Content(content) => {
                if let Err(problem) = host.set_base_content(world, *content) {
                    return Answer::Rejected(problem);
                }
                // A mod that lacked an asset may be able to start with the new content.
                host.settle(world);
            }
            Input::Layout(layout) => host.set_layout(world, *layout),
            Input::Settings {
                rules,
                limits,
                http,
            } => {
                world.set_rules(*rules);
                host.settings.limits.set(limits);
                host.settings.http.replace(http);
            }
            Input::Permissions(text) => match Permissions::parse(&text) {
                Ok(permissions) => {
                    host.settings.permissions.replace(permissions);
                }
                Err(problem) => return Answer::Rejected(problem),
            },
            Input::HttpReply(reply) => host.deliver(world, reply.into()),
            Input::ServiceReply(reply) => host.deliver(world, reply),
            Input::Cluster(news) => host.hear_from_cluster(world, news.0),
            Input::RealTime(seconds) => host.settings.real_time.set(seconds as f64),
            Input::Saved => world.announce(|_| Saved {}),
            Input::Shutdown => self.shut_down(),
        }
        Answer::Done
    }
}
