//! The height of the ground.
//!
//! Height is defined and finite everywhere: bilinear between samples, the edge's height beyond a
//! grid, and 0 where no tile lies.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Samples along a tile's side; the last is shared with the next tile.
pub(crate) const TILE_SAMPLES: usize = 257;
const TILE_METRES: f32 = 1024.0;
const TILE_SPACING_METRES: f32 = 4.0;
const TILE_HEIGHT_RANGE_METRES: f32 = 2048.0;
/// Half the distance over which a slope is measured.
const SLOPE_STEP_METRES: f32 = 0.25;

/// The ground. The default is flat at y = 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Terrain(Form);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Form {
    #[default]
    Flat,
    /// Raw samples, z outer, by tile coordinates.
    Tiles(BTreeMap<(i32, i32), Vec<u16>>),
    Picture(Grid),
    Generated(Grid),
}

/// A square of heights centred on the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grid {
    side: usize,
    spacing: f32,
    /// In metres, z outer.
    heights: Vec<f32>,
}

impl Terrain {
    /// The ground's y at a point.
    pub fn height(&self, x: f32, z: f32) -> f32 {
        if !(x.is_finite() && z.is_finite()) {
            return 0.0;
        }
        match &self.0 {
            Form::Flat => 0.0,
            Form::Picture(grid) | Form::Generated(grid) => {
                let at = (Vec2::new(x, z) + grid.half_width()) / grid.spacing;
                interpolate(grid.side, at, |index| grid.heights[index])
            }
            Form::Tiles(tiles) => {
                tile_at(tiles, Vec2::new(x, z)).map_or(0.0, |(corner, samples)| {
                    let at = (Vec2::new(x, z) - corner * TILE_METRES) / TILE_SPACING_METRES;
                    let raw = interpolate(TILE_SAMPLES, at, |index| samples[index].into());
                    (raw / f32::from(u16::MAX) - 0.5) * TILE_HEIGHT_RANGE_METRES
                })
            }
        }
    }

    /// Whether there are samples round a point. Flat ground goes on for ever.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        match &self.0 {
            Form::Flat => true,
            Form::Tiles(tiles) => tile_at(tiles, point).is_some(),
            Form::Picture(grid) | Form::Generated(grid) => {
                point.abs().max_element() <= grid.half_width()
            }
        }
    }

    /// The unit vector that points out of the ground at a point.
    pub fn normal(&self, x: f32, z: f32) -> Vec3 {
        let step = SLOPE_STEP_METRES;
        let fall_x = self.height(x - step, z) - self.height(x + step, z);
        let fall_z = self.height(x, z - step) - self.height(x, z + step);
        Vec3::new(fall_x, 2.0 * step, fall_z).normalize_or(Vec3::Y)
    }

    /// The lowest and highest (x, z) that have samples; flat ground has no bounds.
    pub fn bounds(&self) -> Option<(Vec2, Vec2)> {
        match &self.0 {
            Form::Flat => None,
            Form::Picture(grid) | Form::Generated(grid) => Some((
                Vec2::splat(-grid.half_width()),
                Vec2::splat(grid.half_width()),
            )),
            Form::Tiles(tiles) => tiles
                .keys()
                .map(|&(x, z)| Vec2::new(x as f32, z as f32) * TILE_METRES)
                .map(|corner| (corner, corner + TILE_METRES))
                .reduce(|(low, high), (min, max)| (low.min(min), high.max(max))),
        }
    }

    /// Metres between samples; flat ground has none.
    pub fn spacing(&self) -> Option<f32> {
        match &self.0 {
            Form::Flat => None,
            Form::Tiles(_) => Some(TILE_SPACING_METRES),
            Form::Picture(grid) | Form::Generated(grid) => Some(grid.spacing),
        }
    }

    /// `flat`, `tiles`, `png` or `generated`.
    pub fn kind(&self) -> &'static str {
        match self.0 {
            Form::Flat => "flat",
            Form::Tiles(_) => "tiles",
            Form::Picture(_) => "png",
            Form::Generated(_) => "generated",
        }
    }

    /// Each tile must hold [`TILE_SAMPLES`] squared samples.
    pub(crate) fn from_tiles(tiles: BTreeMap<(i32, i32), Vec<u16>>) -> Self {
        Self(Form::Tiles(tiles))
    }

    pub(crate) fn from_picture(grid: Grid) -> Self {
        Self(Form::Picture(grid))
    }

    pub(crate) fn generated(grid: Grid) -> Self {
        Self(Form::Generated(grid))
    }
}

impl Grid {
    /// `side` × `side` samples (at least 2 × 2), each given by `height(x index, z index)`.
    pub(crate) fn new(side: usize, spacing: f32, height: impl Fn(usize, usize) -> f32) -> Self {
        assert!(side >= 2, "a grid needs two samples a side");
        Self {
            side,
            spacing,
            heights: (0..side * side)
                .map(|index| height(index % side, index / side))
                .collect(),
        }
    }

    fn half_width(&self) -> f32 {
        (self.side - 1) as f32 * self.spacing / 2.0
    }
}

/// The coordinates and samples of the tile under a point.
fn tile_at(tiles: &BTreeMap<(i32, i32), Vec<u16>>, point: Vec2) -> Option<(Vec2, &[u16])> {
    let point = point / TILE_METRES;
    let near = point.floor();
    // A point on the far edge of the last tile still belongs to it.
    let far = point.ceil() - 1.0;
    let corners = [
        near,
        Vec2::new(far.x, near.y),
        Vec2::new(near.x, far.y),
        far,
    ];
    corners.into_iter().find_map(|corner| {
        let samples = tiles.get(&corner.as_ivec2().into())?;
        Some((corner, samples.as_slice()))
    })
}

/// The value at `at`, in samples, of a square whose rows run along x.
fn interpolate(side: usize, at: Vec2, sample: impl Fn(usize) -> f32) -> f32 {
    let at = at.clamp(Vec2::ZERO, Vec2::splat((side - 1) as f32));
    // On the far edge, the last cell is used, so that the next sample exists.
    let x = (at.x as usize).min(side - 2);
    let z = (at.y as usize).min(side - 2);
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let row = |z: usize| {
        mix(
            sample(z * side + x),
            sample(z * side + x + 1),
            at.x - x as f32,
        )
    };
    mix(row(z), row(z + 1), at.y - z as f32)
}
