//! World state and the rules. No I/O, no Lua and no wall clock: the same requests give the same world.

pub(crate) mod data;
pub(crate) mod hook;
pub(crate) mod ids;
pub(crate) mod map;
pub(crate) mod mod_data;
pub(crate) mod state;

pub use hook::World;
