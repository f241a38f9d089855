//! Projects on the disk, and the panels that ask about them.

mod browser;
mod import;
mod listing;
mod preferences;
mod project;
mod recovery;

use std::path::PathBuf;

use egui::{Context, RichText, TopBottomPanel};

use super::panel::PanelContext;
use super::pictures::PictureSlot;
use super::widgets::{self, colour};
use crate::format::Source;
use crate::locale::Locale;
use crate::model::Map;
pub use browser::{Browser, Purpose};
pub use import::{Destination, Import};
pub use preferences::Preferences;
pub use project::{Project, make_folder_for};
use recovery::Orphan;
pub use recovery::Recovery;

/// What to do once the present document is saved or given up.
#[derive(Clone, Debug)]
pub enum AfterClose {
    NewMap,
    NewAdventure,
    Open(Source),
    /// Opens the newest recovery copy.
    Recover,
    /// Browses for a picture, now that there is a folder to keep it in.
    AddPicture(PictureSlot),
    Leave,
    Quit,
}

pub enum FileMessage {
    /// Asks first, if that would lose unsaved work.
    Close(AfterClose),
    CloseWithoutAsking(AfterClose),
    SaveAndClose(AfterClose),
    /// Saves over what another program has written.
    Overwrite(Option<AfterClose>),
    /// Saves in the folder that the old one has become.
    SaveInRenamed(PathBuf, Option<AfterClose>),
    Reload,
    Browse(Purpose),
    /// Browses for a PNG file, saving first if the adventure has no folder.
    AddPicture(PictureSlot),
    /// The browser's answer.
    UsePath(Purpose, PathBuf),
    /// What the author took from a map from Tiled.
    Imported(Destination, Box<Map>),
    DiscardRecovery,
    PostponeRecovery,
}

/// Offers what a crash left behind. It is a bar, so that it is in nobody's way.
pub fn recovery_bar(ctx: &Context, Orphan { name, time, .. }: &Orphan, cx: &mut PanelContext) {
    let age = crate::session::age(time.elapsed().unwrap_or_default(), Locale::spoken());
    TopBottomPanel::top("recovery").frame(widgets::panel_frame().fill(colour::CHOSEN)).show(
        ctx,
        |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(tr!(
                    "The editor closed with unsaved changes to {0}, made {1}.",
                    name,
                    age
                )));
                if widgets::primary(ui, None, tr!("Recover")).clicked() {
                    cx.send(FileMessage::Close(AfterClose::Recover));
                }
                if ui.button(tr!("Discard")).clicked() {
                    cx.send(FileMessage::DiscardRecovery);
                }
                if ui.button(tr!("Later")).clicked() {
                    cx.send(FileMessage::PostponeRecovery);
                }
            });
        },
    );
}
