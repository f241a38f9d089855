//! Read-only state in, sprites and text out. Nothing here changes a game or knows a window.

pub mod art;
pub mod export;
pub mod sprite;
