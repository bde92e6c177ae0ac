//! An event's fields on their way into a stub.
//!
//! What is the same for every VM is worked out once for all of an event's handlers. One of the host's own words
//! crosses as a number, which the stub looks up: that is far cheaper than a string.

use mlua::{Function, IntoLua, Lua, Value};
use rustc_hash::FxHashMap;

use super::convert::handle_value;
use super::host::Host;
use super::vm::Vm;
use crate::sim::data::Data;
use crate::sim::hook::Event;
use crate::sim::ids::Handle;
use crate::sim::state::State;

pub(super) const MAX_FIELDS: usize = 8;

/// The host's words that events have held, by number.
#[derive(Default)]
pub(super) struct Words {
    /// By the text's address and length.
    numbers: FxHashMap<(usize, usize), usize>,
    texts: Vec<&'static str>,
}

/// Empty until the first handler needs it, and again after an edit.
#[derive(Default)]
pub(super) struct Arguments {
    fields: [Field; MAX_FIELDS],
    count: Option<usize>,
    has_table: bool,
}

#[derive(Clone, Copy, Default)]
enum Field {
    #[default]
    Nil,
    Number(f64),
    Handle(Handle),
    /// Made anew for each handler.
    Other,
}

struct Crossing<'a> {
    vm: &'a Vm,
    host: &'a Host,
    event: &'a dyn Event,
    fields: &'a [Field; MAX_FIELDS],
}

struct Argument<'a>(&'a Crossing<'a>, usize);

impl Words {
    pub(super) fn text(&self, number: usize) -> Option<&'static str> {
        self.texts.get(number.checked_sub(1)?).copied()
    }

    fn number(&mut self, text: &'static str) -> usize {
        *self
            .numbers
            .entry((text.as_ptr().addr(), text.len()))
            .or_insert_with(|| {
                self.texts.push(text);
                self.texts.len()
            })
    }
}

impl Arguments {
    pub(super) fn has_table(&self) -> bool {
        self.has_table
    }

    pub(super) fn forget(&mut self) {
        self.count = None;
    }

    #[inline]
    pub(super) fn prepare(&mut self, host: &Host, state: &State, event: &dyn Event) {
        if self.count.is_some() {
            return;
        }
        let declared = &event.hook().info().fields;
        for ((index, info), field) in declared.iter().enumerate().zip(&mut self.fields) {
            *field = match info.ty.is_table() {
                true => Field::Other,
                false => match event.get(index, state) {
                    Data::Nil => Field::Nil,
                    Data::Number(number) => Field::Number(number),
                    Data::Handle(handle) => Field::Handle(handle),
                    Data::Text(std::borrow::Cow::Borrowed(word)) => {
                        Field::Number(host.wiring.words.borrow_mut().number(word) as f64)
                    }
                    _ => Field::Other,
                },
            };
        }
        (self.count, self.has_table) = (
            Some(declared.len()),
            declared.iter().any(|info| info.ty.is_table()),
        );
    }

    /// Calls a stub with the fields and then `serial`, while the world is lent.
    #[inline]
    pub(super) fn call<R: mlua::FromLuaMulti>(
        &self,
        vm: &Vm,
        host: &Host,
        event: &dyn Event,
        stub: &Function,
        serial: f64,
    ) -> mlua::Result<R> {
        let crossing = Crossing {
            vm,
            host,
            event,
            fields: &self.fields,
        };
        macro_rules! by_count {
            ($($count:literal: $($index:literal)*;)*) => {
                match self.count {
                    $(Some($count) => stub.call(($(Argument(&crossing, $index),)* serial,)),)*
                    _ => stub.call(serial),
                }
            };
        }
        by_count!(1: 0; 2: 0 1; 3: 0 1 2; 4: 0 1 2 3; 5: 0 1 2 3 4; 6: 0 1 2 3 4 5; 7: 0 1 2 3 4 5 6; 8: 0 1 2 3 4 5 6 7;)
    }
}

impl Crossing<'_> {
    #[inline(never)]
    fn make(&self, index: usize) -> mlua::Result<Value> {
        let data = self.event.get(index, &self.host.slot.borrow());
        match data {
            Data::List(_) | Data::Map(_)
                if self.event.hook().info().fields[index].check.is_none() =>
            {
                self.vm.table(&data, true).map(Value::Table)
            }
            _ => self.vm.value(&data),
        }
    }
}

impl IntoLua for Argument<'_> {
    #[inline(always)]
    fn into_lua(self, _: &Lua) -> mlua::Result<Value> {
        match self.0.fields[self.1] {
            Field::Nil => Ok(Value::Nil),
            Field::Number(number) => Ok(Value::Number(number)),
            Field::Handle(handle) => Ok(handle_value(handle)),
            Field::Other => self.0.make(self.1),
        }
    }
}
