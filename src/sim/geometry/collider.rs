//! A shape at a place, and the questions one can ask of it.

use glam::{Quat, Vec3};
use parry3d::math::Pose;
use parry3d::query::{self, Ray};
use parry3d::shape::{Ball, Capsule, Cuboid, Cylinder, Shape};

use super::column;

/// A solid shape in world space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Collider {
    pose: Pose,
    form: Form,
}

impl Collider {
    pub(crate) fn sphere(center: Vec3, radius: f32) -> Self {
        Self {
            pose: Pose::from_translation(center),
            form: Form::Sphere(Ball::new(radius)),
        }
    }

    /// A box whose sides are `size` long.
    pub(crate) fn cuboid(center: Vec3, rotation: Quat, size: Vec3) -> Self {
        Self {
            pose: Pose::from_parts(center, rotation),
            form: Form::Cuboid(Cuboid::new(size / 2.0)),
        }
    }

    /// An unturned box that stands on `foot`.
    pub(crate) fn standing_box(foot: Vec3, size: Vec3) -> Self {
        Self::cuboid(foot + Vec3::Y * size.y / 2.0, Quat::IDENTITY, size)
    }

    /// An upright cylinder that stands on `foot`.
    pub(crate) fn cylinder(foot: Vec3, width: f32, height: f32) -> Self {
        Self::standing(
            foot,
            height,
            Form::Cylinder(Cylinder::new(height / 2.0, width / 2.0)),
        )
    }

    /// An upright cylinder, by its middle.
    pub(crate) fn column(center: Vec3, radius: f32, height: f32) -> Self {
        Self {
            pose: Pose::from_translation(center),
            form: Form::Column(Cylinder::new(height / 2.0, radius)),
        }
    }

    /// An upright capsule that stands on `foot`.
    pub(crate) fn capsule(foot: Vec3, width: f32, height: f32) -> Self {
        Self::standing(
            foot,
            height,
            Form::Capsule(Capsule::new_y((height - width) / 2.0, width / 2.0)),
        )
    }

    pub(crate) fn center(&self) -> Vec3 {
        self.pose.translation
    }

    /// The lowest and highest corner of the axis-aligned box around the shape.
    pub(crate) fn bounds(&self) -> (Vec3, Vec3) {
        let bounds = self.shape().compute_aabb(&self.pose);
        (bounds.mins, bounds.maxs)
    }

    /// The radius of an upright cylinder about the centre that holds the shape.
    pub(crate) fn footprint_radius(&self) -> f32 {
        match self.form {
            Form::Sphere(Ball { radius }) | Form::Cylinder(Cylinder { radius, .. }) => radius,
            Form::Column(column) => column.radius,
            Form::Capsule(capsule) => capsule.radius,
            // A box may be tilted, so its height counts too.
            Form::Cuboid(cuboid) => cuboid.half_extents.length(),
        }
    }

    /// The point of the shape nearest to `point`: the point itself if it is inside.
    pub(crate) fn nearest_point(&self, point: Vec3) -> Vec3 {
        self.shape().project_point(&self.pose, point, true).point
    }

    pub(crate) fn distance_to(&self, point: Vec3) -> f32 {
        self.shape().distance_to_point(&self.pose, point, true)
    }

    pub(crate) fn contains(&self, point: Vec3) -> bool {
        self.shape().contains_point(&self.pose, point)
    }

