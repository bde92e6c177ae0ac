//! `hooks`

use std::cell::Cell;
use std::rc::Rc;

use mlua::MultiValue;

use super::call::{Call, CallError, Options, Raw};
use super::declare::{Api, Style};
use crate::content::{AssetId, ItemId, NodeAssetId, ResourceAssetId};
use crate::lua::event::OwnEvent;
use crate::lua::routes::{Claim, Handler, Topic};
use crate::sim::data::Data;
use crate::sim::hook::{Editable, Hook, Shape};
use crate::sim::ids::Handle;
use crate::sim::request::Request;
use crate::text::did_you_mean;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Global, "hooks", "Where a mod steers the game.")
        .add(
            "on(name: HookName|string, handler: fun(e: any), options?: HookOptions): Registration",
            "Runs `handler` at each event of a hook: by priority, then mod order, then \
             registration. A name with a dot is a mod's own hook.",
            on,
        )
        .variadic(
            "fire(name: string, fields?: table<string, any>): table<string, any>?, string?",
            "Fires a hook of the mod's own, such as `shop.purchase`. Returns a copy of the fields \
             as the handlers have left them, or nil and the reason if one cancels.",
            fire,
        );
    api.class(
        Style::Record,
        "HookOptions",
        "The filters are tested before Lua is entered, so other events cost the mod nothing.",
    )
    .describe("priority?: number", "Higher runs first. The default is 0.")
    .describe(
        "asset?: AssetRef|AssetRef[]",
        "Only events about these assets.",
    )
    .describe(
        "source?: string|string[]",
        "Only events whose `source`, `origin` or `action` is one of these.",
    );
    api.class(
        Style::Record,
        "Registration",
        "A handler that has been added.",
    )
    .describe("remove()", "Stops it from being called.");
}

fn on(call: &Call<'_>) -> Result<Raw, CallError> {
    let name: String = call.arg(0)?;
    let topic = topic(call, &name)?;
    let callback = call.callback(1, &name)?;
    let known: &[&str] = match topic {
        Topic::Rules(_) => &["priority", "asset", "source"],
        Topic::Own(_) => &["priority"],
    };
    let options = call.options(2, known)?;
    let mut claim = Claim {
        topic,
        // Adding zero makes -0 sort as 0.
        priority: options.get::<f64>("priority")?.unwrap_or(0.0) + 0.0,
        assets: Vec::new(),
        sources: Vec::new(),
    };
    call.registering()?;
    let receiver = match claim.topic {
        Topic::Rules(hook) => {
            claim.assets = assets(call, hook, &options)?;
            claim.sources = sources(call, hook, &options)?;
            call.vm.receiver(hook, callback)?
        }
        Topic::Own(_) => call.vm.own_receiver(callback)?,
    };
    let handler = Rc::new(Handler {
        claim: Rc::new(claim),
        receiver,
        removed: Cell::new(false),
    });
    // The undoer lives in Lua, and must not keep a removed handler's function alive.
    let weak = Rc::downgrade(&handler);
    call.vm.registry.borrow_mut().handlers.push(handler);
    // A mod that is still loading is wired in when it is activated.
    if call.vm.is_live() {
        call.host.rewire(&mut call.host.slot.borrow_mut());
    }
    call.undoer(&["remove"], move |vm, host| {
        if let Some(handler) = weak.upgrade() {
            // A dispatch that is under way still holds the handler, and must skip it.
            handler.removed.set(true);
        }
        vm.registry
            .borrow_mut()
            .handlers
            .retain(|handler| !handler.removed.get());
        if vm.is_live() {
            host.rewire(&mut host.slot.borrow_mut());
        }
    })
}

fn fire(call: &Call<'_>) -> Result<MultiValue, CallError> {
    let name = own_name(call, &call.arg::<String>(0)?)?;
    let mut event = OwnEvent::new(name, call.data(1)?).map_err(|cause| call.bad(1, &cause))?;
    match call.act(|world| call.host.fire_own(world, &mut event))? {
        Ok(()) => call.values(&[event.into_data()]),
        Err(cancelled) => {
            let reason = cancelled.reason.unwrap_or("That is not allowed.".into());
            call.values(&[Data::Nil, Data::text(reason)])
        }
    }
}

