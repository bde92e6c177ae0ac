//! `perm grant`, `deny`, `revoke`, `join` and `leave`

use super::show::with_standing;
use super::{Context, Who, no_such_group};
use crate::lua::access::{self, is_admin};
use crate::services::duration;
use crate::services::permissions::{EVERYBODY, Edit, check_permission};
use crate::services::ranks::{Kind, Rank};
use crate::sim::cluster::Shared;
use crate::sim::player::id_for;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    Grant,
    Deny,
    Revoke,
    Join,
    Leave,
}

impl Change {
    /// What it saves when it is given a duration.
    fn kind(self) -> Kind {
        match self {
            Change::Grant => Kind::Grant,
            Change::Deny | Change::Revoke => Kind::Denial,
            Change::Join => Kind::Group,
            Change::Leave => Kind::Suspension,
        }
    }

    fn adds(self) -> bool {
        !matches!(self, Change::Revoke | Change::Leave)
    }
}

pub(super) fn change(context: &mut Context<'_>, change: Change) -> Result<String, String> {
    let who = Who::read(context)?;
    let args = &context.args;
    let written = args.word("permission").or(args.word("group"));
    let written = written.unwrap_or_default().trim().to_owned();
    let what = written.to_lowercase();
    let seconds: Option<f64> = args.get("duration", context.world)?;
    let is_group = context.host.settings.permissions.borrow().has_group(&what);
    if change == Change::Join && !is_group {
        return Err(no_such_group(context, &written));
    }
    if change == Change::Join && what == EVERYBODY && !who.is_group && seconds.is_some() {
        return Err(format!("Everybody is in {EVERYBODY}; nothing changed."));
    }
    let id = id_for(&who.name);
    let rank = Rank {
        id: &id,
        kind: change.kind(),
        name: &what,
    };
    if let Some(seconds) = seconds {
        return for_a_time(context, &who, rank, seconds);
    }
    if change.adds() && !who.is_group && context.world.shares(Shared::Ranks) {
        return for_all_servers(context, &who, change, rank);
    }
    let has_edited = edit_file(context, &who, change, &written)?;
    let mut has_unsaved = false;
    if !who.is_group {
        // The file's entry takes the place of any that is saved, of either sense.
        for rank in [rank, rank.opposite()] {
            has_unsaved |= rank.remove(context.world, context.host.now());
        }
    }
    if !has_edited && !has_unsaved {
        return Err(why_nothing_changed(context, &who, change, &what, is_group));
    }
    context.log(&match change {
        Change::Revoke => format!("revoked {what} from {}", who.label()),
        _ => rank.deed(&who.label()),
    });
    let name = &who.name;
    Ok(match remainder(context, &who, change, &what) {
        _ if who.is_new && who.is_group => format!("Done, in a new group {name}."),
        _ if who.is_new => format!(
            "Done, but nobody called {name} has joined yet. The name is now reserved; \
             `forget {name}` lets the next to join have it."
        ),
        Some(remainder) => format!("Done, but {remainder}."),
        None => "Done.".into(),
    })
}

/// Only saved ranks are shared, so this saves one where the file would have been edited.
fn for_all_servers(
    context: &mut Context<'_>,
    who: &Who,
    change: Change,
    rank: Rank<'_>,
) -> Result<String, String> {
    let is_group = rank.kind.is_about_a_group();
    if !is_group {
        check_permission(rank.name)?;
    }
    let now = context.host.now();
    let has_added = rank.add(context.world, None, None, now)?;
    let has_lifted = rank.opposite().remove(context.world, now);
    // An entry in this server's file would outlast a change made on another.
    let undo = if is_group {
        Change::Leave
    } else {
        Change::Revoke
    };
    let has_edited = edit_file(context, who, undo, rank.name)?;
    if !has_added && !has_lifted && !has_edited {
        return Err(why_nothing_changed(
            context, who, change, rank.name, is_group,
        ));
    }
    context.log(&rank.deed(&who.label()));
    let name = &who.name;
    Ok(match remainder(context, who, change, rank.name) {
        _ if who.is_new => format!(
            "Done, for all servers. Nobody called {name} has joined this one, and whoever has \
             or takes the name gets it."
        ),
        Some(remainder) => format!("Done, for all servers, but {remainder}."),
        None => "Done, for all servers.".into(),
    })
}

