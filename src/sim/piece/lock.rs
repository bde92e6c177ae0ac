//! Locks, which keep storage, doors and signs to their owner and group.

use serde::{Deserialize, Serialize};

use super::{Piece, PieceView};
use crate::content::{BarricadeAsset, Build};
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lock {
    /// What a mod has set, in place of the asset's `locked`.
    locked: Option<bool>,
}

impl Piece for Lock {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        let is_door = matches!(
            asset.build,
            Build::Door | Build::Gate | Build::Hatch | Build::Shutter
        );
        let is_sign = matches!(asset.build, Build::Sign | Build::SignWall | Build::Note);
        is_door || is_sign || asset.slots() > 0
    }

    fn view(state: &State, id: BarricadeId, view: &mut PieceView) {
        view.insert("locked", state.is_locked(id).into());
    }
}

impl State {
    /// `None` if it has no lock.
    pub(crate) fn is_locked(&self, id: BarricadeId) -> Option<bool> {
        let piece = self.barricades.get(id)?;
        let asset = self.content.item(piece.asset).barricade.as_ref()?;
        let set = piece.piece::<Lock>().and_then(|lock| lock.locked);
        Lock::applies_to(asset).then(|| set.unwrap_or(asset.locked))
    }

    pub(crate) fn set_locked(&mut self, id: BarricadeId, locked: bool) {
        if let Some(lock) = self.piece_mut::<Lock>(id) {
            lock.locked = Some(locked);
        }
    }

    /// Refuses a player whom a piece's lock keeps out.
    pub(crate) fn check_lock(&self, id: BarricadeId, player: PlayerId) -> Result<(), Refusal> {
        let player = self.player(player).ok_or(Code::Gone)?;
        let piece = self.barricades.get(id).ok_or(Code::Gone)?;
        Code::Locked.when(self.is_locked(id) == Some(true) && !piece.belongs_to(player))
    }
}
