//! Pieces that need power.
//!
//! A generator that starts or stops only notes its area. `settle_power` then judges the pieces in
//! all such areas together, so a pile of generators costs no more than its size.

mod reach;

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub(super) use self::reach::Source;
use super::{Piece, PieceView};
use crate::content::BarricadeAsset;
use crate::sim::World;
use crate::sim::geometry::Grid;
use crate::sim::hook::events::PowerChanged;
use crate::sim::ids::{BarricadeId, VehicleId};
use crate::sim::state::State;

/// The side of the squares by which changes and pieces are grouped.
const SQUARE_METRES: f32 = 64.0;

type Square = (i32, i32);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Power {
    /// As of the last `settle_power`.
    powered: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Network {
    /// Every piece that needs power.
    loads: Grid,
    /// Those that have appeared or moved since the last settling.
    new_loads: BTreeSet<BarricadeId>,
    /// By square, the corners of the area that its changed generators reach.
    changes: BTreeMap<Square, (Vec2, Vec2)>,
    /// Whether the map powered everything at the last settling.
    was_global: bool,
}

impl Piece for Power {
    type Index = Network;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        asset.needs_power()
    }

    fn track(state: &mut State, id: BarricadeId) {
        if let Some(position) = state.position(id) {
            state.derived.pieces.power.loads.insert(id.0, position, 0.0);
            state.derived.pieces.power.new_loads.insert(id);
        }
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        if let Some(position) = state.position(id) {
            state.derived.pieces.power.loads.remove(id.0, position);
            state.derived.pieces.power.new_loads.remove(&id);
        }
    }

    fn view(state: &State, id: BarricadeId, view: &mut PieceView) {
        view.insert("powered", state.had_power(id).into());
    }
}

impl Network {
    pub(super) fn note_change(&mut self, source: Source) {
        let min = source.position.xz() - source.range;
        let max = source.position.xz() + source.range;
        let area = self
            .changes
            .entry(square(source.position))
            .or_insert((min, max));
        *area = (area.0.min(min), area.1.max(max));
    }

    fn is_settled(&self, is_global: bool) -> bool {
        self.changes.is_empty() && self.new_loads.is_empty() && self.was_global == is_global
    }

    /// The pieces whose power may have changed.
    fn take_doubtful(&mut self, is_global: bool) -> BTreeSet<BarricadeId> {
        let mut areas: Vec<_> = std::mem::take(&mut self.changes).into_values().collect();
        if std::mem::replace(&mut self.was_global, is_global) != is_global {
            areas = vec![(Vec2::NEG_INFINITY, Vec2::INFINITY)];
        }
        let mut doubtful = std::mem::take(&mut self.new_loads);
        for (min, max) in areas {
            doubtful.extend(self.loads.within(min, max).into_iter().map(BarricadeId));
        }
        doubtful
    }
}

impl State {
    /// Whether it has power at this moment. `None` if it needs none.
    pub(crate) fn is_powered(&self, id: BarricadeId) -> Option<bool> {
        let had_power = self.had_power(id)?;
        let is_global = self.has_global_power();
        if self.derived.pieces.power.is_settled(is_global) {
            return Some(had_power);
        }
        // Something has changed since the settling, so the stored value may be stale.
        let piece = self.barricades.get(id)?;
        let sources = self.sources(piece.vehicle(), piece.position, piece.position);
        Some(is_global || sources.iter().any(|source| source.reaches(piece.position)))
    }

    /// The same, as of the last settling.
    pub(super) fn had_power(&self, id: BarricadeId) -> Option<bool> {
        self.read_piece(id, |power: &Power, _| power.powered)
    }

    fn has_global_power(&self) -> bool {
        self.atlas.has_global_electricity
    }

    /// Those of some pieces that a running generator reaches.
    fn supplied_among(&self, loads: &BTreeSet<BarricadeId>) -> BTreeSet<BarricadeId> {
        let mut groups = BTreeMap::<(Option<VehicleId>, Square), Vec<_>>::new();
        for &id in loads {
            if let Some(piece) = self.barricades.get(id) {
                let group = groups.entry((piece.vehicle(), square(piece.position)));
                group.or_default().push((id, piece.position));
            }
        }
        let mut supplied = BTreeSet::new();
        // A vehicle is a circuit of its own. Each group looks for generators only once.
        for ((circuit, _), mut group) in groups {
            let (min, max) = reach::bounds(&group);
            reach::find_supplied(&mut group, &self.sources(circuit, min, max), &mut supplied);
        }
        supplied
    }
}

impl World {
    /// Brings every piece's power up to date. What the hooks change waits for the next call.
    pub(super) fn settle_power(&mut self) {
        let is_global = self.has_global_power();
        if self.derived.pieces.power.is_settled(is_global) {
            return;
        }
        let doubtful = self.derived.pieces.power.take_doubtful(is_global);
        let supplied = self.supplied_among(&doubtful);
        let mut changed = Vec::new();
        for id in doubtful {
            let powered = is_global || supplied.contains(&id);
            if self.had_power(id) == Some(!powered)
                && let Some(power) = self.piece_mut::<Power>(id)
            {
                power.powered = powered;
                self.update_engine(id);
                changed.push((id, powered));
            }
        }
        // Announced only once all are stored, so that no handler sees half a settling.
        for (barricade, powered) in changed {
            self.begin_action();
            // An earlier handler may have removed it.
            if self.had_power(barricade) == Some(powered) {
                self.announce(|_| PowerChanged { barricade, powered });
            }
        }
    }
}

fn square(position: Vec3) -> Square {
    let index = (position.xz() / SQUARE_METRES).floor();
    (index.x as i32, index.y as i32)
}
