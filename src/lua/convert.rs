//! Lua values to and from plain data. A handle is light userdata that holds its kind and number, so
//! making one allocates nothing, and two handles to one thing are the same value.

use std::borrow::Cow;
use std::ffi::c_void;

use glam::Vec3;
use mlua::{LightUserData, Table, Value, Vector};

use super::vm::Vm;
use crate::services::limits::{Limits, exceeded};
use crate::sim::data::{Data, VALUE_BYTES};
use crate::sim::ids::{Handle, Kind};

const _: () = assert!(usize::BITS >= 64, "a handle needs a 64-bit pointer");
const KIND_BITS: u32 = 8;
/// The key in an event's metatable that lists its fields.
pub(super) const EVENT_FIELDS: &str = "__fields";

#[inline]
pub(super) fn handle_address(handle: Handle) -> *mut c_void {
    let bits = (handle.number as usize) << KIND_BITS | handle.kind as usize;
    std::ptr::without_provenance_mut(bits)
}

#[inline]
pub(super) fn handle_at(address: *mut c_void) -> Option<Handle> {
    let bits = address.addr();
    Some(Handle {
        kind: *Kind::ALL.get(bits % (1 << KIND_BITS))?,
        number: (bits >> KIND_BITS) as u64,
    })
}

#[inline]
pub(super) fn handle_of(value: &Value) -> Option<Handle> {
    handle_at(value.as_light_userdata()?.0)
}

impl Vm {
    #[inline]
    pub(super) fn value(&self, data: &Data) -> mlua::Result<Value> {
        Ok(match data {
            Data::Nil => Value::Nil,
            Data::Bool(flag) => Value::Boolean(*flag),
            Data::Number(number) => Value::Number(*number),
            Data::Vector(v) => Value::Vector(Vector::new(v.x, v.y, v.z)),
            Data::Handle(handle) => Value::LightUserData(LightUserData(handle_address(*handle))),
            Data::Text(Cow::Borrowed(word)) => self.word(word)?,
            Data::Text(text) => Value::String(self.lua.create_string(text.as_bytes())?),
            Data::Bytes(bytes) => Value::String(self.lua.create_string(bytes)?),
            Data::List(_) | Data::Map(_) => Value::Table(self.table(data, false)?),
        })
    }

    /// A table, and with `frozen` one that cannot be changed at any depth.
    pub(super) fn table(&self, data: &Data, frozen: bool) -> mlua::Result<Table> {
        let member = |data: &Data| match data {
            Data::List(_) | Data::Map(_) => self.table(data, frozen).map(Value::Table),
            _ => self.value(data),
        };
        let (items, entries) = match data {
            Data::List(items) => (&items[..], &[][..]),
            Data::Map(entries) => (&[][..], &entries[..]),
            _ => (&[][..], &[][..]),
        };
        let table = self
            .lua
            .create_table_with_capacity(items.len(), entries.len())?;
        for (item, index) in items.iter().zip(1..) {
            table.raw_seti(index, member(item)?)?;
        }
        for (key, value) in entries {
            table.raw_set(self.value(key)?, member(value)?)?;
        }
        self.budget.charge((items.len() + entries.len()) as i64, 0);
        if frozen {
            table.set_readonly(true);
        }
        Ok(table)
    }

    /// Copies a value out of Lua, and charges the mod for the work. The error ends a sentence about
    /// the value.
    #[inline]
    pub(super) fn data(&self, value: &Value, limits: &Limits) -> Result<Data, String> {
        if let Some(simple) = simple(value) {
            return Ok(simple);
        }
        let mut copier = Copier { limits, bytes: 0 };
        // A copy that fails is charged too, up to the limit at which it stopped.
        let data = copier.copy(value, 0);
        self.budget.charge(
            (copier.bytes.min(limits.value_bytes()) / VALUE_BYTES) as i64,
            0,
        );
        data
    }

    /// The Lua string for a word of the host's own, made once.
    #[inline]
    fn word(&self, word: &'static str) -> mlua::Result<Value> {
        // A static string never moves, so its address is a cheaper key than its text.
        let key = (word.as_ptr().addr(), word.len());
        if let Some(known) = self.words.borrow().get(&key) {
            return Ok(Value::String(known.clone()));
        }
        let made = self.lua.create_string(word)?;
        self.words.borrow_mut().insert(key, made.clone());
        Ok(Value::String(made))
    }
}

#[inline]
fn simple(value: &Value) -> Option<Data> {
    Some(match value {
        Value::Nil => Data::Nil,
        Value::Boolean(flag) => Data::Bool(*flag),
        Value::Integer(number) => Data::Number(*number as f64),
        Value::Number(number) => Data::Number(*number),
        Value::Vector(v) => Data::Vector(Vec3::new(v.x(), v.y(), v.z())),
        _ => Data::Handle(handle_of(value)?),
    })
}

/// A table that appears twice is copied, and counted, twice. So the size limit also bounds the
/// time.
struct Copier<'a> {
    limits: &'a Limits,
    bytes: usize,
}

impl Copier<'_> {
    fn copy(&mut self, value: &Value, depth: u8) -> Result<Data, String> {
        self.count(VALUE_BYTES)?;
        match value {
            Value::String(text) => {
                let bytes = text.as_bytes();
                self.count(bytes.len())?;
                Ok(String::from_utf8(bytes.to_vec())
                    .map_or_else(|error| Data::Bytes(error.into_bytes()), Data::text))
            }
            Value::Table(_) if depth >= self.limits.value_depth => Err(exceeded(
                "nests too deeply, or contains itself",
                "value_depth",
                self.limits.value_depth,
            )),
            Value::Table(table) => self.copy_table(table, depth + 1),
            other => simple(other).ok_or_else(|| {
                let verb = if depth == 0 { "is" } else { "holds" };
                format!(
                    "{verb} a {}, but must be plain data: strings, numbers, booleans, vectors and \
                     tables of them",
                    other.type_name()
                )
            }),
        }
    }

    fn copy_table(&mut self, table: &Table, depth: u8) -> Result<Data, String> {
        let mut entries = Vec::new();
        let mut flaw = None;
        let mut add = |key: Value, value: Value| {
            let entry = match key {
                Value::Table(_) => Err("has a table as a key; use a string or number".to_owned()),
                key => self
                    .copy(&key, depth)
                    .and_then(|key| Ok((key, self.copy(&value, depth)?))),
            };
            // An error ends the walk. Its cause is kept apart, free of mlua's wording.
            entries.push(entry.map_err(|cause| mlua::Error::runtime(flaw.insert(cause)))?);
            Ok::<_, mlua::Error>(())
        };
        // An event's table holds its fields by number, and its metatable has their names.
        let walked = match table
            .metatable()
            .and_then(|meta| meta.raw_get::<Table>(EVENT_FIELDS).ok())
        {
            Some(fields) => fields.for_each(|name, place: Value| add(name, table.raw_get(place)?)),
            None => table.for_each(add),
        };
        walked
            .map(|()| Data::table(entries))
            .map_err(|error| flaw.unwrap_or_else(|| error.to_string()))
    }

    fn count(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.bytes > self.limits.value_bytes() {
            Err(exceeded("is too large", "value_kib", self.limits.value_kib))
        } else {
            Ok(())
        }
    }
}
