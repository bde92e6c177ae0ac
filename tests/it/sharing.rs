//! `add`, `install`, `update` and `remove`, against repositories on this machine.

use std::fs;
use std::process::Command;

use crate::support::{Folder, Server, project};

const BANK_TEST: &str = r#"test("pays", function() expect(mods.call("bank", "rate")):toBe(5) end)"#;

/// A git repository that holds one mod.
pub struct Repository {
    home: Folder,
    name: &'static str,
}

impl Repository {
    pub fn new(name: &'static str) -> Repository {
        let home = Folder::new(&[]);
        fs::create_dir(home.path(name)).unwrap();
        let repository = Repository { home, name };
        repository.git(&["init", "--quiet"]);
        repository
    }

    pub fn url(&self) -> String {
        let path = self.home.path(self.name).display().to_string();
        format!("file://{}", path.replace('\\', "/"))
    }

    pub fn git(&self, arguments: &[&str]) {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        git.args(["-c", "commit.gpgsign=false", "-c", "tag.gpgsign=false"]);
        let ran = git.args(arguments).current_dir(self.home.path(self.name));
        assert!(ran.output().unwrap().status.success(), "git {arguments:?}");
    }

    /// Commits and tags a version. `manifest` is what its mod.toml says besides.
    pub fn release(&self, version: &str, manifest: &str, files: &[(&str, &str)]) {
        let manifest = format!("version = \"{version}\"\n{manifest}");
        for (path, text) in files.iter().chain([&("mod.toml", manifest.as_str())]) {
            self.home.write(&format!("{}/{path}", self.name), text);
        }
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--message", version]);
        self.git(&["tag", &format!("v{version}")]);
    }
}

fn bank_script(rate: u32, note: &str) -> String {
    format!(
        "mods.export('rate', function() return {rate} end)\n\
         commands.add('note', {{}}, function(ctx) ctx:reply('{note}') end)\n"
    )
}

fn bank() -> Repository {
    let bank = Repository::new("bank");
    let script = bank_script(5, "first");
    bank.release(
        "1.0.0",
        "",
        &[("init.lua", &script), ("tests/bank.test.lua", BANK_TEST)],
    );
    bank
}

fn server_with(repository: &Repository) -> Folder {
    let folder = Folder::new(&[]);
    folder
        .run(&["add", &repository.url()])
        .expect(0, &["Added"]);
    folder
}

fn copy_tree(from: &str, to: &Folder, inside: &str) {
    for entry in walkdir::WalkDir::new(project(from)).into_iter().flatten() {
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(project(from)).unwrap().display();
            to.write(&format!("{inside}/{path}"), fs::read(entry.path()).unwrap());
        }
    }
}

#[test]
fn a_repository_that_is_too_large_is_refused() {
    let bank = bank();
    // A clone on the same disk links each object, so this one needs no room and no time.
    let filler = fs::File::create(bank.home.path("bank/.git/objects/pack/filler")).unwrap();
    filler.set_len(257 << 20).unwrap();
    let folder = Folder::new(&[]);
    let source = bank.home.path("bank").display().to_string();
    let ran = folder.run(&["add", &source]);
    ran.expect(1, &["larger than 256 MiB"]);
    assert!(!folder.path("mods/bank").exists());
}

#[test]
fn a_running_server_gets_a_mod_and_only_its_good_update() {
    let bank = bank();
    let folder = Folder::new(&[]);
    let mut server = folder.start();
    folder
        .run(&["add", &bank.url()])
        .expect(0, &["Added bank 1.0.0"]);
    server.wait_for("bank: loaded");
    let lock = folder.read("mods.lock");

    bank.release("1.1.0", "", &[("init.lua", "local = 1")]);
    folder
        .run(&["update"])
        .expect(1, &["error: bank/init.lua:1:", "The old version stays"]);
    bank.release("1.2.0", "", &[("init.lua", &bank_script(6, "wrong"))]);
    folder
        .run(&["update"])
        .expect(1, &["✗ bank/tests/bank.test.lua: pays"]);
    assert_eq!(folder.read("mods.lock"), lock);
    assert_eq!(server.command("note"), "first");

    bank.release("1.10.0", "", &[("init.lua", &bank_script(5, "second"))]);
    folder
        .run(&["update", "--dry-run"])
        .expect(0, &["Would update to bank 1.10.0"]);
    assert_eq!(folder.read("mods.lock"), lock);
    folder
        .run(&["update"])
        .expect(0, &["1 passed", "Updated to bank 1.10.0"]);
    server.wait_for("bank: reloaded");
    assert_eq!(server.command("note"), "second");
    assert_eq!(fs::read_dir(folder.path("mods")).unwrap().count(), 1);
    folder.run(&["update"]).expect(0, &["Nothing to update"]);
}

