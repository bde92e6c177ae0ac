//! Unturned's files, written here in the game's formats, from the folder to the rules.

use crate::support::Folder;

const GUID: &str = "00112233445566778899aabbccddeeff";

fn bundles() -> Folder {
    let elm = format!(
        "\u{feff}GUID {GUID}\r\ntype Resource\r\nID 900\r\nHealth 120 \r\nReward_ID 5\r\nReward_Min 2\r\nReward_Max 2\r\nReset soon"
    );
    let table = "Metadata\n{\nGUID 10112233445566778899aabbccddeeff\nType SDG.Unturned.SpawnAsset, Assembly-CSharp\n}\nAsset\n{\nID 5\nTables\n[\n{\nLegacyAssetId 41\nWeight 1\n}\n]\n}";
    let folder = Folder::new(&[
        ("Bundles/Trees/Elm/ELM.DAT", &elm),
        (
            "Bundles/Trees/Elm/English.dat",
            "Name \"Old \\\"Elm\\\"\" // a comment",
        ),
        ("Bundles/Spawns/Elm_Drops.asset", table),
        ("Bundles/Items/Bark/Asset.dat", "ID 41\nType Supply"),
        (
            "Bundles/Items/Axe/Axe.dat",
            "Type Melee\nID 42\nUseable Melee\nRange 3\nResource_Damage 60",
        ),
        (
            "Bundles/retune.toml",
            "[items.axe]\nmelee = { resource_damage = 120 }",
        ),
    ]);
    let tree = |id: u16, x: f32| {
        [
            &id.to_le_bytes()[..],
            [x, 0.0, 0.0].map(f32::to_le_bytes).as_flattened(),
            &[0],
        ]
        .concat()
    };
    folder.write(
        "map/terrain/trees.dat",
        [
            vec![5, 2, 0],
            tree(900, 2.0),
            tree(901, 9.0),
            vec![0; 2 * 4095],
        ]
        .concat(),
    );
    folder
}

