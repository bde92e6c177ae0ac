//! Turns protocol 2's binary updates into the JSON that protocol 1 would have sent.
//! `docs/protocol-2.md` describes them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

type Fields = Map<String, Value>;
/// A kind and an id.
type Name = (String, u64);

/// Make a new one for each `world` message.
#[derive(Default)]
pub struct Decoder {
    dictionary: Dictionary,
    things: BTreeMap<Name, Thing>,
    you: Fields,
}

#[derive(Default, Deserialize)]
struct Dictionary {
    words: Vec<String>,
    shapes: Vec<Vec<String>>,
}

struct Thing {
    centimetres: [i64; 3],
    fields: Fields,
}

/// The bytes that have yet to be read. Its methods give `None` if those make no sense.
struct Reader<'a>(&'a [u8]);

impl Decoder {
    /// `None` if the frame is damaged.
    pub fn decode(&mut self, frame: &[u8]) -> Option<Value> {
        let mut frame = Reader(frame);
        let mut update = json!({
            "type": "update",
            "tick": frame.unsigned()?,
            "time_of_day": frame.unsigned()? as f64 / 1000.0,
            "raining": frame.unsigned()? % 2 == 1,
            "left": [], "entered": [], "gone": [], "things": [], "events": [], "you": null,
        });
        while !frame.0.is_empty() {
            let block = frame.unsigned()?;
            let length = frame.unsigned()?;
            self.read_block(block, Reader(frame.bytes(length)?), &mut update)?;
        }
        Some(update)
    }

    fn read_block(&mut self, block: u64, mut reader: Reader<'_>, update: &mut Value) -> Option<()> {
        match block {
            1 => self.dictionary = serde_json::from_slice(reader.0).ok()?,
            2 => {
                let left = reader.regions()?;
                self.things
                    .retain(|(kind, _), thing| kind == "volume" || !left.contains(&thing.region()));
                update["left"] = json!(left);
            }
            3 => update["entered"] = json!(reader.regions()?),
            4..=8 => self.read_records(block, reader, update)?,
            9 => {
                while !reader.0.is_empty() {
                    let event = reader.value(&self.dictionary)?;
                    update["events"].as_array_mut()?.push(event);
                }
            }
            10 | 11 => {
                if block == 10 {
                    self.you.clear();
                }
                self.you.extend(reader.fields(&self.dictionary)?);
                update["you"] = self.you.clone().into();
            }
            // A later server may send blocks that this client does not know.
            _ => {}
        }
        Some(())
    }

    fn read_records(
        &mut self,
        block: u64,
        mut reader: Reader<'_>,
        update: &mut Value,
    ) -> Option<()> {
        let kind = reader.value(&self.dictionary)?.as_str()?.to_owned();
        let mut id = 0;
        let mut centimetres = [0; 3];
        while !reader.0.is_empty() {
            id += reader.unsigned()?;
            let name = (kind.clone(), id);
            if block == 4 {
                self.things.remove(&name);
                update["gone"]
                    .as_array_mut()?
                    .push(json!({ "kind": kind, "id": id }));
                continue;
            }
            if block == 5 {
                reader.add_to(&mut centimetres)?;
                let fields = reader.fields(&self.dictionary)?;
                self.things.insert(
                    name.clone(),
                    Thing {
                        centimetres,
                        fields,
                    },
                );
            }
            let thing = self.things.get_mut(&name)?;
            match block {
                6 => thing.fields.extend(reader.fields(&self.dictionary)?),
                7 => reader.add_to(&mut thing.centimetres)?,
                8 => {
                    reader.add_to(&mut centimetres)?;
                    thing.centimetres = centimetres;
                }
                _ => {}
            }
            let mut whole = Value::from(thing.fields.clone());
            whole["kind"] = json!(kind);
            whole["id"] = json!(id);
            whole["position"] = json!(thing.centimetres.map(|length| length as f64 / 100.0));
            update["things"].as_array_mut()?.push(whole);
        }
        Some(())
    }
}

impl Thing {
    fn region(&self) -> [i64; 2] {
        let [x, _, z] = self.centimetres;
        [x, z].map(|coordinate| (coordinate + 409_600).div_euclid(12_800))
    }
}

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: u64) -> Option<&'a [u8]> {
        self.0.split_off(..count as usize)
    }

    fn unsigned(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.bytes(1)?[0];
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn signed(&mut self) -> Option<i64> {
        self.unsigned().map(unzigzag)
    }

    fn add_to(&mut self, vector: &mut [i64; 3]) -> Option<()> {
        for coordinate in vector {
            *coordinate += self.signed()?;
        }
        Some(())
    }

    fn regions(&mut self) -> Option<Vec<[i64; 2]>> {
        let mut regions = Vec::new();
        while !self.0.is_empty() {
            regions.push([self.signed()?, self.signed()?]);
        }
        Some(regions)
    }

    fn fields(&mut self, dictionary: &Dictionary) -> Option<Fields> {
        match self.value(dictionary)? {
            Value::Object(fields) => Some(fields),
            _ => None,
        }
    }

    fn value(&mut self, dictionary: &Dictionary) -> Option<Value> {
        let head = self.unsigned()?;
        let number = head / 8;
        Some(match (head % 8, number) {
            (0, _) => json!(number),
            (1, _) => json!(-(number as i64)),
            (2, _) => json!(unzigzag(number) as f64 / 100.0),
            (3, _) => json!(dictionary.words.get(number as usize)?),
            (4, _) => json!(str::from_utf8(self.bytes(number)?).ok()?),
            (5, _) => (0..number)
                .map(|_| self.value(dictionary))
                .collect::<Option<Value>>()?,
            (6, _) => {
                let keys: Vec<String> = match number {
                    0 => serde_json::from_value(self.value(dictionary)?).ok()?,
                    _ => dictionary.shapes.get(number as usize - 1)?.clone(),
                };
                let mut fields = Fields::new();
                for key in keys {
                    fields.insert(key, self.value(dictionary)?);
                }
                fields.into()
            }
            (7, 0) => Value::Null,
            (7, 1) => json!(false),
            (7, 2) => json!(true),
            (7, 3) => json!(f64::from_le_bytes(self.bytes(8)?.try_into().ok()?)),
            _ => return None,
        })
    }
}

fn unzigzag(number: u64) -> i64 {
    (number >> 1) as i64 ^ -((number & 1) as i64)
}
