//! Calling a Lua function, without mlua's conversions.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::state::RawLua;
use mlua::{Function, Value};

use super::Binding;

/// Beside the arguments or results: the tracer, the function, and what mlua's pushes need.
const EXTRA_SLOTS: usize = 4;

/// Cuts a stack back to its earlier height. It lives outside `lua_pcall`, so only a panic unwinds it.
struct Height(*mut lua_State, c_int);

impl Binding {
    /// Calls `function`, and fills `results` with what it returns.
    #[inline]
    pub(in crate::lua) fn call(
        &self,
        function: &Function,
        arguments: &[Value],
        results: &mut [Value],
    ) -> mlua::Result<()> {
        let slots = arguments.len().max(results.len()) + EXTRA_SLOTS;
        let slots = c_int::try_from(slots).map_err(|_| mlua::Error::StackError)?;
        // SAFETY: mlua's state is the running thread, or the main one. `lua_checkstack` reports a
        // failure without throwing. Into that room go only values that exist already, and the
        // call itself is protected (invariants 1 and 3).
        self.lua.exec_raw_lua(|raw| unsafe {
            let state = raw.state();
            if ffi::lua_checkstack(state, slots) == 0 {
                return Err(mlua::Error::StackError);
            }
            let height = Height(state, ffi::lua_gettop(state));
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, self.context.tracer.get());
            raw.push(function)?;
            for argument in arguments {
                raw.push_value(argument)?;
            }
            let argument_count = arguments.len() as c_int;
            // The tracer went in first, so the place above the old top is the error handler.
            let status =
                ffi::lua_pcall(state, argument_count, results.len() as c_int, height.1 + 1);
            if status != ffi::LUA_OK {
                return Err(pop_error(raw, status));
            }
            for result in results.iter_mut().rev() {
                *result = raw.pop_value();
            }
            Ok(())
        })
    }
}

impl Drop for Height {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: The thread is alive, and lowering its top cannot throw.
        unsafe { ffi::lua_settop(self.0, self.1) }
    }
}

/// # Safety
///
/// A failed call has left its error on top of mlua's state.
#[cold]
unsafe fn pop_error(raw: &RawLua, status: c_int) -> mlua::Error {
    // SAFETY: There is a value to pop. If it carries a panic, that resumes here, outside of C.
    let text = match unsafe { raw.pop_value() } {
        Value::Error(error) => return *error,
        Value::String(text) => text.to_string_lossy(),
        other => other.type_name().to_owned(),
    };
    match status {
        ffi::LUA_ERRMEM => mlua::Error::MemoryError(text),
        _ => mlua::Error::RuntimeError(text),
    }
}

/// Makes an error text and adds the frames, from which a fault takes its line if it has none.
pub(super) unsafe extern "C-unwind" fn add_traceback(state: *mut lua_State) -> c_int {
    // SAFETY: Luau calls this protected, with the error as the one argument and room for twenty
    // values. The frame owns nothing.
    unsafe {
        // mlua's own errors, which may carry a panic, have their frames already.
        let is_mluas = ffi::lua_type(state, 1) == ffi::LUA_TUSERDATA
            && std::ffi::CStr::from_ptr(ffi::luaL_typename(state, 1)) == c"error";
        if !is_mluas {
            let text = ffi::luaL_tolstring(state, 1, std::ptr::null_mut());
            ffi::luaL_traceback(state, state, text, 0);
        }
    }
    1
}
