//! Mods' settings as an operator writes them, and what `check` says of them.

use modgrove::{Game, ModSource, Report, Setup, TICKS_PER_SECOND};

use crate::support::{Folder, project};

fn server(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(files);
    folder.run(&["init"]).expect(0, &[]);
    folder
}

fn logs(game: &mut Game) -> Vec<String> {
    let mut lines = Vec::new();
    for report in game.take_reports() {
        if let Report::Log { text, .. } = report {
            lines.push(text);
        }
    }
    lines
}

#[test]
fn a_long_id_is_a_string_unless_a_number_is_wanted() {
    let source = ModSource::from_script("m", "print(config.owner, config.admins[1], config.most)")
        .with_file("mod.toml", "[config]\nowner = ''\nadmins = []\nmost = 1");
    let mut game = Game::new(&Setup::default());

    let ids = "owner = 76561190000000001\nadmins = [76561198000000016]";
    game.load_mod(source.clone().with_config(ids)).unwrap();
    assert_eq!(logs(&mut game), ["76561190000000001 76561198000000016 1"]);

    let refused = game.load_mod(source.with_config("\nmost = 76561190000000001"));
    let message = refused.unwrap_err().to_string();
    assert!(message.starts_with("config/m.toml:2: `most` is too large"));
}

#[test]
fn check_warns_of_an_optional_key_that_the_mod_never_mentions() {
    let files = [
        (
            "mods/own/mod.toml",
            "[[config.kits]]\nname = 'a'\nprice = 1",
        ),
        ("mods/own/init.lua", "print(config.kits[1].quality)"),
        (
            "config/own.toml",
            "[[kits]]\nname = 'b'\nquality = 5\nicon = 7",
        ),
    ];
    let parts = [
        "own.toml:4: `kits.1.icon` is in neither",
        "0 errors, 1 warning",
    ];
    server(&files).run(&["check"]).expect(0, &parts);
}

#[test]
fn check_warns_of_a_quest_that_the_map_cannot_satisfy() {
    let quests = "[[quests]]\ntitle = 'Gold'\ngoal = 'harvest'\nasset = 'gold'\ncount = 1";
    let files = [
        ("config/quests.toml", quests),
        (
            "content/gold.toml",
            "[nodes.gold]\nharvests = 1\nhold_time = 1",
        ),
    ];
    let parts = ["\"Gold\" cannot be finished", "0 errors, 1 warning"];
    server(&files).run(&["check"]).expect(0, &parts);
}

/// The game only reports its requests, so nothing is sent.
#[test]
fn the_announcer_still_posts_where_only_the_unversioned_url_is_allowed() {
    let mut setup = Setup::default();
    let allowed = "[allow]\nannouncer = ['https://discord.com/api/webhooks/']";
    setup.http = toml::from_str(allowed).unwrap();
    let mut game = Game::new(&setup);
    let announcer = ModSource::read(&project("mods"), "announcer", None).unwrap();
    let webhook = "webhook = 'https://discord.com/api/webhooks/1/abc'";
    game.load_mod(announcer.with_config(webhook)).unwrap();

    game.join("Ana").unwrap();
    for _ in 0..3 * TICKS_PER_SECOND {
        game.tick();
    }

    let reports = game.take_reports();
    let is_request = |report: &&Report| matches!(report, Report::Http(_));
    assert_eq!(reports.iter().filter(is_request).count(), 1);
    assert!(format!("{reports:?}").contains("/api/v10/ to [http.allow]"));
    assert_eq!(game.take_faults(), []);
}

#[test]
fn the_manuals_gift_repairs_nothing() {
    let manual = std::fs::read_to_string(project("docs/mods.md")).unwrap();
    let (_, example) = manual.split_once("-- mods/gift.lua").unwrap();
    let (example, _) = example.split_once("```").unwrap();
    let scenario = "test('gift', function(sim)
        assert(sim:loadMod('gift'))
        local ana, bo = sim:addPlayer('Ana'), sim:addPlayer('Bo')
        sim:grant(ana, 'gift.use')
        ana:give('axe', 1, { quality = 5 })
        ana:say('/gift Bo axe')
        expect({ ana:count('axe'), bo:count('axe') }):toEqual({ 0, 1 })
        expect(bo:inventory()[1].quality):toBe(5)
    end)";
    Folder::new(&[("mods/gift.lua", example), ("gift.test.lua", scenario)])
        .run(&["test", "gift.test.lua"])
        .expect(0, &["1 passed"]);
}

#[test]
fn types_renews_the_editors_settings_unless_they_were_changed() {
    let first = std::fs::read_to_string(project("src/cli/templates/luarc-0.1.0.json")).unwrap();
    let folder = Folder::new(&[(".luarc.json", &first)]);
    folder.run(&["types"]).expect(0, &[]);
    assert!(folder.read(".luarc.json").contains("\"`\""));

    folder.write(".luarc.json", "{}");
    folder.run(&["types"]).expect(0, &["Kept"]);
    assert_eq!(folder.read(".luarc.json"), "{}");
}
