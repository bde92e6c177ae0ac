//! Item, and the members that Player and Container share.

use super::call::{Call, CallError};
use super::declare::{Api, Class, Style};
use crate::content::ItemId;
use crate::sim::container::{Holder, ItemOptions, Stack};
use crate::sim::data::Data;
use crate::sim::geometry::Place;
use crate::sim::hook::Field;
use crate::sim::ids::DropId;

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Record,
        "Item",
        "A copy of some items that are alike in every way. It can be stored, and given back.",
    )
    .describe("asset: Asset", "What it is.")
    .describe("count: integer", "How many.")
    .describe("quality: integer", "From 0 to 100.")
    .describe(
        "waterType?: WaterType",
        "What it holds, if it is a container.",
    )
    .describe("fuel?: integer", "The units of fuel in it.")
    .describe("label?: string", "The name shown in place of the asset's.")
    .describe("data?: any", "What a mod has attached to it.")
    .describe(
        "slot?: integer",
        "Where it is, if it was read from a slot. For a player, 1 to 8 are the hotbar, \
         9 and 10 equipment, and 11 to 42 the backpack.",
    );
    api.class(
        Style::Record,
        "ItemOptions",
        "What new items are like. For `take` and `count`, what the items must be like.",
    )
    .describe(
        "quality?: number",
        "From 0 to 100. The default is 100, or 0 for salty or dirty water.",
    )
    .describe("waterType?: WaterType", "What a container holds.")
    .describe("fuel?: integer", "What a fuel can holds.")
    .describe(
        "label?: string",
        "A name of up to 100 characters, shown in place of the asset's. Empty is none.",
    )
    .describe(
        "data?: any",
        "Up to 1 KiB of plain data, which clients never get.",
    );
    api.class(Style::Global, "world", "").add(
        "dropItem(item: AssetRef|Item, count: integer|vector, position?: vector, \
         options?: ItemOptions): Drop",
        "Puts items on the ground, as one drop. With an Item, the count may be left out: \
         `world.dropItem(item, position)`.",
        drop_item,
    );
    let player = api.class(Style::Handle, "Player", "");
    player
        .add("held: Item?", "What is in their hand.", |call| {
            let state = call.state();
            let held = state.player(call.id()).and_then(|player| {
                let slot = player.inventory.selected()?;
                Some(
                    player
                        .inventory
                        .get(slot)?
                        .record(Some(slot.into()), &state),
                )
            });
            Ok(held)
        })
        .add(
            "inventory(): Item[]",
            "Everything that they carry, by slot.",
            list,
        )
        .add(
            GIVE,
            "Gives items; what does not fit lands at their feet. Returns how many fitted.",
            |call| {
                let stack = given(call, Some(1), 2)?;
                let fitted = call
                    .spawning()?
                    .edit(|state| state.give_stack(call.id(), stack))?;
                announce_drops(call);
                Ok(fitted)
            },
        );
    declare_taking(player);
}

pub(super) const GIVE: &str =
    "give(item: AssetRef|Item, count?: integer, options?: ItemOptions): integer";

pub(super) fn declare_taking(class: &mut Class) {
    class
        .variadic(
            "take(item: AssetRef|Item, count?: integer, options?: ItemOptions): boolean, Item[]?",
            "Takes all of `count`, or nothing if there are fewer. Returns whether it did, \
             and then what it took. With an Item, only the like are taken.",
            |call| {
                let wanted = Wanted::to_find(call, 2)?;
                let count = count(call, 1)?.unwrap_or(wanted.stack.count);
                let suits = |stack: &Stack| wanted.matches(stack);
                let Some(taken) =
                    call.edit(|state| state.take_matching(holder(call), count, suits))?
                else {
                    return call.values(&[Data::Bool(false)]);
                };
                let taken = taken.to_data(&call.state());
                call.values(&[Data::Bool(true), taken])
            },
        )
        .add(
            "takeSlot(slot: integer, count?: integer): Item?",
            "Removes and returns what is in a slot, or up to `count` of it. Nil if it is empty.",
            |call| {
                // Lua counts from 1. Slot 0 wraps to one that no container has, and so gives nil.
                let slot = call.arg::<u16>(0)?.wrapping_sub(1);
                let count = count(call, 1)?.unwrap_or(u32::MAX);
                let taken = call.edit(|state| state.take_slot(holder(call), slot, count))?;
                let taken = taken.filter(|stack| stack.count > 0);
                Ok(taken.map(|stack| stack.record(Some(slot), &call.state())))
            },
        )
        .add(
            "count(item: AssetRef|Item, options?: ItemOptions): integer",
            "How many there are.",
            |call| {
                let wanted = Wanted::to_find(call, 1)?;
                let state = call.state();
                let slots = state.slots_of(holder(call));
                Ok(slots.map_or(0, |slots| {
                    slots.count_matching(|stack| wanted.matches(stack))
                }))
            },
        );
}