#[test]
fn imported_assets_play_on_an_imported_map() {
    let folder = bundles();
    let scenario = r#"test("t", function(sim)
        local ana, elm, unknown = sim:addPlayer("Ana"), table.unpack(world.resources())
        ana:give(42)
        assert(ana:equip("AXE") and ana:hit(elm))
        expect({ elm.asset.displayName, elm.dead, unknown.dead }):toEqual({ 'Old "Elm"', true, true })
        expect({ #world.dropsNear(elm.position, 9), world.dropsNear(elm.position, 9)[1].asset.name }):toEqual({ 2, "Bark" })
    end)"#;
    folder.write("t.test.lua", scenario);
    let parts = ["1 passed", "ELM.DAT:8: ", "no resource has id 901"];
    folder
        .run(&["test", "t.test.lua", "--map", "map", "--content", "Bundles"])
        .expect(0, &parts);
    let summary: serde_json::Value = folder
        .run(&["inspect", "--map", "map", "--content", "Bundles", "--json"])
        .stdout
        .parse()
        .unwrap();
    assert_eq!(
        ["version", "resources", "missing_assets", "regions"]
            .map(|key| summary["map"][key].as_u64().unwrap()),
        [5, 2, 1, 1]
    );
}

#[test]
fn bad_files_are_named_with_their_place() {
    let folder = bundles();
    let inspect = || folder.run(&["inspect", "--map", "map", "--content", "Bundles"]);
    folder.write("map/terrain/trees.dat", [8, 255, 255, 255, 127]);
    inspect().expect(1, &["trees.dat", "2147483647"]);
    folder.write(
        "Bundles/loop.toml",
        "[loot.a]\nentries = [{ table = 'b' }]\n[loot.b]\nentries = [{ table = 'a' }]",
    );
    inspect().expect(
        1,
        &["loop.toml:1: loot.a: loot tables form a cycle (a -> b -> a)"],
    );
}

#[test]
fn assets_are_read_as_leniently_as_the_game_reads_them() {
    let food = "Type SDG.Unturned.ItemFoodAsset\nUseable SDG.Unturned.UseableConsumeable\nID 1";
    let table = |id: u16, entry: &str| format!("Type Spawn\nID {id}\nTables 1\nTable_0_{entry}");
    let bush = |table: u16| format!("Type Resource\nHealth 1\nForage\nReward_ID {table}");
    let folder = Folder::new(&[
        (
            "B/Items/#Bun/#Bun.dat",
            &format!("{food}\nFood 25.0\nBlueprints\n[\n{{"),
        ),
        (
            "B/.Old/Wall/Wall.dat",
            "}\nType Barricade\nUseable Barricade\nHealth 1,800",
        ),
        ("B/.Old/broken.toml", "not content"),
        ("B/Items/Car/Car.dat", "Type Vehicle\nID 1\nSize_X 1"),
        ("B/Rifle/Rifle.dat", "Type Gun\nID 2"),
        ("B/Elm/Elm.dat", "Type Resource\nHealth 8e2"),
        ("B/Lone.asset", &table(1, "Asset_ID 1")),
        ("B/Loop.asset", &table(2, "Spawn_ID 2")),
        ("B/Good/Good.dat", &bush(1)),
        ("B/Bare/Bare.dat", &bush(2)),
        ("B/more.toml", "[loot.more]\nentries = [{ table = 'Loop' }]"),
    ]);
    let scenario = r#"test("t", function(sim)
        local ana = sim:addPlayer("Ana")
        expect(assets.item(1):definition().consumable.food):toBe(25)
        expect(assets.item("Wall"):definition().barricade.health):toBe(1800)
        expect(assets.item("Car")):toBe(nil)
        expect({ assets.item(1).tags, assets.item(2).tags }):toEqual({ { "food" }, { "gun" } })
        expect({ assets.resource("Elm").tags, assets.resource("Good").tags }):toEqual({ { "tree" }, { "bush" } })
        for _, name in { "Good", "Bare" } do
            assert(ana:forage(world.spawnResource(name, vector.create(1, 0, 0))))
            sim:advance(1)
        end
        expect(ana:count(1)):toBe(1)
        ana:give("Rifle", 3)
        expect(#ana:inventory()):toBe(4)
    end)"#;
    folder.write("t.test.lua", scenario);
    let parts = [
        "1 passed",
        "#Bun.dat:7: this { is never closed",
        "Wall.dat:1: this } has no",
    ];
    folder
        .run(&["test", "t.test.lua", "--content", "B"])
        .expect(0, &parts);
}

#[test]
fn a_flood_of_unknown_loot_items_is_cut_short() {
    let table = |n| format!("[loot.t{n}]\nentries = [{{ item = 'bandge{n}' }}]\n");
    let folder = Folder::new(&[("B/loot.toml", &(0..1000).map(table).collect::<String>())]);
    let parts = ["did you mean \"bandage\"", "more than 50 mistakes"];
    folder.run(&["inspect", "--content", "B"]).expect(1, &parts);
}

#[test]
fn on_the_island_drops_land_within_reach_and_players_stop_at_the_edge() {
    let scenario = r#"test("drops", function()
        for index, tree in world.resourcesNear(vector.create(120, 0, 0), 60) do
            if index <= 40 then tree:damage(5000) end
        end
        local drops = world.dropsNear(vector.zero, 400)
        assert(#drops > 100)
        for _, drop in drops do
            local at = drop.position
            expect(at.y - world.groundHeight(at.x, at.z)):toBeBetween(0.99, 2.01)
        end
    end)
    test("edge", function(sim)
        local ana = sim:addPlayer("Ana", vector.create(319, -14, 0))
        sim:advance(1)
        expect(select(2, ana:walk(vector.create(321, 0, 0)))):toBe("blocked")
        assert(ana:walk(vector.create(318, 0, 0)))
    end)"#;
    let folder = Folder::new(&[("t.test.lua", scenario)]);
    folder
        .run(&["test", "t.test.lua", "--map", "island"])
        .expect(0, &["2 passed"]);
}

#[test]
fn a_running_server_keeps_its_layout_while_world_toml_is_away() {
    let count = "commands.add('carts', {}, function(ctx)
        ctx:reply(#world.vehiclesNear(vector.create(30, 4, 30), 5))
    end)";
    let layout = "vehicles = [{ position = [30, 30] }]";
    let folder = Folder::new(&[("world.toml", layout), ("mods/m/init.lua", count)]);
    let mut server = folder.start();
    std::fs::remove_file(folder.path("world.toml")).unwrap();
    server.wait_for("world.toml: this file is missing or empty");
    assert_eq!(server.command("carts"), "1");
    folder.write("world.toml", "# nothing");
    server.wait_for("world.toml reloaded");
    assert_eq!(server.command("carts"), "0");
}

const IMPORTED_PIECES: &str = r#"test("t", function()
    local function has(name, part, wanted)
        local definition = assets.item(name):definition()[part]
        for key, value in pairs(wanted) do
            expect({ name, key, definition[key] }):toEqual({ name, key, value })
        end
    end
    has("Seed", "barricade", { growth = 90, grow = "Corn", harvest_xp = 4, allow_fertilizer = false })
    has("Dynamo", "barricade", { capacity = 800, burn = 5, wire_range = 256 })
    has("Derrick", "barricade", { capacity = 70, drop_item = "Corn", drop_min = 0, drop_max = 2 })
    has("Mine", "barricade", { explosive = true, blast_radius = 4, player_damage = 9, cooldown = 2 })
    has("Mine", "barricade", { needs_power = true, unrepairable = true, setup_delay = 0.25 })
    has("Can", "fuel", { capacity = 40, starts_full = true, delete_when_empty = false })
    has("Dung", "fertilizer", { use_time = 1 })
    has("Plunger", "detonator", { use_time = 1 })
    has("Welder", "melee", { repair = true })
end)"#;

