//! The `e` that a handler gets.
//!
//! A Lua stub builds a fresh table for each call, with the fields by position, so that every access by name meets the
//! metatable. Reads stay in Lua. A write or a cancel comes here, is checked at the line that makes it, and waits in a
//! frame until the handler has returned without a fault.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::OnceLock;

use mlua::{Function, Table, Value};

use super::api::{CallError, raise};
use super::arguments::{Arguments, MAX_FIELDS};
use super::compile::{host_bytecode, load_host};
use super::convert::EVENT_FIELDS;
use super::fault::{Failure, FaultKind};
use super::host::Host;
use super::registry::Callback;
use super::vm::Vm;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::{Editable, Event, FieldInfo, Hook, Shape};
use crate::text::did_you_mean;

/// A VM's events.
#[derive(Default)]
pub(super) struct Events {
    /// For each hook used so far, the function that wraps a handler in a stub.
    wrappers: RefCell<Vec<(Hook, Function)>>,
    /// The serial numbers of the handlers that are running, outermost first.
    running: RefCell<Vec<u64>>,
    /// What those that have written or cancelled have done so far.
    frames: RefCell<Vec<Frame>>,
    last_serial: Cell<u64>,
}

#[derive(Default)]
struct Frame {
    serial: u64,
    /// By place among the editable fields; empty until the first write.
    edits: Vec<Option<Data>>,
    cancelled: Option<String>,
}

/// What a handler came to. An empty reason is a cancel without one.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) cancelled: Option<String>,
    pub(super) failure: Option<Failure>,
}

/// What is known of a hook's stub, for every VM.
struct Stub {
    bytecode: Vec<u8>,
    first_editable: usize,
    /// The editable field that is a table, and so is read back after each handler.
    table_field: Option<usize>,
}

impl Stub {
    fn of(hook: Hook) -> &'static Stub {
        static ALL: [OnceLock<Stub>; Hook::COUNT] = [const { OnceLock::new() }; Hook::COUNT];
        ALL[hook as usize].get_or_init(|| Stub::new(hook))
    }

    fn new(hook: Hook) -> Stub {
        let fields = &hook.info().fields;
        assert!(fields.len() <= MAX_FIELDS);
        let table_field = fields
            .iter()
            .position(|field| field.check.is_some() && field.ty.is_table());
        let names: String = (1..=fields.len())
            .map(|place| format!("f{place}, "))
            .collect();
        let places: String = fields
            .iter()
            .zip(1..)
            .map(|(field, place)| format!("{} = {place}, ", field.name))
            .collect();
        let reads: String = fields
            .iter()
            .zip(1..)
            .map(|(field, place)| {
                format!(
                    "if key == {:?} then return rawget(e, {place}) end ",
                    field.name
                )
            })
            .collect();
        let texts = fields
            .iter()
            .zip(1..)
            .filter(|(field, _)| matches!(field.ty.shape, Shape::Text | Shape::Choice(_)));
        let words: String = texts
            .map(|(_, place)| {
                format!("if type(f{place}) == 'number' then f{place} = words[f{place}] or word(f{place}) end ")
            })
            .collect();
        let result = table_field.map_or(String::new(), |field| {
            format!("return rawget(e, {})", field + 1)
        });
        let source = format!(
            "local unknown, write, cancel, copy, learn = ...
            local words = {{}}
            local function word(number) words[number] = learn(number) return words[number] end
            local meta = {{ {EVENT_FIELDS} = {{ {places} }}, __metatable = 'event', __newindex = write }}
            function meta.__index(e, key) {reads} if key == 'cancel' then return cancel end unknown(key) end
            function meta.__iter(e) return next, copy(e) end
            function meta.__tostring(e) return '{}' end
            return function(handler)
                return function({names}serial) {words} local e = setmetatable({{ {names}serial }}, meta) handler(e) {result} end
            end",
            hook.info().name
        );
        let first_editable = fields
            .iter()
            .position(|field| field.check.is_some())
            .unwrap_or(fields.len());
        Stub {
            bytecode: host_bytecode(&source),
            first_editable,
            table_field,
        }
    }
}

