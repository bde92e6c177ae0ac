//! The syntax of `.dat` and `.asset` files: a key and value on each line, with tables and lists in
//! brackets.

use std::collections::BTreeMap;

const MAX_DEPTH: usize = 64;

/// By lower-case key.
pub(super) type Table = BTreeMap<String, Entry>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    pub(super) line: u32,
    pub(super) value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// Empty for a bare flag.
    Text(String),
    Table(Table),
    List(Vec<Entry>),
}

/// A line and what is wrong there.
pub(super) type LineError = (u32, String);

/// Like the game, this keeps whatever it can read. The first mistake comes with it.
pub(super) fn parse(text: &str) -> (Table, Option<LineError>) {
    let lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with("//"));
    let mut parser = Parser {
        lines: lines.peekable(),
        mistake: None,
    };
    let table = parser.table(None, 0);
    (table, parser.mistake)
}

struct Parser<'a, I: Iterator<Item = (u32, &'a str)>> {
    lines: std::iter::Peekable<I>,
    mistake: Option<LineError>,
}

impl<'a, I: Iterator<Item = (u32, &'a str)>> Parser<'a, I> {
    /// `opened` is the line of the `{`; the file itself has none.
    fn table(&mut self, opened: Option<u32>, depth: usize) -> Table {
        let mut table = Table::new();
        while let Some((line, text)) = self.lines.next() {
            match bracket(text) {
                Some('}') if opened.is_some() => return table,
                Some(stray) => self.pass_over(line, stray),
                None => {
                    let (key, rest) = split_key(text);
                    // A table or list opens on the line after its key.
                    let opens = |(_, next): &(u32, &str)| matches!(bracket(next), Some('{' | '['));
                    let value = match self.lines.next_if(opens) {
                        Some((line, opener)) => self.nested(line, opener, depth),
                        None => scalar(rest.trim_start()),
                    };
                    table.insert(key.to_lowercase(), Entry { line, value });
                }
            }
        }
        if let Some(line) = opened {
            self.note(
                line,
                "this { is never closed, so it ends with the file; add a }".into(),
            );
        }
        table
    }

    fn list(&mut self, opened: u32, depth: usize) -> Vec<Entry> {
        let mut list = Vec::new();
        while let Some((line, text)) = self.lines.next() {
            match bracket(text) {
                Some(']') => return list,
                Some('{' | '[') => list.push(Entry {
                    line,
                    value: self.nested(line, text, depth),
                }),
                Some(stray) => self.pass_over(line, stray),
                None => list.push(Entry {
                    line,
                    value: scalar(text),
                }),
            }
        }
        self.note(
            opened,
            "this [ is never closed, so it ends with the file; add a ]".into(),
        );
        list
    }

    fn nested(&mut self, line: u32, opener: &str, depth: usize) -> Value {
        // `{}` and `[]` close on their own line, so the lines below are not theirs.
        let mut is_empty = opener[1..].trim_start().starts_with(['}', ']']);
        if depth >= MAX_DEPTH {
            self.note(
                line,
                format!("brackets nest more than {MAX_DEPTH} deep; the rest is unread"),
            );
            while self.lines.next().is_some() {}
            is_empty = true;
        }
        match (opener.starts_with('{'), is_empty) {
            (true, true) => Value::Table(Table::new()),
            (false, true) => Value::List(Vec::new()),
            (true, false) => Value::Table(self.table(Some(line), depth + 1)),
            (false, false) => Value::List(self.list(line, depth + 1)),
        }
    }

    fn pass_over(&mut self, line: u32, stray: char) {
        let remedy = "an opening bracket goes alone on the line after its key";
        self.note(
            line,
            format!("this {stray} has no partner, and is passed over; {remedy}"),
        );
    }

    fn note(&mut self, line: u32, message: String) {
        self.mistake.get_or_insert((line, message));
    }
}

/// A line's key, and what follows it.
fn split_key(line: &str) -> (String, &str) {
    quoted(line).unwrap_or_else(|| {
        let (key, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (key.to_owned(), rest)
    })
}

/// The bracket that a line consists of, apart from a comma, a comment or its own closing bracket.
fn bracket(line: &str) -> Option<char> {
    let first = line
        .chars()
        .next()
        .filter(|first| "{}[]".contains(*first))?;
    let rest = line[1..].trim_start_matches(|c: char| c.is_whitespace() || ",}]".contains(c));
    (rest.is_empty() || rest.starts_with("//")).then_some(first)
}

fn scalar(text: &str) -> Value {
    Value::Text(quoted(text).map_or_else(|| text.to_owned(), |(value, _)| value))
}

/// The text inside the quotes that `text` starts with, and what follows them.
fn quoted(text: &str) -> Option<(String, &str)> {
    let mut chars = text.strip_prefix('"')?.chars();
    let mut inside = String::new();
    while let Some(c) = chars.next() {
        inside.push(match c {
            '"' => break,
            '\\' => match chars.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                other => other.unwrap_or('\\'),
            },
            c => c,
        });
    }
    Some((inside, chars.as_str()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn text_of(source: &str, key: &str) -> Value {
        parse(source).0[key].value.clone()
    }

    #[test]
    fn values_are_read_as_the_game_reads_them() {
        for (source, expected) in [
            ("NAME  Camp Axe  \r\n", "Camp Axe"),
            ("Name a\nname b", "b"),
            ("// Name a\nName http://x // y", "http://x // y"),
            ("\"Name\" \"a \\\"b\\\"\\n\" // note", "a \"b\"\n"),
            ("Name a\\nb", "a\\nb"),
            ("Name", ""),
        ] {
            assert_eq!(
                text_of(source, "name"),
                Value::Text(expected.into()),
                "{source}"
            );
        }
    }

    #[test]
    fn brackets_on_the_next_line_open_tables_and_lists() {
        let Value::List(list) = text_of(
            "Tables\n[\n  {\n  Weight 2\n  },\n  \"x\"\n]\nID 1",
            "tables",
        ) else {
            panic!()
        };
        let Value::Table(first) = &list[0].value else {
            panic!()
        };
        assert_eq!(
            (list.len(), &first["weight"]),
            (
                2,
                &Entry {
                    line: 4,
                    value: Value::Text("2".into())
                }
            )
        );
    }

    #[test]
    fn a_malformed_file_keeps_what_can_be_read_and_names_the_line() {
        for (source, line) in [
            ("A 1\nB\n{\nC 2", 3),
            ("A 1\nB\n[\n}\nx", 4),
            ("}\n]\nA 1", 1),
            ("{\nA 1\n}", 1),
            ("B {\nA 1\n}", 3),
            ("B [\n{\nA 2\n}\n]\nA 1", 5),
        ] {
            assert_eq!(text_of(source, "a"), Value::Text("1".into()), "{source}");
            assert_eq!(parse(source).1.unwrap().0, line, "{source}");
        }
        assert!(
            parse(&"A\n{\n".repeat(10_000))
                .1
                .unwrap()
                .1
                .contains("nest")
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn any_quoted_text_survives(key in "[a-z][a-z _]{0,8}", value in "[^\r]{0,20}") {
            let escaped = value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
            prop_assert_eq!(text_of(&format!("\"{key}\" \"{escaped}\""), &key), Value::Text(value));
        }

        #[test]
        fn a_mistake_is_always_on_a_line_of_the_file(
            source in "([\\[\\]{}\"\\\\a /é,]{0,4}\n){0,12}",
        ) {
            if let (_, Some((line, _))) = parse(&source) {
                prop_assert!((1..=source.lines().count() as u32).contains(&line));
            }
        }
    }
}
