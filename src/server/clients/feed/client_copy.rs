//! A client's copy of the world, kept as `docs/protocol.md` says. It knows nothing of how messages
//! are encoded: a [`Decoder`] turns frames into what they mean.

#[path = "../../../../examples/client/decoder.rs"]
mod example;

use std::collections::{BTreeMap, BTreeSet};

use axum::extract::ws::Message;
use serde::Deserialize;
use serde_json::Value;

use super::compact::FAR_ROUNDS;
use crate::sim::geometry::Region;
use crate::sim::ids::{Handle, Kind};

#[derive(Default)]
pub(super) struct ClientCopy {
    pub(super) regions: BTreeSet<Region>,
    pub(super) things: BTreeMap<Handle, Thing>,
    pub(super) you: Option<Value>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Thing {
    kind: Kind,
    id: u64,
    position: [f64; 3],
    #[serde(flatten)]
    fields: Value,
}

/// What a message means to the copy.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Meaning {
    World,
    Update {
        left: Vec<Region>,
        entered: Vec<Region>,
        gone: Vec<Handle>,
        things: Vec<Thing>,
        you: Option<Value>,
    },
}

/// One connection's reader of one version of the protocol.
pub(super) trait Decoder: Default {
    const IS_COMPACT: bool;
    /// How many updates the copy may be behind the world.
    const LAG: u64;
    /// How far a position may be from protocol 1's.
    const METRES_OFF: f64;

    fn decode(&mut self, frame: &Message) -> Meaning;
}

#[derive(Default)]
pub(super) struct Protocol1;

impl Decoder for Protocol1 {
    const IS_COMPACT: bool = false;
    const LAG: u64 = 0;
    const METRES_OFF: f64 = 0.0;

    fn decode(&mut self, frame: &Message) -> Meaning {
        serde_json::from_str(frame.to_text().unwrap()).unwrap()
    }
}

/// The example client's decoder.
#[derive(Default)]
pub(super) struct Protocol2(example::Decoder);

impl Decoder for Protocol2 {
    const IS_COMPACT: bool = true;
    const LAG: u64 = FAR_ROUNDS;
    const METRES_OFF: f64 = 0.0101;

    fn decode(&mut self, frame: &Message) -> Meaning {
        let Message::Binary(bytes) = frame else {
            *self = Protocol2::default();
            let meaning = Protocol1.decode(frame);
            assert!(matches!(meaning, Meaning::World));
            return meaning;
        };
        serde_json::from_value(self.0.decode(bytes).unwrap()).unwrap()
    }
}

/// Whether two values are the same, with `1.0` as good as `1`, and a `position` off by so much.
pub(super) fn is_alike(a: &Value, b: &Value, metres_off: f64) -> bool {
    fn compare(a: &Value, b: &Value, off: f64, metres_off: f64) -> bool {
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => {
                (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= off
            }
            (Value::Array(a), Value::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| compare(a, b, off, metres_off))
            }
            (Value::Object(a), Value::Object(b)) => {
                let is_same = |(key, value): (&String, &Value)| {
                    let off = if key == "position" { metres_off } else { 0.0 };
                    compare(value, &b[key], off, metres_off)
                };
                a.keys().eq(b.keys()) && a.iter().all(is_same)
            }
            _ => a == b,
        }
    }
    compare(a, b, 0.0, metres_off)
}

impl ClientCopy {
    pub(super) fn apply(&mut self, meaning: Meaning) {
        let Meaning::Update {
            left,
            entered,
            gone,
            things,
            you,
        } = meaning
        else {
            *self = ClientCopy::default();
            return;
        };
        for region in left {
            assert!(self.regions.remove(&region), "{region:?} was not held");
            self.things
                .retain(|_, thing| thing.region() != Some(region));
        }
        for region in entered {
            assert!(self.regions.insert(region), "{region:?} came twice");
        }
        for handle in gone {
            self.things.remove(&handle);
        }
        for thing in things {
            self.things.insert(thing.handle(), thing);
        }
        if you.is_some() {
            self.you = you;
        }
    }
}

impl Thing {
    pub(super) fn is_like(&self, other: &Thing, metres_off: f64) -> bool {
        let mut coordinates = self.position.iter().zip(other.position);
        coordinates.all(|(a, b)| (a - b).abs() <= metres_off)
            && is_alike(&self.fields, &other.fields, 0.0)
    }

    fn handle(&self) -> Handle {
        Handle {
            kind: self.kind,
            number: self.id,
        }
    }

    /// As a client works it out. A volume belongs to none.
    fn region(&self) -> Option<Region> {
        let index = |coordinate: f64| ((coordinate + 4096.0) / 128.0).floor() as i32;
        let [x, _, z] = self.position;
        (self.kind != Kind::Volume).then(|| Region(index(x), index(z)))
    }
}
