//! Tests that drive the library and the binary from outside.

mod blueprints;
mod compatibility;
mod containers;
mod content;
mod crashes;
mod docs;
mod embedding;
mod gaps;
mod guards;
mod http;
mod joining;
mod layers;
mod mod_settings;
mod moderation;
mod outside_tools;
mod panel;
mod protocol;
mod rcon;
mod reload;
mod replay;
mod rescues;
mod saves;
mod settings_files;
mod support;
mod test_command;
mod tools;
