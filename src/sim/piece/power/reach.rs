//! Which of many points are within range of any of many sources, without trying every pair.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::sim::ids::BarricadeId;

/// A piece that needs power, and where it is.
type Load = (BarricadeId, Vec3);

/// A running generator.
#[derive(Clone, Copy)]
pub(in crate::sim::piece) struct Source {
    pub(in crate::sim::piece) position: Vec3,
    pub(in crate::sim::piece) range: f32,
}

impl Source {
    pub(super) fn reaches(&self, point: Vec3) -> bool {
        self.position.distance(point) < self.range
    }

    fn reaches_some_of(&self, min: Vec3, max: Vec3) -> bool {
        // That is the box's nearest point.
        self.reaches(self.position.clamp(min, max))
    }

    fn reaches_all_of(&self, min: Vec3, max: Vec3) -> bool {
        // A sphere holds a box if it holds the furthest corner.
        let min_is_further = (min - self.position)
            .abs()
            .cmpgt((max - self.position).abs());
        self.reaches(Vec3::select(min_is_further, min, max))
    }
}

/// Halves the loads until their box is wholly inside one range, or outside them all.
pub(super) fn find_supplied(
    loads: &mut [Load],
    sources: &[Source],
    supplied: &mut BTreeSet<BarricadeId>,
) {
    let (min, max) = bounds(loads);
    if sources.iter().any(|source| source.reaches_all_of(min, max)) {
        supplied.extend(loads.iter().map(|(id, _)| id));
        return;
    }
    let mut near = sources.to_vec();
    near.retain(|source| source.reaches_some_of(min, max));
    if near.is_empty() || loads.len() < 2 {
        return;
    }
    let axis = (max - min).max_position();
    let middle = loads.len() / 2;
    loads.select_nth_unstable_by(middle, |a, b| a.1[axis].total_cmp(&b.1[axis]));
    let (low, high) = loads.split_at_mut(middle);
    find_supplied(low, &near, supplied);
    find_supplied(high, &near, supplied);
}

/// The lowest and highest corner of the box around some loads.
pub(super) fn bounds(loads: &[Load]) -> (Vec3, Vec3) {
    let mut min = Vec3::INFINITY;
    let mut max = Vec3::NEG_INFINITY;
    for &(_, position) in loads {
        min = min.min(position);
        max = max.max(position);
    }
    (min, max)
}
