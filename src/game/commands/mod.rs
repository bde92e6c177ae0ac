//! The one registry of commands, for chat, the console and RCON.
//!
//! The built-in commands come first, then the mods' in mod order. The first to claim a name has it.

mod access;
mod acting;
mod args;
mod mods;
mod world;

use std::rc::{Rc, Weak};

pub(crate) use self::access::{grant, join, kick};
pub(crate) use self::args::{Args, Param};
use crate::lua::{Callback, Host, Vm};
use crate::sim::World;
use crate::sim::clock::{seconds, ticks_for};
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::mod_data::SERVER_SPACE;
use crate::sim::refusal::Refusal;
use crate::sim::request::Request;
use crate::text::did_you_mean;

const MAX_LINE_BYTES: usize = 4096;

pub(crate) struct Command {
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) description: String,
    pub(crate) permission: Option<String>,
    /// Without these, the arguments are a list of words.
    pub(crate) params: Option<Vec<Param>>,
    pub(crate) cooldown: f64,
    pub(crate) run: Run,
}

pub(crate) enum Run {
    Builtin(Builtin),
    Mod(Weak<Vm>, Callback),
}

/// Gives its output, or what is wrong.
type Builtin = fn(&mut Context<'_>) -> Result<String, String>;

/// A built-in command's usage, as in `give player:player count:integer?`, its description and its body.
type Entry = (&'static str, &'static str, Builtin);

pub(crate) struct Context<'a> {
    host: &'a Host,
    world: &'a mut World,
    player: Option<PlayerId>,
    args: Args,
}

thread_local! {
    static BUILTINS: Vec<Rc<Command>> = {
        let help: &[Entry] = &[("help command?", "Lists the commands, or explains one", help)];
        [help, mods::COMMANDS, world::COMMANDS, acting::COMMANDS, access::COMMANDS].concat().into_iter().map(Command::builtin).collect()
    };
}

/// Does what a player asks. Chat that starts with a slash is a command.
pub(crate) fn request(
    host: &Host,
    world: &mut World,
    player: PlayerId,
    request: Request,
) -> Result<(), Refusal> {
    if matches!(request, Request::Say { .. }) {
        host.admit_text(world, player)?;
    }
    match request {
        Request::Say { text } if text.trim_start().starts_with('/') && world.exists(player) => {
            run(host, world, Some(player), &text)
                .lines()
                .for_each(|line| world.tell(player, line));
            Ok(())
        }
        request => world.request(player, request),
    }
}

/// Runs a line for a player, or for the console, and returns the output.
pub(crate) fn run(host: &Host, world: &mut World, player: Option<PlayerId>, line: &str) -> String {
    let line = line.trim().trim_start_matches('/');
    let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let outcome = match name {
        "" => Ok(String::new()),
        _ if line.len() > MAX_LINE_BYTES => {
            Err(format!("A command is at most {MAX_LINE_BYTES} bytes long."))
        }
        _ => find(host, world, player, name)
            .and_then(|command| execute(host, world, player, &command, rest)),
    };
    outcome
        .unwrap_or_else(|problem| problem)
        .trim_end()
        .to_owned()
}

/// Every command, in the order that they claim names.
pub(crate) fn all(host: &Host) -> Vec<Rc<Command>> {
    let mut commands = BUILTINS.with(Vec::clone);
    host.live()
        .iter()
        .for_each(|vm| commands.extend(vm.registry.borrow().commands.iter().cloned()));
    commands
}

/// The only words that can come after `before` in a command, where those are not names of things.
pub(crate) fn next_words(host: &Host, before: &[&str]) -> Option<Vec<String>> {
    let words = match before {
        [] | ["help"] => {
            return Some(
                all(host)
                    .iter()
                    .map(|command| command.name.clone())
                    .collect(),
            );
        }
        ["as", _] => acting::ACTIONS.split(", ").collect(),
        ["perm"] => vec!["show", "check", "grant", "deny", "revoke", "join", "leave"],
        ["rain"] | ["admin", _] => vec!["on", "off"],
        ["clock"] => vec!["pause", "resume"],
        _ => return None,
    };
    Some(
        words
            .iter()
            .filter_map(|usage| usage.split(' ').next())
            .map(str::to_owned)
            .collect(),
    )
}

/// Reports each name of a mod's commands, or of one of them, that another command also claims.
pub(crate) fn report_clashes(host: &Host, world: &mut World, vm: &Vm, only: Option<&Rc<Command>>) {
    let own = only.map_or_else(
        || vm.registry.borrow().commands.clone(),
        |command| vec![command.clone()],
    );
    let all = if own.is_empty() {
        Vec::new()
    } else {
        all(host)
    };
    for (command, name) in own
        .iter()
        .flat_map(|command| command.names().map(move |name| (command, name)))
    {
        let claimants: Vec<_> = all
            .iter()
            .filter(|other| other.names().any(|other| other == name))
            .collect();
        if let (Some(other), Run::Mod(_, callback)) = (
            claimants.iter().find(|other| !Rc::ptr_eq(other, command)),
            &command.run,
        ) {
            let loser = if Rc::ptr_eq(claimants[0], command) {
                other
            } else {
                command
            };
            let message = format!(
                "{}: the command {name:?} clashes with {}'s; {} keeps the name, and the other is {}:{name}",
                callback.probe.place,
                other.owner(),
                claimants[0].owner(),
                loser.owner(),
            );
            host.error(world, vm, "commands.add", message);
        }
    }
}

