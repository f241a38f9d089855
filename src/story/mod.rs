//! The turn-based rules.
