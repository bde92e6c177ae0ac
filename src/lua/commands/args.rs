//! Fitting a line to a command's parameters.
//!
//! A name may have spaces, so a parameter can have several readings. If only one of them lets the
//! whole line fit, that is meant. If two players fit, the command asks and does nothing.

use super::param::Param;
use super::reading::{Reading, readings};
use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::sim::state::State;

/// Readings that are tried beyond one for each parameter, so that no line takes long.
const MAX_RETRIES: usize = 64;

/// In the order of the parameters.
pub(crate) struct Args(Vec<Arg>);

struct Arg {
    name: String,
    /// Nil if it was left out.
    value: Data,
    is_quoted: bool,
    objection: Option<String>,
}

enum Misfit {
    /// Another reading of an earlier parameter may do.
    Wrong(String),
    Ambiguous(String),
}

impl Args {
    /// Without parameters, the arguments are the list of words.
    pub(super) fn parse(
        params: Option<&[Param]>,
        mut rest: &str,
        state: &State,
    ) -> Result<Args, String> {
        let Some(params) = params else {
            let words = std::iter::from_fn(|| next_word(&mut rest));
            let arg = |word: &str| Arg::new("", Reading::of(Data::text(word.to_owned()), ""));
            return Ok(Args(words.map(arg).collect()));
        };
        let mut tries_left = params.len() + MAX_RETRIES;
        let mut args = match fit(params, rest, state, &mut tries_left) {
            Ok(args) => args,
            Err(Misfit::Wrong(cause) | Misfit::Ambiguous(cause)) => return Err(cause),
        };
        args.reverse();
        // An objection waits until here, so that its reading still counts as a fit.
        match args.iter_mut().find_map(|arg| arg.objection.take()) {
            Some(objection) => Err(objection),
            None => Ok(Args(args)),
        }
    }

    pub(crate) fn word(&self, name: &str) -> Option<&str> {
        self.value(name).as_str()
    }

    pub(crate) fn is_quoted(&self, name: &str) -> bool {
        self.0.iter().any(|arg| arg.name == name && arg.is_quoted)
    }

    /// A value of the type that its parameter has.
    pub(crate) fn get<T: Editable>(&self, name: &str, state: &State) -> Result<T, String> {
        T::from_data(self.value(name), state).map_err(|cause| format!("<{name}> {cause}"))
    }

    pub(crate) fn value(&self, name: &str) -> &Data {
        let arg = self.0.iter().find(|arg| arg.name == name);
        arg.map_or(&Data::Nil, |arg| &arg.value)
    }

    /// Of every declared argument, given or not.
    pub(crate) fn names(&self) -> Vec<String> {
        let names = self.0.iter().map(|arg| arg.name.clone());
        names.filter(|name| !name.is_empty()).collect()
    }

    /// A table by name and by position.
    pub(crate) fn into_data(self) -> Data {
        let mut entries = Vec::new();
        for (arg, place) in self.0.into_iter().zip(1u32..) {
            if !arg.name.is_empty() {
                entries.push((Data::text(arg.name), arg.value.clone()));
            }
            entries.push((Data::Number(place.into()), arg.value));
        }
        Data::table(entries)
    }
}

impl Arg {
    fn new(name: &str, reading: Reading<'_>) -> Arg {
        Arg {
            name: name.to_owned(),
            value: reading.value,
            is_quoted: reading.is_quoted,
            objection: reading.objection,
        }
    }
}

/// The arguments, last first.
fn fit(
    params: &[Param],
    mut line: &str,
    state: &State,
    tries_left: &mut usize,
) -> Result<Vec<Arg>, Misfit> {
    let Some((param, later)) = params.split_first() else {
        return match next_word(&mut line) {
            Some(extra) => Err(Misfit::Wrong(format!(
                "There is one word too many: {}.",
                shown(extra)
            ))),
            None => Ok(Vec::new()),
        };
    };
    let mut fits = Vec::new();
    let mut first_cause = None;
    for reading in readings(param, line, later.is_empty(), state).map_err(Misfit::Wrong)? {
        let Some(left) = tries_left.checked_sub(1) else {
            let cause = "That can be read in too many ways; put each name in quotes.";
            return Err(Misfit::Ambiguous(cause.into()));
        };
        *tries_left = left;
        match fit(later, reading.rest, state, tries_left) {
            Ok(args) => fits.push((reading, args)),
            Err(Misfit::Wrong(cause)) => {
                // "Ana is not online" is more use than what is wrong after it.
                first_cause.get_or_insert(reading.objection.unwrap_or(cause));
            }
            Err(ambiguous) => return Err(ambiguous),
        }
        // The likeliest reading will do, except that no player is ever picked by a guess.
        if !fits.is_empty() && !param.kind.names_a_player() {
            break;
        }
    }
    if fits.len() > 1 {
        let written =
            |(reading, _): &(Reading<'_>, _)| shown(line[..line.len() - reading.rest.len()].trim());
        let names: Vec<String> = fits.iter().rev().map(written).collect();
        return Err(Misfit::Ambiguous(format!(
            "Do you mean {}? Write the name in quotes.",
            names.join(" or ")
        )));
    }
    let (reading, mut args) = fits
        .pop()
        .ok_or_else(|| Misfit::Wrong(first_cause.unwrap_or_default()))?;
    args.push(Arg::new(&param.name, reading));
    Ok(args)
}

/// Takes the next word off `rest`. Double quotes join several.
pub(crate) fn next_word<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_start();
    if text.is_empty() {
        return None;
    }
    let (word, after) = split_quoted(text)
        .or_else(|| text.split_once(char::is_whitespace))
        .unwrap_or((text, ""));
    *rest = after;
    Some(word)
}

/// What is between the quotes that `text` starts with, and what follows. Phones type curly ones.
pub(super) fn split_quoted(text: &str) -> Option<(&str, &str)> {
    match text.strip_prefix('"') {
        Some(inside) => inside.split_once('"'),
        None => text.strip_prefix('“')?.split_once('”'),
    }
}

/// A word in quotes, for a message. A long one is cut.
pub(crate) fn shown(word: &str) -> String {
    const SHOWN_CHARS: usize = 64;
    let start: String = word.chars().take(SHOWN_CHARS).collect();
    let more = if start.len() < word.len() { "…" } else { "" };
    format!("\"{}{more}\"", crate::text::printable(&start))
}
