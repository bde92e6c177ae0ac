//! Letting players in, putting them out, and what they may do.

mod addresses;
mod answers;

use std::cell::RefCell;
use std::net::IpAddr;

use glam::Vec3;

use self::addresses::Addresses;
use self::answers::{Answers, Basis};
use super::{Host, Level, Report, Vm};
use crate::services::bans::{self, Ban};
use crate::services::duration;
use crate::services::permissions::{Edit, Standing};
use crate::services::ranks;
use crate::sim::World;
use crate::sim::ids::PlayerId;
use crate::sim::player::{Arrival, account_of};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::server_data::ban_key;
use crate::sim::state::State;

pub(crate) const MAX_REASON_CHARS: usize = 500;
/// Moderators who lack this permission cannot act on those who have it.
const IMMUNITY: &str = "admin.immune";

/// What the host knows that is not saved.
#[derive(Default)]
pub(crate) struct Access {
    pub(crate) addresses: RefCell<Addresses>,
    /// Who gives the commands that no player gives, unless it is the console. Only the log sees it.
    pub(crate) operator: RefCell<Option<String>>,
    answers: RefCell<Answers>,
    /// The key that the search for ended bans and ranks has come to.
    swept_to: RefCell<String>,
}

/// Who moderates.
#[derive(Clone, Copy)]
pub(crate) enum Actor<'a> {
    Operator,
    Player(PlayerId),
    Mod(&'a Vm),
}

/// A player cannot moderate one who stands higher.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Seniority {
    Ordinary,
    Immune,
    Admin,
}

impl Host {
    /// Real time, in seconds since 1970. Bans and ranks follow it, so they run out while the server
    /// is down too.
    pub(crate) fn now(&self) -> f64 {
        self.settings.real_time.get()
    }

