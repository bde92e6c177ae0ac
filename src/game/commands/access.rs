//! Who may join, and what they may do.

use glam::Vec3;

use super::world::switch;
use super::{Context, Entry};
use crate::lua::{Host, Report};
use crate::services::permissions::Edit;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::mod_data::SERVER_SPACE;
use crate::sim::player::{account_of, check_name};
use crate::sim::refusal::{Code, Refusal};

const BAN_PREFIX: &str = "ban/";
const PERM_USAGE: &str = "Write one of:
perm show <player>
perm check <player> <permission>
perm grant|deny|revoke <player or group:name> <permission>
perm join|leave <player or group:name> <group>";

pub(super) const COMMANDS: &[Entry] = &[
    (
        "kick player reason:text?",
        "Takes a player offline",
        |context| {
            let player = context.args.get("player", context.world)?;
            kick(
                context.host,
                context.world,
                player,
                context.args.word("reason").map(str::to_owned),
            );
            Ok(format!("Kicked {}.", context.world.player_name(player)))
        },
    ),
    (
        "ban name reason:text?",
        "Keeps a player out, online or not",
        ban,
    ),
    ("unban name", "Lets a player in again", |context| {
        let (name, key) = ban_key(context)?;
        context
            .world
            .mod_data
            .get(SERVER_SPACE, &key)
            .ok_or(format!("{name} is not banned."))?;
        context
            .world
            .mod_data
            .set(&SERVER_SPACE.into(), &key, Data::Nil);
        Ok(format!("{name} may join again."))
    }),
    ("bans", "Lists the bans", |context| {
        let line = |(_, ban): (&str, &Data)| {
            ["name", "reason"]
                .map(|field| ban.field(field).as_str().unwrap_or_default())
                .join(": ")
        };
        let lines: Vec<_> = context
            .world
            .mod_data
            .entries(SERVER_SPACE, BAN_PREFIX)
            .map(line)
            .collect();
        Ok(if lines.is_empty() {
            "Nobody is banned.".into()
        } else {
            lines.join("\n")
        })
    }),
    (
        "forget name",
        "Frees a name whose token is lost: the next to join with it gets it, with its things and permissions",
        |context| {
            let (name, _) = ban_key(context)?;
            let is_known = context.world.find_account(&name).is_some()
                || context.host.settings.permissions.borrow().mentions(&name);
            context.host.report(Report::Forget(name.clone()));
            Ok(format!(
                "The next to join as {name} gets the name{}.",
                if is_known {
                    ""
                } else {
                    ", which nobody in this world has"
                }
            ))
        },
    ),
    (
        "admin player on|off?",
        "Gives or takes every permission that no rule denies",
        |context| {
            let (player, admin) = (
                context.args.get("player", context.world)?,
                switch(context.args.word("on|off"))?.unwrap_or(true),
            );
            context.world.player_row(player).admin = admin;
            Ok(format!(
                "{} is {} admin.",
                context.world.player_name(player),
                if admin { "an" } else { "no longer an" }
            ))
        },
    ),
    (
        "perm action? who? what?",
        "Shows or edits permissions.toml; `perm` lists the actions",
        perm,
    ),
];

/// Brings a player online, unless they are banned.
pub(crate) fn join(
    world: &mut World,
    name: &str,
    locale: &str,
    position: Option<Vec3>,
) -> Result<PlayerId, Refusal> {
    if let Some(ban) = world
        .mod_data
        .get(SERVER_SPACE, &format!("{BAN_PREFIX}{}", account_of(name)))
    {
        return Err(Code::Invalid.because(format!(
            "You are banned: {}",
            ban.field("reason").as_str().unwrap_or_default()
        )));
    }
    world.join_with(name, locale, position)
}

pub(crate) fn kick(host: &Host, world: &mut World, player: PlayerId, reason: Option<String>) {
    let reason = reason.map_or_else(
        || "You were kicked.".into(),
        |reason| reason.chars().take(500).collect(),
    );
    host.report(Report::Kicked { player, reason });
    world.leave(player);
}

