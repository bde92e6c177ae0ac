//! A whole map, written here in the game's formats, and a save that outlives its updates.

use crate::support::Folder;

const MAP: [&str; 2] = ["--map", "Isle"];
const WELL: u16 = 399;

const HIERARCHY: &str = r#""Items"
[
	{
		"Type" "SDG.Unturned.SafezoneVolume, Assembly-CSharp"
		"Item"
		{
			"Position" { "X" "100" "Y" "0" "Z" "0" }
			"Rotation" { "X" "0" "Y" "0" "Z" "0" "W" "1" }
			"Scale" { "X" "-20" "Y" "1" "Z" "1" }
			"Shape" "Sphere"
		}
	}
	{
		"Type" "SDG.Unturned.LocationDevkitNode, Assembly-CSharp"
		"Item"
		{
			"Position" { "X" "40" "Y" "0" "Z" "4E+01" }
			"LocationName" "Old Town"
		}
	}
]"#;

/// `trees` lists every tree as `id:x:health`, and `hurt ID` damages one.
const SURVEYOR: &str = "commands.add('trees', {}, function(ctx)
    local found = {}
    for _, tree in world.resources() do
        table.insert(found, `{tree.id}:{tree.position.x}:{tree.health}`)
    end
    ctx:reply(table.concat(found, ' '))
end)
commands.add('hurt', {}, function(ctx) world.resource(tonumber(ctx.args[1])):damage(1) end)
commands.add('rest', {}, function(ctx) ctx:reply(world.countBarricades()) end)";

fn floats(floats: &[f32]) -> Vec<u8> {
    floats
        .iter()
        .flat_map(|float| float.to_le_bytes())
        .collect()
}

/// A file whose first region holds all the records.
fn by_region(header: &[u8], records: &[Vec<u8>]) -> Vec<u8> {
    let count = (records.len() as u16).to_le_bytes();
    [header, &count, &records.concat(), &[0; 2 * 4095]].concat()
}

fn plant(folder: &Folder, xs: &[f32]) {
    let tree = |&x: &f32| [vec![9, 0], floats(&[x, 0.0, 20.0]), vec![0]].concat();
    let trees: Vec<_> = xs.iter().map(tree).collect();
    folder.write("Isle/Terrain/Trees.dat", by_region(&[5], &trees));
}

