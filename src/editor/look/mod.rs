//! How the editor looks: its theme, icons, textures and small widgets. Nothing here edits.

mod accents;
mod glyph;
mod sheets;
mod theme;
mod toast;
mod widgets;

pub use accents::{Accents, is_typing, text_field};
pub use glyph::Glyph;
pub use sheets::{Batch, Sheets};
pub use theme::{bar_frame, canvas_frame, colour, dialog_frame, dress, panel_frame};
pub use toast::Toast;
pub use widgets::*;
