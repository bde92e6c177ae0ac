//! `hooks`

use std::cell::Cell;
use std::rc::Rc;

use super::call::{Call, CallError, Options, Raw};
use super::declare::{Api, Style};
use crate::content::{AssetId, ItemId, NodeAssetId, ResourceAssetId};
use crate::lua::dispatch::{Claim, Handler};
use crate::sim::data::Data;
use crate::sim::hook::{Editable, Hook, Shape};
use crate::sim::ids::Handle;
use crate::sim::request::Request;
use crate::text::did_you_mean;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Global, "hooks", "Where a mod steers the game.").add(
        "on(name: HookName, handler: fun(e: any), options?: HookOptions): Registration",
        "Runs `handler` at each event of a hook: by priority, then mod order, then registration.",
        on,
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
    let hook = *Hook::ALL
        .iter()
        .find(|hook| hook.info().name == name)
        .ok_or_else(|| {
            let hint = did_you_mean(&name, Hook::ALL.iter().map(|hook| hook.info().name));
            format!(
                "there is no hook {name:?}{}",
                if hint.is_empty() {
                    "; the reference lists them"
                } else {
                    &hint
                }
            )
        })?;
    let (callback, options) = (
        call.callback(1, &name)?,
        call.options(2, &["priority", "asset", "source"])?,
    );
    let priority = options.get::<f64>("priority")?.unwrap_or(0.0) + 0.0;
    let claim = Rc::new(Claim {
        hook,
        priority,
        assets: assets(call, hook, &options)?,
        sources: sources(call, hook, &options)?,
    });
    call.registering()?;
    let handler = Rc::new(Handler {
        claim,
        receiver: call.vm.receiver(hook, callback)?,
        removed: Cell::new(false),
    });
    let weak = Rc::downgrade(&handler);
    call.vm.registry.borrow_mut().handlers.push(handler);
    if call.vm.is_live() {
        call.host.rewire(&mut call.host.slot.borrow_mut());
    }
    call.undoer(&["remove"], move |vm, host| {
        weak.upgrade().inspect(|handler| handler.removed.set(true));
        vm.registry
            .borrow_mut()
            .handlers
            .retain(|handler| !handler.removed.get());
        if vm.is_live() {
            host.rewire(&mut host.slot.borrow_mut());
        }
    })
}

fn assets(call: &Call<'_>, hook: Hook, options: &Options<'_>) -> Result<Vec<Handle>, CallError> {
    let (state, mut assets) = (call.state(), Vec::new());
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
