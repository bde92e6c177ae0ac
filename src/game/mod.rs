//! A world with its mods: the whole server, but for I/O.

pub(crate) mod bots;
pub(crate) mod commands;
mod input;

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::input::{Answer, Input};
use crate::content::Content;
use crate::lua::{self, Fault, Host, ModStatus, Report, RustHook, access};
use crate::problem::Problem;
use crate::services::http::HttpSettings;
use crate::services::limits::Limits;
use crate::services::source::ModSource;
use crate::sim::World;
use crate::sim::hook::{Hook, HookEvent};
use crate::sim::ids::PlayerId;
use crate::sim::layout::Layout;
use crate::sim::map::{Map, MapFeatures};
use crate::sim::refusal::Refusal;
use crate::sim::request::Request;
use crate::sim::rules::Rules;

/// What a game starts from. The default is an empty, flat world with the built-in content.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The definitions, before mods add theirs.
    pub content: Content,
    /// The ground, trees and spawn points.
    pub map: Arc<Map>,
    /// The map's water, zones, places, roads and loot.
    #[serde(default)]
    pub features: Arc<MapFeatures>,
    /// What is placed on the map.
    pub layout: Layout,
    /// The settings of the rules.
    pub rules: Rules,
    /// What each mod may use.
    pub limits: Limits,
    /// Which URLs each mod may reach.
    pub http: HttpSettings,
    /// The same seed and the same inputs give the same world.
    pub seed: u64,
}

/// A world and its mods. It does no I/O: it is driven by calls, and speaks through
/// [`take_reports`](Game::take_reports). It reads a clock only to time mods, and to halt a slow
/// one.
pub struct Game {
    pub(crate) host: Rc<Host>,
    pub(crate) world: World,
}

/// A Rust hook's refusal, with the reason that the player is told. The reason may be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Cancel(pub String);

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            content: (*Content::builtin()).clone(),
            map: Arc::default(),
            features: Arc::default(),
            layout: Layout::default(),
            rules: Rules::default(),
            limits: Limits::default(),
            http: HttpSettings::default(),
            seed: 0,
        }
    }
}

impl Setup {
    /// The built-in island, with everything on it.
    pub fn island() -> Setup {
        const ISLAND_SEED: u64 = 1;
        Setup {
            map: Arc::new(Map::island(ISLAND_SEED)),
            layout: Layout::island(),
            ..Setup::default()
        }
    }

    pub(crate) fn new_world(&self) -> World {
        World::new(
            &self.content,
            self.map.clone(),
            self.rules.clone(),
            self.seed,
        )
    }
}

impl Game {
    /// A new world, with no mods or players yet.
    pub fn new(setup: &Setup) -> Game {
        Game::with_world(setup, setup.new_world())
    }

    /// A game that goes on from `world`, which was made from the same map.
    pub(crate) fn with_world(setup: &Setup, mut world: World) -> Game {
        let host = Host::new(setup.content.clone(), commands::builtins());
        host.settings.limits.set(setup.limits);
        host.settings.http.replace(setup.http.clone());
        world.features = setup.features.clone();
        host.set_layout(&mut world, setup.layout.clone());
        Game { host, world }
    }

    /// The world, to read.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change as one action. Hooks fire as they do for a mod's changes.
    pub fn world_mut(&mut self) -> &mut World {
        self.world.begin_action();
        &mut self.world
    }

    /// Adds a handler written in Rust. It runs before the mods' handlers of the same priority, and
    /// has no budget. An error cancels a hook that can be cancelled.
    pub fn on<E: HookEvent>(
        &mut self,
        priority: i32,
        handler: impl Fn(&mut E, &mut World) -> Result<(), Cancel> + 'static,
    ) {
        let run = move |event: &mut dyn Any, world: &mut World| {
            event
                .downcast_mut()
                .map_or(Ok(()), |event| handler(event, world))
                .map_err(|Cancel(reason)| reason)
        };
        self.host.add_rust_hook(
            &mut self.world,
            RustHook {
                hook: Hook::ALL[E::INDEX],
                priority: priority.into(),
                run: Box::new(run),
            },
        );
    }

    /// Loads a mod, or hot-reloads it. After an error, any earlier version is still running.
    pub fn load_mod(&mut self, source: ModSource) -> Result<(), Problem> {
        let name = source.name().to_owned();
        self.apply(Input::Mods {
            changed: vec![Arc::new(source)],
            removed: Vec::new(),
        });
        self.host
            .find_mod(&name)
            .and_then(|one| one.status().problem)
            .map_or(Ok(()), Err)
    }

    /// Runs one fiftieth of a second.
    pub fn tick(&mut self) {
        self.host.tick(&mut self.world);
    }

    /// Brings a player online, unless they are banned.
    pub fn join(&mut self, name: &str) -> Result<PlayerId, Refusal> {
        self.world.begin_action();
        access::join(&self.host, &mut self.world, name, "en", None)
    }

    /// What to tell somebody who wants to join from this address, if the `banip` command keeps them
    /// out.
    pub fn address_ban(&self, name: &str, address: std::net::IpAddr) -> Option<String> {
        self.host.address_ban(&self.world, name, address)
    }

    /// Does what a player asks, as [`World::request`] does. Chat that starts with `/` runs a
    /// command.
    pub fn request(&mut self, player: PlayerId, request: Request) -> Result<(), Refusal> {
        self.world.begin_action();
        lua::commands::request(&self.host, &mut self.world, player, request)
    }

    /// Runs a console command, and returns its output.
    pub fn command(&mut self, text: &str) -> String {
        self.world.begin_action();
        lua::commands::run(&self.host, &mut self.world, None, text)
    }

    /// Fires `onShutdown`, takes every player offline and stops every mod.
    pub fn shut_down(&mut self) {
        self.world.begin_action();
        self.host.shut_down(&mut self.world);
    }

    /// Every mod, in mod order.
    pub fn mods(&self) -> Vec<ModStatus> {
        self.host.mods().iter().map(|one| one.status()).collect()
    }

    /// What there is to log, send or save since the last call.
    pub fn take_reports(&mut self) -> Vec<Report> {
        self.host.outbox.take_reports()
    }

    /// The mods' faults since the last call, up to a thousand. They are also logged.
    pub fn take_faults(&mut self) -> Vec<Fault> {
        self.host.outbox.take_faults()
    }
}
