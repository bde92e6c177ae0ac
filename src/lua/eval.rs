//! Runs an operator's code in a mod's VM, and writes out what it gives.

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{MultiValue, Table, Value};

use super::fault::plain;
use super::host::Host;
use super::registry::Probe;
use super::vm::Vm;
use crate::sim::World;

/// With this ending, the host takes it for a script when it reads an error's place.
const CHUNK: &str = "eval.lua";
const MAX_SHOWN_VALUES: usize = 1_000;
const MAX_SHOWN_ENTRIES: usize = 200;
const MAX_SHOWN_DEPTH: usize = 8;
/// A table that is longer than this gets a line for each entry.
const MAX_LINE_CHARS: usize = 80;

/// Reads tables raw, so that showing a value runs none of the mod's code.
struct Printer<'a> {
    vm: &'a Vm,
    host: &'a Host,
    values_left: usize,
    /// The addresses of the tables around the value being shown.
    open: Vec<usize>,
}

impl Host {
    /// `code` is an expression, or statements. No mod gets a strike for what it causes.
    pub(crate) fn eval(&self, world: &mut World, vm: &Vm, code: &str) -> Result<String, String> {
        let bytecode = compile(code)?;
        let probe = Probe {
            place: format!("{CHUNK}:1"),
            ..Probe::default()
        };
        let work = || {
            let chunk = vm.lua.load(&bytecode).set_mode(ChunkMode::Binary);
            let values: MultiValue = chunk.set_name(format!("@{CHUNK}")).call(())?;
            let mut printer = Printer {
                vm,
                host: self,
                values_left: MAX_SHOWN_VALUES,
                open: Vec::new(),
            };
            let shown = values.iter().take(MAX_SHOWN_ENTRIES);
            Ok(shown.map(|value| printer.show(value)).collect::<Vec<_>>())
        };
        self.excuse_action(world);
        let outcome = self.deeper(|| vm.run(self, world, &probe, work));
        self.pardon_suspects(world);
        match outcome {
            Ok(shown) if shown.is_empty() => Ok("Done.".into()),
            Ok(shown) => Ok(shown.join(", ")),
            Err(failure) => {
                let own_place = format!("{CHUNK}:1: ");
                Err(format!(
                    "Error: {}",
                    failure.message.trim_start_matches(&own_place)
                ))
            }
        }
    }
}

fn compile(code: &str) -> Result<Vec<u8>, String> {
    // Any optimising would read each global once, when the code is loaded.
    let compiler = Compiler::new().set_optimization_level(0);
    let expression = compiler.compile(format!("return {code}"));
    expression
        .or_else(|_| compiler.compile(code))
        .map_err(|error| {
            let cause = plain(&error);
            format!(
                "Error: {}",
                cause.trim_start_matches(':').trim_start_matches("1: ")
            )
        })
}

impl Printer<'_> {
    fn show(&mut self, value: &Value) -> String {
        self.values_left = self.values_left.saturating_sub(1);
        match value {
            Value::Table(table) => self.table(table),
            Value::Function(function) => {
                let info = function.info();
                let file = info.source.as_deref().and_then(|own| own.strip_prefix('@'));
                match file.zip(info.line_defined) {
                    Some((file, line)) => format!("function ({file}:{line})"),
                    None => "function".into(),
                }
            }
            other => match self.vm.data(other, &self.host.settings.limits.get()) {
                Ok(data) => self.host.slot.borrow().show(&data),
                Err(_) => other.type_name().into(),
            },
        }
    }

    fn table(&mut self, table: &Table) -> String {
        let address = table.to_pointer().addr();
        if self.open.contains(&address) {
            return "(a table around this one)".into();
        }
        if self.open.len() >= MAX_SHOWN_DEPTH {
            return "{ … }".into();
        }
        self.open.push(address);
        let mut items = Vec::new();
        let mut fields = Vec::new();
        let mut is_cut = false;
        for (key, value) in table.pairs::<Value, Value>().flatten() {
            if self.values_left == 0 || items.len() + fields.len() == MAX_SHOWN_ENTRIES {
                is_cut = true;
                break;
            }
            if key.as_usize() == Some(items.len() + 1) {
                items.push(self.show(&value));
            } else {
                fields.push(format!("{} = {}", self.key(&key), self.show(&value)));
            }
        }
        self.open.pop();
        fields.sort();
        items.extend(fields);
        if is_cut {
            items.push("…".into());
        }
        braces(&items)
    }

    fn key(&mut self, key: &Value) -> String {
        let shown = self.show(key);
        let name = shown.trim_matches('"');
        let is_name = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if key.is_string() && is_name {
            name.to_owned()
        } else {
            format!("[{shown}]")
        }
    }
}

fn braces(parts: &[String]) -> String {
    if parts.is_empty() {
        return "{}".into();
    }
    let line = format!("{{ {} }}", parts.join(", "));
    if line.chars().count() <= MAX_LINE_CHARS && !line.contains('\n') {
        return line;
    }
    let mut text = "{\n".to_owned();
    for part in parts {
        text += &format!("  {},\n", part.replace('\n', "\n  "));
    }
    text + "}"
}
