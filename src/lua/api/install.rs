//! Puts the declared API into a VM.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, LightUserData, MultiValue, Table, Value};
use rustc_hash::FxHashMap;

use super::API;
use super::call::{Call, CallError};
use super::declare::{Class, Member, Places, Run, Style};
use crate::lua::convert::handle_of;
use crate::lua::host::Host;
use crate::lua::vm::Vm;
use crate::sim::ids::Handle;
use crate::text::did_you_mean;

pub(in crate::lua) fn install(vm: &Rc<Vm>, make_index: &Function) -> mlua::Result<()> {
    for class in API
        .classes
        .iter()
        .filter(|class| class.style == Style::Global)
    {
        vm.lua.globals().raw_set(class.name, table(vm, class)?)?;
    }
    let (methods, made) = (vm.lua.create_table()?, RefCell::new(FxHashMap::default()));
    let shared = methods.clone();
    let read = vm.function(move |vm, host, (this, key): (Value, Value)| {
        let (handle, places, member) = look_up(&this, &key)?;
        if member.params.is_none() {
            return single(&Call {
                vm,
                host,
                member,
                this: Some(usable(host, handle, member)?),
                args: &[],
            });
        }
        if let Some(known) = made.borrow().get(member.name) {
            return Ok(Value::Function(Function::clone(known)));
        }
        let function = method(vm, member, places)?;
        // A name that is a property of another kind, such as `count`, has to come here every time.
        if places
            .iter()
            .flatten()
            .all(|&(class, index)| API.classes[class].members[index].params.is_some())
        {
            shared.raw_set(key, &function)?;
        }
        made.borrow_mut().insert(member.name, function.clone());
        Ok(Value::Function(function))
    })?;
    let write = vm.function(|vm, host, (this, key, value): (Value, Value, Value)| {
        let (handle, _, member) = look_up(&this, &key)?;
        assign(
            &Call {
                vm,
                host,
                member,
                this: Some(usable(host, handle, member)?),
                args: &[value],
            },
            handle.kind.class(),
        )
    })?;
    let describe = vm.function(|_, host, this: Value| {
        Ok(handle_of(&this).map(|handle| host.slot.borrow().describe(handle)))
    })?;
    let index: Function = make_index.call((methods, read))?;
    let meta = vm.lua.create_table_from([
        ("__index", index),
        ("__newindex", write),
        ("__tostring", describe),
    ])?;
    meta.raw_set("__metatable", "handle")?;
    vm.lua.set_type_metatable::<LightUserData>(Some(meta));
    Ok(())
}

/// The table of a global, or of `sim`. A function is made when it is first used, so a new VM costs little.
pub(in crate::lua) fn table(vm: &Rc<Vm>, class: &'static Class) -> mlua::Result<Table> {
    let find = move |key: &Value| {
        let named = |member: &&Member| key.as_string().is_some_and(|key| key == member.name);
        class
            .members
            .iter()
            .find(named)
            .ok_or_else(|| no_member(class.name, key))
    };
    let read = vm.function(move |vm, host, (table, key): (Table, Value)| {
        let member = find(&key)?;
        if member.params.is_none() {
            return single(&Call {
                vm,
                host,
                member,
                this: None,
                args: &[],
            });
        }
        let function = function(vm, class, member, table.to_pointer().addr())?;
        table.set_readonly(false);
        let stored = table.raw_set(key, &function);
        table.set_readonly(true);
        Ok(stored.map(|()| Value::Function(function))?)
    })?;
    let write = vm.function(move |vm, host, (_, key, value): (Value, Value, Value)| {
        assign(
            &Call {
                vm,
                host,
                member: find(&key)?,
                this: None,
                args: &[value],
            },
            class.name,
        )
    })?;
    let (table, meta) = (
        vm.lua.create_table()?,
        vm.lua
            .create_table_from([("__index", read), ("__newindex", write)])?,
    );
    meta.raw_set("__metatable", class.name)?;
    table.set_metatable(Some(meta))?;
    table.set_readonly(true);
    Ok(table)
}

fn function(
    vm: &Rc<Vm>,
    class: &'static Class,
    member: &'static Member,
    table_address: usize,
) -> mlua::Result<Function> {
    bind(vm, member, move |_, first| {
        let has_self = first
            .as_table()
            .is_some_and(|first| first.to_pointer().addr() == table_address);
        match (class.style == Style::Scenario, has_self) {
            (true, false) => Err(format!("write sim:{}(…), with a colon", member.name).into()),
            (false, true) => {
                Err(format!("write {}.{}(…), with a dot", class.name, member.name).into())
            }
            _ => Ok((member, None, has_self.into())),
        }
    })
}

