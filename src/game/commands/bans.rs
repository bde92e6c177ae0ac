//! Keeping players out, by name or by address.

use super::access::valid_name;
use super::{Context, Entry};
use crate::lua::access::{self, Seniority};
use crate::lua::commands::similar_name;
use crate::services::bans::{self, Ban, NO_REASON, Network};
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::player::{account_of, id_for};
use crate::sim::server_data::Term;

const MAX_LISTED: usize = 200;

pub(super) const COMMANDS: &[Entry] = &[
    (
        "ban player:name duration:duration? reason:text?",
        "Keeps a player out, online or not, for good or for a time such as 1d12h",
        ban,
    ),
    (
        "banip player|address:name duration:duration? reason:text?",
        "Bans a player and their address, or an address, or a range such as 203.0.113.0/24",
        ban_address,
    ),
    (
        "unban player|address:name",
        "Lets a player or an address in again",
        unban,
    ),
    (
        "bans containing:text?",
        "Lists the bans, or those with some text in them",
        list,
    ),
];

/// How long a ban lasts, and why.
struct Sentence {
    seconds: Option<f64>,
    until: Option<f64>,
    reason: String,
}

impl Sentence {
    fn read(context: &Context<'_>) -> Result<Sentence, String> {
        let seconds: Option<f64> = context.args.get("duration", context.world)?;
        if seconds == Some(0.0) {
            return Err("A ban must last longer than that; `kick` takes a player offline.".into());
        }
        Ok(Sentence {
            seconds,
            until: seconds.map(|seconds| context.host.now() + seconds),
            reason: access::shortened(context.args.word("reason").unwrap_or(NO_REASON)),
        })
    }

    fn on<'a>(&'a self, name: &'a str) -> Ban<'a> {
        let term = Term {
            until: self.until,
            payer: None,
        };
        Ban {
            name,
            reason: &self.reason,
            term,
        }
    }

    /// For the answer. A reason that starts with a number may be a mistyped duration.
    fn length(&self) -> String {
        let unsigned = self.reason.trim_start_matches(['-', '−', '+', '~', '.']);
        if self.seconds.is_none() && unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            return " for good (a duration is written like 1d12h)".into();
        }
        access::length(self.seconds)
    }
}

fn ban(context: &mut Context<'_>) -> Result<String, String> {
    let written = context.args.word("player").unwrap_or_default();
    if Network::parse(written).is_some() {
        return Err(format!("{written} is an address, so write `banip`."));
    }
    let name = valid_name(context, "player")?;
    let sentence = Sentence::read(context)?;
    let id = account_of(&name);
    let now = context.host.now();
    let earlier = bans::on_player(context.world, &id, now).map(|ban| ban.summary(now));
    let has_joined = context.world.account(&id).is_some();
    // A misspelt name would be banned in vain, while the player who was meant stays.
    if !has_joined
        && earlier.is_none()
        && !context.args.is_quoted("player")
        && let Some(similar) = similar_name(context.world, &name)
    {
        return Err(format!(
            "Nobody called {name} has joined; did you mean \"{similar}\"? Nothing changed. \
             To keep the name {name} out, write it in quotes."
        ));
    }
    let actor = context.actor();
    access::ban(context.host, context.world, actor, &id, &sentence.on(&name));
    let length = sentence.length();
    Ok(match earlier {
        Some(earlier) => format!("Banned {name}{length}, in place of the ban for: {earlier}"),
        None if has_joined => format!("Banned {name}{length}."),
        None => format!("Nobody called {name} has joined. The name is now kept out{length}."),
    })
}

fn ban_address(context: &mut Context<'_>) -> Result<String, String> {
    let sentence = Sentence::read(context)?;
    let written = context.args.word("player|address").unwrap_or_default();
    let (network, name) = match Network::parse(written) {
        Some(network) => (network, ""),
        None => (network_of(context, written)?, written),
    };
    let host = context.host;
    let is_there = |&player: &PlayerId| {
        let mut addresses = host.access.addresses.borrow_mut();
        addresses.is_within(player, network)
    };
    let present: Vec<PlayerId> = context.world.online_players().filter(is_there).collect();
    let ban = sentence.on(name);
    let world = &mut *context.world;
    let (immune, affected): (Vec<_>, Vec<_>) = present.into_iter().partition(|&player| {
        let id = account_of(&world.player_name(player));
        host.seniority(world, &id) > Seniority::Ordinary
    });
    if context.player.is_some_and(|own| affected.contains(&own)) {
        return Err("That would ban your own address; nothing changed.".into());
    }
    world.set_server_value(&network.ban_key(), ban.record());
    let length = access::length(sentence.seconds);
    context.log(&format!("banned {network}{length}: {}", ban.reason));
    let mut answer = format!("Banned {network}{}.", sentence.length());
    if !name.is_empty() {
        let actor = context.actor();
        access::ban(host, context.world, actor, &account_of(name), &ban);
        answer = format!("Banned {name} and {network}{}.", sentence.length());
    }
    // The ban by name may have taken one of them offline already.
    let online = |players: Vec<PlayerId>| -> Vec<(PlayerId, String)> {
        let named = |id| Some((id, context.world.player(id)?.name.clone()));
        players.into_iter().filter_map(named).collect()
    };
    let immune = online(immune);
    for (player, name) in online(affected) {
        context.log(&format!("kicked {name}, who is at {network}"));
        access::disconnect(host, context.world, player, ban.message(host.now()));
        answer += &format!("\nKicked {name}, who is there.");
    }
    for (_, name) in immune {
        answer += &format!("\n{name} is there too, and is immune.");
    }
    Ok(answer)
}

