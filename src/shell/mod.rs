//! Window, sound card and gamepads.
