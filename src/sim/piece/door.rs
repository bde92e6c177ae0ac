//! Doors, gates, hatches and shutters. An open one is in nobody's way.

use serde::{Deserialize, Serialize};

use super::{Piece, PieceView};
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::building::Barricade;
use crate::sim::clock::ticks_for;
use crate::sim::geometry::Collider;
use crate::sim::hook::events::DoorChanged;
use crate::sim::ids::{BarricadeId, Handle, Kind, PlayerId};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

const SWING_SECONDS: f64 = 0.75;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Door {
    open: bool,
    /// The first tick at which a player may swing it again.
    next_swing: u64,
}

impl Piece for Door {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        matches!(
            asset.build,
            Build::Door | Build::Gate | Build::Hatch | Build::Shutter
        )
    }

    fn used(world: &mut World, id: BarricadeId, player: PlayerId) -> Option<Result<(), Refusal>> {
        Some(world.swing_door(id, player))
    }

    fn view(state: &State, id: BarricadeId, view: &mut PieceView) {
        view.insert("open", state.is_open(id).into());
    }
}

impl Barricade {
    pub(in crate::sim) fn stands_open(&self, state: &State) -> bool {
        // The state outlives a change of content that makes the piece no door.
        let was_opened = self.piece::<Door>().is_some_and(|door| door.open);
        was_opened
            && state
                .content
                .item(self.asset)
                .barricade
                .as_ref()
                .is_some_and(Door::applies_to)
    }
}

impl State {
    /// `None` if it is no door.
    pub(crate) fn is_open(&self, id: BarricadeId) -> Option<bool> {
        self.read_piece(id, |door: &Door, _| door.open)
    }

    /// Whether a shape reaches into an open door. That is no obstacle, but its frame is taken.
    pub(in crate::sim) fn overlaps_open_door(&self, shape: &Collider) -> bool {
        let is_open = |thing: &Handle| thing.id().and_then(|id| self.is_open(id)) == Some(true);
        self.around(Kind::Barricade, shape.center(), shape.footprint_radius())
            .filter(is_open)
            .filter_map(|door| self.shape(door))
            .any(|frame| frame.overlaps(shape))
    }
}

impl World {
    pub(crate) fn set_open(&mut self, id: BarricadeId, open: bool, player: Option<PlayerId>) {
        if !self.is_piece::<Door>(id) || self.is_open(id) == Some(open) {
            return;
        }
        if let Some(door) = self.piece_mut::<Door>(id) {
            door.open = open;
        }
        self.announce(|_| DoorChanged {
            barricade: id,
            player,
            open,
        });
    }

    fn swing_door(&mut self, id: BarricadeId, player: PlayerId) -> Result<(), Refusal> {
        self.check_lock(id, player)?;
        let door = self
            .read_piece(id, |door: &Door, _| door.clone())
            .ok_or(Code::Gone)?;
        Code::RateLimited.when(self.tick < door.next_swing)?;
        let frame = self.shape(id.into()).ok_or(Code::Gone)?;
        if self.overlapping(&frame, &[Kind::Player]).next().is_some() {
            return Err(Code::Blocked.because("Somebody is standing in it."));
        }

        let next_swing = self.tick + ticks_for(SWING_SECONDS);
        if let Some(door) = self.piece_mut::<Door>(id) {
            door.next_swing = next_swing;
        }
        self.set_open(id, !door.open, Some(player));
        Ok(())
    }
}