fn topic(call: &Call<'_>, name: &str) -> Result<Topic, CallError> {
    if name.contains('.') {
        return own_name(call, name).map(Topic::Own);
    }
    if let Some(&hook) = Hook::ALL.iter().find(|hook| hook.info().name == name) {
        return Ok(Topic::Rules(hook));
    }
    let mut hint = did_you_mean(name, Hook::ALL.iter().map(|hook| hook.info().name));
    if hint.is_empty() {
        hint = "; the reference lists them".into();
    }
    Err(format!("there is no hook {name:?}{hint}").into())
}

fn own_name(call: &Call<'_>, name: &str) -> Result<Rc<str>, CallError> {
    const MAX_BYTES: usize = 64;
    let is_plain = |c: char| c.is_alphanumeric() || "_-".contains(c);
    let is_word = |word: &str| !word.is_empty() && word.chars().all(is_plain);
    if name.len() <= MAX_BYTES && name.contains('.') && name.split('.').all(is_word) {
        return Ok(name.into());
    }
    let wanted =
        format!("must be words joined by a dot, such as \"shop.purchase\", in {MAX_BYTES} bytes");
    Err(call.bad(0, &wanted))
}

fn assets(call: &Call<'_>, hook: Hook, options: &Options<'_>) -> Result<Vec<Handle>, CallError> {
    let state = call.state();
    let mut assets = Vec::new();
    for wanted in options.list("asset") {
        let field = hook.asset_field().ok_or_else(|| {
            format!(
                "{} is about no asset, so it cannot filter on one",
                hook.info().name
            )
        })?;
        let item = || ItemId::from_data(wanted, &state).map(AssetId::from);
        let resource = || ResourceAssetId::from_data(wanted, &state).map(AssetId::from);
        let node = || NodeAssetId::from_data(wanted, &state).map(AssetId::from);
        let found = match hook.info().fields[field].ty.name {
            _ if hook == Hook::RewardsRequested => vec![resource(), node(), item()],
            "Resource" => vec![resource()],
            "Node" => vec![node()],
            _ => vec![item()],
        };
        // A name need only be one of the kinds that the hook can be about.
        if let Some(Err(cause)) = found.first().filter(|_| found.iter().all(Result::is_err)) {
            return Err(call.bad(2, &format!("field `asset` {cause}")));
        }
        assets.extend(found.into_iter().flatten().map(Handle::from));
    }
    assets.sort_unstable();
    assets.dedup();
    Ok(assets)
}

fn sources(call: &Call<'_>, hook: Hook, options: &Options<'_>) -> Result<Vec<String>, CallError> {
    const MAX_SOURCES: usize = 32;
    const MAX_SOURCE_BYTES: usize = 256;
    let read = |wanted: &Data| {
        let field = hook
            .source_field()
            .ok_or_else(|| format!("{} has no source or origin to filter on", hook.info().name))?;
        let info = &hook.info().fields[field];
        let actions: Vec<_> = Request::FORMS.iter().map(|form| form.name).collect();
        let known = match info.ty.shape {
            Shape::Choice(words) => Some(words),
            _ if info.name == "action" => Some(&actions[..]),
            _ => None,
        };
        match (wanted.as_str(), known) {
            (Some(word), Some(words)) if !words.contains(&word) => Err(call.bad(
                2,
                &format!(
                    "field `source` {}",
                    wanted.mismatch(&format!("one of {}", words.join(", ")))
                ),
            )),
            (Some(word), _) if word.len() <= MAX_SOURCE_BYTES => Ok(word.to_owned()),
            _ => Err(call.bad(
                2,
                &format!("field `source` {}", wanted.mismatch("a short string")),
            )),
        }
    };
    match options.list("source") {
        list if list.len() > MAX_SOURCES => {
            Err(call.bad(2, &format!("field `source` lists more than {MAX_SOURCES}")))
        }
        list => list.iter().map(read).collect(),
    }
}
