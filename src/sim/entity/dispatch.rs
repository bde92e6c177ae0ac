//! Puts a question about any handle to the [`Definition`] of its kind.

use std::sync::LazyLock;

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition, entity_kinds};
use crate::content::AssetId;
use crate::sim::geometry::Collider;
use crate::sim::hook::events::ExplosionRequested;
use crate::sim::ids::*;
use crate::sim::melee::Swing;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;
use crate::sim::{self, World};

// In each `match`, the last arm is for the handles that are not entities, such as assets.
macro_rules! declare_dispatch {
    ($($(#[$doc:meta])* $module:ident::$kind:ident by $id:ident in $table:ident,)*) => {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum View<'a> {
            $($kind(<sim::$module::$kind as Definition>::View<'a>),)*
        }

        impl Kind {
            pub(crate) fn has(self, capability: Capability) -> bool {
                match self {
                    $(Kind::$kind => sim::$module::$kind::CAPABILITIES.contains(&capability),)*
                    _ => false,
                }
            }

            fn rank(self) -> u8 {
                match self {
                    $(Kind::$kind => sim::$module::$kind::RANK,)*
                    _ => u8::MAX,
                }
            }

            /// Its table's name, such as `water_objects`.
            pub(crate) fn plural(self) -> Option<&'static str> {
                match self {
                    $(Kind::$kind => Some(stringify!($table)),)*
                    _ => None,
                }
            }

            pub(crate) fn blast_damage(self, blast: &ExplosionRequested) -> f32 {
                match self {
                    $(Kind::$kind => sim::$module::$kind::blast_damage(blast),)*
                    _ => 0.0,
                }
            }
        }

        impl State {
            #[inline]
            pub(in crate::sim) fn entity_exists(&self, Handle { kind, number }: Handle) -> bool {
                match kind {
                    $(Kind::$kind => self.$table.get($id(number)).is_some_and(Definition::exists),)*
                    _ => false,
                }
            }

            /// Where the thing is, if it exists.
            #[inline]
            pub fn position(&self, handle: impl Into<Handle>) -> Option<Vec3> {
                let Handle { kind, number } = handle.into();
                match kind {
                    $(Kind::$kind => self.$table.get($id(number))?.position(),)*
                    _ => None,
                }
            }

            /// The asset that the thing is made from, or is.
            #[inline]
            pub fn asset_of(&self, handle: impl Into<Handle>) -> Option<AssetId> {
                let handle = handle.into();
                match handle.kind {
                    $(Kind::$kind => self.$table.get($id(handle.number))?.asset(),)*
                    _ => handle.asset(),
                }
            }

            /// The whole shape of a thing, whatever state it is in.
            pub(crate) fn shape(&self, Handle { kind, number }: Handle) -> Option<Collider> {
                match kind {
                    $(Kind::$kind => self.$table.get($id(number))?.shape(self),)*
                    _ => None,
                }
            }

            /// The part of a thing that is in the way now.
            pub(crate) fn obstacle(&self, Handle { kind, number }: Handle) -> Option<Collider> {
                match kind {
                    $(Kind::$kind => self.$table.get($id(number))?.obstacle(self),)*
                    _ => None,
                }
            }

            /// The part of a thing that stops a blast.
            pub(crate) fn shield(&self, Handle { kind, number }: Handle) -> Option<Collider> {
                match kind {
                    $(Kind::$kind => self.$table.get($id(number))?.shield(self),)*
                    _ => None,
                }
            }

            /// A thing's health, or whatever else a hit lowers.
            pub(crate) fn health_left(&self, Handle { kind, number }: Handle) -> Option<u32> {
                match kind {
                    $(Kind::$kind => self.$table.get($id(number))?.health_left(self),)*
                    _ => None,
                }
            }

            /// What clients may know of a thing, beside its kind, id and position.
            pub(crate) fn view(&self, Handle { kind, number }: Handle) -> Option<impl Serialize> {
                match kind {
                    $(Kind::$kind => {
                        let id = $id(number);
                        self.$table.get(id)?.view(id, self).map(View::$kind)
                    })*
                    _ => None,
                }
            }

            /// Enters every entity in the indexes and queues.
            pub(in crate::sim) fn track_entities(&mut self) {
                $(for id in self.$table.ids() {
                    sim::$module::$kind::track(self, id);
                })*
            }

            /// Whether every asset id in the tables has a definition or a placeholder.
            pub(in crate::sim) fn assets_are_known(&self) -> bool {
                true $(&& self.$table.iter().all(|(_, row)| self.knows_assets_of(row)))*
            }
        }

        impl World {
            /// Takes anything but a player out of the world.
            pub(crate) fn remove(&mut self, Handle { kind, number }: Handle) {
                match kind {
                    $(Kind::$kind => sim::$module::$kind::remove(self, $id(number)),)*
                    _ => {}
                }
            }

            pub(in crate::sim) fn land_hit(
                &mut self,
                Handle { kind, number }: Handle,
                swing: &Swing<'_>,
            ) -> Result<(), Refusal> {
                match kind {
                    $(Kind::$kind => sim::$module::$kind::take_hit(self, $id(number), swing),)*
                    _ => Err(Code::WrongTarget.into()),
                }
            }

            pub(in crate::sim) fn land_blast(
                &mut self,
                Handle { kind, number }: Handle,
                blast: &ExplosionRequested,
                share: f32,
            ) -> Result<u16, Refusal> {
                match kind {
                    $(Kind::$kind => {
                        sim::$module::$kind::take_blast(self, $id(number), blast, share)
                    })*
                    _ => Ok(0),
                }
            }
        }
    };
}

entity_kinds!(declare_dispatch);

impl Kind {
    /// The kinds that have a capability, in order of rank.
    pub(crate) fn with(capability: Capability) -> &'static [Kind] {
        // Every step and ray asks, so the lists are made once.
        static LISTS: LazyLock<[Vec<Kind>; Capability::ALL.len()]> = LazyLock::new(|| {
            Capability::ALL.map(|capability| {
                let mut kinds = Kind::ALL.to_vec();
                kinds.retain(|kind| kind.has(capability));
                kinds.sort_by_key(|kind| kind.rank());
                kinds
            })
        });
        &LISTS[capability as usize]
    }
}

impl State {
    fn knows_assets_of(&self, row: &impl Definition) -> bool {
        let content = &self.content;
        let knows_own = match row.asset() {
            Some(AssetId::Item(id)) => id.index() < content.items.len(),
            Some(AssetId::Resource(id)) => id.index() < content.resources.len(),
            Some(AssetId::Node(id)) => id.index() < content.nodes.len(),
            None => true,
        };
        knows_own && row.knows_its_assets(content)
    }
}
