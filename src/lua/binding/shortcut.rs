//! C functions that try safe Rust first, and otherwise call a general function.

use std::borrow::Cow;
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Value};

use super::values::{push, push_bytes, push_small};
use super::{Binding, Context, Failure, Frame};
use crate::lua::api::CallError;
use crate::lua::event::Loan;
use crate::lua::host::Host;
use crate::lua::vm::Vm;
use crate::sim::data::Data;
use crate::sim::state::State;

/// A text that is read off the world goes through a buffer of this size, if it fits.
const SHORT_BYTES: usize = 64;

/// The common case of some Lua function.
pub(in crate::lua) trait Shortcut {
    /// Whether it is a `__namecall`. Its general function is then the `__index` that finds methods.
    const IS_NAMECALL: bool = false;

    const CAN_GLANCE: bool = false;

    /// Comes first, and gives the answer if a look at the world or the lent event is enough.
    /// Reads are most of what handlers do, and this way skips setting up a call.
    fn glance<'a>(_: &'a State, _: Option<&Loan<'_>>, _: &Frame<'_>) -> Option<Seen<'a>> {
        None
    }

    fn attempt(vm: &Rc<Vm>, host: &Host, frame: &Frame<'_>) -> Attempt;
}

/// A value that has been read off the world.
pub(in crate::lua) enum Seen<'a> {
    Data(Data),
    Text(&'a str),
}

impl Seen<'_> {
    #[inline]
    pub(in crate::lua) fn into_data(self) -> Data {
        match self {
            Seen::Data(data) => data,
            Seen::Text(text) => Data::text(text.to_owned()),
        }
    }
}

/// `None` leaves the call to the general function, and so must come before any effect.
pub(in crate::lua) type Attempt = Result<Option<Reply>, CallError>;

/// The one value that an API member gives.
pub(in crate::lua) enum Reply {
    Data(Data),
    Lua(Value),
}

/// What is left to do after the safe part. It owns nothing, since all that follows may throw.
#[derive(Clone, Copy)]
enum Next {
    Return,
    PushWord(&'static str),
    /// So many bytes of the buffer for short texts.
    PushShort(usize),
    PushParked,
    CallGeneral,
    Raise,
}

impl Binding {
    /// A function that behaves as `general` does, and is faster where `S` applies.
    pub(in crate::lua) fn shortcut<S: Shortcut>(
        &self,
        general: Function,
        detail: usize,
    ) -> mlua::Result<Function> {
        // SAFETY: `exec_raw` protects the closure, which owns nothing, and puts `general` on top.
        unsafe {
            self.lua.exec_raw(general, |state| {
                ffi::lua_pushlightuserdata(state, std::ptr::without_provenance_mut(detail));
                ffi::lua_pushcclosure(state, enter::<S>, 2);
            })
        }
    }
}

unsafe extern "C-unwind" fn enter<S: Shortcut>(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this protected, with room for twenty values. `glance` and `attempt` have
    // dropped all that they owned before anything here can throw (invariant 1).
    unsafe {
        let context = Context::of(state);
        let mut short = [0; SHORT_BYTES];
        let next = match glance::<S>(context, state, &mut short) {
            Some(next) => next,
            None => attempt::<S>(context, state),
        };
        match next {
            Next::Return => {}
            Next::PushShort(len) => push_bytes(state, &short[..len.min(SHORT_BYTES)]),
            Next::PushWord(word) => push_bytes(state, word.as_bytes()),
            Next::PushParked => {
                // Pushing runs no Lua, so nothing parks another reply meanwhile.
                let entries = push(state, &*context.parked_reply.as_ptr());
                context.parked_reply.replace(Data::Nil);
                // A step for each entry, as `Vm::table` charges on the general path.
                context.budget.charge(entries as i64, 0);
            }
            Next::CallGeneral => return call_general(state, S::IS_NAMECALL),
            Next::Raise => {
                ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, context.raiser.get());
                ffi::lua_call(state, 0, 1);
            }
        }
    }
    1
}

