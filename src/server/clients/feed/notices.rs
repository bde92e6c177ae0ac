//! Who gets each notice, and which are logged.

use std::collections::BTreeMap;

use super::parts::{Round, Scope};
use crate::server::clients::protocol::{ClientId, json};
use crate::sim::geometry::Region;
use crate::sim::ids::PlayerId;
use crate::sim::notice::Notice;
use crate::sim::state::State;

pub(super) enum Audience {
    Player(PlayerId),
    Scope(Scope),
}

pub(super) fn route(notice: &Notice, round: &mut Round) {
    let events = match audience(notice) {
        Audience::Player(player) => round.by_player.entry(player).or_default(),
        Audience::Scope(scope) if round.watched.contains(&scope) => &mut round.news(scope).events,
        Audience::Scope(_) => return,
    };
    events.push(&json(notice));
}

pub(super) fn audience(notice: &Notice) -> Audience {
    match *notice {
        Notice::Message { player, .. } | Notice::Marker { player, .. } => match player {
            Some(player) => Audience::Player(player),
            None => Audience::Scope(Scope::Everywhere),
        },
        Notice::Refused { player, .. }
        | Notice::Hud { player, .. }
        | Notice::Menu { player, .. }
        | Notice::Died { player, .. } => Audience::Player(player),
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
            ..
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
