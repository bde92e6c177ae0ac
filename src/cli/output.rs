//! Printing. Colour appears only on a terminal, and a closed pipe is not an error.

use std::io::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::lua::Level;
use crate::problem::Problem;
use crate::server::log::badge;
use crate::text::{self, printable};

pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const DIM: Style = Style::new().dimmed();
const SHOWN_SOURCE_CHARS: usize = 160;
const SHOWN_WARNINGS: usize = 50;

macro_rules! say {
    ($($format:tt)*) => {{
        use std::io::Write;
        // Unlike `println!`, this does not panic when a pipe closes, as after `| head`.
        let _ = writeln!(anstream::stdout(), $($format)*);
    }};
}
pub(super) use say;

/// Prints lines that hold text from mods or files.
pub(super) fn say_lines(text: &str) {
    for line in text.lines() {
        say!("{}", printable(line));
    }
}

pub(super) fn complain(error: &anyhow::Error) {
    match error.downcast_ref::<Problem>() {
        Some(problem) => show(problem),
        None => {
            let _ = writeln!(
                anstream::stderr(),
                "{BAD}error{BAD:#}: {}",
                printable(&format!("{error:#}"))
            );
        }
    }
}

/// Prints every error and the first warnings. Returns whether there was no error.
pub(super) fn show_problems(problems: &[Problem]) -> bool {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        problems.iter().partition(|problem| problem.is_error());
    for warning in warnings.iter().take(SHOWN_WARNINGS) {
        show(warning);
    }
    if let more @ 1.. = warnings.len().saturating_sub(SHOWN_WARNINGS) {
        let _ = writeln!(anstream::stderr(), "… and {more} more warnings");
    }
    for error in &errors {
        show(error);
    }
    errors.is_empty()
}

/// A bar on standard error, if that is a terminal.
pub(super) fn progress(length: u64, label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta}")
        .expect("the template is well formed");
    ProgressBar::new(length)
        .with_style(style)
        .with_message(label)
}

pub(super) fn millis(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e6).round() / 1e3
}

fn show(problem: &Problem) {
    let (word, colour) = badge(if problem.is_error() {
        Level::Error
    } else {
        Level::Warn
    });
    let mut stderr = anstream::stderr();
    let _ = writeln!(stderr, "{colour}{word}{colour:#}: {problem}");
    let source = problem.line.and_then(|line| {
        Some((
            line,
            text::read(&problem.file)
                .ok()?
                .lines()
                .nth((line as usize).checked_sub(1)?)?
                .trim()
                .to_owned(),
        ))
    });
    if let Some((line, source)) = source
        && !source.is_empty()
        && !may_hold_password(&source)
    {
        let source: String = source
            .replace('\t', " ")
            .chars()
            .take(SHOWN_SOURCE_CHARS)
            .collect();
        let _ = writeln!(stderr, "{DIM}{line:>6} |{DIM:#} {}", printable(&source));
    }
}

/// A database's URL has one inside, however it is misspelt.
fn may_hold_password(line: &str) -> bool {
    let line = line.to_lowercase();
    let words = ["password", "database", "postgres"];
    words.iter().any(|word| line.contains(word)) || (line.contains("://") && line.contains('@'))
}