    /// How far along the unit `direction` a ray meets the shape, and the normal there. From inside,
    /// the distance is 0.
    pub(crate) fn cast(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<(f32, Vec3)> {
        if let Form::Column(shape) = self.form {
            return column::cast(shape, origin - self.center(), direction, range);
        }
        let hit = self.shape().cast_ray_and_get_normal(
            &self.pose,
            &Ray::new(origin, direction),
            range,
            true,
        )?;
        Some((hit.time_of_impact, hit.normal))
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        query::intersection_test(&self.pose, self.shape(), &other.pose, other.shape())
            .is_ok_and(|hit| hit.intersecting)
    }

    fn standing(foot: Vec3, height: f32, form: Form) -> Self {
        Self {
            pose: Pose::from_translation(foot + Vec3::Y * (height / 2.0)),
            form,
        }
    }

    fn shape(&self) -> &dyn Shape {
        match &self.form {
            Form::Sphere(shape) => shape,
            Form::Cuboid(shape) => shape,
            Form::Cylinder(shape) | Form::Column(shape) => shape,
            Form::Capsule(shape) => shape,
        }
    }
}

/// The rotation for Euler angles in degrees, applied Z, X, Y. The same on every machine.
pub(crate) fn rotation(degrees: Vec3) -> Quat {
    if degrees == Vec3::ZERO {
        return Quat::IDENTITY;
    }
    let about = |axis: Vec3, degrees: f32| {
        // The standard library's sine may differ from one platform to the next.
        let (sin, cos) = libm::sincosf(degrees.to_radians() / 2.0);
        Quat::from_vec4((axis * sin).extend(cos))
    };
    about(Vec3::Y, degrees.y) * about(Vec3::X, degrees.x) * about(Vec3::Z, degrees.z)
}

/// The Euler angles in degrees, applied Z, X, Y, that give a rotation.
pub(crate) fn degrees(rotation: Quat) -> Vec3 {
    const STRAIGHT_UP: f32 = 0.999_999;
    let right = rotation * Vec3::X;
    let up = rotation * Vec3::Y;
    let forward = rotation * Vec3::Z;
    // Rounding can put a unit vector's y past 1, where the arcsine is NaN.
    let pitch = libm::asinf((-forward.y).clamp(-1.0, 1.0)).to_degrees();
    // Facing straight up or down, yaw and roll turn about one axis, so yaw takes it all.
    if forward.y.abs() > STRAIGHT_UP {
        return Vec3::new(
            90f32.copysign(pitch),
            libm::atan2f(-right.z, right.x).to_degrees(),
            0.0,
        );
    }
    Vec3::new(
        pitch,
        yaw(forward),
        libm::atan2f(right.y, up.y).to_degrees(),
    )
}

/// The degrees from +z towards +x that a direction points.
pub(crate) fn yaw(direction: Vec3) -> f32 {
    libm::atan2f(direction.x, direction.z).to_degrees()
}

/// The level unit vector at an angle in radians from +z towards +x.
pub(crate) fn bearing(radians: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(radians);
    Vec3::new(sin, 0.0, cos)
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Sphere(Ball),
    Cuboid(Cuboid),
    Cylinder(Cylinder),
    /// A cylinder that may be as large as a map.
    Column(Cylinder),
    Capsule(Capsule),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distance_is_to_the_surface_and_zero_inside() {
        let trunk = Collider::cylinder(Vec3::new(5.0, 0.0, 0.0), 1.0, 8.0);
        assert_eq!(trunk.distance_to(Vec3::Y), 4.5);
        assert_eq!(trunk.distance_to(Vec3::new(5.0, 10.0, 0.0)), 2.0);
        assert_eq!(trunk.distance_to(Vec3::new(5.1, 3.0, 0.0)), 0.0);
    }

    #[test]
    fn euler_angles_survive_a_round_trip() {
        for angles in [
            [0.0, 0.0, 0.0],
            [30.0, -120.0, 75.0],
            [90.0, 40.0, 0.0],
            [-90.0, 10.0, 0.0],
        ]
        .map(Vec3::from)
        {
            assert!(
                degrees(rotation(angles)).abs_diff_eq(angles, 0.01),
                "{angles}"
            );
        }
    }

    #[test]
    fn a_turned_box_is_hit_on_its_turned_face() {
        let wall = Collider::cuboid(
            Vec3::X * 5.0,
            rotation(Vec3::Y * 90.0),
            Vec3::new(6.0, 2.0, 1.0),
        );
        let (distance, normal) = wall.cast(Vec3::ZERO, Vec3::X, 10.0).unwrap();
        assert!((distance - 4.5).abs() < 1e-4 && normal.abs_diff_eq(-Vec3::X, 1e-4));
        assert!(wall.overlaps(&Collider::sphere(Vec3::new(5.0, 0.0, 3.2), 0.3)));
        assert!(!wall.overlaps(&Collider::capsule(Vec3::new(4.0, -1.0, 0.0), 0.8, 2.0)));
    }
}
