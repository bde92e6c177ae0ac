//! What changes its own fuel as time passes: a generator burns it, and a pump makes it.

use serde::{Deserialize, Serialize};

use super::Piece;
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::clock::ticks_for;
use crate::sim::ids::BarricadeId;
use crate::sim::state::State;
use crate::sim::tick::Due;

const PUMP_SECONDS: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Engine {
    #[default]
    Idle,
    /// Its fuel next changes at this tick.
    Running(u64),
    /// This many ticks short of a change. Were they forgotten, flipping it would save fuel.
    Paused(u64),
}

impl Piece for Engine {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        matches!(asset.build, Build::Generator | Build::Oil)
    }

    fn track(state: &mut State, id: BarricadeId) {
        if let Some(Engine::Running(tick)) = state.engine(id) {
            state.derived.due.insert((tick, Due::Piece(id)));
        }
        // Its asset may have changed.
        state.update_engine(id);
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        if let Some(Engine::Running(tick)) = state.engine(id) {
            state.derived.due.remove(&(tick, Due::Piece(id)));
        }
    }

    fn due(world: &mut World, id: BarricadeId) {
        let Some(Engine::Running(tick)) = world.engine(id) else {
            return;
        };
        let Some((piece, asset)) = world.barricade(id).filter(|_| tick <= world.tick) else {
            return;
        };
        let amount = match asset.build {
            Build::Oil => piece.amount.saturating_add(1),
            _ => piece.amount.saturating_sub(1),
        };
        if let Some(piece) = world.barricades.get_mut(id) {
            piece.amount = amount;
        }
        // From idle, `fuel_changed` starts a whole new stroke if it should still run.
        world.set_engine(id, Engine::Idle);
        world.fuel_changed(id);
    }
}

impl State {
    /// Starts or pauses it, as its switch, fuel and power now say.
    pub(super) fn update_engine(&mut self, id: BarricadeId) {
        let Some(engine) = self.engine(id) else {
            return;
        };
        let next = match (engine, self.stroke_ticks(id)) {
            (Engine::Idle, Some(stroke)) => Engine::Running(self.tick + stroke),
            // The stroke may have been retuned to less than what was left.
            (Engine::Paused(left), Some(stroke)) => Engine::Running(self.tick + left.min(stroke)),
            (Engine::Running(tick), None) => Engine::Paused(tick.saturating_sub(self.tick)),
            _ => return,
        };
        self.set_engine(id, next);
    }

    /// The ticks between two changes of its fuel, if it should be running.
    fn stroke_ticks(&self, id: BarricadeId) -> Option<u64> {
        let (piece, asset) = self.barricade(id)?;
        if asset.build == Build::Oil {
            // Settled power is enough, since `settle_power` updates the engine when that changes.
            let pumps = piece.amount < asset.capacity && self.had_power(id) != Some(false);
            return pumps.then(|| ticks_for(PUMP_SECONDS));
        }
        let burns = asset.burn > 0.0 && self.is_generating(id);
        burns.then(|| ticks_for(asset.burn.into()).max(1))
    }

    fn engine(&self, id: BarricadeId) -> Option<Engine> {
        self.barricade(id)?;
        self.read_piece(id, |engine: &Engine, _| *engine)
    }

    fn set_engine(&mut self, id: BarricadeId, next: Engine) {
        Engine::untrack(self, id);
        if let Some(engine) = self.piece_mut::<Engine>(id) {
            *engine = next;
        }
        if let Engine::Running(tick) = next {
            self.derived.due.insert((tick, Due::Piece(id)));
        }
    }
}
