//! What is known while one file is read from top to bottom: its variables, and the warnings so far.

use std::collections::{BTreeMap, BTreeSet};

use full_moon::tokenizer::TokenReference;

use super::ty::{Place, Ty};
use super::{MAX_WARNINGS, Surroundings, annotations};
use crate::lua::{API, STANDARD_GLOBALS, Style};
use crate::problem::Problem;
use crate::services::source::SourceFile;
use crate::text::did_you_mean;

const IGNORE_LINE: &str = "modgrove: ignore";
const IGNORE_FILE: &str = "modgrove: ignore-file";
/// Each compares a name with all that it might be meant as.
const MAX_SEARCHES: usize = 1_000;
/// Portable libraries ask whether these exist, to tell which Lua they run on.
const OTHER_DIALECTS: [&str; 14] = [
    "_ENV", "arg", "bit", "ffi", "game", "gcinfo", "jit", "love", "lpeg", "module", "ngx",
    "package", "script", "warn",
];

/// What the first round learns about the whole mod.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) globals: BTreeSet<String>,
    /// Whether it may have globals besides those.
    pub(super) has_unknown_globals: bool,
    /// The locals that are assigned to after their declaration.
    pub(super) reassigned: BTreeSet<Place>,
    /// Every name that is assigned to after a dot.
    pub(super) written_fields: BTreeSet<String>,
    /// In lower case, the assets that it asks whether the server has, and so may go on to use.
    pub(super) probed_assets: BTreeSet<String>,
    /// The types that the mod declares, which hide the API's of the same name.
    pub(super) own_types: BTreeSet<String>,
    /// What the API calls each of the mod's named functions with.
    pub(super) arguments: BTreeMap<Place, Vec<Ty>>,
    /// The uses of each such function, less those that hand it to the API.
    pub(super) other_uses: BTreeMap<Place, i64>,
    searches: usize,
}

/// What is done with a value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Read,
    /// Only asked whether it is there, as in `if jit then`.
    Probe,
    Write,
}

pub(super) struct Walker<'a> {
    pub(super) surroundings: &'a Surroundings<'a>,
    pub(super) facts: &'a mut Facts,
    pub(super) lines: Vec<&'a str>,
    pub(super) is_reporting: bool,
    /// Names of another Lua that the file has asked for, and so may go on to use.
    pub(super) probed: BTreeSet<String>,
    label: &'a str,
    number: usize,
    /// By name, the innermost last.
    locals: BTreeMap<String, Vec<(Place, Ty)>>,
    /// Their names, in the order of declaration.
    declared: Vec<String>,
    ignored_lines: BTreeSet<usize>,
    warnings: Vec<Problem>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(
        surroundings: &'a Surroundings<'a>,
        facts: &'a mut Facts,
        file: &'a SourceFile,
        number: usize,
        is_reporting: bool,
    ) -> Walker<'a> {
        let lines: Vec<_> = file.text.lines().collect();
        facts.own_types.extend(annotations::declared_types(&lines));
        let mut ignored_lines = BTreeSet::new();
        for (index, line) in lines.iter().enumerate() {
            if line.contains(IGNORE_LINE) {
                ignored_lines.insert(index + 1);
            }
        }
        Walker {
            surroundings,
            facts,
            lines,
            is_reporting: is_reporting && !file.text.contains(IGNORE_FILE),
            probed: BTreeSet::new(),
            label: &file.label,
            number,
            locals: BTreeMap::new(),
            declared: Vec::new(),
            ignored_lines,
            warnings: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Vec<Problem> {
        self.warnings.sort_by_key(|warning| warning.line);
        self.warnings
    }

    /// Whether there is room for another warning, and time to look for a suggestion.
    pub(super) fn may_search(&mut self) -> bool {
        if !self.is_reporting || self.warnings.len() >= MAX_WARNINGS {
            return false;
        }
        self.facts.searches += 1;
        self.facts.searches <= MAX_SEARCHES
    }

    pub(super) fn warn(&mut self, at: &TokenReference, message: impl FnOnce(&Self) -> String) {
        let line = line_of(at);
        if self.ignored_lines.contains(&line) || !self.may_search() {
            return;
        }
        let warning = Problem::warning(self.label, message(self)).at_line(line as u32);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Runs `work`, and then forgets the locals that it has declared.
    pub(super) fn scoped<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.declared.len();
        let result = work(self);
        for name in self.declared.split_off(outer) {
            let shadows = self.locals.entry(name.clone()).or_default();
            shadows.pop();
            if shadows.is_empty() {
                self.locals.remove(&name);
            }
        }
        result
    }

    pub(super) fn place(&self, token: &TokenReference) -> Place {
        (self.number, token.token().start_position().bytes())
    }

    pub(super) fn declare(&mut self, token: &TokenReference, ty: Ty) {
        self.declare_as(&word(token), token, ty);
    }

    pub(super) fn declare_as(&mut self, name: &str, token: &TokenReference, mut ty: Ty) {
        let place = self.place(token);
        // Branches and loops are not followed, so such a local may hold anything anywhere.
        if self.facts.reassigned.contains(&place) {
            ty = Ty::Unknown;
        }
        self.locals
            .entry(name.to_owned())
            .or_default()
            .push((place, ty));
        self.declared.push(name.to_owned());
    }

    pub(super) fn variable(&mut self, token: &TokenReference, usage: Usage) -> Ty {
        let name = word(token);
        let Some((place, ty)) = self.locals.get(&name).and_then(|shadows| shadows.last()) else {
            return self.global(token, name, usage);
        };
        if usage == Usage::Write {
            self.facts.reassigned.insert(*place);
        }
        if let Ty::Own(function) = ty
            && !self.is_reporting
        {
            *self.facts.other_uses.entry(*function).or_default() += 1;
        }
        ty.clone()
    }

    fn global(&mut self, token: &TokenReference, name: String, usage: Usage) -> Ty {
        if usage == Usage::Write {
            self.facts.globals.insert(name);
            return Ty::Unknown;
        }
        // A mod's own global wins over a built-in one.
        if self.facts.globals.contains(&name) {
            return Ty::Unknown;
        }
        let mut classes = API.classes.iter();
        if let Some(class) = classes.find(|one| one.style == Style::Global && one.name == name) {
            return Ty::Classes(vec![class]);
        }
        match (name.as_str(), STANDARD_GLOBALS.get(&name)) {
            ("_G", _) => return Ty::Globals,
            ("config", _) => return Ty::Config(Vec::new()),
            (_, Some(Some(_))) => return Ty::Library(name),
            (_, Some(None)) => return Ty::Unknown,
            (_, None) => {}
        }
        if usage == Usage::Probe && OTHER_DIALECTS.contains(&name.as_str()) {
            self.probed.insert(name.clone());
        }
        if !self.probed.contains(&name) && !self.facts.has_unknown_globals {
            self.warn(token, |walker| {
                let known = walker.locals.keys().chain(&walker.facts.globals);
                // `_G` is close to every short name.
                let standard = STANDARD_GLOBALS.keys().filter(|name| *name != "_G");
                let hint = did_you_mean(&name, known.chain(standard));
                format!("unknown global {name:?}{hint}")
            });
        }
        Ty::Unknown
    }
}

/// A token's text, without the space and comments around it.
pub(super) fn word(token: &TokenReference) -> String {
    token.token().to_string()
}

pub(super) fn line_of(token: &TokenReference) -> usize {
    token.token().start_position().line()
}
