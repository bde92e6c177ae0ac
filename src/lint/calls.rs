//! Calls of the API: the names that are passed to it, and what it passes to callbacks.

use full_moon::ast::{BinOp, Expression, Field, FunctionArgs, TableConstructor};
use full_moon::tokenizer::TokenReference;

use super::expressions::text_of;
use super::ty::{Ty, class, name_of, options};
use super::walker::{Usage, Walker, word};
use crate::lua::{Class, Member, Style};
use crate::sim::hook::Hook;
use crate::text::did_you_mean;

/// `f "text"` and `f { … }` have one argument each, which is no expression.
#[derive(Clone, Copy)]
enum Argument<'a> {
    Text(&'a TokenReference),
    Table(&'a TableConstructor),
    Other(&'a Expression),
}

/// A parameter, or a member of a table of options.
#[derive(Clone, Copy)]
struct Slot {
    class: &'static str,
    function: &'static str,
    name: &'static str,
    ty: &'static str,
    /// For `hooks.on`: the hook that has been named.
    hook: Option<Hook>,
    /// What is done with the call's result.
    usage: Usage,
}

impl Walker<'_> {
    pub(super) fn call(
        &mut self,
        callee: &Ty,
        arguments: &FunctionArgs,
        has_colon: bool,
        usage: Usage,
    ) -> Ty {
        if let Ty::Function(class, member) = callee
            && class.style == Style::Handle
            && !has_colon
            && let Some(token) = without_handle(arguments)
        {
            self.warn(token, |_| {
                format!("write thing:{}(…), with a colon", member.name)
            });
        }
        if let Ty::Function(class, member) = callee
            && class.style == Style::Global
            && has_colon
            && let Some(token) = first_token(arguments)
        {
            self.warn(token, |_| {
                format!("write {}.{}(…), with a dot", class.name, member.name)
            });
        }
        let arguments = list(arguments);
        // With a dot where a colon is due, or the reverse, the arguments are shifted.
        let (class, member) = match callee {
            Ty::Function(class, member) if has_colon != (class.style == Style::Global) => {
                (class, member)
            }
            _ => {
                for argument in arguments {
                    self.unchecked(argument, Usage::Read);
                }
                return Ty::Unknown;
            }
        };
        let mut parameters = member.params.iter().flatten();
        let mut hook = None;
        for argument in arguments {
            let Some((name, ty)) = parameters.next() else {
                self.unchecked(argument, Usage::Read);
                continue;
            };
            if ty.contains("HookName")
                && let Argument::Text(token) = argument
            {
                hook = self.hook(token);
                continue;
            }
            let slot = Slot {
                class: class.name,
                function: member.name,
                name: name.trim_end_matches('?'),
                ty,
                hook,
                usage,
            };
            self.argument(slot, argument);
        }
        result_of(member)
    }

    /// A call of a function by its bare name.
    pub(super) fn plain_call(&mut self, name: &str, arguments: &FunctionArgs) -> Ty {
        let is_test = matches!(name, "type" | "typeof" | "pcall");
        let usage = if is_test { Usage::Probe } else { Usage::Read };
        let mut first = None;
        for argument in list(arguments) {
            let ty = self.unchecked(argument, usage);
            first.get_or_insert(ty);
        }
        match (name, first) {
            // `assert` gives back its first argument.
            ("assert", Some(checked)) => return checked,
            // Either can make globals that no assignment shows.
            ("rawset" | "setmetatable", Some(Ty::Globals)) => self.facts.has_unknown_globals = true,
            _ => {}
        }
        Ty::Unknown
    }

    /// Checks a string that a value of the type `ty` is compared with, or given as.
    pub(super) fn check_word(&mut self, ty: &Ty, text: &str, token: &TokenReference) {
        match ty {
            Ty::AssetName => self.asset(text, token, ""),
            Ty::Choice(words) if !words.iter().any(|word| word.eq_ignore_ascii_case(text)) => {
                self.warn(token, |_| {
                    let hint = did_you_mean(text, words.iter().copied());
                    format!("{text:?} is not one of {}{hint}", words.join(", "))
                });
            }
            _ => {}
        }
    }

    fn unchecked(&mut self, argument: Argument<'_>, usage: Usage) -> Ty {
        match argument {
            Argument::Text(_) => {}
            Argument::Table(table) => self.table(table),
            Argument::Other(expression) => return self.expression(expression, usage),
        }
        Ty::Unknown
    }

    fn argument(&mut self, slot: Slot, argument: Argument<'_>) {
        let given = match slot.hook {
            Some(hook) => vec![Ty::Event(vec![hook])],
            None => Ty::of_parameters(slot.ty),
        };
        match argument {
            Argument::Text(token) => self.text_argument(slot, token),
            Argument::Table(table) => self.table_argument(slot, table),
            Argument::Other(Expression::Function(function)) => {
                self.function(function.body(), &given)
            }
            Argument::Other(other) => {
                if let Ty::Own(function) = self.expression(other, Usage::Read)
                    && !self.is_reporting
                {
                    // Reading its name has just counted as a use, but this one is the API's.
                    *self.facts.other_uses.entry(function).or_default() -= 1;
                    let known = self
                        .facts
                        .arguments
                        .entry(function)
                        .or_insert(given.clone());
                    let both = std::mem::take(known).into_iter().zip(given);
                    *known = both.map(|(old, new)| old.or(new)).collect();
                }
            }
        }
    }

    fn text_argument(&mut self, slot: Slot, token: &TokenReference) {
        let Some(text) = text_of(token) else {
            return;
        };
        if slot.ty.contains("AssetRef") || slot.ty.contains("ItemRef") {
            // `if assets.item("name") then` is how a mod asks whether the server has one.
            if slot.class == "assets" && slot.usage == Usage::Probe {
                self.facts.probed_assets.insert(text.to_lowercase());
            } else {
                let about = format!("{} {}", slot.name, slot.function).to_lowercase();
                self.asset(&text, token, &about);
            }
        } else if slot.class == "lang" && slot.name == "key" {
            self.translation(&text, token);
        } else {
            self.check_word(&Ty::parse(slot.ty), &text, token);
        }
    }

    fn table_argument(&mut self, slot: Slot, table: &TableConstructor) {
        let element = slot
            .ty
            .rsplit('|')
            .next()
            .and_then(|last| last.strip_suffix("[]"));
        let record = match options(slot.ty)[..] {
            [only] => class(only).filter(|class| class.style == Style::Record),
            _ => None,
        };
        for field in table.fields() {
            match (field, record, element) {
                (Field::NameKey { key, value, .. }, Some(record), _) => {
                    self.option(slot, record, key, value);
                }
                (Field::NoKey(value), _, Some(ty)) => {
                    self.argument(Slot { ty, ..slot }, as_argument(value));
                }
                _ => self.table_field(field),
            }
        }
    }

    fn option(
        &mut self,
        slot: Slot,
        record: &'static Class,
        key: &TokenReference,
        value: &Expression,
    ) {
        let name = word(key);
        let Some(member) = record.members.iter().find(|member| name_of(member) == name) else {
            self.warn(key, |_| {
                let hint = did_you_mean(&name, record.members.iter().map(name_of));
                format!("{} has no member {name:?}{hint}", record.name)
            });
            self.expression(value, Usage::Read);
            return;
        };
        let inner = Slot {
            name: name_of(member),
            ty: member.ty,
            hook: None,
            ..slot
        };
        self.argument(inner, as_argument(value));
    }

    fn hook(&mut self, token: &TokenReference) -> Option<Hook> {
        let name = text_of(token)?;
        let hook = Hook::ALL.iter().find(|hook| hook.info().name == name);
        // With a dot, it is one that some mod fires.
        if hook.is_none() && !name.contains('.') {
            self.warn(token, |_| {
                let hint = did_you_mean(&name, Hook::ALL.iter().map(|hook| hook.info().name));
                format!("unknown hook {name:?}{hint}")
            });
        }
        hook.copied()
    }

    fn translation(&mut self, key: &str, token: &TokenReference) {
        if let Some(translations) = &self.surroundings.translations
            && self.is_reporting
            && !translations.has(key)
        {
            self.warn(token, |_| {
                translations.find(key, &[]).err().unwrap_or_default()
            });
        }
    }
}

/// Where the arguments begin, if the first is plainly no handle, as in `player.tell("x")`.
/// `player.tell(player, "x")` is right.
fn without_handle(arguments: &FunctionArgs) -> Option<&TokenReference> {
    match arguments {
        FunctionArgs::String(token) => Some(token),
        FunctionArgs::Parentheses {
            parentheses,
            arguments,
        } => {
            let is_plain = matches!(
                arguments.iter().next(),
                None | Some(
                    Expression::String(_)
                        | Expression::InterpolatedString(_)
                        | Expression::Number(_)
                        | Expression::BinaryOperator {
                            binop: BinOp::TwoDots(_),
                            ..
                        }
                )
            );
            is_plain.then_some(parentheses.tokens().0)
        }
        _ => None,
    }
}

fn first_token(arguments: &FunctionArgs) -> Option<&TokenReference> {
    match arguments {
        FunctionArgs::String(token) => Some(token),
        FunctionArgs::Parentheses { parentheses, .. } => Some(parentheses.tokens().0),
        FunctionArgs::TableConstructor(table) => Some(table.braces().tokens().0),
        _ => None,
    }
}

fn list(arguments: &FunctionArgs) -> Vec<Argument<'_>> {
    match arguments {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().map(as_argument).collect(),
        FunctionArgs::String(token) => vec![Argument::Text(token)],
        FunctionArgs::TableConstructor(table) => vec![Argument::Table(table)],
        _ => Vec::new(),
    }
}

fn as_argument(expression: &Expression) -> Argument<'_> {
    match expression {
        Expression::String(token) => Argument::Text(token),
        Expression::TableConstructor(table) => Argument::Table(table),
        other => Argument::Other(other),
    }
}

/// The first of the values that a function gives.
fn result_of(function: &Member) -> Ty {
    Ty::parse(function.ty.split(',').next().unwrap_or_default())
}
