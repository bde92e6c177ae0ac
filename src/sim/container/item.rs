//! How mods see a stack, and how they describe one.

use super::Stack;
use super::stack::{Details, FULL_QUALITY};
use crate::content::{AssetId, ItemId};
use crate::sim::data::Data;
use crate::sim::hook::{Editable, Field, FieldType, Shape};
use crate::sim::state::State;
use crate::sim::water::WaterType;

const MAX_LABEL_CHARS: usize = 100;
const MAX_DATA_BYTES: usize = 1024;
const OPTIONS: [&str; 5] = ["quality", "waterType", "label", "data", "fuel"];
/// The fields of an Item, beside the options.
const IDENTITY: [&str; 3] = ["asset", "count", "slot"];

/// What a mod has said of some items. It shapes new ones, or picks among those that there are.
#[derive(Default)]
pub(crate) struct ItemOptions {
    quality: Option<u8>,
    water: Option<WaterType>,
    /// Empty for none.
    label: Option<String>,
    data: Option<Data>,
    fuel: Option<u16>,
}

impl ItemOptions {
    /// Changes whatever of `stack` is said here. The error is about the item.
    pub(crate) fn apply(&self, stack: &mut Stack, state: &State) -> Result<(), String> {
        let asset = state.content.item(stack.item);
        if let Some(water) = self.water {
            if water != WaterType::Empty && asset.refill.is_none() {
                return Err("is not a container, so it cannot hold water".into());
            }
            stack.water = water;
            // Only a default: a `quality` among the options replaces it below.
            stack.quality = water.quality();
        }
        self.apply_all_but_water(stack);
        Ok(())
    }

    pub(crate) fn matches(&self, stack: &Stack) -> bool {
        let details = stack.details();
        self.quality.is_none_or(|quality| quality == stack.quality)
            && self.water.is_none_or(|water| water == stack.water)
            && self
                .label
                .as_ref()
                .is_none_or(|label| label == stack.label().unwrap_or(""))
            && self.data.as_ref().is_none_or(|data| *data == details.data)
            && self.fuel.is_none_or(|fuel| fuel == details.fuel)
    }

    fn apply_all_but_water(&self, stack: &mut Stack) {
        stack.quality = self.quality.unwrap_or(stack.quality);
        let old = stack.details();
        let label = self.label.as_ref().or(old.label.as_ref());
        stack.set_details(Details {
            label: label.filter(|label| !label.is_empty()).cloned(),
            data: self.data.as_ref().unwrap_or(&old.data).clone(),
            fuel: self.fuel.unwrap_or(old.fuel),
        });
    }

    /// Reads the options among a table's fields.
    fn read(table: &Data, state: &State) -> Result<ItemOptions, String> {
        let quality: Option<u8> = table.read("quality", state)?;
        let label: Option<String> = table.read("label", state)?;
        if let Some(label) = &label {
            check_label(label).map_err(|cause| format!("field `label` {cause}"))?;
        }
        let data = Some(table.field("data")).filter(|data| **data != Data::Nil);
        if let Some(data) = data {
            check_data(data).map_err(|cause| format!("field `data` {cause}"))?;
        }
        Ok(ItemOptions {
            quality: quality.map(|quality| quality.min(FULL_QUALITY)),
            water: table.read("waterType", state)?,
            label,
            data: data.cloned(),
            fuel: table.read("fuel", state)?,
        })
    }
}

impl Editable for ItemOptions {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        if *data == Data::Nil {
            return Ok(ItemOptions::default());
        }
        data.expect_fields(&OPTIONS)?;
        ItemOptions::read(data, state)
    }
}

impl Stack {
    /// The Item that mods get. `slot` counts from 0.
    pub(crate) fn record(&self, slot: Option<u16>, state: &State) -> Data {
        let asset = state.content.item(self.item);
        let details = self.details();
        // What it holds is shown even if its asset no longer can, so that it comes back whole.
        let holds_water = asset.refill.is_some() || self.water != WaterType::Empty;
        let holds_fuel = asset.fuel.is_some() || details.fuel > 0;
        Data::record([
            ("asset", AssetId::from(self.item).to_data(state)),
            ("count", self.count.to_data(state)),
            ("quality", self.quality.to_data(state)),
            (
                "waterType",
                holds_water.then_some(self.water).to_data(state),
            ),
            ("slot", slot.map(|slot| slot + 1).to_data(state)),
            ("label", details.label.to_data(state)),
            ("data", details.data.clone()),
            ("fuel", holds_fuel.then_some(details.fuel).to_data(state)),
        ])
    }
}

impl Field for Stack {
    const TYPE: FieldType = FieldType::new("Item", Shape::Table);

    fn to_data(&self, state: &State) -> Data {
        self.record(None, state)
    }
}

/// An Item comes back exactly as it was, whatever has become of its asset.
impl Editable for Stack {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        data.expect_fields(&[&IDENTITY[..], &OPTIONS[..]].concat())?;
        let item: ItemId = data.read("asset", state)?;
        let count: Option<u32> = data.read("count", state)?;
        let options = ItemOptions::read(data, state)?;
        let mut stack = Stack::new(item, count.unwrap_or(1));
        stack.water = options.water.unwrap_or(WaterType::Empty);
        stack.quality = stack.water.quality();
        options.apply_all_but_water(&mut stack);
        Ok(stack)
    }
}

/// Checks a name that clients will show.
pub(crate) fn check_label(label: &str) -> Result<(), String> {
    if label.chars().count() > MAX_LABEL_CHARS {
        return Err(format!("must be at most {MAX_LABEL_CHARS} characters long"));
    }
    if label.contains(char::is_control) {
        return Err("must be one line, without control characters".into());
    }
    Ok(())
}

fn check_data(data: &Data) -> Result<(), String> {
    let bytes = plain_bytes(data)?;
    if bytes > MAX_DATA_BYTES {
        return Err(format!(
            "is {bytes} bytes, and an item holds at most {MAX_DATA_BYTES}; \
             keep the rest in `storage`"
        ));
    }
    Ok(())
}

/// Text counts its bytes, a number 8, a vector 12 and anything else 1.
fn plain_bytes(data: &Data) -> Result<usize, String> {
    let mut bytes = 1;
    match data {
        Data::Nil | Data::Bool(_) => {}
        Data::Text(text) => bytes = text.len().max(1),
        Data::Bytes(text) => bytes = text.len(),
        Data::Number(number) if !number.is_nan() => bytes = 8,
        Data::Vector(vector) if !vector.is_nan() => bytes = 12,
        // Such an item would not be equal to itself.
        Data::Number(_) | Data::Vector(_) => return Err("cannot hold NaN".into()),
        Data::Handle(handle) => {
            let class = handle.kind.class();
            return Err(format!(
                "must be plain data, without this {class}; use its id or name"
            ));
        }
        Data::List(items) => {
            for item in items {
                bytes += plain_bytes(item)?;
            }
        }
        Data::Map(entries) => {
            for (key, value) in entries {
                bytes += plain_bytes(key)? + plain_bytes(value)?;
            }
        }
    }
    Ok(bytes)
}