#[test]
fn an_update_that_breaks_a_dependent_is_refused() {
    let bank = bank();
    let folder = server_with(&bank);
    folder.write("mods/shop/init.lua", "");
    folder.write("mods/shop/mod.toml", "depends = { bank = '^1' }");
    folder.write("mods/shop/tests/shop.test.lua", BANK_TEST);
    folder.write(
        "mods/shop/tests/old.test.lua",
        "test('never', function() error('no') end)",
    );
    let own_test = BANK_TEST.replace('5', "6");
    let files = [
        ("init.lua", &*bank_script(6, "")),
        ("tests/bank.test.lua", &own_test),
    ];
    bank.release("1.1.0", "", &files);
    folder
        .run(&["update"])
        .expect(1, &["✗ shop/tests/shop.test.lua", "1 passed, 1 failed"]);

    folder.write("mods/shop/tests/shop.test.lua", &own_test);
    bank.release("2.0.0", "", &[]);
    let said = [
        "bank 2.0.0 is out",
        "with the old version too",
        "Updated to bank 1.1.0",
    ];
    folder.run(&["update"]).expect(0, &said);
    let forced = folder.run(&["update", "bank", "--rev", "v2.0.0"]);
    forced.expect(1, &["shop needs bank ^1, but bank is 2.0.0"]);
}

#[test]
fn one_bad_update_does_not_hold_back_another() {
    let bank = bank();
    let clock = Repository::new("clock");
    clock.release("1.0.0", "", &[("init.lua", "")]);
    let folder = server_with(&bank);
    folder.run(&["add", &clock.url()]).expect(0, &[]);
    bank.release("1.1.0", "", &[("init.lua", "error('broken')")]);
    clock.release("1.1.0", "", &[]);
    folder
        .run(&["update"])
        .expect(1, &["Refused bank 1.1.0.", "Updated to clock 1.1.0."]);
}

#[test]
fn local_edits_and_hidden_files_are_never_overwritten() {
    let bank = bank();
    let folder = server_with(&bank);
    bank.release("1.1.0", "", &[]);
    folder.write("mods/bank/notes.txt", "mine");
    folder.run(&["update"]).expect(1, &["bank has local edits"]);
    folder
        .run(&["install"])
        .expect(1, &["bank has local edits"]);
    assert!(folder.read("mods/bank/mod.toml").contains("1.0.0"));

    fs::rename(
        folder.path("mods/bank/notes.txt"),
        folder.path("mods/bank/.notes"),
    )
    .unwrap();
    folder.write(
        "mods/bank/init.lua",
        bank_script(5, "first").replace('\n', "\r\n"),
    );
    folder
        .run(&["update"])
        .expect(0, &["Updated to bank 1.1.0"]);
    assert_eq!(folder.read("mods/bank/.notes"), "mine");
}

#[test]
fn a_rev_is_kept_to_until_the_latest_is_asked_for() {
    let bank = bank();
    bank.release("1.1.0", "", &[]);
    bank.release("2.0.0-beta", "", &[]);
    let folder = Folder::new(&[]);
    folder
        .run(&["add", &bank.url(), "--rev", "nope"])
        .expect(1, &["no tag, branch or commit"]);
    folder
        .run(&["add", &bank.url(), "--rev", "v1.0.0"])
        .expect(0, &["Added bank 1.0.0"]);
    folder
        .run(&["add", &bank.url()])
        .expect(1, &["exists already"]);
    folder.run(&["update"]).expect(0, &["Nothing to update"]);
    folder
        .run(&["update", "--latest"])
        .expect(0, &["Updated to bank 1.1.0"]);
}

