//! Results as text, JUnit XML and lcov.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use quick_xml::escape::escape;

use super::{Failure, Outcome};
use crate::game::commands::table;
use crate::lua::Coverage;
use crate::services::source::is_mod;
use crate::text::printable;

impl Failure {
    /// Every line is safe to print. `show_seed` adds how to run it again.
    pub(crate) fn lines(&self, show_seed: bool) -> Vec<String> {
        let mut lines: Vec<_> = self.message.lines().map(str::to_owned).collect();
        lines.extend(
            show_seed.then(|| format!("with seed {0}; run it again with --seed {0}", self.seed)),
        );
        lines.extend(self.faults.iter().take(5).map(|fault| {
            format!(
                "fault in {} ({}, {}): {}",
                fault.name,
                fault.hook,
                fault.kind.name(),
                fault.message
            )
        }));
        if !self.history.is_empty() {
            lines.push("hooks that ran, and the log:".to_owned());
        }
        lines.extend(self.history.iter().map(|line| format!("  {line}")));
        lines
            .iter()
            .flat_map(|line| line.lines())
            .map(|line| printable(line).into_owned())
            .collect()
    }
}

pub(crate) fn junit(outcomes: &[Outcome]) -> String {
    // XML forbids these two characters, even when they are escaped.
    let text =
        |text: &str| escape(printable(text).replace(['\u{fffe}', '\u{ffff}'], "")).into_owned();
    let counts = |outcomes: &[Outcome]| {
        let failures = outcomes
            .iter()
            .filter(|test| test.failure.is_some())
            .count();
        let time = outcomes
            .iter()
            .map(|test| test.time.as_secs_f64())
            .sum::<f64>();
        format!(
            r#"tests="{}" failures="{failures}" time="{:.3}""#,
            outcomes.len(),
            // The sum of no times is -0, which would be printed with its sign.
            time.abs()
        )
    };
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n",
        counts(outcomes)
    );
    for tests in outcomes.chunk_by(|a, b| a.file == b.file) {
        let file = text(&tests[0].file);
        let _ = writeln!(xml, r#"  <testsuite name="{file}" {}>"#, counts(tests));
        for test in tests {
            let _ = write!(
                xml,
                r#"    <testcase classname="{file}" file="{file}" name="{}" time="{:.3}">"#,
                text(&test.name),
                test.time.as_secs_f64()
            );
            if let Some(lines) = test.failure.as_ref().map(|failure| {
                failure
                    .lines(true)
                    .iter()
                    .map(|line| text(line))
                    .collect::<Vec<_>>()
            }) {
                let _ = write!(
                    xml,
                    r#"<failure message="{}">{}</failure>"#,
                    lines[0],
                    lines.join("\n")
                );
            }
            xml += "</testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

pub(crate) fn lcov(coverage: &Coverage) -> String {
    let mut text = String::new();
    for (file, lines) in on_disk(coverage) {
        let _ = writeln!(text, "SF:{}", printable(file));
        for (line, hits) in lines.iter() {
            let _ = writeln!(text, "DA:{line},{hits}");
        }
        let _ = writeln!(
            text,
            "LF:{}\nLH:{}\nend_of_record",
            lines.len(),
            lines.values().filter(|hits| **hits > 0).count()
        );
    }
    text
}

/// One row for each mod, with the lines that no test reached.
pub(crate) fn coverage_table(coverage: &Coverage) -> String {
    let mut mods = BTreeMap::<String, (usize, usize, Vec<String>)>::new();
    for (file, lines) in on_disk(coverage) {
        let path = Path::new(file);
        let root = path.ancestors().skip(1).find(|folder| is_mod(folder));
        let (reached, all, missed) = mods
            .entry(
                root.unwrap_or(path)
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
            )
            .or_default();
        let own: Vec<_> = lines
            .iter()
            .filter(|(_, hits)| **hits == 0)
            .map(|(line, _)| line.to_string())
            .collect();
        *reached += lines.len() - own.len();
        *all += lines.len();
        if !own.is_empty() {
            missed.push(format!(
                "{}:{}",
                path.file_name().unwrap_or_default().display(),
                own.join(",")
            ));
        }
    }
    let rows = mods.into_iter().map(|(name, (reached, all, missed))| {
        vec![
            name,
            format!("{reached}/{all}"),
            format!("{}%", (reached * 100).checked_div(all).unwrap_or(100)),
            missed.join(" "),
        ]
    });
    table(
        std::iter::once(
            ["mod", "lines", "covered", "not reached"]
                .map(String::from)
                .into(),
        )
        .chain(rows)
        .collect(),
    )
}

/// A mod that a scenario gives as text has no file to show.
fn on_disk(coverage: &Coverage) -> impl Iterator<Item = (&String, &BTreeMap<u32, u64>)> {
    coverage
        .iter()
        .filter(|(file, _)| Path::new(file).is_file())
}
