//! What mods show to players: HUD lines, markers, tags and menus.
//!
//! None of it is saved. It goes when its mod stops or its player leaves. Every change is also a
//! notice, and [`State::shown_to`] repeats them for a client that starts afresh.

mod answer;
mod color;
mod hud;
mod marker;
mod menu;
mod offer;
mod tag;

use std::collections::BTreeMap;

pub use self::answer::MenuValue;
pub(crate) use self::answer::{MenuValues, read_reply};
pub(crate) use self::color::Color;
pub(crate) use self::hud::HudLine;
pub(crate) use self::marker::Marker;
pub(crate) use self::menu::Menu;
use self::offer::Offer;
pub(crate) use self::offer::{Ending, MenuEnded, MenuListener};
pub(crate) use self::tag::Tag;
use super::ids::PlayerId;
use super::mod_data::ModName;
use super::notice::Notice;
use super::state::State;

#[derive(Clone, Default)]
pub(crate) struct Screens {
    by_player: BTreeMap<PlayerId, Screen>,
    /// The markers that everybody sees.
    markers: Keyed<Marker>,
    last_menu: u64,
}

#[derive(Clone, Default)]
struct Screen {
    lines: Keyed<HudLine>,
    markers: Keyed<Marker>,
    tags: BTreeMap<ModName, Tag>,
    offer: Option<Offer>,
}

/// Things by their mod, and then by the key that it gave them.
#[derive(Clone)]
struct Keyed<T>(BTreeMap<ModName, BTreeMap<String, T>>);

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Keyed(BTreeMap::new())
    }
}

impl<T> Keyed<T> {
    fn get(&self, owner: &str, key: &str) -> Option<&T> {
        self.0.get(owner)?.get(key)
    }

    fn count(&self, owner: &str) -> usize {
        self.0.get(owner).map_or(0, BTreeMap::len)
    }

    fn keys(&self, owner: &str) -> Vec<String> {
        let things = self.0.get(owner).into_iter().flatten();
        things.map(|(key, _)| key.clone()).collect()
    }

    fn set(&mut self, owner: &ModName, key: &str, thing: Option<T>) {
        let things = self.0.entry(owner.clone()).or_default();
        match thing {
            Some(thing) => things.insert(key.to_owned(), thing),
            None => things.remove(key),
        };
    }

    fn iter(&self) -> impl Iterator<Item = (&str, &str, &T)> {
        self.0.iter().flat_map(|(owner, things)| {
            let named = |(key, thing)| (&**owner, String::as_str(key), thing);
            things.iter().map(named)
        })
    }
}

impl State {
    /// The notices that put everything back on a player's empty screen.
    pub(crate) fn shown_to(&self, player: PlayerId) -> Vec<Notice> {
        let mut notices = Vec::new();
        for (owner, key, marker) in self.screens.markers.iter() {
            notices.push(marker::notice(None, owner, key, Some(marker)));
        }
        let Some(screen) = self.screen(player) else {
            return notices;
        };
        for (owner, key, marker) in screen.markers.iter() {
            notices.push(marker::notice(Some(player), owner, key, Some(marker)));
        }
        for (owner, key, line) in screen.lines.iter() {
            notices.push(hud::notice(player, owner, key, Some(line)));
        }
        if let Some(offer) = &screen.offer {
            notices.extend(offer.notices(player));
        }
        notices
    }

    /// Takes away all that a mod shows. Its menus end without an answer.
    pub(crate) fn clear_shown(&mut self, owner: &ModName) {
        for key in self.screens.markers.keys(owner) {
            self.set_marker(None, owner, &key, None);
        }
        let players: Vec<_> = self.screens.by_player.keys().copied().collect();
        for player in players {
            for key in self.screen_mut(player).lines.keys(owner) {
                self.set_hud_line(player, owner, &key, None);
            }
            for key in self.screen_mut(player).markers.keys(owner) {
                self.set_marker(Some(player), owner, &key, None);
            }
            self.set_tag(player, owner, None);
            if self.menu_owner(player) == Some(owner) {
                self.withdraw_menu(player);
            }
        }
    }

    pub(super) fn forget_screen(&mut self, player: PlayerId) {
        self.screens.by_player.remove(&player);
    }

    fn screen(&self, player: PlayerId) -> Option<&Screen> {
        self.screens.by_player.get(&player)
    }

    fn screen_mut(&mut self, player: PlayerId) -> &mut Screen {
        self.screens.by_player.entry(player).or_default()
    }
}

/// Text for one line, cut to a length. A line break would let it pass for two.
pub(crate) fn one_line(text: &str, max_chars: usize) -> String {
    let line = super::player::one_line(text);
    line.chars().take(max_chars).collect()
}
