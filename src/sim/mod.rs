//! World state and the rules. No I/O, no Lua and no wall clock: the same requests give the same
//! world.
//!
//! What only reads or changes state is a method of [`State`](state::State). What may fire a hook is
//! a method of [`World`].

pub(crate) mod building;
pub(crate) mod clock;
pub(crate) mod cluster;
pub(crate) mod consume;
pub(crate) mod container;
pub(crate) mod crafting;
pub(crate) mod data;
pub(crate) mod drop;
pub(crate) mod entity;
pub(crate) mod explosion;
pub(crate) mod geometry;
mod ground_loot;
mod handles;
pub(crate) mod hook;
pub(crate) mod ids;
pub(crate) mod layout;
mod loot;
pub(crate) mod map;
mod melee;
pub(crate) mod mod_data;
pub(crate) mod node;
pub(crate) mod notice;
pub(crate) mod piece;
pub(crate) mod player;
pub(crate) mod random;
pub(crate) mod refusal;
pub(crate) mod request;
pub(crate) mod resource;
pub(crate) mod rewards;
pub(crate) mod rows;
pub(crate) mod rules;
pub(crate) mod scenery;
pub(crate) mod screen;
pub(crate) mod server_data;
pub(crate) mod state;
pub(crate) mod steering;
mod stored_assets;
pub(crate) mod table;
mod tick;
pub(crate) mod using;
pub(crate) mod vehicle;
pub(crate) mod verify;
pub(crate) mod water;
mod world;
mod zones;

pub use world::World;
