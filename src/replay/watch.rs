//! Lists each change to some storage keys or players during a replay, with what made it.
//!
//! The world is compared with its last state before and after every API call, and after every
//! input. So a change belongs to the innermost call under way, or else to the input.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::Entry;
use crate::game::{Game, Input};
use crate::lua::{Observer, Trace, Tracing};
use crate::services::stored_json;
use crate::sim::data::Data;
use crate::sim::mod_data::{ModKey, ModName, ModRow};
use crate::sim::player::{Player, Presence, account_of};
use crate::sim::state::State;
use crate::sim::table::Follower;

const MAX_SHOWN_CHARS: usize = 200;
const NOTHING: &str = "nothing";
/// These change all the time, so they are listed only when a mod or a command changes them.
const RESTLESS: [&str; 6] = ["position", "food", "water", "virus", "stamina", "oxygen"];

/// A player's figures, by name.
type Facts = BTreeMap<String, String>;

pub(crate) struct Watch(RefCell<Notes>);

#[derive(Default)]
struct Notes {
    /// A mod, and a key or the start of some followed by `*`.
    keys: Vec<(String, String)>,
    /// By id.
    players: BTreeMap<Arc<str>, Facts>,
    values: BTreeMap<(ModName, String), Arc<Data>>,
    /// The API calls under way, the innermost last: each mod's name and its lines.
    calls: Vec<(String, Vec<String>)>,
    /// The input under way, unless it is a tick.
    input: Option<String>,
    is_command: bool,
    /// Each with whether the rules made it, rather than a call.
    changes: Vec<(String, bool)>,
}

impl Watch {
    /// `players` are names or ids.
    pub(crate) fn attach(
        game: &mut Game,
        keys: Vec<(String, String)>,
        players: &[String],
    ) -> Rc<Watch> {
        let mut notes = Notes {
            keys,
            ..Notes::default()
        };
        for player in players {
            let account = account_of(player);
            let is_id = player.len() == account.len() && player.bytes().all(|c| c.is_ascii_digit());
            let id = if is_id {
                player.as_str().into()
            } else {
                account
            };
            notes.players.insert(id, Facts::new());
        }
        for (key, row) in game.world.mod_data.rows() {
            notes.compare_row(&game.world, key, Some(row));
        }
        notes.compare(&mut game.world);
        // The starting state is no change.
        notes.changes.clear();
        let watch = Rc::new(Watch(RefCell::new(notes)));
        game.host.tracer.observer.get_or_init(|| watch.clone());
        game.host.tracer.reported.set(Tracing::Changes);
        watch
    }

    /// Call this before the game follows an entry.
    pub(crate) fn begin(&self, state: &State, entry: &Entry) {
        let mut notes = self.0.borrow_mut();
        notes.is_command = matches!(entry, Entry::Input(Input::Command(_)));
        notes.input = match entry {
            Entry::Input(Input::Command(text)) => Some(format!("the command `{}`", cut(text))),
            Entry::Input(Input::Request(player, request)) => Some(format!(
                "{}'s {}",
                state.player_name(*player),
                request.name()
            )),
            Entry::Input(Input::Join { name, .. } | Input::Rejoin { name, .. }) => {
                Some(format!("{name}'s join"))
            }
            _ => None,
        };
    }

    /// The changes since `begin`. `traces` are the handlers that have edited an event meanwhile.
    pub(crate) fn end(&self, state: &mut State, traces: &[Trace]) -> Vec<String> {
        let mut notes = self.0.borrow_mut();
        notes.compare(state);
        let edits = traces.iter().filter(|trace| !trace.edits.is_empty());
        let editors: BTreeSet<_> = edits
            .map(|one| format!("{} at {}", one.by, one.place))
            .collect();
        let mut lines = Vec::new();
        for (mut line, is_by_rules) in std::mem::take(&mut notes.changes) {
            if is_by_rules && !editors.is_empty() {
                line += &format!(
                    "; events were edited by {}",
                    Vec::from_iter(editors.clone()).join(", ")
                );
            }
            lines.push(line);
        }
        lines
    }
}

impl Observer for Watch {
    fn enter(&self, state: &mut State, name: &str, lines: Vec<String>) {
        let mut notes = self.0.borrow_mut();
        notes.compare(state);
        notes.calls.push((name.to_owned(), lines));
    }

    fn leave(&self, state: &mut State) {
        let mut notes = self.0.borrow_mut();
        notes.compare(state);
        notes.calls.pop();
    }
}

