//! A safe view of a shortcut's arguments. Nothing here allocates in the VM, so nothing throws.

use std::ffi::c_int;
use std::marker::PhantomData;

use glam::Vec3;
use mlua::ffi::{self, lua_State};

use super::Binding;
use crate::lua::convert::handle_at;
use crate::lua::names::Name;
use crate::sim::data::Data;
use crate::sim::ids::Handle;

// What a shortcut reads is so small that no limit on values could apply to it.
const MAX_TEXT_BYTES: usize = 256;
const MAX_OPTIONS: usize = 4;
const MAX_OPTION_BYTES: usize = 64;

/// The call of a C function that is on top of its thread. Places count from 1.
///
/// A shortcut only borrows it, so no Lua callback, which is `'static`, can use it from another frame.
pub(in crate::lua) struct Frame<'a> {
    state: *mut lua_State,
    call: PhantomData<&'a ()>,
}

/// A small argument. Its text stays in the VM, where the frame keeps it from being collected.
pub(in crate::lua) enum Argument<'a> {
    Data(Data),
    Text(&'a str),
}

impl<'a> Frame<'a> {
    /// # Safety
    ///
    /// Luau has just called a shortcut on `state`, and the frame is dropped before that returns.
    #[inline]
    pub(super) unsafe fn new(state: *mut lua_State) -> Frame<'a> {
        Frame {
            state,
            call: PhantomData,
        }
    }

    #[inline]
    pub(in crate::lua) fn argument_count(&self) -> usize {
        // SAFETY: The thread is running.
        unsafe { ffi::lua_gettop(self.state) as usize }
    }

    /// The number that the shortcut was made with.
    #[inline]
    pub(in crate::lua) fn detail(&self) -> usize {
        // SAFETY: Every shortcut has this upvalue.
        unsafe { ffi::lua_tolightuserdata(self.state, ffi::lua_upvalueindex(2)).addr() }
    }

    /// Whether mlua knows that this thread runs. In a coroutine it would act on the wrong one.
    #[inline]
    pub(in crate::lua) fn is_known_to(&self, binding: &Binding) -> bool {
        binding.lua.exec_raw_lua(|raw| raw.state() == self.state)
    }

    /// The first argument of a handle's metamethod.
    #[inline]
    pub(in crate::lua) fn handle(&self) -> Option<Handle> {
        // SAFETY: A C function may look at its first twenty places, whatever they hold.
        handle_at(unsafe { ffi::lua_tolightuserdata(self.state, 1) })
    }

    /// The key of an `__index` or `__newindex`.
    #[inline]
    pub(in crate::lua) fn key(&self) -> Option<Name> {
        // SAFETY: A C function may look at its first twenty places.
        unsafe { self.name_at(2) }
    }

    /// The name after the colon, in a `__namecall`.
    #[inline]
    pub(in crate::lua) fn method(&self) -> Option<Name> {
        let mut atom = -1;
        // SAFETY: It only writes to `atom`.
        unsafe { ffi::lua_namecallatom(self.state, &raw mut atom) };
        Name::from_atom(atom)
    }

    /// An argument, if it is a plain value, a short text or a small table of options.
    #[inline]
    pub(in crate::lua) fn argument(&self, place: usize) -> Option<Argument<'a>> {
        if !(1..=self.argument_count()).contains(&place) {
            return None;
        }
        let place = place as c_int;
        // SAFETY: The place holds an argument, which stays there for the whole call.
        unsafe {
            match ffi::lua_type(self.state, place) {
                ffi::LUA_TSTRING => self.text_at(place, MAX_TEXT_BYTES).map(Argument::Text),
                ffi::LUA_TTABLE => self.options_at(place).map(Argument::Data),
                ty => self.small_at(place, ty).map(Argument::Data),
            }
        }
    }

    /// # Safety
    ///
    /// Luau accepts `place` as an index.
    #[inline]
    unsafe fn name_at(&self, place: c_int) -> Option<Name> {
        let mut atom = -1;
        // SAFETY: It only writes to `atom`, and does not convert a number to a string.
        unsafe { ffi::lua_tostringatom(self.state, place, &raw mut atom) };
        Name::from_atom(atom)
    }

    /// # Safety
    ///
    /// `place` holds a value of type `ty`.
    #[inline]
    unsafe fn small_at(&self, place: c_int, ty: c_int) -> Option<Data> {
        let state = self.state;
        // SAFETY: Each value is read as its own type. A vector is three floats.
        unsafe {
            Some(match ty {
                ffi::LUA_TNIL => Data::Nil,
                ffi::LUA_TBOOLEAN => Data::Bool(ffi::lua_toboolean(state, place) != 0),
                ffi::LUA_TNUMBER => Data::Number(ffi::lua_tonumber(state, place)),
                ffi::LUA_TVECTOR => {
                    Data::Vector(Vec3::from_array(*ffi::lua_tovector(state, place).cast()))
                }
                ffi::LUA_TLIGHTUSERDATA => {
                    Data::Handle(handle_at(ffi::lua_tolightuserdata(state, place))?)
                }
                _ => return None,
            })
        }
    }

    /// # Safety
    ///
    /// `place` holds a string, and does so for as long as the result is used.
    #[inline]
    unsafe fn text_at(&self, place: c_int, max_bytes: usize) -> Option<&'a str> {
        let mut len = 0;
        // SAFETY: A string needs no conversion, and Luau never moves or changes one.
        let bytes = unsafe {
            let start = ffi::lua_tolstring(self.state, place, &raw mut len);
            std::slice::from_raw_parts(start.cast(), len)
        };
        if len > max_bytes {
            return None;
        }
        if bytes.is_ascii() {
            // SAFETY: ASCII is UTF-8, and for a short text much quicker to tell.
            return Some(unsafe { str::from_utf8_unchecked(bytes) });
        }
        str::from_utf8(bytes).ok()
    }

    /// # Safety
    ///
    /// `place` is positive, and holds a table.
    unsafe fn options_at(&self, place: c_int) -> Option<Data> {
        let state = self.state;
        let mut entries = Vec::new();
        // SAFETY: At most two values are pushed at a time, into the twenty places that a C function
        // has above its arguments, and they are popped on every path. Texts are copied before that.
        unsafe {
            // It may be an event, whose fields only the general function finds by name.
            if ffi::lua_getmetatable(state, place) != 0 {
                ffi::lua_pop(state, 1);
                return None;
            }
            let mut cursor = ffi::lua_rawiter(state, place, 0);
            while cursor >= 0 {
                // A key that is no name of the API leaves the whole call to the general function.
                let key = self.name_at(-2);
                let value = match ffi::lua_type(state, -1) {
                    ffi::LUA_TSTRING => {
                        let text = self.text_at(-1, MAX_OPTION_BYTES);
                        text.map(|text| Data::text(text.to_owned()))
                    }
                    ty => self.small_at(-1, ty),
                };
                ffi::lua_pop(state, 2);
                if entries.len() == MAX_OPTIONS {
                    return None;
                }
                entries.push((Data::text(key?.text()), value?));
                cursor = ffi::lua_rawiter(state, place, cursor);
            }
        }
        Some(Data::table(entries))
    }
}