fn for_a_time(
    context: &mut Context<'_>,
    who: &Who,
    rank: Rank<'_>,
    seconds: f64,
) -> Result<String, String> {
    let name = &who.name;
    if who.is_group {
        return Err("Only a player can have something for a time.".into());
    }
    if who.is_new {
        return Err(format!("Nobody called {name} has joined; nothing changed."));
    }
    if seconds == 0.0 {
        return Err("That is no time at all; nothing changed.".into());
    }
    let permissions = context.host.settings.permissions.borrow();
    if !rank.kind.is_about_a_group() {
        check_permission(rank.name)?;
    } else if !permissions.has_group(rank.name) {
        return Err(no_such_group(context, rank.name));
    }
    let is_denied_in_file = permissions
        .own_list("players", name, "permissions")
        .contains(&format!("-{}", rank.name));
    if rank.kind == Kind::Grant && is_denied_in_file {
        return Err(format!(
            "permissions.toml denies {name} that, so `perm revoke` it first; nothing changed."
        ));
    }
    let now = context.host.now();
    if !rank.add(context.world, Some(seconds), None, now)? {
        return Err(format!("{name} has that for good; nothing changed."));
    }
    let length = access::length(Some(seconds));
    context.log(&format!("{}{length}", rank.deed(name)));
    Ok(match rank.seconds_left(context.world, now) {
        Some(left) if left.is_finite() => format!("Done; that ends in {}.", duration::show(left)),
        _ => "Done.".into(),
    })
}

/// Returns whether the file needed the change.
fn edit_file(context: &Context<'_>, who: &Who, change: Change, what: &str) -> Result<bool, String> {
    let list = match (change.kind().is_about_a_group(), who.is_group) {
        (false, _) => "permissions",
        (true, false) => "groups",
        (true, true) => "inherits",
    };
    let denial = format!("-{what}");
    let add = match change {
        Change::Grant | Change::Join => Some(what),
        Change::Deny => Some(denial.as_str()),
        Change::Revoke | Change::Leave => None,
    };
    let edit = Edit {
        section: who.section(),
        holder: &who.name,
        list,
        remove: &[what, &denial],
        add,
    };
    if context.host.settings.permissions.borrow().holds(&edit) {
        return Ok(false);
    }
    access::edit(context.host, &edit)?;
    Ok(true)
}

fn why_nothing_changed(
    context: &Context<'_>,
    who: &Who,
    change: Change,
    what: &str,
    is_group: bool,
) -> String {
    let label = who.label();
    if change.adds() {
        return format!("That is so already for {label}; nothing changed.");
    }
    let mut answer = format!("{label} has no {what} of their own; nothing changed.");
    if let Some(remainder) = remainder(context, who, change, what) {
        answer += &format!(" Note that {remainder}.");
    } else if change == Change::Revoke && is_group {
        answer += &format!(" {what} is a group, so write `perm leave`.");
    } else if change == Change::Leave && !is_group {
        answer += &format!(" {}", no_such_group(context, what));
    }
    answer
}

/// How they still have what a change has tried to take, or still lack what it gave.
fn remainder(context: &Context<'_>, who: &Who, change: Change, what: &str) -> Option<String> {
    let label = who.label();
    let is_admin = !who.is_group && is_admin(context.world, &id_for(&who.name));
    let found = with_standing(context, who, |standing| {
        if change == Change::Leave && standing.groups().contains(&what) {
            let heir = standing.heir_of(what);
            let why = heir.map_or(", as everybody is".into(), |heir| {
                format!(" through {heir}")
            });
            return Some(format!("{label} is still in {what}{why}"));
        }
        let ruling = standing.ruling(what);
        let source = match ruling.as_ref().and_then(|ruling| ruling.group) {
            Some(group) => format!("the group {group}"),
            None => "another rule of their own".into(),
        };
        match (change, ruling.map(|ruling| ruling.allows)) {
            (Change::Revoke, Some(true)) => Some(format!("{label} has {what} through {source}")),
            (Change::Revoke, None) if is_admin => Some(format!("{label} has {what} as an admin")),
            (Change::Grant, Some(false)) => Some(format!("{source} denies {label} {what}")),
            _ => None,
        }
    });
    found.ok().flatten()
}
