//! Pieces that hold items.

use serde::{Deserialize, Serialize};

use super::{Piece, PieceView};
use crate::content::BarricadeAsset;
use crate::sim::World;
use crate::sim::container::{Holder, Opened, Slots, Target};
use crate::sim::drop::DropCause;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Storage {
    /// Change them through `State::change_slots`.
    pub(crate) slots: Slots,
}

impl Piece for Storage {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        asset.slots() > 0
    }

    fn used(world: &mut World, id: BarricadeId, player: PlayerId) -> Option<Result<(), Refusal>> {
        Some(world.open_storage(id, player))
    }

    fn view(_: &State, _: BarricadeId, view: &mut PieceView) {
        view.insert("storage", true.into());
    }
}

impl World {
    fn open_storage(&mut self, id: BarricadeId, player: PlayerId) -> Result<(), Refusal> {
        let (_, asset) = self.barricade(id).ok_or(Code::Gone)?;
        if !asset.can_be_opened {
            return Err(Code::WrongTarget.because("That cannot be opened."));
        }
        self.check_lock(id, player)?;
        self.check_sight(player, id.into())?;
        self.open_as(
            player,
            Opened {
                holder: Holder::Barricade(id),
                granted_at: None,
            },
        )
    }

    /// Puts what a piece holds on the ground, as it goes. That is done whatever its asset is now.
    pub(in crate::sim) fn spill_storage(&mut self, id: BarricadeId, player: Option<PlayerId>) {
        let Some(piece) = self.barricades.get(id) else {
            return;
        };
        let asset = self.content.item(piece.asset).barricade.as_ref();
        if asset.is_none_or(|asset| asset.drops_contents) {
            let ground = Target::Ground(piece.position, DropCause::Container, player);
            self.spill(Holder::Barricade(id), ground);
        }
    }
}
