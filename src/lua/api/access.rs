//! `permissions`, and the parts of `world` about players who may be offline.

use std::sync::Arc;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use super::storage::make_room;
use super::world::Owner;
use crate::lua::access::{self, Actor};
use crate::services::bans::{Ban, NO_REASON};
use crate::services::duration::MAX_SECONDS;
use crate::services::permissions::{Extras, check_permission};
use crate::services::ranks::{Kind, Rank};
use crate::sim::player::is_player_id;
use crate::sim::server_data::{Term, ban_key};
use crate::text::did_you_mean;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Global, "world", "")
        .add(
            "playerId(name: string): string?",
            "The id of whoever has played under this name, in any letter case, online or not.",
            |call| {
                let name: String = call.arg(0)?;
                Ok(call.state().account(&name).map(|account| account.id))
            },
        )
        .add(
            "ban(id: Player|string, reason?: string, seconds?: number)",
            "Keeps a player out, for good or for so much real time, and takes them offline. \
             It replaces any earlier ban.",
            ban,
        )
        .add(
            "unban(id: Player|string): boolean",
            "Lifts the ban on a player. Returns whether there was one.",
            |call| {
                let id = player_id(call)?;
                call.edit(|state| access::unban(call.host, state, Actor::Mod(call.vm), &id))
            },
        );
    declare_permissions(api);
}

fn declare_permissions(api: &mut Api) {
    api.class(
        Style::Global,
        "permissions",
        "Groups and permissions of players, online or not. Changes are saved with the world, and \
         leave `permissions.toml` alone. Each returns whether anything changed.",
    )
    .add(
        "join(id: Player|string, group: string, options?: RankOptions): boolean",
        "Puts a player in a group of `permissions.toml`, for good or for `seconds`.",
        |call| change(call, Kind::Group),
    )
    .add(
        "leave(id: Player|string, group: string, options?: RankOptions): boolean",
        "Undoes `join`. With `seconds`, it instead keeps them out of the group for that long, \
         whatever puts them in it.",
        |call| change(call, Kind::Suspension),
    )
    .add(
        "grant(id: Player|string, permission: string, options?: RankOptions): boolean",
        "Gives a permission such as `kits.vip` or `kits.*`, for good or for `seconds`.",
        |call| change(call, Kind::Grant),
    )
    .add(
        "revoke(id: Player|string, permission: string, options?: RankOptions): boolean",
        "Undoes `grant`. With `seconds`, it instead denies the permission for that long, \
         whatever grants it.",
        |call| change(call, Kind::Denial),
    )
    .add(
        "check(id: Player|string, permission: string): boolean",
        "As `player:can`, online or not.",
        |call| {
            let id = player_id(call)?;
            Ok(call.host.permits(&call.state(), &id, &call.name(1)?))
        },
    )
    .add(
        "groups(id: Player|string): string[]",
        "Their groups in lower case, nearest first, with the inherited ones.",
        |call| {
            let id = player_id(call)?;
            Ok(call.host.with_standing(&call.state(), &id, |standing| {
                Vec::from_iter(standing.groups().into_iter().map(str::to_owned))
            }))
        },
    )
    .add(
        "remaining(id: Player|string, name: string): number?",
        "The seconds left of a `join` or `grant`: `math.huge` if it is for good, nil without one.",
        remaining,
    );
    api.class(Style::Record, "RankOptions", "How long a change lasts.")
        .describe(
            "seconds?: number",
            "Real time, which also passes while the server is down. It adds to any that is left.",
        );
}

/// Argument 0. An id need not be known yet, so a ban or a purchase can come before a first visit.
fn player_id(call: &Call<'_>) -> Result<Arc<str>, CallError> {
    let Owner(written) = call.arg(0)?;
    if is_player_id(&written) {
        return Ok(written);
    }
    let id = call.state().account(&written).map(|account| account.id);
    id.ok_or_else(|| {
        let cause = format!("must be a Player or a player's id of 17 digits, not {written:?}");
        call.bad(0, &cause)
    })
}

fn name_or_id(call: &Call<'_>, id: &str) -> String {
    let state = call.state();
    let account = state.account(id);
    account.map_or(id, |account| account.name).to_owned()
}

