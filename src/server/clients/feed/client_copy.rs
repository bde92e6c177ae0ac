//! A client's copy of the world, kept as `docs/protocol.md` says. It knows nothing of how messages
//! are encoded: a [`Decoder`] turns frames into what they mean.

use std::collections::{BTreeMap, BTreeSet};

use axum::extract::ws::Message;
use serde::Deserialize;
use serde_json::Value;

use crate::sim::geometry::Region;
use crate::sim::ids::{Handle, Kind};

#[derive(Default)]
pub(super) struct ClientCopy {
    pub(super) regions: BTreeSet<Region>,
    pub(super) things: BTreeMap<Handle, Thing>,
    pub(super) you: Option<Value>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct Thing {
    kind: Kind,
    id: u64,
    position: [f64; 3],
    #[serde(flatten)]
    fields: BTreeMap<String, Value>,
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
    fn decode(&mut self, frame: &Message) -> Meaning;
}

#[derive(Default)]
pub(super) struct Protocol1;

impl Decoder for Protocol1 {
    fn decode(&mut self, frame: &Message) -> Meaning {
        serde_json::from_str(frame.to_text().unwrap()).unwrap()
    }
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
