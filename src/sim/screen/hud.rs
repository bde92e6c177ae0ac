//! Lines on a player's screen.

use serde::Serialize;

use super::Color;
use crate::sim::ids::PlayerId;
use crate::sim::mod_data::ModName;
use crate::sim::notice::Notice;
use crate::sim::state::State;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct HudLine {
    pub(crate) text: String,
    /// From 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bar: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) color: Option<Color>,
}

impl State {
    /// Sets or clears a line. A mod's line without a key has the empty one.
    pub(crate) fn set_hud_line(
        &mut self,
        player: PlayerId,
        owner: &ModName,
        key: &str,
        line: Option<HudLine>,
    ) {
        self.emit(|| notice(player, owner, key, line.as_ref()));
        self.screen_mut(player).lines.set(owner, key, line);
    }

    pub(crate) fn hud_line(&self, player: PlayerId, owner: &str, key: &str) -> Option<&HudLine> {
        self.screen(player)?.lines.get(owner, key)
    }

    pub(crate) fn count_hud_lines(&self, player: PlayerId, owner: &str) -> usize {
        let screen = self.screen(player);
        screen.map_or(0, |screen| screen.lines.count(owner))
    }

    /// A player's lines, each after its mod and key, and in their order.
    pub(crate) fn hud_lines(
        &self,
        player: PlayerId,
    ) -> impl Iterator<Item = (&str, &str, &HudLine)> {
        let screen = self.screen(player).into_iter();
        screen.flat_map(|screen| screen.lines.iter())
    }
}

pub(super) fn notice(player: PlayerId, owner: &str, key: &str, line: Option<&HudLine>) -> Notice {
    // Clients keep one line for each `owner`, so the key is part of it.
    let owner = match key {
        "" => owner.to_owned(),
        key => format!("{owner}:{key}"),
    };
    Notice::Hud {
        player,
        owner,
        line: line.cloned().unwrap_or_default(),
    }
}