fn network_of(context: &Context<'_>, name: &str) -> Result<Network, String> {
    let Some(player) = context.world.find_account(name) else {
        let hint = similar_name(context.world, name).map_or(".".into(), |similar| {
            format!("; did you mean \"{similar}\"?")
        });
        return Err(format!("That is neither a player nor an address{hint}"));
    };
    let address = context.host.access.addresses.borrow_mut().of(player);
    address.map(Network::around).ok_or_else(|| {
        format!(
            "{name} has not connected since the server started; nothing changed. \
             The log has their earlier addresses, and `ban` keeps the name out."
        )
    })
}

fn unban(context: &mut Context<'_>) -> Result<String, String> {
    let written = context.args.word("player|address").unwrap_or_default();
    let written = written.to_owned();
    if let Some(network) = Network::parse(&written) {
        return unban_address(context, network);
    }
    let now = context.host.now();
    let id = id_for(&written);
    let networks: Vec<Network> = bans::on_networks(context.world, now)
        // `banip NAME` left the name on the address's ban, so that both are lifted here.
        .filter(|(_, ban)| account_of(ban.name) == id && !ban.name.is_empty())
        .map(|(network, _)| network)
        .collect();
    let actor = context.actor();
    let was_banned = access::unban(context.host, context.world, actor, &id);
    if !was_banned && networks.is_empty() {
        return Err(format!("{written} is not banned."));
    }
    let mut answer = format!("{written} may join again.");
    for network in networks {
        answer += &format!("\n{}", unban_address(context, network)?);
    }
    Ok(answer)
}

fn unban_address(context: &mut Context<'_>, network: Network) -> Result<String, String> {
    let now = context.host.now();
    let was_banned = bans::on_network(context.world, network, now).is_some();
    if was_banned {
        let key = network.ban_key();
        context.world.set_server_value(&key, Data::Nil);
        context.log(&format!("unbanned {network}"));
    }
    let wider = bans::on_networks(context.world, now).find(|(other, _)| other.covers(network));
    match (was_banned, wider) {
        (true, None) => Ok(format!("{network} is no longer banned.")),
        (true, Some((wider, _))) => Ok(format!(
            "The ban on {network} is lifted, but the one on {wider} still covers it."
        )),
        (false, None) => Err(format!("{network} is not banned.")),
        (false, Some((wider, _))) => Err(format!(
            "The ban that covers {network} is on {wider}; nothing changed."
        )),
    }
}

fn list(context: &mut Context<'_>) -> Result<String, String> {
    let now = context.host.now();
    let wanted = context.args.word("containing").map(str::to_lowercase);
    let of_players = bans::on_players(context.world, now)
        .map(|ban| format!("{}: {}", ban.name, ban.summary(now)));
    let of_networks = bans::on_networks(context.world, now).map(|(network, ban)| match ban.name {
        "" => format!("{network}: {}", ban.summary(now)),
        name => format!("{network} ({name}): {}", ban.summary(now)),
    });
    let mut matching = of_players.chain(of_networks).filter(|line| match &wanted {
        Some(wanted) => line.to_lowercase().contains(wanted),
        None => true,
    });
    let mut lines: Vec<String> = matching.by_ref().take(MAX_LISTED).collect();
    match matching.count() {
        0 => {}
        more => lines.push(format!(
            "… and {more} more; `bans <text>` narrows the list."
        )),
    }
    Ok(match (lines.is_empty(), wanted) {
        (true, None) => "Nobody is banned.".into(),
        (true, Some(_)) => "No ban has that in it.".into(),
        (false, _) => lines.join("\n"),
    })
}