fn isle() -> Folder {
    let well = format!("Type Medium\nID {WELL}\nInteractability Water\nInteractability_Resource 5");
    let folder = Folder::new(&[
        ("Isle/Level.hierarchy", HIERARCHY),
        ("Isle/Config.json", "{ \"Has_Global_Electricity\": true, }"),
        ("Isle/Bundles/Elm/Elm.dat", "Type Resource\nID 9\nHealth 9"),
        ("Isle/Bundles/Well/Well.dat", &well),
        ("Isle/Bundles/Tin/Tin.dat", "Type Food\nID 1"),
        ("Isle/Bundles/Hat/Hat.dat", "Type Hat\nID 2\nPro"),
        ("mods/surveyor/init.lua", SURVEYOR),
    ]);
    plant(&folder, &[1.0, 2.0, 3.0, 4.0]);
    folder.write("Isle/Level.dat", [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let sea = [vec![12], vec![0; 17], floats(&[-1.0 / 256.0])].concat();
    folder.write("Isle/Environment/Lighting.dat", sea);

    // A copy of the hierarchy's location, and an airdrop node.
    let town = [floats(&[40.0, 0.0, 40.0]), b"\0\x08Old Town".to_vec()].concat();
    let airdrop = [floats(&[5.0, 0.0, 5.0]), vec![5, 7, 0]].concat();
    folder.write(
        "Isle/Environment/Nodes.dat",
        [vec![7, 2], town, airdrop].concat(),
    );

    let well = [
        floats(&[3.0, 0.0, 0.0]),
        vec![0; 24],
        WELL.to_le_bytes().into(),
    ]
    .concat();
    folder.write("Isle/Level/Objects.dat", by_region(&[4], &[well]));

    // One tier has the tin, a cosmetic and an unknown item, and the other only the cosmetic.
    let tier = |items: &[u8]| [vec![0], floats(&[0.4]), items.to_vec()].concat();
    let tiers = [tier(&[3, 1, 0, 2, 0, 3, 0]), tier(&[1, 2, 0])].concat();
    folder.write(
        "Isle/Spawns/Items.dat",
        [b"\x04\x01rgb\x04Shop\0\0\x02".to_vec(), tiers].concat(),
    );
    let point = |x: u8| [vec![0], floats(&[f32::from(x) * 5.0, 3.0, 60.0])].concat();
    let points: Vec<_> = (0..20).map(point).collect();
    folder.write("Isle/Spawns/Jars.dat", by_region(&[4], &points));
    folder
}

#[test]
fn a_map_brings_its_sea_zones_places_wells_and_loot() {
    let scenario = r#"local at = vector.create
    local function summary()
        return {
            world.waterAt(at(0, -2, 0)) or "dry", world.inSafezone(at(109, 0, 0)), #world.locations(),
            #world.airdropNodes(), #world.waterObjectsNear(vector.zero, 9), world.bounds.max.x,
        }
    end
    test("features", function(sim)
        sim:restart()
        expect(summary()):toEqual({ "salty", true, 1, 1, 1, 240 })
        expect(world.waterAt(at(513, -2, 0)) or world.inSafezone(at(108, 0, 8))):toBe(false)
        local ana = sim:addPlayer("Ana")
        ana:give("canteen")
        assert(ana:equip("canteen") and ana:refill(at(3, 1, 0)))
        sim:layout({ ground = "oil" })
        expect(world.waterObjectsNear(vector.zero, 9)[1].amount):toBe(4)
    end)
    test("loot", function(sim)
        sim:advance(1)
        expect(#world.dropsNear(vector.zero, 200)):toBe(0)
        sim:configure({ loot_chance = 0.35 })
        sim:advance(1)
        local drops = world.dropsNear(vector.zero, 200)
        expect(#drops):toBe(7)
        for _, drop in drops do expect({ drop.asset.name, drop.position.y }):toEqual({ "Tin", 3 }) end
    end)
    test("turned off", function(sim)
        sim:layout({ map = {
            ocean = false, safezones = false, locations = false, airdrop_nodes = false,
            water_sources = false, borders = false, item_spawns = false,
        } })
        sim:configure({ loot_chance = 1 })
        sim:advance(1)
        expect(summary()):toEqual({ "dry", false, 0, 0, 0, 65536 })
        expect(#world.dropsNear(vector.zero, 200)):toBe(0)
    end)
    test("overridden", function(sim)
        sim:layout({
            sea_level = -5,
            volumes = { { kind = "safezone", center = { 100, 0 }, radius = 2 } },
            locations = { { name = "old town", position = { 1, 1 } } },
            airdrop_nodes = { { position = { 5, 5 }, table = "island_airdrop" } },
            water_objects = { { position = { 3, 0 } } },
            borders = { min = { -9, -9 }, max = { 9, 9 } },
        })
        expect(summary()):toEqual({ "dry", false, 1, 1, 1, 9 })
        expect(world.airdropNodes()[1].table):toBe("island_airdrop")
    end)"#;
    let folder = isle();
    folder.write("t.test.lua", scenario);
    folder
        .run(&["test", "t.test.lua", MAP[0], MAP[1]])
        .expect(0, &["4 passed"]);
}

#[test]
fn a_damaged_optional_file_is_a_warning_that_names_its_place() {
    let folder = isle();
    folder.write("Isle/Level.hierarchy", &HIERARCHY[..HIERARCHY.len() - 20]);
    folder.write("Isle/Config.json", "\n{ oops");
    folder.write("Isle/Level/Objects.dat", [4, 255, 255]);
    folder.write("Isle/Environment/Paths.dat", [99]);
    folder.write("Isle/Chart.png", "GIF89a");
    let parts = [
        "Level.hierarchy:18: expected a key in double quotes, but the file ends",
        "Config.json:2: ",
        "Objects.dat: at byte 3: ",
        "Paths.dat: at byte 0: version 99 is newer",
        "Chart.png: this is not a PNG",
        "\"safezones\": 1",
        "\"item_spawns\": 20",
    ];
    folder
        .run(&["inspect", MAP[0], MAP[1], "--json"])
        .expect(0, &parts);
}

#[test]
fn only_the_listed_tiles_are_read() {
    let list = r#""Items" [ { "Type" "Landscape" "Item" { "Tiles" [ { "Coord" { "X" "0" "Y" "0" } } ] } } ]"#;
    let folder = Folder::new(&[
        ("Isle/Level.hierarchy", list),
        (
            "Isle/Landscape/Heightmaps/Tile_1_0_Source.heightmap",
            "stale and damaged",
        ),
    ]);
    folder.write(
        "Isle/Landscape/Heightmaps/Tile_0_0_Source.heightmap",
        vec![0; 2 * 257 * 257],
    );
    folder
        .run(&["inspect", MAP[0], MAP[1], "--json"])
        .expect(0, &["\"terrain\": \"tiles\""]);
}

#[test]
fn a_save_is_carried_over_each_update_of_its_map() {
    let folder = isle();
    folder.write("modgrove.toml", "map = 'Isle'");
    let mut server = folder.start();
    server.command("hurt 2\nhurt 3\nspawn crate 9 9\nspawn Elm 50 50");
    server.stop();

    plant(&folder, &[7.0, 4.0, 3.0, 1.0]);
    folder
        .run(&["check"])
        .expect(0, &["3 trees kept, 1 new, 1 removed"]);
    for _ in 0..2 {
        let mut server = folder.start();
        assert_eq!(server.command("trees"), "1:1:9 3:3:8 4:4:9 5:50:9 6:7:9");
        assert_eq!(server.command("rest"), "1");
        server.stop();
    }
    let backups = || folder.path("data/backups").read_dir().unwrap().count();
    assert_eq!(backups(), 1);

    plant(&folder, &[90.0, 91.0]);
    folder
        .run(&["check"])
        .expect(1, &["has few of the trees", "--force-map"]);
    let mut server = crate::support::Server::start(&folder, &["--force-map"]);
    assert_eq!(server.command("trees"), "5:50:9 7:90:9 8:91:9");
    assert_eq!(server.command("rest"), "1");
    assert_eq!(backups(), 2);
}

#[test]
fn damage_that_would_pass_for_an_empty_map_is_reported() {
    let inspect = |folder: &Folder| folder.run(&[&["inspect"], &MAP[..]].concat());
    let folder = isle();
    folder.write("Isle/Level.hierarchy", "");
    folder.write("Isle/Level.dat", [0; 11]);
    let tile = [200, 0].repeat(257 * 257);
    folder.write("Isle/Landscape/Heightmaps/Tile_0_0_Source.heightmap", tile);
    let warnings = [
        "Level.hierarchy: it is empty",
        "Level.dat: it holds only zeros",
        "4 of 4 trees are over 20 m from the ground",
    ];
    inspect(&folder).expect(0, &warnings);
    folder.write("Isle/Terrain/Trees.dat", [0; 500]);
    inspect(&folder).expect(1, &["Trees.dat: it holds only zeros"]);
}
