//! Keeping clients' copies of the world right: a region's state when they come near, and then its
//! changes.
//!
//! For protocol 1, each change is written as JSON once, under its region. A client's update is
//! those texts joined. Protocol 2 is in [`compact`].

#[cfg(test)]
mod client_copy;
mod compact;
mod notices;
mod parts;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use axum::extract::ws::Message;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::compact::CompactFeed;
pub(super) use self::compact::Viewer;
use self::parts::{List, Round, Scope, Update};
use super::protocol::{ClientId, json};
use super::{Client, TICKS_BETWEEN_UPDATES, view};
use crate::content::Content;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::entity::Capability;
use crate::sim::geometry::Region;
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::layout::Atlas;
use crate::sim::rules::Rules;
use crate::sim::state::State;
use crate::sim::table::Follower;

/// A client gets the regions this many steps from its own, and keeps them for one more.
const SIGHT_REGIONS: i32 = 2;
/// These spread the work of arriving over a few updates.
const MAX_ENTERED_PER_CLIENT: usize = 4;
const MAX_SNAPSHOTS_PER_UPDATE: usize = 12;
/// A tick serves at least this many clients of protocol 2, so a small server delays nobody.
const MIN_CLIENTS_PER_TICK: usize = 64;

#[derive(Default)]
pub(super) struct Feed {
    /// What clients last heard of each thing. The map's trees are left out: they are many, and
    /// never move or go.
    told: FxHashMap<Handle, Told>,
    world: Option<WorldMessage>,
    compact: CompactFeed,
}

#[derive(Clone, Copy, PartialEq)]
struct Told {
    scope: Scope,
    hash: u64,
}

/// The `world` message, and what it was made from.
struct WorldMessage {
    frame: Message,
    content: Arc<Content>,
    rules: Arc<Rules>,
    sea_level: Option<f32>,
    atlas: Arc<Atlas>,
}

impl Feed {
    /// Begins a round of updates, which [`Feed::send_share`] goes on with. Returns the source and
    /// text of each line for the log: the chat, and what players without a client were told.
    pub(super) fn update(
        &mut self,
        state: &mut State,
        clients: &mut BTreeMap<ClientId, Client>,
        by_player: &BTreeMap<PlayerId, ClientId>,
    ) -> Vec<(String, String)> {
        // Nobody may miss a round, whatever has become of the ticks that were to serve them.
        self.send_compact(state, clients, usize::MAX);
        if !clients.is_empty() && !self.is_world_current(state) {
            self.world = Some(WorldMessage::of(state));
            // Any thing may look different now, so clients start afresh.
            for client in clients.values_mut() {
                client.regions = None;
                if let Some(viewer) = &mut client.viewer {
                    *viewer = Viewer::default();
                }
            }
            self.compact.start_afresh();
        }

        let mut round = Round::default();
        round.watched.insert(Scope::Everywhere);
        for client in clients.values() {
            for &region in client.regions.iter().flatten() {
                round.watched.insert(Scope::Region(region));
            }
        }
        let mut touched = state.take_touched(Follower::Clients);
        // Protocol 2 writes each id as a step up from the one before.
        touched.sort();
        let notices = state.take_notices();
        self.compact.begin_round(state, &touched, &notices, clients);
        for handle in touched {
            self.note_change(state, handle, &mut round);
        }
        let mut lines = Vec::new();
        for notice in notices {
            lines.extend(notices::for_log(state, &notice, by_player));
            notices::route(&notice, &mut round);
        }

        for client in clients.values_mut() {
            if client.has_logged_in() && client.viewer.is_none() {
                self.send_update(state, client, &mut round);
            }
        }
        // This tick has had the round's own work, so it takes the smallest share.
        self.send_compact(state, clients, MIN_CLIENTS_PER_TICK);
        lines
    }

    /// In a tick between two rounds, serves its share of the clients that still wait.
    pub(super) fn send_share(&mut self, state: &State, clients: &mut BTreeMap<ClientId, Client>) {
        let ticks_left = TICKS_BETWEEN_UPDATES - state.tick % TICKS_BETWEEN_UPDATES;
        let even = self.compact.waiting().div_ceil(ticks_left as usize);
        self.send_compact(state, clients, even.max(MIN_CLIENTS_PER_TICK));
    }

    fn send_compact(
        &mut self,
        state: &State,
        clients: &mut BTreeMap<ClientId, Client>,
        count: usize,
    ) {
        let is_current = self.is_world_current(state);
        if let Some(world) = &self.world {
            self.compact
                .serve(state, &world.frame, is_current, clients, count);
        }
    }

    fn is_world_current(&self, state: &State) -> bool {
        self.world.as_ref().is_some_and(|world| {
            Arc::ptr_eq(&world.content, &state.content)
                && Arc::ptr_eq(&world.rules, &state.rules)
                && world.sea_level == state.site.sea_level
                && Arc::ptr_eq(&world.atlas, &state.atlas)
        })
    }

