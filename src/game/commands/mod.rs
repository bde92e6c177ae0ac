//! The built-in commands, which a game hands to its host.

mod access;
mod acting;
mod bans;
mod cluster;
mod help;
mod inside;
mod locations;
mod mods;
mod perm;
mod pieces;
mod world;

use std::rc::Rc;

use crate::lua::Host;
use crate::lua::commands::{Command, Context, Entry, all};

/// No mod can take these names. Any other built-in gives way to a mod's command of its name, so
/// that adding one breaks no mod.
const RESERVED: &[&str] = &[
    "help", "mods", "reload", "enable", "disable", "profile", "trace", "backup", "stop", "players",
    "give", "teleport", "spawn", "reset", "time", "clock", "rain", "say", "join", "leave", "as",
    "kick", "ban", "unban", "bans", "forget", "admin", "perm",
];

/// These act on the player that they name first, who may be immune.
const MODERATING: &[&str] = &[
    "kick",
    "leave",
    "ban",
    "banip",
    "forget",
    "admin",
    "teleport",
    "as",
    "perm grant",
    "perm deny",
    "perm revoke",
    "perm join",
    "perm leave",
];

/// A player's use of these is logged as typed. Those that moderate log what they have done.
const LOGGED: &[&str] = &[
    "reload", "enable", "disable", "stop", "give", "teleport", "spawn", "reset", "say", "join",
    "as",
];

/// Their arguments may be addresses.
const PRIVATE: &[&str] = &["ban", "banip", "unban", "bans"];

/// In the order that `help` lists them.
pub(super) fn builtins() -> Vec<Rc<Command>> {
    let families = [
        help::COMMANDS,
        mods::COMMANDS,
        inside::COMMANDS,
        world::COMMANDS,
        locations::COMMANDS,
        acting::COMMANDS,
        access::COMMANDS,
        bans::COMMANDS,
        perm::COMMANDS,
        cluster::COMMANDS,
    ];
    families.concat().into_iter().map(builtin).collect()
}

fn builtin(entry: Entry) -> Rc<Command> {
    let mut command = Command::builtin(entry);
    let name = command.name.as_str();
    let first_word = name.split(' ').next().unwrap_or_default();
    if name != "help" {
        // Subcommands share one permission: `admin.perm` covers every `perm …`.
        command.permission = Some(format!("admin.{first_word}"));
    }
    if name == "teleport" {
        command.aliases.push("tp".into());
    }
    command.yields = !RESERVED.contains(&first_word);
    command.moderates = MODERATING.contains(&name);
    command.is_logged = LOGGED.contains(&name);
    command.is_private = PRIVATE.contains(&name);
    Rc::new(command)
}

/// The only words that can come after `before` in a command, where those are not names of things.
pub(crate) fn next_words(host: &Host, before: &[&str]) -> Option<Vec<String>> {
    let first_word = |usage: &str| usage.split(' ').next().unwrap_or_default().to_owned();
    let mut words: Vec<String> = match before {
        ["as", _] => acting::ACTIONS.split(", ").map(first_word).collect(),
        ["rain"] | ["admin", _] => vec!["on".into(), "off".into()],
        ["storage", _] => ["keys", "get", "set", "delete"].map(String::from).into(),
        ["clock"] => vec!["pause".into(), "resume".into()],
        _ => {
            let typed = before.strip_prefix(&["help"]).unwrap_or(before);
            let start: String = typed.iter().flat_map(|word| [word, " "]).collect();
            let next = |command: &Rc<Command>| command.name.strip_prefix(&start).map(first_word);
            all(host).iter().filter_map(next).collect()
        }
    };
    words.sort();
    words.dedup();
    (!words.is_empty()).then_some(words)
}

/// Lines up rows in columns.
pub(crate) fn table(rows: Vec<Vec<String>>) -> String {
    // A longer cell sticks out, so that it does not widen every row.
    const MAX_PADDED_CHARS: usize = 48;
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(|column| width(column).min(MAX_PADDED_CHARS))
        .collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:width$}  "))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
