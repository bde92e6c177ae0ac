//! A player's life, session and chat.

use std::borrow::Cow;

use crate::content::ItemId;
use crate::sim::hook::hooks;
use crate::sim::ids::PlayerId;

hooks! {
    /// A player is about to take damage.
    request DamagePlayerRequested {
        /// The victim.
        player: PlayerId,
        /// Who caused it, if a player did.
        attacker: Option<PlayerId>,
        /// `melee`, `explosion`, `bleeding`, `hunger`, `thirst`, `infection`, `kill_volume`,
        /// `deadzone`, `fire`, `trap`, `charge`, `script`, or a mod's word.
        origin: Cow<'static, str>,
        /// What the attacker swung, unless it was a fist.
        weapon: Option<ItemId> where format >= 2,
    } edit {
        /// The pending damage.
        damage: f32,
    };

    /// A player has died.
    notice PlayerDied {
        /// The victim.
        player: PlayerId,
        /// Who caused it, if a player did.
        attacker: Option<PlayerId>,
        /// What caused it.
        origin: Cow<'static, str>,
        /// What the attacker swung, unless it was a fist.
        weapon: Option<ItemId> where format >= 2,
        /// The damage of the last blow.
        damage: f32,
    };

    /// Somebody who is not banned is about to come online. They are told the reason of a cancel.
    request JoinRequested {
        /// Their player id.
        id: std::sync::Arc<str>,
        /// Their name.
        name: String,
        /// True if this world has not seen them before.
        first: bool,
    };

    /// A player has come online.
    notice PlayerJoined {
        /// Who joined.
        player: PlayerId,
        /// True if this world has not seen them before.
        first: bool,
    };

    /// A player is going offline. They can be read until the last handler returns.
    notice PlayerLeft {
        /// Who left.
        player: PlayerId,
    };

    /// A dead player is back, at their bed or a spawn point.
    notice PlayerRespawned {
        /// Who respawned.
        player: PlayerId,
    };

    /// A player is about to say something to everybody. Commands do not come here.
    request ChatRequested {
        /// Who speaks.
        player: PlayerId,
    } edit {
        /// What they say.
        text: String,
    };

    /// A player is about to run a command that they have the permission for. The console's do not
    /// come here.
    request CommandRequested {
        /// Who runs it.
        player: PlayerId,
        /// Its own name in lower case, such as `clan invite`, whichever alias was typed.
        command: String,
        /// The whole line, without the slash.
        text: String,
    };

    /// A player's action was refused, by the rules or by a mod.
    notice ActionRefused {
        /// Who tried.
        player: PlayerId,
        /// What they tried: `hit`, `forage`, `place` and so on.
        action: &'static str,
        /// Why not, as a code such as `too_far`.
        code: &'static str,
        /// Why not, as a sentence.
        message: String,
        /// The mod that cancelled, if one did.
        r#mod: Option<String>,
    };
}
