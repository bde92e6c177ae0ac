//! The world as rows: what a save, a recording and a state hash are made of.
//!
//! A world is its map plus its rows. The map's own resources need a row only once they have
//! changed. Rows are stored with their field names, so changing a name here or in any row is a
//! change of the save format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::World;
use super::clock::Clock;
use super::entity::entity_kinds;
use super::ids::*;
use super::layout::Site;
use super::map::{Map, TreeIds, TreeList};
use super::mod_data::{ModKey, ModRow};
use super::random::Random;
use super::resource::Resource;
use super::rules::Rules;
use super::state::State;
use super::table::Follower;
use crate::content::{AssetTable, Content};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Key {
    Header,
    Assets,
    Site,
    Entity(Handle),
    Mod(ModKey),
    /// Only a save has this row. It is no part of the world.
    MapTrees,
}

/// What is not in any table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) map_name: String,
    pub(crate) map_hash: String,
    pub(crate) tick: u64,
    clock: Clock,
    raining: bool,
    pub(crate) random: Random,
    /// One for every kind of entity.
    pub(crate) last_ids: Vec<Handle>,
}

macro_rules! declare_rows {
    ($($(#[$doc:meta])* $module:ident::$kind:ident by $id:ident in $table:ident,)*) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Row {
            Header(Box<Header>),
            Assets(Box<AssetTable>),
            Site(Arc<Site>),
            Mod(ModRow),
            $($kind(Box<super::$module::$kind>),)*
            MapTrees(Arc<TreeList>),
        }

        impl State {
            /// The entities changed or removed since `follower` last asked. Its first call starts
            /// the marking.
            pub(crate) fn take_touched(&mut self, follower: Follower) -> Vec<Handle> {
                let mut touched = Vec::new();
                $(for number in self.$table.take_dirty(follower) {
                    touched.push(Handle { kind: Kind::$kind, number });
                })*
                touched
            }

            fn entity_row(&self, handle: Handle) -> Option<Row> {
                match handle.kind {
                    $(Kind::$kind => {
                        let row = self.$table.get(handle.id()?)?;
                        Some(Row::$kind(Box::new(row.clone())))
                    })*
                    _ => None,
                }
            }

            fn entities(&self) -> impl Iterator<Item = Handle> {
                std::iter::empty()$(.chain(self.$table.iter().map(|(id, _)| Handle::from(id))))*
            }

            pub(super) fn last_ids(&self) -> Vec<Handle> {
                vec![$(Handle { kind: Kind::$kind, number: self.$table.last_id() },)*]
            }

            fn reserve(&mut self, last: Handle) {
                $(if last.kind == Kind::$kind { self.$table.reserve_ids(last.number) })*
            }

            /// Returns false if the row is not of the handle's kind.
            fn put_entity(&mut self, handle: Handle, row: Row) -> bool {
                match (handle.kind, row) {
                    $((Kind::$kind, Row::$kind(row)) => {
                        self.$table.put(Entity::from_number(handle.number), *row)
                    })*
                    _ => return false,
                }
                true
            }
        }
    };
}

entity_kinds!(declare_rows);

impl State {
    /// Every row, in a fixed order.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (Key, Row)> {
        let fixed = [
            self.header(),
            (Key::Assets, Row::Assets(Box::new(self.content.table()))),
            (Key::Site, Row::Site(self.site.clone())),
        ];
        let entities = self
            .entities()
            .filter_map(|handle| Some((Key::Entity(handle), self.needed_row(handle)?)));
        fixed.into_iter().chain(entities).chain(
            self.mod_data
                .rows()
                .map(|(key, row)| (Key::Mod(key), Row::Mod(row))),
        )
    }

    /// The rows that have changed since the last call, where `None` is a deletion. The first call
    /// gives every row.
    pub(crate) fn take_unsaved(&mut self) -> Vec<(Key, Option<Row>)> {
        let touched = self.take_touched(Follower::Store);
        let mod_rows = self.mod_data.take_dirty(Follower::Store);
        let Some((content, site)) = self
            .stored
            .replace((self.content.clone(), self.site.clone()))
        else {
            return self.rows().map(|(key, row)| (key, Some(row))).collect();
        };
        // Comparing pointers is enough: `stored` shares these, so any change makes a new `Arc`.
        let assets = (!Arc::ptr_eq(&content, &self.content))
            .then(|| (Key::Assets, Row::Assets(Box::new(self.content.table()))));
        let site =
            (!Arc::ptr_eq(&site, &self.site)).then(|| (Key::Site, Row::Site(self.site.clone())));
        let fixed = [Some(self.header()), assets, site]
            .into_iter()
            .flatten()
            .map(|(key, row)| (key, Some(row)));
        let entities = touched
            .into_iter()
            .map(|handle| (Key::Entity(handle), self.needed_row(handle)));
        fixed
            .chain(entities)
            .chain(
                mod_rows
                    .into_iter()
                    .map(|(key, row)| (Key::Mod(key), row.map(Row::Mod))),
            )
            .collect()
    }

    /// The header and the rows that have changed since the last call, for a recording to check
    /// against.
    pub(crate) fn take_unrecorded(&mut self) -> Vec<(Key, Option<Row>)> {
        let touched = self.take_touched(Follower::Recorder);
        let mod_rows = self.mod_data.take_dirty(Follower::Recorder);
        let (key, header) = self.header();
        let entities = touched
            .into_iter()
            .map(|handle| (Key::Entity(handle), self.needed_row(handle)));
        let mod_rows = mod_rows
            .into_iter()
            .map(|(key, row)| (Key::Mod(key), row.map(Row::Mod)));
        std::iter::once((key, Some(header)))
            .chain(entities)
            .chain(mod_rows)
            .collect()
    }

    /// Declares that the store holds the rows as they are now, apart from the assets.
    pub(crate) fn mark_saved(&mut self) {
        self.take_touched(Follower::Store);
        self.mod_data.take_dirty(Follower::Store);
        // No world has this content, so the next save writes the assets.
        self.stored = Some((Arc::default(), self.site.clone()));
    }

    fn needed_row(&self, handle: Handle) -> Option<Row> {
        // A tree that is as the map has it needs no row.
        let as_mapped = |id| {
            self.is_map_resource(id) && self.resources.get(id).is_some_and(Resource::is_untouched)
        };
        if handle.id().is_some_and(as_mapped) {
            None
        } else {
            self.entity_row(handle)
        }
    }

    fn header(&self) -> (Key, Row) {
        let header = Header {
            map_name: self.map.name.clone(),
            map_hash: self.map.hash.clone(),
            tick: self.tick,
            clock: self.clock.clone(),
            raining: self.raining,
            random: self.random.clone(),
            last_ids: self.last_ids(),
        };
        (Key::Header, Row::Header(Box::new(header)))
    }
}

