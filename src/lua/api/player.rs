//! Player: condition, belongings and messages.

use super::call::{Call, CallError};
use super::declare::{Api, Class};
use super::entities::{blow, entity, row};
use crate::content::ItemId;
use crate::lua::access;
use crate::sim::data::Data;
use crate::sim::geometry::Place;
use crate::sim::hook::Editable;
use crate::sim::ids::PlayerId;
use crate::sim::player::{Blow, MAX_VITAL, Player, Skill, Stat, Vitals};
use crate::sim::state::State;
use crate::text::did_you_mean;

pub(super) fn declare(api: &mut Api) {
    let player = entity(
        api,
        "Player",
        "A player who is online. Their id has 17 digits, and follows from their name.",
    );
    player
        // This is for `position`, which `entity` declares last.
        .writable(|call| {
            let Place(position) = call.arg(0)?;
            call.act(|world| {
                world.teleport(call.id(), position);
                world.announce_crossings(call.id());
            })
        })
        .read_text("name: string", "What they are called.", |state, id| {
            Some(&state.player(id)?.name)
        })
        .read(
            "dead: boolean",
            "Whether their health is 0.",
            of_player(Player::is_dead),
        )
        .read(
            "busy: boolean",
            "Whether a timed action or a swing is under way.",
            |state, id| Some(state.is_busy(state.player(id)?)),
        )
        .read(
            "vehicle: Vehicle?",
            "What they sit in.",
            of_player(|player| player.vehicle),
        )
        .read(
            "bed: Barricade?",
            "Where they will respawn: the last bed they built, while it is theirs.",
            |state, id| state.player(id).map(|_| state.bed_of(id)),
        );
    declare_condition(player);
    declare_belongings(player);
    declare_messages(player);
    api.alias(
        "Skill",
        "\"healing\"|\"agriculture\"|\"immunity\"|\"outdoors\"|\"crafting\"\
         |\"cooking\"|\"engineer\"|\"mechanic\"|\"fishing\"|\"overkill\"\
         |\"sharpshooter\"|\"dexterity\"|\"cardio\"|\"exercise\"|\"diving\"\
         |\"parkour\"|\"sneakybeaky\"|\"vitality\"|\"toughness\"|\"strength\"\
         |\"warmblooded\"|\"survival\"",
        "Crafting, cooking and engineer go up to level 3; healing, agriculture, overkill, \
         sharpshooter and sneakybeaky to 7; and the others to 5.",
    );
    api.alias(
        "Stat",
        "\"felled\"|\"foraged\"|\"harvested\"|\"consumed\"|\"aided\"|\"built\"\
         |\"kills\"|\"deaths\"",
        "Something counted for each player.",
    );
}

fn declare_condition(player: &mut Class) {
    player
        .read(
            "health: integer",
            "From 0 to 100. Writing 0 kills, and the dead need `respawn`.",
            of_player(|player| player.vitals.health),
        )
        .writable(set_health);
    type Vital = fn(&mut Vitals) -> &mut u8;
    let percentages: [(_, _, Vital); 5] = [
        ("food: integer", "From 0 to 100.", |vitals| &mut vitals.food),
        ("water: integer", "From 0 to 100.", |vitals| {
            &mut vitals.water
        }),
        (
            "virus: integer",
            "From 0 to 100, which is healthy.",
            |vitals| &mut vitals.virus,
        ),
        ("stamina: integer", "From 0 to 100.", |vitals| {
            &mut vitals.stamina
        }),
        ("oxygen: integer", "From 0 to 100.", |vitals| {
            &mut vitals.oxygen
        }),
    ];
    for (signature, doc, vital) in percentages {
        player
            .read(
                signature,
                doc,
                // The braces make a copy, so that one accessor serves both reading and writing.
                of_player(move |player| *vital(&mut { player.vitals })),
            )
            .writable(move |call| {
                write(call, |player, value: u8| {
                    *vital(&mut player.vitals) = value.min(MAX_VITAL)
                })
            });
    }
    macro_rules! plain {
        ($($signature:literal, $doc:literal, $($field:ident).+;)*) => {$(
            player
                .read($signature, $doc, of_player(|player| Clone::clone(&player.$($field).+)))
                .writable(|call| write(call, |player, value| player.$($field).+ = value));
        )*};
    }
    plain! {
        "warmth: integer", "0 or more.", vitals.warmth;
        "vision: integer", "Hallucination, from 0 to 255.", vitals.vision;
        "bleeding: boolean", "Whether they lose health over time.", vitals.bleeding;
        "broken: boolean", "Whether their legs are broken.", vitals.broken;
        "xp: integer", "Experience.", xp;
        "reputation: integer", "Earned by giving aid.", reputation;
        "group: string?", "The team that shares claims and barricades. For permission groups, see \
            `can`.", group;
        "admin: boolean", "An admin has every permission that no rule denies them.", admin;
    }
    player
        .add(
            "damage(amount: number, options?: DamageOptions): integer",
            "Hurts them, with hooks. Returns the health lost.",
            |call| {
                let blow = blow(call, &call.options(1, &["player", "origin", "times"])?)?;
                call.act(|world| world.damage_player(call.id(), blow).unwrap_or(0))
            },
        )
        .add(
            "skill(name: Skill): integer",
            "Their level in a skill.",
            |call| {
                call.arg(0)
                    .and_then(|skill| read(call, |player| player.level(skill)))
            },
        )
        .add(
            "setSkill(name: Skill, level: integer)",
            "Sets a level, up to the skill's maximum.",
            |call| {
                let skill: Skill = call.arg(0)?;
                let level: u8 = call.arg(1)?;
                call.edit(|state| {
                    let skills = &mut state.player_row(call.id()).skills;
                    skills.insert(skill, level.min(skill.max_level()));
                })
            },
        )
        .add(
            "stat(name: Stat): integer",
            "How often they have done something.",
            |call| {
                call.arg(0).and_then(|stat: Stat| {
                    read(call, |player| player.stats.get(&stat).copied().unwrap_or(0))
                })
            },
        )
        .add(
            "resourceKills(asset: AssetRef): integer",
            "How many of a resource have fallen within 300 m of them while they lived.",
            |call| {
                call.arg(0).and_then(|asset| {
                    read(call, |player| {
                        player.kills.get(&asset).copied().unwrap_or(0)
                    })
                })
            },
        );
}