impl Vm {
    /// The function to call for `hook`, in place of the mod's `handler`.
    pub(super) fn stub(self: &Rc<Self>, hook: Hook, handler: &Function) -> mlua::Result<Function> {
        let known = self
            .events
            .wrappers
            .borrow()
            .iter()
            .find(|(known, _)| *known == hook)
            .map(|(_, wrapper)| wrapper.clone());
        if let Some(wrapper) = known {
            return wrapper.call(handler);
        }
        let unknown = self.lua.create_function(move |lua, key: Value| {
            Err::<(), _>(raise(lua, no_field(hook, &key)))
        })?;
        let write = self.function(move |vm, host, (e, key, value)| {
            vm.write_field(host, hook, &e, &key, value)
        })?;
        let cancel =
            self.function(move |vm, host, (e, reason)| vm.cancel(host, hook, &e, &reason))?;
        let copy = self.function(|vm, host, e: Value| {
            Ok(vm.value(&vm.data(&e, &host.settings.limits.get())?)?)
        })?;
        let learn = self.function(|_, host, number| Ok(host.wiring.words.borrow().text(number)))?;
        let wrapper: Function = load_host(&self.lua, &Stub::of(hook).bytecode)?
            .call((unknown, write, cancel, copy, learn))?;
        self.events
            .wrappers
            .borrow_mut()
            .push((hook, wrapper.clone()));
        wrapper.call(handler)
    }

    /// Runs one handler, and applies its edits unless it fails or cancels. Most only read, and give no outcome.
    #[inline]
    pub(super) fn handle(
        &self,
        host: &Host,
        world: &mut World,
        callback: &Callback,
        event: &mut dyn Event,
        arguments: &mut Arguments,
    ) -> Option<Box<Outcome>> {
        let (serial, mut table) = (self.events.last_serial.get() + 1, Value::Nil);
        self.events.last_serial.set(serial);
        self.events.running.borrow_mut().push(serial);
        arguments.prepare(host, world, event);
        let result = self.run(host, world, &callback.probe, || {
            match arguments.has_table() {
                true => arguments
                    .call(self, host, event, &callback.function, serial as f64)
                    .map(|read_back| table = read_back),
                false => arguments.call(self, host, event, &callback.function, serial as f64),
            }
        });
        self.events.running.borrow_mut().pop();
        if result.is_ok() && table.is_nil() && self.events.frames.borrow().is_empty() {
            return None;
        }
        arguments.forget();
        self.conclude(host, world, callback, event, serial, result.map(|()| table))
    }

    fn conclude(
        &self,
        host: &Host,
        world: &World,
        callback: &Callback,
        event: &mut dyn Event,
        serial: u64,
        result: Result<Value, Failure>,
    ) -> Option<Box<Outcome>> {
        let frame = self
            .events
            .frames
            .borrow_mut()
            .extract_if(.., |frame| frame.serial == serial)
            .next();
        let Frame {
            edits, cancelled, ..
        } = frame.unwrap_or_default();
        let failure = match result {
            Ok(_) if cancelled.is_some() => None,
            Ok(table) => self
                .apply_edits(host, world, event, edits, &table)
                .err()
                .map(|(field, cause)| {
                    let message = format!(
                        "{}: e.{} {cause}",
                        callback.probe.place,
                        event.hook().info().fields[field].name
                    );
                    Failure {
                        kind: FaultKind::Error,
                        message,
                    }
                }),
            Err(failure) => Some(failure),
        };
        (cancelled.is_some() || failure.is_some()).then(|| Box::new(Outcome { cancelled, failure }))
    }

    fn apply_edits(
        &self,
        host: &Host,
        world: &World,
        event: &mut dyn Event,
        mut edits: Vec<Option<Data>>,
        table: &Value,
    ) -> Result<(), (usize, String)> {
        let stub = Stub::of(event.hook());
        if let Some(field) = stub.table_field {
            *place(&mut edits, field - stub.first_editable) = Some(
                self.data(table, &host.settings.limits.get())
                    .map_err(|cause| (field, cause))?,
            );
        }
        event.edit(&edits, world)
    }