pub(crate) fn grant(host: &Host, player: &str, permission: &str) -> Result<(), String> {
    edit(
        host,
        &Edit {
            section: "players",
            holder: player,
            list: "permissions",
            remove: &[&format!("-{permission}")],
            add: Some(permission),
        },
    )
}

fn ban(context: &mut Context<'_>) -> Result<String, String> {
    let ((name, key), reason) = (
        ban_key(context)?,
        context
            .args
            .word("reason")
            .unwrap_or("no reason given")
            .to_owned(),
    );
    let record = Data::record([
        ("name", Data::text(name.clone())),
        ("reason", Data::text(reason.clone())),
    ]);
    context
        .world
        .mod_data
        .set(&SERVER_SPACE.into(), &key, record);
    if let Some(player) = context.world.find_player(&name) {
        kick(
            context.host,
            context.world,
            player,
            Some(format!("You are banned: {reason}")),
        );
    }
    Ok(format!("Banned {name}."))
}

/// The player whom `<name>` names, who may never have joined, and the key of their ban.
fn ban_key(context: &Context<'_>) -> Result<(String, String), String> {
    let written = context.args.word("name").unwrap_or_default();
    let name = context
        .world
        .find_account(written)
        .map_or_else(|| written.to_owned(), |id| context.world.player_name(id));
    check_name(&name).map_err(|refusal| refusal.message)?;
    let key = format!("{BAN_PREFIX}{}", account_of(&name));
    Ok((name, key))
}

fn perm(context: &mut Context<'_>) -> Result<String, String> {
    let Context {
        host, args, world, ..
    } = context;
    let (Some(action), Some(who)) = (args.word("action"), args.word("who")) else {
        return Err(PERM_USAGE.into());
    };
    if action == "show" {
        return Ok(format!(
            "{who} is in: {}",
            host.settings.permissions.borrow().groups_of(who).join(", ")
        ));
    }
    let what = args.word("what").ok_or(PERM_USAGE)?;
    let (section, holder, parents) = who
        .strip_prefix("group:")
        .map_or(("players", who, "groups"), |group| {
            ("groups", group, "inherits")
        });
    let denial = format!("-{what}");
    let (list, add) = match action {
        "check" => {
            return Ok(match host.settings.permissions.borrow().decide(who, what) {
                Some(true) => format!("{who} has {what}."),
                Some(false) => format!("{who} is denied {what}."),
                None => format!("No rule gives {who} {what}, so only an admin has it."),
            });
        }
        "grant" => ("permissions", Some(what)),
        "deny" => ("permissions", Some(&*denial)),
        "revoke" => ("permissions", None),
        "join" => (parents, Some(what)),
        "leave" => (parents, None),
        _ => return Err(PERM_USAGE.into()),
    };
    let before = host.settings.permissions.borrow().clone();
    let is_new = if section == "groups" {
        !before.has_group(holder)
    } else {
        !before.mentions(holder) && world.find_account(holder).is_none()
    };
    if is_new && section == "players" && before.has_group(holder) {
        return Err(format!("{holder} is a group, so write group:{holder}."));
    }
    if add.is_none() && !before.lists(section, holder, &[what, &denial]) {
        return Err(format!(
            "{who} has no {what} of their own; nothing changed."
        ));
    }
    edit(
        host,
        &Edit {
            section,
            holder,
            list,
            remove: &[what, &denial],
            add,
        },
    )?;
    Ok(match (is_new, section) {
        (false, _) => "Done.".into(),
        (true, "groups") => format!("Done, in a new group {holder}."),
        (true, _) => format!(
            "Done, but nobody called {holder} has joined yet. The name is now reserved; `forget {holder}` lets the next to join have it."
        ),
    })
}

fn edit(host: &Host, edit: &Edit<'_>) -> Result<(), String> {
    let edited = host.settings.permissions.borrow().edited(edit)?;
    host.report(Report::Permissions(edited.text().to_owned()));
    host.settings.permissions.replace(edited);
    Ok(())
}
