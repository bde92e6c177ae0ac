//! The types that an author has given to parameters, in LuaLS comments or in Luau's own syntax.

use super::ty::{Ty, class};
use super::walker::Walker;
use crate::lua::Style;
use crate::sim::hook::Hook;

/// How far above a function its comments are read, and how far along each.
const MAX_LINES: usize = 30;
const MAX_LINE_BYTES: usize = 300;

pub(super) fn declared_types(lines: &[&str]) -> Vec<String> {
    let mut names = Vec::new();
    for line in lines {
        let line = line.trim_start().trim_start_matches("export ");
        let starts = ["---@class ", "---@alias ", "type "];
        if let Some(rest) = starts.iter().find_map(|start| line.strip_prefix(start)) {
            let rest = rest.trim_start_matches("(exact)").trim_start();
            names.push(rest.chars().take_while(|c| c.is_alphanumeric()).collect());
        }
    }
    names
}

impl Walker<'_> {
    /// From `---@param name Type`, above the function that starts on `line`.
    pub(super) fn commented_type(&self, line: usize, name: &str) -> Option<Ty> {
        let above = self.lines.get(..line.checked_sub(1)?)?;
        for comment in above.iter().rev().take(MAX_LINES) {
            if comment.len() > MAX_LINE_BYTES {
                return None;
            }
            // The first line that is no `---` comment ends the search.
            let mut words = comment.trim_start().strip_prefix("---")?.split_whitespace();
            let is_parameter = words.next() == Some("@param");
            if is_parameter && words.next().map(|own| own.trim_end_matches('?')) == Some(name) {
                let written = words.next()?;
                let is_union = words.next().is_some_and(|next| next.starts_with('|'));
                return Some(if is_union {
                    Ty::Unknown
                } else {
                    self.named_type(written)
                });
            }
        }
        None
    }

    /// Only handles and events, since an author's table may have more than its type says.
    pub(super) fn named_type(&self, written: &str) -> Ty {
        let types = written.split('|').map(|name| {
            let name = name.trim().trim_end_matches('?');
            if self.facts.own_types.contains(name) {
                return Ty::Unknown;
            }
            if let Some(class) = class(name).filter(|class| class.style == Style::Handle) {
                return Ty::Classes(vec![class]);
            }
            // `XEvent` is the event of the hook `onX`. No hook is called `on?`.
            let hook_name = format!("on{}", name.strip_suffix("Event").unwrap_or("?"));
            let hook = Hook::ALL.iter().find(|hook| hook.info().name == hook_name);
            hook.map_or(Ty::Unknown, |hook| Ty::Event(vec![*hook]))
        });
        types.reduce(Ty::or).unwrap_or_default()
    }
}
