//! An event that the handler may keep.
//!
//! A Lua stub builds a fresh table for each call, with the fields by position, so that every access
//! by name meets the metatable. Reads stay in Lua.

use std::borrow::Cow;
use std::fmt::Write;
use std::rc::Rc;

use mlua::{Function, MultiValue, Table, Value};
use rustc_hash::FxHashMap;

use super::{Form, NEEDS_COLON, check_cancellable, no_field};
use crate::lua::api::CallError;
use crate::lua::compile::{host_bytecode, load_host};
use crate::lua::convert::EVENT_FIELDS;
use crate::lua::fault::Failure;
use crate::lua::host::Host;
use crate::lua::registry::Callback;
use crate::lua::vm::Vm;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::{Event, FieldInfo, Shape};

/// The host's own words that events have held. One crosses as its number, which the stub looks up:
/// that is far cheaper than a string.
#[derive(Default)]
pub(in crate::lua) struct Words {
    /// By the text's address and length.
    numbers: FxHashMap<(usize, usize), usize>,
    texts: Vec<&'static str>,
}

impl Words {
    fn text(&self, number: usize) -> Option<&'static str> {
        self.texts.get(number.checked_sub(1)?).copied()
    }

    fn number(&mut self, text: &'static str) -> usize {
        let key = (text.as_ptr().addr(), text.len());
        *self.numbers.entry(key).or_insert_with(|| {
            self.texts.push(text);
            self.texts.len()
        })
    }
}

impl Vm {
    /// The function to call in place of the mod's `handler`.
    pub(super) fn stub(
        self: &Rc<Self>,
        form: &'static Form,
        handler: &Function,
    ) -> mlua::Result<Function> {
        // The borrow ends here, since making a new wrapper adds to the list.
        let known = {
            let wrappers = self.events.wrappers.borrow();
            let found = wrappers.iter().find(|(hook, _)| *hook == form.hook);
            found.map(|(_, wrapper)| wrapper.clone())
        };
        match known {
            Some(wrapper) => wrapper.call(handler),
            None => self.new_wrapper(form)?.call(handler),
        }
    }

    fn new_wrapper(self: &Rc<Self>, form: &'static Form) -> mlua::Result<Function> {
        let unknown = self.function(|_, _, key: Value| Err::<(), _>(no_field(form.hook, &key)))?;
        let write = self.function(|vm, host, (e, key, value): (Table, Value, Value)| {
            let field = form.find(&key)?;
            let data = vm.accept(host, form, field, &value)?;
            let serial = vm.serial_at(&e, form.serial_place())?;
            vm.events
                .in_draft(serial, |draft| draft.write(form, field, data));
            // The stub reads from the table, so this lets the handler see its own write.
            Ok(e.raw_seti(field + 1, value)?)
        })?;
        let cancel = self.function(|vm, host, arguments: MultiValue| {
            let arguments = arguments.into_vec();
            let [Value::Table(e), arguments @ ..] = &arguments[..] else {
                return Err(NEEDS_COLON.into());
            };
            check_cancellable(form.hook)?;
            vm.cancel(host, vm.serial_at(e, form.serial_place())?, arguments)
        })?;
        let copy = self.event_copier()?;
        let learn = self.function(|_, host, number| Ok(host.wiring.words.borrow().text(number)))?;
        let bytecode = form.stub.get_or_init(|| host_bytecode(&stub_source(form)));
        let parts = (unknown, write, cancel, copy, learn, self.places(form)?);
        let wrapper: Function = load_host(&self.lua, bytecode)?.call(parts)?;
        let mut wrappers = self.events.wrappers.borrow_mut();
        wrappers.push((form.hook, wrapper.clone()));
        Ok(wrapper)
    }

    /// The place of each field that a copy of the event has, by name.
    fn places(&self, form: &Form) -> mlua::Result<Table> {
        let host = self.host.upgrade();
        let predates = |format| {
            host.as_ref()
                .is_some_and(|it| it.slot.borrow().predates(format))
        };
        let places = self.lua.create_table()?;
        for (field, place) in form.hook.info().fields.iter().zip(1..) {
            // A replay hides newer fields, or a mod that walks or copies the event would differ
            // from its recording.
            if !field.since_format.is_some_and(predates) {
                places.raw_set(field.name.as_str(), place)?;
            }
        }
        Ok(places)
    }

