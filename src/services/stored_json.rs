//! Stored values as JSON, for operators, in a form that loses nothing.
//!
//! What JSON lacks is written as an object with one key that starts with `$`.

use glam::Vec3;
use serde_json::{Value, json};

use super::json;
use super::limits::{Limits, MIB, exceeded};
use crate::sim::data::Data;

const VECTOR: &str = "$vector";
const BYTES: &str = "$bytes";
const NUMBER: &str = "$number";
const PAIRS: &str = "$pairs";
const ASSET: &str = "$asset";
const TAGS: [&str; 5] = [VECTOR, BYTES, NUMBER, PAIRS, ASSET];
const MAX_KEY_BYTES: usize = 256;
/// Up to here, a number holds every integer.
const MAX_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

pub(crate) fn encode(data: &Data) -> Value {
    match data {
        // No handle is ever stored.
        Data::Nil | Data::Handle(_) => Value::Null,
        Data::Bool(flag) => json!(flag),
        Data::Number(number) => encode_number(*number),
        Data::Text(text) => json!(text),
        Data::Bytes(bytes) => json!({ BYTES: bytes }),
        Data::Vector(vector) => {
            json!({ VECTOR: vector.to_array().map(|part| encode_number(part.into())) })
        }
        Data::List(items) => items.iter().map(encode).collect(),
        Data::Map(entries) if is_asset(data) => json!({ ASSET: encode(&entries[0].1) }),
        Data::Map(entries) if is_plain_object(entries) => {
            let field = |(key, value): &(Data, Data)| {
                (key.as_str().unwrap_or_default().to_owned(), encode(value))
            };
            Value::Object(entries.iter().map(field).collect())
        }
        Data::Map(entries) => {
            let pair = |(key, value): &(Data, Data)| json!([encode(key), encode(value)]);
            json!({ PAIRS: entries.iter().map(pair).collect::<Value>() })
        }
    }
}

pub(crate) fn decode(text: &str) -> Result<Data, String> {
    untag(json::decode(text)?)
}

/// The keys and values of an object, which is how a whole storage is written.
pub(crate) fn decode_entries(text: &str) -> Result<Vec<(String, Data)>, String> {
    let fields = match json::decode(text)? {
        Data::Map(fields) => fields,
        // An empty object is decoded as an empty list, so only the text tells it from `[]`.
        Data::List(_) if text.trim_start().starts_with('{') => Vec::new(),
        _ => return Err("expected an object, such as { \"key\": 5 }".into()),
    };
    let mut entries = Vec::new();
    for (key, value) in fields {
        let key = key.as_str().unwrap_or_default().to_owned();
        let value = untag(value).map_err(|cause| format!("the value of {key:?}: {cause}"))?;
        entries.push((key, value));
    }
    Ok(entries)
}

/// Holds an entry to the limits that a mod's own `storage.set` has.
pub(crate) fn check_entry(key: &str, value: &Data, limits: &Limits) -> Result<(), String> {
    if !(1..=MAX_KEY_BYTES).contains(&key.len()) {
        return Err(format!("a key must be 1 to {MAX_KEY_BYTES} bytes long"));
    }
    if value.bytes() > limits.value_bytes() {
        let what = format!("the value of {key:?} is too large");
        return Err(exceeded(&what, "value_kib", limits.value_kib));
    }
    // An Asset is stored as a table, which takes it one level deeper than the mod saw it.
    if depth(value) > usize::from(limits.value_depth) + 1 {
        let what = format!("the value of {key:?} nests too deeply");
        return Err(exceeded(&what, "value_depth", limits.value_depth));
    }
    Ok(())
}

/// A mod that is over its limit may still shrink its data.
pub(crate) fn check_growth(before: usize, after: usize, limits: &Limits) -> Result<(), String> {
    if after > before && after > limits.storage_mib as usize * MIB {
        let what = "the mod's storage would be too large";
        return Err(exceeded(what, "storage_mib", limits.storage_mib));
    }
    Ok(())
}

fn encode_number(number: f64) -> Value {
    // As an integer it would lose its sign.
    let is_minus_zero = number == 0.0 && number.is_sign_negative();
    if !number.is_finite() {
        json!({ NUMBER: number.to_string() })
    } else if number.fract() == 0.0 && number.abs() <= MAX_EXACT && !is_minus_zero {
        json!(number as i64)
    } else {
        json!(number)
    }
}

