//! The hot crossings between Rust and Luau, on Luau's C API. This is the only module with `unsafe`.
//!
//! It counts steps, calls handlers, and makes *shortcuts*: C functions that serve the common case
//! of a read or a call, and hand everything else to a general function made with mlua.
//!
//! # Invariants
//!
//! 1. **No Lua error unwinds across a Rust frame that owns something.** Luau throws when it raises
//!    an error or cannot allocate. So a C call that can throw is made only under `lua_pcall`, from
//!    frames that hold nothing but references and numbers. What must be owned meanwhile is parked
//!    in the [`Context`].
//! 2. **No panic crosses into C.** Safe code runs under `catch_unwind`. The panic is parked, and
//!    resumed inside a function of mlua's, which carries it back to the Rust that called Lua.
//! 3. **A failed allocation is an ordinary Lua error**, by the first rule. Outside `lua_pcall`, only
//!    values that need no memory are pushed, into room that has been checked for.
//! 4. **Nothing in Lua points into Rust.** A handle is a kind and a number, which safe code looks
//!    up. A lent event is an empty userdata: the event itself is reached through the context, and
//!    only while [`Binding::lend`] is on the stack.
//! 5. **Every thread that runs Lua has the context as its thread data**, and the VM keeps the
//!    context alive.

#![allow(unsafe_code)]
#![deny(clippy::undocumented_unsafe_blocks)]

mod calling;
mod frame;
mod shortcut;
mod values;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_int};
use std::ptr::NonNull;
use std::rc::{Rc, Weak};

use mlua::ffi::{self, lua_State};
use mlua::{AnyUserData, Function, Lua, Table, VmState};

pub(super) use self::frame::{Argument, Frame};
pub(super) use self::shortcut::{Attempt, Reply, Seen, Shortcut};
use super::api::{CallError, raise};
use super::budget::Budget;
use super::event::Loan;
use super::host::Host;
use super::names::Name;
use super::vm::Vm;
use crate::sim::data::Data;

type Interrupt = unsafe extern "C-unwind" fn(*mut lua_State, c_int);

/// One VM's side of the C API.
pub(super) struct Binding {
    context: Rc<Context>,
    lua: Lua,
}

/// What the C functions of one VM share.
struct Context {
    vm: Weak<Vm>,
    host: Weak<Host>,
    budget: Rc<Budget>,
    /// mlua's interrupt, which halts the mod.
    halting_interrupt: Cell<Option<Interrupt>>,
    /// The event of the innermost handler that was only lent it.
    loan: Cell<Option<NonNull<Loan<'static>>>>,
    /// A shortcut's result, while it is copied into the VM.
    parked_reply: RefCell<Data>,
    parked_failure: Cell<Option<Failure>>,
    /// The registry's references to the function that raises the parked failure, and to the one
    /// that adds a traceback to an error.
    raiser: Cell<c_int>,
    tracer: Cell<c_int>,
}

enum Failure {
    Error(CallError),
    Panic(Box<dyn Any + Send>),
}

impl Binding {
    /// Binds a VM in which no Lua has run yet.
    pub(super) fn new(lua: &Lua, vm: Weak<Vm>, host: Weak<Host>, budget: Rc<Budget>) -> Binding {
        let context = Rc::new(Context {
            vm,
            host,
            budget,
            halting_interrupt: Cell::new(None),
            loan: Cell::new(None),
            parked_reply: RefCell::default(),
            parked_failure: Cell::new(None),
            raiser: Cell::new(ffi::LUA_NOREF),
            tracer: Cell::new(ffi::LUA_NOREF),
        });
        lua.set_app_data(context.clone());
        // SAFETY: None of these calls throws. The app data keeps the context for as long as the
        // VM, and `adopt_thread` hands it on to every later thread (invariant 5).
        lua.exec_raw_lua(|raw| unsafe {
            let main = ffi::lua_mainthread(raw.state());
            ffi::lua_setthreaddata(main, Rc::as_ptr(&context).cast_mut().cast());
            let callbacks = ffi::lua_callbacks(main);
            (*callbacks).userthread = Some(adopt_thread);
            (*callbacks).useratom = Some(number_name);
        });
        Binding {
            context,
            lua: lua.clone(),
        }
    }

    /// Makes the functions that errors pass through.
    pub(super) fn prepare(&self) -> mlua::Result<()> {
        let context = self.context.clone();
        let raiser =
            self.lua
                .create_function(move |lua, ()| match context.parked_failure.take() {
                    Some(Failure::Error(error)) => Err(raise(lua, error)),
                    Some(Failure::Panic(panic)) => std::panic::resume_unwind(panic),
                    None => Ok(()),
                })?;
        let context = &*self.context;
        // SAFETY: `exec_raw` protects the closure, which owns nothing, and puts `raiser` on top.
        unsafe {
            self.lua.exec_raw(raiser, |state| {
                context.raiser.set(ffi::lua_ref(state, -1));
                ffi::lua_pushcfunction(state, calling::add_traceback);
                context.tracer.set(ffi::lua_ref(state, -1));
            })
        }
    }

