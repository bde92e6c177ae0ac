//! Container, and the ways to get and open one.

use super::call::{Call, CallError};
use super::declare::{Api, Class, Style};
use super::items::{GIVE, declare_taking, given, holder, list};
use crate::content::{DEFAULT_SLOTS, MAX_SLOTS};
use crate::services::limits::{MIB, exceeded};
use crate::sim::container::{Container, Holder, check_label};

pub(super) fn declare(api: &mut Api) {
    declare_container(api.class(
        Style::Handle,
        "Container",
        "Slots that hold items: a player's, a storage piece's or a mod's own.",
    ));
    api.alias(
        "Side",
        "Container|\"own\"|\"opened\"",
        "A player's own container, or the one that they have open.",
    );
    api.class(Style::Global, "world", "").add(
        "container(key: string, options?: ContainerOptions): Container",
        "The mod's own container of that key. It is made on first use, and saved with the world.",
        own_container,
    );
    api.class(
        Style::Record,
        "ContainerOptions",
        "What is left out stays as it is.",
    )
    .describe(
        "slots?: integer",
        "From 1 to 400; 12 at first. Items beyond a smaller size stay, and can be taken.",
    )
    .describe(
        "title?: string",
        "What players see above it; the key at first.",
    );
    api.class(Style::Handle, "Player", "")
        .add("container: Container", "Their inventory.", |call| {
            Ok(Holder::Player(call.id()))
        })
        .add(
            "opened: Container?",
            "The container that they have open.",
            |call| Ok(call.state().opened(call.id())),
        )
        .variadic(
            "open(container: Container): boolean, string?, string?",
            "Opens a container for them, from any distance and whatever its lock. \
             It closes when they are 20 m from where they stand now.",
            |call| {
                let container = call.arg(0)?;
                call.verdict(call.act(|world| world.open(call.id(), container))?)
            },
        );
    api.class(Style::Handle, "Barricade", "")
        .add(
            "container: Container?",
            "Nil for a piece that holds nothing.",
            |call| {
                let holder = Holder::Barricade(call.id());
                Ok(call.state().container_exists(holder).then_some(holder))
            },
        )
        .add(
            "locked: boolean?",
            "Whether only its owner and group can use it. Nil for all but storage, doors and \
             signs.",
            |call| Ok(call.state().is_locked(call.id())),
        )
        .writable(|call| {
            let locked = call.arg(0)?;
            if call.state().is_locked(call.id()).is_none() {
                return Err("`locked` cannot be set: this piece has no lock".into());
            }
            call.edit(|state| state.set_locked(call.id(), locked))
        });
}

fn declare_container(class: &mut Class) {
    class
        .add(
            "exists: boolean",
            "False once its piece is gone, or its player offline.",
            |call| Ok(call.state().exists(call.handle())),
        )
        .add(
            "slots: integer",
            "How many stacks it has room for.",
            |call| Ok(call.state().size_of(holder(call))),
        )
        .add("title: string", "What players see above it.", |call| {
            Ok(call.state().title_of(holder(call)).map(str::to_owned))
        })
        .add(
            "barricade: Barricade?",
            "The piece that it is part of.",
            |call| Ok(holder(call).barricade()),
        )
        .add("player: Player?", "Whose inventory it is.", |call| {
            Ok(holder(call).player())
        })
        .add("key: string?", "Its key, if this mod made it.", |call| {
            Ok(own_key(call))
        })
        .add("items(): Item[]", "Everything in it, by slot.", list)
        .add(
            GIVE,
            "Adds as many as fit, and returns how many that was.",
            |call| {
                let stack = given(call, Some(1), 2)?;
                call.edit(|state| stack.count - state.put_in(holder(call), &stack))
            },
        );
    declare_taking(class);
    class.add(
        "remove()",
        "Forgets an empty container that this mod made.",
        |call| {
            if own_key(call).is_none() {
                return Err(
                    "remove: only a container from this mod's world.container can go".into(),
                );
            }
            if call
                .state()
                .slots_of(holder(call))
                .is_some_and(|slots| !slots.is_empty())
            {
                return Err("remove: this container is not empty; take its items first".into());
            }
            call.act(|world| world.remove(call.handle()))
        },
    );
}

fn own_key(call: &Call<'_>) -> Option<String> {
    let state = call.state();
    let row = state.containers.get(call.handle().id()?)?;
    (row.owner == call.vm.name).then(|| row.key.clone())
}

fn own_container(call: &Call<'_>) -> Result<Holder, CallError> {
    let key = call.name(0)?;
    let options = call.options(1, &["slots", "title"])?;
    let size: Option<u16> = options.get("slots")?;
    if size.is_some_and(|size| !(1..=MAX_SLOTS).contains(&size)) {
        return Err(call.bad(1, &format!("field `slots` must be from 1 to {MAX_SLOTS}")));
    }
    let title: Option<String> = options.get("title")?;
    if let Some(title) = &title {
        check_label(title).map_err(|cause| call.bad(1, &format!("field `title` {cause}")))?;
    }

    let known = call.state().find_container(&call.vm.name, &key);
    let old = known.and_then(|id| {
        let state = call.state();
        state
            .containers
            .get(id)
            .map(|row| (row.size, row.title.clone()))
    });
    let (old_size, old_title) = old.unzip();
    let size = size.or(old_size).unwrap_or(DEFAULT_SLOTS);
    let title = title.or(old_title.clone()).unwrap_or_else(|| key.clone());
    // A mere look-up is no spawn and no change, so a mod may repeat it freely.
    if let Some(id) = known
        && old_size == Some(size)
        && old_title.as_ref() == Some(&title)
    {
        return Ok(Holder::Mod(id));
    }
    check_room(call, old_size, size)?;
    let id = call
        .spawning()?
        .edit(|state| state.set_container(&call.vm.name, key, size, title))?;
    Ok(Holder::Mod(id))
}

/// A mod that is over its limit may still shrink a container.
fn check_room(call: &Call<'_>, old_size: Option<u16>, size: u16) -> Result<(), CallError> {
    let limit = call.limits().storage_mib;
    let growth =
        Container::bytes_for(size).saturating_sub(old_size.map_or(0, Container::bytes_for));
    if growth > 0 && call.state().container_bytes(&call.vm.name) + growth > limit as usize * MIB {
        let cause = "container: the mod has too many containers";
        return Err(exceeded(cause, "storage_mib", limit).into());
    }
    Ok(())
}
