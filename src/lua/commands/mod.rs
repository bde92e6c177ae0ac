//! Commands, for chat, the console and RCON alike: the mods' own, and those that the host is given.

mod args;
mod dispatch;
mod lookup;
mod param;
mod places;
mod reading;
mod registry;
#[cfg(test)]
mod tests;

use std::rc::Weak;

pub(crate) use self::args::{Args, next_word};
pub(crate) use self::dispatch::{request, run};
pub(crate) use self::lookup::{find_asset, find_player, similar_name, unknown_asset};
pub(crate) use self::param::{Param, Type};
pub(crate) use self::places::find_place;
pub(crate) use self::registry::{MAX_NAME_WORDS, all, find, report_clashes};
use super::access::Actor;
use super::{Callback, Host, Vm};
use crate::sim::World;
use crate::sim::ids::PlayerId;

pub(crate) struct Command {
    /// In lower case. That of a subcommand has spaces.
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) description: String,
    pub(crate) permission: Option<String>,
    /// Without these, the arguments are a list of words.
    pub(crate) params: Option<Vec<Param>>,
    pub(crate) cooldown: f64,
    pub(crate) run: Run,
    /// Whether a mod's command of the same name wins over it.
    pub(crate) yields: bool,
    /// Whether it acts on the player that its first argument names, so that immunity applies.
    pub(crate) moderates: bool,
    /// Whether a player's use of it is logged as typed.
    pub(crate) is_logged: bool,
    /// Whether mods must not see its arguments.
    pub(crate) is_private: bool,
}

pub(crate) enum Run {
    Builtin(Builtin),
    Mod(Weak<Vm>, Callback),
}

/// Gives its output, or what is wrong.
pub(crate) type Builtin = fn(&mut Context<'_>) -> Result<String, String>;

/// A built-in command's usage, its description and its body. A usage is written like
/// `give player item count:integer?`, and the name of a subcommand like `perm+show`.
pub(crate) type Entry = (&'static str, &'static str, Builtin);

/// One use of a built-in command.
pub(crate) struct Context<'a> {
    pub(crate) host: &'a Host,
    pub(crate) world: &'a mut World,
    pub(crate) player: Option<PlayerId>,
    pub(crate) args: Args,
}

impl Context<'_> {
    pub(crate) fn actor(&self) -> Actor<'static> {
        self.player.map_or(Actor::Operator, Actor::Player)
    }

    /// Logs a moderation action, after the name of whoever gave the command.
    pub(crate) fn log(&self, deed: &str) {
        self.host.log_deed(self.world, self.actor(), deed);
    }
}

impl Command {
    /// A command that everybody may use, with no description or parameters.
    pub(crate) fn new(name: String, run: Run) -> Command {
        Command {
            name,
            aliases: Vec::new(),
            description: String::new(),
            permission: None,
            params: None,
            cooldown: 0.0,
            run,
            yields: false,
            moderates: false,
            is_logged: false,
            is_private: false,
        }
    }

    pub(crate) fn builtin((usage, description, run): Entry) -> Command {
        let mut words = usage.split(' ');
        let name = words.next().unwrap_or_default().replace('+', " ");
        Command {
            description: description.to_owned(),
            params: Some(words.map(Param::of_builtin).collect()),
            ..Command::new(name, Run::Builtin(run))
        }
    }

    pub(crate) fn usage(&self) -> String {
        let mut usage = self.name.clone();
        for param in self.params.iter().flatten() {
            usage += &format!(" {param}");
        }
        usage
    }

    pub(crate) fn owner(&self) -> String {
        match &self.run {
            Run::Mod(vm, _) if let Some(vm) = vm.upgrade() => vm.name.to_string(),
            _ => "modgrove".to_owned(),
        }
    }

    pub(crate) fn allows(&self, host: &Host, world: &World, player: Option<PlayerId>) -> bool {
        match (player, &self.permission) {
            (Some(player), Some(permission)) => host.can(world, player, permission),
            _ => true,
        }
    }

    /// Whether one of its names goes on from these words.
    pub(crate) fn is_below(&self, words: &str) -> bool {
        let mut rests = self.names().filter_map(|name| name.strip_prefix(words));
        rests.any(|rest| rest.starts_with(' '))
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }
}
