//! Lengths of time as people write them: `90s`, `1d12h`, `2 weeks`.

/// Ends a sentence that says what a duration must be.
pub(crate) const EXAMPLES: &str = "a length of time such as 90s, 10m or 1d12h";
/// A thousand years. Anything longer is a slip, and would lose precision.
pub(crate) const MAX_SECONDS: f64 = 1000.0 * 365.25 * 86_400.0;

/// Longest first. Each has its seconds and its spellings, of which the first is shown.
const UNITS: [(u64, &[&str]); 5] = [
    (604_800, &["w", "wk", "week", "weeks"]),
    (86_400, &["d", "day", "days"]),
    (3_600, &["h", "hr", "hrs", "hour", "hours"]),
    (60, &["m", "min", "mins", "minute", "minutes"]),
    (1, &["s", "sec", "secs", "second", "seconds"]),
];

/// The seconds. Every number needs a unit, since `10` could as well mean minutes.
pub(crate) fn parse(text: &str) -> Option<f64> {
    let mut rest = text.trim();
    let mut total = None;
    while !rest.is_empty() {
        let number = take(&mut rest, |c| c.is_ascii_digit() || c == '.');
        let unit = take(&mut rest, |c| c.is_ascii_alphabetic());
        let is_unit = |spelling: &&str| spelling.eq_ignore_ascii_case(unit);
        let (seconds, _) = UNITS
            .iter()
            .find(|(_, spellings)| spellings.iter().any(is_unit))?;
        *total.get_or_insert(0.0) += number.parse::<f64>().ok()? * *seconds as f64;
    }
    total.filter(|&total| total <= MAX_SECONDS)
}

/// Rounded up to the second, in a form that [`parse`] reads.
pub(crate) fn show(seconds: f64) -> String {
    let mut left = seconds.ceil() as u64;
    let mut text = String::new();
    // "30d" is plainer than "4w2d".
    for (size, spellings) in &UNITS[1..] {
        if left >= *size {
            text += &format!("{}{}", left / size, spellings[0]);
            left %= size;
        }
    }
    if text.is_empty() { "0s".into() } else { text }
}

/// Takes the leading characters that are `wanted`, and the space after them.
fn take<'a>(rest: &mut &'a str, wanted: fn(char) -> bool) -> &'a str {
    let end = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
    let (taken, after) = rest.split_at(end);
    *rest = after.trim_start();
    taken
}
