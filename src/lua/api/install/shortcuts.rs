//! The API's common cases: reading a property, and calling a function with small arguments.
//!
//! They run the same declared bodies as the general functions of `install`.

use std::rc::Rc;
use std::sync::LazyLock;

use super::{member_at, usable};
use crate::lua::api::API;
use crate::lua::api::call::{Args, Call};
use crate::lua::api::declare::{Member, Run};
use crate::lua::binding::{Argument, Attempt, Frame, Seen, Shortcut};
use crate::lua::event::Loan;
use crate::lua::host::Host;
use crate::lua::names::Name;
use crate::lua::vm::Vm;
use crate::sim::data::Data;
use crate::sim::ids::{Handle, Kind};
use crate::sim::state::State;

const MAX_ARGUMENTS: usize = 4;

/// By name, then by kind of handle.
static HANDLE_MEMBERS: LazyLock<Vec<[Option<&'static Member>; Kind::ALL.len()]>> =
    LazyLock::new(|| {
        let members = |name: Name| match API.by_name.get(name.text().as_bytes()) {
            Some(places) => places.map(|place| place.as_ref().map(member_at)),
            None => [None; Kind::ALL.len()],
        };
        Name::all().map(members).collect()
    });

/// Every class's members in one list. A shortcut's detail is a place in it.
static ALL_MEMBERS: LazyLock<Vec<&'static Member>> = LazyLock::new(|| {
    let members = API.classes.iter().flat_map(|class| &class.members);
    members.collect()
});

/// `player.health`
pub(super) struct HandleProperty;

/// `player:can("build")`
pub(super) struct HandleMethod;

/// `world.time`. The detail is the class's place in the API.
pub(super) struct GlobalProperty;

/// `storage.get("key")`. The detail is from [`detail_of`].
pub(super) struct GlobalFunction;

pub(super) fn detail_of(member: &Member) -> usize {
    let is_it = |other: &&Member| std::ptr::eq(*other, member);
    ALL_MEMBERS.iter().position(is_it).expect("it is declared")
}

impl Shortcut for HandleProperty {
    const CAN_GLANCE: bool = true;

    #[inline(always)]
    fn glance<'a>(state: &'a State, _: Option<&Loan<'_>>, frame: &Frame<'_>) -> Option<Seen<'a>> {
        let (handle, member) = handle_member(frame, frame.key())?;
        match &member.run {
            Run::Read(reading) => reading(state, handle),
            _ => None,
        }
    }

    #[inline]
    fn attempt(vm: &Rc<Vm>, host: &Host, frame: &Frame<'_>) -> Attempt {
        match handle_member(frame, frame.key()) {
            Some((handle, member)) if member.params.is_none() => {
                run(vm, host, member, Some(handle), &[])
            }
            _ => Ok(None),
        }
    }
}

impl Shortcut for HandleMethod {
    const IS_NAMECALL: bool = true;

    #[inline]
    fn attempt(vm: &Rc<Vm>, host: &Host, frame: &Frame<'_>) -> Attempt {
        let Some((handle, member)) = handle_member(frame, frame.method()) else {
            return Ok(None);
        };
        if member.params.is_none() {
            let name = member.name;
            let class = handle.kind.class();
            let cause = format!("{class}.{name} is a property; write thing.{name}, without a call");
            return Err(cause.into());
        }
        call(vm, host, frame, member, Some(handle))
    }
}

impl Shortcut for GlobalProperty {
    #[inline]
    fn attempt(vm: &Rc<Vm>, host: &Host, frame: &Frame<'_>) -> Attempt {
        let Some(name) = frame.key().map(Name::text) else {
            return Ok(None);
        };
        let mut members = API.classes[frame.detail()].members.iter();
        match members.find(|member| member.params.is_none() && member.name == name) {
            Some(member) => run(vm, host, member, None, &[]),
            None => Ok(None),
        }
    }
}

impl Shortcut for GlobalFunction {
    #[inline]
    fn attempt(vm: &Rc<Vm>, host: &Host, frame: &Frame<'_>) -> Attempt {
        call(vm, host, frame, ALL_MEMBERS[frame.detail()], None)
    }
}

#[inline(always)]
fn handle_member(frame: &Frame<'_>, name: Option<Name>) -> Option<(Handle, &'static Member)> {
    let handle = frame.handle()?;
    let member = HANDLE_MEMBERS[name?.index()][handle.kind as usize]?;
    Some((handle, member))
}

#[inline(always)]
fn call(
    vm: &Rc<Vm>,
    host: &Host,
    frame: &Frame<'_>,
    member: &'static Member,
    this: Option<Handle>,
) -> Attempt {
    // A method's first place holds its handle.
    let first = if this.is_some() { 2 } else { 1 };
    let count = frame.argument_count() + 1 - first;
    // Extra arguments are reported by the general function.
    let fits = count <= MAX_ARGUMENTS.min(member.max_arguments);
    if !fits || !matches!(member.run, Run::Single(_)) || !frame.is_known_to(&vm.binding) {
        return Ok(None);
    }
    let mut arguments = [const { Argument::Data(Data::Nil) }; MAX_ARGUMENTS];
    for (argument, place) in arguments[..count].iter_mut().zip(first..) {
        match frame.argument(place) {
            Some(small) => *argument = small,
            None => return Ok(None),
        }
    }
    run(vm, host, member, this, &arguments[..count])
}

#[inline(always)]
fn run(
    vm: &Rc<Vm>,
    host: &Host,
    member: &'static Member,
    this: Option<Handle>,
    arguments: &[Argument<'_>],
) -> Attempt {
    // A `Read` gets here when its glance found nothing, and the general function words the error.
    let Run::Single(body) = &member.run else {
        return Ok(None);
    };
    if let Some(handle) = this {
        usable(host, handle, member)?;
    }
    let call = Call {
        vm,
        host,
        member,
        this,
        args: Args::small(vm, arguments),
    };
    body(&call).map(Some)
}
