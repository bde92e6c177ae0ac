//! What the rules say of one player or group.

use std::collections::BTreeSet;

use super::{EVERYBODY, Holder, Permissions};
use crate::sim::player::is_player_id;

/// What a player has besides their entry in the file. Names are in lower case.
#[derive(Default)]
pub(crate) struct Extras {
    pub(crate) groups: Vec<String>,
    /// Groups that they are kept out of.
    pub(crate) suspended: Vec<String>,
    pub(crate) rules: Vec<String>,
    /// These beat every rule, however specific.
    pub(crate) denials: Vec<String>,
}

/// All that bears on one player or group.
pub(crate) struct Standing<'a> {
    permissions: &'a Permissions,
    own_rules: Vec<&'a str>,
    denials: &'a [String],
    /// The names of their groups, by nearness.
    levels: Vec<Vec<&'a str>>,
}

/// The rule that decides a permission.
pub(crate) struct Ruling<'a> {
    pub(crate) allows: bool,
    /// Where the rule is, unless it is their own.
    pub(crate) group: Option<&'a str>,
}

impl Permissions {
    pub(crate) fn of_player<'a>(&'a self, id_or_name: &str, extras: &'a Extras) -> Standing<'a> {
        let own = self.player(id_or_name);
        let mut parents: Vec<&String> = extras.groups.iter().collect();
        let mut own_rules: Vec<&str> = extras.rules.iter().map(String::as_str).collect();
        if let Some(own) = own {
            parents.extend(&own.parents);
            own_rules.extend(own.rules.iter().map(String::as_str));
        }
        // Counted as seen, a suspended group is passed over, even where another inherits it.
        let mut seen = extras.suspended.iter().map(String::as_str).collect();
        let mut levels = self.generations(parents, &mut seen);
        // A walk of its own, so that `default` ranks below even the furthest inherited group.
        levels.extend(self.generations(vec![&EVERYBODY.to_owned()], &mut seen));
        Standing {
            permissions: self,
            own_rules,
            denials: &extras.denials,
            levels,
        }
    }

    /// What a group gives its members, apart from what everybody has.
    pub(crate) fn of_group(&self, name: &str) -> Option<Standing<'_>> {
        let group = self.groups.get(&name.to_lowercase())?;
        Some(Standing {
            permissions: self,
            own_rules: group.rules.iter().map(String::as_str).collect(),
            denials: &[],
            levels: self.generations(group.parents.iter().collect(), &mut BTreeSet::new()),
        })
    }

    /// A group's own rules.
    pub(crate) fn rules_of(&self, group: &str) -> &[String] {
        self.groups.get(group).map_or(&[], |group| &group.rules)
    }

    pub(super) fn player(&self, id_or_name: &str) -> Option<&Holder> {
        if is_player_id(id_or_name) {
            self.players.get(self.names.get(id_or_name)?)
        } else {
            self.players.get(&id_or_name.to_lowercase())
        }
    }

    /// The groups named, then their parents, and so on, leaving out those that are `seen`.
    pub(super) fn generations<'a, 'n>(
        &'a self,
        mut names: Vec<&'n String>,
        seen: &mut BTreeSet<&'a str>,
    ) -> Vec<Vec<&'a str>>
    where
        'a: 'n,
    {
        let mut levels = Vec::new();
        while !names.is_empty() {
            let mut level = Vec::new();
            for name in std::mem::take(&mut names) {
                if let Some((name, group)) = self.groups.get_key_value(name)
                    && seen.insert(name)
                {
                    level.push(name.as_str());
                    names.extend(&group.parents);
                }
            }
            levels.push(level);
        }
        levels
    }
}

impl<'a> Standing<'a> {
    /// `None` if no rule speaks of the permission.
    pub(crate) fn ruling(&self, permission: &str) -> Option<Ruling<'a>> {
        let permission = permission.to_lowercase();
        let weight = |rule: &str| weigh(rule, &permission);
        let ruling = |denies: bool, group| Ruling {
            allows: !denies,
            group,
        };
        if self.denials.iter().any(|rule| weight(rule).is_some()) {
            return Some(ruling(true, None));
        }
        // The greatest is the most specific and, as true sorts above false, a denial in a tie.
        if let Some((_, denies)) = self.own_rules.iter().filter_map(|rule| weight(rule)).max() {
            return Some(ruling(denies, None));
        }
        self.levels.iter().find_map(|level| {
            let weights = level.iter().filter_map(|&group| {
                let rules = self.permissions.rules_of(group).iter();
                Some((rules.filter_map(|rule| weight(rule)).max()?, group))
            });
            let ((_, denies), group) = weights.max()?;
            Some(ruling(denies, Some(group)))
        })
    }

    /// Whether the rules grant or deny the permission; `None` if none speaks of it.
    pub(crate) fn decide(&self, permission: &str) -> Option<bool> {
        self.ruling(permission).map(|ruling| ruling.allows)
    }

    /// Nearest first.
    pub(crate) fn groups(&self) -> Vec<&'a str> {
        self.levels.concat()
    }

    /// The nearest of their groups that inherits from this one.
    pub(crate) fn heir_of(&self, group: &str) -> Option<&'a str> {
        self.groups().into_iter().find(|heir| {
            let parents = &self.permissions.groups[*heir].parents;
            parents.iter().any(|parent| parent == group)
        })
    }
}

/// How specifically `rule` matches, and whether it denies.
fn weigh(rule: &str, permission: &str) -> Option<(usize, bool)> {
    let denies = rule.starts_with('-');
    let pattern = rule.strip_prefix('-').unwrap_or(rule);
    match pattern.strip_suffix('*') {
        Some(prefix) => permission
            .starts_with(prefix)
            .then_some((prefix.len(), denies)),
        None => (pattern == permission).then_some((usize::MAX, denies)),
    }
}
