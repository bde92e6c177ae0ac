//! What a player may be called, and finding a player by name.
//!
//! A new name follows Unicode's rules for identifiers and confusables (UTS #39). A name that
//! somebody holds already is never held to them.

use std::collections::BTreeSet;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::{GeneralSecurityProfile, RestrictionLevel, RestrictionLevelDetection};

use super::{Player, account_of};
use crate::sim::ids::PlayerId;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::server_data::name_key;
use crate::sim::state::State;

pub(crate) const MAX_NAME_CHARS: usize = 24;
const ID_DIGITS: usize = 17;
const SEPARATORS: [char; 4] = [' ', '_', '-', '.'];
/// More marks on one letter only smear it over its neighbours.
const MAX_MARKS_IN_A_ROW: usize = 4;
/// A search by the start of a name looks at no more entries than this.
const MAX_SEARCHED_NAMES: usize = 256;

/// Every player, under each form that their name could be mistaken for.
#[derive(Clone, Default)]
pub(crate) struct Lookalikes(BTreeSet<(String, PlayerId)>);

/// Somebody who has played here, in this world or before a wipe.
pub(crate) struct Account<'a> {
    pub(crate) id: Arc<str>,
    pub(crate) name: &'a str,
}

/// Whether the text has the shape of a player's id. No name has.
pub(crate) fn is_player_id(text: &str) -> bool {
    text.len() == ID_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The id that is written, or else the id of the name that is.
pub(crate) fn id_for(id_or_name: &str) -> Arc<str> {
    if is_player_id(id_or_name) {
        id_or_name.into()
    } else {
        account_of(id_or_name)
    }
}

/// What holds for every name, old or new.
pub(crate) fn check_name(name: &str) -> Result<(), Refusal> {
    let is_allowed =
        |c: char| c.is_alphanumeric() || is_combining_mark(c) || SEPARATORS.contains(&c);
    let is_spaced_well = name.trim() == name && !name.contains("  ");
    if name.chars().count() <= MAX_NAME_CHARS
        && name.chars().all(is_allowed)
        && name.contains(char::is_alphabetic)
        && is_spaced_well
    {
        return Ok(());
    }
    Err(Code::Invalid.because(format!(
        "A name has 1 to {MAX_NAME_CHARS} letters, digits, single spaces, dots, dashes or \
         underscores, and at least one letter."
    )))
}

impl Lookalikes {
    pub(super) fn insert(&mut self, name: &str, player: PlayerId) {
        for form in forms(name) {
            self.0.insert((form, player));
        }
    }

    fn starting_with(&self, start: String) -> impl Iterator<Item = &(String, PlayerId)> {
        let from = (start.clone(), PlayerId(0));
        self.0
            .range(from..)
            .take_while(move |(form, _)| form.starts_with(&start))
    }
}

impl State {
    /// What holds besides [`check_name`] for a name that nobody has had.
    pub(crate) fn check_new_name(&self, name: &str) -> Result<(), Refusal> {
        for word in name.split(SEPARATORS) {
            check_word(word).map_err(|cause| Code::Invalid.because(cause))?;
        }
        match self.lookalike(name) {
            Some(other) => Err(Code::Invalid.because(format!(
                "That name looks too much like {}; pick another.",
                other.name
            ))),
            None => Ok(()),
        }
    }

    /// A player whose name could be mistaken for this one.
    pub(crate) fn lookalike(&self, name: &str) -> Option<&Player> {
        forms(name).into_iter().find_map(|form| {
            // An equal form sorts before every longer one, so the first entry decides.
            let (first, id) = self.derived.lookalikes.starting_with(form.clone()).next()?;
            self.players.get(*id).filter(|_| *first == form)
        })
    }

    /// Some of the players, online or not, whose name starts so in any letter case.
    pub(crate) fn players_starting_with(&self, start: &str) -> BTreeSet<PlayerId> {
        let start = start.to_lowercase();
        // The index goes by looks, so it also finds names that only seem to start so.
        let really_starts_so = |id: &PlayerId| {
            let player = self.players.get(*id);
            player.is_some_and(|player| player.name.to_lowercase().starts_with(&start))
        };
        self.derived
            .lookalikes
            .starting_with(skeleton(&start))
            .take(MAX_SEARCHED_NAMES)
            .map(|(_, id)| *id)
            .filter(really_starts_so)
            .collect()
    }

    /// Whoever has this id, or this name in any letter case.
    pub(crate) fn account(&self, id_or_name: &str) -> Option<Account<'_>> {
        let id = id_for(id_or_name);
        let name = match self.find_account(&id) {
            Some(player) => &self.players.get(player)?.name,
            None => self.server_value(&name_key(&id))?.as_str()?,
        };
        Some(Account { id, name })
    }
}

fn check_word(word: &str) -> Result<(), String> {
    // The identifier rules are stated for this form, in which Thai "am" is two characters.
    let word: String = word.nfkc().collect();
    let mut marks = Vec::new();
    for (index, c) in word.char_indices() {
        if !c.identifier_allowed() {
            return Err(format!(
                "A name cannot hold U+{:04X}, which is invisible or not in everyday use.",
                u32::from(c)
            ));
        }
        if !is_combining_mark(c) {
            marks.clear();
            continue;
        }
        if index == 0 || marks.contains(&c) || marks.len() == MAX_MARKS_IN_A_ROW {
            return Err("A name cannot hold stray or piled-up accents.".into());
        }
        marks.push(c);
    }
    if !word.is_empty() && !word.check_restriction_level(RestrictionLevel::ModeratelyRestrictive) {
        return Err("A word in a name cannot mix alphabets, such as Latin and Cyrillic.".into());
    }
    Ok(())
}

/// Names go by any letter case, so both count: the look of `I` is `l`, and its lower case is `i`.
fn forms(name: &str) -> [String; 2] {
    let name: String = name.nfkc().collect();
    [
        skeleton(&name.to_lowercase()),
        skeleton(&skeleton(&name).to_lowercase()),
    ]
}

fn skeleton(text: &str) -> String {
    unicode_security::skeleton(text).collect()
}
