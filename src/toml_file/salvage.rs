//! Reads on past a file's first mistake, so that all of them can be shown at once.

use std::path::Path;

use serde::de::DeserializeOwned;
use toml::de::DeTable;
use toml::{Table, Value};

use super::{BadValue, line_at, parse, reader, syntax_problem};
use crate::problem::Problem;

/// How many are named in one file. Each costs another reading of it.
pub(crate) const MAX_MISTAKES: usize = 50;

type Keys = Vec<String>;

/// Adds every mistake in `text` to `problems`, and returns what is sound, which is only good for
/// further checks. Nothing is sound after a syntax error, since a key may then stand in the wrong
/// table.
pub(crate) fn salvage<T: DeserializeOwned + Default>(
    file: impl AsRef<Path>,
    text: &str,
    problems: &mut Vec<Problem>,
) -> T {
    if let Ok(value) = parse(&file, text) {
        return value;
    }
    let Ok(table) = text.parse::<Table>() else {
        add_first(&file, syntax_problems(file.as_ref(), text), problems);
        return T::default();
    };
    // `rest` loses one mistake at a time, to uncover the next. `sound` is what is returned.
    let mut rest = table.clone();
    let mut sound = table.clone();
    let mut removed = Vec::<Keys>::new();
    let mut found = Vec::new();
    while found.len() <= MAX_MISTAKES
        && let Err(mut error) = reader::read::<T>(rest.clone())
    {
        let can_go_on = cut(&mut rest, &error.path, |list, index| {
            list.remove(index);
        });
        error.path = as_written(&table, &error.path, &removed);
        let path = error.path.clone();
        // A table or list that lacks what was taken out of it is no new mistake.
        if !removed.iter().any(|keys| keys.starts_with(&path)) {
            found.push(error.with_path_in_message());
        }
        if !can_go_on {
            break;
        }
        // A list ends at its first bad entry, so that those left keep their positions in later
        // messages.
        cut(&mut sound, &path, Vec::truncate);
        removed.push(path);
    }
    report(&file, text, found, problems);
    reader::read(sound).unwrap_or_default()
}

/// Adds the first of a file's mistakes to `problems`, in the order of their lines.
pub(crate) fn report(
    file: impl AsRef<Path>,
    text: &str,
    bad_values: impl IntoIterator<Item = BadValue>,
    problems: &mut Vec<Problem>,
) {
    add_first(
        &file,
        bad_values.into_iter().map(|bad| bad.locate(&file, text)),
        problems,
    );
}

fn add_first(
    file: impl AsRef<Path>,
    found: impl IntoIterator<Item = Problem>,
    problems: &mut Vec<Problem>,
) {
    let mut found = found.into_iter();
    let mut first: Vec<_> = found.by_ref().take(MAX_MISTAKES).collect();
    first.sort_by_key(|problem| problem.line);
    problems.extend(first);
    if found.next().is_some() {
        problems.push(too_many_mistakes(file));
    }
}

/// What follows the last mistake that is named.
pub(crate) fn too_many_mistakes(file: impl AsRef<Path>) -> Problem {
    let message =
        format!("there are more than {MAX_MISTAKES} mistakes; fix these, and check again");
    Problem::error(file, message)
}

/// Blanks each bad line and reads again, for as long as that cannot change what the other lines
/// mean. The parser's own recovery would blame every line after an open bracket.
fn syntax_problems(file: &Path, text: &str) -> Vec<Problem> {
    let mut lines = text.split('\n').collect::<Vec<_>>();
    let mut problems = Vec::new();
    while problems.len() <= MAX_MISTAKES {
        let text = lines.join("\n");
        let Err(error) = text.parse::<Table>() else {
            break;
        };
        // The plain parser's error need not be the earliest in the file.
        let errors = [error]
            .into_iter()
            .chain(DeTable::parse_recoverable(&text).1);
        let first = errors.min_by_key(|error| {
            error
                .span()
                .map_or(u32::MAX, |span| line_at(&text, span.start))
        });
        problems.extend(first.map(|error| syntax_problem(file, &text, &error)));
        let Some(at) = problems
            .last()
            .and_then(|problem| problem.line)
            .map(|line| line as usize - 1)
        else {
            break;
        };
        // If the lines above do not parse by themselves, this one is inside a longer value.
        if !stands_alone(lines[at]) || DeTable::parse(&(lines[..at].join("\n") + "\n")).is_err() {
            break;
        }
        lines[at] = "";
    }
    problems
}

/// Whether a line begins no table, and no value that goes on below.
fn stands_alone(line: &str) -> bool {
    let is_balanced = line.matches(['[', '{']).count() == line.matches([']', '}']).count();
    is_balanced
        && !line.trim_start().starts_with('[')
        && !line.contains("'''")
        && !line.contains("\"\"\"")
}

