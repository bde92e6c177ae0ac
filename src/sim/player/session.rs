//! Joining and leaving.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use sha2::{Digest, Sha256};

use super::{Inventory, Player, Presence, Vitals, check_name};
use crate::sim::World;
use crate::sim::container::Holder;
use crate::sim::hook::events::{JoinRequested, PlayerJoined, PlayerLeft};
use crate::sim::ids::PlayerId;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::screen::Ending;
use crate::sim::state::State;
use crate::sim::tick::Due;

const MAX_LOCALE_CHARS: usize = 16;
const FIRST_ACCOUNT: u64 = 10u64.pow(16);

/// The 17-digit id of a name, in any letter case. It is the same in every world, so mod data that
/// outlives a wipe still belongs to the right player.
pub(crate) fn account_of(name: &str) -> Arc<str> {
    let digest = Sha256::digest(name.to_lowercase());
    let number = digest
        .iter()
        .take(8)
        .fold(0u64, |number, byte| number << 8 | u64::from(*byte));
    (FIRST_ACCOUNT + number % (9 * FIRST_ACCOUNT))
        .to_string()
        .into()
}

/// Somebody who wants to come online.
pub(crate) struct Arrival<'a> {
    pub(crate) name: &'a str,
    pub(crate) locale: &'a str,
    /// In place of where they left, or of a spawn point.
    pub(crate) position: Option<Vec3>,
    /// Whether the name is known to be theirs, even if this world has not seen it.
    pub(crate) holds_name: bool,
}

impl World {
    /// Brings a player online: where they left, or at a spawn point if they are new.
    pub fn join(&mut self, name: &str) -> Result<PlayerId, Refusal> {
        let arrival = Arrival {
            name,
            locale: "en",
            position: None,
            holds_name: false,
        };
        self.ask_to_join(&arrival)?;
        self.bring_online(&arrival)
    }

    /// Takes a player offline. What they carry and know is kept.
    pub fn leave(&mut self, id: PlayerId) {
        if self
            .player(id)
            .is_none_or(|player| player.presence != Presence::Online)
        {
            return;
        }
        // The hooks below can still use the player, but cannot make them leave a second time.
        self.player_row(id).presence = Presence::Leaving;
        self.close(id);
        self.close_for_all(Holder::Player(id));
        self.end_menu(id, Ending::Left);
        // Nothing holds a player who is leaving, so this fires `onVolumeLeft` for every volume.
        self.note_move(id);
        self.announce_crossings(id);
        self.announce(|_| PlayerLeft { player: id });
        self.take_offline(id);
    }

    /// Checks the name, and asks the mods.
    pub(crate) fn ask_to_join(&mut self, arrival: &Arrival<'_>) -> Result<(), Refusal> {
        let name = arrival.name;
        check_name(name)?;
        self.check_offline(name)?;
        let known = self.find_account(name);
        // A name that somebody holds already, even from before a wipe, escapes the stricter rules.
        if !arrival.holds_name && self.account(name).is_none() {
            self.check_new_name(name)?;
        }
        let mut event = JoinRequested {
            id: account_of(name),
            name: known.map_or_else(|| name.to_owned(), |player| self.player_name(player)),
            first: known.is_none(),
        };
        self.ask(&mut event, None)
    }

    /// Comes after [`World::ask_to_join`].
    pub(crate) fn bring_online(&mut self, arrival: &Arrival<'_>) -> Result<PlayerId, Refusal> {
        let Arrival {
            name,
            locale,
            position,
            ..
        } = *arrival;
        // The name may have come online since it was asked about.
        self.check_offline(name)?;
        let known = self.find_account(name);
        let id = known.unwrap_or_else(|| {
            let position = position.unwrap_or_else(|| self.pick_spawn());
            self.players.insert(Player::new(name, position))
        });
        let player = self.player_row(id);
        player.presence = Presence::Online;
        player.position = position.unwrap_or(player.position);
        player.locale = locale
            .chars()
            .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
            .take(MAX_LOCALE_CHARS)
            .collect();
        self.track_player(id);
        self.announce(|_| PlayerJoined {
            player: id,
            first: known.is_none(),
        });
        self.note_move(id);
        self.announce_crossings(id);
        Ok(id)
    }
}

impl State {
    /// Whether they are online or not.
    pub(crate) fn player_name(&self, player: PlayerId) -> String {
        self.players
            .get(player)
            .map(|player| player.name.clone())
            .unwrap_or_default()
    }

    /// The online player with this id or name, in any letter case.
    pub fn find_player(&self, id_or_name: &str) -> Option<PlayerId> {
        self.present(self.find_account(id_or_name))
    }

    /// The same, online or not.
    pub(crate) fn find_account(&self, id_or_name: &str) -> Option<PlayerId> {
        let accounts = &self.derived.accounts;
        accounts
            .get(id_or_name)
            .or_else(|| accounts.get(&account_of(id_or_name)))
            .copied()
    }

    fn check_offline(&self, name: &str) -> Result<(), Refusal> {
        match self.find_player(name) {
            Some(_) => Err(Code::Invalid.because(format!("{name} is already online."))),
            None => Ok(()),
        }
    }

    /// Ends a session without a hook, as a crash does.
    pub(crate) fn take_offline(&mut self, id: PlayerId) {
        self.abort_action(id);
        self.forget_opened(id);
        self.unseat(id);
        // This comes before the presence changes, since an offline player has no position to go by.
        self.unindex(id);
        self.forget_screen(id);
        self.forget_steering(id);
        self.derived.online.remove(&id);
        self.player_row(id).presence = Presence::Offline;
    }

    pub(crate) fn track_player(&mut self, id: PlayerId) {
        // Timed modifiers run out while their player is offline too.
        self.track_modifiers(id);
        let Some(player) = self.players.get(id) else {
            return;
        };
        self.derived.accounts.insert(player.account.clone(), id);
        self.derived.lookalikes.insert(&player.name, id);
        if player.presence != Presence::Offline {
            self.derived
                .due
                .extend(player.respawn_at.map(|tick| (tick, Due::PlayerRespawn(id))));
            self.derived.online.insert(id);
            self.index(id);
            self.track_action(id);
            self.track_opened(id);
        }
    }
}

impl Player {
    fn new(name: &str, position: Vec3) -> Player {
        Player {
            account: account_of(name),
            name: name.to_owned(),
            locale: String::new(),
            presence: Presence::Offline,
            position,
            vitals: Vitals::default(),
            xp: 0,
            reputation: 0,
            group: None,
            admin: false,
            inventory: Inventory::default(),
            skills: BTreeMap::new(),
            stats: BTreeMap::new(),
            kills: BTreeMap::new(),
            bed: None,
            vehicle: None,
            action: None,
            busy_until: 0,
            next_forage: 0,
            next_build: 0,
            respawn_at: None,
            // A full stride: `plan_step` cuts this to what their speed allows.
            stride: (0, f32::MAX),
            modifiers: Vec::new(),
            opened: None,
            craft_pace: Default::default(),
        }
    }
}
