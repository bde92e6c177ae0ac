//! Puts the declared API into a VM, as general functions with the shortcuts in front of them.

mod shortcuts;

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Function, LightUserData, MultiValue, Table, Value};
use rustc_hash::FxHashMap;

use self::shortcuts::{GlobalFunction, GlobalProperty, HandleMethod, HandleProperty, detail_of};
use super::API;
use super::call::{Args, Call, CallError};
use super::declare::{Class, Member, Places, Run, Style};
use crate::lua::binding::{Reply, Shortcut};
use crate::lua::convert::handle_of;
use crate::lua::host::Host;
use crate::lua::vm::Vm;
use crate::sim::ids::Handle;
use crate::text::did_you_mean;

/// `make_index` is the prelude's, and makes an `__index` that remembers methods.
pub(in crate::lua) fn install(vm: &Rc<Vm>, make_index: &Function) -> mlua::Result<()> {
    for class in &API.classes {
        if class.style == Style::Global {
            vm.lua.globals().raw_set(class.name, table(vm, class)?)?;
        }
    }
    let methods = vm.lua.create_table()?;
    let read = handle_reader(vm, methods.clone())?;
    let index: Function = make_index.call((methods, read))?;
    let write = vm.function(|vm, host, (this, key, value): (Value, Value, Value)| {
        let (handle, _, member) = look_up(&this, &key)?;
        usable(host, handle, member)?;
        let value = [value];
        let call = general_call(vm, host, member, Some(handle), &value);
        assign(&call, handle.kind.class())
    })?;
    let describe = vm.function(|_, host, this: Value| {
        Ok(handle_of(&this).map(|handle| host.slot.borrow().describe(handle)))
    })?;

    // Luau finds a key quickest if it went in first, and the table has not grown since.
    let meta = vm.lua.create_table_with_capacity(0, 8)?;
    let read_property = with_shortcut::<HandleProperty>(vm, index.clone(), 0)?;
    meta.raw_set("__index", read_property)?;
    if vm.takes_shortcuts {
        meta.raw_set("__namecall", vm.binding.shortcut::<HandleMethod>(index, 0)?)?;
    }
    meta.raw_set("__newindex", write)?;
    meta.raw_set("__tostring", describe)?;
    meta.raw_set("__metatable", "handle")?;
    vm.lua.set_type_metatable::<LightUserData>(Some(meta));
    Ok(())
}

/// The table of a global, or of `sim`. A function is made when it is first used, so a new VM costs
/// little.
pub(in crate::lua) fn table(vm: &Rc<Vm>, class: &'static Class) -> mlua::Result<Table> {
    let read = vm.function(move |vm, host, (table, key): (Table, Value)| {
        let member = member_of(class, &key)?;
        if member.params.is_none() {
            return single(&general_call(vm, host, member, None, &[]));
        }
        let function = function(vm, class, member, table.to_pointer().addr())?;
        // Kept in the table, so that its next use does not come through `__index`.
        table.set_readonly(false);
        let stored = table.raw_set(key, &function);
        table.set_readonly(true);
        stored?;
        Ok(Value::Function(function))
    })?;
    let write = vm.function(move |vm, host, (_, key, value): (Value, Value, Value)| {
        let value = [value];
        let call = general_call(vm, host, member_of(class, &key)?, None, &value);
        assign(&call, class.name)
    })?;
    let is_it = |other: &Class| std::ptr::eq(other, class);
    let place = API.classes.iter().position(is_it).expect("it is declared");

    let meta = vm.lua.create_table()?;
    meta.raw_set("__index", with_shortcut::<GlobalProperty>(vm, read, place)?)?;
    meta.raw_set("__newindex", write)?;
    meta.raw_set("__metatable", class.name)?;
    let table = vm.lua.create_table()?;
    table.set_metatable(Some(meta))?;
    table.set_readonly(true);
    Ok(table)
}

/// Only `id` and `exists` can be asked of a stale handle. An asset can always be read.
#[inline]
fn usable(host: &Host, handle: Handle, member: &Member) -> Result<(), CallError> {
    let world = host.slot.borrow();
    if handle.asset().is_some() || world.exists(handle) || matches!(member.name, "id" | "exists") {
        return Ok(());
    }
    Err(format!("{}: this {}", member.name, world.stale(handle)).into())
}

fn with_shortcut<S: Shortcut>(vm: &Vm, general: Function, detail: usize) -> mlua::Result<Function> {
    match vm.takes_shortcuts {
        true => vm.binding.shortcut::<S>(general, detail),
        false => Ok(general),
    }
}

/// Gives a handle's property or method. `methods` is where the `__index` looks first.
fn handle_reader(vm: &Rc<Vm>, methods: Table) -> mlua::Result<Function> {
    let made = RefCell::new(FxHashMap::default());
    vm.function(move |vm, host, (this, key): (Value, Value)| {
        let (handle, places, member) = look_up(&this, &key)?;
        if member.params.is_none() {
            usable(host, handle, member)?;
            return single(&general_call(vm, host, member, Some(handle), &[]));
        }
        if let Some(known) = made.borrow().get(member.name) {
            return Ok(Value::Function(Function::clone(known)));
        }
        let function = method(vm, member.name, places)?;
        // A name that is a property of another kind, such as `count`, has to come here every time.
        let mut namesakes = places.iter().flatten().map(member_at);
        if namesakes.all(|member| member.params.is_some()) {
            methods.raw_set(key, &function)?;
        }
        made.borrow_mut().insert(member.name, function.clone());
        Ok(Value::Function(function))
    })
}

