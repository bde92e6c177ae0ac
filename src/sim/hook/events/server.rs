//! The life of a mod and of the server.

use crate::sim::hook::hooks;

hooks! {
    /// This mod has started. Read saved state and change the world here.
    notice Load {
        /// True during a hot reload.
        reload: bool,
    };

    /// This mod is about to stop.
    notice Unload {
        /// True during a hot reload.
        reload: bool,
    };

    /// A tick has run: 50 times a second. Prefer `timers.every`.
    notice Tick {};

    /// A save has reached the disk.
    notice Saved {};

    /// The server is stopping. What a handler changes is still saved.
    notice Shutdown {};
}
