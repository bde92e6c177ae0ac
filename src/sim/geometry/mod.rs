//! Where things are and what shape they have. A query costs what is near it, whatever the size of
//! the world.

mod cast;
mod collider;
mod column;
mod grid;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub(crate) use self::cast::Hit;
pub(crate) use self::collider::{Collider, bearing, degrees, rotation, yaw};
pub(crate) use self::grid::Grid;
use super::data::Data;
use super::hook::{Editable, Field, FieldType};
use super::ids::*;
use super::state::State;

/// No coordinate is further from the origin than this. Beyond it, floats are too coarse for the
/// rules.
pub(crate) const WORLD_RADIUS_METRES: f32 = 65_536.0;
const REGION_METRES: f32 = 128.0;
const REGION_OFFSET_METRES: f32 = 4096.0;

#[derive(Clone, Default)]
pub(crate) struct Space {
    by_kind: [Grid; Kind::ALL.len()],
    /// The few volumes that are in the way, again, so that a ray need not look at every area.
    pub(super) barriers: Grid,
}

impl Space {
    /// The grid of those things of a kind that a ray may meet.
    fn for_rays(&self, kind: Kind) -> &Grid {
        match kind {
            Kind::Volume => &self.barriers,
            _ => &self.by_kind[kind as usize],
        }
    }
}

/// A position that is known to be inside the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place(pub(crate) Vec3);

/// A 128 m square of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Region(pub(crate) i32, pub(crate) i32);

impl Place {
    /// The position, if it is finite and inside the world.
    pub fn new(position: Vec3) -> Option<Place> {
        position
            .abs()
            .cmple(Vec3::splat(WORLD_RADIUS_METRES))
            .all()
            .then_some(Place(position))
    }

    /// The position.
    pub fn get(self) -> Vec3 {
        self.0
    }
}

impl Field for Place {
    const TYPE: FieldType = Vec3::TYPE;

    fn to_data(&self, _: &State) -> Data {
        Data::Vector(self.0)
    }
}

impl Editable for Place {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        let inside = Place::new(Vec3::from_data(data, state)?);
        inside.ok_or_else(|| {
            data.mismatch(&format!(
                "inside the world (within {WORLD_RADIUS_METRES} m of the origin)"
            ))
        })
    }
}

impl Region {
    pub(crate) fn of(position: Vec3) -> Region {
        let index = ((position.xz() + REGION_OFFSET_METRES) / REGION_METRES).floor();
        Region(index.x as i32, index.y as i32)
    }

    /// The lowest and highest (x, z).
    pub(crate) fn bounds(self) -> (Vec2, Vec2) {
        let corner = Vec2::new(self.0 as f32, self.1 as f32) * REGION_METRES - REGION_OFFSET_METRES;
        (corner, corner + REGION_METRES)
    }
}

impl State {
    pub(super) fn index(&mut self, handle: impl Into<Handle>) {
        let handle = handle.into();
        if let Some(shape) = self.shape(handle) {
            self.derived.space.by_kind[handle.kind as usize].insert(
                handle.number,
                shape.center(),
                shape.footprint_radius(),
            );
        }
    }

    /// Call it before a thing moves or goes.
    pub(super) fn unindex(&mut self, handle: impl Into<Handle>) {
        let handle = handle.into();
        // The grid goes by x and z alone, in which a position and its shape's centre agree.
        if let Some(position) = self.position(handle) {
            self.derived.space.by_kind[handle.kind as usize].remove(handle.number, position);
        }
    }

    /// Call it when a thing has moved, and has kept its shape.
    pub(super) fn shift_index(&mut self, handle: impl Into<Handle>, from: Vec3, to: Vec3) {
        let handle = handle.into();
        self.derived.space.by_kind[handle.kind as usize].shift(handle.number, from, to);
    }

    /// The things of one kind whose shapes may reach into a rectangle, in id order.
    pub(crate) fn within(
        &self,
        kind: Kind,
        min: Vec2,
        max: Vec2,
    ) -> impl Iterator<Item = Handle> + use<> {
        self.derived.space.by_kind[kind as usize]
            .within(min, max)
            .into_iter()
            .map(move |number| Handle { kind, number })
    }

    /// The things of one kind whose shapes may come within `radius` of a point, in id order.
    pub(crate) fn around(
        &self,
        kind: Kind,
        center: Vec3,
        radius: f32,
    ) -> impl Iterator<Item = Handle> + use<> {
        self.within(kind, center.xz() - radius, center.xz() + radius)
    }

    /// The things of one kind whose position is within `radius` of a point, nearest first.
    pub(crate) fn near<I: Entity>(&self, center: Vec3, radius: f32) -> Vec<I> {
        let measured = self.around(I::KIND, center, radius).filter_map(|handle| {
            let distance = self.position(handle)?.distance(center);
            (distance <= radius).then_some((distance, handle.number))
        });
        let mut found: Vec<_> = measured.collect();
        // The sort is stable, so things at one distance stay in id order.
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found
            .into_iter()
            .map(|(_, number)| I::from_number(number))
            .collect()
    }

    pub(crate) fn in_region(&self, kind: Kind, region: Region) -> impl Iterator<Item = Handle> {
        let (min, max) = region.bounds();
        // A shape may reach into several regions, but belongs only to that of its position.
        self.within(kind, min, max)
            .filter(move |&handle| self.position(handle).map(Region::of) == Some(region))
    }

    /// The obstacles of these kinds that overlap a shape.
    pub(crate) fn overlapping<'a>(
        &'a self,
        shape: &'a Collider,
        kinds: &'a [Kind],
    ) -> impl Iterator<Item = Handle> + 'a {
        let (min, max) = shape.bounds();
        let nearby = kinds
            .iter()
            .flat_map(move |&kind| self.within(kind, min.xz(), max.xz()));
        nearby.filter(|&handle| {
            self.obstacle(handle)
                .is_some_and(|obstacle| obstacle.overlaps(shape))
        })
    }
}
