//! `sim`'s view of what a player is shown.

use serde::Serialize;

use super::collected;
use crate::lua::api::call::{Call, CallError};
use crate::lua::api::declare::{Api, Style};
use crate::lua::convert::handle_of;
use crate::services::json;
use crate::sim::data::Data;
use crate::sim::hook::Field;
use crate::sim::ids::PlayerId;
use crate::sim::screen::Menu;
use crate::sim::state::State;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Scenario, "Sim", "")
        .add(
            "messages(player: Player): string[]",
            "Takes what a player has been told.",
            |call| {
                let mail = collected(call)?.mail.borrow_mut().remove(&reader(call)?);
                let texts = mail.into_iter().flatten().map(|(text, _)| text);
                Ok(texts.collect::<Vec<_>>())
            },
        )
        .add(
            "hud(player: Player): string[]",
            "The text of the lines on a player's screen, by mod name and then by key.",
            |call| {
                let state = call.state();
                let lines = state.hud_lines(call.arg(0)?);
                let texts = lines.map(|(_, _, line)| line.text.clone());
                Ok(texts.collect::<Vec<_>>())
            },
        )
        .add(
            "hudLines(player: Player): \
             { mod: string, key?: string, text: string, bar?: number, color?: string }[]",
            "The same lines in full.",
            hud_lines,
        )
        .add(
            "markers(player: Player): { mod: string, key: string, position: vector, \
             text?: string, color?: string, radius?: number }[]",
            "The markers that a player sees: everybody's, and then their own.",
            markers,
        )
        .add(
            "tags(player: Player): { mod: string, text: string, color?: string }[]",
            "The tags beside a player's name.",
            tags,
        )
        .add(
            "menu(player: Player): Menu?",
            "The menu that a player has open.",
            |call| {
                let state = call.state();
                let menu = state.menu(call.arg(0)?);
                Ok(menu.map(|menu| menu_table(menu, &state)))
            },
        )
        .add(
            "refusals(player: Player): { action: string, code: string, message: string }[]",
            "Takes the refusals that a player has been shown. A silent cancel shows none.",
            |call| {
                let refusals = collected(call)?
                    .refusals
                    .borrow_mut()
                    .remove(&reader(call)?);
                Ok(refusals.unwrap_or_default())
            },
        )
        .add(
            "chat(player: Player): { text: string, color?: string }[]",
            "Takes what `messages` would, with the colours.",
            |call| {
                let mail = collected(call)?.mail.borrow_mut().remove(&reader(call)?);
                let mut lines = Vec::new();
                for (text, color) in mail.unwrap_or_default() {
                    let color = json::to_data(&color);
                    lines.push(Data::record([("text", Data::text(text)), ("color", color)]));
                }
                Ok(lines)
            },
        );
}

/// The player of argument 0, who may have left.
fn reader(call: &Call<'_>) -> Result<PlayerId, CallError> {
    let player = handle_of(call.raw(0)).and_then(|handle| handle.id());
    player.ok_or_else(|| call.bad(0, "must be a Player"))
}

fn hud_lines(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    let mut lines = Vec::new();
    for (owner, key, line) in call.state().hud_lines(call.arg(0)?) {
        let key = if key.is_empty() { Data::Nil } else { text(key) };
        lines.push(amended(line, [("mod", text(owner)), ("key", key)]));
    }
    Ok(lines)
}

fn markers(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    let mut markers = Vec::new();
    for (owner, key, marker) in call.state().markers_seen_by(call.arg(0)?) {
        let more = [
            ("mod", text(owner)),
            ("key", text(key)),
            ("position", Data::Vector(marker.position)),
        ];
        markers.push(amended(marker, more));
    }
    Ok(markers)
}

fn tags(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    let mut tags = Vec::new();
    for (owner, tag) in call.state().tags(call.arg(0)?) {
        tags.push(amended(tag, [("mod", text(owner))]));
    }
    Ok(tags)
}

/// The menu as a mod would write it, without what it may leave out.
fn menu_table(menu: &Menu, state: &State) -> Data {
    let mut options = Vec::new();
    for option in &menu.options {
        let disabled = option.disabled.then_some(true).to_data(state);
        let item = option.item.to_data(state);
        options.push(amended(option, [("item", item), ("disabled", disabled)]));
    }
    let mut fields = Vec::new();
    for field in &menu.fields {
        let choices = Some(field.choices.clone()).filter(|all| !all.is_empty());
        fields.push(amended(field, [("choices", choices.to_data(state))]));
    }
    let fields = Some(fields).filter(|all| !all.is_empty());
    Data::record([
        ("title", text(&menu.title)),
        ("text", menu.text.to_data(state)),
        ("fields", fields.to_data(state)),
        ("options", Data::List(options)),
    ])
}

/// A struct as a table, with `more` beside or in place of its own fields.
fn amended<const N: usize>(value: &impl Serialize, more: [(&'static str, Data); N]) -> Data {
    let mut entries = match json::to_data(value) {
        Data::Map(entries) => entries,
        _ => Vec::new(),
    };
    for (name, value) in more {
        entries.retain(|(key, _)| key.as_str() != Some(name));
        entries.push((Data::text(name), value));
    }
    Data::table(entries)
}

fn text(text: &str) -> Data {
    Data::text(text.to_owned())
}
