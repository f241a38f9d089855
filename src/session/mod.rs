//! One playthrough.
