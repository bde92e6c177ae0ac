//! Signs and notes.

use serde::{Deserialize, Serialize};

use super::{Piece, PieceView};
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::hook::events::ModifySignRequested;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::notice::shortened;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

/// The most that a player may write.
const MAX_TEXT_BYTES: usize = 230;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sign {
    text: String,
}

impl Piece for Sign {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        matches!(asset.build, Build::Sign | Build::SignWall | Build::Note)
    }

    /// Anybody may read it, which changes nothing.
    fn used(_: &mut World, _: BarricadeId, _: PlayerId) -> Option<Result<(), Refusal>> {
        Some(Ok(()))
    }

    fn view(state: &State, id: BarricadeId, view: &mut PieceView) {
        view.insert("text", state.sign_text(id).into());
    }
}

impl State {
    /// `None` if it is no sign.
    pub(crate) fn sign_text(&self, id: BarricadeId) -> Option<String> {
        self.read_piece(id, |sign: &Sign, _| sign.text.clone())
    }

    /// A mod's text is only cut to the length of any message.
    pub(crate) fn set_sign_text(&mut self, id: BarricadeId, text: &str) {
        if let Some(sign) = self.piece_mut::<Sign>(id) {
            sign.text = shortened(text);
        }
    }

    fn check_write(&self, player: PlayerId, id: BarricadeId) -> Result<(), Refusal> {
        self.check_reach(player, id.into())?;
        let (_, asset) = self.barricade(id).ok_or(Code::Gone)?;
        if !Sign::applies_to(asset) {
            return Err(Code::WrongTarget.because("That cannot be written on."));
        }
        self.check_lock(id, player)
    }
}

impl World {
    pub(crate) fn write_sign(
        &mut self,
        player: PlayerId,
        id: BarricadeId,
        text: &str,
    ) -> Result<(), Refusal> {
        self.check_write(player, id)?;
        let mut event = ModifySignRequested {
            player,
            barricade: id,
            text: tidied(text)?,
        };
        self.ask(&mut event, Some(player))?;
        // A handler may have locked or removed the sign, or moved the player.
        self.check_write(player, id)?;
        self.set_sign_text(id, &event.text);
        Ok(())
    }
}

fn tidied(text: &str) -> Result<String, Refusal> {
    // A `\r` left in would be refused below as a control character.
    let text = text.trim().replace("\r\n", "\n");
    if text.len() > MAX_TEXT_BYTES {
        let message = format!(
            "A sign holds {MAX_TEXT_BYTES} bytes, and that is {}.",
            text.len()
        );
        return Err(Code::Invalid.because(message));
    }
    if text.contains(|letter: char| letter.is_control() && letter != '\n' && letter != '\t') {
        return Err(Code::Invalid.because("A sign cannot hold control characters."));
    }
    Ok(text)
}
