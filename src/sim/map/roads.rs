//! Roads, as lines of short straight stretches.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::sim::geometry::Grid;
use crate::sim::hook::choice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Road {
    /// From edge to edge, in metres.
    pub(crate) width: f32,
    pub(crate) surface: Surface,
    /// Along its middle.
    pub(crate) points: Vec<Vec3>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Surface {
    #[default]
    Concrete,
    Dirt,
}

choice!(Surface { Concrete => "concrete", Dirt => "dirt" });

/// Roads, with an index that finds the one at a point.
#[derive(Clone, Default)]
pub(crate) struct Roads {
    pub(crate) all: Vec<Road>,
    /// The road and first point of each stretch. Its place here is its id in the grid.
    stretches: Vec<(usize, usize)>,
    grid: Grid,
}

impl Roads {
    pub(crate) fn new(all: Vec<Road>) -> Roads {
        let mut stretches = Vec::new();
        let mut grid = Grid::default();
        for (index, road) in all.iter().enumerate() {
            for (first, ends) in road.points.windows(2).enumerate() {
                let radius = (ends[0].xz().distance(ends[1].xz()) + road.width) / 2.0;
                grid.insert(stretches.len() as u64, ends[0].midpoint(ends[1]), radius);
                stretches.push((index, first));
            }
        }
        Roads {
            all,
            stretches,
            grid,
        }
    }

    /// The index of the road over or under a point, and the nearest place on its middle line.
    /// At a crossing it is the road whose middle is nearer.
    pub(crate) fn at(&self, point: Vec2) -> Option<(usize, Vec3)> {
        let mut best = None;
        let mut best_distance = f32::INFINITY;
        for id in self.grid.within(point, point) {
            let (index, first) = self.stretches[id as usize];
            let road = &self.all[index];
            let middle = nearest_on(road.points[first], road.points[first + 1], point);
            let distance = middle.xz().distance(point);
            if distance <= road.width / 2.0 && distance < best_distance {
                best = Some((index, middle));
                best_distance = distance;
            }
        }
        best
    }
}

impl PartialEq for Roads {
    fn eq(&self, other: &Roads) -> bool {
        self.all == other.all
    }
}

/// The place between two ends that is nearest to a point, seen from above.
fn nearest_on(from: Vec3, to: Vec3, point: Vec2) -> Vec3 {
    let along = (to - from).xz();
    // Two points of a road may lie at one place, which would divide by 0.
    let share = (point - from.xz()).dot(along) / along.length_squared().max(f32::EPSILON);
    from.lerp(to, share.clamp(0.0, 1.0))
}
