//! Keeping clients' copies of the world right: a region's state when they come near, and then its changes.
//!
//! Each change is written as JSON once, under its region. A client's update is those texts joined.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::protocol::{ClientId, json};
use super::{Client, view};
use crate::content::Content;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::geometry::Region;
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::notice::Notice;
use crate::sim::rules::Rules;
use crate::sim::state::State;
use crate::sim::table::Follower;

/// A client gets the regions this many steps from its own, and keeps them for one more.
const SIGHT_REGIONS: i32 = 2;
/// These spread the work of arriving over a few updates.
const MAX_ENTERED_PER_CLIENT: usize = 4;
const MAX_SNAPSHOTS_PER_UPDATE: usize = 12;

/// `None` is everywhere: a volume may span the map, so everybody gets those.
type Scope = Option<Region>;

#[derive(Default)]
pub(super) struct Feed {
    /// Where clients last heard that each thing is, and a hash of what they heard. The map's trees are left out.
    told: FxHashMap<Handle, (Scope, u64)>,
    /// Each mod's line, by player.
    huds: BTreeMap<PlayerId, BTreeMap<String, String>>,
    /// The `world` message, and the content, rules and sea level that it was made from.
    world: String,
    basis: Option<(Arc<Content>, Arc<Rules>, Option<f32>)>,
}

/// JSON values, with commas between them.
#[derive(Default)]
struct List(String);

#[derive(Default)]
struct News {
    things: List,
    gone: List,
    events: List,
}

/// One update's parts.
#[derive(Default)]
struct Round {
    by_scope: FxHashMap<Scope, News>,
    by_player: FxHashMap<PlayerId, List>,
    touched_players: FxHashSet<PlayerId>,
    snapshots: FxHashMap<Scope, List>,
}

impl List {
    fn push(&mut self, values: &str) {
        self.0.extend([
            if self.0.is_empty() || values.is_empty() {
                ""
            } else {
                ","
            },
            values,
        ]);
    }
}

impl Feed {
    pub(super) fn forget(&mut self, player: PlayerId) {
        self.huds.remove(&player);
    }

    /// Sends every client its update. Returns the chat, and what players without a client were told, for the log.
    pub(super) fn update(
        &mut self,
        state: &mut State,
        clients: &mut BTreeMap<ClientId, Client>,
        by_player: &BTreeMap<PlayerId, ClientId>,
    ) -> Vec<(String, String)> {
        let (mut round, notices, touched) = (
            Round::default(),
            state.take_notices(),
            state.take_touched(Follower::Clients),
        );
        let lines = notices
            .iter()
            .filter_map(|notice| for_log(state, notice, by_player))
            .collect();
        if !clients.is_empty() && self.refresh_world(state) {
            clients
                .values_mut()
                .for_each(|client| client.regions = None);
        }
        let watched: FxHashSet<Scope> = clients
            .values()
            .flat_map(|client| client.regions.iter().flatten().copied().map(Some))
            .chain([None])
            .collect();
        touched
            .into_iter()
            .for_each(|handle| self.note_thing(state, handle, &watched, &mut round));
        notices
            .into_iter()
            .for_each(|notice| self.route_notice(notice, &watched, &mut round));
        for client in clients.values_mut().filter(|client| client.has_logged_in()) {
            self.send_update(state, client, &mut round);
        }
        lines
    }

    /// Returns whether the `world` message has changed. Clients then start afresh, since any thing may look different.
    fn refresh_world(&mut self, state: &State) -> bool {
        let is_current = self
            .basis
            .as_ref()
            .is_some_and(|(content, rules, sea_level)| {
                Arc::ptr_eq(content, &state.content)
                    && Arc::ptr_eq(rules, &state.rules)
                    && *sea_level == state.site.sea_level
            });
        if !is_current {
            (self.basis, self.world) = (
                Some((
                    state.content.clone(),
                    state.rules.clone(),
                    state.site.sea_level,
                )),
                view::world(state),
            );
        }
        !is_current
    }

