//! A client's copy, built from updates, equals the world.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;

use glam::Vec3;
use proptest::collection::vec;
use proptest::prelude::*;

use super::client_copy::{ClientCopy, Decoder, Protocol1, Protocol2, Thing, is_alike};
use super::{MIN_CLIENTS_PER_TICK, SIGHT_REGIONS, Viewer, center_of, steps_between};
use crate::game::bots::Bots;
use crate::game::{Game, Input, Setup};
use crate::server::clients::protocol::ClientId;
use crate::server::clients::{Clients, TICKS_BETWEEN_UPDATES, view};
use crate::server::net::{Outbox, Parcels};
use crate::services::source::ModSource;
use crate::sim::geometry::Region;
use crate::sim::ids::{Handle, Kind};
use crate::sim::rows::Key;

const SEATS: u64 = 3;
/// A check looks at every tree, and a wrong copy mostly stays wrong.
const STEPS_BETWEEN_CHECKS: usize = 4;
/// Enough for a client to be given every region in sight.
const CALM_UPDATES: usize = 10;

/// Makes, moves, hurts and removes every kind of thing, often a hair from a region's edge.
const STIR: &str = r#"
local things = {}
local function coordinate()
    local offsets = { -0.004, 0.004, -1, 1, 60 }
    return math.random(-2, 2) * 128 + offsets[math.random(#offsets)]
end
local function place() return vector.create(coordinate(), 30, coordinate()) end
local size = vector.create(2, 2, 2)
local makers = {
    function() return world.spawnResource("birch", place()) end,
    function() return world.spawnNode("ore_vein", place()) end,
    function() return world.spawnBarricade("crate", place()) end,
    function() return world.dropItem("log", 2, place()) end,
    function() return world.addVolume({ center = place(), size = size, kind = "water" }) end,
    function() return world.addSolid({ center = place(), size = size }) end,
    function() return world.spawnWaterObject({ position = place() }) end,
    function()
        local vehicle = world.spawnVehicle({ position = place() })
        local roof = vehicle.position + vector.create(0, 1, 0)
        world.spawnBarricade("crate", roof, { vehicle = vehicle })
        return vehicle
    end,
}
hooks.on("onTick", function()
    table.insert(things, makers[math.random(#makers)]())
    local thing, players = things[math.random(#things)], world.players()
    if math.random(10) == 1 and #players > 0 then
        players[math.random(#players)].position = place()
    end
    if not thing.exists then return end
    if math.random(3) == 1 then
        thing:remove()
    elseif thing.type == "Vehicle" then
        thing.position = place()
    elseif thing.type == "Resource" or thing.type == "Barricade" then
        thing:damage(math.random(900))
    end
end)"#;

/// What happens before an update. Each seat has at most one client.
#[derive(Clone, Debug)]
enum Step {
    Wait,
    /// A new connection takes the seat, as a bot's player or as an operator who only watches.
    Connect {
        seat: u64,
        plays: bool,
    },
    /// The connection ends, and its player leaves.
    Disconnect {
        seat: u64,
    },
    Watch {
        seat: u64,
        x: f32,
        z: f32,
    },
    ChangeRules,
}

struct Session<D> {
    game: Game,
    bots: Bots,
    clients: Clients,
    peers: BTreeMap<ClientId, Peer<D>>,
}

struct Peer<D> {
    sent: Parcels,
    decoder: D,
    copy: ClientCopy,
}

/// Seats come after the clients that fill the first tick.
fn client_in(seat: u64) -> ClientId {
    ClientId(MIN_CLIENTS_PER_TICK as u64 + seat)
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let metres = || -700.0f32..700.0;
    let step = prop_oneof![
        8 => Just(Step::Wait),
        3 => (0..SEATS, any::<bool>()).prop_map(|(seat, plays)| Step::Connect { seat, plays }),
        1 => (0..SEATS).prop_map(|seat| Step::Disconnect { seat }),
        4 => (0..SEATS, metres(), metres()).prop_map(|(seat, x, z)| Step::Watch { seat, x, z }),
        1 => Just(Step::ChangeRules),
    ];
    vec(step, 40)
}

impl<D: Decoder> Session<D> {
    fn start(seed: u64) -> Session<D> {
        let mut setup = Setup::island();
        setup.seed = seed;
        setup.rules.resource_reset_multiplier = 0.002;
        setup.rules.drop_lifetime = 2.0;
        let mut game = Game::new(&setup);
        game.load_mod(ModSource::from_script("stir", STIR)).unwrap();
        Session {
            game,
            bots: Bots::new(5, seed, 0.3),
            clients: Clients::new(Default::default()),
            peers: BTreeMap::new(),
        }
    }

    fn take(&mut self, step: &Step) {
        match *step {
            Step::Wait => {}
            Step::Connect { seat, plays } => self.connect(seat, plays),
            Step::Disconnect { seat } => {
                self.peers.remove(&client_in(seat));
                if let Some(player) = self.clients.remove(client_in(seat)) {
                    self.game.apply(Input::Leave(player));
                }
            }
            Step::Watch { seat, x, z } => {
                if let Some(client) = self.clients.all.get_mut(&client_in(seat)) {
                    client.focus = Some(Region::of(Vec3::new(x, 0.0, z)));
                }
            }
            Step::ChangeRules => {
                let mut rules = (*self.game.world.rules).clone();
                rules.max_speed += 1.0;
                self.game.world.set_rules(rules);
            }
        }
        for _ in 0..TICKS_BETWEEN_UPDATES {
            for input in self.bots.think(&self.game) {
                self.game.apply(input);
            }
            self.game.tick();
            if !self.game.world.tick.is_multiple_of(TICKS_BETWEEN_UPDATES) {
                self.clients
                    .feed
                    .send_share(&self.game.world, &mut self.clients.all);
            }
        }
        self.deliver();
    }

    fn connect(&mut self, seat: u64, plays: bool) {
        let id = client_in(seat);
        let (outbox, sent) = Outbox::new();
        self.clients.remove(id);
        self.clients.connect(id, Ipv4Addr::LOCALHOST.into(), outbox);
        let client = self.clients.all.get_mut(&id).unwrap();
        client.is_operator = true;
        client.viewer = D::IS_COMPACT.then(Viewer::default);
        if plays {
            client.player = self.game.world.find_player(&format!("Bot{}", seat + 1));
        }
        let peer = Peer {
            sent,
            decoder: D::default(),
            copy: ClientCopy::default(),
        };
        self.peers.insert(id, peer);
    }

    /// Fills the first tick of each round, so that the seats are served from a world that has moved on.
    fn fill_first_tick(&mut self) {
        for number in 0..MIN_CLIENTS_PER_TICK {
            let id = ClientId(number as u64);
            // With nobody at the other end, what is sent is dropped.
            let (outbox, _) = Outbox::new();
            self.clients.connect(id, Ipv4Addr::LOCALHOST.into(), outbox);
            self.clients.all.get_mut(&id).unwrap().viewer = Some(Viewer::default());
        }
    }

    /// Lets the copies catch up with a world that stands still.
    fn catch_up(&mut self) {
        for _ in 0..D::LAG {
            self.deliver();
        }
        self.clients
            .feed
            .send_compact(&self.game.world, &mut self.clients.all, usize::MAX);
        self.receive();
    }

    fn deliver(&mut self) {
        let clients = &mut self.clients;
        let world = &mut self.game.world;
        clients
            .feed
            .update(world, &mut clients.all, &clients.by_player);
        self.receive();
    }

    fn receive(&mut self) {
        for peer in self.peers.values_mut() {
            while let Some(frame) = peer.sent.try_next() {
                peer.copy.apply(peer.decoder.decode(&frame));
            }
        }
    }

    /// Every thing in the world, found without the grid or the marks that the feed relies on.
    fn things(&self) -> BTreeMap<Handle, (Region, Thing)> {
        let world = &self.game.world;
        let mut things = BTreeMap::new();
        // The map's trees have no row until they change.
        let mut handles: Vec<Handle> = world.resources.iter().map(|(id, _)| id.into()).collect();
        for (key, _) in world.rows() {
            if let Key::Entity(handle) = key {
                handles.push(handle);
            }
        }
        for handle in handles {
            if let Some(text) = view::thing(world, handle) {
                let region = Region::of(world.position(handle).unwrap());
                things.insert(handle, (region, serde_json::from_str(&text).unwrap()));
            }
        }
        things
    }

    fn assert_copies_are_right(&self) {
        let world = &self.game.world;
        let things = self.things();
        for (id, Peer { copy, .. }) in &self.peers {
            for (handle, (region, thing)) in &things {
                let is_seen = handle.kind == Kind::Volume || copy.regions.contains(region);
                let held = copy.things.get(handle);
                assert_eq!(held.is_some(), is_seen, "{thing:?}");
                if let Some(held) = held {
                    assert!(held.is_like(thing, D::METRES_OFF), "{held:?} {thing:?}");
                }
            }
            for (handle, thing) in &copy.things {
                assert!(things.contains_key(handle), "{thing:?} is not in the world");
            }
            let player = self.clients.all[id].player;
            if let Some(you) = player.and_then(|player| view::you(world, player)) {
                let you = serde_json::from_str(&you).unwrap();
                let held = copy.you.as_ref().unwrap();
                assert!(is_alike(held, &you, D::METRES_OFF), "{held} {you}");
            }
        }
    }

    fn assert_all_in_sight_is_held(&self) {
        for (id, Peer { copy, .. }) in &self.peers {
            let center = center_of(&self.game.world, &self.clients.all[id]);
            let within = |steps| {
                let regions = copy.regions.iter();
                regions
                    .filter(|&&region| steps_between(region, center) <= steps)
                    .count()
            };
            assert_eq!(within(SIGHT_REGIONS), 25);
            assert_eq!(within(SIGHT_REGIONS + 1), copy.regions.len());
        }
    }
}

fn copies_equal_the_world<D: Decoder>(seed: u64, steps: &[Step], is_full: bool) {
    let mut session = Session::<D>::start(seed);
    if is_full {
        session.fill_first_tick();
    }
    session.connect(0, false);
    for few in steps.chunks(STEPS_BETWEEN_CHECKS) {
        for step in few {
            session.take(step);
        }
        session.catch_up();
        session.assert_copies_are_right();
    }
    for _ in 0..CALM_UPDATES {
        session.deliver();
    }
    session.catch_up();
    session.assert_copies_are_right();
    session.assert_all_in_sight_is_held();
    assert_eq!(session.game.take_faults(), []);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..crate::seeded(6) })]

    #[test]
    fn a_copy_built_from_protocol_1_equals_the_world(seed: u64, steps in steps()) {
        copies_equal_the_world::<Protocol1>(seed, &steps, false);
    }

    #[test]
    fn a_copy_built_from_protocol_2_equals_the_world(seed: u64, steps in steps()) {
        copies_equal_the_world::<Protocol2>(seed, &steps, false);
    }

    #[test]
    fn a_copy_that_is_served_between_rounds_equals_the_world(seed: u64, steps in steps()) {
        copies_equal_the_world::<Protocol2>(seed, &steps, true);
    }
}
