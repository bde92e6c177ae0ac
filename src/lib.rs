//! A survival-game server core whose every decision passes through Lua hooks.

pub mod cli;
mod content;
mod import;
mod problem;
mod sim;
mod text;
mod toml_file;