    fn note_thing(
        &mut self,
        state: &State,
        handle: Handle,
        watched: &FxHashSet<Scope>,
        round: &mut Round,
    ) {
        round.touched_players.extend(handle.id::<PlayerId>());
        let scope = state
            .position(handle)
            .map(|position| (handle.kind != Kind::Volume).then(|| Region::of(position)));
        let now = scope
            .filter(|scope| watched.contains(scope))
            .and_then(|scope| Some((scope, view::thing(state, handle)?)));
        let before = self.told.remove(&handle);
        if let Some((old, _)) =
            before.filter(|(old, _)| now.as_ref().is_none_or(|(scope, _)| scope != old))
        {
            round
                .by_scope
                .entry(old)
                .or_default()
                .gone
                .push(&json(&handle));
        }
        if let Some((scope, text)) =
            now.filter(|(scope, text)| before != Some(self.remember(state, handle, *scope, text)))
        {
            round.by_scope.entry(scope).or_default().things.push(&text);
        }
    }

    fn remember(
        &mut self,
        state: &State,
        handle: Handle,
        scope: Scope,
        text: &str,
    ) -> (Scope, u64) {
        let entry = (scope, FxBuildHasher.hash_one(text));
        if !handle.id().is_some_and(|id| state.is_map_resource(id)) {
            self.told.insert(handle, entry);
        }
        entry
    }

    fn route_notice(&mut self, notice: Notice, watched: &FxHashSet<Scope>, round: &mut Round) {
        match &notice {
            Notice::Hud {
                player: Some(player),
                owner,
                text,
            } => drop(
                self.huds
                    .entry(*player)
                    .or_default()
                    .insert(owner.clone(), text.clone()),
            ),
            Notice::Hud { owner, .. } => self
                .huds
                .values_mut()
                .for_each(|lines| drop(lines.remove(owner))),
            _ => {}
        }
        let scope = match notice {
            Notice::Message {
                player: Some(player),
                ..
            }
            | Notice::Hud {
                player: Some(player),
                ..
            }
            | Notice::Refused { player, .. } => {
                return round
                    .by_player
                    .entry(player)
                    .or_default()
                    .push(&json(&notice));
            }
            Notice::Message { .. } | Notice::Hud { .. } => None,
            Notice::Animation { position, .. }
            | Notice::Hit { position, .. }
            | Notice::Effect { position, .. }
            | Notice::Explosion { position, .. }
            | Notice::Felled { position, .. }
            | Notice::Revived { position, .. } => Some(Region::of(position)),
        };
        if watched.contains(&scope) {
            round
                .by_scope
                .entry(scope)
                .or_default()
                .events
                .push(&json(&notice));
        }
    }

    fn send_update(&mut self, state: &State, client: &mut Client, round: &mut Round) {
        let (is_new, mut news) = (client.regions.is_none(), News::default());
        if is_new {
            client.send(self.world.clone());
            for (owner, text) in client
                .player
                .and_then(|player| self.huds.get(&player))
                .into_iter()
                .flatten()
            {
                news.events.push(&json(&Notice::Hud {
                    player: client.player,
                    owner: owner.clone(),
                    text: text.clone(),
                }));
            }
        }
        let own = || Some(Region::of(state.position(client.player?)?));
        let center = client
            .focus
            .or_else(own)
            .unwrap_or_else(|| Region::of(state.spawn_points().next().unwrap_or_default()));
        let steps = |region: &Region| (region.0 - center.0).abs().max((region.1 - center.1).abs());
        let regions = client.regions.get_or_insert_default();
        let left: Vec<_> = regions
            .extract_if(.., |region| steps(region) > SIGHT_REGIONS + 1)
            .collect();
        for part in regions
            .iter()
            .copied()
            .map(Some)
            .chain([None])
            .filter_map(|scope| round.by_scope.get(&scope))
        {
            news.things.push(&part.things.0);
            news.gone.push(&part.gone.0);
            news.events.push(&part.events.0);
        }
        news.events.push(
            client
                .player
                .and_then(|player| round.by_player.get(&player))
                .map_or("", |events| &events.0),
        );
        let entered = self.enter(state, regions, center, round);
        for scope in entered
            .iter()
            .copied()
            .map(Some)
            .chain(is_new.then_some(None))
        {
            news.things.push(&self.snapshot(state, scope, round).0);
        }
        let you = client
            .player
            .filter(|player| is_new || round.touched_players.contains(player))
            .and_then(|player| view::you(state, player));
        let News {
            things: List(things),
            gone: List(gone),
            events: List(events),
        } = news;
        let is_empty = things.is_empty()
            && gone.is_empty()
            && events.is_empty()
            && left.is_empty()
            && entered.is_empty()
            && you.is_none();
        if !is_empty || state.tick.is_multiple_of(TICKS_PER_SECOND) {
            let (tick, hour, raining, you) = (
                state.tick,
                state.time_of_day(),
                state.raining,
                you.as_deref().unwrap_or("null"),
            );
            let (left, entered) = (json(&left), json(&entered));
            client.send(format!(
                r#"{{"type":"update","tick":{tick},"time_of_day":{hour:.3},"raining":{raining},"left":{left},"entered":{entered},"gone":[{gone}],"things":[{things}],"events":[{events}],"you":{you}}}"#
            ));
        }
    }

