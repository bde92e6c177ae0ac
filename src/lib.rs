//! A survival-game server core whose every decision passes through Lua hooks.
#![allow(dead_code, unused_imports)]
pub mod cli;
mod content;
mod import;
mod problem;
mod services;
mod sim;
mod text;
mod toml_file;
