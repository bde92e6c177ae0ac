//! An event that is lent: the handler reads the rules' own struct, through one userdata per VM.
//!
//! The handler cannot pass `e` on, so it always means the event of the innermost such handler.

use std::cell::Cell;
use std::rc::Rc;

use mlua::{MultiValue, Value};

use super::{Form, NEEDS_COLON, check_cancellable};
use crate::lua::api::CallError;
use crate::lua::binding::{Attempt, Frame, Reply, Seen, Shortcut};
use crate::lua::fault::Failure;
use crate::lua::host::Host;
use crate::lua::registry::Callback;
use crate::lua::vm::Vm;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::Event;
use crate::sim::state::State;

pub(in crate::lua) struct Loan<'a> {
    event: &'a dyn Event,
    form: &'static Form,
    serial: u64,
    /// Until then, no read has to look for a draft.
    has_written: Cell<bool>,
}

/// `e.damage`
struct ReadField;

/// `e.damage = 5`
struct WriteField;

impl Vm {
    pub(super) fn lent_event(self: &Rc<Self>) -> mlua::Result<Value> {
        if let Some(known) = self.events.lent.get() {
            return Ok(known.clone());
        }
        let cancel = self.function(|vm, host, arguments: MultiValue| {
            let arguments = arguments.into_vec();
            let [Value::UserData(_), arguments @ ..] = &arguments[..] else {
                return Err(NEEDS_COLON.into());
            };
            vm.in_loan(|loan| {
                check_cancellable(loan.form.hook)?;
                vm.cancel(host, loan.serial, arguments)
            })
        })?;
        let read = self.function(move |vm, host, (_, key): (Value, Value)| {
            if key.as_string().is_some_and(|key| key == "cancel") {
                return Ok(Value::Function(cancel.clone()));
            }
            vm.in_loan(|loan| Ok(vm.value(&loan.read(vm, host, loan.form.find(&key)?))?))
        })?;
        let write = self.function(|vm, host, (_, key, value): (Value, Value, Value)| {
            vm.in_loan(|loan| {
                let field = loan.form.find(&key)?;
                loan.write(vm, field, vm.accept(host, loan.form, field, &value)?);
                Ok(())
            })
        })?;
        // As for handles, `__index` goes first into a table that will not grow.
        let metatable = self.lua.create_table_with_capacity(0, 4)?;
        metatable.raw_set("__index", self.binding.shortcut::<ReadField>(read, 0)?)?;
        metatable.raw_set("__newindex", self.binding.shortcut::<WriteField>(write, 0)?)?;
        metatable.raw_set("__metatable", "event")?;
        let lent = Value::UserData(self.binding.userdata(metatable)?);
        Ok(self.events.lent.get_or_init(|| lent).clone())
    }

    #[inline]
    pub(super) fn call_with_loan(
        &self,
        host: &Host,
        world: &mut World,
        callback: &Callback,
        lent: &Value,
        loan: &Loan<'_>,
    ) -> Result<(), Failure> {
        let arguments = std::slice::from_ref(lent);
        let call = || self.binding.call(&callback.function, arguments, &mut []);
        self.binding
            .lend(loan, || self.run(host, world, &callback.probe, call))
    }

    fn in_loan<R>(
        &self,
        work: impl FnOnce(&Loan<'_>) -> Result<R, CallError>,
    ) -> Result<R, CallError> {
        let outcome = self.binding.with_loan(work);
        outcome.unwrap_or_else(|| Err("this event is over".into()))
    }
}

impl<'a> Loan<'a> {
    #[inline]
    pub(super) fn new(event: &'a dyn Event, form: &'static Form, serial: u64) -> Loan<'a> {
        Loan {
            event,
            form,
            serial,
            has_written: Cell::new(false),
        }
    }

    #[inline]
    fn field_of(&self, frame: &Frame<'_>) -> Option<usize> {
        let key = frame.key()?;
        self.form.names.iter().position(|name| *name == key)
    }

    /// The handler sees its own writes.
    #[inline]
    fn read(&self, vm: &Vm, host: &Host, field: usize) -> Data {
        let drafts = vm.events.drafts.borrow();
        if let Some(draft) = drafts.iter().rfind(|draft| draft.serial == self.serial)
            && let Some(written) = draft.read(self.form, field)
        {
            return written;
        }
        self.event.get(field, &host.slot.borrow())
    }

    fn write(&self, vm: &Vm, field: usize, data: Data) {
        self.has_written.set(true);
        vm.events
            .in_draft(self.serial, |draft| draft.write(self.form, field, data));
    }
}

impl Shortcut for ReadField {
    const CAN_GLANCE: bool = true;

    #[inline(always)]
    fn glance<'a>(
        state: &'a State,
        loan: Option<&Loan<'_>>,
        frame: &Frame<'_>,
    ) -> Option<Seen<'a>> {
        let loan = loan.filter(|loan| !loan.has_written.get())?;
        Some(Seen::Data(loan.event.get(loan.field_of(frame)?, state)))
    }

    #[inline]
    fn attempt(vm: &Rc<Vm>, host: &Host, frame: &Frame<'_>) -> Attempt {
        let read = |loan: &Loan<'_>| Some(loan.read(vm, host, loan.field_of(frame)?));
        Ok(vm.binding.with_loan(read).flatten().map(Reply::Data))
    }
}

impl Shortcut for WriteField {
    /// A write that is refused goes to the general function, which words the error.
    #[inline]
    fn attempt(vm: &Rc<Vm>, host: &Host, frame: &Frame<'_>) -> Attempt {
        let write = |loan: &Loan<'_>| {
            let field = loan.field_of(frame)?;
            let check = loan.form.hook.info().fields[field].check?;
            let data = frame.argument(3)?.to_data();
            check(&data, &host.slot.borrow()).ok()?;
            loan.write(vm, field, data);
            Some(Reply::Data(Data::Nil))
        };
        Ok(vm.binding.with_loan(write).flatten())
    }
}
