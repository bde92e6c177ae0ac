//! Blueprints in the game's two forms, and the built-in ones on the island.

use serde_json::{Value, json};

use crate::support::Folder;

const LEGACY: &str = "Type Melee\nID 1\nUseable Melee\nBlueprints 7
Blueprint_0_Type Tool
Blueprint_0_Supply_0_ID 2
Blueprint_0_Supply_0_Amount 3
Blueprint_0_Supply_1_ID 3
Blueprint_0_Tool 3
Blueprint_0_Skill Craft
Blueprint_0_Level 2
Blueprint_1_Type Repair
Blueprint_1_Supply_0_ID 2
Blueprint_1_Supply_0_Amount 0
Blueprint_1_Skill Cook
Blueprint_2_Type Supply
Blueprint_2_Supply_0_ID this
Blueprint_2_Outputs 2
Blueprint_2_Output_0_ID 2
Blueprint_2_Output_0_Amount 2
Blueprint_2_Output_1_ID 999
Blueprint_3_Type Ammo
Blueprint_4_State_Transfer
Blueprint_5_Conditions 1
Blueprint_6_Supply_0_ID 999";

const LIST: &str = "Type Supply\nID 3\nBlueprints\n[
{
  InputItems
  [
    00112233445566778899aabbccddeeff x 2
    {
      ID 1
      Delete false
    }
  ]
  OutputItems thisx4
  RequiresNearbyCraftingTags
  [
    ff112233445566778899aabbccddeeff
  ]
}
{
  Operation RepairTargetItem
  TargetItem 1
  InputItems this
  Skill Fishing
  Skill_Level 4
  RequiresHeat true
}
{
  Operation FillTargetItem
}
{
  RequiresStaticTags
  [
    ee112233445566778899aabbccddeeff
  ]
}
{
  InputItems
  {
    ID 2
    CountingMethod TotalAmount
  }
}
]";

const CRAFTING_ASSET: &str = "Metadata\n{\nType SDG.Unturned.CraftingAsset, Assembly-CSharp\n}
Asset\n{\nBlueprints\n[\n{\nInputItems 3\nOutputItems 2\nMap Elsewhere\n}\n]\n}";

const BENCH: &str = "Type Storage\nID 4\nUseable Barricade\nBuild Storage\nHealth 9
Storage_X 5\nStorage_Y 3\nLocked
PlaceableProvidesCraftingTags\n[\nff112233-4455-6677-8899-aabbccddeeff\n]";

fn bundles() -> Folder {
    Folder::new(&[
        ("B/Knife/Knife.dat", LEGACY),
        (
            "B/Scrap/Scrap.dat",
            "GUID 00112233445566778899aabbccddeeff\nType Supply\nID 2",
        ),
        ("B/Nail/Nail.dat", LIST),
        ("B/Bench/Bench.dat", BENCH),
        ("B/Extra.asset", CRAFTING_ASSET),
        ("B/retune.toml", "[blueprints.'knife#0']\nlevel = 1"),
    ])
}

