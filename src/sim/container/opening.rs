//! Who has which container open. Any number of players may have the same one.

use std::collections::BTreeSet;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Holder;
use crate::sim::World;
use crate::sim::hook::events::{OpenStorageRequested, StorageClosed};
use crate::sim::ids::PlayerId;
use crate::sim::player::Presence;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;
use crate::sim::using::USE_METRES;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Opened {
    pub(crate) holder: Holder,
    /// Where the player stood when a mod opened it. Reach is then measured from there, and no lock
    /// applies.
    pub(crate) granted_at: Option<Vec3>,
}

impl State {
    /// The container that a player has open, and may still use.
    pub fn opened(&self, player: PlayerId) -> Option<Holder> {
        let opened = self.player(player)?.opened?;
        // Checked at every read, since a lost container may stay open until the tick ends.
        self.check_access(player, opened).ok()?;
        Some(opened.holder)
    }

    /// Marks the rows of those who have it open, so that their clients get its contents again.
    pub(in crate::sim) fn refresh_viewers(&mut self, holder: Holder) {
        for viewer in self.viewers(holder) {
            self.player_row(viewer);
        }
    }

    pub(in crate::sim) fn track_opened(&mut self, player: PlayerId) {
        if let Some(opened) = self.player(player).and_then(|row| row.opened) {
            self.derived.viewers.insert((opened.holder, player));
        }
    }

    /// Closes without a hook, and returns what was open.
    pub(in crate::sim) fn forget_opened(&mut self, player: PlayerId) -> Option<Holder> {
        let holder = self.players.get(player)?.opened?.holder;
        self.player_row(player).opened = None;
        self.derived.viewers.remove(&(holder, player));
        Some(holder)
    }

    /// Says what is wrong with the index of who has what open.
    pub(in crate::sim) fn verify_containers(&self) -> Result<(), String> {
        let mut viewers = BTreeSet::new();
        for (id, player) in self.players.iter() {
            if let Some(opened) = player.opened {
                if self.living(id).is_err() {
                    return Err(format!(
                        "invariant broken: {} is gone, with a container open",
                        player.name
                    ));
                }
                viewers.insert((opened.holder, id));
            }
        }
        if viewers != self.derived.viewers {
            return Err("invariant broken: the index of open containers is wrong".into());
        }
        Ok(())
    }

    fn viewers(&self, holder: Holder) -> Vec<PlayerId> {
        let all = (holder, PlayerId(0))..=(holder, PlayerId(u64::MAX));
        self.derived
            .viewers
            .range(all)
            .map(|&(_, player)| player)
            .collect()
    }

    fn check_access(&self, id: PlayerId, opened: Opened) -> Result<(), Refusal> {
        let player = self.living(id)?;
        Code::Gone.when(!self.container_exists(opened.holder))?;
        let anchor = match (opened.granted_at, opened.holder) {
            (Some(position), _) => position,
            (None, Holder::Barricade(piece)) => {
                self.check_lock(piece, id)?;
                self.position(piece).ok_or(Code::Gone)?
            }
            // Only a mod can open a container that is in no place.
            (None, _) => return Err(Code::Invalid.into()),
        };
        Code::TooFar.when(player.position.distance(anchor) > USE_METRES)
    }

    fn check_opening(&self, id: PlayerId, opened: Opened) -> Result<(), Refusal> {
        // Neither side may be on its way out.
        let is_leaving = |player| {
            self.player(player)
                .is_none_or(|row| row.presence != Presence::Online)
        };
        Code::Gone.when(is_leaving(id) || opened.holder.player().is_some_and(is_leaving))?;
        if let Holder::Barricade(piece) = opened.holder {
            Code::Gone.when(self.barricade(piece).is_none())?;
        }
        if opened.holder == Holder::Player(id) {
            return Err(Code::Invalid.because("That is your own inventory."));
        }
        self.check_access(id, opened)
    }
}

impl World {
    /// Opens a container for a player, from any distance and whatever its lock.
    pub fn open(&mut self, player: PlayerId, container: Holder) -> Result<(), Refusal> {
        let granted_at = Some(self.living(player)?.position);
        self.open_as(
            player,
            Opened {
                holder: container,
                granted_at,
            },
        )
    }

    pub(in crate::sim) fn open_as(
        &mut self,
        player: PlayerId,
        opened: Opened,
    ) -> Result<(), Refusal> {
        let container = opened.holder;
        self.check_opening(player, opened)?;
        let mut event = OpenStorageRequested {
            player,
            container,
            barricade: container.barricade(),
        };
        self.ask(&mut event, Some(player))?;
        // Each hook may kill or move the player, or lock or remove the container.
        self.check_opening(player, opened)?;
        if self.opened(player) != Some(container) {
            self.close(player);
            self.check_opening(player, opened)?;
        }
        // A handler of the closing may have opened yet another.
        let other = self.forget_opened(player);
        self.player_row(player).opened = Some(opened);
        self.track_opened(player);
        self.announce_closed(player, other.filter(|&other| other != container));
        Ok(())
    }

    /// Closes whatever the player has open.
    pub(crate) fn close(&mut self, player: PlayerId) {
        let opened = self.forget_opened(player);
        self.announce_closed(player, opened);
    }

    pub(in crate::sim) fn announce_closed(&mut self, player: PlayerId, opened: Option<Holder>) {
        if let Some(container) = opened
            && self.exists(player)
        {
            self.announce(|_| StorageClosed {
                player,
                container,
                barricade: container.barricade(),
            });
        }
    }

    pub(in crate::sim) fn close_for_all(&mut self, holder: Holder) {
        for player in self.viewers(holder) {
            // The hook for an earlier one may have changed that.
            if self.derived.viewers.contains(&(holder, player)) {
                self.close(player);
            }
        }
    }

    /// Closes a container that the player has walked away from, or may no longer use.
    pub(in crate::sim) fn close_if_lost(&mut self, player: PlayerId) {
        if self.opened(player).is_none() {
            self.close(player);
        }
    }

    pub(in crate::sim) fn close_all_lost(&mut self) {
        if self.derived.viewers.is_empty() {
            return;
        }
        let viewers: Vec<_> = self
            .derived
            .viewers
            .iter()
            .map(|&(_, player)| player)
            .collect();
        for player in viewers {
            self.begin_action();
            self.close_if_lost(player);
        }
    }
}
