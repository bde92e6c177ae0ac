//! Sharing mods: fetching them, trying them beside the live ones, and swapping them in.
//!
//! - A fetched mod is a [`Tree`] in memory. Only plain files with safe names get into one.
//! - Nothing that is fetched runs, except in the sandbox.
//! - A mod and its entry in `mods.lock` are replaced only once every step before has succeeded.

mod archive;
pub(crate) mod bundled;
mod git;
mod installed;
mod lock;
mod plan;
mod source;
mod staging;
mod tree;
pub(crate) mod trial;

pub(crate) use self::archive::pack;
pub(crate) use self::installed::Installed;
pub(crate) use self::lock::Locked;
pub(crate) use self::plan::Plan;
pub(crate) use self::source::{Fetched, Kind, Source, Wanted};
pub(crate) use self::staging::Staging;
pub(crate) use self::tree::Tree;