    /// Returns the editable tables, as the handler has left them.
    pub(super) fn call_with_table(
        &self,
        host: &Host,
        world: &mut World,
        callback: &Callback,
        form: &Form,
        event: &dyn Event,
        serial: u64,
    ) -> Result<Vec<Value>, Failure> {
        let call = || {
            let fields = &form.hook.info().fields;
            let mut arguments = Vec::with_capacity(fields.len() + 1);
            for (index, field) in fields.iter().enumerate() {
                let data = event.get(index, &host.slot.borrow());
                arguments.push(self.field_value(host, field, &data)?);
            }
            arguments.push(Value::Number(serial as f64));
            let mut tables = vec![Value::Nil; form.editable_tables.len()];
            self.binding
                .call(&callback.function, &arguments, &mut tables)?;
            Ok(tables)
        };
        self.events.running.borrow_mut().push(serial);
        let result = self.run(host, world, &callback.probe, call);
        self.events.running.borrow_mut().pop();
        result
    }

    #[inline]
    fn field_value(&self, host: &Host, field: &FieldInfo, data: &Data) -> mlua::Result<Value> {
        match data {
            Data::Text(Cow::Borrowed(word)) if is_text(field) => {
                let number = host.wiring.words.borrow_mut().number(word);
                Ok(Value::Number(number as f64))
            }
            // A read-only table is frozen, so that a write into it fails at its line.
            Data::List(_) | Data::Map(_) if field.check.is_none() => {
                self.table(data, true).map(Value::Table)
            }
            _ => self.value(data),
        }
    }

    /// A function that copies an event's fields by name, for a loop to walk.
    pub(super) fn event_copier(self: &Rc<Self>) -> mlua::Result<Function> {
        self.function(|vm, host, e: Value| {
            let fields = vm.data(&e, &host.settings.limits.get())?;
            Ok(vm.value(&fields)?)
        })
    }

    /// The serial number in an event's table, if its handler is still running.
    pub(super) fn serial_at(&self, e: &Table, place: i64) -> Result<u64, CallError> {
        let serial = e.raw_get::<f64>(place).unwrap_or_default() as u64;
        if self.events.running.borrow().contains(&serial) {
            return Ok(serial);
        }
        let cause = "this event is over: it can still be read, but changed or cancelled only \
                     while its handler runs";
        Err(cause.into())
    }
}

impl Form {
    /// The serial number follows the fields.
    fn serial_place(&self) -> i64 {
        self.names.len() as i64 + 1
    }
}

fn is_text(field: &FieldInfo) -> bool {
    matches!(field.ty.shape, Shape::Text | Shape::Choice(_))
}

/// The steps that this code takes are part of recordings, so keep its calls and returns as they
/// are.
fn stub_source(form: &Form) -> String {
    let info = form.hook.info();
    let [mut values, mut reads, mut words] = [const { String::new() }; 3];
    for (field, n) in info.fields.iter().zip(1..) {
        let name = &field.name;
        _ = write!(values, "f{n}, ");
        _ = writeln!(reads, "if key == {name:?} then return rawget(e, {n}) end");
        if is_text(field) {
            _ = writeln!(
                words,
                "if type(f{n}) == 'number' then f{n} = words[f{n}] or word(f{n}) end"
            );
        }
    }
    let tables = form.editable_tables.iter();
    let tables: Vec<_> = tables.map(|at| format!("rawget(e, {})", at + 1)).collect();
    let tables = tables.join(", ");
    let hook = info.name;
    format!(
        "local unknown, write, cancel, copy, learn, places = ...
        local words = {{}}
        local function word(number) words[number] = learn(number) return words[number] end
        local meta = {{ {EVENT_FIELDS} = places, __metatable = 'event', __newindex = write }}
        function meta.__index(e, key)
            {reads}
            if key == 'cancel' then return cancel end
            unknown(key)
        end
        function meta.__iter(e) return next, copy(e) end
        function meta.__tostring(e) return '{hook}' end
        return function(handler)
            return function({values}serial)
                {words}
                local e = setmetatable({{ {values}serial }}, meta)
                handler(e)
                return {tables}
            end
        end"
    )
}
