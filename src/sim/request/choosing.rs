//! Answering a menu.

use super::{Action, Arguments, BadArgument, Choose, Console, Request};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::random::Random;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::screen::{MenuValue, MenuValues, read_reply};
use crate::sim::state::State;

impl Action for Choose {
    const NAME: &'static str = "choose";
    const LUA: Option<&'static str> =
        Some("choose(id?: string, values?: table<string, string|number|boolean>)");
    const CONSOLE: Option<&'static str> = Some("choose [option] [field=value]");
    const WHILE_DEAD: bool = true;

    fn perform(self, world: &mut World, player: PlayerId) -> Result<(), Refusal> {
        world.choose(player, self.menu, self.option, &self.values)
    }

    fn from_lua(arguments: &Arguments<'_>) -> Result<Self, BadArgument> {
        Ok(Choose {
            menu: None,
            option: arguments.get(0)?,
            values: arguments.get(1)?,
        })
    }

    fn to_lua(&self) -> Vec<Data> {
        let option = self.option.clone().map_or(Data::Nil, Data::text);
        vec![option, MenuValue::table(&self.values)]
    }

    fn from_console(console: &dyn Console) -> Result<Self, String> {
        Choose::from_words(console.state(), console.player(), console.text())
    }

    fn improvise(state: &State, player: PlayerId, random: &mut Random) -> Option<Self> {
        let options = &state.menu(player)?.options;
        // One past the last option closes the menu.
        let index = random.below(options.len() as u64 + 1) as usize;
        Some(Choose {
            menu: None,
            option: options.get(index).map(|option| option.id.clone()),
            values: MenuValues::new(),
        })
    }
}

impl Choose {
    fn from_words(state: &State, player: PlayerId, words: &str) -> Result<Choose, String> {
        let menu = state.menu(player).ok_or("No menu is open.")?;
        let (option, values) = read_reply(menu, words)?;
        Ok(Choose {
            menu: Some(menu.serial),
            option,
            values,
        })
    }
}

impl Request {
    /// The answer that this is, if it is `/choose` in chat and the player has a menu open. At
    /// other times the word is free for a mod's command.
    pub(crate) fn as_menu_reply(
        &self,
        state: &State,
        player: PlayerId,
    ) -> Option<Result<Request, String>> {
        let Request::Say { text } = self else {
            return None;
        };
        let line = text.trim();
        let (command, words) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if !command.eq_ignore_ascii_case("/choose") || state.menu(player).is_none() {
            return None;
        }
        Some(Choose::from_words(state, player, words).map(Request::from))
    }

    /// Whether it brings mods text that the player wrote.
    pub(crate) fn carries_text(&self) -> bool {
        let is_text = |value: &MenuValue| matches!(value, MenuValue::Text(_));
        match self {
            Request::Say { .. } | Request::Write { .. } => true,
            Request::Choose { values, .. } => values.values().any(is_text),
            _ => false,
        }
    }
}

impl World {
    /// Does what [`Request::as_menu_reply`] has read, or tells the player what is wrong with it.
    pub(crate) fn take_menu_reply(
        &mut self,
        player: PlayerId,
        reply: Result<Request, String>,
    ) -> Result<(), Refusal> {
        match reply {
            Ok(request) => self.request(player, request),
            Err(message) => Err(self.report(player, Choose::NAME, Code::Invalid.because(message))),
        }
    }
}