impl World {
    /// The world that the rows describe, or what is wrong with them. Whether they belong to `map`
    /// is for the caller to check, through the header.
    pub(crate) fn restore(
        content: &Content,
        map: Arc<Map>,
        rules: Rules,
        rows: Vec<(Key, Row)>,
    ) -> Result<World, String> {
        let table = rows.iter().find_map(|(_, row)| {
            if let Row::Assets(table) = row {
                Some(table)
            } else {
                None
            }
        });
        let content = content.aligned_to(table.ok_or("it has no asset table")?);
        let tree_ids = rows.iter().find_map(|(_, row)| match row {
            Row::Site(site) => site.tree_ids.clone(),
            _ => None,
        });
        let tree_ids = tree_ids.unwrap_or_else(|| TreeIds::counting(map.trees.len()));
        let mut world = World::with_tree_ids(&content, map, rules, 0, &tree_ids);
        let mut has_header = false;
        for (key, row) in rows {
            match (key, row) {
                (Key::Header, Row::Header(header)) => {
                    for &last in &header.last_ids {
                        world.reserve(last);
                    }
                    world.tick = header.tick;
                    world.clock = header.clock;
                    world.raining = header.raining;
                    world.random = header.random;
                    has_header = true;
                }
                (Key::Assets, Row::Assets(_)) => {}
                (Key::Site, Row::Site(site)) => world.site = site,
                (Key::Mod(key), Row::Mod(row)) => world.mod_data.write(key, Some(row)),
                (Key::Entity(handle), row) => world
                    .put_entity(handle, row)
                    .then_some(())
                    .ok_or("a row is of the wrong kind")?,
                _ => return Err("a row is of the wrong kind".into()),
            }
        }
        if !(has_header && world.assets_are_known()) {
            return Err("rows are missing".into());
        }
        world.rebuild();
        Ok(world)
    }
}
