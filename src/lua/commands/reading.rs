//! The ways in which the start of a line can be one argument.

use super::args::{next_word, shown, split_quoted};
use super::lookup::{find_account, find_asset, find_player, unknown_asset};
use super::param::{Param, Type};
use super::places::find_place;
use crate::services::duration;
use crate::sim::data::Data;
use crate::sim::player::{MAX_NAME_CHARS, id_for};
use crate::sim::server_data::ban_key;
use crate::sim::state::State;

/// An asset's name that is longer needs quotes.
const MAX_ASSET_CHARS: usize = 64;
/// As in `36 hours`.
const MAX_DURATION_CHARS: usize = 16;

pub(super) struct Reading<'a> {
    pub(super) value: Data,
    /// What is left of the line.
    pub(super) rest: &'a str,
    pub(super) is_quoted: bool,
    /// Why the command cannot run if this is what is meant.
    pub(super) objection: Option<String>,
}

/// Some words from the start of a line.
struct Span<'a> {
    text: String,
    rest: &'a str,
    is_quoted: bool,
}

impl<'a> Reading<'a> {
    pub(super) fn of(value: Data, rest: &'a str) -> Reading<'a> {
        Reading {
            value,
            rest,
            is_quoted: false,
            objection: None,
        }
    }
}

impl<'a> Span<'a> {
    fn read_as(&self, value: Data) -> Reading<'a> {
        Reading {
            is_quoted: self.is_quoted,
            ..Reading::of(value, self.rest)
        }
    }
}

/// At least one, and the likeliest first.
pub(super) fn readings<'a>(
    param: &Param,
    line: &'a str,
    is_last: bool,
    state: &State,
) -> Result<Vec<Reading<'a>>, String> {
    let mut rest = line;
    let Some(word) = next_word(&mut rest) else {
        if param.optional {
            return Ok(vec![Reading::of(Data::Nil, "")]);
        }
        return Err(format!("{param} is missing."));
    };
    let must_be = |wanted: &str| format!("{param} must be {wanted}, not {}", shown(word));
    let number = || word.parse::<f64>().ok().filter(|number| number.is_finite());
    let whole_line = || Ok(vec![Reading::of(Data::text(line.trim().to_owned()), "")]);
    let value = match param.kind {
        Type::Word => Data::text(word.to_owned()),
        Type::Number => Data::Number(number().ok_or_else(|| must_be("a number"))?),
        Type::Integer => {
            let whole = number().filter(|number| number.fract() == 0.0);
            Data::Number(whole.ok_or_else(|| must_be("a whole number"))?)
        }
        Type::Switch if word.eq_ignore_ascii_case("on") => Data::Bool(true),
        Type::Switch if word.eq_ignore_ascii_case("off") => Data::Bool(false),
        Type::Switch => return Err(format!("Write on or off, not {}.", shown(word))),
        Type::Text => return whole_line(),
        Type::Place => {
            let is_number = |word: &str| word.trim_end_matches(',').parse::<f32>().is_ok();
            if !line.split_whitespace().all(is_number) {
                find_place(state, line.trim())?;
            }
            return whole_line();
        }
        Type::Duration => match duration_at(line) {
            Some(reading) => return Ok(vec![reading]),
            // So `ban Ana 1d spam` and `ban Ana spam` both work.
            None if param.optional && !is_last => return Ok(vec![Reading::of(Data::Nil, line)]),
            None => return Err(must_be(duration::EXAMPLES)),
        },
        Type::Player | Type::Account => return players(param.kind, line, state),
        Type::Name => return Ok(names(line, is_last, state)),
        Type::Item | Type::Resource | Type::Node | Type::Asset => {
            return assets(param.kind, line, state).map_err(|cause| format!("{param}: {cause}"));
        }
    };
    Ok(vec![Reading::of(value, rest)])
}

