//! Colours, which mods write as `#rrggbb`.

use serde::Serialize;

use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::sim::state::State;

/// Always a `#` and six hexadecimal digits, so a client may use it as it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Color(String);

impl Editable for Color {
    fn from_data(data: &Data, _: &State) -> Result<Color, String> {
        let text = data.as_str().unwrap_or_default();
        let digits = text.strip_prefix('#').unwrap_or_default();
        if digits.len() != 6 || !digits.chars().all(|c| c.is_ascii_hexdigit()) {
            return Err(data.mismatch("a colour written as \"#rrggbb\""));
        }
        Ok(Color(text.to_owned()))
    }
}
