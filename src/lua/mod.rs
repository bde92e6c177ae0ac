//! Mods: one sandboxed Luau VM each, and everything that calls into or out of them.
//!
//! - The host owns every handler, timer and command, so dropping a VM leaves nothing behind.
//! - While Lua runs, the world lies in the host's slot. An API call takes it out and puts it back.
//! - Every way into Lua goes through `Vm::run`, which meters it.

pub(crate) mod absent;
pub(crate) mod access;
mod api;
mod binding;
mod blame;
mod budget;
mod cluster;
pub(crate) mod commands;
mod compile;
mod convert;
mod dispatch;
mod eval;
mod event;
mod fault;
mod globals;
mod harness;
mod hints;
mod host;
mod library;
mod lifecycle;
pub(crate) mod manual;
mod names;
mod observer;
mod outbox;
mod overrun;
mod registry;
mod report;
mod requests;
mod require;
mod routes;
mod sandbox;
mod send_gate;
mod sending;
mod standard;
mod status;
mod strikes;
mod syntax;
mod tasks;
mod timers;
mod tracer;
mod vm;

pub(crate) use self::api::{API, Class, Member, Style};
pub(crate) use self::compile::precompile;
pub(crate) use self::fault::split_place;
pub use self::fault::{Fault, FaultKind};
pub(crate) use self::harness::{Harness, Stage};
pub(crate) use self::host::Host;
pub(crate) use self::observer::Observer;
pub(crate) use self::overrun::Overrun;
pub(crate) use self::registry::Callback;
pub use self::report::{Edit, Level, Report, Trace};
pub(crate) use self::routes::RustHook;
pub(crate) use self::standard::STANDARD_GLOBALS;
pub use self::status::{ModState, ModStatus};
pub(crate) use self::tracer::Tracing;
pub(crate) use self::vm::{Coverage, Vm};
