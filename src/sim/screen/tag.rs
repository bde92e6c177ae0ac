//! Tags beside a player's name: one from each mod.

use serde::Serialize;

use super::Color;
use crate::sim::ids::PlayerId;
use crate::sim::mod_data::ModName;
use crate::sim::notice::{Notice, Style, shortened};
use crate::sim::state::State;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Tag {
    pub(crate) text: String,
    pub(crate) color: Option<Color>,
}

impl Tag {
    pub(crate) const MAX_CHARS: usize = 24;
}

impl State {
    pub(crate) fn set_tag(&mut self, player: PlayerId, owner: &ModName, tag: Option<Tag>) {
        let tags = &mut self.screen_mut(player).tags;
        if tags.get(owner) == tag.as_ref() {
            return;
        }
        match tag {
            Some(tag) => tags.insert(owner.clone(), tag),
            None => tags.remove(owner),
        };
        // This marks the row as changed, so that clients get the player anew.
        self.player_row(player);
    }

    /// A player's tags, each after its mod.
    pub(crate) fn tags(&self, player: PlayerId) -> impl Iterator<Item = (&ModName, &Tag)> {
        let screen = self.screen(player).into_iter();
        screen.flat_map(|screen| &screen.tags)
    }

    /// Sends everybody a line of chat, with the speaker's tags before it.
    pub(crate) fn broadcast_chat(&mut self, speaker: PlayerId, line: &str) {
        let mut text = String::new();
        let mut style = Style::default();
        for (_, tag) in self.tags(speaker) {
            // No name has brackets, so nobody can pass for one who has a tag.
            text += &format!("[{}] ", tag.text);
            style.tags.push(tag.clone());
        }
        if !style.tags.is_empty() {
            style.body = Some(shortened(line));
        }
        text += line;
        self.emit(|| Notice::message(None, &text, style));
    }
}
