//! Protocol 2's binary updates, which `docs/protocol-2.md` describes.
//!
//! A round finds what has changed, and encodes it once for each region. Clients are then sent the
//! buffers of their regions. On a full server that is spread over the ticks until the next round.

mod blocks;
mod difference;
mod mirror;
mod value;

use std::collections::{BTreeMap, VecDeque};

use axum::extract::ws::Message;
use rustc_hash::{FxHashMap, FxHashSet};

use self::blocks::{Block, put_block};
use self::difference::changed_fields;
#[cfg(test)]
pub(super) use self::mirror::FAR_ROUNDS;
use self::mirror::Mirror;
use self::value::{dictionary, put_json, put_signed, put_unsigned};
use super::notices::{Audience, audience};
use super::parts::Scope;
use super::{SIGHT_REGIONS, center_of, nearest_lacking, steps_between};
use crate::server::clients::protocol::{ClientId, json};
use crate::server::clients::{Client, view};
use crate::sim::geometry::Region;
use crate::sim::ids::{Handle, PlayerId};
use crate::sim::notice::Notice;
use crate::sim::state::State;

/// Regions more than this many steps from a client's own are far.
const NEAR_REGIONS: i32 = 1;
/// Once a tick has done this much for clients who enter regions, the rest wait for the next round.
/// The unit is one thing written to a snapshot.
const MAX_ARRIVAL_WORK: usize = 48_000;
/// An empty update still goes out each second, for the clock and the weather.
const ROUNDS_BETWEEN_HEARTBEATS: u64 = 10;

#[derive(Default)]
pub(super) struct CompactFeed {
    mirror: Mirror,
    round: u64,
    /// The clients that have yet to get this round's update.
    waiting: VecDeque<ClientId>,
    events_by_player: FxHashMap<PlayerId, Vec<u8>>,
    touched_players: FxHashSet<PlayerId>,
    arrival_work: usize,
}

/// What one client has been told.
#[derive(Default)]
pub(in crate::server::clients) struct Viewer {
    has_world: bool,
    regions: BTreeMap<Region, Pace>,
    /// Where it last looked, if it held every region in sight of there.
    has_all_around: Option<Region>,
    /// As JSON.
    you: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Near,
    Far,
}

/// One client's update, before its parts are put in order.
#[derive(Default)]
struct Parts {
    left: Vec<u8>,
    entered: Vec<u8>,
    /// These come before the others, since a thing may be gone from one region and new in another.
    gone: Vec<u8>,
    blocks: Vec<u8>,
    events: Vec<u8>,
}

impl CompactFeed {
    /// Forgets what clients were told, as they will.
    pub(super) fn start_afresh(&mut self) {
        self.mirror = Mirror::default();
    }

    /// Every client must have had the last round's update. The handles must be in order.
    pub(super) fn begin_round(
        &mut self,
        state: &State,
        touched: &[Handle],
        notices: &[Notice],
        clients: &BTreeMap<ClientId, Client>,
    ) {
        self.round += 1;
        self.mirror.begin_round(state, touched, self.round);
        self.events_by_player.clear();
        self.touched_players.clear();
        for (&id, client) in clients {
            if client.viewer.is_some() {
                self.waiting.push_back(id);
            }
        }
        if self.waiting.is_empty() {
            return;
        }
        let players = touched.iter().filter_map(|handle| handle.id::<PlayerId>());
        self.touched_players.extend(players);
        // Even the first client gets the events that are for everybody.
        if !self.mirror.areas.contains_key(&Scope::Everywhere) {
            self.mirror
                .put_snapshot(&mut Vec::new(), state, Scope::Everywhere, self.round);
        }
        for notice in notices {
            self.route(notice);
        }
    }

    pub(super) fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Sends the next clients their updates. While `world` is outdated, they get nothing that the
    /// round has not written already, since it might name assets that they do not know.
    pub(super) fn serve(
        &mut self,
        state: &State,
        world: &Message,
        is_world_current: bool,
        clients: &mut BTreeMap<ClientId, Client>,
        count: usize,
    ) {
        // The cap on this work is for each tick, not for each round.
        self.arrival_work = 0;
        let mut parts = Parts::default();
        for _ in 0..count {
            let Some(id) = self.waiting.pop_front() else {
                break;
            };
            let Some(client) = clients.get_mut(&id) else {
                continue;
            };
            let center = center_of(state, client);
            let Some(viewer) = &mut client.viewer else {
                continue;
            };
            let is_new = !std::mem::replace(&mut viewer.has_world, true);
            self.add_general_news(state, client.player, is_new, &mut parts);
            self.add_held_regions(viewer, center, &mut parts);
            if is_world_current {
                self.add_new_regions(state, viewer, center, &mut parts);
            }
            if let Some(player) = client.player {
                if let Some(events) = self.events_by_player.get(&player) {
                    parts.events.extend_from_slice(events);
                }
                if is_world_current && (is_new || self.touched_players.contains(&player)) {
                    viewer.add_you(state, player, &mut parts.blocks);
                }
            }

            if is_new {
                client.send_frame(world.clone());
            }
            let is_due = is_new || self.round.is_multiple_of(ROUNDS_BETWEEN_HEARTBEATS);
            if is_due || !parts.is_empty() {
                client.send_frame(Message::binary(parts.take_frame(state, is_new)));
            }
        }
    }

    fn route(&mut self, notice: &Notice) {
        let events = match audience(notice) {
            Audience::Player(player) => self.events_by_player.entry(player).or_default(),
            Audience::Scope(scope) => {
                let Some(area) = self.mirror.areas.get_mut(&scope) else {
                    return;
                };
                match notice {
                    Notice::Animation { .. } | Notice::Hit { .. } => &mut area.news.near_events,
                    _ => &mut area.news.events,
                }
            }
        };
        put_json(events, json(notice).as_bytes());
    }