    fn write_field(
        &self,
        host: &Host,
        hook: Hook,
        e: &Table,
        key: &Value,
        value: Value,
    ) -> Result<(), CallError> {
        let fields = &hook.info().fields;
        let named = |field: &FieldInfo| {
            key.as_string()
                .is_some_and(|key| key == field.name.as_str())
        };
        let index = fields
            .iter()
            .position(named)
            .ok_or_else(|| no_field(hook, key))?;
        let FieldInfo { name, check, .. } = &fields[index];
        let check = check.ok_or_else(|| {
            let editable: Vec<_> = fields
                .iter()
                .filter(|field| field.check.is_some())
                .map(|field| field.name.as_str())
                .collect();
            let remedy = if editable.is_empty() {
                "no field".to_owned()
            } else {
                editable.join(", ")
            };
            format!(
                "e.{name} is read-only; {} lets you change {remedy}",
                hook.info().name
            )
        })?;
        let data = self
            .data(&value, &host.settings.limits.get())
            .and_then(|data| check(&data, &host.slot.borrow()).map(|()| data));
        let data = data.map_err(|cause| format!("e.{name} {cause}"))?;
        self.in_frame(hook, e, |frame| {
            *place(&mut frame.edits, index - Stub::of(hook).first_editable) = Some(data)
        })?;
        Ok(e.raw_seti(index + 1, value)?)
    }

    fn cancel(&self, host: &Host, hook: Hook, e: &Value, reason: &Value) -> Result<(), CallError> {
        let e = e.as_table().ok_or("write e:cancel(reason), with a colon")?;
        if !hook.info().cancellable {
            return Err(format!(
                "{} reports what has happened, and cannot be cancelled; use a …Requested hook",
                hook.info().name
            )
            .into());
        }
        let reason = self
            .data(reason, &host.settings.limits.get())
            .and_then(|data| Option::<String>::from_data(&data, &host.slot.borrow()));
        let reason = reason.map_err(|cause| format!("the reason {cause}"))?;
        self.in_frame(hook, e, |frame| {
            _ = frame.cancelled.get_or_insert(reason.unwrap_or_default())
        })
    }

    fn in_frame(
        &self,
        hook: Hook,
        e: &Table,
        change: impl FnOnce(&mut Frame),
    ) -> Result<(), CallError> {
        let serial = e
            .raw_get::<f64>(hook.info().fields.len() + 1)
            .unwrap_or_default() as u64;
        if !self.events.running.borrow().contains(&serial) {
            return Err(
                "this event is over: it can still be read, but changed or cancelled only while its handler runs".into(),
            );
        }
        let mut frames = self.events.frames.borrow_mut();
        match frames.iter_mut().rfind(|frame| frame.serial == serial) {
            Some(frame) => change(frame),
            None => change(frames.push_mut(Frame {
                serial,
                ..Frame::default()
            })),
        }
        Ok(())
    }
}

fn place(edits: &mut Vec<Option<Data>>, index: usize) -> &mut Option<Data> {
    edits.resize(edits.len().max(index + 1), None);
    &mut edits[index]
}

fn no_field(hook: Hook, key: &Value) -> CallError {
    let (info, key) = (
        hook.info(),
        key.as_string()
            .map_or_else(|| key.type_name().to_owned(), |key| key.to_string_lossy()),
    );
    if key == "cancel" {
        return "`cancel` is a function: write e:cancel(reason)".into();
    }
    let names: Vec<_> = info
        .fields
        .iter()
        .map(|field| field.name.as_str())
        .chain(info.cancellable.then_some("cancel"))
        .collect();
    let hint = match did_you_mean(&key, names.iter().copied()) {
        _ if names.is_empty() => "; it has none".to_owned(),
        hint if hint.is_empty() => format!("; it has {}", names.join(", ")),
        hint => hint,
    };
    format!("{} has no field {key:?}{hint}", info.name).into()
}
