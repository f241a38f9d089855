//! Documents, tools and history.
