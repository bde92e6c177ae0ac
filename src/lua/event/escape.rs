//! Whether a handler's `e` can get out of it.
//!
//! A handler that defines no functions, and only ever writes `e.field`, `e[key]` or `e:cancel`,
//! cannot keep its event or tell what it is made of. Any doubt counts as getting out.

use mlua::Function;

use crate::lua::vm::Vm;

impl Vm {
    pub(super) fn keeps_event_to_itself(&self, handler: &Function) -> mlua::Result<bool> {
        let info = handler.info();
        let label = info
            .source
            .as_deref()
            .and_then(|name| name.strip_prefix('@'));
        let mut scripts = self.package.source.scripts();
        let file = scripts.find(|(_, file)| Some(file.label.as_str()) == label);
        let last_line = self.binding.last_line_if_flat(handler)?;
        let (Some((_, file)), Some(first), Some(last)) = (file, info.line_defined, last_line)
        else {
            return Ok(false);
        };
        Ok(only_indexes(source_of(&file.text, first, last)))
    }
}

/// Whole lines, from `first` to the one from `last` on that begins with `end`.
fn source_of(text: &str, first: usize, last: usize) -> &str {
    let mut start = text.len();
    let mut end = 0;
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        if number == first {
            start = end;
        }
        end += line.len();
        // A final `return` may go on past the last line that has code of its own.
        if number >= last && word_at(line.trim_start()) == "end" {
            break;
        }
    }
    text.get(start..end).unwrap_or_default()
}

/// The handler is one of the functions that start on the first line, so all of those must pass.
fn only_indexes(source: &str) -> bool {
    let first_line = source.lines().next().unwrap_or_default();
    let mut parameters = Vec::new();
    for start in places_of("function", first_line) {
        match first_parameter(source, start + "function".len()) {
            Some(parameter) if parameters.len() < MAX_FUNCTIONS => parameters.push(parameter),
            _ => return false,
        }
    }
    let is_declaration = |place| parameters.iter().any(|&(start, _)| start == place);
    let passes = |name: &str| {
        name.is_empty()
            || places_of(name, source)
                .all(|place| is_declaration(place) || is_index(&source[place + name.len()..]))
    };
    !parameters.is_empty() && parameters.iter().all(|(_, name)| passes(name))
}

/// Each function on the line costs a pass over the source.
const MAX_FUNCTIONS: usize = 8;

/// The place and name of the first parameter after `from`. The name is empty if there is none.
fn first_parameter(source: &str, from: usize) -> Option<(usize, &str)> {
    // A colon would make the first parameter `self`, and a comment could hide the bracket.
    let is_in_name = |c: char| is_word_char(c) || c == '.' || c.is_whitespace();
    let rest = source[from..].trim_start_matches(is_in_name);
    let rest = rest.strip_prefix('(')?.trim_start();
    let name = word_at(rest);
    let is_known = !name.is_empty() || rest.starts_with(')');
    is_known.then_some((source.len() - rest.len(), name))
}

/// Whether what follows a name reads or writes a field of it.
fn is_index(after: &str) -> bool {
    let mut chars = after.chars();
    match (chars.next(), chars.next()) {
        (Some('.'), next) => next != Some('.'),
        // A second bracket or `=` would start a long string, as the argument of a call.
        (Some('['), next) => !matches!(next, Some('[' | '=')),
        (Some(':'), _) => word_at(&after[1..]) == "cancel",
        _ => false,
    }
}

/// Where `word` stands as a whole word, in strings and comments too.
fn places_of<'a>(word: &'a str, text: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_whole = move |&place: &usize| {
        !text[..place].ends_with(is_word_char)
            && !text[place + word.len()..].starts_with(is_word_char)
    };
    let places = text.match_indices(word).map(|(place, _)| place);
    places.filter(is_whole)
}

fn word_at(text: &str) -> &str {
    let rest = text.trim_start_matches(is_word_char);
    &text[..text.len() - rest.len()]
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

#[cfg(test)]
mod tests {
    use super::{only_indexes, source_of};

    #[test]
    fn fields_and_cancel_keep_an_event_in() {
        for source in [
            "hooks.on('onTick', function() calls += 1 end)",
            "function(e) if e.player then e:cancel(`no, {e.player.name}`) end end",
            "local function mod.hit(event: Hit, other)\n\tevent[key] = 1e3 * event.damage\nend",
        ] {
            assert!(only_indexes(source), "{source}");
        }
    }

    #[test]
    fn any_other_use_lets_it_out() {
        for source in [
            "function(e) kept = e end",
            "function(e) print(`{e}`) end",
            "function(e) for key in e do end end",
            "function(e) local text = e..other end",
            "function(e) e.cancel(e) end",
            "function(e) e:other() end",
            "function(e) kept = e :: any end",
            "function(...) kept = ... end",
            "function mod:hit() kept = self end",
            "function(--[[ a ]] e) kept = e end",
            "function --[[ (a) ]] (e) kept = e end",
            "on(function(a) return a.x end) on(function(b) kept = b end)",
            "function(\n\te\n)\n\tkept = e\nend",
            "",
        ] {
            assert!(!only_indexes(source), "{source}");
        }
    }

    #[test]
    fn a_handler_reaches_to_its_end_and_no_further() {
        let text = "x = 1\r\non(function(e)\r\n\treturn\r\n\t\te\r\nend)\r\nkept = e\r\n";
        let source = "on(function(e)\r\n\treturn\r\n\t\te\r\nend)\r\n";
        assert_eq!(source_of(text, 2, 3), source);
    }
}
