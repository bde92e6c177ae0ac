//! Plain data to and from JSON.

use serde_json::{Number, Value};

use crate::sim::data::Data;

pub(crate) fn encode(data: &Data) -> Result<String, String> {
    Ok(to_json(data)?.to_string())
}

/// `null` becomes nil, so it leaves a gap in a list.
pub(crate) fn decode(text: &str) -> Result<Data, String> {
    let json = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    json.map(from_json)
        .map_err(|error| format!("not valid JSON: {error}"))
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
        Data::Number(number) if *number as i64 as f64 == *number => Value::from(*number as i64),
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
