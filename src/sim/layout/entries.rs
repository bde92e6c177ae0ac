//! What `world.toml` can place. The Lua functions that add the same things read their arguments as
//! these too.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::geometry::{Place, WORLD_RADIUS_METRES};
use crate::sim::scenery::{Frame, Material, SlotKind, Solid};
use crate::sim::state::State;
use crate::sim::vehicle::{Placement, Vehicle};
use crate::sim::water::WaterObject;

const DEFAULT_SEATS: u8 = 2;
const DEFAULT_HULL_METRES: Vec3 = Vec3::new(2.0, 1.0, 4.0);
const DEFAULT_CAPACITY: u16 = 10;

/// `[x, y, z]`, or `[x, z]` for a point on the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f32>")]
pub(crate) struct Point(Vec<f32>);

/// The lengths of a box's sides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f32; 3]", into = "[f32; 3]")]
pub(crate) struct Size(pub(super) Vec3);

/// A radius or a width, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Length(pub(super) f32);

/// A number that is not negative.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Amount(pub(super) f32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SolidEntry {
    pub(super) center: Point,
    size: Size,
    #[serde(default)]
    rotation: [f32; 3],
    #[serde(default)]
    material: Material,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SlotEntry {
    kind: SlotKind,
    pub(super) center: Point,
    size: Size,
    #[serde(default)]
    rotation: [f32; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaterObjectEntry {
    pub(super) position: Point,
    size: Option<Size>,
    capacity: Option<u16>,
    amount: Option<u16>,
    broken: Option<bool>,
    fuel: Option<bool>,
    reset: Option<Amount>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct VehicleEntry {
    pub(super) position: Point,
    size: Option<Size>,
    #[serde(default)]
    rotation: [f32; 3],
    seats: Option<u8>,
    #[serde(default)]
    placement: Placement,
}

/// A node or resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AssetEntry {
    pub(super) asset: String,
    pub(super) position: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SpawnEntry {
    pub(super) position: Point,
}

impl Point {
    pub(super) fn at(position: Vec3) -> Point {
        Point(position.to_array().into())
    }

    pub(super) fn resolve(&self, state: &State) -> Vec3 {
        match self.0[..] {
            [x, y, z] => Vec3::new(x, y, z),
            _ => Vec3::new(
                self.0[0],
                state.ground_height(self.0[0], self.0[1]),
                self.0[1],
            ),
        }
    }

    /// The point as the file gives it. Saves hold this, so its form must not change.
    pub(super) fn key(&self) -> String {
        self.0
            .iter()
            .map(f32::to_string)
            .collect::<Vec<_>>()
            .join(",")
    }

    pub(super) fn frame(&self, size: Vec3, rotation: [f32; 3], state: &State) -> Frame {
        Frame {
            center: self.resolve(state),
            size,
            rotation: rotation.into(),
        }
    }
}

impl TryFrom<Vec<f32>> for Point {
    type Error = String;

    fn try_from(parts: Vec<f32>) -> Result<Point, String> {
        if !(2..=3).contains(&parts.len()) {
            return Err("expected [x, y, z], or [x, z] for a point on the ground".into());
        }
        let inside = parts
            .iter()
            .all(|&part| Place::new(Vec3::splat(part)).is_some());
        inside.then_some(Point(parts)).ok_or(format!(
            "expected a point within {WORLD_RADIUS_METRES} m of the origin"
        ))
    }
}

impl TryFrom<[f32; 3]> for Size {
    type Error = String;

    fn try_from(sides: [f32; 3]) -> Result<Size, String> {
        let most = 2.0 * WORLD_RADIUS_METRES;
        let fits = sides.iter().all(|&side| side > 0.0 && side <= most);
        fits.then_some(Size(sides.into()))
            .ok_or(format!("expected three lengths above 0 and up to {most}"))
    }
}

impl TryFrom<f32> for Length {
    type Error = String;

    fn try_from(metres: f32) -> Result<Length, String> {
        if metres > 0.0 && metres <= WORLD_RADIUS_METRES {
            return Ok(Length(metres));
        }
        Err(format!(
            "expected a length above 0 and up to {WORLD_RADIUS_METRES}, found {metres}"
        ))
    }
}

impl TryFrom<f32> for Amount {
    type Error = String;

    fn try_from(number: f32) -> Result<Amount, String> {
        if number >= 0.0 {
            return Ok(Amount(number));
        }
        Err(format!("expected 0 or more, found {number}"))
    }
}

impl From<Size> for [f32; 3] {
    fn from(size: Size) -> [f32; 3] {
        size.0.into()
    }
}

impl SolidEntry {
    pub(crate) fn row(&self, state: &State) -> Solid {
        Solid {
            frame: self.center.frame(self.size.0, self.rotation, state),
            material: self.material,
            slot: None,
            lent_by: None,
        }
    }
}

impl SlotEntry {
    pub(crate) fn row(&self, state: &State) -> Solid {
        let frame = self.center.frame(self.size.0, self.rotation, state);
        Solid {
            frame,
            material: Material::Plain,
            slot: Some(self.kind),
            lent_by: None,
        }
    }
}

impl WaterObjectEntry {
    /// Whether the file leaves it to play whether the object is broken.
    pub(super) fn keeps_damage(&self) -> bool {
        self.broken.is_none()
    }

    pub(crate) fn row(&self, state: &State) -> WaterObject {
        // An amount without a capacity raises the default, so that it is not cut below.
        let capacity = self
            .capacity
            .or(self.amount.map(|amount| amount.max(DEFAULT_CAPACITY)))
            .unwrap_or(DEFAULT_CAPACITY);
        let size = self.size.map_or(Vec3::ONE, |size| size.0);
        WaterObject {
            amount: self.amount.unwrap_or(capacity).min(capacity),
            broken: self.broken.unwrap_or(false),
            fuel: self.fuel.unwrap_or(false),
            reset: self.reset.map(|reset| reset.0),
            ..WaterObject::full(self.position.resolve(state), size, capacity)
        }
    }
}

impl VehicleEntry {
    /// A hull given a point on the ground rests on it.
    pub(crate) fn row(&self, state: &State) -> Vehicle {
        let mut frame = self.position.frame(
            self.size.map_or(DEFAULT_HULL_METRES, |size| size.0),
            self.rotation,
            state,
        );
        if self.position.0.len() == 2 {
            frame.center.y += frame.size.y / 2.0;
        }
        Vehicle {
            frame,
            seats: self.seats.unwrap_or(DEFAULT_SEATS),
            placement: self.placement,
            passengers: Vec::new(),
        }
    }
}
