//! `commands`

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::Value;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::lua::commands::{self, Args, Command, MAX_NAME_WORDS, Param, Run};
use crate::lua::host::Host;
use crate::lua::registry::Callback;
use crate::lua::report::Level;
use crate::lua::vm::Vm;
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::hook::Editable;
use crate::sim::ids::PlayerId;
use crate::text::did_you_mean;

const MAX_NAME_CHARS: usize = 32;
/// A command's options, and its replies to the console, are at most this large.
const MAX_OPTIONS_BYTES: usize = 16 * 1024;
const MAX_OUTPUT_BYTES: usize = 256 * 1024;

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Global,
        "commands",
        "One registry serves chat (after a `/`), the console and RCON.",
    )
    .add(
        "add(name: string, options: CommandOptions, run: fun(ctx: CommandContext))",
        "Adds a command, or with a name like `clan invite` a subcommand. If the name is taken, \
         that is reported, and this one is reached as `mod:name`.",
        add,
    );
    api.class(
        Style::Record,
        "CommandOptions",
        "What `help` shows, and what is checked before a command runs.",
    )
    .describe("description?: string", "One line.")
    .describe(
        "permission?: string",
        "What a player needs. Without one, everybody may.",
    )
    .describe(
        "aliases?: string[]",
        "Other names, each in full: `clan inv` or `ci`.",
    )
    .describe(
        "args?: CommandArg[]",
        "Without these, `ctx.args` is the list of words.",
    )
    .describe(
        "cooldown?: number",
        "Seconds between one player's uses. It survives reloads and restarts.",
    );
    api.class(Style::Record, "CommandArg", "One typed argument.")
        .describe("name: string", "Its key in `ctx.args`.")
        .describe(
            "type?: \"word\"|\"text\"|\"number\"|\"integer\"|\"duration\"|\"player\"|\"account\"|\
             \"item\"|\"resource\"|\"node\"",
            "The default is `word`, which quotes may extend. `text` is the rest of the line. \
             `account` gives the id of a player, online or not, and `duration` seconds.",
        )
        .describe("optional?: boolean", "Whether it may be left out.");
    api.class(Style::Record, "CommandContext", "One use of a command.")
        .describe(
            "player?: Player",
            "Who ran it; nil for the console and RCON.",
        )
        .describe(
            "args: table<string|integer, any>",
            "The arguments, by name and by position.",
        )
        .describe("reply(text: string)", "Answers whoever ran it.")
        .describe(
            "refuse(text: string)",
            "Answers, and does not start the cooldown.",
        );
}

/// In lower case, with single spaces.
fn checked(name: String) -> Result<String, String> {
    let name = name.to_lowercase();
    let words: Vec<&str> = name.split_whitespace().collect();
    let is_allowed = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let is_sound =
        |word: &&str| word.chars().count() <= MAX_NAME_CHARS && word.chars().all(is_allowed);
    if (1..=MAX_NAME_WORDS).contains(&words.len()) && words.iter().all(is_sound) {
        return Ok(words.join(" "));
    }
    Err(format!(
        "add: a command's name has 1 to {MAX_NAME_CHARS} letters, digits, dots, dashes or \
         underscores, and no slash; a subcommand's has up to {MAX_NAME_WORDS} such words"
    ))
}

fn add(call: &Call<'_>) -> Result<(), CallError> {
    let name = checked(call.arg(0)?)?;
    let known = ["description", "permission", "aliases", "args", "cooldown"];
    let options = call.options(1, &known)?;
    if options.data.bytes() > MAX_OPTIONS_BYTES {
        return Err(call.bad(1, "is larger than 16 KiB"));
    }
    let params: Option<Vec<Param>> = options.get("args")?;
    Param::check_order(params.as_deref().unwrap_or_default())
        .map_err(|cause| call.bad(1, &cause))?;
    call.registering()?;
    let callback = call.callback(2, &format!("command {name}"))?;
    let command = Rc::new(Command {
        aliases: options
            .get::<Vec<String>>("aliases")?
            .unwrap_or_default()
            .into_iter()
            .map(checked)
            .collect::<Result<_, _>>()?,
        description: options.get("description")?.unwrap_or_default(),
        permission: options.get("permission")?,
        cooldown: options.get("cooldown")?.unwrap_or(0.0),
        params,
        ..Command::new(name, Run::Mod(Rc::downgrade(call.vm), callback))
    });
    call.vm.registry.borrow_mut().commands.push(command.clone());
    // A mod that is still loading has its clashes reported when it is activated.
    if call.vm.is_live() {
        call.host.with_world(|world| {
            commands::report_clashes(call.host, world, call.vm, Some(&command))
        });
    }
    Ok(())
}