    /// Files a thing as gone from where it was, and as changed where it is, as far as each is news.
    fn note_change(&mut self, state: &State, handle: Handle, round: &mut Round) {
        if let Some(player) = handle.id::<PlayerId>() {
            round.touched_players.insert(player);
        }
        let before = self.told.remove(&handle);
        let mut scope_now = None;
        if let Some(scope) = Scope::of(state, handle)
            && round.watched.contains(&scope)
            && let Some(text) = view::thing(state, handle)
        {
            scope_now = Some(scope);
            let now = self.remember(state, handle, scope, &text);
            // A row is also touched for changes that clients cannot see.
            if before != Some(now) {
                round.news(scope).things.push(&text);
            }
        }
        if let Some(before) = before
            && scope_now != Some(before.scope)
        {
            round.news(before.scope).gone.push(&json(&handle));
        }
    }

    fn remember(&mut self, state: &State, handle: Handle, scope: Scope, text: &str) -> Told {
        let hash = FxBuildHasher.hash_one(text);
        let told = Told { scope, hash };
        let is_map_tree = handle.id().is_some_and(|id| state.is_map_resource(id));
        if !is_map_tree {
            self.told.insert(handle, told);
        }
        told
    }

    fn send_update(&mut self, state: &State, client: &mut Client, round: &mut Round) {
        let mut update = Update::default();
        let is_new = client.regions.is_none();
        if is_new && let Some(world) = &self.world {
            client.send_frame(world.frame.clone());
        }
        if is_new && let Some(player) = client.player {
            for notice in state.shown_to(player) {
                update.news.events.push(&json(&notice));
            }
        }

        // The regions that it keeps get their changes.
        let center = center_of(state, client);
        let regions = client.regions.get_or_insert_default();
        let is_far = |region: &Region| steps_between(*region, center) > SIGHT_REGIONS + 1;
        update.left = regions.extract_if(.., is_far).collect();
        let kept = regions.iter().copied().map(Scope::Region);
        for scope in kept.chain([Scope::Everywhere]) {
            if let Some(news) = round.by_scope.get(&scope) {
                update.news.append(news);
            }
        }

        // Those that it enters come whole.
        for region in nearest_lacking(|region| regions.contains(region), center) {
            let scope = Scope::Region(region);
            let is_cheap = round.snapshots.len() < MAX_SNAPSHOTS_PER_UPDATE
                || round.snapshots.contains_key(&scope);
            // A client's own region never waits, however many snapshots the round has made.
            if is_cheap || region == center {
                update
                    .news
                    .things
                    .append(self.snapshot(state, scope, round));
                update.entered.push(region);
                regions.insert(region);
            }
        }
        if is_new {
            let everywhere = self.snapshot(state, Scope::Everywhere, round);
            update.news.things.append(everywhere);
        }

        if let Some(player) = client.player {
            if let Some(events) = round.by_player.get(&player) {
                update.news.events.append(events);
            }
            if is_new || round.touched_players.contains(&player) {
                update.you = view::you(state, player);
            }
        }
        // An empty one still goes out each second, for the clock and the weather.
        if !update.is_empty() || state.tick.is_multiple_of(TICKS_PER_SECOND) {
            client.send(update.text(state));
        }
    }

    /// Every thing in a scope. It is made once in a round, however many clients need it.
    fn snapshot<'a>(&mut self, state: &State, scope: Scope, round: &'a mut Round) -> &'a List {
        round.snapshots.entry(scope).or_insert_with(|| {
            let mut list = List::default();
            for handle in things_in(state, scope) {
                if let Some(text) = view::thing(state, handle) {
                    self.remember(state, handle, scope, &text);
                    list.push(&text);
                }
            }
            list
        })
    }
}

impl WorldMessage {
    fn of(state: &State) -> WorldMessage {
        WorldMessage {
            frame: Message::text(view::world(state)),
            content: state.content.clone(),
            rules: state.rules.clone(),
            sea_level: state.site.sea_level,
            atlas: state.atlas.clone(),
        }
    }
}

fn things_in(state: &State, scope: Scope) -> Vec<Handle> {
    let Scope::Region(region) = scope else {
        // Volumes are the only kind that is seen everywhere.
        return state.volumes.iter().map(|(id, _)| id.into()).collect();
    };
    let mut handles = Vec::new();
    for &kind in Kind::ALL {
        if !kind.has(Capability::SeenEverywhere) {
            handles.extend(state.in_region(kind, region));
        }
    }
    handles
}

/// Where a client looks: where it has asked to, or at its player, or at a spawn point.
fn center_of(state: &State, client: &Client) -> Region {
    if let Some(focus) = client.focus {
        return focus;
    }
    let own = client.player.and_then(|player| state.position(player));
    let position = own.or_else(|| state.spawn_points().next());
    Region::of(position.unwrap_or_default())
}

fn steps_between(a: Region, b: Region) -> i32 {
    (a.0 - b.0).abs().max((a.1 - b.1).abs())
}

/// As many of the regions in sight that a client lacks as one update may bring.
fn nearest_lacking(is_held: impl Fn(&Region) -> bool, center: Region) -> Vec<Region> {
    let mut lacking = Vec::new();
    for x in -SIGHT_REGIONS..=SIGHT_REGIONS {
        for z in -SIGHT_REGIONS..=SIGHT_REGIONS {
            let region = Region(center.0 + x, center.1 + z);
            if !is_held(&region) {
                lacking.push(region);
            }
        }
    }
    lacking.sort_by_key(|region| (region.0 - center.0).pow(2) + (region.1 - center.1).pow(2));
    lacking.truncate(MAX_ENTERED_PER_CLIENT);
    lacking
}
