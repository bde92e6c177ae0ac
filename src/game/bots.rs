//! Seeded players for benchmarks, soak tests and load. A bot only makes inputs, so whatever it does
//! can be recorded.

use glam::{Vec3, Vec3Swizzles};

use super::{Game, Input};
use crate::content::ItemId;
use crate::lua::commands::{self, Run};
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::geometry::bearing;
use crate::sim::ids::{Entity, Handle, Kind, PlayerId};
use crate::sim::player::Player;
use crate::sim::random::Random;
use crate::sim::request::Request;
use crate::sim::state::State;
use crate::sim::water::Aim;

/// A bot does something this often: five times a second.
const TURN_TICKS: u64 = TICKS_PER_SECOND / 5;
const SIGHT_METRES: f32 = 24.0;
const STEP_METRES: f32 = 1.2;
const CLOSE_METRES: f32 = 1.6;
/// A bot gives up on a target after this many turns.
const PATIENCE_TURNS: u32 = 60;
const ODD_WORDS: [&str; 10] = ["0", "1", "-1", "2.5", "100", "1e30", "x", "%s", "\"\"", "é"];

pub(crate) struct Bots {
    random: Random,
    bots: Vec<Bot>,
    /// The share of turns spent on something arbitrary, which the rules will mostly refuse.
    mischief: f32,
}

struct Bot {
    name: String,
    player: Option<PlayerId>,
    target: Option<Handle>,
    patience: u32,
}

impl Bots {
    pub(crate) fn new(count: usize, seed: u64, mischief: f32) -> Bots {
        let bots = (1..=count)
            .map(|number| Bot {
                name: format!("Bot{number}"),
                player: None,
                target: None,
                patience: 0,
            })
            .collect();
        Bots {
            random: Random::new(seed),
            bots,
            mischief,
        }
    }

    /// What the bots whose turn it is want to do before the next tick.
    pub(crate) fn think(&mut self, game: &Game) -> Vec<Input> {
        let mut inputs = Vec::new();
        // A tenth of the bots act in each tick, which spreads the load evenly.
        for bot in self
            .bots
            .iter_mut()
            .skip((game.world.tick % TURN_TICKS) as usize)
            .step_by(TURN_TICKS as usize)
        {
            bot.player = game
                .world
                .present(bot.player)
                .or_else(|| game.world.find_player(&bot.name));
            match bot.player.and_then(|id| Some((id, game.world.player(id)?))) {
                Some((id, player)) => Turn {
                    game,
                    state: &game.world,
                    random: &mut self.random,
                    id,
                    player,
                    inputs: &mut inputs,
                }
                .take(bot, self.mischief),
                None => inputs.push(Input::Join {
                    name: bot.name.clone(),
                    locale: "en".into(),
                }),
            }
        }
        inputs
    }
}

struct Turn<'a> {
    game: &'a Game,
    state: &'a State,
    random: &'a mut Random,
    id: PlayerId,
    player: &'a Player,
    inputs: &'a mut Vec<Input>,
}

