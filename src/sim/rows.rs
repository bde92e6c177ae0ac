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
            $($kind(Arc<super::$module::$kind>),)*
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
                        Some(Row::$kind(Arc::new(row.clone())))
                    })*
                    _ => None,
                }
            }

            /// The same without a copy.
            fn shared_row(&mut self, handle: Handle) -> Option<Row> {
                match handle.kind {
                    $(Kind::$kind => self.$table.share(handle.id()?).map(Row::$kind),)*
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
                        self.$table.put(Entity::from_number(handle.number), Arc::unwrap_or_clone(row))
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
            .filter(|&handle| !self.is_as_mapped(handle))
            .filter_map(|handle| Some((Key::Entity(handle), self.entity_row(handle)?)));
        fixed.into_iter().chain(entities).chain(
            self.mod_data
                .rows()
                .map(|(key, row)| (Key::Mod(key), Row::Mod(row))),
        )
    }

    /// The rows that have changed since the last call, where `None` is a deletion. The first call
    /// gives every row.
    pub(crate) fn take_unsaved(&mut self) -> Vec<(Key, Option<Row>)> {
        let mut rows = self.take_changed(Follower::Store);
        let now = (self.content.clone(), self.site.clone());
        let Some((content, site)) = self.stored.replace(now) else {
            // The store may hold rows that have gone since it was opened.
            rows.retain(|(_, row)| row.is_none());
            rows.extend(self.rows().map(|(key, row)| (key, Some(row))));
            return rows;
        };
        // Comparing pointers is enough: `stored` shares these, so any change makes a new `Arc`.
        if !Arc::ptr_eq(&content, &self.content) {
            let assets = Row::Assets(Box::new(self.content.table()));
            rows.push((Key::Assets, Some(assets)));
        }
        if !Arc::ptr_eq(&site, &self.site) {
            rows.push((Key::Site, Some(Row::Site(self.site.clone()))));
        }
        rows
    }

    /// The header and the rows that have changed since the last call, for a recording to check
    /// against.
    pub(crate) fn take_unrecorded(&mut self) -> Vec<(Key, Option<Row>)> {
        self.take_changed(Follower::Recorder)
    }

    /// The header, then the entities and the mods' rows that have changed for this follower.
    fn take_changed(&mut self, follower: Follower) -> Vec<(Key, Option<Row>)> {
        let touched = self.take_touched(follower);
        let mod_rows = self.mod_data.take_dirty(follower);
        let mut rows = Vec::with_capacity(1 + touched.len() + mod_rows.len());
        let (key, header) = self.header();
        rows.push((key, Some(header)));
        for handle in touched {
            let row = match self.is_as_mapped(handle) {
                // A tree that is whole again may have a row from before, which must go.
                true => None,
                false => self.shared_row(handle),
            };
            rows.push((Key::Entity(handle), row));
        }
        for (key, row) in mod_rows {
            rows.push((Key::Mod(key), row.map(Row::Mod)));
        }
        rows
    }

    /// From now on, a row that goes is a deletion for the store.
    pub(crate) fn begin_saving(&mut self) {
        self.take_touched(Follower::Store);
        self.mod_data.take_dirty(Follower::Store);
    }

    /// Declares that the store holds the rows as they are now, apart from the assets.
    pub(crate) fn mark_saved(&mut self) {
        self.begin_saving();
        // No world has this content, so the next save writes the assets.
        self.stored = Some((Arc::default(), self.site.clone()));
    }

    /// A tree that is as the map has it needs no row.
    fn is_as_mapped(&self, handle: Handle) -> bool {
        handle.id().is_some_and(|id| {
            self.is_map_resource(id) && self.resources.get(id).is_some_and(Resource::is_untouched)
        })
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
        // Rows hold assets by number, so each asset must get the number that it was saved with.
        let content = content.aligned_to(table.ok_or("it has no asset table")?);
        // The map's trees are planted under their ids first, and a saved row then replaces one.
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
                    // The newest entity may have been removed, and its id must not be given out
                    // again.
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
        // This comes before the rebuild, which looks up the rows' assets for their shapes.
        if !(has_header && world.assets_are_known()) {
            return Err("rows are missing".into());
        }
        world.rebuild();
        Ok(world)
    }
}
