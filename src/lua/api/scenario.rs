//! `sim`: what a scenario can do that a mod cannot.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use mlua::MultiValue;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::call::{Call, CallError};
use super::declare::{Api, Class, Style};
use crate::content::Layer;
use crate::lua::harness::Harness;
use crate::lua::report::Report;
use crate::lua::{access, commands};
use crate::services::config::to_toml;
use crate::services::http::Response;
use crate::services::json;
use crate::services::permissions::Permissions;
use crate::services::service::{self, Reply};
use crate::services::source::{MANIFEST, ModSource};
use crate::sim::World;
use crate::sim::clock::{seconds, ticks_for};
use crate::sim::data::Data;
use crate::sim::geometry::Place;
use crate::sim::hook::events::Saved;
use crate::sim::ids::PlayerId;
use crate::sim::layout::Layout;
use crate::toml_file;

/// A long `advance` looks at the test's time-out this often.
const TICKS_BETWEEN_CHECKS: u64 = 1024;

pub(super) fn declare(api: &mut Api) {
    let sim = api.class(
        Style::Scenario,
        "Sim",
        "What a test's body gets. The body also has the whole mod API, as a mod that comes last \
         in mod order.",
    );
    declare_setup(sim);
    declare_play(sim);
    declare_results(sim);
    api.class(Style::Record, "ModOptions", "A mod for a scenario.")
        .describe(
            "source?: string",
            "Its script. Without one, the mod comes from `--mods`.",
        )
        .describe("manifest?: table", "As `mod.toml`.")
        .describe("config?: table", "As the operator's `config/<mod>.toml`.")
        .describe(
            "files?: table<string, string>",
            "More files by path, such as `lang/en.toml`.",
        );
    api.class(Style::Record, "Fault", "A failure of a mod's code.")
        .describe("mod: string", "Whose.")
        .describe("hook: string", "What was running.")
        .describe("kind: \"error\"|\"budget\"|\"memory\"", "What went wrong.")
        .describe("message: string", "The file, line and cause.");
    api.class(Style::Record, "Expectation", "What `expect(value)` gives.")
        .describe("toBe(expected: any)", "The same value.")
        .describe("toEqual(expected: any)", "Equal at every depth.")
        .describe(
            "toBeCloseTo(expected: number|vector, tolerance?: number)",
            "Within `tolerance`, by default 0.001.",
        )
        .describe("toBeBetween(low: number, high: number)", "Inclusive.")
        .describe(
            "toContain(part: any)",
            "A substring, or a member of a list.",
        )
        .describe(
            "toThrow(part?: string)",
            "A function that raises an error, with this in its message.",
        )
        .describe(
            "never: Expectation",
            "The opposite: `expect(1).never:toBe(2)`.",
        );
}

