//! The one menu that a player has open. It is taken away before its mod hears how it ended, so
//! it ends only once.

use std::sync::Arc;

use super::{Menu, MenuValues};
use crate::sim::World;
use crate::sim::ids::PlayerId;
use crate::sim::mod_data::ModName;
use crate::sim::notice::{Notice, Style};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

#[derive(Clone)]
pub(super) struct Offer {
    owner: ModName,
    menu: Arc<Menu>,
}

/// Whoever runs the menus' callbacks.
pub(crate) trait MenuListener {
    fn menu_ended(&self, world: &mut World, ended: MenuEnded);
}

/// What a menu's mod is told.
pub(crate) struct MenuEnded {
    pub(crate) serial: u64,
    pub(crate) player: PlayerId,
    pub(crate) ending: Ending,
}

pub(crate) enum Ending {
    Chosen(String, MenuValues),
    Closed,
    Replaced,
    Left,
    Unloaded,
}

impl Offer {
    /// The menu, and its copy as chat.
    pub(super) fn notices(&self, player: PlayerId) -> Vec<Notice> {
        let menu = Some(self.menu.clone());
        let mut notices = vec![Notice::Menu { player, menu }];
        for line in self.menu.lines() {
            let style = Style {
                menu: true,
                ..Style::default()
            };
            notices.push(Notice::message(Some(player), &line, style));
        }
        notices
    }
}

impl State {
    pub(crate) fn menu(&self, player: PlayerId) -> Option<&Menu> {
        Some(&self.screen(player)?.offer.as_ref()?.menu)
    }

    pub(crate) fn menu_owner(&self, player: PlayerId) -> Option<&ModName> {
        Some(&self.screen(player)?.offer.as_ref()?.owner)
    }

    pub(crate) fn next_menu_serial(&mut self) -> u64 {
        self.screens.last_menu += 1;
        self.screens.last_menu
    }

    /// Takes the menu off the screen, and returns its serial number.
    pub(super) fn withdraw_menu(&mut self, player: PlayerId) -> Option<u64> {
        let offer = self.screens.by_player.get_mut(&player)?.offer.take()?;
        self.emit(|| Notice::Menu { player, menu: None });
        Some(offer.menu.serial)
    }
}

impl World {
    /// Shows a menu in place of any other.
    pub(crate) fn open_menu(&mut self, player: PlayerId, owner: &ModName, menu: Menu) {
        let offer = Offer {
            owner: owner.clone(),
            menu: Arc::new(menu),
        };
        for notice in offer.notices(player) {
            self.emit(|| notice);
        }
        // The new menu is in place before the old one's callback runs, which may replace it again.
        if let Some(old) = self.screen_mut(player).offer.replace(offer) {
            self.tell_menu_ended(MenuEnded {
                serial: old.menu.serial,
                player,
                ending: Ending::Replaced,
            });
        }
    }

    /// Takes a player's answer, where no option closes the menu. With a `serial`, the answer is
    /// meant only for that menu.
    pub(crate) fn choose(
        &mut self,
        player: PlayerId,
        serial: Option<u64>,
        option: Option<String>,
        values: &MenuValues,
    ) -> Result<(), Refusal> {
        let Some(menu) = self.menu(player) else {
            return Err(Code::Invalid.because("No menu is open."));
        };
        if serial.is_some_and(|serial| serial != menu.serial) {
            return Err(Code::Gone.because("That menu is no longer open."));
        }
        let ending = match option {
            None => Ending::Closed,
            Some(id) => match menu.accept(&id, values) {
                Ok(values) => Ending::Chosen(id, values),
                Err(message) => return Err(Code::Invalid.because(message)),
            },
        };
        self.end_menu(player, ending);
        Ok(())
    }

    pub(crate) fn end_menu(&mut self, player: PlayerId, ending: Ending) {
        if let Some(serial) = self.withdraw_menu(player) {
            self.tell_menu_ended(MenuEnded {
                serial,
                player,
                ending,
            });
        }
    }

    /// Ends the menus of a mod that is about to stop.
    pub(crate) fn end_menus_of(&mut self, owner: &ModName) {
        for player in self.online_players().collect::<Vec<_>>() {
            if self.menu_owner(player) == Some(owner) {
                self.begin_action();
                self.end_menu(player, Ending::Unloaded);
            }
        }
    }

    fn tell_menu_ended(&mut self, ended: MenuEnded) {
        if let Some(listener) = self.menu_listener() {
            listener.menu_ended(self, ended);
        }
    }
}
