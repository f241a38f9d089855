//! Sound, as samples.