/// One function serves every kind that has a method of this name.
fn method(vm: &Rc<Vm>, any: &'static Member, places: &'static Places) -> mlua::Result<Function> {
    bind(vm, any, move |host, first| {
        let handle =
            handle_of(first).ok_or_else(|| format!("write thing:{}(…), with a colon", any.name))?;
        let place =
            places[handle.kind as usize].map(|(class, index)| &API.classes[class].members[index]);
        let member = place
            .filter(|member| member.params.is_some())
            .ok_or_else(|| unknown(handle.kind.class(), any.name))?;
        Ok((member, Some(usable(host, handle, member)?), 1))
    })
}

/// `resolve` looks at the first argument, and gives the member, its handle and how many arguments that used.
fn bind(
    vm: &Rc<Vm>,
    like: &Member,
    resolve: impl Fn(&Host, &Value) -> Result<(&'static Member, Option<Handle>, usize), CallError>
    + 'static,
) -> mlua::Result<Function> {
    if let Run::Multiple(_) = like.run {
        return vm.function(move |vm, host, args: MultiValue| {
            let args = args.into_vec();
            let (member, this, used) = resolve(host, args.first().unwrap_or(&Value::Nil))?;
            let call = Call {
                vm,
                host,
                member,
                this,
                args: &args[used..],
            };
            if let Run::Multiple(body) = &member.run {
                body(&call)
            } else {
                Ok(vec![single(&call)?].into())
            }
        });
    }
    vm.function(move |vm, host, args: (Value, Value, Value, Value)| {
        let args = <[Value; 4]>::from(args);
        let (member, this, used) = resolve(host, &args[0])?;
        single(&Call {
            vm,
            host,
            member,
            this,
            args: &args[used..],
        })
    })
}

#[inline]
fn single(call: &Call<'_>) -> Result<Value, CallError> {
    match &call.member.run {
        Run::Single(body) => body(call),
        Run::Multiple(body) => Ok(body(call)?.pop_front().unwrap_or_default()),
        Run::Elsewhere => Ok(Value::Nil),
    }
}

fn assign(call: &Call<'_>, class: &str) -> Result<(), CallError> {
    let writable = || {
        let members = API
            .classes
            .iter()
            .filter(|known| known.name == class)
            .flat_map(|class| &class.members);
        let names: Vec<_> = members
            .filter(|member| member.is_writable())
            .map(|member| member.name)
            .collect();
        if names.is_empty() {
            String::new()
        } else {
            format!("; you can set {}", names.join(", "))
        }
    };
    call.member
        .write
        .as_ref()
        .ok_or_else(|| format!("{class}.{} is read-only{}", call.member.name, writable()))?(call)
}

#[inline]
fn look_up(
    this: &Value,
    key: &Value,
) -> Result<(Handle, &'static Places, &'static Member), CallError> {
    let handle = handle_of(this).ok_or("this is not a handle")?;
    let found = key
        .as_string()
        .and_then(|key| API.by_name.get(&*key.as_bytes()))
        .and_then(|places| {
            let (class, index) = places[handle.kind as usize]?;
            Some((handle, places, &API.classes[class].members[index]))
        });
    found.ok_or_else(|| no_member(handle.kind.class(), key))
}

/// Only `id` and `exists` can be asked of a stale handle. An asset can always be read.
#[inline]
fn usable(host: &Host, handle: Handle, member: &Member) -> Result<Handle, CallError> {
    let world = host.slot.borrow();
    if world.exists(handle) || handle.asset().is_some() || matches!(member.name, "id" | "exists") {
        return Ok(handle);
    }
    Err(format!("{}: this {}", member.name, world.stale(handle)).into())
}

#[cold]
fn no_member(class: &str, key: &Value) -> CallError {
    unknown(
        class,
        &key.as_string()
            .map_or_else(|| key.type_name().to_owned(), |key| key.to_string_lossy()),
    )
}

fn unknown(class: &str, name: &str) -> CallError {
    let members = API
        .classes
        .iter()
        .filter(|known| known.name == class)
        .flat_map(|class| &class.members);
    format!(
        "{class} has no member {name:?}{}",
        did_you_mean(name, members.map(|member| member.name))
    )
    .into()
}