impl Command {
    fn builtin((usage, description, run): Entry) -> Rc<Command> {
        let mut words = usage.split(' ');
        let name = words.next().unwrap_or_default().to_owned();
        Rc::new(Command {
            permission: (name != "help").then(|| format!("admin.{name}")),
            aliases: if name == "teleport" {
                vec!["tp".into()]
            } else {
                Vec::new()
            },
            description: description.to_owned(),
            params: Some(
                words
                    .map(|word| {
                        Param::from_shorthand(word).expect("a built-in's usage is well formed")
                    })
                    .collect(),
            ),
            cooldown: 0.0,
            run: Run::Builtin(run),
            name,
        })
    }

    pub(crate) fn usage(&self) -> String {
        self.params
            .iter()
            .flatten()
            .fold(self.name.clone(), |usage, param| format!("{usage} {param}"))
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases)
    }

    fn owner(&self) -> String {
        match &self.run {
            Run::Mod(vm, _) if let Some(vm) = vm.upgrade() => vm.name.to_string(),
            _ => "modgrove".to_owned(),
        }
    }

    fn allows(&self, host: &Host, world: &World, player: Option<PlayerId>) -> bool {
        player
            .zip(self.permission.as_ref())
            .is_none_or(|(player, permission)| host.can(world, player, permission))
    }
}

fn find(
    host: &Host,
    world: &World,
    player: Option<PlayerId>,
    written: &str,
) -> Result<Rc<Command>, String> {
    let (all, wanted) = (all(host), written.to_lowercase());
    let (owner, name) = wanted
        .split_once(':')
        .map_or((None, &*wanted), |(owner, name)| (Some(owner), name));
    let found = all.iter().find(|command| {
        command.names().any(|own| own == name) && owner.is_none_or(|owner| command.owner() == owner)
    });
    found.cloned().ok_or_else(|| {
        let allowed = all
            .iter()
            .filter(|command| command.allows(host, world, player));
        let name = if matches!(name, "exit" | "quit") {
            "stop"
        } else {
            name
        };
        let hint = did_you_mean(name, allowed.flat_map(|command| command.names()));
        format!(
            "Unknown command {written:?}{}",
            if hint.is_empty() { "; try help" } else { &hint }
        )
    })
}

fn execute(
    host: &Host,
    world: &mut World,
    player: Option<PlayerId>,
    command: &Command,
    rest: &str,
) -> Result<String, String> {
    if !command.allows(host, world, player) {
        return Err(format!(
            "You need the permission {} for that.",
            command.permission.as_deref().unwrap_or_default()
        ));
    }
    let account = player
        .and_then(|id| world.player(id))
        .filter(|_| command.cooldown > 0.0)
        .map(|player| &player.account);
    let cooldown_key =
        account.map(|account| format!("cooldown/{}/{}/{account}", command.owner(), command.name));
    if let Some(Data::Number(used)) = cooldown_key
        .as_ref()
        .and_then(|key| world.mod_data.get(SERVER_SPACE, key))
        .map(|used| &**used)
    {
        let wait = (*used as u64 + ticks_for(command.cooldown)).saturating_sub(world.tick);
        if wait > 0 {
            return Err(format!(
                "This command has a cooldown; wait {} s.",
                seconds(wait).ceil()
            ));
        }
    }
    let args = Args::parse(command.params.as_deref(), rest, world)
        .map_err(|cause| format!("{cause}\nUsage: {}", command.usage()))?;
    match &command.run {
        Run::Builtin(run) => run(&mut Context {
            host,
            world,
            player,
            args,
        }),
        Run::Mod(vm, callback) => {
            let vm = vm.upgrade().ok_or("That mod has stopped.")?;
            let (output, went_through) = vm.run_command(host, world, callback, player, args);
            if let Some(key) = cooldown_key.filter(|_| went_through) {
                let now = Data::Number(world.tick as f64);
                world.mod_data.set(&SERVER_SPACE.into(), &key, now);
            }
            Ok(output)
        }
    }
}

fn help(context: &mut Context<'_>) -> Result<String, String> {
    let Context {
        host,
        world,
        player,
        args,
    } = context;
    if let Some(name) = args.word("command") {
        let command = find(host, world, *player, name.trim_start_matches('/'))?;
        let mut lines = vec![
            command.usage(),
            command.description.clone(),
            format!("From: {}", command.owner()),
        ];
        lines.extend(
            (!command.aliases.is_empty()).then(|| format!("Also: {}", command.aliases.join(", "))),
        );
        lines.extend(
            command
                .permission
                .as_ref()
                .map(|permission| format!("Permission: {permission}")),
        );
        lines.extend((command.cooldown > 0.0).then(|| format!("Cooldown: {} s", command.cooldown)));
        lines.retain(|line| !line.is_empty());
        return Ok(lines.join("\n"));
    }
    let allowed = all(host)
        .into_iter()
        .filter(|command| command.allows(host, world, *player));
    Ok(table(
        allowed
            .map(|command| vec![command.usage(), command.description.clone()])
            .collect(),
    ))
}

/// Lines up rows in columns.
pub(crate) fn table(rows: Vec<Vec<String>>) -> String {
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
