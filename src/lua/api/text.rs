//! `log`, `json` and `lang`.

use mlua::{MultiValue, Value};

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::lua::convert::EVENT_FIELDS;
use crate::lua::report::Level;
use crate::services::limits::exceeded;
use crate::services::{json, lang};
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;

/// What is past this in a log line is cut off anyway.
const MAX_LINE_BYTES: usize = 16_000;

pub(super) fn declare(api: &mut Api) {
    let log = api.class(
        Style::Global,
        "log",
        "Writes to the server's log. Plain tables are shown with their contents. `print` is \
         `log.info`.",
    );
    for (signature, doc, level) in [
        ("debug(...: any)", "Shown with `--verbose`.", Level::Debug),
        ("info(...: any)", "Ordinary news.", Level::Info),
        ("warn(...: any)", "Something to look at.", Level::Warn),
        ("error(...: any)", "Something failed.", Level::Error),
    ] {
        log.variadic(signature, doc, move |call| {
            write(call, level).map(|()| MultiValue::new())
        });
    }
    api.class(Style::Global, "json", "Converts plain data.")
        .add(
            "encode(value: any): string",
            "Keys come in order, an empty table is `[]`, and a vector is a list.",
            |call| json::encode(&call.data(0)?).map_err(|cause| format!("encode: {cause}").into()),
        )
        .add(
            "decode(text: string): any",
            "`null` becomes nil. Bad JSON is an error.",
            |call| {
                let data = json::decode(&call.arg::<String>(0)?)
                    .map_err(|cause| format!("decode: {cause}"))?;
                let limit = call.limits();
                if data.bytes() > limit.value_bytes() {
                    Err(exceeded(
                        "decode: the result is too large",
                        "value_kib",
                        limit.value_kib,
                    )
                    .into())
                } else {
                    Ok(data)
                }
            },
        );
    api.class(
        Style::Global,
        "lang",
        "Texts from the mod's `lang/<locale>.toml` files. `{name}` is replaced by `values.name`. \
         `pt-BR` falls back on `pt`, then on `en`.",
    )
    .add(
        "get(key: string, values?: table<string, any>, reader?: Player|string): string",
        "A text in a player's language, or a locale's.",
        |call| {
            let locale = match call.data(2)? {
                Data::Handle(_) => locale_of(call, call.arg(2)?),
                _ => call.arg::<Option<String>>(2)?.unwrap_or_default(),
            };
            translate(call, 0, &locale)
        },
    )
    .add(
        "tell(player: Player, key: string, values?: table<string, any>)",
        "Sends a player a text in their language.",
        |call| tell(call, call.arg(0)?, 1),
    )
    .add(
        "broadcast(key: string, values?: table<string, any>)",
        "Sends every player a text in their language.",
        broadcast,
    );
}

fn broadcast(call: &Call<'_>) -> Result<(), CallError> {
    // A wrong key is an error even when nobody is online.
    translate(call, 0, "")?;
    let players: Vec<_> = call.state().online_players().collect();
    for player in players {
        // The values are copied for each reader, which is long work if they are large.
        if call.vm.budget.is_spent() {
            break;
        }
        tell(call, player, 0)?;
    }
    Ok(())
}

fn write(call: &Call<'_>, level: Level) -> Result<(), CallError> {
    let mut line = String::new();
    for (index, value) in call.args.iter().enumerate() {
        if line.len() > MAX_LINE_BYTES {
            break;
        }
        // A table with a metatable may have a `__tostring`. An event is shown by its fields.
        let is_plain = |table: &mlua::Table| {
            table
                .metatable()
                .is_none_or(|meta| meta.contains_key(EVENT_FIELDS).unwrap_or(false))
        };
        let shown = match value {
            Value::String(text) => String::from_utf8_lossy(
                &text.as_bytes()[..text.as_bytes().len().min(MAX_LINE_BYTES)],
            )
            .into_owned(),
            Value::Table(table)
                if is_plain(table)
                    && let Ok(data) = call.data(index) =>
            {
                call.state().show(&data)
            }
            other => call
                .vm
                .lua
                .globals()
                .get::<mlua::Function>("tostring")?
                .call::<mlua::LuaString>(other)?
                .to_string_lossy(),
        };
        line.extend([if index > 0 { " " } else { "" }, &shown]);
    }
    call.host.log_from(&call.state(), call.vm, level, &line);
    Ok(())
}

fn tell(call: &Call<'_>, player: PlayerId, key: usize) -> Result<(), CallError> {
    let text = translate(call, key, &locale_of(call, player))?;
    call.edit(|state| state.tell(player, &text))
}

fn locale_of(call: &Call<'_>, player: PlayerId) -> String {
    call.state()
        .player(player)
        .map(|player| player.locale.clone())
        .unwrap_or_default()
}

/// The text for the key at argument `key`, filled with the values after it.
pub(super) fn translate(call: &Call<'_>, key: usize, locale: &str) -> Result<String, CallError> {
    let values = call.data(key + 1)?;
    let state = call.state();
    let template = call
        .vm
        .package
        .translations
        .find(&call.name(key)?, &[locale])?;
    Ok(lang::fill(
        template,
        call.limits().value_bytes(),
        |name| match values.field(name) {
            Data::Nil => None,
            Data::Text(text) => Some(text.to_string()),
            Data::Handle(handle)
                if let Some(player) = handle.id().and_then(|id| state.players.get(id)) =>
            {
                Some(player.name.clone())
            }
            Data::Handle(handle) if let Some(asset) = state.asset_of(*handle) => {
                Some(state.content.info(asset).display_name.clone())
            }
            other => Some(state.show(other)),
        },
    ))
}
