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
            "ID 42\nUseable Melee\nRange 3\nResource_Damage 60",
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
