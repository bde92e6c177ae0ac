//! `cluster`

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use super::storage::make_room;
use crate::lua::report::Level;
use crate::services::cluster::{AWAY, ClusterRead, check_name, top_rows};
use crate::services::limits::KIB;
use crate::services::service::{Reply, Service, ServiceReply};
use crate::sim::cluster::{Handler, MAX_NUMBER, Write, values_of};
use crate::sim::data::Data;
use crate::text::did_you_mean;

/// The size of one value, or of one handler's data.
const MAX_KIB: usize = 256;
const MAX_TOP_ROWS: f64 = 1000.0;
/// What a write costs a mod, so that a loop of them runs out of steps before it runs out of time.
const WRITE_STEPS: i64 = 20;

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Global,
        "cluster",
        "Values and messages that several servers share. A write is saved with the world and \
         then applied exactly once. Without a database, the cluster is this one server.",
    )
    .add("name: string", "This server's name.", |call| {
        Ok(call.host.cluster.name.borrow().clone())
    })
    .add(
        "servers(): ClusterServer[]",
        "Every server, this one included, by name.",
        servers,
    )
    .add(
        "on(name: string, run: fun(data: any, result: ClusterResult))",
        "Says what a named handler does. What comes for it waits through reloads and restarts, \
         until there is a definition.",
        define,
    )
    .add(
        "send(server: string, name: string, data?: any)",
        "Runs this mod's handler on that server, exactly once and in order. `\"*\"` is every \
         other server.",
        send,
    )
    .add(
        "add(key: string, n: number, options?: { min?: number, done?: string, data?: any })",
        "Adds to one of the mod's numbers, which starts at 0, unless the sum would be below \
         `min`. The handler `done` gets `data` and the result, exactly once.",
        add,
    )
    .add(
        "set(key: string, value: any, options?: { done?: string, data?: any })",
        "Stores one of the mod's values for all servers. Nil deletes.",
        set,
    )
    .add(
        "get(key: string, done: fun(value: any, error: string?))",
        "Reads a value, after the mod's earlier writes. The callback runs in a later tick, \
         unless the mod has reloaded by then.",
        |call| read(call, name(call, 0)?, None, 1),
    )
    .add(
        "top(prefix: string, n: integer, done: fun(rows: ClusterRow[]?, error: string?))",
        "Reads the `n` highest numbers under a prefix, up to 1,000.",
        top,
    );
    api.class(Style::Record, "ClusterServer", "A server of the cluster.")
        .describe("name: string", "Its name.")
        .describe("players: integer", "How many are online there.")
        .describe("online: boolean", "Whether it can be reached now.");
    api.class(Style::Record, "ClusterRow", "One of the highest numbers.")
        .describe("key: string", "Its whole key.")
        .describe("value: number", "The number.");
    api.class(
        Style::Record,
        "ClusterResult",
        "Where a message is from, or how a write ended.",
    )
    .describe("from: string", "The server that sent or wrote it.")
    .describe("ok: boolean", "False if an `add` changed nothing.")
    .describe("value?: any", "The key's value after the write.")
    .describe(
        "error?: \"below_min\"|\"not_a_number\"|\"too_large\"",
        "Why it is not ok.",
    );
}

fn servers(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    let mut rows = Vec::new();
    for server in call.host.cluster.servers(&call.state()) {
        rows.push(Data::record([
            ("name", Data::text(server.name)),
            ("players", Data::Number(server.players.into())),
            ("online", Data::Bool(server.online)),
        ]));
    }
    Ok(rows)
}

fn define(call: &Call<'_>) -> Result<(), CallError> {
    let name = name(call, 0)?;
    call.registering()?;
    let callback = call.callback(1, &format!("cluster {name}"))?;
    let mut mail = call.host.cluster.mail.borrow_mut();
    mail.note_handler(&call.vm.name, &name);
    let mut registry = call.vm.registry.borrow_mut();
    registry.cluster_handlers.insert(name, callback);
    Ok(())
}