impl Notes {
    fn compare(&mut self, state: &mut State) {
        // A replay has no save, so that follower's list of written rows is free.
        for (key, row) in state.mod_data.take_dirty(Follower::Store) {
            self.compare_row(state, key, row);
        }
        let is_deliberate = self.is_command || !self.calls.is_empty();
        let mut changes = Vec::new();
        for (id, before) in &mut self.players {
            let Some(player) = state.find_account(id).and_then(|id| state.players.get(id)) else {
                continue;
            };
            let now = facts(state, player);
            let names: BTreeSet<_> = before.keys().chain(now.keys()).collect();
            for name in names {
                let from = before.get(name).map_or("0", String::as_str);
                let to = now.get(name).map_or("0", String::as_str);
                let is_listed = is_deliberate || !RESTLESS.contains(&name.as_str());
                if from != to && is_listed && !before.is_empty() {
                    changes.push(format!("{} {name}: {from} → {to}", player.name));
                }
            }
            if before.is_empty() {
                changes.push(format!("{} is new", player.name));
            }
            *before = now;
        }
        for change in changes {
            self.note(state, &change);
        }
    }

    fn compare_row(&mut self, state: &State, key: ModKey, row: Option<ModRow>) {
        let ModKey::Storage(owner, key) = key else {
            return;
        };
        if !self.is_watched(&owner, &key) {
            return;
        }
        let place = (owner.clone(), key.clone());
        let after = match row {
            Some(ModRow::Storage(value)) => Some(value),
            _ => None,
        };
        let before = match &after {
            Some(value) => self.values.insert(place, value.clone()),
            None => self.values.remove(&place),
        };
        if before != after {
            let [from, to] = [before, after].map(|value| match value {
                Some(value) => cut(&stored_json::encode(&value).to_string()),
                None => NOTHING.into(),
            });
            self.note(state, &format!("{owner} {key}: {from} → {to}"));
        }
    }

    fn is_watched(&self, owner: &str, key: &str) -> bool {
        let matches = |(name, wanted): &(String, String)| {
            let is_under = wanted
                .strip_suffix('*')
                .is_some_and(|start| key.starts_with(start));
            name == owner && (key == wanted || is_under)
        };
        self.keys.iter().any(matches) || self.players.keys().any(|id| key.contains(&**id))
    }

    fn note(&mut self, state: &State, change: &str) {
        let mut causes = Vec::new();
        // A mod that is entered again shows its outer lines again.
        let mut seen = BTreeSet::new();
        for (name, lines) in self.calls.iter().rev() {
            let lines = lines.iter().filter(|line| !seen.contains(line));
            let lines: Vec<_> = lines.collect();
            let shown: Vec<_> = lines.iter().map(|line| line.as_str()).collect();
            causes.push(match shown.is_empty() {
                true => name.clone(),
                false => format!("{name} at {}", shown.join(" < ")),
            });
            seen.extend(lines);
        }
        let mut cause = causes.join(", from ");
        match (&self.input, causes.is_empty()) {
            (Some(input), true) => cause.clone_from(input),
            (Some(input), false) => cause += &format!(", during {input}"),
            (None, true) => cause = "the rules".into(),
            (None, false) => {}
        }
        let line = format!("tick {}  {change}  by {cause}", state.tick);
        self.changes.push((line, causes.is_empty()));
    }
}

fn facts(state: &State, player: &Player) -> Facts {
    let vitals = &player.vitals;
    let position = player.position;
    let mut facts = Facts::new();
    let mut add = |name: &str, value: &dyn ToString| {
        facts.insert(name.to_owned(), value.to_string());
    };
    add("online", &(player.presence != Presence::Offline));
    add(
        "position",
        &format!("({:.1}, {:.1}, {:.1})", position.x, position.y, position.z),
    );
    add("health", &vitals.health);
    add("food", &vitals.food);
    add("water", &vitals.water);
    add("virus", &vitals.virus);
    add("stamina", &vitals.stamina);
    add("oxygen", &vitals.oxygen);
    add("bleeding", &vitals.bleeding);
    add("broken", &vitals.broken);
    add("xp", &player.xp);
    add("reputation", &player.reputation);
    add("admin", &player.admin);
    add("group", &player.group.as_deref().unwrap_or(NOTHING));
    for (skill, level) in &player.skills {
        add(&format!("skill {}", skill.name()), level);
    }
    for (_, stack) in player.inventory.slots() {
        add(
            &format!("item {}", state.item_name(stack.item)),
            &player.count(stack.item),
        );
    }
    facts
}

fn cut(text: &str) -> String {
    match text.char_indices().nth(MAX_SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