#[test]
fn dependencies_come_along_and_install_reproduces_them() {
    let bank = bank();
    bank.release("2.0.0", "", &[]);
    let shop = Repository::new("shop");
    let url = bank.url();
    let needs = format!("[depends]\nbank = {{ version = '^1', source = '{url}' }}\neconomy = '*'");
    shop.release("1.0.0", &needs, &[("init.lua", "")]);
    let first = Folder::new(&[]);
    let added = ["Added bank 1.0.0", "Added economy", "Added shop 1.0.0"];
    first.run(&["add", &shop.url()]).expect(0, &added);
    let old_lock = first.read("mods.lock");

    shop.release("1.1.0", &needs.replace("^1", "^2"), &[]);
    let second = Folder::new(&[(
        "mods.lock",
        &format!("\u{feff}{}", old_lock.replace('\n', "\r\n")),
    )]);
    second
        .run(&["install"])
        .expect(0, &["Installed shop 1.0.0", "Installed bank 1.0.0"]);
    second.run(&["check", "--strict"]).expect(0, &["3 mods"]);

    first
        .run(&["update", "shop"])
        .expect(0, &["Updated to bank 2.0.0, shop 1.1.0"]);
    second.write("mods.lock", first.read("mods.lock"));
    second
        .run(&["install"])
        .expect(0, &["Installed shop 1.1.0"]);
    second
        .run(&["install"])
        .expect(0, &["Every mod is as mods.lock says"]);
}

#[test]
fn install_refuses_a_source_that_has_changed_and_a_name_that_is_a_path() {
    let folder = Folder::new(&[("shelf/a/init.lua", ""), ("shelf/b/init.lua", "")]);
    folder
        .run(&["add", "shelf/a"])
        .expect(0, &["from ./shelf/a"]);
    folder.run(&["add", "shelf/b"]).expect(0, &[]);
    fs::remove_dir_all(folder.path("mods")).unwrap();
    folder.write("shelf/b/init.lua", "-- changed");
    folder
        .run(&["install"])
        .expect(1, &["nothing was installed", "its source has changed"]);
    assert!(!folder.path("mods/a").exists());

    folder.write(
        "mods.lock",
        folder.read("mods.lock").replace("mods.a", "mods.'../a'"),
    );
    folder
        .run(&["install"])
        .expect(1, &["mods.lock:4:", "cannot name a mod"]);
}

