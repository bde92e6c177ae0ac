//! `owner.name`: whether there is such a member, and whether it may be written.

use full_moon::tokenizer::TokenReference;

use super::ty::{Ty, name_of};
use super::walker::{Usage, Walker};
use crate::lua::{Class, STANDARD_GLOBALS, Style};
use crate::sim::hook::{FieldInfo, Hook};
use crate::text::{did_you_mean, nearest};

const CANCEL: &str = "cancel";

/// One use of a member.
#[derive(Clone, Copy)]
pub(super) struct Access<'a> {
    pub(super) name: &'a str,
    pub(super) token: &'a TokenReference,
    pub(super) usage: Usage,
}

impl Walker<'_> {
    pub(super) fn member(
        &mut self,
        owner: &Ty,
        name: &str,
        token: &TokenReference,
        usage: Usage,
    ) -> Ty {
        let access = Access { name, token, usage };
        if usage == Usage::Write {
            self.facts.written_fields.insert(name.to_owned());
        }
        match owner {
            Ty::Classes(classes) => return self.class_member(classes, access),
            Ty::Event(hooks) => return self.event_field(hooks, access),
            Ty::Record(owner, fields) => {
                // Every field of such a table can be written.
                let usage = Usage::Read;
                return self.field(
                    owner,
                    fields.iter().collect(),
                    &[],
                    Access { usage, ..access },
                );
            }
            Ty::Config(path) => return self.setting(path, access),
            Ty::Library(library) => self.library_member(library, access),
            Ty::Globals if usage == Usage::Write => {
                self.facts.globals.insert(name.to_owned());
            }
            _ => {}
        }
        Ty::Unknown
    }

    fn class_member(&mut self, classes: &[&'static Class], access: Access<'_>) -> Ty {
        let Access { name, token, usage } = access;
        let mut found = Vec::new();
        for class in classes {
            let member = class.members.iter().find(|member| name_of(member) == name);
            found.extend(member.map(|member| (*class, member)));
        }
        // A record is a plain table, in which a mod may keep things of its own.
        let is_record = classes.iter().any(|class| class.style == Style::Record);
        let owner = match classes {
            [only] => only.name,
            _ => "this value",
        };
        if found.is_empty() && !(is_record && self.facts.written_fields.contains(name)) {
            self.warn(token, |_| {
                let members = classes.iter().flat_map(|class| &class.members);
                let hint = did_you_mean(name, members.map(name_of));
                format!("{owner} has no member {name:?}{hint}")
            });
        }
        let is_writable = is_record || found.iter().any(|(_, member)| member.is_writable());
        if usage == Usage::Write && !found.is_empty() && !is_writable {
            self.warn(token, |_| {
                let members = classes.iter().flat_map(|class| &class.members);
                let writable = members.filter(|member| member.is_writable()).map(name_of);
                read_only(name, owner, writable.collect())
            });
        }
        let types = found.iter().map(|(class, member)| match member.params {
            Some(_) => Ty::Function(class, member),
            None if class.name == "Asset" && name == "name" => Ty::AssetName,
            None => Ty::parse(member.ty),
        });
        types.reduce(Ty::or).unwrap_or_default()
    }

    fn event_field(&mut self, hooks: &[Hook], access: Access<'_>) -> Ty {
        let names: Vec<_> = hooks.iter().map(|hook| hook.info().name).collect();
        let owner = names.join(" or ");
        let can_cancel = hooks.iter().any(|hook| hook.info().cancellable);
        if access.name == CANCEL {
            if !can_cancel && access.usage != Usage::Probe {
                self.warn(access.token, |_| {
                    format!("{owner} cannot be cancelled; use the …Requested hook before it")
                });
            } else if access.usage == Usage::Write {
                self.warn(access.token, |_| "to cancel, write e:cancel(reason)".into());
            }
            return Ty::Unknown;
        }
        let fields = hooks.iter().flat_map(|hook| &hook.info().fields);
        let methods: &[&str] = if can_cancel { &[CANCEL] } else { &[] };
        self.field(&owner, fields.collect(), methods, access)
    }

    fn field(
        &mut self,
        owner: &str,
        fields: Vec<&FieldInfo>,
        methods: &[&str],
        access: Access<'_>,
    ) -> Ty {
        let Access { name, token, usage } = access;
        let found: Vec<_> = fields.iter().filter(|field| field.name == name).collect();
        if found.is_empty() {
            self.warn(token, |_| {
                let names: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
                let mut hint = did_you_mean(name, names.iter().chain(methods).copied());
                if hint.is_empty() && !names.is_empty() {
                    hint = format!("; its fields are {}", names.join(", "));
                }
                format!("{owner} has no field {name:?}{hint}")
            });
        } else if usage == Usage::Write && found.iter().all(|field| field.check.is_none()) {
            self.warn(token, |_| {
                let writable = fields.iter().filter(|field| field.check.is_some());
                read_only(
                    name,
                    owner,
                    writable.map(|field| field.name.as_str()).collect(),
                )
            });
        }
        let types = found.iter().map(|field| Ty::of_field(field.ty));
        types.reduce(Ty::or).unwrap_or_default()
    }

    fn library_member(&mut self, library: &str, access: Access<'_>) {
        let Access { name, token, usage } = access;
        let Some(Some(members)) = STANDARD_GLOBALS.get(library) else {
            return;
        };
        let whole = format!("{library}.{name}");
        if members.contains(name) {
            return;
        }
        // Portable code asks for what other versions of Lua have, and does without.
        if usage == Usage::Probe && self.may_search() && nearest(name, members).is_none() {
            self.probed.insert(whole.clone());
        }
        let is_missing = !self.probed.contains(&whole);
        if is_missing && usage == Usage::Write {
            self.warn(token, |_| {
                format!("{library} is read-only; make {name} a local")
            });
        } else if is_missing {
            self.warn(token, |_| {
                format!(
                    "{library} has no member {name:?}{}",
                    did_you_mean(name, members)
                )
            });
        }
    }
}

fn read_only(name: &str, owner: &str, writable: Vec<&str>) -> String {
    let remedy = match writable.is_empty() {
        true => "nothing in it can be assigned to".to_owned(),
        false => format!("you can assign to {}", writable.join(", ")),
    };
    format!("{name:?} of {owner} is read-only; {remedy}")
}
