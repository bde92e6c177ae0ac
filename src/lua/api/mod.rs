//! The mod API. Each member is declared once, with its signature, description and body; the
//! runtime, the editor definitions and the reference all come from that declaration.

mod access;
mod assets;
mod blueprints;
mod call;
mod cluster;
mod commands;
mod containers;
mod declare;
mod entities;
mod hooks;
mod http;
mod install;
mod items;
mod map;
mod menus;
mod mods;
mod pieces;
mod player;
mod player_actions;
mod queries;
mod scenario;
mod scenery;
mod showing;
mod steering;
mod storage;
#[cfg(test)]
mod tests;
mod text;
mod timers;
mod world;

use std::sync::LazyLock;

pub(super) use self::call::{CallError, raise};
pub(crate) use self::declare::{Api, Class, Member, Style};
pub(super) use self::install::{install, table};

pub(crate) static API: LazyLock<Api> = LazyLock::new(|| {
    let mut api = Api::default();
    for declare in [
        hooks::declare,
        world::declare,
        queries::declare,
        scenery::declare,
        map::declare,
        player::declare,
        player_actions::declare,
        showing::declare,
        menus::declare,
        steering::declare,
        entities::declare,
        pieces::declare,
        items::declare,
        containers::declare,
        assets::declare,
        blueprints::declare,
        storage::declare,
        timers::declare,
        commands::declare,
        access::declare,
        mods::declare,
        text::declare,
        http::declare,
        cluster::declare,
        scenario::declare,
    ] {
        declare(&mut api);
    }
    api.finished()
});