impl Turn<'_> {
    fn take(&mut self, bot: &mut Bot, mischief: f32) {
        if self.random.chance(mischief) {
            return self.misbehave();
        }
        if self.player.is_dead() {
            return self.ask(Request::Respawn);
        }
        if self.state.is_busy(self.player) {
            return;
        }
        bot.patience = bot.patience.saturating_sub(1);
        bot.target = bot
            .target
            .filter(|&target| bot.patience > 0 && self.is_worth(target));
        match bot.target {
            Some(target) => self.pursue(target),
            None => (bot.target, bot.patience) = (self.choose(), PATIENCE_TURNS),
        }
    }

    /// Does something at once, or picks a target.
    fn choose(&mut self) -> Option<Handle> {
        match self.random.below(20) {
            0..=8 => return self.sight(Kind::Resource).or_else(|| self.wander()),
            9..=11 => return self.sight(Kind::Drop),
            12 => return self.sight(Kind::Node),
            13 | 14 => self.with_item(
                |asset| {
                    asset
                        .consumable
                        .as_ref()
                        .is_some_and(|food| food.explosion.is_none())
                },
                Request::Consume,
            ),
            15 => {
                let point = self.ground_nearby(2.5);
                self.with_item(
                    |asset| asset.barricade.is_some(),
                    Request::Place {
                        point,
                        rotation: Vec3::ZERO,
                    },
                );
            }
            16 => self.use_command(),
            _ => return self.wander(),
        }
        None
    }

    fn pursue(&mut self, target: Handle) {
        let way = self.state.position(target).unwrap_or_default().xz() - self.player.position.xz();
        if way.length() > CLOSE_METRES {
            // It aims a little inside the range, so that rounding cannot leave it just outside.
            let to = self.player.position.xz()
                + way.clamp_length_max(STEP_METRES.min(way.length() - CLOSE_METRES * 0.8));
            return self.ask(Request::Move { x: to.x, z: to.y });
        }
        match target.kind {
            Kind::Drop => self.ask(Request::PickUp {
                drop: Entity::from_number(target.number),
            }),
            Kind::Node => self.with_item(
                |asset| asset.tool.is_some(),
                Request::Harvest {
                    node: Entity::from_number(target.number),
                },
            ),
            _ => match target
                .id()
                .and_then(|id| Some((id, self.state.standing(id)?.1)))
            {
                Some((resource, asset)) if asset.forage => self.ask(Request::Forage { resource }),
                resource => {
                    let blade = resource.map_or(0, |(_, asset)| asset.blade);
                    self.with_item(
                        |asset| {
                            asset
                                .melee
                                .as_ref()
                                .is_some_and(|melee| melee.blades.contains(&blade))
                        },
                        Request::Hit { target },
                    );
                }
            },
        }
    }

    /// Makes one of the requests that actions think up for themselves. Returns whether it did.
    fn improvise(&mut self) -> bool {
        let form = &Request::FORMS[self.random.below(Request::FORMS.len() as u64) as usize];
        let Some(request) = (form.improvise)(self.state, self.id, self.random) else {
            return false;
        };
        match form.needs_in_hand {
            Some(suits) => self.with_item(suits, request),
            None => self.ask(request),
        }
        true
    }

    fn misbehave(&mut self) {
        if self.improvise() {
            return;
        }
        let kinds = [
            Kind::Resource,
            Kind::Player,
            Kind::Barricade,
            Kind::Node,
            Kind::Drop,
            Kind::WaterObject,
            Kind::Vehicle,
        ];
        let kind = kinds[self.random.below(kinds.len() as u64) as usize];
        let target = self
            .pick(self.state.around(kind, self.player.position, 8.0).collect())
            .unwrap_or(Handle { kind, number: 1 });
        let slot = self.random.below(10) as u8;
        let number = target.number;
        let point = self.ground_nearby(3.0);
        match (self.random.below(16), kind) {
            (0, _) => self.ask(Request::Select { slot: Some(slot) }),
            (1, _) => self.ask(Request::Drop { slot, count: 1 }),
            (2, _) => self.with_item(|asset| asset.consumable.is_some(), Request::Consume),
            (3, _) => self.with_item(
                |asset| asset.refill.is_some(),
                Request::Refill {
                    source: Aim::Thing(target),
                },
            ),
            (4, _) => self.with_item(
                |asset| asset.refill.is_some(),
                Request::Pour {
                    source: Aim::Thing(target),
                },
            ),
            (5, _) => self.ask(Request::Drink),
            (6, _) => self.with_item(
                |asset| asset.barricade.is_some(),
                Request::Place {
                    point,
                    rotation: Vec3::ZERO,
                },
            ),
            (7 | 8, _) => self.use_command(),
            (9, Kind::Player) => self.inputs.push(Input::Leave(self.id)),
            (9, _) => self.ask(Request::Say {
                text: ODD_WORDS[slot as usize].into(),
            }),
            (10..=12, Kind::Player) => self.with_item(
                |asset| asset.consumable.as_ref().is_some_and(|item| item.aid),
                Request::Aid {
                    target: PlayerId(number),
                },
            ),
            (10..=12, Kind::Barricade) => self.ask(Request::Salvage {
                barricade: Entity::from_number(number),
            }),
            (10..=12, Kind::Resource) => self.ask(Request::Forage {
                resource: Entity::from_number(number),
            }),
            _ => self.with_item(|asset| asset.melee.is_some(), Request::Hit { target }),
        }
    }

    /// Runs one of the mods' commands, with arguments of about the right types.
    fn use_command(&mut self) {
        let of_mods = commands::all(&self.game.host)
            .into_iter()
            .filter(|command| matches!(command.run, Run::Mod(..)));
        let Some(command) = self.pick(of_mods.collect()) else {
            return;
        };
        let mut text = format!("/{}", command.name);
        for param in command.params.iter().flatten() {
            let word = match param.kind.name() {
                _ if param.optional && self.random.chance(0.3) => break,
                "player" => self
                    .pick(
                        self.state
                            .around(Kind::Player, self.player.position, 200.0)
                            .collect(),
                    )
                    .and_then(|other| Some(self.state.player(other.id()?)?.name.clone())),
                "item" => self
                    .any_item(|_| true)
                    .map(|item| self.state.item_name(item)),
                "number" | "integer" if self.random.chance(0.7) => {
                    Some(self.random.count(1, 20).to_string())
                }
                _ => None,
            };
            text += &format!(
                " {}",
                word.unwrap_or_else(|| ODD_WORDS
                    [self.random.below(ODD_WORDS.len() as u64) as usize]
                    .into())
            );
        }
        self.ask(Request::Say { text });
    }

    /// Makes the request with a suitable item in hand. A bot that has none gets one from the
    /// console, for next time.
    fn with_item(&mut self, suits: impl Fn(&crate::content::ItemAsset) -> bool, request: Request) {
        let inventory = &self.player.inventory;
        let selected = inventory
            .selected()
            .and_then(|slot| Some((slot, inventory.get(slot)?)));
        // The held item is tried first, which saves a swap.
        let Some((slot, _)) = selected
            .into_iter()
            .chain(inventory.slots())
            .find(|(_, stack)| suits(self.state.content.item(stack.item)))
        else {
            let gift = self.any_item(suits).map(|item| {
                format!(
                    "give {} \"{}\" 1",
                    self.player.name,
                    self.state.item_name(item)
                )
            });
            return self.inputs.extend(gift.map(Input::Command));
        };
        if inventory.selected() != Some(slot) {
            // Only what is in the hotbar can be held.
            self.ask(Request::Swap { from: slot, to: 0 });
            self.ask(Request::Select { slot: Some(0) });
        }
        self.ask(request);
    }

    fn any_item(&mut self, suits: impl Fn(&crate::content::ItemAsset) -> bool) -> Option<ItemId> {
        self.pick(
            self.state
                .content
                .items()
                .filter(|(_, asset)| suits(asset))
                .map(|(id, _)| id)
                .collect(),
        )
    }

    fn sight(&mut self, kind: Kind) -> Option<Handle> {
        self.pick(
            self.state
                .around(kind, self.player.position, SIGHT_METRES)
                .collect(),
        )
        .filter(|&target| self.is_worth(target))
    }

    fn is_worth(&self, target: Handle) -> bool {
        match target.kind {
            Kind::Resource => target.id().and_then(|id| self.state.standing(id)).is_some(),
            Kind::Node => target
                .id()
                .and_then(|id| self.state.node(id))
                .is_some_and(|(node, asset)| node.remaining(asset) > 0),
            _ => self.state.exists(target),
        }
    }

    fn wander(&mut self) -> Option<Handle> {
        let Vec3 { x, z, .. } = self.ground_nearby(STEP_METRES);
        self.ask(Request::Move { x, z });
        None
    }

    fn ground_nearby(&mut self, distance: f32) -> Vec3 {
        let Vec3 { x, z, .. } = self.player.position
            + bearing(self.random.between(0.0, std::f32::consts::TAU)) * distance;
        Vec3::new(x, self.state.ground_height(x, z), z)
    }

    fn pick<T>(&mut self, mut choices: Vec<T>) -> Option<T> {
        if choices.is_empty() {
            return None;
        }
        let index = self.random.below(choices.len() as u64) as usize;
        Some(choices.swap_remove(index))
    }

    fn ask(&mut self, request: Request) {
        self.inputs.push(Input::Request(self.id, request));
    }
}
