//! Stored numbers in order, for `storage.top`.
//!
//! A ranking is made when it is first asked for, and every write keeps it up from then on. It is
//! not saved, and whether it exists changes no answer.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::sim::data::Data;

/// For each mod. One more replaces the one that was asked for longest ago.
const MAX_RANKINGS: usize = 32;

/// The last was asked for last.
#[derive(Clone, Default)]
pub(super) struct Rankings(Vec<Ranking>);

#[derive(Clone)]
struct Ranking {
    prefix: String,
    field: Option<String>,
    entries: BTreeSet<(Score, Arc<str>)>,
}

/// Sorts the highest first.
#[derive(Clone, Copy)]
struct Score(f64);

impl Rankings {
    /// Highest first, and equals in key order. `stored` gives the entries under the prefix.
    pub(super) fn top<'a>(
        &mut self,
        prefix: &str,
        field: Option<&str>,
        stored: impl Iterator<Item = (&'a Arc<str>, &'a Data)>,
    ) -> impl Iterator<Item = (&str, f64)> {
        let is_it = |known: &Ranking| known.prefix == prefix && known.field.as_deref() == field;
        let ranking = match self.0.iter().position(is_it) {
            Some(index) => self.0.remove(index),
            None => Ranking {
                prefix: prefix.to_owned(),
                field: field.map(str::to_owned),
                entries: stored
                    .filter_map(|(key, value)| Some((Score::of(value, field)?, key.clone())))
                    .collect(),
            },
        };
        // A known ranking was taken out above, so only a new one pushes another out.
        if self.0.len() == MAX_RANKINGS {
            self.0.remove(0);
        }
        self.0.push(ranking);
        let entries = self.0[self.0.len() - 1].entries.iter();
        entries.map(|(score, key)| (&**key, score.0))
    }

    pub(super) fn update(&mut self, key: &Arc<str>, old: Option<&Data>, new: Option<&Data>) {
        for ranking in &mut self.0 {
            if !key.starts_with(&ranking.prefix) {
                continue;
            }
            let field = ranking.field.as_deref();
            if let Some(score) = old.and_then(|old| Score::of(old, field)) {
                ranking.entries.remove(&(score, key.clone()));
            }
            if let Some(score) = new.and_then(|new| Score::of(new, field)) {
                ranking.entries.insert((score, key.clone()));
            }
        }
    }
}

impl Score {
    fn of(value: &Data, field: Option<&str>) -> Option<Score> {
        match field.map_or(value, |field| value.field(field)) {
            // Adding 0 turns -0 into 0.
            Data::Number(number) if !number.is_nan() => Some(Score(number + 0.0)),
            _ => None,
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        other.0.total_cmp(&self.0)
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Score {
    fn eq(&self, other: &Score) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Score {}
