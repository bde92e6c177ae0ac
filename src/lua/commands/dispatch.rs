//! Running a line: finding its command, the checks, and then the command itself.

use super::args::shown;
use super::registry::{Found, find, split_word};
use super::{Args, Command, Context, Run};
use crate::lua::Host;
use crate::lua::access::Actor;
use crate::sim::World;
use crate::sim::clock::{seconds, ticks_for};
use crate::sim::data::Data;
use crate::sim::hook::events::CommandRequested;
use crate::sim::ids::PlayerId;
use crate::sim::player::{id_for, one_line};
use crate::sim::refusal::Refusal;
use crate::sim::request::Request;
use crate::sim::server_data::cooldown_key;
use crate::text::did_you_mean;

const MAX_LINE_BYTES: usize = 4096;

/// Why a command did not go through.
enum Stop {
    /// What to answer.
    Answer(String),
    /// A mod cancelled it, and the player has been told.
    Cancelled(Refusal),
}

impl From<String> for Stop {
    fn from(answer: String) -> Stop {
        Stop::Answer(answer)
    }
}

/// Does what a player asks. Chat that starts with a slash is a command.
pub(crate) fn request(
    host: &Host,
    world: &mut World,
    player: PlayerId,
    request: Request,
) -> Result<(), Refusal> {
    if request.carries_text() {
        host.admit_text(world, player)?;
    }
    // Before commands: while a menu is open, `/choose` answers it and is no mod's command.
    if let Some(reply) = request.as_menu_reply(world, player) {
        return world.take_menu_reply(player, reply);
    }
    let line = match &request {
        // A command may show its text to others, as chat does.
        Request::Say { text } if text.trim_start().starts_with('/') && world.exists(player) => {
            one_line(text)
        }
        _ => return world.request(player, request),
    };
    match attempt(host, world, Some(player), &line) {
        Ok(answer) | Err(Stop::Answer(answer)) => {
            for line in answer.trim_end().lines() {
                world.tell(player, line);
            }
            Ok(())
        }
        Err(Stop::Cancelled(refusal)) => Err(world.report(player, request.name(), refusal)),
    }
}

/// Runs a line for a player, or for the console, and returns the output.
pub(crate) fn run(host: &Host, world: &mut World, player: Option<PlayerId>, line: &str) -> String {
    match attempt(host, world, player, line) {
        Ok(answer) | Err(Stop::Answer(answer)) => answer.trim_end().to_owned(),
        Err(Stop::Cancelled(refusal)) => refusal.message,
    }
}

fn attempt(
    host: &Host,
    world: &mut World,
    player: Option<PlayerId>,
    line: &str,
) -> Result<String, Stop> {
    let line = line.trim().trim_start_matches('/');
    if line.is_empty() || line.starts_with(char::is_whitespace) {
        return Ok(String::new());
    }
    if line.len() > MAX_LINE_BYTES {
        return Err(format!("A command is at most {MAX_LINE_BYTES} bytes long.").into());
    }
    let found = find(host, world, player, line)?;
    let Some(command) = &found.command else {
        return Ok(list_subcommands(host, world, player, &found));
    };
    if !command.allows(host, world, player) {
        return Err(lacks_permission(command).into());
    }
    if let Some(player) = player {
        ask_mods(world, player, command, line)?;
    }
    Ok(execute(host, world, player, command, found.rest)?)
}

fn ask_mods(
    world: &mut World,
    player: PlayerId,
    command: &Command,
    line: &str,
) -> Result<(), Stop> {
    if !world.listens::<CommandRequested>() {
        return Ok(());
    }
    let text = if command.is_private {
        &command.name
    } else {
        line
    };
    let mut event = CommandRequested {
        player,
        command: command.name.clone(),
        text: text.to_owned(),
    };
    world
        .ask(&mut event, Some(player))
        .map_err(Stop::Cancelled)?;
    // A handler may have kicked them.
    if world.exists(player) {
        Ok(())
    } else {
        Err(String::new().into())
    }
}

