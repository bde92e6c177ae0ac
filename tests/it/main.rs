//! Tests that drive the library and the binary from outside.

mod building;
mod content;
mod mods;
mod server;
mod sim;
mod store;
mod tools;
