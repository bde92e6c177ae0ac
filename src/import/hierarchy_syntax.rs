//! The syntax of `Level.hierarchy`: quoted keys and values, with tables and lists in brackets.
//!
//! It looks like an asset file, but keys are case-sensitive, the first of a repeated key wins,
//! and a backslash makes the next character literal. Files reach many megabytes, so values borrow
//! from the text.

use std::borrow::Cow;

use super::dat::LineError;

const MAX_DEPTH: usize = 64;

#[derive(Debug, PartialEq)]
pub(super) enum Node<'a> {
    Text(Cow<'a, str>),
    Table {
        line: u32,
        entries: Vec<(Cow<'a, str>, Node<'a>)>,
    },
    List(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    pub(super) fn get(&self, key: &str) -> Option<&Node<'a>> {
        let Node::Table { entries, .. } = self else {
            return None;
        };
        entries
            .iter()
            .find(|(own, _)| own == key)
            .map(|(_, node)| node)
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Node::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn list(&self, key: &str) -> Option<&[Node<'a>]> {
        match self.get(key)? {
            Node::List(list) => Some(list),
            _ => None,
        }
    }

    pub(super) fn line(&self) -> Option<u32> {
        match self {
            Node::Table { line, .. } => Some(*line),
            _ => None,
        }
    }
}

/// Reading ends at the first mistake. A list then keeps the members that were whole.
pub(super) fn parse(text: &str) -> (Node<'_>, Option<LineError>) {
    let mut parser = Parser {
        text,
        offset: 0,
        line: 1,
        mistake: None,
    };
    let root = parser.table(0);
    (root, parser.mistake)
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
    mistake: Option<LineError>,
}

impl<'a> Parser<'a> {
    /// The file itself is the table at depth 0, and has no brackets.
    fn table(&mut self, depth: usize) -> Node<'a> {
        let line = self.line;
        let mut entries = Vec::new();
        while self.mistake.is_none() {
            match self.peek() {
                None if depth == 0 => break,
                Some(b'}') if depth > 0 => {
                    self.offset += 1;
                    break;
                }
                Some(b'"') => {
                    let key = self.string();
                    entries.push((key, self.value_of_key(depth)));
                }
                _ => self.fail("a key in double quotes"),
            }
        }
        Node::Table { line, entries }
    }

    fn value_of_key(&mut self, depth: usize) -> Node<'a> {
        let line = self.line;
        match self.peek() {
            Some(b'{' | b'[') => self.value(depth),
            // A string on a later line is the next key, and this one has no value.
            Some(b'"') if self.line == line => self.value(depth),
            _ => Node::Text("".into()),
        }
    }

    fn list(&mut self, depth: usize) -> Node<'a> {
        let mut members = Vec::new();
        while self.peek() != Some(b']') {
            let member = self.value(depth);
            if self.mistake.is_some() {
                return Node::List(members);
            }
            members.push(member);
        }
        self.offset += 1;
        Node::List(members)
    }

    fn value(&mut self, depth: usize) -> Node<'a> {
        match self.peek() {
            Some(b'"') => return Node::Text(self.string()),
            Some(b'{' | b'[') if depth >= MAX_DEPTH => self.fail("fewer nested brackets"),
            Some(bracket @ (b'{' | b'[')) => {
                self.offset += 1;
                return if bracket == b'{' {
                    self.table(depth + 1)
                } else {
                    self.list(depth + 1)
                };
            }
            _ => self.fail("a value"),
        }
        Node::Text("".into())
    }

    /// Reads the string whose opening quote is next.
    fn string(&mut self) -> Cow<'a, str> {
        let start = self.offset + 1;
        let mut is_escaped = false;
        let mut has_escapes = false;
        for (length, &byte) in self.text.as_bytes()[start..].iter().enumerate() {
            if byte == b'"' && !is_escaped {
                self.offset = start + length + 1;
                let inside = &self.text[start..start + length];
                return if has_escapes {
                    unescaped(inside).into()
                } else {
                    inside.into()
                };
            }
            self.line += u32::from(byte == b'\n');
            is_escaped = byte == b'\\' && !is_escaped;
            has_escapes |= is_escaped;
        }
        self.offset = self.text.len();
        self.fail("a closing quote");
        "".into()
    }

    /// The next byte that is not blank.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.offset)? {
                b'\n' => self.line += 1,
                b' ' | b'\t' | b'\r' | b',' => {}
                byte => return Some(byte),
            }
            self.offset += 1;
        }
    }

    fn fail(&mut self, expected: &str) {
        let found = match self.text[self.offset..].chars().next() {
            Some(found) => format!("found {found:?}"),
            None => "the file ends".to_owned(),
        };
        self.mistake
            .get_or_insert((self.line, format!("expected {expected}, but {found}")));
    }
}

fn unescaped(text: &str) -> String {
    let mut plain = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        plain.extend(if c == '\\' { chars.next() } else { Some(c) });
    }
    plain
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn keys_are_case_sensitive_and_the_first_wins() {
        let (root, mistake) = parse("\"a\" \"1\"\n\"bare\"\n\"A\" \"\\n2\"\n\"a\" \"3\"");
        assert_eq!(
            [root.text("a"), root.text("A"), root.text("bare")],
            ["1", "n2", ""].map(Some)
        );
        assert_eq!(mistake, None);
        assert!(
            parse(&"\"a\" [".repeat(9).replace('[', &"[".repeat(9999)))
                .1
                .is_some()
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn any_quoted_text_survives(value in "(?s).{0,20}") {
            let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
            let text = format!("\"Name\" \"{escaped}\"");
            let (root, mistake) = parse(&text);
            prop_assert_eq!((root.text("Name"), mistake), (Some(value.as_str()), None));
        }

        #[test]
        fn a_mistake_is_always_on_a_line_of_the_file(text in "[\\[\\]{}\"\\\\é \n]{0,30}") {
            if let (_, Some((line, _))) = parse(&text) {
                prop_assert!((1..=text.split('\n').count() as u32).contains(&line));
            }
        }
    }
}
