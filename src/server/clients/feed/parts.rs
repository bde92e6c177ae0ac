//! The pieces of JSON that updates are joined from.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::server::clients::protocol::json;
use crate::sim::entity::Capability;
use crate::sim::geometry::Region;
use crate::sim::ids::{Handle, PlayerId};
use crate::sim::state::State;

/// Which clients hear of something.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Region(Region),
    /// A volume may span the map, so everybody gets those.
    Everywhere,
}

/// JSON values, with commas between them.
#[derive(Default)]
pub(super) struct List(String);

#[derive(Default)]
pub(super) struct News {
    pub(super) things: List,
    pub(super) gone: List,
    pub(super) events: List,
}

/// What all the updates of one tick share.
#[derive(Default)]
pub(super) struct Round {
    /// The scopes that some client holds. Nothing is written for the others.
    pub(super) watched: FxHashSet<Scope>,
    pub(super) by_scope: FxHashMap<Scope, News>,
    /// Events for one player alone.
    pub(super) by_player: FxHashMap<PlayerId, List>,
    pub(super) touched_players: FxHashSet<PlayerId>,
    pub(super) snapshots: FxHashMap<Scope, List>,
}

/// One client's `update` message.
#[derive(Default)]
pub(super) struct Update {
    pub(super) left: Vec<Region>,
    pub(super) entered: Vec<Region>,
    pub(super) news: News,
    pub(super) you: Option<String>,
}

impl Scope {
    /// `None` if the thing is not in the world.
    pub(super) fn of(state: &State, handle: Handle) -> Option<Scope> {
        let position = state.position(handle)?;
        if handle.kind.has(Capability::SeenEverywhere) {
            Some(Scope::Everywhere)
        } else {
            Some(Scope::Region(Region::of(position)))
        }
    }
}

impl List {
    pub(super) fn push(&mut self, value: &str) {
        if !self.0.is_empty() {
            self.0.push(',');
        }
        self.0.push_str(value);
    }

    pub(super) fn append(&mut self, other: &List) {
        if !other.0.is_empty() {
            self.push(&other.0);
        }
    }
}

impl News {
    pub(super) fn append(&mut self, other: &News) {
        self.things.append(&other.things);
        self.gone.append(&other.gone);
        self.events.append(&other.events);
    }

    fn is_empty(&self) -> bool {
        self.things.0.is_empty() && self.gone.0.is_empty() && self.events.0.is_empty()
    }
}

impl Round {
    pub(super) fn news(&mut self, scope: Scope) -> &mut News {
        self.by_scope.entry(scope).or_default()
    }
}

impl Update {
    pub(super) fn is_empty(&self) -> bool {
        self.left.is_empty()
            && self.entered.is_empty()
            && self.news.is_empty()
            && self.you.is_none()
    }

    pub(super) fn text(&self, state: &State) -> String {
        format!(
            concat!(
                r#"{{"type":"update","tick":{tick},"time_of_day":{hour:.3},"raining":{raining},"#,
                r#""left":{left},"entered":{entered},"gone":[{gone}],"things":[{things}],"#,
                r#""events":[{events}],"you":{you}}}"#,
            ),
            tick = state.tick,
            hour = state.time_of_day(),
            raining = state.raining,
            left = json(&self.left),
            entered = json(&self.entered),
            gone = self.news.gone.0,
            things = self.news.things.0,
            events = self.news.events.0,
            you = self.you.as_deref().unwrap_or("null"),
        )
    }
}
