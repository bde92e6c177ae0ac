//! `perm show` and `perm check`

use super::{Context, Who, no_such_group};
use crate::lua::access::is_admin;
use crate::services::duration;
use crate::services::permissions::Standing;
use crate::services::ranks::{self, Kind};
use crate::sim::player::id_for;

pub(super) fn show(context: &mut Context<'_>) -> Result<String, String> {
    let who = Who::read(context)?;
    let permissions = context.host.settings.permissions.borrow();
    let mut lines = Vec::new();
    let mut inherited = Vec::new();
    with_standing(context, &who, |standing| {
        let groups = standing.groups();
        lines.push(match (who.is_group, groups.is_empty()) {
            (true, true) => format!("{} inherits nothing.", who.label()),
            (true, false) => format!("{} inherits: {}", who.label(), groups.join(", ")),
            (false, _) => format!("{} is in: {}", who.name, groups.join(", ")),
        });
        for group in groups {
            let through = standing.heir_of(group);
            let through = through.map_or(String::new(), |heir| format!(", through {heir}"));
            let rules = listed(permissions.rules_of(group));
            inherited.push(format!("From {group}{through}: {rules}"));
        }
    })?;
    let own = permissions.own_list(who.section(), &who.name, "permissions");
    lines.push(format!("Own rules: {}", listed(own)));
    if who.is_group {
        lines.extend(inherited);
        return Ok(lines.join("\n"));
    }
    let id = id_for(&who.name);
    for (kind, name, seconds) in ranks::of_player(context.world, &id, context.host.now()) {
        let what = match kind {
            Kind::Group => "in",
            Kind::Suspension => "kept out of",
            Kind::Grant => "granted",
            Kind::Denial => "denied",
        };
        let mut line = format!("Saved with the world: {what} {name}");
        if seconds.is_finite() {
            line += &format!(" ({} left)", duration::show(seconds));
        }
        lines.push(line);
    }
    lines.extend(inherited);
    if is_admin(context.world, &id) {
        lines.push("As an admin: whatever no rule denies".into());
    }
    if who.is_new {
        lines.push(format!("Nobody called {} has joined yet.", who.name));
    }
    Ok(lines.join("\n"))
}

pub(super) fn check(context: &mut Context<'_>) -> Result<String, String> {
    let who = Who::read(context)?;
    let label = who.label();
    let permission = context.args.word("permission").unwrap_or_default();
    let ruling = with_standing(context, &who, |standing| standing.decide(permission))?;
    let is_admin = !who.is_group && is_admin(context.world, &id_for(&who.name));
    let mut answer = match ruling {
        Some(true) => format!("{label} has {permission}."),
        Some(false) => format!("{label} is denied {permission}."),
        None if is_admin => format!("{label} has {permission}, as an admin."),
        None => format!("No rule gives {label} {permission}, so only an admin has it."),
    };
    if who.is_new {
        answer += &format!(" Nobody called {label} has joined yet.");
    }
    Ok(answer)
}

pub(super) fn with_standing<R>(
    context: &Context<'_>,
    who: &Who,
    read: impl FnOnce(&Standing<'_>) -> R,
) -> Result<R, String> {
    let host = context.host;
    if !who.is_group {
        return Ok(host.with_standing(context.world, &id_for(&who.name), read));
    }
    let permissions = host.settings.permissions.borrow();
    match permissions.of_group(&who.name) {
        Some(standing) => Ok(read(&standing)),
        None => Err(no_such_group(context, &who.name)),
    }
}

fn listed(rules: &[String]) -> String {
    match rules {
        [] => "none".into(),
        _ => rules.join(", "),
    }
}
