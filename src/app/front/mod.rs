//! The screens around a game: title, lobby, options and the like.

mod arcade;
mod demo;
mod gallery;
mod inbox;
mod library;
mod lobby;
mod notice;
mod options;
mod rebinding;
mod shelf;
mod title;

pub use arcade::NameEntry;
pub use demo::Demo;
pub use notice::Notice;
pub use options::Options;
pub use title::Title;