/// Takes out the value at `path`, with `from_list` if it is in a list. Returns whether it was
/// there.
fn cut(table: &mut Table, path: &[String], from_list: fn(&mut Vec<Value>, usize)) -> bool {
    let (first, inner, last) = match path {
        [] => return false,
        [key] => return table.remove(key).is_some(),
        [first, inner @ .., last] => (first, inner, last),
    };
    let parent = inner
        .iter()
        .fold(table.get_mut(first), |value, step| match value? {
            Value::Array(list) => list.get_mut(index(step)?),
            other => other.get_mut(step),
        });
    match parent {
        Some(Value::Table(table)) => table.remove(last).is_some(),
        Some(Value::Array(list)) => match index(last) {
            Some(at) if at < list.len() => {
                from_list(list, at);
                true
            }
            _ => false,
        },
        _ => false,
    }
}

/// `path`, with its list positions counted as if the `removed` entries were still there.
fn as_written(table: &Table, path: &[String], removed: &[Keys]) -> Keys {
    let mut keys = Keys::new();
    let mut value = None::<&Value>;
    for step in path {
        let is_kept = |position: &String| {
            !removed.iter().any(|gone| {
                gone.split_last()
                    .is_some_and(|gone| gone == (position, &keys[..]))
            })
        };
        let position = |at| {
            (1..)
                .map(|position: usize| position.to_string())
                .filter(is_kept)
                .nth(at)
        };
        let step = value
            .filter(|value| value.is_array())
            .and_then(|_| position(index(step)?))
            .unwrap_or(step.clone());
        value = match value {
            _ if keys.is_empty() => table.get(&step),
            Some(Value::Array(list)) => index(&step).and_then(|at| list.get(at)),
            other => other.and_then(|value| value.get(&step)),
        };
        keys.push(step);
    }
    keys
}

fn index(position: &str) -> Option<usize> {
    position.parse::<usize>().ok()?.checked_sub(1)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Camp {
        size: u8,
        names: Vec<String>,
        tents: Vec<Tent>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Tent {
        at: [u8; 2],
    }

    fn read(text: &str) -> (Camp, Vec<Problem>) {
        let mut problems = Vec::new();
        (salvage("f", text, &mut problems), problems)
    }

    fn lines(text: &str) -> Vec<u32> {
        read(text)
            .1
            .iter()
            .filter_map(|problem| problem.line)
            .collect()
    }

    #[test]
    fn each_mistake_is_named_once_at_its_written_position() {
        let text = "size = 3\nnames = ['a', 1, 'b', 2]\n[[tents]]\nat = [1, 1]\n[[tents]]\natt = \
                    [1, 1]\n[[tents]]\nat = [1, 'x']\n[[tents]]";
        let (camp, problems) = read(text);
        let expected = [
            "f:2: names.2: expected a string, found 1",
            "f:2: names.4: expected a string, found 2",
            "f:6: tents.2.att: unknown key; did you mean \"at\"?",
            "f:8: tents.3.at.2: expected a whole number from 0 to 255, found the text \"x\"",
            "f:9: tents.4: the key \"at\" is missing",
        ];
        assert_eq!(
            problems.iter().map(Problem::to_string).collect::<Vec<_>>(),
            expected
        );
        assert_eq!(
            camp,
            Camp {
                size: 3,
                names: vec!["a".into()],
                tents: vec![Tent { at: [1, 1] }]
            }
        );
    }

    #[test]
    fn a_syntax_error_does_not_spill_onto_good_lines() {
        for bad in [
            "a = two words",
            "a = 'open",
            "a = “x”",
            "a",
            "a = ",
            "a = 99999999999999999999",
            "= 1",
            "a = 1 2",
            "a = [1 2]",
        ] {
            let text = format!(
                "size = 1\n{bad}\nnames = []\n[[tents]]\nat = 1..2\n[[tents]]\nat = [1, 1]"
            );
            assert_eq!(lines(&text), [2, 5], "{bad}");
            assert_eq!(lines(&text.replace('\n', "\r\n")), [2, 5], "{bad}");
            assert_eq!(lines(bad), [1], "{bad}");
        }
        for open in ["[open", "a = [1,", "a = { b = 1", "a = '''"] {
            let text =
                format!("{open}\nnames = []\n[[tents]]\nat = [1, 1]\n[[tents]]\nat = [1, 1]");
            assert_eq!(
                read(&text).1,
                [parse::<Camp>("f", &text).unwrap_err()],
                "{open}"
            );
        }
    }

    #[test]
    fn a_flood_of_mistakes_is_cut_short() {
        for line in ["key{} = 1\n", "key{} 1\n"] {
            let (_, problems) = read(
                &(0..500)
                    .map(|n| line.replace("{}", &n.to_string()))
                    .collect::<String>(),
            );
            assert_eq!(problems.len(), MAX_MISTAKES + 1);
            assert!(problems[MAX_MISTAKES].message.contains("check again"));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn exactly_the_bad_lines_are_reported(picks in prop::collection::vec(0..5_usize, 0..12)) {
            let tents = ["{ at = [1, 2] }", "{ at = [1, -2] }", "{ ta = [1, 2] }", "{}", "7"];
            let rows: String = picks.iter().map(|&pick| format!("{},\n", tents[pick])).collect();
            let text = format!("tents = [\n{rows}]");
            let bad_rows = picks.iter().zip(2..).filter(|(pick, _)| **pick > 0);
            let bad: Vec<u32> = bad_rows.map(|(_, line)| line).collect();
            prop_assert_eq!(lines(&text), bad);
        }
    }
}
