//! `assets`, and Asset.

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::content::{AssetId, AssetInfo, AssetRef, Content, ItemId, NodeAssetId, ResourceAssetId};
use crate::services::json;
use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::sim::ids::Handle;
use crate::sim::rewards::Reward;
use crate::sim::state::State;

pub(super) fn declare(api: &mut Api) {
    api.alias(
        "AssetRef",
        "Asset|string|integer",
        "An asset, or its name in any letter case, its GUID or its legacy id.",
    );
    api.class(
        Style::Handle,
        "Asset",
        "The definition of an item, resource or node.",
    )
    .read_text(
        "name: string",
        "As its file writes it.",
        |state, handle: Handle| Some(&state.content.info(handle.asset()?).name),
    )
    .read(
        "displayName: string",
        "What players see.",
        of_asset(|info| info.display_name.clone()),
    )
    .read("id: integer?", "Its legacy id.", of_asset(|info| info.id))
    .read(
        "guid: string?",
        "32 hex digits.",
        of_asset(|info| info.guid.map(|guid| guid.simple().to_string())),
    )
    .read(
        "tags: string[]",
        "Its labels.",
        of_asset(|info| info.tags.clone()),
    )
    .read(
        "exists: boolean",
        "False for a placeholder whose definition is not loaded.",
        of_asset(|info| !info.missing),
    )
    .add(
        "kind: \"item\"|\"resource\"|\"node\"",
        "What it defines.",
        |call| {
            Ok(match asset(call) {
                AssetId::Item(_) => "item",
                AssetId::Resource(_) => "resource",
                AssetId::Node(_) => "node",
            })
        },
    )
    .add(
        "build: string?",
        "Its build type, such as `bed` or `claim`, if it is a barricade.",
        |call| {
            let AssetId::Item(item) = asset(call) else {
                return Ok(Data::Nil);
            };
            Ok(call
                .state()
                .content
                .item(item)
                .barricade
                .as_ref()
                .map_or(Data::Nil, |barricade| json::to_data(&barricade.build)))
        },
    )
    .add(
        "hasTag(tag: string): boolean",
        "Whether it has a tag, or one below it: `food.fruit` counts as `food`.",
        |call| {
            call.arg(0)
                .map(|tag: String| info(call, |info| info.has_tag(&tag)))
        },
    )
    .add(
        "definition(): table<string, any>",
        "A copy of its values, under the keys of a content file.",
        |call| Ok(definition(&call.state().content, asset(call))),
    );
    api.class(
        Style::Global,
        "assets",
        "Looks up definitions. A name that several assets share is an error.",
    )
    .add(
        "item(asset: AssetRef): Asset?",
        "An item, or nil.",
        find::<ItemId>,
    )
    .add(
        "resource(asset: AssetRef): Asset?",
        "A resource, or nil.",
        find::<ResourceAssetId>,
    )
    .add(
        "node(asset: AssetRef): Asset?",
        "A node, or nil.",
        find::<NodeAssetId>,
    )
    .add(
        "roll(table: string|integer): Reward?",
        "Rolls a loot table once, by its name, GUID or legacy id, with the mod's own random \
         stream. Nil if the roll yields nothing.",
        roll,
    )
    .add(
        "items(tag?: string): Asset[]",
        "Every item, or those with a tag.",
        |call| tagged(call, call.state().content.items().map(|(id, _)| id.into())),
    )
    .add(
        "resources(tag?: string): Asset[]",
        "Every resource, or those with a tag.",
        |call| {
            tagged(
                call,
                call.state().content.resources().map(|(id, _)| id.into()),
            )
        },
    )
    .add(
        "nodes(tag?: string): Asset[]",
        "Every node, or those with a tag.",
        |call| tagged(call, call.state().content.nodes().map(|(id, _)| id.into())),
    );
}

fn asset(call: &Call<'_>) -> AssetId {
    call.handle()
        .asset()
        .expect("an Asset's member gets an asset")
}

fn of_asset<T>(read: impl Fn(&AssetInfo) -> T) -> impl Fn(&State, Handle) -> Option<T> {
    move |state, handle| Some(read(state.content.info(handle.asset()?)))
}

fn info<T>(call: &Call<'_>, read: impl FnOnce(&AssetInfo) -> T) -> T {
    read(call.state().content.info(asset(call)))
}

fn find<I: Editable>(call: &Call<'_>) -> Result<Option<I>, CallError> {
    match I::from_data(&call.data(0)?, &call.state()) {
        // Only an unknown asset is nil. A shared name or a wrong type stays an error.
        Err(cause) if cause.starts_with("is wrong: unknown") => Ok(None),
        found => found.map(Some).map_err(|cause| call.bad(0, &cause)),
    }
}

fn roll(call: &Call<'_>) -> Result<Option<Reward>, CallError> {
    let written = call.data(0)?;
    let name = match &written {
        Data::Text(name) => AssetRef::Name(name),
        Data::Number(id) if id.fract() == 0.0 => AssetRef::Id(*id as i64),
        other => return Err(call.bad(0, &other.mismatch("a loot table's name, id or GUID"))),
    };
    let table = call.state().content.find_loot(name);
    let table = table.map_err(|error| call.bad(0, &format!("is wrong: {error}")))?;
    Ok(call.host.slot.borrow_mut().roll_for(&call.vm.name, table))
}

fn tagged(call: &Call<'_>, all: impl Iterator<Item = AssetId>) -> Result<Vec<AssetId>, CallError> {
    let tag: Option<String> = call.arg(0)?;
    let state = call.state();
    Ok(all
        .filter(|&id| {
            tag.as_ref()
                .is_none_or(|tag| state.content.info(id).has_tag(tag))
        })
        .collect())
}

fn definition(content: &Content, asset: AssetId) -> Data {
    let data = match asset {
        AssetId::Item(id) => json::to_data(content.item(id)),
        AssetId::Resource(id) => json::to_data(content.resource(id)),
        AssetId::Node(id) => json::to_data(content.node(id)),
    };
    with_names(content, data)
}

/// References are indexes inside the content, and names in a file.
fn with_names(content: &Content, data: Data) -> Data {
    let Data::Map(entries) = data else {
        return data;
    };
    let entry = |(key, value): (Data, Data)| {
        let value = match (key.as_str(), value) {
            (Some("info"), _) => Data::Nil,
            (Some("log" | "stick" | "grow" | "drop_item"), Data::Number(index)) => {
                Data::text(content.items.get(index as u32).info.name.clone())
            }
            (
                Some("reward_table" | "yield_table" | "grow_table" | "drop_table"),
                Data::Number(index),
            ) => Data::text(content.loot.get(index as u32).info.name.clone()),
            (_, value) => with_names(content, value),
        };
        (key, value)
    };
    Data::table(entries.into_iter().map(entry).collect())
}
