//! Looking inside a mod: on a running server, in a save, and in a recording.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Folder, Server};

const BANK: &str = r#"counter = 0
function bump() counter += 1 end
local function deposit(id, amount)
	storage.add(id, amount)
end
mods.export("deposit", deposit)
mods.export("spin", function() while true do end end)
timers.every(600, bump)
timers.define("interest", bump)
"#;
const WAGES: &str = r#"commands.add("wage", {}, function()
	local ana = world.player("Ana")
	mods.call("bank", "deposit", ana.id, 25)
	ana.xp += 3
	task.spawn(function()
		task.wait(0.1)
		ana:give("apple")
		log.info("paid")
	end)
end)
"#;
const SETTINGS: &str = "[config]\nrate = 1\nlimit = 2\nwebhook = ''\n";

fn bank() -> Folder {
    Folder::new(&[
        ("mods/bank/init.lua", BANK),
        ("mods/bank/mod.toml", SETTINGS),
        ("config/bank.toml", "rate = 7\nwebhook = 'hunter2'"),
        ("mods/wages.lua", WAGES),
        ("permissions.toml", "[groups.default]\npermissions = ['*']"),
    ])
}

/// What a paused replay prints for some commands.
fn console(folder: &Folder, arguments: &[&str], commands: &str) -> String {
    let mut command = folder.command(arguments);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(commands.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn eval_runs_expressions_and_statements_in_the_mod() {
    let folder = bank();
    let mut server = folder.start();
    server.command("join Ana");
    for (code, shown) in [
        ("1 + 1, 'a', nil", r#"2, "a", nil"#),
        ("bump(); bump(); return counter", "2"),
        ("counter = 10", "Done."),
        ("counter", "10"),
        (
            "{ 1, b = { world.player('Ana') }, a = true }",
            "{ 1, a = true, b = { Player Ana } }",
        ),
        ("bump", "function (mods/bank/init.lua:2)"),
        (
            "local t = {}; t.t = t; return t",
            "{ t = (a table around this one) }",
        ),
        ("error('no')", "Error: no"),
    ] {
        assert_eq!(server.command(&format!("eval bank {code}")), shown);
    }
    assert!(server.command("eval bank 1 +").starts_with("Error: "));
    assert!(
        server
            .command("eval bnak 1")
            .contains(r#"did you mean "bank"?"#)
    );
    let endless = "eval bank local t = {}; for i = 1, 40 do t = { t, t, t, t } end; return t";
    assert!(server.command(endless).len() < 50_000);
}

#[test]
fn a_runaway_eval_costs_no_strike() {
    let folder = bank();
    let mut server = folder.start();
    for _ in 0..4 {
        assert!(
            server
                .command("eval bank while true do end")
                .starts_with("Error: ")
        );
        assert!(
            server
                .command("eval wages mods.call('bank', 'spin')")
                .starts_with("Error: ")
        );
    }
    assert!(!server.command("mods").contains("suspended"));
    assert_eq!(server.command("eval bank counter"), "0");
}

#[test]
fn no_permission_allows_eval_from_chat() {
    let folder = bank();
    let mut server = folder.start();
    server.command("join Ana\nadmin Ana on\nas Ana say /eval bank counter = 1");
    server.wait_for("eval works only from the console");
    server.command("eval bank world.player('Ana'):say('/eval bank counter = 2')");
    assert_eq!(server.command("eval bank counter"), "0");
}

#[test]
fn storage_is_read_and_mended_as_json() {
    let folder = bank();
    let mut server = folder.start();
    let set = server.command(r#"storage bank set "a key" { "coins": [1, 2] }"#);
    assert_eq!(set, r#"bank a key: nothing → {"coins":[1,2]}"#);
    assert_eq!(
        server.command("eval bank storage.get('a key').coins[2]"),
        "2"
    );
    assert!(
        server
            .command("storage bank set b oops")
            .starts_with("Nothing was set")
    );
    assert_eq!(
        server.command("storage bank keys a"),
        r#"a key  {"coins":[1,2]}"#
    );
    server.command(r#"storage bank delete "a key""#);
    assert!(
        server
            .command(r#"storage bank get "a key""#)
            .contains("has no key")
    );
}

#[test]
fn config_and_timers_show_what_is_in_force() {
    let folder = bank();
    let mut server = folder.start();
    folder.write("config/bank.toml", "rate = 'high'");
    server.wait_for("the old version keeps running");
    let words = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let config = words(server.command("config bank"));
    assert!(
        config.starts_with("rate 7 config/bank.toml (the default is 1) limit 2 default"),
        "{config}"
    );
    assert!(
        config.contains("is not in force") && !config.contains("hunter2"),
        "{config}"
    );

    server.command("eval bank timers.schedule('interest', 300, { id = 1 })");
    let timers = words(server.command("timers bank"));
    let named = timers.find(r#"named "interest" with { id = 1 } mods/bank/init.lua:2"#);
    assert!(
        named.is_some() && named < timers.find("every 600s"),
        "{timers}"
    );
}

#[test]
fn an_export_comes_back_unchanged() {
    const ODD: &str = "{ vector.create(0.1, 2, 3), '\\255', math.huge, 2^60, 0.1, -0.0, {}, \
        { [2] = 1, ['2'] = 2, [true] = 3 }, { ['$vector'] = 1 }, '76561198000000001', \
        assets.item('apple') }";
    let first = bank();
    let mut server = first.start();
    server.command(&format!("eval bank storage.set('odd', {ODD})"));
    let shown = server.command("eval bank storage.get('odd')");
    assert!(shown.contains("Asset apple"), "{shown}");
    server.stop();
    let export = first
        .run(&["storage", "export", "bank"])
        .expect(0, &[])
        .stdout;

    let second = bank();
    second.write(
        "bank.json",
        format!("\u{feff}{}", export.replace('\n', "\r\n")),
    );
    second
        .run(&["storage", "import", "bank", "bank.json"])
        .expect(0, &["Imported 1 key into"]);
    let mut server = second.start();
    assert_eq!(server.command("eval bank storage.get('odd')"), shown);
    assert_eq!(second.run(&["storage", "export", "bank"]).stdout, export);
    second
        .run(&["storage", "import", "bank", "bank.json"])
        .expect(1, &["stop it first"]);
}

#[test]
fn an_import_is_all_or_nothing() {
    let folder = bank();
    folder.write("modgrove.toml", "[limits]\nvalue_kib = 1");
    let import = |json: &str, flags: &[&str]| {
        folder.write("in.json", json);
        folder.run(&[&["storage", "import", "bank", "in.json"], flags].concat())
    };
    let export = || {
        folder
            .run(&["storage", "export", "bank"])
            .stdout
            .replace(['\n', ' '], "")
    };
    import(r#"{ "a": 1, "b": 2 }"#, &[]).expect(0, &[]);
    let large = format!(r#"{{ "a": 5, "z": "{}" }}"#, "x".repeat(2000));
    for bad in [
        &large,
        r#"{ "a": 5, "z": { "$vector": [1] } }"#,
        r#"{ "a": 5,"#,
        "[1]",
    ] {
        import(bad, &["--replace"]).expect(1, &["in.json", "nothing was imported"]);
    }
    assert_eq!(export(), r#"{"a":1,"b":2}"#);
    import(r#"{ "a": 5 }"#, &[]).expect(0, &["The save as it was is in"]);
    assert_eq!(export(), r#"{"a":5,"b":2}"#);
    import(r#"{ "c": 3 }"#, &["--replace"]).expect(0, &[]);
    assert_eq!(export(), r#"{"c":3}"#);
}

#[test]
fn a_recording_says_which_line_paid_and_can_be_paused_there() {
    let folder = bank();
    let mut server = Server::start(&folder, &["--record", "day.rec"]);
    server.command("join Ana");
    let id = server
        .command("eval bank world.player('Ana').id")
        .replace('"', "");
    server.command("eval bank timers.after(0.1, function() log.info('later') end)");
    server.wait_for("later");
    server.command("wage");
    server.wait_for("paid");
    server.command(&format!("storage bank set {id} 5"));
    server.stop();

    let paid = format!(
        "bank {id}: nothing → 25  by bank at mods/bank/init.lua:4, \
         from wages at mods/wages.lua:3, during the command `wage`"
    );
    let mended = "25 → 5  by the command `storage bank set";
    let ran = folder.run(&["replay", "day.rec", "--watch-key", "bank", &id]);
    let ran = ran.expect(0, &[&paid, mended, "Reproduced"]);
    let xp = "Ana xp: 0 → 3  by wages at mods/wages.lua:4";
    let apple = "Ana item apple: 0 → 1  by wages at mods/wages.lua:7";
    folder
        .run(&["replay", "day.rec", "--player", "ana"])
        .expect(0, &[&paid, xp, apple]);
    folder
        .run(&["replay", "day.rec", "--player", "Anna"])
        .expect(1, &[r#"mean "Ana"?"#]);
    folder
        .run(&["replay", "day.rec", "--until", "99999999"])
        .expect(1, &["ends at tick"]);

    let tick: u64 = ran.text.split_whitespace().nth(1).unwrap().parse().unwrap();
    let before = (tick - 1).to_string();
    let get = format!("eval bank storage.get('{id}')");
    let commands = format!("{get}\nstep\n{get}\ncontinue\nstorage bank get {id}\n");
    let output = console(
        &folder,
        &["replay", "day.rec", "--until", &before, "--console"],
        &commands,
    );
    assert!(
        output.contains("\nnil\n") && output.contains(&format!("At tick {tick}.\n25\n")),
        "{output}"
    );
    assert!(
        output.ends_with("where the recording ends.\n5\n"),
        "{output}"
    );
    assert!(!output.contains("not as recorded"), "{output}");
}