fn declare_setup(sim: &mut Class) {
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
        "http(urlPrefix: string, response: { status?: integer, body?: string|table, headers?: \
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

fn declare_play(sim: &mut Class) {
    sim.add(
        "addPlayer(name: string, position?: vector): Player",
        "Brings a player online: a new one at the origin, with full vitals and nothing else.",
        |call| {
            let name: String = call.arg(0)?;
            let position: Option<Place> = call.arg(1)?;
            let position = position.map(Place::get).or_else(|| {
                call.state()
                    .find_account(&name)
                    .is_none()
                    .then_some(Vec3::ZERO)
            });
            let joined = between_ticks(call, |world, _| {
                access::join(call.host, world, &name, "en", position)
            })?;
            joined.map_err(|refusal| format!("addPlayer: {refusal}").into())
        },
    )
    .add(
        "removePlayer(player: Player)",
        "Takes a player offline. `addPlayer` brings them back.",
        |call| {
            call.arg(0)
                .and_then(|player| between_ticks(call, |world, _| world.leave(player)))
        },
    )
    .add(
        "advance(seconds: number)",
        "Runs the ticks, without sleeping.",
        |call| {
            let ticks = ticks_for(call.amount(0)?);
            let start = call.host.settings.real_time.get();
            between_ticks(call, |world, harness| {
                for tick in 1..=ticks {
                    call.host
                        .settings
                        .real_time
                        .set(((start + seconds(tick)) * 1e3).round() / 1e3);
                    harness.answer(call.host, world);
                    call.host.tick(world);
                    if tick.is_multiple_of(TICKS_BETWEEN_CHECKS) {
                        call.vm.budget.check(&call.vm.lua)?;
                    }
                }
                Ok(())
            })?
        },
    )
    .add(
        "command(text: string): string",
        "Runs a console command and returns its output.",
        |call| {
            call.text(0).and_then(|text| {
                between_ticks(call, |world, _| {
                    commands::run(call.host, world, None, &text)
                })
            })
        },
    )
    .add(
        "restart()",
        "Stops, saves and starts through the real store, with the same content, mods and players.",
        |call| {
            Ok(between_ticks(call, |world, harness| {
                restart(call, world, harness)
            })??)
        },
    );
}

fn declare_results(sim: &mut Class) {
    sim.add(
        "faults(): Fault[]",
        "Takes the faults so far. A test fails if it ends with one that it has not taken.",
        |call| {
            let fault = |fault: crate::lua::Fault| {
                let texts = [
                    ("mod", fault.name),
                    ("hook", fault.hook),
                    ("kind", fault.kind.name().to_owned()),
                    ("message", fault.message),
                ];
                Data::record(texts.map(|(key, text)| (key, Data::text(text))))
            };
            Ok(call
                .host
                .outbox
                .take_faults()
                .into_iter()
                .map(fault)
                .collect::<Vec<_>>())
        },
    )
    .add(
        "verify()",
        "Raises an error if the world is inconsistent, or would not come back from a save as it \
         is.",
        |call| Ok(call.state().verify()?),
    )
    .add(
        "events(): table<string, any>[]",
        "Takes the events that clients would get: `felled`, `revived`, `effect`, `animation` and \
         so on, under the key `event`.",
        |call| {
            Ok(collected(call)?
                .events
                .take()
                .iter()
                .map(json::to_data)
                .collect::<Vec<_>>())
        },
    )
    .add(
        "logs(): string[]",
        "Takes the lines logged so far, each as `mod: text`.",
        |call| {
            let mut reports = call.host.outbox.reports.borrow_mut();
            let logs = reports.extract_if(.., |report| matches!(report, Report::Log { .. }));
            Ok(logs
                .filter_map(|log| {
                    if let Report::Log { source, text, .. } = log {
                        Some(format!("{source}: {text}"))
                    } else {
                        None
                    }
                })
                .collect::<Vec<_>>())
        },
    )
    .add(
        "requests(): { mod: string, method: string, url: string, headers: table<string, string>, \
         body: string }[]",
        "Every HTTP request made so far.",
        http_requests,
    );
}

fn http_requests(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    let mut all = Vec::new();
    for request in harness(call)?.stubs.requests() {
        let service::Request::Http(request) = request else {
            continue;
        };
        let body = String::from_utf8_lossy(&request.body).into_owned();
        all.push(Data::record([
            ("mod", Data::text(request.sender)),
            ("method", Data::text(request.method)),
            ("url", Data::text(request.url.to_string())),
            ("body", Data::text(body)),
            ("headers", json::to_data(&request.headers)),
        ]));
    }
    Ok(all)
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

fn harness(call: &Call<'_>) -> Result<Rc<Harness>, CallError> {
    Ok(call
        .host
        .roster
        .harness
        .borrow()
        .clone()
        .ok_or("the scenario is over")?)
}

pub(super) fn collected(call: &Call<'_>) -> Result<Rc<Harness>, CallError> {
    let harness = harness(call)?;
    harness.collect(&mut call.host.slot.borrow_mut());
    Ok(harness)
}

/// Runs what a server does only when no mod is running. Messages are sorted first, while their
/// readers are the same.
fn between_ticks<R>(
    call: &Call<'_>,
    work: impl FnOnce(&mut World, &Harness) -> R,
) -> Result<R, CallError> {
    if call.host.is_nested() {
        return Err(format!(
            "sim:{} cannot be called from a handler; call it from the test's body",
            call.member.name
        )
        .into());
    }
    let harness = collected(call)?;
    call.nest(|world| work(world, &harness))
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

fn restart(call: &Call<'_>, world: &mut World, harness: &Harness) -> Result<(), String> {
    let host = call.host;
    let players: Vec<_> = world
        .online_players()
        .filter_map(|id| world.player(id))
        .map(|player| (player.name.clone(), player.locale.clone()))
        .collect();
    host.shut_down(world);
    harness.collect(world);
    let content = host
        .sources
        .base_content
        .borrow()
        .extended_all(&host.sources.defined.borrow())
        .unwrap_or_else(|_| (*world.content).clone());
    *world = harness.stage.reopen(world, &content)?;
    world.take_notices();
    host.wake_at(0);
    host.settle(world);
    world.announce(|_| Saved {});
    for (name, locale) in &players {
        // A mod may turn them away, as it would on a server.
        _ = access::join(host, world, name, locale, None);
    }
    Ok(())
}