/// The first word, then the first two, and so on. What is in quotes is the only span.
fn spans(line: &str, max_chars: usize) -> Vec<Span<'_>> {
    let is_quoted = split_quoted(line.trim_start()).is_some();
    let mut rest = line;
    let mut text = next_word(&mut rest).unwrap_or_default().to_owned();
    let mut spans = Vec::new();
    loop {
        spans.push(Span {
            text: text.clone(),
            rest,
            is_quoted,
        });
        if is_quoted || split_quoted(rest.trim_start()).is_some() {
            return spans;
        }
        let Some(word) = next_word(&mut rest) else {
            return spans;
        };
        text = format!("{text} {word}");
        if text.chars().count() > max_chars {
            return spans;
        }
    }
}

fn duration_at(line: &str) -> Option<Reading<'_>> {
    let spans = spans(line, MAX_DURATION_CHARS);
    // One word, as in `1d`, or two, as in `36 hours`.
    spans.iter().take(2).find_map(|span| {
        let seconds = duration::parse(&span.text)?;
        Some(span.read_as(Data::Number(seconds)))
    })
}

fn players<'a>(kind: Type, line: &'a str, state: &State) -> Result<Vec<Reading<'a>>, String> {
    let spans = spans(line, MAX_NAME_CHARS);
    let find = |text: &str| match kind {
        Type::Player => find_player(state, text).map(|player| Data::Handle(player.into())),
        _ => find_account(state, text).map(|id| Data::text(id.to_string())),
    };
    let mut readings = Vec::new();
    // Somebody who is offline counts too, or `kick Big Bo` would kick Big once Big Bo has left.
    for span in spans.iter().rev() {
        if state.account(&span.text).is_none() {
            continue;
        }
        readings.push(match find(&span.text) {
            Ok(value) => span.read_as(value),
            Err(objection) => Reading {
                objection: Some(objection),
                ..span.read_as(Data::Nil)
            },
        });
    }
    if readings.is_empty() {
        readings.push(spans[0].read_as(find(&spans[0].text)?));
    }
    Ok(readings)
}

/// Known players and banned names, in their own spelling; failing those, what is written.
fn names<'a>(line: &'a str, is_last: bool, state: &State) -> Vec<Reading<'a>> {
    let mut spans = spans(line, MAX_NAME_CHARS);
    let known_name = |text: &str| match state.account(text) {
        Some(account) => Some(account.name),
        None => {
            let ban = state.server_value(&ban_key(&id_for(text)))?;
            ban.field("name").as_str()
        }
    };
    if is_last {
        // Nothing else could take the other words.
        spans.drain(..spans.len() - 1);
    }
    let mut readings = Vec::new();
    for span in spans.iter().rev() {
        if let Some(name) = known_name(&span.text) {
            readings.push(span.read_as(Data::text(name.to_owned())));
        }
    }
    if readings.is_empty() {
        readings.push(spans[0].read_as(Data::text(spans[0].text.clone())));
    }
    readings
}

/// The longest name comes first, unless it ends in a number: `rifle 2` is two rifles if it can be.
fn assets<'a>(kind: Type, line: &'a str, state: &State) -> Result<Vec<Reading<'a>>, String> {
    let spans = spans(line, MAX_ASSET_CHARS);
    let ends_in_number = |span: &Span<'_>| {
        let last_word = span.text.rsplit_once(' ');
        last_word.is_some_and(|(_, last)| last.parse::<f64>().is_ok())
    };
    let mut order: Vec<&Span<'a>> = spans.iter().rev().collect();
    // The sort is stable, so the longest stay first within each half.
    order.sort_by_key(|span| ends_in_number(span));
    let mut readings = Vec::new();
    for span in order {
        match find_asset(&state.content, kind, &span.text) {
            Ok(None) => {}
            Ok(Some(asset)) => readings.push(span.read_as(Data::Handle(asset.into()))),
            Err(objection) => readings.push(Reading {
                objection: Some(objection),
                ..span.read_as(Data::Nil)
            }),
        }
    }
    if readings.is_empty() {
        return Err(unknown_asset(&state.content, kind, &spans[0].text));
    }
    Ok(readings)
}
