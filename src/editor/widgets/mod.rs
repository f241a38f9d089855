//! The editor's theme, icons, textures and small widgets. Nothing here edits.

mod accents;
mod common;
mod glyph;
mod picker;
mod textures;
mod theme;
mod toast;

pub use accents::{Accents, is_typing, text_field};
pub use common::*;
pub use glyph::Glyph;
pub use picker::{Choice, Picker, popup};
pub use textures::{Batch, Textures};
pub use theme::{apply_theme, bar_frame, canvas_frame, colour, dialog_frame, panel_frame};
pub use toast::Toast;
