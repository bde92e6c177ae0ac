//! `storage`

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::services::limits::{MIB, exceeded};
use crate::sim::data::Data;

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Global,
        "storage",
        "The mod's own data. It is saved in the same transaction as the world, and values are copied both ways.",
    )
    .add("get(key: string): any", "A copy of the value, or nil.", |call| {
        let key = call.name(0)?;
        let stored = call.state().mod_data.get(&call.vm.name, &key).cloned();
        Ok(stored.map(|value| call.host.slot.borrow_mut().unpack_assets(&value)))
    })
    .add(
        "set(key: string, value: any)",
        "Stores strings, numbers, booleans, vectors, Items, Assets and tables of them. Nil deletes.",
        |call| {
            let key = call.name(0)?;
            let value = call.data(1)?;
            let value = without_handles(call, 1, call.state().pack_assets(value))?;
            let replaced = call.state().mod_data.get(&call.vm.name, &key).map_or(0, |old| key.len() + old.bytes());
            if value != Data::Nil {
                make_room(call, key.len() + value.bytes(), replaced)?;
            }
            call.host.slot.borrow_mut().mod_data.set(&call.vm.name, &key, value);
            Ok(())
        },
    )
    .add("delete(key: string)", "Removes a key.", |call| {
        call.name(0).map(|key| call.host.slot.borrow_mut().mod_data.set(&call.vm.name, &key, Data::Nil))
    })
    .add("keys(prefix?: string): string[]", "The keys, or those that start with `prefix`, in order.", |call| {
        let prefix = call.arg::<Option<String>>(0)?.unwrap_or_default();
        Ok(call.state().mod_data.entries(&call.vm.name, &prefix).map(|(key, _)| key.to_owned()).collect::<Vec<_>>())
    });
}

/// An argument that can outlive the world. A handle cannot, since a wipe gives its number to something else.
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
