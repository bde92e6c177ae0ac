//! Making the world match a layout and the map's features.
//!
//! An entry is known by its section and position. Applying a layout again keeps the entity of each
//! entry that is still there, with its state. It removes the entities of those that are gone,
//! except a vehicle that carries barricades.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::atlas::{Atlas, spot};
use super::entries::{AssetEntry, Point};
use super::map_entries::is_on;
use super::{Layout, Site};
use crate::sim::World;
use crate::sim::ids::*;
use crate::sim::scenery::{Material, Solid, Volume};
use crate::sim::state::State;
use crate::sim::water::WaterObject;

/// Matches entries with the entities that an earlier layout made.
struct Matcher {
    old: BTreeMap<String, Handle>,
    new: BTreeMap<String, Handle>,
    /// How many entries so far share each section and position.
    twins: BTreeMap<String, u32>,
}

impl Matcher {
    /// `make` gets the entry's entity from before, if it had one.
    fn place<I: Entity>(
        &mut self,
        section: &str,
        at: &Point,
        make: impl FnOnce(Option<I>) -> Option<I>,
    ) {
        let entry = format!("{section} {}", at.key());
        let twins = self.twins.entry(entry.clone()).or_default();
        *twins += 1;
        let key = format!("{entry} #{twins}");
        let made = make(self.old.remove(&key).and_then(Handle::id));
        self.new.extend(made.map(|id| (key, id.into())));
    }
}

impl World {
    pub(crate) fn apply_layout(&mut self, layout: &Layout) {
        let mut matcher = Matcher {
            old: self.site.fixtures.clone(),
            new: BTreeMap::new(),
            twins: BTreeMap::new(),
        };
        self.place_features(layout, &mut matcher);
        self.place_scenery(layout, &mut matcher);
        self.place_things(layout, &mut matcher);
        // The file may be gone only for a moment. Its vehicle waits while it carries anything,
        // and is the entry's again if that returns.
        let carries = |_: &String, handle: &mut Handle| self.is_carrying(*handle);
        matcher.new.extend(matcher.old.extract_if(.., carries));
        let own_sea = self.map.sea_level.filter(|_| is_on(layout.map.ocean));
        let site = Site {
            sea_level: layout.sea_level.or(own_sea),
            ground: layout.ground.unwrap_or(Material::Soil),
            fixtures: matcher.new,
            tree_ids: self.site.tree_ids.clone(),
            is_stocked: self.site.is_stocked,
        };
        // A new `Arc` has the save write the site again, so an equal one is kept.
        if *self.site != site {
            self.site = Arc::new(site);
        }
        let atlas = Atlas::new(self, layout);
        if *self.atlas != atlas {
            self.atlas = Arc::new(atlas);
            self.restocking.review();
        }
        for handle in matcher.old.into_values() {
            self.remove(handle);
        }
    }
}

impl State {
    fn is_carrying(&self, handle: Handle) -> bool {
        handle
            .id()
            .is_some_and(|vehicle| self.riders(vehicle).next().is_some())
    }

    /// The map's own volumes and sources, except those that an entry at the same spot replaces.
    fn place_features(&mut self, layout: &Layout, matcher: &mut Matcher) {
        let features = self.features.clone();
        let entries = layout.volumes.iter();
        let replaced: FxHashSet<_> = entries
            .map(|entry| (entry.kind(), spot(entry.center().resolve(self))))
            .collect();
        for volume in &features.volumes {
            let center = volume.frame.center;
            if layout.map.keeps(volume.kind) && !replaced.contains(&(volume.kind, spot(center))) {
                matcher.place("map volume", &Point::at(center), |old| {
                    Some(self.renew_volume(old, volume.clone()))
                });
            }
        }

        let entries = layout.water_objects.iter();
        let replaced: FxHashSet<_> = entries
            .map(|entry| spot(entry.position.resolve(self)))
            .collect();
        for source in &features.sources {
            let switch = if source.fuel {
                layout.map.fuel_sources
            } else {
                layout.map.water_sources
            };
            if is_on(switch) && !replaced.contains(&spot(source.position)) {
                matcher.place("map source", &Point::at(source.position), |old| {
                    Some(self.renew_water_object(old, source.clone(), true))
                });
            }
        }
    }

