//! `help`

use super::{Context, Entry, table};
use crate::lua::commands::{Command, all, find};

pub(super) const COMMANDS: &[Entry] = &[(
    "help command:text?",
    "Lists the commands, or explains one",
    help,
)];

fn help(context: &mut Context<'_>) -> Result<String, String> {
    let mut lines = Vec::new();
    let mut listed = match context.args.word("command") {
        None => all(context.host),
        Some(written) => {
            let name = written.trim_matches('"').trim_start_matches('/');
            let found = find(context.host, context.world, context.player, name)?;
            if let Some(command) = &found.command {
                lines = explain(command);
            }
            found.subcommands
        }
    };
    listed.retain(|command| command.allows(context.host, context.world, context.player));
    let rows = listed
        .iter()
        .map(|command| vec![command.usage(), command.description.clone()]);
    lines.push(table(rows.collect()));
    lines.retain(|line| !line.is_empty());
    if lines.is_empty() {
        return Err("You may use none of those commands.".into());
    }
    Ok(lines.join("\n"))
}

fn explain(command: &Command) -> Vec<String> {
    let mut lines = vec![
        command.usage(),
        command.description.clone(),
        format!("From: {}", command.owner()),
    ];
    if !command.aliases.is_empty() {
        lines.push(format!("Also: {}", command.aliases.join(", ")));
    }
    if let Some(permission) = &command.permission {
        lines.push(format!("Permission: {permission}"));
    }
    if command.cooldown > 0.0 {
        lines.push(format!("Cooldown: {} s", command.cooldown));
    }
    lines
}
