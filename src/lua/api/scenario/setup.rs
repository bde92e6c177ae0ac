//! What a scenario sets up: content, rules, mods, and the replies of the outside world.

use std::sync::Arc;

use mlua::MultiValue;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{between_ticks, harness};
use crate::content::Layer;
use crate::lua::access;
use crate::lua::api::call::{Call, CallError};
use crate::lua::api::declare::Class;
use crate::services::config::to_toml;
use crate::services::http::Response;
use crate::services::json;
use crate::services::permissions::Permissions;
use crate::services::service::Reply;
use crate::services::source::{MANIFEST, ModSource};
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::layout::Layout;
use crate::toml_file;

pub(super) fn declare(sim: &mut Class) {
    sim.add(
        "define(content: table)",
        "Adds content, in the shape of a content file.",
        |call| {
            let layer = Layer::from_table("sim:define", call.toml(0)?)
                .map_err(|problem| problem.to_string())?;
            let content = call
                .state()
                .content
                .extended(&layer)
                .map_err(|problem| problem.to_string())?;
            call.host.sources.defined.borrow_mut().push(layer);
            call.edit(|state| state.set_content(content))
        },
    )
    .add(
        "configure(rules: table)",
        "Changes some of the `[rules]`.",
        |call| {
            let rules = amended(call, "sim:configure", call.state().rules())?;
            call.edit(|state| state.set_rules(rules))
        },
    )
    .add(
        "limits(limits: table)",
        "Changes some of the `[limits]`. Raise `time_ms` so that a heavy mod's test does not \
         depend on the machine.",
        |call| {
            call.host
                .settings
                .limits
                .set(amended(call, "sim:limits", &call.limits())?);
            Ok(())
        },
    )
    .add(
        "layout(world: table)",
        "Replaces the layout, in the shape of `world.toml`.",
        |call| {
            let table = call.toml(0)?;
            let layout: Layout = toml_file::from_table("sim:layout", table.clone())
                .map_err(|problem| problem.to_string())?;
            if let Some(problem) =
                Layout::unknown_assets("sim:layout".as_ref(), "", &table, &call.state().content)
                    .first()
            {
                return Err(problem.to_string().into());
            }
            call.act(|world| call.host.set_layout(world, layout))
        },
    )
    .add(
        "permissions(permissions: table)",
        "Replaces the permissions, in the shape of `permissions.toml`.",
        |call| {
            call.host.settings.permissions.replace(
                Permissions::parse(&call.toml(0)?.to_string())
                    .map_err(|problem| problem.message)?,
            );
            Ok(())
        },
    )
    .add(
        "grant(player: Player, permission: string)",
        "Gives a player a permission.",
        |call| {
            let name = call
                .arg(0)
                .map(|id: PlayerId| call.state().player_name(id))?;
            Ok(access::grant(call.host, &name, &call.name(1)?)?)
        },
    )
    .variadic(
        "loadMod(name: string, options?: ModOptions): boolean, string?",
        "Loads a mod and what it depends on, or hot-reloads it. Returns `true`, or `false` and \
         why.",
        load_mod,
    )
    .add("unloadMod(name: string)", "Removes a mod.", |call| {
        let name = call.name(0)?;
        call.host
            .find_mod(&name)
            .ok_or_else(|| call.bad(0, "is not a loaded mod"))?;
        call.host.want(&name, None);
        between_ticks(call, |world, _| call.host.settle(world))
    })
    .add(
        "setTime(unixSeconds: number)",
        "Sets the real time that `os.time` and `os.date` see. It starts at 2026-01-01 12:00 UTC, \
         and `advance` moves it on.",
        |call| {
            call.host.settings.real_time.set(call.amount(0)?);
            Ok(())
        },
    )
    .add(
        "http(urlPrefix: string, response?: { status?: integer, body?: string|table, headers?: \
         table<string, string>, error?: string })",
        "Sets the reply to requests for such URLs. A reply arrives on the next tick.",
        |call| {
            let options = call.options(1, &["status", "body", "headers", "error"])?;
            let body = match options.data.field("body") {
                data @ (Data::Map(_) | Data::List(_)) => json::encode(data)?.into_bytes(),
                Data::Bytes(bytes) => bytes.clone(),
                _ => options
                    .get::<String>("body")?
                    .unwrap_or_default()
                    .into_bytes(),
            };
            let headers = strings(&options.data, "headers")?
                .into_iter()
                .map(|(name, value)| (name.to_lowercase(), value))
                .collect();
            let response = Response::new(options.get("status")?.unwrap_or(200), headers, body);
            let reply = Reply::Http(options.get("error")?.map_or(Ok(response), Err));
            harness(call)?.stubs.add(call.arg(0)?, reply);
            Ok(())
        },
    );
}

/// Settings with the keys of argument 0 in place of their own.
fn amended<T: Serialize + DeserializeOwned>(
    call: &Call<'_>,
    label: &str,
    settings: &T,
) -> Result<T, CallError> {
    let mut table = toml::Table::try_from(settings).map_err(|error| error.to_string())?;
    table.extend(call.toml(0)?);
    toml_file::from_table(label, table).map_err(|problem| problem.to_string().into())
}

/// The entries of the option `name`, a table of strings by name.
fn strings<'a>(options: &'a Data, name: &str) -> Result<Vec<(&'a str, String)>, String> {
    let wrong = |value: &Data| format!("`{name}` {}", value.mismatch("a table of strings by name"));
    let entries = match options.field(name) {
        Data::Map(entries) => &entries[..],
        Data::List(items) if items.is_empty() => &[],
        Data::Nil => &[],
        other => return Err(wrong(other)),
    };
    let mut strings = Vec::new();
    for (key, value) in entries {
        let text = match value {
            Data::Text(text) => text.to_string(),
            Data::Bytes(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            Data::Number(_) | Data::Bool(_) => value.to_string(),
            other => return Err(wrong(other)),
        };
        strings.push((key.as_str().ok_or_else(|| wrong(key))?, text));
    }
    Ok(strings)
}

fn load_mod(call: &Call<'_>) -> Result<MultiValue, CallError> {
    let name = call.name(0)?;
    let options = call.options(1, &["source", "manifest", "config", "files"])?;
    let harness = harness(call)?;
    let as_file = |field: &str| match options.data.field(field) {
        Data::Nil => Ok(None),
        Data::Text(text) => Ok(Some(text.to_string())),
        table => to_toml(table)
            .map(|table| Some(table.to_string()))
            .map_err(|cause| call.bad(1, &format!("field `{field}` {cause}"))),
    };
    let loaded = || call.host.find_mod(&name)?.source();
    let mut source = match options.get::<String>("source")? {
        Some(script) => ModSource::from_script(&name, &script),
        None => match harness
            .stage
            .find_mod(&name)
            .or_else(|cause| loaded().ok_or(cause))
        {
            Ok(found) => ModSource::clone(&found),
            Err(cause) => return call.values(&[Data::Bool(false), Data::text(cause)]),
        },
    };
    let manifest = as_file("manifest")?;
    for (path, text) in strings(&options.data, "files")?
        .into_iter()
        .chain(manifest.map(|text| (MANIFEST, text)))
    {
        source = source.with_file(path, &text);
    }
    if let Some(config) = as_file("config")? {
        source = source.with_config(&config);
    }
    match between_ticks(call, |world, harness| {
        call.host
            .load_with_dependencies(world, Arc::new(source), &*harness.stage)
    })? {
        Ok(()) => call.values(&[Data::Bool(true)]),
        Err(problem) => call.values(&[Data::Bool(false), Data::text(problem.to_string())]),
    }
}
