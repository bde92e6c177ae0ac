//! Text as people save, misspell and print it.
//!
//! Decoded text has no byte-order mark and only `\n` line ends, so line numbers match an editor's.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(crate) use crate::printable::printable;
use crate::problem::Problem;

/// Longer names are not typos, and comparing them takes quadratic time.
const LONGEST_SUGGESTED_BYTES: usize = 100;

/// Why some bytes are not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("this is not valid {0} text; save the file as UTF-8")]
    Malformed(&'static str),
    #[error("this is not a text file (it holds zero bytes); save it as UTF-8 text")]
    Binary,
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let declared = Encoding::for_bom(bytes).or(match bytes {
        // Without a mark, UTF-16 shows in the zero byte beside each ASCII character.
        [1..=127, 0, _, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127, 0, _, ..] => Some((UTF_16BE, 0)),
        _ => None,
    });
    let text = match declared {
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .ok_or(DecodeError::Malformed(encoding.name()))?,
        None => UTF_8
            .decode_without_bom_handling_and_without_replacement(bytes)
            .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0),
    };
    if text.contains('\0') {
        return Err(DecodeError::Binary);
    }
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

/// Reads and decodes a text file.
pub(crate) fn read(path: impl AsRef<Path>) -> Result<String, Problem> {
    let path = path.as_ref();
    decode(&read_bytes(path)?).map_err(|error| Problem::error(path, error.to_string()))
}

/// Reads a whole file.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    fs::read(path).map_err(|error| Problem::error(path, format!("cannot read this file: {error}")))
}

/// The existing path below `dir` that matches `relative` (parts split by `/`) in any letter case.
pub(crate) fn find_child(dir: impl AsRef<Path>, relative: &str) -> Option<PathBuf> {
    relative
        .split('/')
        .try_fold(dir.as_ref().to_owned(), |dir, part| {
            let exact = dir.join(part);
            if exact.exists() {
                return Some(exact);
            }
            let entries = fs::read_dir(&dir).ok()?.flatten();
            entries
                .filter(|entry| entry.file_name().eq_ignore_ascii_case(part))
                .map(|entry| entry.path())
                // The least, so that the choice among twins does not depend on the folder's order.
                .min()
        })
}

/// The first of `stem.extension`, `stem-2.extension` and so on that `dir` does not hold.
pub(crate) fn unused_path(dir: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = dir.join(format!("{stem}.{extension}"));
    for twin in 2.. {
        if !path.exists() {
            break;
        }
        path.set_file_name(format!("{stem}-{twin}.{extension}"));
    }
    path
}

/// The candidate that `name` is most likely a slip for, if any is close. Ties go to the first in
/// alphabetical order.
pub(crate) fn nearest<'a, S>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a S>,
) -> Option<&'a str>
where
    S: AsRef<str> + ?Sized + 'a,
{
    if name.len() > LONGEST_SUGGESTED_BYTES {
        return None;
    }
    let mut wanted = String::new();
    fold(name, &mut wanted);
    // One buffer for all, since the candidates may be thousands of players.
    let mut folded = String::new();
    // One slip for every three letters.
    let allowed = (wanted.chars().count() / 3).max(1);
    let mut best = None;
    for candidate in candidates.into_iter().map(AsRef::as_ref) {
        if candidate.len() > LONGEST_SUGGESTED_BYTES {
            continue;
        }
        fold(candidate, &mut folded);
        // A part of a name counts too, unless it is so short that it would match by chance.
        let holds = |long: &str, short: &str| short.len() >= 4 && long.contains(short);
        let is_part = holds(&folded, &wanted) || holds(&wanted, &folded);
        // The distance is at least the difference in length, which is much cheaper to find.
        if !is_part && folded.chars().count().abs_diff(wanted.chars().count()) > allowed {
            continue;
        }
        let score = (strsim::osa_distance(&wanted, &folded), candidate);
        if (is_part || score.0 <= allowed) && best.is_none_or(|best| score < best) {
            best = Some(score);
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// Replaces `folded` with the text in lower case, and without what separates words.
fn fold(text: &str, folded: &mut String) {
    folded.clear();
    for letter in text
        .chars()
        .filter(|letter| !matches!(letter, '_' | '-' | ' '))
    {
        match letter.is_ascii() {
            true => folded.push(letter.to_ascii_lowercase()),
            false => folded.extend(letter.to_lowercase()),
        }
    }
}

/// "1 key" or "2 keys", for a noun whose plural adds an s.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// `; did you mean "x"?` for the [`nearest`] candidate, or nothing.
pub(crate) fn did_you_mean<'a, S>(name: &str, candidates: impl IntoIterator<Item = &'a S>) -> String
where
    S: AsRef<str> + ?Sized + 'a,
{
    nearest(name, candidates)
        .map(|found| format!("; did you mean \"{found}\"?"))
        .unwrap_or_default()
}

/// The remedy for what copying from a web page or a word processor may have left in a line of code.
pub(crate) fn paste_remedy(line: &str) -> Option<&'static str> {
    let marks = [
        (
            line.contains(['“', '”', '‘', '’']),
            "; use straight quotes (\")",
        ),
        (
            line.contains(|c: char| c.is_whitespace() && !c.is_ascii()),
            "; the line holds a no-break space, so type its spaces again",
        ),
        (
            line.trim_start().starts_with("```"),
            "; remove the ``` lines around the text",
        ),
    ];
    marks
        .into_iter()
        .find_map(|(is_there, remedy)| is_there.then_some(remedy))
}

/// A moment as `2026-01-31 23:59:59`, in UTC.
pub(crate) fn utc(moment: std::time::SystemTime) -> String {
    // An HTTP date has fixed columns: `Sat, 31 Jan 2026 23:59:59 GMT`.
    // httpdate panics on a time before 1970.
    let date = httpdate::fmt_http_date(moment.max(std::time::UNIX_EPOCH));
    let month = "JanFebMarAprMayJunJulAugSepOctNovDec"
        .find(&date[8..11])
        .unwrap_or(0)
        / 3
        + 1;
    format!(
        "{}-{month:02}-{} {}",
        &date[12..16],
        &date[5..7],
        &date[17..25]
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        for saved in [
            "café\nb".into(),
            "\u{feff}café\r\nb".into(),
            b"caf\xe9\rb".to_vec(),
            utf16("\u{feff}café\r\nb", u16::to_le_bytes),
            utf16("\u{feff}café\nb", u16::to_be_bytes),
            utf16("café\nb", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&saved).unwrap(), "café\nb");
        }
        assert_eq!(decode(b"PK\x03\x04\0\0"), Err(DecodeError::Binary));
    }

    #[test]
    fn only_close_names_are_suggested() {
        let names = ["bandage", "apple", "reward_min"];
        assert_eq!(did_you_mean("bandge", names), "; did you mean \"bandage\"?");
        assert_eq!(nearest("rewardMin", names), Some("reward_min"));
        assert_eq!(nearest("zebra", names), None);
    }

    #[test]
    fn terminal_controls_are_escaped() {
        assert_eq!(printable("é\n\x1b[2J\u{202e}"), "é\\n\\u{1b}[2J\\u{202e}");
    }

    #[test]
    fn children_are_found_in_any_case() {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("terrain")).unwrap();
        fs::write(dir.path().join("terrain/TREES.DAT"), "x").unwrap();
        assert_eq!(
            read(find_child(&dir, "Terrain/Trees.dat").unwrap()).unwrap(),
            "x"
        );
        assert_eq!(find_child(&dir, "Terrain/Heights.dat"), None);
    }
}
