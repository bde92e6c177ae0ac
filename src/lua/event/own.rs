//! The event of a mod's own hook. Its fields are whatever `hooks.fire` was given.
//!
//! A handler may change any of them to a value of the same type, and one given as `false` to
//! anything. A field that was not given reads as nil, since the mod that fires cannot give a nil.

use std::mem::discriminant;
use std::rc::Rc;
use std::sync::LazyLock;

use mlua::{Function, MultiValue, Table, Value};

use super::{NEEDS_COLON, Outcome, Receiver, Way};
use crate::lua::api::CallError;
use crate::lua::compile::{host_bytecode, load_host};
use crate::lua::fault::{Failure, FaultKind};
use crate::lua::host::Host;
use crate::lua::registry::Callback;
use crate::lua::vm::Vm;
use crate::sim::World;
use crate::sim::data::Data;
use crate::text::did_you_mean;

static STUB: LazyLock<Vec<u8>> = LazyLock::new(|| host_bytecode(include_str!("own.lua")));

/// Where the stub keeps the handler's serial number.
const SERIAL_PLACE: i64 = 0;

pub(in crate::lua) struct OwnEvent {
    pub(in crate::lua) name: Rc<str>,
    /// By name, in order.
    pub(in crate::lua) fields: Vec<(String, Data)>,
}

impl OwnEvent {
    /// The error ends a sentence about `fields`.
    pub(in crate::lua) fn new(name: Rc<str>, fields: Data) -> Result<OwnEvent, String> {
        let entries = match fields {
            Data::Nil => Vec::new(),
            Data::List(items) if items.is_empty() => Vec::new(),
            Data::Map(entries) => entries,
            other => return Err(other.mismatch("a table of named fields")),
        };
        let named = |(key, value): (Data, Data)| match key.as_str() {
            Some("cancel") => Err("cannot have a field `cancel`, which is e:cancel".to_owned()),
            Some(key) => Ok((key.to_owned(), value)),
            None => Err(format!("must have names as its keys, not {key}")),
        };
        let fields = entries.into_iter().map(named).collect::<Result<_, _>>()?;
        Ok(OwnEvent { name, fields })
    }

    pub(in crate::lua) fn into_data(self) -> Data {
        let entries = self.fields.into_iter();
        Data::table(
            entries
                .map(|(key, value)| (Data::text(key), value))
                .collect(),
        )
    }
}

impl Vm {
    pub(in crate::lua) fn own_receiver(
        self: &Rc<Self>,
        mut callback: Callback,
    ) -> mlua::Result<Receiver> {
        let wrapper = match self.events.own_wrapper.get() {
            Some(known) => known,
            None => {
                let made = self.new_own_wrapper()?;
                self.events.own_wrapper.get_or_init(|| made)
            }
        };
        callback.function = wrapper.call(&callback.function)?;
        Ok(Receiver {
            callback,
            way: Way::Own,
        })
    }

    /// Runs one handler, and applies its edits unless it fails or cancels.
    pub(in crate::lua) fn handle_own(
        &self,
        host: &Host,
        world: &mut World,
        receiver: &Receiver,
        event: &mut OwnEvent,
    ) -> Outcome {
        let serial = self.events.next_serial();
        let values = event.fields.iter().map(|(_, value)| value.clone());
        // The stub holds the values by position, so that every access by name meets its metatable.
        let places = event.fields.iter().zip(1u32..);
        let places =
            places.map(|((key, _), at)| (Data::text(key.clone()), Data::Number(at.into())));
        let arguments = [
            Data::text(event.name.to_string()),
            Data::List(values.collect()),
            Data::table(places.collect()),
            Data::Number(serial as f64),
        ];
        self.events.running.borrow_mut().push(serial);
        let result = self.call_handler(host, world, &receiver.callback, &arguments);
        self.events.running.borrow_mut().pop();

        let draft = self.events.take_draft(serial);
        let failure = match result {
            Ok(_) if draft.cancelled.is_some() => None,
            Ok(results) => self.read_back(host, receiver, &results, event).err(),
            Err(failure) => Some(failure),
        };
        Outcome {
            cancelled: draft.cancelled,
            is_silent: draft.is_silent,
            failure,
        }
    }