fn function(
    vm: &Rc<Vm>,
    class: &'static Class,
    member: &'static Member,
    table_address: usize,
) -> mlua::Result<Function> {
    let is_method = class.style == Style::Scenario;
    let general = vm.function(move |vm, host, arguments: MultiValue| {
        let arguments = arguments.into_vec();
        let first = arguments.first().and_then(Value::as_table);
        // A call with a colon passes the table itself first.
        let has_self = first.is_some_and(|first| first.to_pointer().addr() == table_address);
        let name = member.name;
        match (is_method, has_self) {
            (true, false) => Err(format!("write sim:{name}(…), with a colon").into()),
            (false, true) => Err(format!("write {}.{name}(…), with a dot", class.name).into()),
            _ => {
                let arguments = &arguments[has_self.into()..];
                invoke(&general_call(vm, host, member, None, arguments))
            }
        }
    })?;
    if is_method || !matches!(member.run, Run::Single(_)) {
        return Ok(general);
    }
    with_shortcut::<GlobalFunction>(vm, general, detail_of(member))
}

/// One function serves every kind that has a method of this name.
fn method(vm: &Rc<Vm>, name: &'static str, places: &'static Places) -> mlua::Result<Function> {
    vm.function(move |vm, host, arguments: MultiValue| {
        let arguments = arguments.into_vec();
        let Some(handle) = arguments.first().and_then(handle_of) else {
            return Err(format!("write thing:{name}(…), with a colon").into());
        };
        let member = places[handle.kind as usize].as_ref().map(member_at);
        let Some(member) = member.filter(|member| member.params.is_some()) else {
            return Err(unknown(handle.kind.class(), name));
        };
        usable(host, handle, member)?;
        invoke(&general_call(
            vm,
            host,
            member,
            Some(handle),
            &arguments[1..],
        ))
    })
}

fn general_call<'a>(
    vm: &'a Rc<Vm>,
    host: &'a Host,
    member: &'static Member,
    this: Option<Handle>,
    arguments: &'a [Value],
) -> Call<'a> {
    Call {
        vm,
        host,
        member,
        this,
        args: Args::Lua(arguments),
    }
}

fn invoke(call: &Call<'_>) -> Result<MultiValue, CallError> {
    let member = call.member;
    call.vm
        .check_extra_arguments(call.host, member.name, member.max_arguments, &call.args)?;
    match &member.run {
        Run::Multiple(body) => body(call),
        _ => Ok(vec![single(call)?].into()),
    }
}

/// The value of a property, or of a function that gives just one.
fn single(call: &Call<'_>) -> Result<Value, CallError> {
    let reply = match &call.member.run {
        Run::Single(body) => body(call)?,
        Run::Read(reading) => {
            let state = call.state();
            let stale = || format!("this {}", state.stale(call.handle()));
            let seen = reading(&state, call.handle()).ok_or_else(stale)?;
            Reply::Data(seen.into_data())
        }
        Run::Multiple(_) | Run::Elsewhere => return Ok(Value::Nil),
    };
    match reply {
        Reply::Data(data) => Ok(call.vm.value(&data)?),
        Reply::Lua(value) => Ok(value),
    }
}

fn assign(call: &Call<'_>, class: &str) -> Result<(), CallError> {
    if let Some(write) = &call.member.write {
        return write(call);
    }
    let writable = members_of(class).filter(|member| member.is_writable());
    let writable: Vec<_> = writable.map(|member| member.name).collect();
    let mut message = format!("{class}.{} is read-only", call.member.name);
    if !writable.is_empty() {
        message += &format!("; you can set {}", writable.join(", "));
    }
    Err(message.into())
}

fn look_up(
    this: &Value,
    key: &Value,
) -> Result<(Handle, &'static Places, &'static Member), CallError> {
    let handle = handle_of(this).ok_or("this is not a handle")?;
    if let Some(key) = key.as_string()
        && let Some(places) = API.by_name.get(&*key.as_bytes())
        && let Some(place) = &places[handle.kind as usize]
    {
        return Ok((handle, places, member_at(place)));
    }
    Err(no_member(handle.kind.class(), key))
}

fn member_at(&(class, index): &(usize, usize)) -> &'static Member {
    &API.classes[class].members[index]
}

fn member_of(class: &'static Class, key: &Value) -> Result<&'static Member, CallError> {
    let is_named = |member: &&Member| key.as_string().is_some_and(|key| key == member.name);
    let member = class.members.iter().find(is_named);
    member.ok_or_else(|| no_member(class.name, key))
}

fn members_of(class: &str) -> impl Iterator<Item = &'static Member> {
    let classes = API.classes.iter().filter(move |known| known.name == class);
    classes.flat_map(|class| &class.members)
}

#[cold]
fn no_member(class: &str, key: &Value) -> CallError {
    match key.as_string() {
        Some(name) => unknown(class, &name.to_string_lossy()),
        None => unknown(class, key.type_name()),
    }
}

fn unknown(class: &str, name: &str) -> CallError {
    let hint = did_you_mean(name, members_of(class).map(|member| member.name));
    format!("{class} has no member {name:?}{hint}").into()
}
