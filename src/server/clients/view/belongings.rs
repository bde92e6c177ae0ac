//! What a client is told of its own player's items and open container, and what they can craft with.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::content::{ItemId, Skill};
use crate::sim::container::Holder;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::state::State;
use crate::sim::water::WaterType;

#[derive(Serialize)]
pub(super) struct Belongings<'a> {
    slots: Vec<Slot<'a>>,
    opened: Option<Opened<'a>>,
    skills: Option<&'a BTreeMap<Skill, u8>>,
    stations: BTreeSet<&'a str>,
}

#[derive(Serialize)]
struct Opened<'a> {
    title: &'a str,
    size: u16,
    barricade: Option<BarricadeId>,
    slots: Vec<Slot<'a>>,
}

/// An item's `data` is for mods alone.
#[derive(Serialize)]
struct Slot<'a> {
    slot: u16,
    asset: ItemId,
    count: u32,
    quality: u8,
    water_type: WaterType,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fuel: Option<u16>,
}

pub(super) fn of(state: &State, player: PlayerId) -> Belongings<'_> {
    let opened = state.opened(player).map(|holder| Opened {
        title: state.title_of(holder).unwrap_or_default(),
        size: state.size_of(holder),
        barricade: holder.barricade(),
        slots: slots(state, holder),
    });
    Belongings {
        slots: slots(state, Holder::Player(player)),
        opened,
        skills: state.player(player).map(|player| &player.skills),
        stations: state.stations_near(player),
    }
}

fn slots(state: &State, holder: Holder) -> Vec<Slot<'_>> {
    let filled = state
        .slots_of(holder)
        .into_iter()
        .flat_map(|slots| slots.iter());
    let described = filled.map(|(slot, stack)| Slot {
        slot,
        asset: stack.item,
        count: stack.count,
        quality: stack.quality,
        water_type: stack.water,
        label: stack.label(),
        fuel: Some(stack.details().fuel)
            .filter(|&fuel| fuel > 0 || state.content.item(stack.item).fuel.is_some()),
    });
    described.collect()
}