fn send(call: &Call<'_>) -> Result<(), CallError> {
    let to = call.name(0)?;
    if to != "*" {
        check_recipient(call, &to)?;
    }
    let handler = Handler {
        name: name(call, 1)?,
        data: portable(call, 2, call.data(2)?)?,
    };
    let owner = call.vm.name.to_string();
    write(call, &Write::Send { owner, to, handler })
}

fn check_recipient(call: &Call<'_>, to: &str) -> Result<(), CallError> {
    check_name(to).map_err(|cause| call.bad(0, &cause))?;
    let cluster = &call.host.cluster;
    if cluster.knows(to) {
        return Ok(());
    }
    let state = call.state();
    let servers = cluster.servers(&state);
    let hint = did_you_mean(to, servers.iter().map(|server| &server.name));
    if state.cluster_run().is_none() {
        let remedy = match call.host.roster.harness.borrow().as_ref() {
            Some(_) => "that sim:cluster has not named",
            None => "and this one has no database",
        };
        return Err(format!("send: {to:?} is another server {remedy}{hint}").into());
    }
    // While the database is away, the list of servers may be out of date.
    if !cluster.is_away.get() {
        let text = format!("a message waits for a server called {to:?} to join{hint}");
        call.host.log_from(&state, call.vm, Level::Warn, &text);
    }
    Ok(())
}

fn add(call: &Call<'_>) -> Result<(), CallError> {
    let key = name(call, 0)?;
    let amount: f64 = call.arg(1)?;
    if amount.is_nan() || amount.abs() > MAX_NUMBER {
        return Err(call.bad(1, "must be smaller than 2^53, to be added exactly"));
    }
    let done = done(call, &["min", "done", "data"])?;
    let min = call.options(2, &["min", "done", "data"])?.get("min")?;
    let addition = Write::Add {
        owner: call.vm.name.to_string(),
        key,
        amount,
        min,
        done,
    };
    write(call, &addition)
}

fn set(call: &Call<'_>) -> Result<(), CallError> {
    let setting = Write::Set {
        owner: call.vm.name.to_string(),
        key: name(call, 0)?,
        value: portable(call, 1, call.data(1)?)?,
        done: done(call, &["done", "data"])?,
    };
    write(call, &setting)
}

/// The handler that a write's options name.
fn done(call: &Call<'_>, known: &[&str]) -> Result<Option<Handler>, CallError> {
    // Looked at raw, since copying the options would refuse a function with a vaguer error.
    let given = call.raw(2).as_table();
    let function = given.and_then(|options| options.raw_get::<mlua::Function>("done").ok());
    if function.is_some() {
        let cause = "field `done` must be the name of a cluster.on handler, \
            since a function would not outlive a restart";
        return Err(call.bad(2, cause));
    }
    let options = call.options(2, known)?;
    let Some(name) = options.get::<String>("done")? else {
        return Ok(None);
    };
    if name.contains('\0') || !(1..=256).contains(&name.len()) {
        return Err(call.bad(2, "field `done` is not a handler's name"));
    }
    let registry = call.vm.registry.borrow();
    // At the top level, the definition may still follow further down the file.
    if !registry.cluster_handlers.contains_key(&name) && !call.host.calls.at_top_level.get() {
        let hint = did_you_mean(&name, registry.cluster_handlers.keys());
        let function = call.member.name;
        return Err(format!("{function}: call cluster.on({name:?}, …) first{hint}").into());
    }
    let data = portable(call, 2, options.data.field("data").clone())?;
    Ok(Some(Handler { name, data }))
}

