//! Why a save did not open or take a commit. Each cause has its own remedy, and only damage calls
//! for a backup, which rolls the world back.

use std::fmt::Display;
use std::path::Path;

use rusqlite::{Error, ErrorCode};

use crate::problem::Problem;

const AFTER_DAMAGE: &str = ", and was left as it is; `modgrove restore` puts a backup in its place";

pub(super) fn damaged(path: &Path, cause: impl Display) -> Problem {
    Problem::error(path, format!("the save is damaged ({cause}){AFTER_DAMAGE}"))
}

/// Rewords a problem of reading a save for the backup that was to be restored.
pub(super) fn of_backup(mut problem: Problem) -> Problem {
    if let Some(rest) = problem.message.strip_prefix("the save ") {
        let rest = rest.replace(AFTER_DAMAGE, "; choose another backup");
        problem.message = format!("this backup {rest}");
    }
    problem.message += ". Nothing was restored";
    problem
}

pub(super) fn newer(path: &Path, cause: impl Display) -> Problem {
    let message = format!(
        "the save is from a newer Modgrove ({cause}), and was left as it is; upgrade Modgrove"
    );
    Problem::error(path, message)
}

pub(super) fn unreadable(path: &Path, cause: impl Display) -> Problem {
    let remedy = "check the owner and permissions of it and its folder, and that the disk is there";
    Problem::error(path, format!("the save cannot be read ({cause}); {remedy}"))
}

pub(super) fn of_reading(path: &Path, error: Error) -> Problem {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => locked(path),
        // `Unknown` is SQLite's word for a missing table, and `None` a value of the wrong type.
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) | None => {
            damaged(path, error)
        }
        Some(_) => unreadable(path, error),
    }
}

pub(super) fn of_writing(path: &Path, error: Error) -> Problem {
    let remedy = match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => return locked(path),
        Some(ErrorCode::DiskFull) => "make room",
        _ => "check its permissions and the free space",
    };
    Problem::error(
        path,
        format!("the save cannot be written ({error}); {remedy}"),
    )
}

fn locked(path: &Path) -> Problem {
    let remedy = "close that, such as a database viewer or a backup tool";
    Problem::error(
        path,
        format!("the save is locked by another program; {remedy}"),
    )
}
