//! Things that happen and leave no state behind: what clients show and players are told.
//!
//! They are collected only once somebody has asked for them. Changes of state are found through the
//! tables' marks.

use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;

use super::ids::{PlayerId, ResourceId};
use super::refusal::Code;
use super::screen::{Color, HudLine, Marker, Menu, Tag};
use super::state::State;

/// Text longer than this is cut before a player gets it.
const MAX_MESSAGE_CHARS: usize = 2000;
/// A flood of notices is cut off here, until they are next taken.
const MAX_WAITING: usize = 100_000;
/// Those that change what stays on a screen get through such a flood, up to this.
const MAX_LASTING: usize = 4 * MAX_WAITING;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Notice {
    /// Text for one player, or for everybody.
    Message {
        player: Option<PlayerId>,
        text: String,
        #[serde(flatten)]
        style: Style,
        /// Whether the server may copy it to its log.
        #[serde(skip)]
        is_logged: bool,
    },
    /// A line on one player's screen. An empty one clears it.
    Hud {
        player: PlayerId,
        owner: String,
        #[serde(flatten)]
        line: HudLine,
    },
    /// A marker for one player, or for everybody, is set or removed.
    Marker {
        player: Option<PlayerId>,
        key: String,
        marker: Option<Marker>,
    },
    /// A player's menu opens or closes.
    Menu {
        player: PlayerId,
        menu: Option<Arc<Menu>>,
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

/// How a message is shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Style {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) color: Option<Color>,
    /// The speaker's tags, with which the text starts.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) tags: Vec<Tag>,
    /// The text after those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) body: Option<String>,
    /// Whether it repeats a menu, for a client that cannot draw one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) menu: bool,
}

impl Notice {
    pub(crate) fn message(player: Option<PlayerId>, text: &str, style: Style) -> Notice {
        Notice::Message {
            player,
            text: shortened(text),
            style,
            is_logged: true,
        }
    }

    /// Whether it tells of a change to what stays on a screen. Such a notice must not be dropped.
    pub(crate) fn is_lasting(&self) -> bool {
        match self {
            Notice::Hud { .. } | Notice::Marker { .. } | Notice::Menu { .. } => true,
            Notice::Message { style, .. } => style.menu,
            _ => false,
        }
    }
}

impl State {
    #[inline]
    pub(crate) fn emit(&mut self, notice: impl FnOnce() -> Notice) {
        let Some(notices) = &mut self.notices else {
            return;
        };
        let notice = notice();
        let most = if notice.is_lasting() {
            MAX_LASTING
        } else {
            MAX_WAITING
        };
        if notices.len() < most {
            notices.push(notice);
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
        self.emit(|| Notice::message(Some(player), text, Style::default()));
    }

    /// Sends text to every player.
    pub fn broadcast(&mut self, text: &str) {
        self.emit(|| Notice::message(None, text, Style::default()));
    }
}

/// Text cut to the length that a player may get.
pub(crate) fn shortened(text: &str) -> String {
    text.chars().take(MAX_MESSAGE_CHARS).collect()
}
