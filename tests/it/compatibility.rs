//! Code that was written against a release still compiles and passes. Its files are frozen, so
//! neither rustfmt nor clippy looks at them.

use std::cell::RefCell;

use crate::support::{Folder, project};

thread_local! {
    static PRINTED: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Stands in for the standard macro in the modules below, so that a test can read their output.
macro_rules! println {
    ($($arguments:tt)*) => {
        super::PRINTED.with_borrow_mut(|lines| lines.push(format!($($arguments)*)))
    };
}

#[rustfmt::skip]
#[allow(clippy::all)]
#[path = "../fixtures/0.1.0/closed_types.rs"]
mod closed_types;

#[rustfmt::skip]
#[allow(clippy::all)]
#[path = "../fixtures/0.1.0/embed.rs"]
mod embed;

#[rustfmt::skip]
#[allow(clippy::all)]
#[path = "../fixtures/0.1.0/embedding.rs"]
mod embedding;

#[test]
fn the_released_example_prints_the_same() {
    embed::main().unwrap();
    let expected = [
        "sharp: Ana hits for 300",
        "health is now 500",
        "sharp: Ana hits for 300",
        "health is now 200",
        "sharp: Ana hits for 300",
        "refused: This tree may be trimmed, but not felled.",
    ];
    assert_eq!(PRINTED.take(), expected);
}

#[test]
fn the_released_mods_pass_their_scenarios() {
    let mods = project("tests/fixtures/0.1.0/mods").display().to_string();
    Folder::new(&[])
        .run(&["test", &mods, "--mods", &mods])
        .expect(0, &["43 passed, 0 failed"]);
}

#[test]
fn the_released_mods_pass_check() {
    let mods = project("tests/fixtures/0.1.0/mods").display().to_string();
    let folder = Folder::new(&[]);
    folder.run(&["init"]).expect(0, &[]);
    // These are the settings of today's mods. The released `init` wrote none.
    std::fs::remove_dir_all(folder.path("config")).unwrap();
    folder
        .run(&["check", "--mods", &mods])
        .expect(0, &["12 mods", "0 errors, 0 warnings"]);
}