#[test]
fn the_games_keys_for_pieces_are_imported() {
    let guid = "00112233445566778899aabbccddeeff";
    let corn = format!("Type Supply\nID 7\nGUID {guid}");
    let piece = |keys: &str| {
        format!(
            "Type Barricade\nUseable Barricade\n{}",
            keys.replace(';', "\n")
        )
    };
    let remains = format!("Item_Dropped_On_Destroy {guid};Max_Items_Dropped_On_Destroy 2");
    let crop = "Growth 90;Grow 7;Harvest_Reward_Experience 4;Allow_Fertilizer false";
    let trap = "Explosive;Range2 4;Player_Damage 9;Trap_Cooldown 2;Requires_Power true";
    let folder = Folder::new(&[("t.test.lua", IMPORTED_PIECES)]);
    for (name, text) in [
        ("Corn", corn),
        ("Seed", piece(&format!("Build Farm;{crop}"))),
        (
            "Dynamo",
            piece("Build Generator;Capacity 800;Burn 5;Wirerange 999"),
        ),
        (
            "Derrick",
            piece(&format!("Build Oil;Fuel_Capacity 70;{remains}")),
        ),
        ("Mine", piece(&format!("Build Spike;Unrepairable;{trap}"))),
        (
            "Can",
            "Type Fuel\nUseable Fuel\nFuel 40\nAlways_Spawn_Full true".into(),
        ),
        ("Dung", "Type Grower\nUseable Grower".into()),
        ("Plunger", "Type Detonator\nUseable Detonator".into()),
        (
            "Welder",
            "Type Melee\nUseable Melee\nRepair\nRepeated".into(),
        ),
    ] {
        folder.write(&format!("Bundles/{name}/{name}.dat"), text);
    }
    folder
        .run(&["test", "t.test.lua", "--content", "Bundles"])
        .expect(0, &["1 passed", "Wirerange is above 256"]);
}
