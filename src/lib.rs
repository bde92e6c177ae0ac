//! A survival-game server core whose every decision passes through Lua hooks.
//!
//! A [`Game`] is a world with its mods, and does no I/O. Drive it with ticks and requests, and
//! attach handlers in Lua or in Rust:
//!
//! ```
//! use modgrove::{Game, ModSource, Setup, Vec3, events};
//!
//! let mut game = Game::new(&Setup::default());
//! game.on(0, |e: &mut events::DamageResourceRequested, _| {
//!     e.damage += 5.0;
//!     Ok(())
//! });
//! let script = r#"
//!     hooks.on("onDamageResourceRequested", function(e) e.damage = e.damage * 2 end)
//! "#;
//! game.load_mod(ModSource::from_script("double", script))?;
//!
//! let world = game.world_mut();
//! let birch = world.content().find_resource("birch")?;
//! let tree = world.spawn_resource(birch, Vec3::ZERO);
//! assert_eq!(world.damage_resource(tree, 10.0, None)?, 30);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod cli;
mod content;
mod folder;
mod game;
mod import;
mod lint;
mod lua;
mod printable;
mod problem;
mod replay;
mod scenario;
mod server;
mod services;
mod share;
mod sim;
mod store;
mod text;
mod toml_file;

pub use glam::Vec3;

pub use self::content::{
    AssetId, AssetInfo, AssetRef, Bleeding, Bones, Content, Holiday, ItemId, Layer, LookupError,
    NodeAssetId, ResourceAssetId,
};
pub use self::game::{Answer, Cancel, Game, Input, Setup};
pub use self::import::{ImportedMap, map_bundles, read_content, read_map};
pub use self::lua::{Edit, Fault, FaultKind, Level, ModState, ModStatus, Report, Trace};
pub use self::problem::{Problem, Severity};
pub use self::services::cluster::ClusterNews;
pub use self::services::http::{HttpClient, HttpReply, HttpRequest, HttpSettings};
pub use self::services::limits::Limits;
pub use self::services::service::{ServiceCall, ServiceReply};
pub use self::services::source::ModSource;
pub use self::sim::World;
pub use self::sim::clock::TICKS_PER_SECOND;
pub use self::sim::container::{Holder, Side, Stack};
pub use self::sim::geometry::Place;
pub use self::sim::hook::{HookEvent, events};
pub use self::sim::ids::{
    BarricadeId, ContainerId, DropId, Handle, NodeId, PlayerId, ResourceId, VehicleId,
};
pub use self::sim::layout::Layout;
pub use self::sim::map::{Map, MapFeatures};
pub use self::sim::player::{Player, Vitals};
pub use self::sim::refusal::{Code, Refusal};
pub use self::sim::request::Request;
pub use self::sim::rules::{Mode, Rules};
pub use self::sim::screen::MenuValue;
pub use self::sim::state::State;
pub use self::sim::water::Aim;

/// Settings for a property test that runs the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// The mods in `mods/`.
#[cfg(test)]
fn bundled_mods() -> Vec<std::sync::Arc<ModSource>> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("mods");
    ModSource::read_all(&folder, None)
        .into_iter()
        .map(std::sync::Arc::new)
        .collect()
}
