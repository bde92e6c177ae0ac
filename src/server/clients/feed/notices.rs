//! Who gets each notice, and what is kept of those that stay on a screen.

use std::collections::BTreeMap;

use super::parts::{List, Round, Scope};
use crate::server::clients::protocol::{ClientId, json};
use crate::sim::geometry::Region;
use crate::sim::ids::PlayerId;
use crate::sim::notice::Notice;
use crate::sim::state::State;

/// Each mod's line, by player, for a client that starts afresh.
#[derive(Default)]
pub(super) struct Huds(BTreeMap<PlayerId, BTreeMap<String, String>>);

enum Audience {
    Player(PlayerId),
    Scope(Scope),
}

impl Huds {
    pub(super) fn note(&mut self, notice: &Notice) {
        let Notice::Hud {
            player,
            owner,
            text,
        } = notice
        else {
            return;
        };
        if let Some(player) = player {
            let lines = self.0.entry(*player).or_default();
            lines.insert(owner.clone(), text.clone());
        } else {
            // A line for everybody is only ever sent to clear the mod's lines.
            for lines in self.0.values_mut() {
                lines.remove(owner);
            }
        }
    }

    pub(super) fn repeat(&self, player: PlayerId, events: &mut List) {
        for (owner, text) in self.0.get(&player).into_iter().flatten() {
            events.push(&json(&Notice::Hud {
                player: Some(player),
                owner: owner.clone(),
                text: text.clone(),
            }));
        }
    }

    pub(super) fn forget(&mut self, player: PlayerId) {
        self.0.remove(&player);
    }
}

pub(super) fn route(notice: &Notice, round: &mut Round) {
    let events = match audience(notice) {
        Audience::Player(player) => round.by_player.entry(player).or_default(),
        Audience::Scope(scope) if round.watched.contains(&scope) => &mut round.news(scope).events,
        Audience::Scope(_) => return,
    };
    events.push(&json(notice));
}

fn audience(notice: &Notice) -> Audience {
    match *notice {
        Notice::Message { player, .. } | Notice::Hud { player, .. } => match player {
            Some(player) => Audience::Player(player),
            None => Audience::Scope(Scope::Everywhere),
        },
        Notice::Refused { player, .. } | Notice::Died { player, .. } => Audience::Player(player),
        Notice::Animation { position, .. }
        | Notice::Hit { position, .. }
        | Notice::Effect { position, .. }
        | Notice::Explosion { position, .. }
        | Notice::Felled { position, .. }
        | Notice::Revived { position, .. } => Audience::Scope(Scope::Region(Region::of(position))),
    }
}

/// The source and text of a notice's line in the log, if it gets one.
pub(super) fn for_log(
    state: &State,
    notice: &Notice,
    by_player: &BTreeMap<PlayerId, ClientId>,
) -> Option<(String, String)> {
    // Only what no client shows is logged.
    let source = |player: PlayerId| {
        if by_player.contains_key(&player) {
            return None;
        }
        Some(format!("to {}", state.player(player)?.name))
    };
    match notice {
        Notice::Message {
            player,
            text,
            is_logged: true,
        } => match player {
            Some(player) => Some((source(*player)?, text.clone())),
            None => Some(("chat".into(), text.clone())),
        },
        Notice::Refused {
            player,
            action,
            code,
            message,
        } => {
            let source = source(*player)?;
            Some((
                source,
                format!("{action} refused ({}): {message}", code.name()),
            ))
        }
        _ => None,
    }
}