fn write(call: &Call<'_>, write: &Write) -> Result<(), CallError> {
    let cluster = &call.host.cluster;
    let owner = &call.vm.name;
    let backlog = call.state().backlog(owner);
    let limit = cluster.queue.get();
    if backlog.count >= limit as usize {
        let function = call.member.name;
        return Err(format!(
            "{function}: too many writes are waiting, so this one was not made \
             (the limit is `queue = {limit}` under [cluster] in modgrove.toml)"
        )
        .into());
    }
    let is_deletion = matches!(
        write,
        Write::Set {
            value: Data::Nil,
            ..
        }
    );
    if !is_deletion
        && cluster
            .full_mods
            .borrow()
            .iter()
            .any(|name| **name == **owner)
    {
        let function = call.member.name;
        return Err(format!(
            "{function}: this mod's values and undelivered messages fill its room in the database, \
             so this write was not made (the limit is `database_mib` under [cluster] in modgrove.toml)"
        )
        .into());
    }
    let added = bytes_of(write);
    if added > 0 {
        let values = call.state().mod_data.bytes(&values_of(owner));
        make_room(call, values + backlog.bytes + added, 0)?;
    }
    call.vm.budget.charge(WRITE_STEPS, 0);
    cluster.write(&mut call.host.slot.borrow_mut(), write);
    Ok(())
}

/// What a write adds to the save. A mod that is over its limit may still delete.
fn bytes_of(write: &Write) -> usize {
    let data = write.handler().map_or(0, |handler| handler.data.bytes());
    data + match write {
        Write::Set {
            value: Data::Nil, ..
        } => 0,
        Write::Set { key, value, .. } => key.len() + value.bytes(),
        Write::Add { key, .. } => key.len(),
        _ => 0,
    }
}

fn top(call: &Call<'_>) -> Result<(), CallError> {
    let prefix = match call.arg::<String>(0)?.as_str() {
        "" => String::new(),
        _ => name(call, 0)?,
    };
    let count = call.amount(1)?;
    if count > MAX_TOP_ROWS {
        return Err(call.bad(1, &format!("must be at most {MAX_TOP_ROWS}")));
    }
    read(call, prefix, Some(count as u32), 2)
}

fn read(call: &Call<'_>, key: String, top: Option<u32>, done: usize) -> Result<(), CallError> {
    let callback = Some(call.callback(done, ClusterRead::NAME)?);
    let flaw = |cause: String| CallError::from(format!("{}: {cause}", call.member.name));
    let cluster = &call.host.cluster;
    let owner = call.vm.name.to_string();
    if call.state().cluster_run().is_some() && !cluster.is_away.get() {
        // A mod reads what it has written, so the read waits for any writes of its own.
        let after = match call.state().backlog(&owner).count {
            0 => 0,
            _ => call.state().last_cluster_number(),
        };
        let read = |_| ClusterRead {
            owner,
            key,
            top,
            after,
        };
        return call.host.ask(call.vm, callback, read).map_err(flaw);
    }

    // The answer is known here, but still comes in a later tick, as the database's would.
    let id = call.host.expect_reply(call.vm, callback).map_err(flaw)?;
    let mut world = call.host.slot.borrow_mut();
    let reply = Reply::Cluster(match top {
        _ if cluster.is_away.get() => Err(AWAY.to_owned()),
        Some(count) => {
            let space = values_of(&owner);
            let rows = world.mod_data.top(&space, &key, None, count as usize);
            Ok(top_rows(rows))
        }
        None => Ok(world.value_inside(&owner, &key)),
    });
    let mut replies = cluster.replies.borrow_mut();
    replies.push(ServiceReply { id, reply });
    Ok(())
}

/// A key or a handler's name, which the database keeps as text.
pub(super) fn name(call: &Call<'_>, index: usize) -> Result<String, CallError> {
    let name = call.name(index)?;
    if name.contains('\0') {
        return Err(call.bad(index, "cannot hold a zero byte"));
    }
    Ok(name)
}

/// Data that means the same on another server, which a handle does not.
pub(super) fn portable(call: &Call<'_>, index: usize, data: Data) -> Result<Data, CallError> {
    let data = call.state().pack_assets(data);
    if let Some(handle) = data.find_handle() {
        let what = call.state().describe(handle);
        let cause = format!("holds {what}, which only this world knows; pass its id or name");
        return Err(call.bad(index, &cause));
    }
    if data.bytes() > MAX_KIB * KIB {
        let cause = format!("is too large for the cluster, which takes {MAX_KIB} KiB");
        return Err(call.bad(index, &cause));
    }
    Ok(data)
}