/// An Asset is stored as its kind, name, GUID and id, under the key nil.
fn is_asset(data: &Data) -> bool {
    matches!(data, Data::Map(entries) if matches!(entries[..], [(Data::Nil, _)]))
}

fn is_plain_object(entries: &[(Data, Data)]) -> bool {
    // A mod's own table may look like a tag, and is then written as pairs to stay itself.
    tag_of(entries).is_none() && entries.iter().all(|(key, _)| key.as_str().is_some())
}

fn tag_of(entries: &[(Data, Data)]) -> Option<(&str, &Data)> {
    let [(key, value)] = entries else {
        return None;
    };
    Some((key.as_str().filter(|key| TAGS.contains(key))?, value))
}

fn untag(data: Data) -> Result<Data, String> {
    let mut entries = Vec::new();
    match data {
        Data::Map(fields) => {
            if let Some((tag, value)) = tag_of(&fields) {
                let read = tagged(tag, value.clone());
                return read.ok_or_else(|| format!("{tag} cannot be {value}"));
            }
            for (key, value) in fields {
                entries.push((key, untag(value)?));
            }
        }
        // A null leaves a gap, after which it is no list.
        Data::List(items) => {
            for (item, index) in items.into_iter().zip(1u32..) {
                entries.push((Data::Number(index.into()), untag(item)?));
            }
        }
        simple => return Ok(simple),
    }
    Ok(Data::table(entries))
}

fn tagged(tag: &str, value: Data) -> Option<Data> {
    match (tag, value) {
        (NUMBER, Data::Text(text)) => text.parse().ok().map(Data::Number),
        (ASSET, Data::List(mut parts)) if parts.len() <= 4 => {
            parts.resize(4, Data::Nil);
            let is_kind = matches!(parts[0].as_str()?, "item" | "resource" | "node");
            let is_sound = is_kind && parts[1].as_str().is_some();
            is_sound.then(|| Data::Map(vec![(Data::Nil, Data::List(parts))]))
        }
        (VECTOR, Data::List(parts)) => {
            let [x, y, z] = numbers(parts)?[..] else {
                return None;
            };
            Some(Data::Vector(Vec3::new(x as f32, y as f32, z as f32)))
        }
        (BYTES, Data::List(parts)) => {
            let byte = |number: f64| (f64::from(number as u8) == number).then_some(number as u8);
            let bytes: Option<Vec<u8>> = numbers(parts)?.into_iter().map(byte).collect();
            let text = String::from_utf8(bytes?);
            Some(text.map_or_else(|error| Data::Bytes(error.into_bytes()), Data::text))
        }
        (PAIRS, Data::List(pairs)) => {
            let entries: Option<Vec<_>> = pairs.into_iter().map(entry).collect();
            let table = Data::table(entries?);
            let repeats_a_key = match &table {
                // `Data::table` has sorted the keys, so equal ones are neighbours.
                Data::Map(entries) => entries.windows(2).any(|two| two[0].0 == two[1].0),
                _ => false,
            };
            (!repeats_a_key).then_some(table)
        }
        _ => None,
    }
}

fn entry(pair: Data) -> Option<(Data, Data)> {
    let Data::List(pair) = pair else {
        return None;
    };
    let [key, value] = <[Data; 2]>::try_from(pair).ok()?;
    let key = untag(key).ok()?;
    // NaN is not equal to itself, and no table can have it as a key.
    let is_key = match &key {
        Data::Number(number) => !number.is_nan(),
        Data::Vector(vector) => !vector.is_nan(),
        Data::Nil | Data::List(_) | Data::Map(_) => is_asset(&key),
        _ => true,
    };
    is_key.then_some((key, untag(value).ok()?))
}

fn numbers(items: Vec<Data>) -> Option<Vec<f64>> {
    let number = |item| match untag(item) {
        Ok(Data::Number(number)) => Some(number),
        _ => None,
    };
    items.into_iter().map(number).collect()
}

fn depth(data: &Data) -> usize {
    let inner = match data {
        Data::List(items) => items.iter().map(depth).max(),
        Data::Map(entries) => entries.iter().map(|(_, value)| depth(value)).max(),
        _ => return 0,
    };
    inner.unwrap_or(0) + 1
}