    /// Adds the nearest regions that the client lacks, as far as this update has room, and returns them.
    fn enter(
        &mut self,
        state: &State,
        regions: &mut BTreeSet<Region>,
        center: Region,
        round: &mut Round,
    ) -> Vec<Region> {
        let span = -SIGHT_REGIONS..=SIGHT_REGIONS;
        let mut lacking: Vec<_> = span
            .clone()
            .flat_map(|x| {
                span.clone()
                    .map(move |z| Region(center.0 + x, center.1 + z))
            })
            .collect();
        lacking.retain(|region| !regions.contains(region));
        lacking.sort_by_key(|region| (region.0 - center.0).pow(2) + (region.1 - center.1).pow(2));
        lacking.truncate(MAX_ENTERED_PER_CLIENT);
        lacking.retain(|&region| {
            let has_room = round.snapshots.len() < MAX_SNAPSHOTS_PER_UPDATE
                || round.snapshots.contains_key(&Some(region))
                || region == center;
            has_room
                .then(|| self.snapshot(state, Some(region), round))
                .is_some()
        });
        regions.extend(&lacking);
        lacking
    }

    fn snapshot<'a>(&mut self, state: &State, scope: Scope, round: &'a mut Round) -> &'a List {
        round.snapshots.entry(scope).or_insert_with(|| {
            let handles: Vec<Handle> = match scope {
                Some(region) => Kind::ALL
                    .iter()
                    .filter(|&&kind| kind != Kind::Volume)
                    .flat_map(|&kind| state.in_region(kind, region))
                    .collect(),
                None => state.volumes.iter().map(|(id, _)| id.into()).collect(),
            };
            let mut list = List::default();
            for (handle, text) in handles
                .into_iter()
                .filter_map(|handle| Some((handle, view::thing(state, handle)?)))
            {
                self.remember(state, handle, scope, &text);
                list.push(&text);
            }
            list
        })
    }
}

fn for_log(
    state: &State,
    notice: &Notice,
    by_player: &BTreeMap<PlayerId, ClientId>,
) -> Option<(String, String)> {
    let unheard = |player: &PlayerId| {
        Some(format!(
            "to {}",
            state
                .player(*player)
                .filter(|_| !by_player.contains_key(player))?
                .name
        ))
    };
    match notice {
        Notice::Message {
            is_logged: false, ..
        } => None,
        Notice::Message {
            player: None, text, ..
        } => Some(("chat".into(), text.clone())),
        Notice::Message {
            player: Some(player),
            text,
            ..
        } => Some((unheard(player)?, text.clone())),
        Notice::Refused {
            player,
            action,
            code,
            message,
        } => Some((
            unheard(player)?,
            format!("{action} refused ({}): {message}", code.name()),
        )),
        _ => None,
    }
}