    /// From now on, every loop turn, call and return takes a step of the budget.
    pub(super) fn count_steps(&self) {
        // mlua's interrupt is set only to be kept aside: `take_step` calls it when a step needs
        // checking, since it can raise an error.
        let budget = self.context.budget.clone();
        self.lua
            .set_interrupt(move |lua| budget.check(lua).map(|()| VmState::Continue));
        // SAFETY: The callbacks live as long as the VM, and nothing else is using them now.
        self.lua.exec_raw_lua(|raw| unsafe {
            let callbacks = ffi::lua_callbacks(raw.state());
            let halting = (*callbacks).interrupt.replace(take_step);
            self.context.halting_interrupt.set(halting);
        });
    }

    /// An empty userdata. Luau reaches its C metamethods faster than a table's.
    pub(super) fn userdata(&self, metatable: Table) -> mlua::Result<AnyUserData> {
        // SAFETY: `exec_raw` protects the closure, which owns nothing, and puts the table on top.
        unsafe {
            self.lua.exec_raw(metatable, |state| {
                ffi::lua_newuserdata(state, 0);
                ffi::lua_insert(state, -2);
                ffi::lua_setmetatable(state, -2);
            })
        }
    }

    /// The last line of a Lua function that has code, unless it defines functions of its own.
    pub(super) fn last_line_if_flat(&self, function: &Function) -> mlua::Result<Option<usize>> {
        /// Luau calls this for the function and each one in it, with a counter for every line.
        unsafe extern "C-unwind" fn visit(
            found: *mut std::ffi::c_void,
            _: *const c_char,
            _: c_int,
            depth: c_int,
            _: *const c_int,
            lines: usize,
        ) {
            // SAFETY: This is the cell below, which outlives the visits.
            let found = unsafe { &*found.cast::<Cell<Option<usize>>>() };
            // Inner functions are visited after their parent, so any of them clears the answer.
            found.set(lines.checked_sub(1).filter(|_| depth == 0));
        }

        let found = Cell::new(None);
        let address = std::ptr::from_ref(&found).cast_mut().cast();
        // SAFETY: `exec_raw` protects the closure, which owns nothing. Only Lua functions have lines.
        unsafe {
            self.lua.exec_raw::<()>(function, |state| {
                if ffi::lua_isLfunction(state, -1) != 0 {
                    ffi::lua_getcoverage(state, -1, address, visit);
                }
            })?;
        }
        Ok(found.get())
    }

    /// Lets [`Binding::with_loan`] reach an event while `work` runs.
    #[inline]
    pub(super) fn lend<R>(&self, loan: &Loan<'_>, work: impl FnOnce() -> R) -> R {
        /// Puts the outer loan back, after a panic too.
        struct Restore<'a>(&'a Context, Option<NonNull<Loan<'static>>>);

        impl Drop for Restore<'_> {
            #[inline]
            fn drop(&mut self) {
                self.0.loan.set(self.1);
            }
        }

        let outer = self.context.loan.replace(Some(NonNull::from(loan).cast()));
        let _restore = Restore(&self.context, outer);
        work()
    }

    #[inline]
    pub(super) fn with_loan<R>(&self, work: impl FnOnce(&Loan<'_>) -> R) -> Option<R> {
        // SAFETY: The pointer is set only while `lend` is further up this stack, where it borrows
        // the loan (invariant 4). `work` takes any lifetime, so it cannot keep the reference.
        let loan = unsafe { self.context.loan.get()?.as_ref() };
        Some(work(loan))
    }
}

impl Context {
    /// # Safety
    ///
    /// `state` is a running thread of a bound VM, and the reference is not kept past its call.
    #[inline]
    unsafe fn of<'a>(state: *mut lua_State) -> &'a Context {
        // SAFETY: By invariant 5.
        unsafe { &*ffi::lua_getthreaddata(state).cast() }
    }
}

/// Luau's interrupt. `collecting` is negative at a step, and the collector's state otherwise.
unsafe extern "C-unwind" fn take_step(state: *mut lua_State, collecting: c_int) {
    if collecting >= 0 {
        return;
    }
    // SAFETY: Only a thread that runs Lua takes steps.
    let context = unsafe { Context::of(state) };
    if !context.budget.take_step()
        && let Some(halt) = context.halting_interrupt.get()
    {
        // SAFETY: It is called as Luau would call it. It may throw, and this frame owns nothing.
        unsafe { halt(state, collecting) }
    }
}

/// Called with a parent when a thread is made, and without one when it is freed.
unsafe extern "C-unwind" fn adopt_thread(parent: *mut lua_State, thread: *mut lua_State) {
    if !parent.is_null() {
        // SAFETY: Both threads are alive, and neither call throws.
        unsafe { ffi::lua_setthreaddata(thread, ffi::lua_getthreaddata(parent)) }
    }
}

/// Gives a string its atom, which Luau then keeps with it: the number of its [`Name`], or -1.
unsafe extern "C-unwind" fn number_name(_: *mut lua_State, text: *const c_char, len: usize) -> i16 {
    // SAFETY: Luau passes the bytes of a live string.
    let bytes = unsafe { std::slice::from_raw_parts(text.cast(), len) };
    // A name that cannot be looked up just takes no shortcut (invariant 2).
    let name = std::panic::catch_unwind(|| Name::find(bytes)).unwrap_or(None);
    name.map_or(-1, Name::atom)
}
