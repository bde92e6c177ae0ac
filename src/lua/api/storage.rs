//! `storage`

use std::sync::Arc;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::services::limits::{MIB, exceeded};
use crate::sim::data::Data;

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Global,
        "storage",
        "The mod's own data. It is saved in the same transaction as the world, and values are \
         copied both ways.",
    )
    .add("get(key: string): any", "A copy of the value, or nil.", get)
    .add(
        "set(key: string, value: any)",
        "Stores strings, numbers, booleans, vectors, Items, Assets and tables of them. Nil \
         deletes.",
        |call| {
            let key = call.name(0)?;
            let value = call.data(1)?;
            let value = without_handles(call, 1, call.state().pack_assets(value))?;
            store(call, &key, value)
        },
    )
    .add(
        "add(key: string, n: number): number",
        "Adds to a stored number, which starts at 0, and returns the sum.",
        add,
    )
    .add("delete(key: string)", "Removes a key.", |call| {
        store(call, &call.name(0)?, Data::Nil)
    })
    .add(
        "keys(prefix?: string, options?: { after?: string, limit?: integer }): string[]",
        "The keys, or those that start with `prefix`, in order. For the next page, pass the last \
         key of this one as `after`.",
        keys,
    )
    .add(
        "top(prefix: string, n: integer, field?: string): { key: string, value: number }[]",
        "The `n` highest numbers under a prefix, or in that `field` of the tables there. After \
         the first call, its time does not grow with the number of keys. That holds for the \
         last 32 pairs of prefix and field that the mod has asked for.",
        top,
    );
}

fn stored(call: &Call<'_>, key: &str) -> Option<Arc<Data>> {
    call.state().mod_data.get(&call.vm.name, key).cloned()
}

fn store(call: &Call<'_>, key: &str, value: Data) -> Result<(), CallError> {
    if value != Data::Nil {
        let replaced = stored(call, key).map_or(0, |old| key.len() + old.bytes());
        make_room(call, key.len() + value.bytes(), replaced)?;
    }
    let mut world = call.host.slot.borrow_mut();
    world.mod_data.set(&call.vm.name, key, value);
    Ok(())
}

fn get(call: &Call<'_>) -> Result<Option<Data>, CallError> {
    let key = call.key(0)?;
    let value = match call.state().mod_data.get(&call.vm.name, &key) {
        // Most values are balances and counts, which hold no asset to look up.
        Some(value) if let Data::Number(number) = **value => return Ok(Some(Data::Number(number))),
        value => value.cloned(),
    };
    // The world is borrowed anew, and mutably: an asset that is gone gets a placeholder.
    Ok(value.map(|value| call.host.slot.borrow_mut().unpack_assets(&value)))
}

fn add(call: &Call<'_>) -> Result<f64, CallError> {
    let key = call.name(0)?;
    let amount: f64 = call.arg(1)?;
    let sum = match stored(call, &key).as_deref() {
        None => amount,
        Some(Data::Number(number)) => number + amount,
        Some(other) => {
            return Err(format!("add: the value of {key:?} {}", other.mismatch("a number")).into());
        }
    };
    if !sum.is_finite() {
        return Err(format!("add: the value of {key:?} would be {sum}").into());
    }
    store(call, &key, Data::Number(sum))?;
    Ok(sum)
}

fn keys(call: &Call<'_>) -> Result<Vec<String>, CallError> {
    let prefix = call.arg::<Option<String>>(0)?.unwrap_or_default();
    let options = call.options(1, &["after", "limit"])?;
    let after: Option<String> = options.get("after")?;
    let limit: f64 = options.get("limit")?.unwrap_or(f64::MAX);
    if limit < 0.0 {
        return Err(call.bad(1, &format!("field `limit` must be 0 or more, not {limit}")));
    }
    let state = call.state();
    let entries = state
        .mod_data
        .entries_after(&call.vm.name, &prefix, after.as_deref());
    let keys = entries.take(limit as usize).map(|(key, _)| key.to_owned());
    Ok(keys.collect())
}

fn top(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    // The host keeps both names, so each is held to the length of a key.
    let prefix = match call.arg::<String>(0)?.as_str() {
        "" => String::new(),
        _ => call.name(0)?,
    };
    let field = match call.arg::<Option<String>>(2)? {
        Some(_) => Some(call.name(2)?),
        None => None,
    };
    let count = call.amount(1)? as usize;
    let mut world = call.host.slot.borrow_mut();
    let top = world
        .mod_data
        .top(&call.vm.name, &prefix, field.as_deref(), count);
    let row = |(key, value): (String, f64)| {
        Data::record([("key", Data::text(key)), ("value", Data::Number(value))])
    };
    Ok(top.into_iter().map(row).collect())
}

/// An argument that can outlive the world. A handle cannot, since a wipe gives its number to
/// something else.
pub(super) fn storable(call: &Call<'_>, index: usize) -> Result<Data, CallError> {
    without_handles(call, index, call.data(index)?)
}

fn without_handles(call: &Call<'_>, index: usize, data: Data) -> Result<Data, CallError> {
    match data.find_handle() {
        Some(handle) => Err(call.bad(
            index,
            &format!(
                "holds {}, which cannot be stored; store its id or name",
                call.state().describe(handle)
            ),
        )),
        None => Ok(data),
    }
}

/// A mod that is over its limit may still shrink its data.
pub(super) fn make_room(call: &Call<'_>, added: usize, freed: usize) -> Result<(), CallError> {
    let limit = call.limits().storage_mib;
    if added > freed
        && call.state().mod_data.bytes(&call.vm.name) + added - freed > limit as usize * MIB
    {
        return Err(exceeded(
            &format!("{}: the mod's storage is full", call.member.name),
            "storage_mib",
            limit,
        )
        .into());
    }
    Ok(())
}