/// The container that a member of Player or Container works on.
pub(super) fn holder(call: &Call<'_>) -> Holder {
    call.handle()
        .holder()
        .unwrap_or_else(|| Holder::Player(call.id()))
}

pub(super) fn list(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    let state = call.state();
    let filled = state
        .slots_of(holder(call))
        .into_iter()
        .flat_map(|slots| slots.iter());
    Ok(filled
        .map(|(slot, stack)| stack.record(Some(slot), &state))
        .collect())
}

/// The items that argument 0 names, with the count and options at these indexes.
pub(super) fn given(
    call: &Call<'_>,
    count_at: Option<usize>,
    options_at: usize,
) -> Result<Stack, CallError> {
    let Wanted {
        mut stack, options, ..
    } = Wanted::read(call, call.arg(options_at)?)?;
    options
        .apply(&mut stack, &call.state())
        .map_err(|cause| call.bad(0, &cause))?;
    if let Some(index) = count_at {
        stack.count = count(call, index)?.unwrap_or(stack.count);
    }
    Ok(stack)
}

/// An asset or an Item, and options.
struct Wanted {
    stack: Stack,
    is_exact: bool,
    options: ItemOptions,
}

impl Wanted {
    /// A further argument that is not a table is passed over, as when a mod writes
    /// `player:count(name:gsub(…))`.
    fn to_find(call: &Call<'_>, options_at: usize) -> Result<Wanted, CallError> {
        if call.raw(options_at).is_table() {
            Wanted::read(call, call.arg(options_at)?)
        } else {
            Wanted::read(call, ItemOptions::default())
        }
    }

    fn read(call: &Call<'_>, options: ItemOptions) -> Result<Wanted, CallError> {
        let is_exact = call.raw(0).is_table();
        let stack = if is_exact {
            call.arg(0)?
        } else {
            let item: ItemId = call.arg(0)?;
            call.state().new_stack(item, 1)
        };
        Ok(Wanted {
            stack,
            is_exact,
            options,
        })
    }

    fn matches(&self, stack: &Stack) -> bool {
        let is_right = if self.is_exact {
            stack.is_like(&self.stack)
        } else {
            stack.item == self.stack.item
        };
        is_right && self.options.matches(stack)
    }
}

fn count(call: &Call<'_>, index: usize) -> Result<Option<u32>, CallError> {
    if call.raw(index).is_nil() {
        return Ok(None);
    }
    call.count(index).map(Some)
}

fn drop_item(call: &Call<'_>) -> Result<DropId, CallError> {
    let has_count = !matches!(call.data(1)?, Data::Vector(_));
    let position_at = if has_count { 2 } else { 1 };
    let stack = given(call, has_count.then_some(1), position_at + 1)?;
    let Place(position) = call.arg(position_at)?;
    let drop = call
        .spawning()?
        .edit(|state| state.spawn_drop(stack, position))?;
    announce_drops(call);
    drop.ok_or_else(|| call.bad(1, "must be 1 or more"))
}

fn announce_drops(call: &Call<'_>) {
    if !call.state().unannounced.drops.is_empty() {
        // If hooks are nested too deep for one more, an outer call or the tick will do it.
        let _ = call.nest(|world| world.announce_drops());
    }
}