/// Runs [`Shortcut::glance`]. It neither throws nor panics.
///
/// # Safety
///
/// Luau has just called a shortcut on `state`.
#[inline(always)]
unsafe fn glance<S: Shortcut>(
    context: &Context,
    state: *mut lua_State,
    short: &mut [u8; SHORT_BYTES],
) -> Option<Next> {
    if !S::CAN_GLANCE {
        return None;
    }
    let work = || {
        let host = context.host.upgrade()?;
        let world = host.slot.borrow();
        // SAFETY: The frame ends with this closure.
        let frame = unsafe { Frame::new(state) };
        // SAFETY: It is set only while `lend` is further up this stack (invariant 4).
        let loan = context.loan.get().map(|loan| unsafe { loan.as_ref() });
        let data = match S::glance(&world, loan, &frame)? {
            Seen::Text(text) if text.len() <= SHORT_BYTES => {
                // Pushing may throw, so it must wait until the world's borrow has ended.
                short[..text.len()].copy_from_slice(text.as_bytes());
                return Some(Next::PushShort(text.len()));
            }
            seen => seen.into_data(),
        };
        // SAFETY: The stack is as Luau made it, so it has room.
        Some(unsafe { deliver(context, state, data) })
    };
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|panic| Some(context.park(Failure::Panic(panic))))
}

/// Runs [`Shortcut::attempt`]. It neither throws nor panics.
///
/// # Safety
///
/// Luau has just called a shortcut on `state`.
#[inline(never)]
unsafe fn attempt<S: Shortcut>(context: &Context, state: *mut lua_State) -> Next {
    let work = || {
        let (Some(vm), Some(host)) = (context.vm.upgrade(), context.host.upgrade()) else {
            return Next::CallGeneral;
        };
        // SAFETY: The frame ends with this closure.
        let frame = unsafe { Frame::new(state) };
        match S::attempt(&vm, &host, &frame) {
            Ok(None) => Next::CallGeneral,
            // SAFETY: The stack is as Luau made it, so it has room.
            Ok(Some(Reply::Data(data))) => unsafe { deliver(context, state, data) },
            // SAFETY: Likewise.
            Ok(Some(Reply::Lua(value))) => unsafe { deliver_value(&vm.binding, state, &value) },
            Err(error) => context.park(Failure::Error(error)),
        }
    };
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| context.park(Failure::Panic(panic)))
}

/// # Safety
///
/// The stack has room for one value.
#[inline(always)]
unsafe fn deliver(context: &Context, state: *mut lua_State, data: Data) -> Next {
    // SAFETY: There is room.
    if unsafe { push_small(state, &data) } {
        // A small value has nothing to free, and this saves asking.
        std::mem::forget(data);
        return Next::Return;
    }
    // A static text is owned by nobody, so it needs no parking.
    if let Data::Text(Cow::Borrowed(word)) = data {
        return Next::PushWord(word);
    }
    context.parked_reply.replace(data);
    Next::PushParked
}

/// # Safety
///
/// The stack has room for one value.
#[cold]
unsafe fn deliver_value(binding: &Binding, state: *mut lua_State, value: &Value) -> Next {
    // SAFETY: mlua pushes onto its own state, which is checked for room without throwing. Moving
    // the value to the running thread needs no memory, and does nothing if they are the same.
    let pushed = binding.lua.exec_raw_lua(|raw| unsafe {
        if ffi::lua_checkstack(raw.state(), 2) == 0 {
            return Err(mlua::Error::StackError);
        }
        raw.push_value(value)?;
        ffi::lua_xmove(raw.state(), state, 1);
        Ok(())
    });
    match pushed {
        Ok(()) => Next::Return,
        Err(error) => binding.context.park(Failure::Error(error.into())),
    }
}

/// Calls the first upvalue with the shortcut's arguments, and returns how many results it gave.
///
/// # Safety
///
/// It may throw, so the caller is protected and owns nothing. The stack holds just the arguments.
#[inline(never)]
unsafe fn call_general(state: *mut lua_State, is_namecall: bool) -> c_int {
    // SAFETY: At most three values go into the room for twenty. A `__namecall` has its handle as
    // the first argument, and its name is a constant of the calling function, and so alive.
    unsafe {
        let argument_count = ffi::lua_gettop(state);
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        // The general function is only the `__index`, so the method is fetched first.
        if is_namecall {
            ffi::lua_pushvalue(state, 1);
            ffi::lua_pushstring_(state, ffi::lua_namecallatom(state, std::ptr::null_mut()));
            ffi::lua_call(state, 2, 1);
        }
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, argument_count, ffi::LUA_MULTRET);
        ffi::lua_gettop(state)
    }
}

impl Context {
    #[cold]
    fn park(&self, failure: Failure) -> Next {
        self.parked_failure.set(Some(failure));
        Next::Raise
    }
}
