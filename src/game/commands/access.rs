//! Who is online, who is an admin, and whose name is free.

use super::{Context, Entry};
use crate::lua::Report;
use crate::lua::access;
use crate::sim::player::{check_name, is_player_id};

pub(super) const COMMANDS: &[Entry] = &[
    ("kick player reason:text?", "Takes a player offline", kick),
    (
        "forget name:name",
        "Frees a name whose token is lost: the next to join with it gets it, with its things and \
         permissions",
        forget,
    ),
    (
        "admin player:account on|off:switch?",
        "Gives or takes every permission that no rule denies, online or not",
        admin,
    ),
];

/// The argument, if it is a name that somebody has or could have.
pub(super) fn valid_name(context: &Context<'_>, param: &str) -> Result<String, String> {
    let name = context.args.word(param).unwrap_or_default();
    // The id of a known player has become their name by now.
    if is_player_id(name) {
        return Err(format!("Nobody has the id {name}."));
    }
    check_name(name).map_err(|refusal| refusal.message)?;
    Ok(name.to_owned())
}

fn kick(context: &mut Context<'_>) -> Result<String, String> {
    let player = context.args.get("player", context.world)?;
    let actor = context.actor();
    let reason = context.args.word("reason");
    access::kick(context.host, context.world, actor, player, reason);
    Ok(format!("Kicked {}.", context.world.player_name(player)))
}

fn forget(context: &mut Context<'_>) -> Result<String, String> {
    let name = valid_name(context, "name")?;
    let is_known = context.world.account(&name).is_some()
        || context.host.settings.permissions.borrow().mentions(&name);
    context.log(&format!("freed the name {name}"));
    context.host.report(Report::Forget(name.clone()));
    let note = if is_known {
        ""
    } else {
        ", which nobody in this world has"
    };
    Ok(format!("The next to join as {name} gets the name{note}."))
}

fn admin(context: &mut Context<'_>) -> Result<String, String> {
    let id = context.args.word("player").unwrap_or_default();
    let wanted: Option<bool> = context.args.get("on|off", context.world)?;
    let wanted = wanted.unwrap_or(true);
    let Some(player) = context.world.find_account(id) else {
        return Err("They have not joined since the wipe; nothing changed.".into());
    };
    let name = context.world.player_name(player);
    let was_admin = access::is_admin(context.world, id);
    if was_admin != wanted {
        context.world.player_row(player).admin = wanted;
        let state = if wanted { "an" } else { "no longer an" };
        context.log(&format!("made {name} {state} admin"));
    }
    let mut answer = match (was_admin, wanted) {
        (false, true) => format!("{name} is an admin."),
        (true, false) => format!("{name} is no longer an admin."),
        (true, true) => format!("{name} is an admin already; nothing changed."),
        (false, false) => format!("{name} is not an admin; nothing changed."),
    };
    if !wanted && context.host.permits(context.world, id, "*") {
        answer += " A rule still grants them `*`; see `perm show`.";
    }
    Ok(answer)
}
