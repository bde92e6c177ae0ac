//! Generators, as sources of power.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Piece;
use super::power::Source;
use crate::content::{BarricadeAsset, Build};
use crate::sim::geometry::Grid;
use crate::sim::ids::{BarricadeId, VehicleId};
use crate::sim::state::State;

/// It is a switch, a holder of fuel and an engine too, which remember all that there is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Generator {}

/// The generators that are on and have fuel.
#[derive(Clone, Default)]
pub(crate) struct Running {
    ids: BTreeSet<BarricadeId>,
    ranges: Grid,
}

impl Piece for Generator {
    type Index = Running;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        asset.build == Build::Generator
    }

    fn track(state: &mut State, id: BarricadeId) {
        state.update_generator(id);
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        state.set_running(id, false);
    }
}

impl State {
    pub(super) fn is_generating(&self, id: BarricadeId) -> bool {
        self.is_piece::<Generator>(id) && self.is_on(id) == Some(true) && self.fuel_in(id) > Some(0)
    }

    pub(super) fn update_generator(&mut self, id: BarricadeId) {
        self.set_running(id, self.is_generating(id));
    }

    /// The running generators of a vehicle, or of the ground, that may reach into a box.
    pub(super) fn sources(&self, circuit: Option<VehicleId>, min: Vec3, max: Vec3) -> Vec<Source> {
        let mut sources = Vec::new();
        for id in self
            .derived
            .pieces
            .generator
            .ranges
            .within(min.xz(), max.xz())
        {
            if let Some((piece, asset)) = self.barricade(BarricadeId(id))
                && piece.vehicle() == circuit
            {
                sources.push(Source {
                    position: piece.position,
                    range: asset.wire_range,
                });
            }
        }
        sources
    }

    fn set_running(&mut self, id: BarricadeId, runs: bool) {
        // Every unit burnt comes through here, and only a start or stop unsettles the power.
        if self.derived.pieces.generator.ids.contains(&id) == runs {
            return;
        }
        let Some((piece, asset)) = self.barricade(id) else {
            return;
        };
        let source = Source {
            position: piece.position,
            range: asset.wire_range,
        };
        let running = &mut self.derived.pieces.generator;
        if runs {
            running.ids.insert(id);
            running.ranges.insert(id.0, source.position, source.range);
        } else {
            running.ids.remove(&id);
            running.ranges.remove(id.0, source.position);
        }
        self.derived.pieces.power.note_change(source);
    }
}
