//! Everything the world remembers.
//!
//! The tables and the few values beside them are the truth, and are what is saved. [`Derived`] can
//! be rebuilt from them at any tick without changing what happens next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Vec3;

use super::World;
use super::building::Census;
use super::clock::Clock;
use super::container::{Holder, ModContainers, Unannounced};
use super::entity::entity_kinds;
use super::geometry::Space;
use super::ground_loot::Restocking;
use super::ids::*;
use super::layout::{Atlas, Site};
use super::map::{Map, MapFeatures, TreeIds};
use super::mod_data::{ModData, ModName};
use super::notice::Notice;
use super::piece::PieceIndexes;
use super::player::Lookalikes;
use super::random::Random;
use super::resource::Resource;
use super::rules::Rules;
use super::screen::Screens;
use super::steering::Steering;
use super::table::Table;
use super::tick::Due;
use crate::content::Content;

macro_rules! declare_state {
    ($($(#[$doc:meta])* $module:ident::$kind:ident by $id:ident in $table:ident,)*) => {
        /// The state behind a [`World`].
        #[derive(Clone)]
        pub struct State {
            pub(crate) content: Arc<Content>,
            pub(crate) map: Arc<Map>,
            pub(crate) features: Arc<MapFeatures>,
            pub(crate) atlas: Arc<Atlas>,
            pub(crate) rules: Arc<Rules>,
            pub(crate) site: Arc<Site>,
            pub(crate) tick: u64,
            pub(crate) clock: Clock,
            pub(crate) raining: bool,
            /// The format of the recording that it follows, if any. See [`State::predates`].
            pub(crate) replayed_format: Option<u32>,
            pub(crate) random: Random,
            $(pub(crate) $table: Table<$id, super::$module::$kind>,)*
            pub(crate) mod_data: ModData,
            pub(crate) derived: Derived,
            pub(super) screens: Screens,
            pub(super) steering: Steering,
            pub(crate) unannounced: Unannounced,
            pub(super) restocking: Restocking,
            pub(super) notices: Option<Vec<Notice>>,
            /// The content and site that the store last got.
            pub(super) stored: Option<(Arc<Content>, Arc<Site>)>,
        }

        impl State {
            fn empty(content: Content, map: Arc<Map>, rules: Rules, seed: u64) -> State {
                State {
                    content: Arc::new(content),
                    site: Arc::new(Site::of(&map)),
                    map,
                    features: Arc::default(),
                    atlas: Arc::default(),
                    rules: Arc::new(rules),
                    tick: 0,
                    clock: Clock::default(),
                    raining: false,
                    replayed_format: None,
                    random: Random::new(seed),
                    $($table: Table::default(),)*
                    mod_data: ModData::default(),
                    derived: Derived::default(),
                    unannounced: Unannounced::default(),
                    restocking: Restocking::default(),
                    screens: Screens::default(),
                    steering: Steering::default(),
                    notices: None,
                    stored: None,
                }
            }
        }
    };
}

entity_kinds!(declare_state);

/// Indexes and queues.
#[derive(Clone, Default)]
pub(crate) struct Derived {
    pub(super) space: Space,
    /// What waits for a tick. An entry may be out of date, so each is checked when it comes due.
    pub(super) due: BTreeSet<(u64, Due)>,
    /// Nodes by the game clock's reading at their next regrowth.
    pub(super) regrowth: BTreeSet<(u64, NodeId)>,
    pub(super) online: BTreeSet<PlayerId>,
    /// Players by their string id.
    pub(super) accounts: BTreeMap<Arc<str>, PlayerId>,
    pub(super) lookalikes: Lookalikes,
    pub(crate) census: Census,
    pub(super) pieces: PieceIndexes,
    pub(super) containers: BTreeMap<ModName, ModContainers>,
    /// Who has which container open.
    pub(super) viewers: BTreeSet<(Holder, PlayerId)>,
    /// Where each player who has begun to build is building.
    pub(super) pending: BTreeMap<PlayerId, Vec3>,
    pub(super) spawn_points: BTreeSet<VolumeId>,
}

impl World {
    /// A world with the map's trees, and nothing else.
    pub(crate) fn new(content: &Content, map: Arc<Map>, rules: Rules, seed: u64) -> World {
        let ids = TreeIds::counting(map.trees.len());
        World::with_tree_ids(content, map, rules, seed, &ids)
    }

    pub(super) fn with_tree_ids(
        content: &Content,
        map: Arc<Map>,
        rules: Rules,
        seed: u64,
        ids: &TreeIds,
    ) -> World {
        let (content, assets) = content.with_resources(&map.assets);
        let mut state = State::empty(content, map.clone(), rules, seed);
        for (tree, id) in map.trees.iter().zip(ids.iter()) {
            state.resources.put(
                id,
                Resource::whole(assets[tree.asset as usize], tree.position),
            );
            state.index(id);
        }
        World::from_state(state)
    }
}

impl State {
    /// The definitions in use.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The rules in use.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The ground's y at a point.
    pub fn ground_height(&self, x: f32, z: f32) -> f32 {
        self.map.terrain.height(x, z)
    }

    /// Whether this is the replay of a recording older than `format`, and so must do without what
    /// came with that.
    pub(crate) fn predates(&self, format: u32) -> bool {
        self.replayed_format
            .is_some_and(|replayed| replayed < format)
    }

    pub(crate) fn set_rules(&mut self, rules: Rules) {
        let hour = self.time_of_day();
        let old = std::mem::replace(&mut self.rules, Arc::new(rules));
        self.restocking.review();
        // The hour is reckoned from the day's length, and would jump unless it were set anew.
        if old.day_length != self.rules.day_length {
            self.set_time_of_day(hour);
        }
        if old.resource_reset_multiplier != self.rules.resource_reset_multiplier {
            self.reschedule_respawns();
        }
    }

    /// Switches to content in which every id keeps its meaning.
    pub(crate) fn set_content(&mut self, content: Content) {
        let old = std::mem::replace(&mut self.content, Arc::new(content));
        let new = self.content.clone();
        let resources = || {
            old.resources
                .all()
                .map(|(index, old)| (old, new.resources.get(index)))
        };
        let items = || {
            let all = old.items.all();
            all.map(|(index, old)| (old, new.items.get(index)))
        };
        let mut nodes = old.nodes.all();
        // A rebuild visits every entity, so it is done only for what the indexes are made from.
        let has_new_trees = resources().any(|(old, new)| old.size() != new.size());
        let has_new_nodes =
            self.nodes.len() > 0 && nodes.any(|(index, old)| old != new.nodes.get(index));
        let has_new_pieces =
            self.barricades.len() > 0 && items().any(|(old, new)| old.barricade != new.barricade);
        // A drop that came due while its asset was missing has left the queue.
        let has_items_back =
            self.drops.len() > 0 && items().any(|(old, new)| old.info.missing && !new.info.missing);
        if resources().any(|(old, new)| old.reset != new.reset) {
            self.reschedule_respawns();
        }
        if has_new_trees || has_new_nodes || has_new_pieces || has_items_back {
            self.rebuild();
        }
    }

    /// Makes [`Derived`] anew from the tables.
    pub(super) fn rebuild(&mut self) {
        self.derived = Derived::default();
        self.track_entities();
    }
}
