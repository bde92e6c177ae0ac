//! Plain data to and from JSON.

use serde_json::{Number, Value};

use crate::sim::data::Data;

pub(crate) fn encode(data: &Data) -> Result<String, String> {
    Ok(to_json(data)?.to_string())
}

/// `null` becomes nil, so it leaves a gap in a list. An integer that is too long for a number
/// becomes a string.
pub(crate) fn decode(text: &str) -> Result<Data, String> {
    let parse = |text: &str| {
        let json = serde_json::from_str(text);
        json.map_err(|error| format!("not valid JSON: {error}"))
    };
    let text = text.trim_start_matches('\u{feff}');
    // The text is read as it came first, so that an error's column is right.
    let json = parse(text)?;
    match with_long_integers_quoted(text) {
        Some(quoted) => parse(&quoted).map(from_json),
        None => Ok(from_json(json)),
    }
}

/// Whether an integer may become a Lua number. Beyond 2^53 that goes for round amounts alone, such
/// as 10^18: an id that a number holds by chance must still be a string like its fellows.
pub(crate) fn is_exact(integer: i128) -> bool {
    const ALL_EXACT: u128 = 1 << f64::MANTISSA_DIGITS;
    const ROUND: i128 = 1_000_000;
    let is_round = integer % ROUND == 0 && integer as f64 as i128 == integer;
    integer.unsigned_abs() <= ALL_EXACT || is_round
}

/// `None` if the text, which must be valid JSON, has no such integer. The parser cannot do this
/// itself, as it rounds whatever exceeds 64 bits.
fn with_long_integers_quoted(text: &str) -> Option<String> {
    let bytes = text.as_bytes();
    let mut quoted = String::new();
    let mut copied = 0;
    let mut start = 0;
    while start < bytes.len() {
        let end = start + token_length(&bytes[start..]);
        if is_long_integer(&text[start..end]) {
            quoted.extend([&text[copied..start], "\"", &text[start..end], "\""]);
            copied = end;
        }
        start = end;
    }
    (copied > 0).then(|| quoted + &text[copied..])
}

/// The length of the string or number that `rest` starts with, and otherwise 1.
fn token_length(rest: &[u8]) -> usize {
    if rest[0] != b'"' {
        let in_number = |byte: &&u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
        return rest.iter().take_while(in_number).count().max(1);
    }
    let mut end = 1;
    // The text is valid JSON, so the closing quote is there.
    while rest[end] != b'"' {
        end += if rest[end] == b'\\' { 2 } else { 1 };
    }
    end + 1
}

fn is_long_integer(token: &str) -> bool {
    let digits = token.trim_start_matches('-');
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer && !token.parse().is_ok_and(is_exact)
}

/// Anything that serde can write.
pub(crate) fn to_data(value: &impl serde::Serialize) -> Data {
    serde_json::to_value(value)
        .map(from_json)
        .unwrap_or_default()
}

fn to_json(data: &Data) -> Result<Value, String> {
    Ok(match data {
        Data::Nil => Value::Null,
        Data::Bool(flag) => Value::Bool(*flag),
        // The cast saturates, so 2^63 would come out one less.
        Data::Number(number) if *number as i64 as f64 == *number && *number < i64::MAX as f64 => {
            Value::from(*number as i64)
        }
        Data::Number(number) => Number::from_f64(*number)
            .ok_or(format!("JSON has no way to write {number}"))?
            .into(),
        Data::Text(text) => Value::from(&**text),
        Data::Bytes(bytes) => Value::from(String::from_utf8_lossy(bytes)),
        Data::Vector(v) => Value::Array(
            v.to_array()
                .iter()
                .map(|part| to_json(&Data::Number((*part).into())))
                .collect::<Result<_, _>>()?,
        ),
        Data::Handle(handle) => {
            return Err(format!(
                "JSON cannot hold a {}; use its id or name",
                handle.kind.class()
            ));
        }
        Data::List(items) => Value::Array(items.iter().map(to_json).collect::<Result<_, _>>()?),
        Data::Map(entries) => {
            let entry = |(key, value): &(Data, Data)| match key {
                Data::Text(key) => Ok((key.to_string(), to_json(value)?)),
                Data::Number(key) => Ok((key.to_string(), to_json(value)?)),
                other => Err(format!(
                    "a JSON key must be a string or number, not {other}"
                )),
            };
            Value::Object(entries.iter().map(entry).collect::<Result<_, _>>()?)
        }
    })
}

fn from_json(json: Value) -> Data {
    match json {
        Value::Null => Data::Nil,
        Value::Bool(flag) => Data::Bool(flag),
        Value::Number(number) => number.as_f64().map_or(Data::Nil, Data::Number),
        Value::String(text) => Data::text(text),
        Value::Array(items) => Data::List(items.into_iter().map(from_json).collect()),
        Value::Object(fields) => Data::table(
            fields
                .into_iter()
                .map(|(key, value)| (Data::text(key), from_json(value)))
                .collect(),
        ),
    }
}