fn check_seconds(seconds: Option<f64>) -> Result<Option<f64>, String> {
    match seconds {
        Some(seconds) if seconds <= 0.0 || seconds > MAX_SECONDS => Err(format!(
            "must be above 0 and at most 1,000 years, not {seconds}; leave it out to mean for good"
        )),
        _ => Ok(seconds),
    }
}

fn ban(call: &Call<'_>) -> Result<(), CallError> {
    let id = player_id(call)?;
    let reason: Option<String> = call.arg(1)?;
    let seconds = check_seconds(call.arg(2)?).map_err(|cause| call.bad(2, &cause))?;
    let ban = Ban {
        name: &name_or_id(call, &id),
        reason: &access::shortened(reason.as_deref().unwrap_or(NO_REASON)),
        term: Term {
            until: seconds.map(|seconds| call.host.now() + seconds),
            payer: Some(&call.vm.name),
        },
    };
    make_room(call, ban_key(&id).len() + ban.record().bytes(), 0)?;
    call.act(|world| access::ban(call.host, world, Actor::Mod(call.vm), &id, &ban))
}

fn change(call: &Call<'_>, kind: Kind) -> Result<bool, CallError> {
    let id = player_id(call)?;
    let name = call.name(1)?.trim().to_lowercase();
    let seconds = check_seconds(call.options(2, &["seconds"])?.get("seconds")?)
        .map_err(|cause| call.bad(2, &format!("field `seconds` {cause}")))?;
    let rank = Rank {
        id: &id,
        kind,
        name: &name,
    };
    let now = call.host.now();
    let who = name_or_id(call, &id);
    let only_removes = !kind.gives() && seconds.is_none();
    // A group may have left the file since they joined it.
    if !only_removes || rank.opposite().seconds_left(&call.state(), now).is_none() {
        check_target(call, rank)?;
    }
    if seconds.is_some() && is_given_by_file(call, rank) {
        return Ok(false);
    }
    // `leave` and `revoke` come as a suspension and a denial, whose opposites they undo.
    let has_changed = if only_removes {
        call.edit(|state| rank.opposite().remove(state, now))?
    } else {
        let term = Term {
            until: seconds,
            payer: Some(&call.vm.name),
        };
        make_room(call, rank.key().len() + term.record([]).bytes(), 0)?;
        call.edit(|state| rank.add(state, seconds, term.payer, now))??
    };
    if has_changed {
        let deed = match kind {
            Kind::Denial if only_removes => format!("revoked {name} from {who}"),
            _ => rank.deed(&who) + &access::length(seconds),
        };
        let actor = Actor::Mod(call.vm);
        call.host.log_deed(&call.state(), actor, &deed);
    }
    Ok(has_changed)
}

/// Whether `permissions.toml` gives it for good, so that more time would be worth nothing.
fn is_given_by_file(call: &Call<'_>, rank: Rank<'_>) -> bool {
    let withheld = rank.opposite().seconds_left(&call.state(), call.host.now());
    let permissions = call.host.settings.permissions.borrow();
    let nothing_else = Extras::default();
    let standing = permissions.of_player(rank.id, &nothing_else);
    match rank.kind {
        _ if withheld.is_some() => false,
        Kind::Group => standing.groups().contains(&rank.name),
        Kind::Grant => standing.decide(rank.name) == Some(true),
        Kind::Suspension | Kind::Denial => false,
    }
}

fn check_target(call: &Call<'_>, rank: Rank<'_>) -> Result<(), CallError> {
    if !rank.kind.is_about_a_group() {
        return check_permission(rank.name)
            .map_err(|cause| call.bad(1, &format!("is wrong: {cause}")));
    }
    let permissions = call.host.settings.permissions.borrow();
    if permissions.has_group(rank.name) {
        return Ok(());
    }
    let hint = did_you_mean(rank.name, permissions.group_names());
    let cause = format!("is wrong: permissions.toml has no [groups.{}]", rank.name);
    Err(call.bad(1, &(cause + &hint)))
}

fn remaining(call: &Call<'_>) -> Result<Option<f64>, CallError> {
    let id = player_id(call)?;
    let name = call.name(1)?.trim().to_lowercase();
    Ok([Kind::Group, Kind::Grant].into_iter().find_map(|kind| {
        let rank = Rank {
            id: &id,
            kind,
            name: &name,
        };
        rank.seconds_left(&call.state(), call.host.now())
    }))
}