    /// What belongs to no region.
    fn add_general_news(
        &mut self,
        state: &State,
        player: Option<PlayerId>,
        is_new: bool,
        parts: &mut Parts,
    ) {
        if is_new {
            self.mirror
                .put_snapshot(&mut parts.blocks, state, Scope::Everywhere, self.round);
        }
        if is_new && let Some(player) = player {
            for notice in state.shown_to(player) {
                put_json(&mut parts.events, json(&notice).as_bytes());
            }
        }
        let Some(area) = self.mirror.areas.get_mut(&Scope::Everywhere) else {
            return;
        };
        area.held_in = self.round;
        parts.events.extend_from_slice(&area.news.events);
        // A new client's snapshot holds this round's changes already.
        if !is_new {
            parts.gone.extend_from_slice(&area.news.gone);
            parts.blocks.extend_from_slice(&area.news.changes);
            parts.blocks.extend_from_slice(&area.news.steps);
        }
    }

    fn add_held_regions(&mut self, viewer: &mut Viewer, center: Region, parts: &mut Parts) {
        let is_lost =
            |&region: &Region, _: &mut Pace| steps_between(region, center) > SIGHT_REGIONS + 1;
        for (region, _) in viewer.regions.extract_if(.., is_lost) {
            put_region(&mut parts.left, region);
            viewer.has_all_around = None;
        }
        for (&region, pace) in &mut viewer.regions {
            let area = self.mirror.areas.get_mut(&Scope::Region(region));
            let area = area.expect("a region is mirrored while it is held");
            area.held_in = self.round;
            let news = &area.news;
            parts.gone.extend_from_slice(&news.gone);
            parts.blocks.extend_from_slice(&news.changes);
            parts.events.extend_from_slice(&news.events);

            let wanted = Pace::of(region, center);
            if wanted == Pace::Near {
                parts.events.extend_from_slice(&news.near_events);
            }
            if wanted == Pace::Near && *pace == Pace::Near {
                parts.blocks.extend_from_slice(&news.steps);
            } else if news.is_far_round {
                // Only now is the client up to date, so that steps can follow.
                parts.blocks.extend_from_slice(&news.places);
                *pace = wanted;
            } else {
                // It misses this round's steps, so it needs positions before any more steps.
                *pace = Pace::Far;
            }
        }
    }

    fn add_new_regions(
        &mut self,
        state: &State,
        viewer: &mut Viewer,
        center: Region,
        parts: &mut Parts,
    ) {
        if viewer.has_all_around == Some(center) {
            return;
        }
        let lacking = nearest_lacking(|region| viewer.regions.contains_key(region), center);
        viewer.has_all_around = lacking.is_empty().then_some(center);
        for region in lacking {
            if self.arrival_work >= MAX_ARRIVAL_WORK {
                return;
            }
            let scope = Scope::Region(region);
            let work = self
                .mirror
                .put_snapshot(&mut parts.blocks, state, scope, self.round);
            self.arrival_work += work;
            put_region(&mut parts.entered, region);
            viewer.regions.insert(region, Pace::of(region, center));
        }
    }
}

impl Viewer {
    fn add_you(&mut self, state: &State, player: PlayerId, blocks: &mut Vec<u8>) {
        let Some(you) = view::you(state, player) else {
            return;
        };
        if you == self.you {
            return;
        }
        let (block, fields) = match changed_fields(self.you.as_bytes(), you.as_bytes()) {
            Some(fields) => (Block::YourChanges, fields),
            None => (Block::You, you.clone().into_bytes()),
        };
        let mut encoded = Vec::new();
        put_json(&mut encoded, &fields);
        put_block(blocks, block, &encoded);
        self.you = you;
    }
}

impl Pace {
    fn of(region: Region, center: Region) -> Pace {
        if steps_between(region, center) <= NEAR_REGIONS {
            Pace::Near
        } else {
            Pace::Far
        }
    }
}

impl Parts {
    fn all(&mut self) -> [&mut Vec<u8>; 5] {
        [
            &mut self.left,
            &mut self.entered,
            &mut self.gone,
            &mut self.blocks,
            &mut self.events,
        ]
    }

    fn is_empty(&mut self) -> bool {
        self.all().iter().all(|part| part.is_empty())
    }

    /// Leaves the parts empty, for the next client.
    fn take_frame(&mut self, state: &State, is_first: bool) -> Vec<u8> {
        const ROOM_FOR_HEADS: usize = 32;
        let length: usize = self.all().iter().map(|part| part.len()).sum();
        let mut frame = Vec::with_capacity(length + ROOM_FOR_HEADS);
        put_unsigned(&mut frame, state.tick);
        put_unsigned(&mut frame, (state.time_of_day() * 1000.0) as u64);
        put_unsigned(&mut frame, state.raining.into());
        if is_first {
            let text = dictionary().to_string();
            put_block(&mut frame, Block::Dictionary, text.as_bytes());
        }
        put_block(&mut frame, Block::Left, &self.left);
        put_block(&mut frame, Block::Entered, &self.entered);
        frame.extend_from_slice(&self.gone);
        frame.extend_from_slice(&self.blocks);
        put_block(&mut frame, Block::Events, &self.events);
        for part in self.all() {
            part.clear();
        }
        frame
    }
}

fn put_region(out: &mut Vec<u8>, region: Region) {
    put_signed(out, region.0.into());
    put_signed(out, region.1.into());
}