fn execute(
    host: &Host,
    world: &mut World,
    player: Option<PlayerId>,
    command: &Command,
    rest: &str,
) -> Result<String, String> {
    let cooldown_key = match player.and_then(|id| world.player(id)) {
        Some(player) if command.cooldown > 0.0 => Some(cooldown_key(
            &command.owner(),
            &command.name,
            &player.account,
        )),
        _ => None,
    };
    if let Some(key) = &cooldown_key {
        check_cooldown(world, command, key)?;
    }
    let args = Args::parse(command.params.as_deref(), rest, world)
        .map_err(|cause| format!("{cause}\nUsage: {}", command.usage()))?;
    if let Some(player) = player
        && command.moderates
    {
        check_immunity(host, world, player, command, &args)?;
    }
    match &command.run {
        Run::Builtin(run) => {
            if let Some(player) = player
                && command.is_logged
            {
                let deed = format!("ran {} {}", command.name, rest.trim());
                host.log_deed(world, Actor::Player(player), deed.trim_end());
            }
            run(&mut Context {
                host,
                world,
                player,
                args,
            })
        }
        Run::Mod(vm, callback) => {
            let vm = vm.upgrade().ok_or("That mod has stopped.")?;
            let (output, went_through) = vm.run_command(host, world, callback, player, args);
            if let Some(key) = cooldown_key
                && went_through
            {
                let now = Data::Number(world.tick as f64);
                world.set_server_value(&key, now);
            }
            Ok(output)
        }
    }
}

fn check_cooldown(world: &World, command: &Command, key: &str) -> Result<(), String> {
    let Some(Data::Number(used)) = world.server_value(key) else {
        return Ok(());
    };
    let ends = (*used as u64).saturating_add(ticks_for(command.cooldown));
    match ends.saturating_sub(world.tick) {
        0 => Ok(()),
        wait => Err(format!(
            "This command has a cooldown; wait {} s.",
            seconds(wait).ceil()
        )),
    }
}

fn check_immunity(
    host: &Host,
    world: &World,
    moderator: PlayerId,
    command: &Command,
    args: &Args,
) -> Result<(), String> {
    let Some(first) = command.params.iter().flatten().next() else {
        return Ok(());
    };
    // The target is a handle if the command needs them online, and otherwise a name or id.
    let written = match args.get::<PlayerId>(&first.name, world) {
        Ok(player) => world.player_name(player),
        Err(_) => args.word(&first.name).unwrap_or_default().to_owned(),
    };
    let own_id = id_for(&world.player_name(moderator));
    if host.seniority(world, &id_for(&written)) <= host.seniority(world, &own_id) {
        return Ok(());
    }
    let name = world
        .account(&written)
        .map_or(&*written, |known| known.name);
    let deed = format!("was refused {} on {name}, who ranks higher", command.name);
    host.log_deed(world, Actor::Player(moderator), &deed);
    Err(format!("{name} ranks above you, so nothing was done."))
}

/// The answer to words that lead to subcommands, and are no command themselves.
fn list_subcommands(
    host: &Host,
    world: &World,
    player: Option<PlayerId>,
    found: &Found<'_>,
) -> String {
    let mut allowed = found.subcommands.clone();
    allowed.retain(|command| command.allows(host, world, player));
    if let ([], [first, ..]) = (&allowed[..], &found.subcommands[..]) {
        return lacks_permission(first);
    }
    let mut lines = Vec::new();
    let (word, _) = split_word(found.rest);
    if !word.is_empty() {
        let words = allowed
            .iter()
            .flat_map(|command| command.name.split(' ').skip(1));
        let hint = did_you_mean(word, words);
        lines.push(format!("There is no subcommand {}{hint}", shown(word)));
    }
    lines.push("Write one of:".into());
    for command in allowed {
        lines.push(match command.description.as_str() {
            "" => command.usage(),
            description => format!("{}  {description}", command.usage()),
        });
    }
    lines.join("\n")
}

fn lacks_permission(command: &Command) -> String {
    let permission = command.permission.as_deref().unwrap_or_default();
    format!("You need the permission {permission} for that.")
}
