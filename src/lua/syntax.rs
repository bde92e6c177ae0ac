//! Luau's syntax errors, with a remedy where the line is written in another dialect.

use crate::problem::Problem;
use crate::services::source::SourceFile;
use crate::text::paste_remedy;

/// `message` is the compiler's: `line: cause`.
pub(super) fn problem(file: &SourceFile, message: &str) -> Problem {
    let placed = message
        .trim_start_matches(':')
        .split_once(": ")
        .and_then(|(line, cause)| Some((line.parse::<u32>().ok()?, cause)));
    let Some((line, cause)) = placed else {
        return Problem::error(&file.label, message);
    };
    let source = file.text.lines().nth(line.saturating_sub(1) as usize);
    let code = without_strings(source.unwrap_or_default());
    let remedy = match paste_remedy(&code) {
        Some(remedy) => remedy,
        None => dialect_remedy(&code, cause).unwrap_or_default(),
    };
    Problem::error(&file.label, format!("{cause}{remedy}")).at_line(line)
}

/// What to write in place of something that Lua 5.2, or C, has and Luau lacks.
fn dialect_remedy(code: &str, cause: &str) -> Option<&'static str> {
    let has = |marks: &[&str]| marks.iter().any(|mark| code.contains(mark));
    if has_goto(code) || has_label(code) {
        Some("; Luau has no goto or labels; use `continue`, `break`, `return` or a flag")
    } else if has(&["<const>", "<close>"]) {
        Some("; Luau has no <const> or <close>; write a plain `local`")
    } else if has(&["&&", "||", "!="]) {
        Some("; write `and`, `or` and `~=` for &&, || and !=")
    } else if has_bitwise_operator(code, cause) {
        Some("; Luau has no bitwise operators; use bit32.band, bor, bxor, bnot, lshift and rshift")
    } else {
        None
    }
}

fn has_goto(code: &str) -> bool {
    let words = code.split(|c: char| c.is_whitespace() || c == ';');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words
        .windows(2)
        .any(|pair| pair[0] == "goto" && is_name(pair[1]))
}

/// `::name::` is a label, and `value :: Type` is not.
fn has_label(code: &str) -> bool {
    let parts: Vec<_> = code.split("::").collect();
    parts.windows(3).any(|around| {
        let starts_line = around[0].trim().is_empty();
        is_name(around[1]) || starts_line && is_name(around[1].trim())
    })
}

/// Types use `|`, `&` and `>>` too, so the parser must have stopped at the mark, outside a type.
fn has_bitwise_operator(code: &str, cause: &str) -> bool {
    if code.contains("<<") {
        return true;
    }
    if cause.starts_with("Expected type") {
        return false;
    }
    let stopped_at = |mark: char| cause.contains(&format!("got '{mark}'"));
    let is_shift = code.contains(">>") && stopped_at('>');
    is_shift || ['|', '&', '~'].into_iter().any(stopped_at)
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// A line less its strings and its comment.
fn without_strings(line: &str) -> String {
    let mut code = String::new();
    let mut open_quote = None;
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        match open_quote {
            Some(_) if c == '\\' => {
                chars.next();
            }
            Some(quote) if c == quote => open_quote = None,
            Some(_) => {}
            None if matches!(c, '"' | '\'' | '`') => open_quote = Some(c),
            None if c == '-' && chars.peek() == Some(&'-') => break,
            None => code.push(c),
        }
    }
    code
}
