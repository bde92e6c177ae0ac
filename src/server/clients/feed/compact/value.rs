//! Protocol 2's numbers, and its encoding of any JSON value.

use glam::I64Vec3;
use serde_json::{Map, Value, json};

/// Strings that are sent as their place here. Each connection is told the list, so it may change.
/// The first 16 take one byte, and any other string is spelled out.
#[rustfmt::skip]
const WORDS: &[&str] = &[
    "player", "resource", "barricade", "drop", "node", "animation", "hit", "swing", "felled",
    "revived", "message", "refused", "hud", "effect", "clean", "vehicle",
];

/// The same for the keys of objects, in alphabetical order.
#[rustfmt::skip]
const SHAPES: &[&[&str]] = &[
    &["health"],
    &["position"],
    &["action"],
    &["action", "position"],
    &["asset", "health"],
    &["asset", "count"],
    &["health", "held", "name"],
    &["damage", "event", "position"],
    &["event", "name", "player", "position", "seconds"],
    &["debris", "event", "position", "resource"],
    &["event", "position", "resource"],
    &["action", "code", "event", "message"],
    &["asset", "count", "quality", "slot", "water_type"],
    &["amount", "asset", "group", "health", "owner", "owner_name", "rotation"],
    &["amount", "asset", "group", "health", "locked", "owner", "owner_name", "rotation", "storage"],
];

/// Larger numbers are sent as floats, so that a reader in JavaScript loses no digit of a head.
const MAX_SHORT: f64 = (1u64 << 48) as f64;

/// The low three bits of a value's head.
enum Tag {
    Positive,
    Negative,
    Hundredths,
    Word,
    Text,
    List,
    Object,
    Other,
}

enum Other {
    Null,
    False,
    True,
    Float,
}

pub(super) fn dictionary() -> Value {
    json!({ "words": WORDS, "shapes": SHAPES })
}

pub(super) fn put_unsigned(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub(super) fn put_signed(out: &mut Vec<u8>, number: i64) {
    put_unsigned(out, zigzag(number));
}

pub(super) fn put_vector(out: &mut Vec<u8>, vector: I64Vec3) {
    for number in vector.to_array() {
        put_signed(out, number);
    }
}

pub(super) fn put_value(out: &mut Vec<u8>, value: &Value) {
    match value {
        Value::Null => put_head(out, Tag::Other, Other::Null as u64),
        Value::Bool(false) => put_head(out, Tag::Other, Other::False as u64),
        Value::Bool(true) => put_head(out, Tag::Other, Other::True as u64),
        Value::Number(number) => put_number(out, number.as_f64().unwrap_or_default()),
        Value::String(text) => put_text(out, text),
        Value::Array(items) => {
            put_head(out, Tag::List, items.len() as u64);
            for item in items {
                put_value(out, item);
            }
        }
        Value::Object(fields) => put_object(out, fields),
    }
}

/// Writes an object that is given as JSON, with its `position` rounded to the centimetre.
pub(super) fn put_json(out: &mut Vec<u8>, text: &[u8]) {
    let mut fields: Map<String, Value> = serde_json::from_slice(text).unwrap_or_default();
    if let Some(Value::Array(position)) = fields.get_mut("position") {
        for coordinate in position {
            if let Some(metres) = coordinate.as_f64() {
                *coordinate = ((metres * 100.0).round() / 100.0).into();
            }
        }
    }
    put_object(out, &fields);
}

fn zigzag(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

fn put_head(out: &mut Vec<u8>, tag: Tag, number: u64) {
    put_unsigned(out, number << 3 | tag as u64);
}

fn put_number(out: &mut Vec<u8>, number: f64) {
    let hundredths = (number * 100.0).round();
    if number.fract() == 0.0 && number.abs() < MAX_SHORT {
        let tag = if number < 0.0 {
            Tag::Negative
        } else {
            Tag::Positive
        };
        put_head(out, tag, number.abs() as u64);
    } else if hundredths / 100.0 == number && hundredths.abs() < MAX_SHORT {
        put_head(out, Tag::Hundredths, zigzag(hundredths as i64));
    } else {
        put_head(out, Tag::Other, Other::Float as u64);
        out.extend(number.to_le_bytes());
    }
}

fn put_text(out: &mut Vec<u8>, text: &str) {
    if let Some(place) = WORDS.iter().position(|&word| word == text) {
        put_head(out, Tag::Word, place as u64);
    } else {
        put_head(out, Tag::Text, text.len() as u64);
        out.extend(text.as_bytes());
    }
}

fn put_object(out: &mut Vec<u8>, fields: &Map<String, Value>) {
    let fits = |shape: &&[&str]| shape.len() == fields.len() && fields.keys().eq(shape.iter());
    if let Some(place) = SHAPES.iter().position(fits) {
        // One is added, since 0 says that the keys are spelled out.
        put_head(out, Tag::Object, place as u64 + 1);
    } else {
        put_head(out, Tag::Object, 0);
        put_head(out, Tag::List, fields.len() as u64);
        for key in fields.keys() {
            put_text(out, key);
        }
    }
    for value in fields.values() {
        put_value(out, value);
    }
}
