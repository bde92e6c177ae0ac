//! Commands that look inside one mod.

use std::sync::Arc;

use super::mods::named_mod;
use super::{Context, Entry, table};
use crate::lua::commands::next_word;
use crate::services::config::{Origin, describe};
use crate::services::{duration, secrets, stored_json};
use crate::sim::clock::seconds;
use crate::sim::data::Data;
use crate::sim::mod_data::ModName;
use crate::text::did_you_mean;

const MAX_ROWS: usize = 100;
const MAX_CELL_CHARS: usize = 100;
const STORAGE_USAGE: &str = "Write storage <mod> and then keys [prefix], get <key>, \
    set <key> <JSON> or delete <key>.";

pub(super) const COMMANDS: &[Entry] = &[
    (
        "eval mod code:text",
        "Runs Lua in a mod and shows the result; never from chat",
        eval,
    ),
    (
        "storage mod action rest:text?",
        "Reads or mends a mod's data: keys [prefix], get <key>, set <key> <JSON>, delete <key>",
        storage,
    ),
    (
        "config mod",
        "Shows the settings that a mod runs with, and where each comes from",
        config,
    ),
    ("timers mod", "Shows what a mod is waiting for", timers),
];

fn eval(context: &mut Context<'_>) -> Result<String, String> {
    if context.player.is_some() {
        return Err("eval works only from the console, RCON or the operator panel.".into());
    }
    let name = named_mod(context)?;
    let vm = context.host.find_mod(&name).and_then(|one| one.vm());
    let Some(vm) = vm.filter(|vm| vm.is_live()) else {
        return Err(format!("{name} is not running; `mods` says why."));
    };
    let code = context.args.word("code").unwrap_or_default();
    context.host.eval(context.world, &vm, code)
}

fn storage(context: &mut Context<'_>) -> Result<String, String> {
    let owner = owner(context)?;
    let action = context
        .args
        .word("action")
        .unwrap_or_default()
        .to_lowercase();
    let rest = context.args.word("rest").unwrap_or_default().to_owned();
    let mut rest = rest.as_str();
    let key = next_word(&mut rest);
    let stored = &context.world.mod_data;
    match (action.as_str(), key, rest.trim()) {
        ("keys", prefix, "") => Ok(keys(context, &owner, prefix.unwrap_or_default())),
        ("get" | "delete", Some(key), "") if stored.get(&owner, key).is_none() => Err(format!(
            "{owner} has no key {key:?}{}",
            hint(context, &owner, key)
        )),
        ("get", Some(key), "") => Ok(as_json(stored.get(&owner, key))),
        ("delete", Some(key), "") => set(context, &owner, key, Data::Nil),
        ("set", Some(key), json) if !json.is_empty() => {
            let value = stored_json::decode(json).map_err(|cause| {
                format!("Nothing was set: {cause}. A text needs double quotes.")
            })?;
            let is_new = stored.get(&owner, key).is_none() && value != Data::Nil;
            let change = set(context, &owner, key, value)?;
            match id_behind_name(context, key) {
                Some(id) if is_new => Ok(format!(
                    "{change}\nThat key is new, and mods usually store a player by id: {id}. \
                     To undo this, write `storage {owner} delete {key}`."
                )),
                _ => Ok(change),
            }
        }
        _ => Err(STORAGE_USAGE.into()),
    }
}

/// The mod that is named. One that has been removed still has its data.
fn owner(context: &Context<'_>) -> Result<ModName, String> {
    let name = context.args.word("mod").unwrap_or_default().to_lowercase();
    let is_mod = crate::services::source::is_valid_name(&name);
    if is_mod && context.world.mod_data.bytes(&name) > 0 {
        return Ok(name.into());
    }
    named_mod(context).map(ModName::from)
}

fn keys(context: &Context<'_>, owner: &str, prefix: &str) -> String {
    let mut entries = context.world.mod_data.entries(owner, prefix);
    let mut rows = Vec::new();
    for (key, value) in entries.by_ref().take(MAX_ROWS) {
        let value = shortened(&stored_json::encode(value).to_string());
        // Many keys end in a player's id.
        let id = key.rsplit(['/', ':', '.']).next().unwrap_or(key);
        let player = context.world.find_account(id);
        let player = player.and_then(|player| context.world.players.get(player));
        // `find_account` takes names too, and a name needs no explaining.
        let name = player.filter(|player| *player.account == *id);
        let name = name.map_or(String::new(), |player| format!("({})", player.name));
        rows.push(vec![key.to_owned(), value, name]);
    }
    match entries.count() {
        _ if rows.is_empty() && prefix.is_empty() => format!("{owner} has stored nothing."),
        _ if rows.is_empty() => format!("{owner} has no key that starts with {prefix:?}."),
        0 => table(rows),
        more => format!("{}\n… and {more} more; give a longer prefix.", table(rows)),
    }
}