fn declare_belongings(player: &mut Class) {
    player
        .variadic(
            "equip(item?: AssetRef): boolean, string?, string?",
            "Puts an item that they carry in their hand, or empties it. Returns whether they had \
             it, or `false`, a code and a message if `onEquipRequested` is cancelled.",
            |call| {
                let item = call.arg(0)?;
                match call.act(|world| world.request_equip(call.id(), item))? {
                    Ok(had_it) => call.values(&[Data::Bool(had_it)]),
                    Err(refusal) => call.verdict(Err(refusal)),
                }
            },
        )
        .add(
            "wear(item: AssetRef): boolean",
            "Moves an item to an equipment slot, where a tool works without being held.",
            |call| {
                call.arg(0)
                    .and_then(|item: ItemId| call.edit(|state| state.wear(call.id(), item)))
            },
        );
}

fn declare_messages(player: &mut Class) {
    player
        .read(
            "locale: string",
            "Their language, such as `en` or `pt-BR`.",
            of_player(|player| player.locale.clone()),
        )
        .writable(|call| {
            write(call, |player, locale: std::sync::Arc<str>| {
                player.locale = locale.to_string()
            })
        })
        .add(
            "can(permission: string): boolean",
            "Whether they have a permission.",
            |call| Ok(call.host.can(&call.state(), call.id(), &call.key(0)?)),
        )
        .add(
            "inGroup(name: string): boolean",
            "Whether they are in a group of `permissions.toml`, or in one that inherits from it.",
            |call| {
                let group = call.name(0)?.to_lowercase();
                let permissions = call.host.settings.permissions.borrow();
                if !permissions.has_group(&group) {
                    call.host.warn_of_slip(
                        &call.state(),
                        call.vm,
                        &format!("[groups.{group}]"),
                        || {
                            let hint = did_you_mean(&group, permissions.group_names());
                            format!("is not in permissions.toml, so nobody is in it{hint}")
                        },
                    );
                }
                let id = read(call, |player| player.account.clone())?;
                Ok(call.host.with_standing(&call.state(), &id, |standing| {
                    standing.groups().contains(&group.as_str())
                }))
            },
        )
        .add("kick(reason?: string)", "Takes them offline.", |call| {
            let reason: Option<String> = call.arg(0)?;
            let actor = access::Actor::Mod(call.vm);
            call.act(|world| access::kick(call.host, world, actor, call.id(), reason.as_deref()))
        });
}

fn of_player<T>(read: impl Fn(&Player) -> T) -> impl Fn(&State, PlayerId) -> Option<T> {
    move |state, id| state.player(id).map(&read)
}

fn read<T>(call: &Call<'_>, read: impl FnOnce(&Player) -> T) -> Result<T, CallError> {
    row(call, |state, id| state.player(id).map(read))
}

fn write<T: Editable>(
    call: &Call<'_>,
    change: impl FnOnce(&mut Player, T),
) -> Result<(), CallError> {
    let value = call.arg(0)?;
    call.edit(|state| change(state.player_row(call.id()), value))
}

fn set_health(call: &Call<'_>) -> Result<(), CallError> {
    let id: PlayerId = call.id();
    let health: u8 = call.arg(0)?;
    let before = read(call, |player| player.vitals.health)?;
    match (before, health) {
        (0, 0) => Ok(()),
        (0, _) => {
            Err("`health` cannot be set while the player is dead; call respawn() first".into())
        }
        (_, 0) => call.act(|world| {
            world.player_row(id).vitals.health = 0;
            world.die(id, Blow::new(before.into(), None, "script"));
        }),
        _ => call.edit(|state| state.player_row(id).vitals.health = health.min(MAX_VITAL)),
    }
}
