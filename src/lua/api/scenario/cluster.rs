//! The part of `sim` that stands in for other servers and their database.

use crate::lua::api::call::{Call, CallError};
use crate::lua::api::cluster::{name, portable};
use crate::lua::api::declare::{Api, Style};
use crate::services::cluster::{Peer, check_name};
use crate::sim::cluster::{Handler, Letter, values_of};
use crate::sim::data::Data;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Scenario, "Sim", "")
        .add(
            "cluster(options: ClusterOptions)",
            "Sets up the cluster that mods see. What is left out stays as it is.",
            configure,
        )
        .add(
            "clusterSend(from: string, mod: string, name: string, data?: any)",
            "Sends a mod's message as the server `from` would. It arrives on the next tick.",
            send,
        )
        .add(
            "clusterSent(): { mod: string, server: string, name: string, data: any }[]",
            "Takes the messages that mods have sent to the other servers.",
            |call| {
                let sent = call.host.cluster.sent.take();
                let mut world = call.host.slot.borrow_mut();
                let unpack = |message| world.unpack_assets(message);
                Ok(sent.iter().map(unpack).collect::<Vec<_>>())
            },
        )
        .add(
            "clusterGet(mod: string, key: string): any",
            "A mod's value, as another server would read it.",
            |call| {
                let owner = call.name(0)?.to_lowercase();
                let value = call.state().value_inside(&owner, &name(call, 1)?);
                Ok(Some(call.host.slot.borrow_mut().unpack_assets(&value)))
            },
        )
        .add(
            "clusterSet(mod: string, key: string, value: any)",
            "Sets a mod's value, as another server would.",
            |call| {
                let space = values_of(&call.name(0)?.to_lowercase());
                let key = name(call, 1)?;
                let value = portable(call, 2, call.data(2)?)?;
                call.edit(|state| state.mod_data.set(&space, &key, value))
            },
        );
    api.class(Style::Record, "ClusterOptions", "A cluster for a scenario.")
        .describe("name?: string", "This server's name; at first `local`.")
        .describe(
            "servers?: (string|{ name: string, players?: integer, online?: boolean })[]",
            "The other servers.",
        )
        .describe(
            "away?: boolean",
            "While the database is away, writes wait and reads get an error.",
        )
        .describe("queue?: integer", "As in `modgrove.toml`.");
}

fn configure(call: &Call<'_>) -> Result<(), CallError> {
    let options = call.options(0, &["name", "servers", "away", "queue"])?;
    let cluster = &call.host.cluster;
    if let Some(name) = options.get::<String>("name")? {
        check_name(&name).map_err(|cause| call.bad(0, &format!("field `name` {cause}")))?;
        cluster.name.replace(name);
    }
    if *options.data.field("servers") != Data::Nil {
        let peers: Result<_, _> = options.list("servers").iter().map(peer).collect();
        let peers = peers.map_err(|cause| call.bad(0, &format!("has a server that {cause}")))?;
        cluster.peers.replace(peers);
    }
    if let Some(queue) = options.get("queue")? {
        cluster.queue.set(queue);
    }
    let Some(is_away) = options.get::<bool>("away")? else {
        return Ok(());
    };
    cluster.is_away.set(is_away);
    call.edit(|state| {
        if is_away {
            return state.set_membership(Some("scenario"), &[]);
        }
        state.set_membership(None, &[]);
        for write in state.confirm_writes(u64::MAX) {
            cluster.apply_inside(state, &write);
        }
    })
}

fn peer(entry: &Data) -> Result<Peer, String> {
    if entry.as_str().is_none() {
        entry.expect_fields(&["name", "players", "online"])?;
    }
    let name = entry.as_str().or(entry.field("name").as_str());
    let name = name.unwrap_or_default().to_owned();
    check_name(&name).map_err(|cause| format!("needs a name, which {cause}"))?;
    let players = match entry.field("players") {
        Data::Nil => 0,
        Data::Number(players) => *players as u32,
        other => {
            return Err(format!(
                "has `players`, which {}",
                other.mismatch("a number")
            ));
        }
    };
    Ok(Peer {
        name,
        players,
        online: *entry.field("online") != Data::Bool(false),
    })
}

fn send(call: &Call<'_>) -> Result<(), CallError> {
    let result = Letter::result(&call.name(0)?, Data::Nil, None);
    let owner = call.name(1)?.to_lowercase();
    let handler = Handler {
        name: name(call, 2)?,
        data: portable(call, 3, call.data(3)?)?,
    };
    call.edit(|state| state.post_inside(&owner, handler, result))
}
