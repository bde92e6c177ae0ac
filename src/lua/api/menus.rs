//! Opening menus, and telling their mods how they have ended.

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use super::showing::may_send;
use crate::lua::host::Host;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::player::Presence;
use crate::sim::screen::{Ending, Menu, MenuEnded, MenuListener, MenuValue};

/// What each line of a menu's copy in chat takes besides its text.
const LINE_BYTES: usize = 64;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Handle, "Player", "")
        .add(
            "menu(menu: Menu, chosen?: fun(answer: MenuAnswer)): boolean",
            "Shows a menu in place of any other. `chosen` is called once, however the menu ends. \
             Returns false, and shows nothing, if they are leaving or `send_kib` is used up.",
            open,
        )
        .add(
            "closeMenu()",
            "Closes their menu, if it is this mod's.",
            |call| {
                call.act(|world| {
                    if world.menu_owner(call.id()) == Some(&call.vm.name) {
                        world.end_menu(call.id(), Ending::Closed);
                    }
                })
            },
        );
    api.class(Style::Record, "Menu", "A question for one player.")
        .describe("title: string", "Its heading.")
        .describe("text?: string", "A paragraph below that.")
        .describe("fields?: MenuField[]", "Up to 16 things to fill in.")
        .describe("options: MenuOption[]", "Up to 100 things to choose from.");
    api.class(Style::Record, "MenuOption", "One choice in a menu.")
        .describe("id: string", "What the callback gets.")
        .describe("label: string", "What the player sees.")
        .describe("detail?: string", "A second line, such as a price.")
        .describe("item?: AssetRef", "An item to show beside it.")
        .describe("disabled?: boolean", "It is shown, and cannot be chosen.");
    api.class(Style::Record, "MenuField", "Something to fill in.")
        .describe("id: string", "Its key in the answer's `values`.")
        .describe("label: string", "What the player sees.")
        .describe(
            "type: \"text\"|\"integer\"|\"toggle\"|\"choice\"",
            "What it takes.",
        )
        .describe(
            "default?: string|integer|boolean",
            "Without one: empty, the allowed number nearest to 0, false, or the first choice.",
        )
        .describe("choices?: string[]", "For a choice: up to 100.")
        .describe("min?: integer", "The least integer, or length of a text.")
        .describe("max?: integer", "The most. A text has at most 500.");
    api.class(Style::Record, "MenuAnswer", "How a menu has ended.")
        .describe("player: Player", "Whose it was.")
        .describe("id?: string", "The chosen option, or nil if none was.")
        .describe(
            "values: table<string, any>",
            "A value that fits for every field, by its id. Empty if no option was chosen.",
        )
        .describe(
            "reason?: \"closed\"|\"replaced\"|\"left\"|\"unloaded\"",
            "Why no option was chosen.",
        );
}

fn open(call: &Call<'_>) -> Result<bool, CallError> {
    call.not_at_top_level()?;
    let player = call.id();
    let mut menu: Menu = call.arg(0)?;
    let callback = if call.raw(1).is_nil() {
        None
    } else {
        Some(call.callback(1, "menu")?)
    };
    let presence = call.state().player(player).map(|player| player.presence);
    // A player who is leaving still exists, so the handle's own check lets them through.
    if presence != Some(Presence::Online) || !may_send(call, Some(player), weight(&menu)) {
        return Ok(false);
    }
    call.act(|world| {
        world.connect_menus(call.host.this.clone());
        menu.serial = world.next_menu_serial();
        if let Some(callback) = callback {
            let menus = &mut call.vm.registry.borrow_mut().menus;
            menus.insert(menu.serial, callback);
        }
        world.open_menu(player, &call.vm.name, menu);
        true
    })
}

/// A menu is sent twice: as data, and as chat.
fn weight(menu: &Menu) -> usize {
    let lines = menu.lines();
    let as_chat: usize = lines.iter().map(|line| LINE_BYTES + line.len()).sum();
    2 * as_chat
}

impl MenuListener for Host {
    /// Runs the menu's callback, if its version of the mod still runs.
    fn menu_ended(&self, world: &mut World, ended: MenuEnded) {
        for vm in self.live().iter() {
            let callback = vm.registry.borrow_mut().menus.remove(&ended.serial);
            if let Some(callback) = callback {
                vm.notify(self, world, &callback, &[answer(ended)]);
                return;
            }
        }
    }
}

fn answer(ended: MenuEnded) -> Data {
    let player = ("player", Data::Handle(ended.player.into()));
    let reason = match ended.ending {
        Ending::Chosen(id, values) => {
            let values = MenuValue::table(&values);
            return Data::record([player, ("id", Data::text(id)), ("values", values)]);
        }
        Ending::Closed => "closed",
        Ending::Replaced => "replaced",
        Ending::Left => "left",
        Ending::Unloaded => "unloaded",
    };
    let values = ("values", Data::List(Vec::new()));
    Data::record([player, values, ("reason", Data::text(reason))])
}
