//! Things that happen and leave no state behind: what clients show and players are told.
//!
//! They are collected only once somebody has asked for them. Changes of state are found through the tables' marks.

use glam::Vec3;
use serde::Serialize;

use super::ids::{PlayerId, ResourceId};
use super::refusal::Code;
use super::state::State;

/// Text longer than this is cut before a player gets it.
const MAX_MESSAGE_CHARS: usize = 2000;
/// A flood of notices is cut off here, until they are next taken.
const MAX_WAITING: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Notice {
    /// Text for one player, or for everybody.
    Message {
        player: Option<PlayerId>,
        text: String,
        /// Whether the server may copy it to its log.
        #[serde(skip)]
        is_logged: bool,
    },
    /// A mod's line on one player's screen, or on everybody's; empty text clears it.
    Hud {
        player: Option<PlayerId>,
        owner: String,
        text: String,
    },
    Refused {
        player: PlayerId,
        action: &'static str,
        code: Code,
        message: String,
    },
    /// Tells a player what has killed them.
    Died {
        player: PlayerId,
        origin: String,
        killer: Option<String>,
    },
    /// A player has begun to swing, eat, build or the like.
    Animation {
        player: PlayerId,
        position: Vec3,
        name: &'static str,
        seconds: f32,
    },
    Hit {
        position: Vec3,
        damage: u16,
    },
    Effect {
        position: Vec3,
        name: String,
    },
    Explosion {
        position: Vec3,
        radius: f32,
    },
    /// A resource has died. With `debris`, it topples with that force.
    Felled {
        resource: ResourceId,
        position: Vec3,
        debris: Option<Vec3>,
    },
    Revived {
        resource: ResourceId,
        position: Vec3,
    },
}

impl State {
    #[inline]
    pub(crate) fn emit(&mut self, notice: impl FnOnce() -> Notice) {
        if let Some(notices) = self
            .notices
            .as_mut()
            .filter(|notices| notices.len() < MAX_WAITING)
        {
            notices.push(notice());
        }
    }

    /// The notices since the last call. The first call starts the collecting.
    pub(crate) fn take_notices(&mut self) -> Vec<Notice> {
        self.notices.replace(Vec::new()).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn notice_count(&self) -> usize {
        self.notices.as_ref().map_or(0, Vec::len)
    }

    /// Takes back the waiting notices after the first `count`.
    pub(crate) fn take_notices_from(&mut self, count: usize) -> Vec<Notice> {
        match &mut self.notices {
            Some(notices) => notices.split_off(count),
            None => Vec::new(),
        }
    }

    /// Sends text to one player.
    pub fn tell(&mut self, player: PlayerId, text: &str) {
        self.emit(|| Notice::Message {
            player: Some(player),
            text: shortened(text),
            is_logged: true,
        });
    }

    /// Sends text to every player.
    pub fn broadcast(&mut self, text: &str) {
        self.emit(|| Notice::Message {
            player: None,
            text: shortened(text),
            is_logged: true,
        });
    }

    pub(crate) fn show_hud(&mut self, player: PlayerId, owner: &str, text: &str) {
        self.emit(|| Notice::Hud {
            player: Some(player),
            owner: owner.to_owned(),
            text: shortened(text),
        });
    }

    pub(crate) fn clear_hud(&mut self, owner: &str) {
        self.emit(|| Notice::Hud {
            player: None,
            owner: owner.to_owned(),
            text: String::new(),
        });
    }
}

/// Text cut to the length that a player may get.
pub(crate) fn shortened(text: &str) -> String {
    text.chars().take(MAX_MESSAGE_CHARS).collect()
}