    fn place_scenery(&mut self, layout: &Layout, matcher: &mut Matcher) {
        for entry in &layout.solids {
            matcher.place("solid", &entry.center, |old| {
                Some(self.renew_solid(old, entry.row(self)))
            });
        }
        for entry in &layout.slots {
            matcher.place("slot", &entry.center, |old| {
                Some(self.renew_solid(old, entry.row(self)))
            });
        }
        for entry in &layout.volumes {
            matcher.place("volume", entry.center(), |old| {
                Some(self.renew_volume(old, entry.row(self)))
            });
        }
        for entry in &layout.spawns {
            let row = Volume::spawn_point(entry.position.resolve(self));
            matcher.place("spawn", &entry.position, |old| {
                Some(self.renew_volume(old, row))
            });
        }
    }

    fn place_things(&mut self, layout: &Layout, matcher: &mut Matcher) {
        for entry in &layout.water_objects {
            matcher.place("water_object", &entry.position, |old| {
                Some(self.renew_water_object(old, entry.row(self), entry.keeps_damage()))
            });
        }
        for entry in &layout.vehicles {
            matcher.place("vehicle", &entry.position, |old| {
                let row = entry.row(self);
                let Some(id) = old else {
                    return Some(self.add_vehicle(row));
                };
                // A mod may have moved or turned it, so its place is left alone. One that was
                // destroyed stays so.
                if let Some(vehicle) = self.vehicles.get_mut(id) {
                    vehicle.seats = row.seats;
                    vehicle.placement = row.placement;
                    if vehicle.frame.size != row.frame.size {
                        self.move_vehicle(id, |hull| hull.size = row.frame.size);
                    }
                }
                old
            });
        }
        for AssetEntry { asset, position } in &layout.nodes {
            let spawn = |state: &mut State| {
                Some(state.spawn_node(state.content.known_node(asset)?, position.resolve(state)))
            };
            matcher.place(&format!("node {}", asset.to_lowercase()), position, |old| {
                old.or_else(|| spawn(self))
            });
        }
        for AssetEntry { asset, position } in &layout.resources {
            let spawn = |state: &mut State| {
                Some(state.spawn_resource(
                    state.content.known_resource(asset)?,
                    position.resolve(state),
                ))
            };
            matcher.place(
                &format!("resource {}", asset.to_lowercase()),
                position,
                |old| old.or_else(|| spawn(self)),
            );
        }
    }

    fn renew_water_object(
        &mut self,
        old: Option<WaterObjectId>,
        row: WaterObject,
        keeps_damage: bool,
    ) -> WaterObjectId {
        let Some(id) = old else {
            return self.add_water_object(row);
        };
        self.alter_water_object(id, |object| {
            *object = WaterObject {
                amount: object.amount.min(row.capacity),
                broken: row.broken || object.broken && keeps_damage,
                changed_at: object.changed_at,
                ..row
            };
        });
        id
    }

    fn renew_solid(&mut self, old: Option<SolidId>, row: Solid) -> SolidId {
        let Some(id) = old else {
            return self.add_solid(row);
        };
        if self.solids.get(id).is_some_and(|solid| *solid != row) {
            self.remove_solid(id);
            return self.add_solid(row);
        }
        id
    }

    fn renew_volume(&mut self, old: Option<VolumeId>, row: Volume) -> VolumeId {
        let Some(id) = old else {
            return self.add_volume(row);
        };
        if self.volumes.get(id).is_some_and(|volume| *volume != row) {
            self.remove_volume(id);
            return self.add_volume(row);
        }
        id
    }
}
