//! Rays against the terrain and the things on it.

use glam::{Vec3, Vec3Swizzles};

use super::Collider;
use crate::sim::ids::{Handle, Kind};
use crate::sim::state::State;

/// A long ray is searched in lengths of this, so that it stops at the first thing it meets.
const SEGMENT_METRES: f32 = 16.0;
const TERRAIN_STEP_METRES: f32 = 0.5;
const TERRAIN_HALVINGS: u32 = 6;
/// A floor is looked for from this far above a foot, which may be sunk into it.
const FLOOR_SLACK_METRES: f32 = 0.25;
/// How far down a solid floor is looked for.
const MAX_FALL_METRES: f32 = 64.0;

/// Where a ray landed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) distance: f32,
    pub(crate) point: Vec3,
    pub(crate) normal: Vec3,
    /// `None` is the terrain.
    pub(crate) what: Option<Handle>,
}

impl State {
    /// The first of the terrain and the obstacles of `kinds` along the unit `direction`.
    pub(crate) fn cast(
        &self,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        kinds: &[Kind],
    ) -> Option<Hit> {
        let ground = self.cast_terrain(origin, direction, range);
        // Nothing behind the ground can be hit.
        let range = ground.map_or(range, |hit| hit.distance);
        self.cast_things(origin, direction, range, kinds, |handle| {
            self.obstacle(handle)
        })
        .or(ground)
    }

    /// The first thing of `kinds` that `shape` gives a shape for. One that holds the origin does
    /// not count, nor does a volume that lets players through.
    pub(crate) fn cast_things(
        &self,
        origin: Vec3,
        direction: Vec3,
        range: f32,
        kinds: &[Kind],
        shape: impl Fn(Handle) -> Option<Collider>,
    ) -> Option<Hit> {
        (0..(range / SEGMENT_METRES).ceil() as u32).find_map(|segment| {
            let near = segment as f32 * SEGMENT_METRES;
            let far = (near + SEGMENT_METRES).min(range);
            let a = (origin + direction * near).xz();
            let b = (origin + direction * far).xz();
            let mut first: Option<Hit> = None;
            for &kind in kinds {
                let grid = self.derived.space.for_rays(kind);
                if grid.is_empty() {
                    continue;
                }
                for number in grid.within(a.min(b), a.max(b)) {
                    let handle = Handle { kind, number };
                    // The cast ends at `far`: beyond it, a later segment may find something nearer.
                    if let Some(shape) = shape(handle).filter(|shape| !shape.contains(origin))
                        && let Some((distance, normal)) = shape.cast(origin, direction, far)
                        // Of two at one distance, the earlier kind and id wins.
                        && first.is_none_or(|first| distance.total_cmp(&first.distance).is_lt())
                    {
                        first = Some(Hit {
                            distance,
                            point: origin + direction * distance,
                            normal,
                            what: Some(handle),
                        });
                    }
                }
            }
            first
        })
    }

    /// The ground at a level `offset` from `foot`, or the top of a solid there that is no higher
    /// than `foot`. What lands there can be reached on a slope, and stays on a roof.
    pub(crate) fn floor_beside(&self, foot: Vec3, offset: Vec3) -> Vec3 {
        let start = foot + offset.with_y(FLOOR_SLACK_METRES);
        let ground = self.ground_height(start.x, start.z);
        let depth = (start.y - ground).min(MAX_FALL_METRES);
        let solid = self.cast_things(start, Vec3::NEG_Y, depth, &[Kind::Solid], |it| {
            self.obstacle(it)
        });
        solid.map_or(start.with_y(ground), |hit| hit.point)
    }

    /// Where the ray first passes from above the ground to below it.
    pub(crate) fn cast_terrain(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        // A sample is a distance along the ray, and the ray's height above the ground there.
        let sample = |distance: f32| {
            let point = origin + direction * distance;
            (distance, point.y - self.ground_height(point.x, point.z))
        };
        let mut above = sample(0.0);
        let mut below = (1..=(range / TERRAIN_STEP_METRES).ceil() as u32).find_map(|step| {
            let next = sample((step as f32 * TERRAIN_STEP_METRES).min(range));
            // A ray that starts under the ground hits nothing until it has come out.
            let crossed = above.1 > 0.0 && next.1 <= 0.0;
            if !crossed {
                above = next;
            }
            crossed.then_some(next)
        })?;
        for _ in 0..TERRAIN_HALVINGS {
            let middle = sample(f32::midpoint(above.0, below.0));
            if middle.1 > 0.0 {
                above = middle;
            } else {
                below = middle;
            }
        }
        // Over so short a stretch, the ground is taken to be straight.
        let distance = above.0 + (below.0 - above.0) * above.1 / (above.1 - below.1);
        let Vec3 { x, z, .. } = origin + direction * distance;
        let point = Vec3::new(x, self.ground_height(x, z), z);
        Some(Hit {
            distance,
            point,
            normal: self.map.terrain.normal(x, z),
            what: None,
        })
    }
}