impl Vm {
    /// Runs a mod's command. Returns what it replied to the console, and whether it went through.
    pub(crate) fn run_command(
        self: &Rc<Self>,
        host: &Host,
        world: &mut World,
        callback: &Callback,
        player: Option<PlayerId>,
        args: Args,
    ) -> (String, bool) {
        // The command may wait or keep `ctx`, so these can outlive this call.
        let output = Rc::new(RefCell::new(Some(String::new())));
        let refused = Rc::new(Cell::new(false));
        let answer = |refuses: bool| {
            let output = output.clone();
            let refused = refused.clone();
            self.function(move |vm, host, (ctx, text): (Value, Value)| {
                ctx.as_table()
                    .ok_or("write ctx:reply(text), with a colon")?;
                let world = &mut *host.slot.borrow_mut();
                let text = match vm.data(&text, &host.settings.limits.get()) {
                    Ok(number @ Data::Number(_)) => number.to_string(),
                    data => data
                        .and_then(|data| String::from_data(&data, world))
                        .map_err(|cause| format!("reply: `text` {cause}"))?,
                };
                refused.set(refused.get() || refuses);
                match (player, &mut *output.borrow_mut()) {
                    (Some(player), _) => {
                        host.start_sending(world);
                        world.tell(player, &text);
                        host.end_sending(vm, world);
                    }
                    (None, Some(output)) if output.len() < MAX_OUTPUT_BYTES => {
                        output.extend([&text, "\n"])
                    }
                    // The console has had its answer, so a late reply goes to the log.
                    (None, _) => host.log_from(world, vm, Level::Info, &text),
                }
                Ok(())
            })
        };
        let names = args.names();
        let undeclared = move |vm: &Rc<Vm>, host: &Host, (_, key): (Value, Value)| {
            let key = key.as_string().map(|key| key.to_string_lossy());
            if let Some(key) = key.filter(|key| !names.contains(key)) {
                host.warn_of_slip(&host.slot.borrow(), vm, &format!("ctx.args.{key}"), || {
                    format!(
                        "is not among the command's `args`, so it is always nil{}",
                        did_you_mean(&key, &names)
                    )
                });
            }
            Ok(Value::Nil)
        };
        let outcome = host.deeper(|| {
            self.run(host, world, &callback.probe, || {
                let ctx = self.table(
                    &Data::record([(
                        "player",
                        player.map_or(Data::Nil, |id| Data::Handle(id.into())),
                    )]),
                    false,
                )?;
                let args = self.table(&args.into_data(), false)?;
                args.set_metatable(Some(
                    self.lua
                        .create_table_from([("__index", self.function(undeclared)?)])?,
                ))?;
                ctx.raw_set("args", args)?;
                ctx.raw_set("reply", answer(false)?)?;
                ctx.raw_set("refuse", answer(true)?)?;
                self.start(&callback.function, ctx)
            })
        });
        // This leaves `None`, by which a later `reply` knows that it is late.
        let mut output = output.take().unwrap_or_default();
        let went_through = outcome.is_ok() && !refused.get();
        if let Err(failure) = outcome {
            // The mod's files and lines are for the operator's eyes only.
            output.push_str(&if player.is_some() {
                "The command failed.".to_owned()
            } else {
                format!("The command failed: {}", failure.message)
            });
            host.fault(world, self, &callback.probe.label, failure);
        }
        (output, went_through)
    }
}