    fn read_back(
        &self,
        host: &Host,
        receiver: &Receiver,
        results: &MultiValue,
        event: &mut OwnEvent,
    ) -> Result<(), Failure> {
        let e = results.front().unwrap_or(&Value::Nil);
        let edited = self.data(e, &host.settings.limits.get());
        let edited = edited.and_then(|fields| OwnEvent::new(event.name.clone(), fields));
        *event = edited.map_err(|cause| Failure {
            kind: FaultKind::Error,
            message: format!("{}: e {cause}", receiver.callback.probe.place),
        })?;
        Ok(())
    }

    fn new_own_wrapper(self: &Rc<Self>) -> mlua::Result<Function> {
        let write = self.function(
            |vm, host, (hook, places, e, key, value): (String, Table, Table, Value, Value)| {
                let name = text_of(&key);
                let Some(place) = places.raw_get::<Option<i64>>(&key)? else {
                    let hint = suggestion(&name, &places)?;
                    return Err(format!("{hook} has no field {name:?}{hint}").into());
                };
                let limits = host.settings.limits.get();
                let old = vm.data(&e.raw_get(place)?, &limits).unwrap_or_default();
                vm.data(&value, &limits)
                    .and_then(|new| check_replacement(&old, &new))
                    .map_err(|cause| format!("e.{name} {cause}"))?;
                // Only for its error, if the mod has kept an event whose handler is over.
                vm.serial_at(&e, SERIAL_PLACE)?;
                Ok(e.raw_set(place, value)?)
            },
        )?;
        let cancel = self.function(|vm, host, arguments: MultiValue| {
            let arguments = arguments.into_vec();
            let [Value::Table(e), arguments @ ..] = &arguments[..] else {
                return Err(NEEDS_COLON.into());
            };
            vm.cancel(host, vm.serial_at(e, SERIAL_PLACE)?, arguments)
        })?;
        let missing = self.function(|vm, host, (hook, places, key): (String, Table, Value)| {
            let name = text_of(&key);
            let hint = suggestion(&name, &places)?;
            // A field may be left out on purpose, so only a near miss is warned of.
            if !hint.is_empty() {
                host.warn_of_slip(&host.slot.borrow(), vm, &format!("e.{name}"), || {
                    format!("is not among the fields that {hook} was fired with{hint}")
                });
            }
            Ok(Value::Nil)
        })?;
        load_host(&self.lua, &STUB)?.call((write, cancel, self.event_copier()?, missing))
    }
}

fn check_replacement(old: &Data, new: &Data) -> Result<(), String> {
    let is_table = |data: &Data| matches!(data, Data::List(_) | Data::Map(_));
    let is_text = |data: &Data| matches!(data, Data::Text(_) | Data::Bytes(_));
    let (wanted, fits) = match (old, new) {
        (_, Data::Nil) => ("a value", false),
        (Data::Bool(false), _) => return Ok(()),
        (Data::Number(_), Data::Number(number)) => ("a finite number", number.is_finite()),
        (Data::Number(_), _) => ("a finite number", false),
        (Data::Handle(old), Data::Handle(new)) if old.kind.class() == new.kind.class() => {
            return Ok(());
        }
        (Data::Handle(old), _) => return Err(new.mismatch(&format!("a {}", old.kind.class()))),
        (Data::Vector(_), _) => ("a vector", discriminant(old) == discriminant(new)),
        (Data::Bool(_), _) => ("true or false", discriminant(old) == discriminant(new)),
        _ if is_text(old) => ("a string", is_text(new)),
        _ => ("a table", is_table(new)),
    };
    if fits {
        Ok(())
    } else {
        Err(new.mismatch(wanted))
    }
}

fn text_of(key: &Value) -> String {
    match key.as_string() {
        Some(key) => key.to_string_lossy(),
        None => key.type_name().to_owned(),
    }
}

fn suggestion(name: &str, places: &Table) -> Result<String, CallError> {
    let mut names = Vec::new();
    places.for_each(|key: Value, _: Value| {
        names.push(text_of(&key));
        Ok(())
    })?;
    names.sort();
    Ok(did_you_mean(name, &names))
}
