//! Messages, HUD lines, markers, tags and effects.

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::lua::send_gate::Audience;
use crate::services::limits::exceeded;
use crate::sim::geometry::{Place, WORLD_RADIUS_METRES};
use crate::sim::hook::Editable;
use crate::sim::ids::PlayerId;
use crate::sim::notice::{self, Notice, shortened};
use crate::sim::screen::{HudLine, Marker, Tag, one_line};

const MAX_KEY_BYTES: usize = 256;
const MAX_MARKER_CHARS: usize = 100;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Handle, "Player", "")
        .add(
            "tell(text: string, options?: TextOptions)",
            "Sends them a message.",
            |call| send_message(call, Some(call.id())),
        )
        .add(
            "hud(text?: string, options?: HudOptions)",
            "Sets one of this mod's lines on their screen. With no text and no bar, clears it.",
            hud,
        )
        .add(
            "marker(key: string, options?: MarkerOptions)",
            "Sets a marker that only they see. Without options, removes it.",
            |call| marker(call, Some(call.id())),
        )
        .add(
            "setTag(text?: string, options?: TextOptions)",
            "Sets or clears this mod's tag: up to 24 characters, shown in brackets by their name.",
            set_tag,
        );
    api.class(Style::Global, "world", "")
        .add(
            "broadcast(text: string, options?: TextOptions)",
            "Tells every player.",
            |call| send_message(call, None),
        )
        .add(
            "marker(key: string, options?: MarkerOptions)",
            "Sets a marker that every player sees. Without options, removes it.",
            |call| marker(call, None),
        )
        .add(
            "effect(name: string, position: vector)",
            "Shows those nearby a brief effect. Clients decide how each name looks.",
            |call| {
                let name = call.name(0)?;
                let Place(position) = call.arg(1)?;
                call.edit(|state| state.emit(|| Notice::Effect { position, name }))
            },
        );
    api.class(Style::Record, "TextOptions", "How text looks.")
        .describe("color?: string", "As `#rrggbb`.");
    api.class(Style::Record, "HudOptions", "Which line, and how it looks.")
        .describe("key?: string", "Tells a mod's lines apart, and sorts them.")
        .describe("bar?: number", "Adds a bar, filled from 0 to 1.")
        .describe("color?: string", "As `#rrggbb`.");
    api.class(Style::Record, "MarkerOptions", "A marker on the map.")
        .describe("position: vector", "Where it is.")
        .describe("text?: string", "Its label, up to 100 characters.")
        .describe("color?: string", "As `#rrggbb`.")
        .describe("radius?: number", "Draws a circle of so many metres.");
}

/// One of the options after a text.
fn option<T: Editable>(
    call: &Call<'_>,
    known: &[&str],
    name: &str,
) -> Result<Option<T>, CallError> {
    // Mods write `tell(text:gsub(…))`, which puts a count there.
    if !call.raw(1).is_table() {
        return Ok(None);
    }
    call.options(1, known)?.get(name)
}

fn optional_text(call: &Call<'_>) -> Result<String, CallError> {
    if call.raw(0).is_nil() {
        Ok(String::new())
    } else {
        call.text(0)
    }
}

fn send_message(call: &Call<'_>, player: Option<PlayerId>) -> Result<(), CallError> {
    let text = call.text(0)?;
    let style = notice::Style {
        color: option(call, &["color"], "color")?,
        ..notice::Style::default()
    };
    call.edit(|state| state.emit(|| Notice::message(player, &text, style)))
}

fn hud(call: &Call<'_>) -> Result<(), CallError> {
    call.not_at_top_level()?;
    let player = call.id();
    let owner = &call.vm.name;
    let known = ["key", "bar", "color"];
    let key: String = option(call, &known, "key")?.unwrap_or_default();
    if key.len() > MAX_KEY_BYTES {
        let cause = format!("field `key` must be at most {MAX_KEY_BYTES} bytes long");
        return Err(call.bad(1, &cause));
    }
    let line = HudLine {
        text: shortened(&optional_text(call)?),
        bar: option::<f64>(call, &known, "bar")?.map(|bar| bar.clamp(0.0, 1.0)),
        color: option(call, &known, "color")?,
    };
    let line = Some(line).filter(|line| !line.text.is_empty() || line.bar.is_some());

    let old = call.state().hud_line(player, owner, &key).cloned();
    // Before `may_send`, so that setting the same line on every tick uses none of `send_kib`.
    if old == line {
        return Ok(());
    }
    let limit = call.limits().hud_lines;
    if old.is_none() && call.state().count_hud_lines(player, owner) >= limit as usize {
        return Err(exceeded("hud: too many lines for one player", "hud_lines", limit).into());
    }
    if let Some(line) = &line
        && !may_send(call, Some(player), key.len() + line.text.len())
    {
        return Ok(());
    }
    call.edit(|state| state.set_hud_line(player, owner, &key, line))
}

fn marker(call: &Call<'_>, player: Option<PlayerId>) -> Result<(), CallError> {
    call.not_at_top_level()?;
    let owner = &call.vm.name;
    let key = call.name(0)?;
    let marker = read_marker(call)?;

    let old = call.state().marker(player, owner, &key).cloned();
    if old == marker {
        return Ok(());
    }
    let limit = call.limits().markers;
    if old.is_none() && call.state().count_markers(player, owner) >= limit as usize {
        return Err(exceeded("marker: too many markers", "markers", limit).into());
    }
    if let Some(marker) = &marker {
        let bytes = key.len() + marker.text.as_ref().map_or(0, String::len);
        if !may_send(call, player, bytes) {
            return Ok(());
        }
    }
    call.edit(|state| state.set_marker(player, owner, &key, marker))
}

fn read_marker(call: &Call<'_>) -> Result<Option<Marker>, CallError> {
    if call.raw(1).is_nil() {
        return Ok(None);
    }
    let options = call.options(1, &["position", "text", "color", "radius"])?;
    let text: Option<String> = options.get("text")?;
    let radius: Option<f64> = options.get("radius")?;
    if radius.is_some_and(|radius| !(0.0..=WORLD_RADIUS_METRES.into()).contains(&radius)) {
        let cause = format!("field `radius` must be from 0 to {WORLD_RADIUS_METRES}");
        return Err(call.bad(1, &cause));
    }
    Ok(Some(Marker {
        position: options.need::<Place>("position")?.get(),
        text: text.map(|text| one_line(&text, MAX_MARKER_CHARS)),
        color: options.get("color")?,
        radius,
    }))
}

fn set_tag(call: &Call<'_>) -> Result<(), CallError> {
    let text = optional_text(call)?;
    // Every tag is shown in brackets, so a mod's own would double them.
    let inside = text.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let tag = Tag {
        text: one_line(inside.unwrap_or(&text), Tag::MAX_CHARS),
        color: option(call, &["color"], "color")?,
    };
    let tag = Some(tag).filter(|tag| !tag.text.is_empty());
    call.edit(|state| state.set_tag(call.id(), &call.vm.name, tag))
}

/// Asked before something is put on a screen, so that the server's copy and the client's agree.
/// Taking it off again is free.
pub(super) fn may_send(call: &Call<'_>, player: Option<PlayerId>, bytes: usize) -> bool {
    let to = player.map_or(Audience::Everybody, Audience::Player);
    call.host.may_send(&call.state(), call.vm, to, bytes)
}
