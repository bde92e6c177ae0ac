//! Which command has which name. The first to claim a name has it.
//!
//! A subcommand's name has spaces, and the longest name that starts a line is the one that runs.

use std::rc::Rc;

use super::args::shown;
use super::{Command, Run};
use crate::lua::{Host, Vm};
use crate::sim::World;
use crate::sim::ids::PlayerId;
use crate::text::did_you_mean;

/// As in `clan rank add`, with room for one more.
pub(crate) const MAX_NAME_WORDS: usize = 4;

/// What the start of a line names.
pub(crate) struct Found<'a> {
    /// `None` if the words only lead to subcommands.
    pub(crate) command: Option<Rc<Command>>,
    /// Those that go on from the same words.
    pub(crate) subcommands: Vec<Rc<Command>>,
    pub(crate) rest: &'a str,
}

/// Every command, in the order that they claim names.
pub(crate) fn all(host: &Host) -> Vec<Rc<Command>> {
    let builtins = || host.builtin_commands.iter().cloned();
    let mut commands: Vec<_> = builtins().filter(|command| !command.yields).collect();
    for vm in host.live().iter() {
        commands.extend(vm.registry.borrow().commands.iter().cloned());
    }
    commands.extend(builtins().filter(|command| command.yields));
    commands
}

pub(crate) fn find<'a>(
    host: &Host,
    world: &World,
    player: Option<PlayerId>,
    line: &'a str,
) -> Result<Found<'a>, String> {
    let (written, mut rest) = split_word(line);
    let mut path = written.to_lowercase();
    let mut commands = all(host);
    // `mod:name` reaches a command whose plain name another has claimed.
    if let Some((owner, name)) = path.split_once(':') {
        commands.retain(|command| command.owner() == owner);
        path = name.to_owned();
    }
    let named = |path: &str| {
        let mut commands = commands.iter();
        commands.find(|command| command.names().any(|name| name == path))
    };
    let root = path.clone();
    let mut found: Option<Found<'a>> = None;
    // An alias stands for its command before a subcommand too, so both spellings are followed.
    let mut paths = vec![path];
    for _ in 0..MAX_NAME_WORDS {
        let command = paths.iter().find_map(|path| named(path)).cloned();
        if let Some(command) = &command
            && !paths.contains(&command.name)
        {
            paths.push(command.name.clone());
        }
        let goes_on = |command: &&Rc<Command>| paths.iter().any(|path| command.is_below(path));
        let subcommands: Vec<_> = commands.iter().filter(goes_on).cloned().collect();
        let is_dead_end = subcommands.is_empty();
        let has_command = found.as_ref().is_some_and(|found| found.command.is_some());
        // Words that only lead to subcommands never displace a command found before them.
        if command.is_some() || !is_dead_end && !has_command {
            found = Some(Found {
                command,
                subcommands,
                rest,
            });
        }
        let (word, after) = split_word(rest);
        if is_dead_end || word.is_empty() {
            break;
        }
        for path in &mut paths {
            *path = format!("{path} {}", word.to_lowercase());
        }
        rest = after;
    }
    found.ok_or_else(|| unknown(host, world, player, written, &root))
}

/// Reports each name of a mod's commands, or of one of them, that another command also claims.
pub(crate) fn report_clashes(host: &Host, world: &mut World, vm: &Vm, only: Option<&Rc<Command>>) {
    let own = match only {
        Some(command) => vec![command.clone()],
        None => vm.registry.borrow().commands.clone(),
    };
    if own.is_empty() {
        return;
    }
    let mut rivals = all(host);
    rivals.retain(|command| !command.yields);
    for command in &own {
        for name in command.names() {
            if let Some(message) = clash(command, name, &rivals) {
                host.error(world, vm, "commands.add", message);
            }
        }
    }
}

fn clash(command: &Rc<Command>, name: &str, rivals: &[Rc<Command>]) -> Option<String> {
    let Run::Mod(_, callback) = &command.run else {
        return None;
    };
    let claimants = || {
        let claims = |rival: &&Rc<Command>| rival.names().any(|own| own == name);
        rivals.iter().filter(claims)
    };
    let other = claimants().find(|other| !Rc::ptr_eq(other, command))?;
    let winner = claimants().next()?;
    let loser = if Rc::ptr_eq(winner, command) {
        other
    } else {
        command
    };
    Some(format!(
        "{}: the command {name:?} clashes with {}'s; {} keeps the name, and the other is {}:{name}",
        callback.probe.place,
        other.owner(),
        winner.owner(),
        loser.owner(),
    ))
}

fn unknown(
    host: &Host,
    world: &World,
    player: Option<PlayerId>,
    written: &str,
    name: &str,
) -> String {
    let mut allowed = all(host);
    allowed.retain(|command| command.allows(host, world, player));
    let name = match name {
        "exit" | "quit" => "stop",
        name => name,
    };
    let names = allowed.iter().flat_map(|command| command.names());
    let hint = did_you_mean(name, names.map(|name| split_word(name).0));
    let hint = if hint.is_empty() { "; try help" } else { &hint };
    format!("Unknown command {}{hint}", shown(written))
}

pub(super) fn split_word(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}
