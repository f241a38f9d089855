//! The whole program without a window.

pub mod pad;
