//! Markers on the map, for one player or, where the player is `None`, for everybody.

use glam::Vec3;
use serde::Serialize;

use super::{Color, Keyed};
use crate::sim::ids::PlayerId;
use crate::sim::mod_data::ModName;
use crate::sim::notice::Notice;
use crate::sim::state::State;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Marker {
    pub(crate) position: Vec3,
    pub(crate) text: Option<String>,
    pub(crate) color: Option<Color>,
    pub(crate) radius: Option<f64>,
}

impl State {
    /// Sets or removes a marker.
    pub(crate) fn set_marker(
        &mut self,
        player: Option<PlayerId>,
        owner: &ModName,
        key: &str,
        marker: Option<Marker>,
    ) {
        self.emit(|| notice(player, owner, key, marker.as_ref()));
        let markers = match player {
            Some(player) => &mut self.screen_mut(player).markers,
            None => &mut self.screens.markers,
        };
        markers.set(owner, key, marker);
    }

    pub(crate) fn marker(
        &self,
        player: Option<PlayerId>,
        owner: &str,
        key: &str,
    ) -> Option<&Marker> {
        self.markers_of(player)?.get(owner, key)
    }

    pub(crate) fn count_markers(&self, player: Option<PlayerId>, owner: &str) -> usize {
        let markers = self.markers_of(player);
        markers.map_or(0, |markers| markers.count(owner))
    }

    /// Everybody's markers and then a player's own, each after its mod and key.
    pub(crate) fn markers_seen_by(
        &self,
        player: PlayerId,
    ) -> impl Iterator<Item = (&str, &str, &Marker)> {
        let sets = [self.markers_of(None), self.markers_of(Some(player))];
        sets.into_iter().flatten().flat_map(Keyed::iter)
    }

    fn markers_of(&self, player: Option<PlayerId>) -> Option<&Keyed<Marker>> {
        match player {
            Some(player) => Some(&self.screen(player)?.markers),
            None => Some(&self.screens.markers),
        }
    }
}

pub(super) fn notice(
    player: Option<PlayerId>,
    owner: &str,
    key: &str,
    marker: Option<&Marker>,
) -> Notice {
    // A mod may use one key both for a player and for everybody.
    let scope = if player.is_some() { "player" } else { "world" };
    Notice::Marker {
        player,
        key: format!("{scope}:{owner}:{key}"),
        marker: marker.cloned(),
    }
}
