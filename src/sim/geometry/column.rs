//! Rays against an upright cylinder of any size.
//!
//! Parry closes in on a cylinder step by step, and on a large one it can miss a step that enters.

use std::ops::Range;

use glam::{DVec3, Vec3, Vec3Swizzles};
use parry3d::shape::Cylinder;

const ALWAYS: Range<f64> = f64::NEG_INFINITY..f64::INFINITY;

/// As [`Collider::cast`](super::Collider::cast), with `origin` measured from the column's middle.
pub(super) fn cast(
    column: Cylinder,
    origin: Vec3,
    direction: Vec3,
    range: f32,
) -> Option<(f32, Vec3)> {
    let origin = origin.as_dvec3();
    let direction = direction.as_dvec3();
    let circle = within_circle(origin, direction, column.radius.into())?;
    let ends = between_ends(origin.y, direction.y, column.half_height.into())?;
    let enters = circle.start.max(ends.start).max(0.0);
    let leaves = circle.end.min(ends.end).min(range.into());
    if enters > leaves {
        return None;
    }
    // The ray comes in through whichever limit it passes last: an end, or the side.
    let normal = if ends.start > circle.start {
        DVec3::NEG_Y * direction.y.signum()
    } else {
        (origin + direction * enters)
            .with_y(0.0)
            .normalize_or_zero()
    };
    Some((enters as f32, normal.as_vec3()))
}

/// The distances along a line at which it is within `radius` of the y axis.
fn within_circle(origin: DVec3, direction: DVec3, radius: f64) -> Option<Range<f64>> {
    let speed_squared = direction.xz().length_squared();
    if speed_squared == 0.0 {
        return (origin.xz().length() <= radius).then_some(ALWAYS);
    }
    let closest_at = -origin.xz().dot(direction.xz()) / speed_squared;
    let closest = origin.xz() + direction.xz() * closest_at;
    let room = radius * radius - closest.length_squared();
    if room < 0.0 {
        return None;
    }
    let half = (room / speed_squared).sqrt();
    Some(closest_at - half..closest_at + half)
}

/// The distances along a line at which it is between the bottom and the top.
fn between_ends(height: f64, rise: f64, half_height: f64) -> Option<Range<f64>> {
    if rise == 0.0 {
        return (height.abs() <= half_height).then_some(ALWAYS);
    }
    let middle_at = -height / rise;
    let half = half_height / rise.abs();
    Some(middle_at - half..middle_at + half)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use crate::sim::geometry::{Collider, bearing};

    #[test]
    fn a_step_meets_the_tallest_column_exactly_when_it_cuts_its_circle() {
        let mut random = crate::sim::random::Random::new(1);
        for radius in [0.5, 5.0, 300.0, 16_000.0].repeat(500) {
            let column = Collider::column(Vec3::ZERO, radius, 65_536.0);
            let outwards = bearing(random.between(0.0, std::f32::consts::TAU));
            let from = outwards * (radius + 1.0) + Vec3::Y * random.between(-500.0, 500.0);
            let way = (Vec3::Y * random.between(-0.5, 0.5) - outwards).normalize();
            let to_edge = 1.0 / way.with_y(0.0).length();
            let reaches = |range| column.cast(from, way, range).is_some();
            assert!(reaches(to_edge + 0.05), "{radius} m from {from}");
            assert!(!reaches(to_edge - 0.05), "{radius} m from {from}");
        }
    }

    #[test]
    fn a_ray_from_above_lands_on_the_top_or_passes_by() {
        let column = Collider::column(Vec3::Y, 2.0, 4.0);
        let drop = |x| column.cast(Vec3::new(x, 10.0, 0.0), Vec3::NEG_Y, 20.0);
        assert_eq!([drop(1.9), drop(2.1)], [Some((7.0, Vec3::Y)), None]);
        assert_eq!(
            column.cast(Vec3::new(9.0, 3.1, 0.0), Vec3::NEG_X, 20.0),
            None
        );
    }
}