#[test]
fn remove_names_dependents_and_keeps_data() {
    let folder = Folder::new(&[("coins.json", r#"{ "key": 7 }"#)]);
    folder
        .run(&["add", "kits"])
        .expect(0, &["Added economy", "Added kits"]);
    folder
        .run(&["storage", "import", "economy", "coins.json"])
        .expect(0, &[]);
    folder
        .run(&["remove", "economy"])
        .expect(1, &["kits depends on economy"]);
    folder
        .run(&["remove", "Economy", "--force"])
        .expect(0, &["kits depends on economy"]);
    assert!(!folder.path("mods/economy").exists());
    assert!(folder.path("data/removed/economy/init.lua").exists());
    assert!(!folder.read("mods.lock").contains("economy"));
    folder.run(&["add", "economy"]).expect(0, &[]);
    assert_eq!(folder.start().command("storage economy get key"), "7");
}

#[test]
fn the_released_bundled_mods_are_updated_unless_edited_or_deleted() {
    let folder = Folder::new(&[]);
    copy_tree("tests/fixtures/0.1.0/mods", &folder, "mods");
    fs::remove_dir_all(folder.path("mods/buffs")).unwrap();
    let edited = folder.read("mods/announcer/init.lua") + "-- mine\n";
    folder.write("mods/announcer/init.lua", &edited);
    let ran = folder
        .run(&["update"])
        .expect(0, &["Kept announcer", "Updated to"]);
    assert_eq!(ran.text.matches("Kept ").count(), 1, "{}", ran.text);
    assert_eq!(folder.read("mods/announcer/init.lua"), edited);
    assert!(!folder.path("mods/buffs").exists());
    let bundled = fs::read_to_string(project("mods/zones/init.lua")).unwrap();
    assert_eq!(folder.read("mods/zones/init.lua"), bundled);
}

#[test]
fn a_replay_shows_what_an_update_changes_and_refuses_new_faults() {
    let wages = Repository::new("wages");
    let script = |body: &str| format!("hooks.on('onPlayerJoined', function(e) {body} end)");
    wages.release("1.0.0", "", &[("init.lua", &script("e.player.xp += 10"))]);
    let folder = server_with(&wages);
    let mut server = Server::start(&folder, &["--record", "day.rec"]);
    server.command("join Ana");
    server.stop();

    wages.release("1.1.0", "", &[("init.lua", &script("error('oops')"))]);
    let update = ["update", "--replay", "day.rec"];
    folder
        .run(&update)
        .expect(1, &["wages/init.lua:1: oops", "Refused"]);
    wages.release("1.2.0", "", &[("init.lua", &script("e.player.xp += 25"))]);
    folder
        .run(&["update", "--replay", "absent.rec"])
        .expect(1, &["nothing was updated"]);
    folder
        .run(&update)
        .expect(0, &["experience", "+150%", "Updated to wages 1.2.0"]);
}

#[test]
fn a_mod_for_a_later_modgrove_says_so_before_its_unknown_keys() {
    let manifest = "modgrove = '99.1'\nnovelty = true";
    let folder = Folder::new(&[("new/init.lua", ""), ("new/mod.toml", manifest)]);
    folder
        .run(&["add", "new"])
        .expect(1, &["new/mod.toml:1: this mod needs Modgrove >=99.1.0"]);
    folder.write("new/mod.toml", "modgrove = '0.1'");
    folder.run(&["add", "new"]).expect(0, &["Added new"]);
}

#[test]
fn a_library_runs_in_its_dependents_and_reloads_them() {
    let greeter = "local words = require('@words')\n\
        commands.add('greet', {}, function(ctx) ctx:reply(words.hello()) end)";
    let words = "local marks = require('@marks')\nlocal text = require('text')\n\
        return { hello = function() return `{text} {mods.name}{marks}` end }";
    let folder = Folder::new(&[
        ("mods/greeter/init.lua", greeter),
        ("mods/greeter/mod.toml", "depends = { words = '*' }"),
        ("mods/greeter/text.lua", "return 'not this one'"),
        (
            "mods/greeter/tests/a.test.lua",
            "test('a', function() assert(require('@marks')) end)",
        ),
        (
            "mods/words/mod.toml",
            "library = true\ndepends = { marks = '*' }",
        ),
        ("mods/words/init.lua", words),
        ("mods/words/text.lua", "return 'hello'"),
        ("mods/marks/mod.toml", "library = true"),
        (
            "mods/marks/init.lua",
            "assert(mods.name ~= 'marks')\nreturn '!'",
        ),
    ]);
    folder.run(&["check", "--strict"]).expect(0, &[]);
    folder.run(&["test"]).expect(0, &["1 passed"]);
    let mut server = folder.start();
    assert_eq!(server.command("greet"), "hello greeter!");
    folder.write("mods/marks/init.lua", "return '?'");
    server.wait_for("greeter: reloaded");
    assert_eq!(server.command("greet"), "hello greeter?");
    folder.write("mods/words/text.lua", "error('broken')");
    server.wait_for("mods/words/text.lua:1: broken (the old version keeps running)");
    assert_eq!(server.command("greet"), "hello greeter?");
    folder.write("mods/stranger.lua", "require('@marks')");
    server.wait_for("list it under `depends`");
}

#[test]
fn a_hidden_file_that_has_no_place_in_the_new_version_is_kept() {
    let bank = bank();
    let folder = server_with(&bank);
    folder.write("mods/bank/notes/.mine", "precious");
    bank.release("1.1.0", "", &[("notes", "now a file")]);
    let ran = folder.run(&["update"]);
    ran.expect(1, &["no place for a hidden file"]);
    let files = walkdir::WalkDir::new(folder.path("mods")).into_iter();
    assert!(files.flatten().any(|file| file.file_name() == ".mine"));
}

#[test]
fn a_bad_setting_stops_an_update_from_another_folder_too() {
    let bank = bank();
    bank.release("1.1.0", "[config]\nrate = 1", &[]);
    let folder = Folder::new(&[("Server/modgrove.toml", "")]);
    let run = |words: &[&str]| folder.run(&[words, &["--dir", "Server"]].concat());
    run(&["add", &bank.url()]).expect(0, &["Added"]);
    folder.write("Server/config/bank.toml", "rate = 'high'");
    bank.release("1.2.0", "[config]\nrate = 1", &[]);
    run(&["update"]).expect(1, &["The old version stays"]);
}

#[test]
fn a_removal_takes_a_folder_and_a_script_of_one_name() {
    let folder = Folder::new(&[("mods/twin/init.lua", ""), ("mods/twin.lua", "")]);
    folder.run(&["remove", "twin"]).expect(0, &["Removed twin"]);
    assert!(!folder.path("mods/twin").exists() && !folder.path("mods/twin.lua").exists());
}