    /// Reads what `permissions.toml` and the saved ranks say of the player with this id.
    pub(crate) fn with_standing<R>(
        &self,
        state: &State,
        id: &str,
        read: impl FnOnce(&Standing<'_>) -> R,
    ) -> R {
        let extras = ranks::extras(state, id, self.now());
        read(&self.settings.permissions.borrow().of_player(id, &extras))
    }

    /// The rules decide. Where they are silent, only an admin may.
    pub(crate) fn permits(&self, state: &State, id: &str, permission: &str) -> bool {
        self.with_standing(state, id, |standing| standing.decide(permission))
            .unwrap_or_else(|| is_admin(state, id))
    }

    /// The same, for a player who is online.
    pub(crate) fn can(&self, state: &State, player: PlayerId, permission: &str) -> bool {
        let Some(row) = state.player(player) else {
            return false;
        };
        let basis = Basis {
            file: self.settings.permissions.borrow().edition(),
            ranks: state.mod_data.ranks_edition(),
            now: self.now(),
        };
        let decide =
            || self.with_standing(state, &row.account, |standing| standing.decide(permission));
        let mut answers = self.access.answers.borrow_mut();
        let answer = answers.get_or(basis, player, permission, decide);
        answer.unwrap_or(row.admin)
    }

    pub(crate) fn seniority(&self, state: &State, id: &str) -> Seniority {
        if is_admin(state, id) || self.permits(state, id, "*") {
            Seniority::Admin
        } else if self.permits(state, id, IMMUNITY) {
            Seniority::Immune
        } else {
            Seniority::Ordinary
        }
    }

    /// What to tell a player who comes from a banned address. Those with immunity pass.
    pub(crate) fn address_ban(&self, state: &State, name: &str, from: IpAddr) -> Option<String> {
        let (_, ban) = bans::covering(state, from, self.now())?;
        let is_spared = self.seniority(state, &account_of(name)) > Seniority::Ordinary;
        (!is_spared).then(|| ban.message(self.now()))
    }

    /// Logs a moderation action. `deed` goes on from the actor's name: `kicked Ana`.
    pub(crate) fn log_deed(&self, state: &State, actor: Actor<'_>, deed: &str) {
        let who = match actor {
            // A scenario would show the line as if its author had printed it.
            Actor::Mod(vm) if vm.is_test() => return,
            Actor::Mod(vm) => return self.log_from(state, vm, Level::Info, deed),
            Actor::Player(player) => state.player_name(player),
            Actor::Operator => {
                let operator = self.access.operator.borrow().clone();
                operator.unwrap_or_else(|| "the console".into())
            }
        };
        self.log(Level::Info, "moderation", format!("{who} {deed}"));
    }

    /// Deletes a few of the bans and ranks that have ended. They count for nothing meanwhile.
    pub(super) fn sweep_ended(&self, state: &mut State) {
        state.sweep_server_values(&mut self.access.swept_to.borrow_mut(), self.now());
    }
}

pub(crate) fn is_admin(state: &State, id: &str) -> bool {
    let player = state.find_account(id).and_then(|id| state.players.get(id));
    player.is_some_and(|player| player.admin)
}

/// Brings a player online, unless they are banned.
pub(crate) fn join(
    host: &Host,
    world: &mut World,
    name: &str,
    locale: &str,
    position: Option<Vec3>,
) -> Result<PlayerId, Refusal> {
    let arrival = Arrival {
        name,
        locale,
        position,
        holds_name: false,
    };
    admit(host, world, arrival)
}

pub(crate) fn admit(
    host: &Host,
    world: &mut World,
    mut arrival: Arrival<'_>,
) -> Result<PlayerId, Refusal> {
    let id = account_of(arrival.name);
    let check_ban = |state: &State| match bans::on_player(state, &id, host.now()) {
        Some(ban) => Err(Code::Invalid.because(ban.message(host.now()))),
        None => Ok(()),
    };
    check_ban(world)?;
    // A name in `permissions.toml` is spared the stricter rules for new names.
    arrival.holds_name |= host.settings.permissions.borrow().mentions(arrival.name);
    world.ask_to_join(&arrival)?;
    // A handler may have banned them.
    check_ban(world)?;
    world.bring_online(&arrival)
}

/// Takes a player offline, and has their connection closed.
pub(crate) fn disconnect(host: &Host, world: &mut World, player: PlayerId, message: String) {
    host.report(Report::Kicked {
        player,
        reason: message,
    });
    world.leave(player);
}

pub(crate) fn kick(
    host: &Host,
    world: &mut World,
    actor: Actor<'_>,
    player: PlayerId,
    reason: Option<&str>,
) {
    let reason = reason.map(shortened);
    let name = world.player_name(player);
    let deed = match &reason {
        Some(reason) => format!("kicked {name}: {reason}"),
        None => format!("kicked {name}"),
    };
    host.log_deed(world, actor, &deed);
    let message = reason.unwrap_or_else(|| "You were kicked.".into());
    disconnect(host, world, player, message);
}

/// Replaces any earlier ban on the player with this id, and takes them offline.
pub(crate) fn ban(host: &Host, world: &mut World, actor: Actor<'_>, id: &str, ban: &Ban<'_>) {
    world.set_server_value(&ban_key(id), ban.record());
    let length = length(ban.term.until.map(|until| until - host.now()));
    let deed = format!("banned {}{length}: {}", ban.name, ban.reason);
    host.log_deed(world, actor, &deed);
    if let Some(player) = world.find_player(id) {
        disconnect(host, world, player, ban.message(host.now()));
    }
}

/// Returns whether the player with this id was banned.
pub(crate) fn unban(host: &Host, state: &mut State, actor: Actor<'_>, id: &str) -> bool {
    let Some(ban) = bans::on_player(state, id, host.now()) else {
        return false;
    };
    host.log_deed(state, actor, &format!("unbanned {}", ban.name));
    state.set_server_value(&ban_key(id), Default::default());
    true
}

/// ` for 1d12h`, or nothing for what never ends.
pub(crate) fn length(seconds: Option<f64>) -> String {
    match seconds {
        Some(seconds) if seconds.is_finite() => format!(" for {}", duration::show(seconds)),
        _ => String::new(),
    }
}

pub(crate) fn shortened(reason: &str) -> String {
    reason.chars().take(MAX_REASON_CHARS).collect()
}

pub(crate) fn grant(host: &Host, player: &str, permission: &str) -> Result<(), String> {
    let change = Edit {
        section: "players",
        holder: player,
        list: "permissions",
        remove: &[&format!("-{permission}")],
        add: Some(permission),
    };
    edit(host, &change)
}

/// Changes `permissions.toml`.
pub(crate) fn edit(host: &Host, edit: &Edit<'_>) -> Result<(), String> {
    let edited = host.settings.permissions.borrow().edited(edit)?;
    host.report(Report::Permissions(edited.text().to_owned()));
    host.settings.permissions.replace(edited);
    Ok(())
}
