//! Plain data on its way onto a Lua stack.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use crate::lua::convert::handle_address;
use crate::sim::data::Data;

/// A table, a key and a value.
const SLOTS_PER_LEVEL: c_int = 3;

/// Pushes a value that needs no memory. For any other it returns false.
///
/// # Safety
///
/// The stack has room for one value.
#[inline(always)]
pub(super) unsafe fn push_small(state: *mut lua_State, data: &Data) -> bool {
    // SAFETY: Given the room, none of these throws.
    unsafe {
        match data {
            Data::Nil => ffi::lua_pushnil(state),
            Data::Bool(flag) => ffi::lua_pushboolean(state, c_int::from(*flag)),
            Data::Number(number) => ffi::lua_pushnumber(state, *number),
            Data::Vector(v) => ffi::lua_pushvector(state, v.x, v.y, v.z),
            Data::Handle(handle) => ffi::lua_pushlightuserdata(state, handle_address(*handle)),
            _ => return false,
        }
    }
    true
}

/// Pushes any value, and returns how many entries its tables have.
///
/// # Safety
///
/// It may throw, so the caller is protected and owns nothing. The stack has room for one value.
pub(super) unsafe fn push(state: *mut lua_State, data: &Data) -> usize {
    let mut entry_count = 0;
    // SAFETY: These frames hold only references, and each table makes room for its entries.
    unsafe {
        match data {
            Data::Text(text) => push_bytes(state, text.as_bytes()),
            Data::Bytes(bytes) => push_bytes(state, bytes),
            Data::List(items) => {
                ffi::lua_rawcheckstack(state, SLOTS_PER_LEVEL);
                ffi::lua_createtable(state, capacity(items.len()), 0);
                for (item, place) in items.iter().zip(1..c_int::MAX) {
                    entry_count += 1 + push(state, item);
                    ffi::lua_rawseti_(state, -2, place);
                }
            }
            Data::Map(entries) => {
                ffi::lua_rawcheckstack(state, SLOTS_PER_LEVEL);
                ffi::lua_createtable(state, 0, capacity(entries.len()));
                for (key, value) in entries {
                    entry_count += 1 + push(state, key) + push(state, value);
                    ffi::lua_rawset(state, -3);
                }
            }
            small => _ = push_small(state, small),
        }
    }
    entry_count
}

/// # Safety
///
/// As for [`push`].
#[inline]
pub(super) unsafe fn push_bytes(state: *mut lua_State, bytes: &[u8]) {
    // SAFETY: Luau copies the bytes, and mlua's wrapper covers an empty slice's dangling pointer.
    unsafe { ffi::lua_pushlstring(state, bytes.as_ptr().cast(), bytes.len()) };
}

fn capacity(len: usize) -> c_int {
    c_int::try_from(len).unwrap_or(c_int::MAX)
}
