use super::{API, Style};
use crate::{Game, ModSource, Setup};

/// Calls `MEMBERS` at random with odd values, from a command and from inside hooks, and writes odd values to events.
const FUZZ: &str = r#"
local at = vector.create
local odd = { 0, 1, -1, 2.5, 100, 2^32 - 1, 2^53, 1e38, -1e308, math.huge, 0/0, true, "", "log", "birch", "rock", "tank",
    "canteen", "crate", "Ana", "healing", "water", "\255", "/reload", "/kick Bo", "/disable fuzz", at(0, 0, 0), at(2, 0, 0),
    at(1, 1, 1), at(65536, -65536, 65536), at(3e38, 3e38, 3e38), {}, print }
local keys = ("position center size rotation radius playerDamage resourceDamage barricadeDamage kind player owner vehicle "
    .. "times drops direction quality waterType item count amount capacity seats origin"):split(" ")
local things = {}
local function pick(list) return list[math.random(#list)] end
local function value()
    local roll = math.random(10)
    if roll > 2 then return roll <= 4 and pick(things) or roll < 10 and pick(odd) or nil end
    local options = pick({ {}, { position = pick(odd), radius = pick(odd) }, { center = pick(odd), size = pick(odd) } })
    for _ = 1, math.random(0, 2) do options[pick(keys)] = pick(math.random(3) == 1 and things or odd) end
    return options
end
local function poke()
    local class, name, isFunction = table.unpack(pick(MEMBERS))
    local subject = _G[class] or pick(things)
    for _ = 1, 30 do
        pcall(function()
            if not isFunction then subject[name] = subject[name] ~= nil and value() or nil
            elseif _G[class] then subject[name](value(), value(), value())
            else subject[name](subject, value(), value()) end
        end)
        subject = _G[class] or pick(things)
    end
end
for _, hook in HOOKS do
    hooks.on(hook, function(e)
        for field in pairs(e) do pcall(function() e[field] = value() end) end
        if math.random(8) == 1 then poke() end
    end)
end
commands.add("fuzz", {}, function()
    things = { world.spawnResource("birch", at(2, 0, 0)), world.spawnResource("berry_bush", at(0, 0, 2)),
        world.spawnNode("reeds", at(-2, 0, 0)), world.spawnVehicle({ position = at(0, 1, -4) }), assets.item("log"),
        world.dropItem("log", 1, at(0, 0, 0)), world.spawnWaterObject({ position = at(3, 0, 3) }) }
    table.insert(things, world.spawnBarricade("tank", at(0, 2, -4), { vehicle = things[4] }))
    for _, player in world.players() do
        player.admin, player.position = true, at(0, 0, 0)
        player:respawn()
        player:equip(player:give(pick({ "axe", "crate", "canteen", "bandage" })) and player:inventory()[1].asset)
        table.insert(things, player)
    end
    for _ = 1, 40 do poke() end
end)"#;

#[test]
fn no_value_makes_the_api_panic_or_breaks_the_world() {
    let classes = API
        .classes
        .iter()
        .filter(|class| matches!(class.style, Style::Global | Style::Handle));
    let entry = |class: &str, member: &super::Member| {
        format!(
            "{{ {class:?}, {:?}, {} }},",
            member.name,
            member.params.is_some()
        )
    };
    let members: String = classes
        .flat_map(|class| class.members.iter().map(|member| entry(class.name, member)))
        .collect();
    let hooks = crate::sim::hook::Hook::ALL
        .iter()
        .filter(|hook| hook.info().cancellable);
    let hooks: String = hooks
        .map(|hook| format!("{:?},", hook.info().name))
        .collect();
    let script = format!("local MEMBERS, HOOKS = {{ {members} }}, {{ {hooks} }} {FUZZ}");
    for seed in 0..20 {
        let mut setup = Setup {
            seed,
            ..Setup::default()
        };
        (setup.limits.time_ms, setup.limits.steps) = (u32::MAX, 300_000);
        let mut game = Game::new(&setup);
        game.load_mod(ModSource::from_script("fuzz", &script))
            .unwrap();
        for _ in 0..4 {
            ["join Ana", "join Bo", "enable fuzz", "fuzz"]
                .iter()
                .for_each(|line| drop(game.command(line)));
            (0..60).for_each(|_| game.tick());
            assert_eq!(game.world.verify(), Ok(()), "seed {seed}");
        }
        assert!(game.world.resources.last_id() >= 2, "the command has run");
    }
}
