//! `perm`: showing and changing groups and permissions.
//!
//! A change for good edits `permissions.toml`. One with a duration is saved with the world.

mod change;
mod show;

use self::change::{Change, change};
use super::access::valid_name;
use super::{Context, Entry};
use crate::text::did_you_mean;

const USAGE: &str = "Write one of these, where <who> is a player or group:NAME:
perm show <who>
perm check <who> <permission>
perm grant|deny <who> <permission> [duration]
perm revoke <who> <permission>
perm join|leave <who> <group> [duration]";

pub(super) const COMMANDS: &[Entry] = &[
    (
        "perm action:text?",
        "Shows or changes permissions; <who> is a player or group:NAME",
        |_| Err(USAGE.into()),
    ),
    (
        "perm+show who:name",
        "Lists their groups and rules",
        show::show,
    ),
    (
        "perm+check who:name permission",
        "Says what the rules decide",
        show::check,
    ),
    (
        "perm+grant who:name permission duration:duration?",
        "Gives a permission, for good or for a time",
        |context| change(context, Change::Grant),
    ),
    (
        "perm+deny who:name permission duration:duration?",
        "Denies a permission, whatever their groups say",
        |context| change(context, Change::Deny),
    ),
    (
        "perm+revoke who:name permission",
        "Removes their own grant or denial",
        |context| change(context, Change::Revoke),
    ),
    (
        "perm+join who:name group duration:duration?",
        "Puts them in a group, for good or for a time",
        |context| change(context, Change::Join),
    ),
    (
        "perm+leave who:name group duration:duration?",
        "Takes them out of a group, for good or for a time",
        |context| change(context, Change::Leave),
    ),
];

/// Whom a `perm` command is about.
struct Who {
    name: String,
    is_group: bool,
    /// Whether neither the file nor the world knows them.
    is_new: bool,
}

impl Who {
    fn read(context: &Context<'_>) -> Result<Who, String> {
        let permissions = context.host.settings.permissions.borrow();
        let written = context.args.word("who").unwrap_or_default();
        if let Some((prefix, group)) = written.split_once(':')
            && prefix.eq_ignore_ascii_case("group")
        {
            if group.trim().is_empty() {
                return Err("Write the group's name after group:, with no space.".into());
            }
            return Ok(Who {
                name: group.to_owned(),
                is_group: true,
                is_new: !permissions.has_group(group),
            });
        }
        let is_new = !permissions.mentions(written) && context.world.account(written).is_none();
        // Otherwise a forgotten `group:` would make an entry for a player of that name.
        if is_new && permissions.has_group(written) {
            return Err(format!("{written} is a group, so write group:{written}."));
        }
        let name = if is_new {
            valid_name(context, "who")?
        } else {
            written.to_owned()
        };
        Ok(Who {
            name,
            is_group: false,
            is_new,
        })
    }

    /// Its part of the file.
    fn section(&self) -> &'static str {
        if self.is_group { "groups" } else { "players" }
    }

    fn label(&self) -> String {
        let prefix = if self.is_group { "group:" } else { "" };
        format!("{prefix}{}", self.name)
    }
}

fn no_such_group(context: &Context<'_>, group: &str) -> String {
    let permissions = context.host.settings.permissions.borrow();
    let hint = did_you_mean(group, permissions.group_names());
    format!("There is no group {group} in permissions.toml{hint}")
}