#[test]
fn both_of_the_games_forms_are_read() {
    let scenario = r#"
    local function described(name)
        local blueprint, words = assets.blueprint(name), {}
        for _, input in blueprint.inputs do table.insert(words, `-{input.count} {input.item}`) end
        for _, output in blueprint.outputs do table.insert(words, `+{output.count} {output.item}`) end
        for _, tool in blueprint.tools do table.insert(words, `with {tool.name}`) end
        if blueprint.repairs then table.insert(words, `repairs {blueprint.repairs.name}`) end
        if blueprint.skill then table.insert(words, `{blueprint.skill} {blueprint.level}`) end
        if blueprint.station then table.insert(words, `at {blueprint.station:sub(1, 4)}`) end
        return table.concat(words, ", ")
    end
    test("read", function()
        expect(described("Knife#0")):toBe("-3 Scrap, +1 Knife, with Nail, crafting 1")
        expect(described("Knife#1")):toBe("-1 Scrap, repairs Knife, at heat")
        expect(described("Knife#2")):toBe("-1 Knife, +2 Scrap")
        expect(described("Nail#0")):toBe("-2 Scrap, +4 Nail, with Knife, at ff11")
        expect(described("Nail#1")):toBe("-1 Nail, repairs Knife, fishing 4, at heat")
        expect(described("Extra#0")):toBe("-1 Nail, +1 Scrap")
        expect({ assets.blueprint("Knife#3"), #assets.blueprints("Knife") }):toEqual({ nil, 3 })
    end)
    test("crafted", function(sim)
        local ana = sim:addPlayer("Ana")
        ana:give("Knife", 2)
        assert(ana:craft("Knife#2"))
        expect(select(2, ana:craft("Nail#0"))):toBe("needs_station")
        local bench = world.spawnBarricade("Bench", vector.create(2, 0, 0))
        assert(ana:craft("Nail#0"))
        expect({ ana:count("Nail"), bench.container.slots, bench.locked }):toEqual({ 4, 15, true })
        expect({ (ana:craft("Knife#6")), (ana:craft("Extra#0")) }):toEqual({ false, false })
    end)"#;
    let folder = bundles();
    folder.write("t.test.lua", scenario);
    folder
        .run(&["test", "t.test.lua", "--content", "B"])
        .expect(0, &["2 passed"]);
}

#[test]
fn inspect_counts_the_blueprints_read_and_left_out() {
    let ran = bundles().run(&["inspect", "--content", "B", "--json"]);
    let summary: Value = ran.stdout.parse().unwrap();
    let content = &summary["content"];
    assert_eq!(content["blueprints_read"], 13);
    assert_eq!(content["blueprints"], 7);
    assert_eq!(content["blueprints_naming_missing_items"], 2);
    assert_eq!(
        content["blueprints_left_out"],
        json!({ "ammo": 2, "quest": 1, "state_transfer": 1, "static_tags": 1, "total_amount": 1 })
    );
}

/// Starts with bare hands. Whatever has been got once is then taken to be plentiful.
const FROM_NOTHING: &str = r#"
local known, ana = {}, nil

local function reset()
    for _, item in ana:inventory() do
        known[item.asset.name] = true
        ana:takeSlot(item.slot)
    end
    ana.health, ana.food, ana.water = 100, 100, 100
end

local function withEachTool(sim, target, try)
    for _, tool in { false, "axe", "pickaxe", "steel_pickaxe" } do
        sim:advance(1)
        ana.position = target.position - vector.create(1.5, 0, 0)
        if tool and known[tool] then
            ana:give(tool)
            ana:equip(tool)
        end
        try()
        reset()
    end
end

local function gather(sim, resources)
    for _, node in world.nodesNear(vector.zero, 99) do
        withEachTool(sim, node, function()
            node.remaining = 2
            if ana:harvest(node) then return sim:advance(2.1) end
            for _ = 1, 6 do if ana:hit(node) then sim:advance(0.5) end end
        end)
    end
    for _, resource in resources do
        withEachTool(sim, resource, function()
            resource:revive()
            if ana:forage(resource) or not ana:hit(resource) then return end
            for _ = 1, 10 do resource:damage(9999) resource:revive() end
        end)
    end
    for _, drop in world.dropsNear(vector.zero, 999) do
        known[drop.asset.name] = true
        drop:remove()
    end
    for name in table.clone(known) do
        local piece = assets.item(name):definition().barricade
        if piece and piece.grow then known[piece.grow] = true end
    end
end

local function craft(sim)
    ana.position = vector.create(0, 4, 30)
    if known.campfire then
        world.spawnBarricade("campfire", vector.create(1, 4.2, 30))
        sim:advance(1)
        ana:use(world.barricadesNear(ana.position, 2)[1])
    end
    for _, blueprint in assets.blueprints() do
        for _, input in blueprint.inputs do
            if known[input.item] then ana:give(input.item, input.count) end
        end
        for _, tool in blueprint.tools do
            if known[tool.name] then ana:give(tool) end
        end
        ana:craft(blueprint)
        sim:advance(0.12)
        reset()
    end
    for _, fire in world.barricadesNear(ana.position, 2) do fire:remove() end
end

test("everything can be made", function(sim)
    sim:limits({ time_ms = 600000 })
    ana = sim:addPlayer("Ana")
    local resources = {}
    for _, resource in world.resourcesNear(vector.zero, 999) do
        resources[resource.asset.name] = resources[resource.asset.name] or resource
    end
    for _ = 1, 4 do
        gather(sim, resources)
        craft(sim)
    end
    local lacking = {}
    for _, item in assets.items() do
        local parts = item:definition()
        local isPlain = not (parts.barricade or parts.melee or parts.tool or parts.refill)
        local isGear = item:hasTag("tool") or item:hasTag("container")
        if (isGear or not isPlain) and not known[item.name] then table.insert(lacking, item.name) end
    end
    expect(lacking):toEqual({})
end)"#;

#[test]
fn every_built_in_tool_and_piece_can_be_made_from_what_the_island_gives() {
    Folder::new(&[("t.test.lua", FROM_NOTHING)])
        .run(&["test", "t.test.lua", "--map", "island"])
        .expect(0, &["1 passed"]);
}