fn hint(context: &Context<'_>, owner: &str, key: &str) -> String {
    let stored = &context.world.mod_data;
    if let Some(id) = id_behind_name(context, key) {
        return format!("; {id}");
    }
    let first_keys = stored.entries(owner, "").take(MAX_ROWS);
    did_you_mean(key, first_keys.map(|(key, _)| key))
}

/// Such as "Ana's id is …", if the key ends in a player's name rather than their id.
fn id_behind_name(context: &Context<'_>, key: &str) -> Option<String> {
    let last_part = key.rsplit(['/', ':', '.']).next().unwrap_or(key);
    for name in [key, last_part] {
        let player = context.world.find_account(name);
        if let Some(player) = player.and_then(|player| context.world.players.get(player))
            && *player.account != *name
        {
            return Some(format!("{}'s id is {}", player.name, player.account));
        }
    }
    None
}

fn set(
    context: &mut Context<'_>,
    owner: &ModName,
    key: &str,
    value: Data,
) -> Result<String, String> {
    let limits = context.host.settings.limits.get();
    let stored = &mut context.world.mod_data;
    let old = stored.get(owner, key).cloned();
    let before = stored.bytes(owner);
    // Nil deletes the key, which no limit forbids.
    if value != Data::Nil {
        let freed = old.as_ref().map_or(0, |old| key.len() + old.bytes());
        let after = before - freed + key.len() + value.bytes();
        stored_json::check_entry(key, &value, &limits)
            .and_then(|()| stored_json::check_growth(before, after, &limits))
            .map_err(|cause| format!("Nothing was set: {cause}"))?;
    }
    stored.set(owner, key, value);
    let from = shortened(&as_json(old.as_ref()));
    let to = shortened(&as_json(stored.get(owner, key)));
    let change = format!("{owner} {key}: {from} → {to}");
    context.log(&format!("changed the storage of {change}"));
    Ok(change)
}

fn config(context: &mut Context<'_>) -> Result<String, String> {
    let name = named_mod(context)?;
    let one = context.host.find_mod(&name);
    let Some(vm) = one.as_ref().and_then(|one| one.vm()) else {
        return Err(format!("{name} is not running; `mods` says why."));
    };
    let source = &vm.package.source;
    let mut rows = Vec::new();
    for setting in describe(source).map_err(|problem| problem.to_string())? {
        let key = setting.path.join(".");
        let show = |value: Option<toml::Value>| match value {
            Some(mut value) => {
                secrets::scrub(&mut value, secrets::is_secret(&key));
                value.to_string()
            }
            None => "nothing".into(),
        };
        let origin = match (setting.origin, &source.config) {
            (Origin::Operator, Some(file)) if setting.default.is_some() => {
                format!(
                    "{} (the default is {})",
                    file.label,
                    shortened(&show(setting.default))
                )
            }
            (Origin::Operator, Some(file)) => file.label.clone(),
            (Origin::Unset, _) => "not set".into(),
            _ => "default".into(),
        };
        let value = show(setting.value);
        rows.push(vec![key, value, origin]);
    }
    let mut text = match rows.is_empty() {
        true => format!("{name} has no settings."),
        false => table(rows),
    };
    if let Some(problem) = one.and_then(|one| one.status().problem) {
        text += &format!("\nA later edit is not in force: {problem}");
    }
    Ok(text)
}

fn timers(context: &mut Context<'_>) -> Result<String, String> {
    let name = owner(context)?;
    let vm = context.host.find_mod(&name).and_then(|one| one.vm());
    let mut waiting = vm.as_ref().map_or(Vec::new(), |vm| vm.waiting_timers());
    let named = context.world.mod_data.timers(&name);
    let count = waiting.len() + named.len();
    // They are sorted by due time, so the later ones could not make the list.
    for ((due, _), timer) in named.iter().take(MAX_ROWS) {
        let place = vm.as_ref().and_then(|vm| vm.timer_definition(&timer.name));
        let mut what = format!("named {:?}", timer.name);
        if *timer.data != Data::Nil {
            what += &format!(" with {}", shortened(&timer.data.to_string()));
        }
        waiting.push((*due, what, place.unwrap_or("not defined".into())));
    }
    if waiting.is_empty() {
        return Ok(format!("{name} is waiting for nothing."));
    }
    waiting.sort_by_key(|(due, ..)| *due);
    let more = count.saturating_sub(MAX_ROWS);
    let mut rows = vec![["due in", "timer", "runs"].map(String::from).into()];
    for (due, what, place) in waiting.into_iter().take(MAX_ROWS) {
        let wait = seconds(due.saturating_sub(context.world.tick));
        let wait = if wait < 60.0 {
            format!("{wait:.2}s")
        } else {
            duration::show(wait)
        };
        rows.push(vec![wait, what, place]);
    }
    Ok(match more {
        0 => table(rows),
        more => format!("{}\n… and {more} more", table(rows)),
    })
}

fn as_json(value: Option<&Arc<Data>>) -> String {
    value.map_or("nothing".into(), |value| {
        stored_json::encode(value).to_string()
    })
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_CELL_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
