//! Text as people save and type it.
