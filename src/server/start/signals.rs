//! The system's requests to stop.

use std::io;
use std::sync::Arc;

/// Calls `stop` on another thread for each request, from when this returns.
pub(super) fn listen(stop: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let stop = Arc::new(stop);
    let _context = runtime.enter();

    // Windows has a type for each event, and no trait that they share.
    macro_rules! stop_on {
        ($signal:expr) => {{
            let mut signal = $signal?;
            let stop = stop.clone();
            tokio::spawn(async move {
                while signal.recv().await.is_some() {
                    stop();
                }
            });
        }};
    }
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        stop_on!(signal(SignalKind::interrupt()));
        stop_on!(signal(SignalKind::terminate()));
        // A handler would undo what `nohup` has set.
        if !ignores_hang_up() {
            stop_on!(signal(SignalKind::hangup()));
        }
    }
    #[cfg(windows)]
    {
        use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
        stop_on!(ctrl_c());
        stop_on!(ctrl_break());
        // Tokio holds these two events open, which leaves the five seconds that Windows allows.
        stop_on!(ctrl_close());
        stop_on!(ctrl_shutdown());
    }

    std::thread::Builder::new()
        .name("signals".into())
        .spawn(move || runtime.block_on(std::future::pending::<()>()))?;
    Ok(())
}

/// Linux tells. Elsewhere the sign is that `nohup` leaves no output on the terminal.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    use std::io::IsTerminal;
    const HANG_UP_BIT: u128 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & HANG_UP_BIT != 0,
        None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}
