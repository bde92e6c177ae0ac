//! What the host offers mods, as far as it can be done without Lua.

pub(crate) mod bans;
pub(crate) mod cluster;
pub(crate) mod config;
pub(crate) mod duration;
pub(crate) mod http;
pub(crate) mod json;
pub(crate) mod lang;
pub(crate) mod limits;
pub(crate) mod load_order;
pub(crate) mod log_gate;
pub(crate) mod package;
pub(crate) mod permissions;
pub(crate) mod ranks;
pub(crate) mod requirements;
pub(crate) mod secrets;
pub(crate) mod service;
pub(crate) mod source;
pub(crate) mod stored_json;
pub(crate) mod tls;
