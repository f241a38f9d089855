//! The file browser, drawn in the editor so that it needs nothing of the desktop.

use std::path::{Path, PathBuf};

use egui::{Id, Key, RichText, ScrollArea, Ui, vec2};

use super::listing::{self, FileEntry, FileKind, TILE};
use super::{AfterClose, FileMessage, Project};
use crate::document::Document;
use crate::editor::panel::PanelContext;
use crate::editor::pictures::PictureSlot;
use crate::editor::widgets::{self, Accents, Glyph, colour};
use crate::format::{self, Folders, Meant, PACK_EXTENSION, Source};

#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    /// And then carry on with this.
    SaveAs(Option<AfterClose>),
    Import,
    Export(&'static str),
    Share,
    Picture(PictureSlot),
}

pub struct Browser {
    purpose: Purpose,
    /// The files to list. One that is written gets the first, and with none it is a folder.
    extensions: Vec<&'static str>,
    folder: PathBuf,
    entries: Vec<FileEntry>,
    name: String,
    /// What stands in the way. If it is a file to replace, asking again replaces it.
    warning: Option<(PathBuf, &'static str)>,
    wants_focus: bool,
}

impl Purpose {
    /// The dialog's heading, and its button.
    fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::Open => (tr!("Open a map or an adventure"), tr!("Open")),
            Self::SaveAs(_) => (tr!("Save as"), tr!("Save")),
            Self::Import => (tr!("Import a map"), tr!("Import")),
            Self::Export(_) => (tr!("Export to"), tr!("Export")),
            Self::Share => (tr!("Share as"), tr!("Share")),
            Self::Picture(_) => (tr!("Add a picture"), tr!("Add")),
        }
    }

    const fn writes(&self) -> bool {
        matches!(self, Self::SaveAs(_) | Self::Export(_) | Self::Share)
    }
}

impl Browser {
    /// `open_map` is the name of the map in the map workspace.
    pub fn new(
        purpose: Purpose,
        project: &Project,
        open_map: Option<&str>,
        folders: Option<&Folders>,
    ) -> Self {
        let document = project.history.document();
        let is_map = document.lone_map().is_some();
        let extensions = match purpose {
            Purpose::Open => vec!["map", "txt", "tmx", "tmj", "json", "xml", PACK_EXTENSION, "zip"],
            Purpose::Import => vec!["tmx", "tmj", "json", "txt", "map"],
            Purpose::Picture(_) => vec!["png"],
            Purpose::Export(extension) => vec![extension],
            Purpose::Share => vec![PACK_EXTENSION],
            Purpose::SaveAs(_) if is_map => vec!["map", "txt"],
            Purpose::SaveAs(_) => Vec::new(),
        };
        let own = project.source.as_ref().filter(|source| source.path().is_some());
        let named_map = open_map.and_then(|name| Some((name, document.map(name)?)));
        let is_of_all = matches!(extensions[..], [] | ["dot" | PACK_EXTENSION]);
        let title = match named_map.filter(|_| is_map || !is_of_all) {
            Some((Document::LONE_MAP, map)) => {
                own.map_or_else(|| Document::file_stem(&map.title), Source::name)
            }
            Some((file, _)) => {
                Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
            }
            None => own.map_or_else(
                || Document::file_stem(document.outline().title.get("en")),
                Source::name,
            ),
        };
        let beside = own
            .and_then(Source::path)
            .and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let usual = folders.map(|it| if is_map { it.maps() } else { it.adventures() });
        // A file that is to be sent goes where it is easily found, and stays out of the library.
        let outbox = folders.filter(|_| matches!(purpose, Purpose::Share));
        let outbox = outbox.and_then(|it| it.inboxes.iter().find(|it| it.is_dir()).cloned());
        let folder = outbox
            .or(beside)
            .or(usual)
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        let mut browser = Self {
            purpose,
            extensions,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: title,
            warning: None,
            wants_focus: true,
        };
        browser.enter(folder);
        browser
    }

    fn enter(&mut self, folder: PathBuf) {
        #[cfg(test)]
        if crate::testing::is_fenced_off(&folder) {
            return;
        }
        self.entries = listing::entries(&folder, &self.extensions);
        (self.folder, self.warning) = (folder, None);
        if !self.purpose.writes() {
            self.name.clear();
        }
    }

    /// Acts on the name: goes into a folder, warns, or gives the path that was chosen.
    fn confirm(&mut self) -> Option<PathBuf> {
        let name = self.name.trim();
        let mut path = self.folder.join(name);
        #[cfg(test)]
        if crate::testing::is_fenced_off(&path) {
            return None;
        }
        let takes_adventures = matches!(self.purpose, Purpose::Open) || self.extensions.is_empty();
        match listing::kind_of(&path) {
            _ if name.is_empty() => {
                return (listing::kind_of(&path) == FileKind::Adventure
                    && matches!(self.purpose, Purpose::Open))
                .then_some(path);
            }
            FileKind::Adventure if takes_adventures => {}
            FileKind::File => {}
            _ => {
                self.name.clear();
                self.enter(path.canonicalize().unwrap_or(path));
                return None;
            }
        }
        if !self.purpose.writes() {
            self.warning = Some((PathBuf::new(), tr!("There is no such file.")));
            return path.exists().then_some(path);
        }
        if let Some(extension) = self.extensions.first()
            && !self.extensions.contains(&format::extension(&path).as_str())
        {
            path.as_mut_os_string().push(format!(".{extension}"));
        }
        let was_warned = self.warning.take().is_some_and(|(about, _)| about == path);
        if path.exists() && !was_warned {
            self.warning = Some(match Meant::Export.loss(&path) {
                Some(_) => {
                    (path, tr!("It has work in it that would be lost. Press again to replace it."))
                }
                None => (path, tr!("It exists. Press again to replace it.")),
            });
            return None;
        }
        Some(path)
    }

    /// Returns whether it is finished with.
    pub fn show(&mut self, ui: &mut Ui, accents: &mut Accents, cx: &mut PanelContext) -> bool {
        let size = (ui.ctx().screen_rect().size() - vec2(80.0, 220.0))
            .clamp(vec2(400.0, 130.0), vec2(880.0, 400.0));
        let (heading, verb) = self.purpose.words();
        ui.set_width(size.x);
        ui.heading(heading);
        ui.horizontal(|ui| {
            if widgets::small_button(ui, Glyph::Up, tr!("Go up a folder"))
                && let Some(parent) = self.folder.parent()
            {
                self.enter(parent.to_owned());
            }
            ui.add(
                egui::Label::new(RichText::new(self.folder.to_string_lossy()).color(colour::DIM))
                    .truncate(),
            );
        });
        let (mut is_done, mut is_confirmed) = (false, false);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Min), |ui| {
            ui.set_min_size(size);
            ui.vertical(|ui| is_done = self.places(ui, cx));
            egui::Frame::NONE.fill(colour::INK).corner_radius(6).inner_margin(4).show(ui, |ui| {
                ui.vertical(|ui| is_confirmed = self.tiles(ui, cx));
            });
        });
        widgets::labelled(ui, tr!("Name"), |ui| {
            let id = Id::new("file name");
            if self.wants_focus {
                widgets::focus_and_select(ui.ctx(), id, &self.name);
            }
            let field =
                widgets::text_field(ui, id, &mut self.name, tr!("A name, or a whole path"), 1);
            // It is refused while the dialog is being measured, or the one before it is on top.
            self.wants_focus &= !field.has_focus();
            is_confirmed |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
        ui.allocate_ui(vec2(size.x, widgets::ROW), |ui| {
            ui.set_min_height(widgets::ROW);
            accents.strip(ui)
        });
        ui.horizontal(|ui| {
            is_confirmed |= widgets::primary(ui, None, verb).clicked();
            is_done |= ui.button(tr!("Cancel")).clicked();
            ui.label(
                RichText::new(self.warning.as_ref().map_or("", |it| it.1)).color(colour::GOLD),
            );
        });
        self.wants_focus |= is_confirmed;
        let Some(path) = is_confirmed.then(|| self.confirm()).flatten() else { return is_done };
        cx.send(FileMessage::UsePath(self.purpose.clone(), path));
        true
    }

    /// The usual folders. Returns whether the built-in adventure was opened.
    fn places(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        ui.set_width(160.0);
        let folders = cx.folders;
        for (name, folder) in [
            (tr!("My adventures"), folders.map(Folders::adventures)),
            (tr!("My maps"), folders.map(Folders::maps)),
            (tr!("Working folder"), std::env::current_dir().ok()),
            (tr!("folder|Home"), std::env::home_dir()),
        ] {
            let Some(folder) = folder else { continue };
            if widgets::list_row(
                ui,
                Some((Glyph::Folder, colour::DIM)),
                name,
                "",
                folder == self.folder,
            )
            .clicked()
            {
                self.enter(folder);
            }
        }
        if !matches!(self.purpose, Purpose::Open) {
            return false;
        }
        if widgets::list_row(ui, Some((Glyph::Undo, colour::DIM)), tr!("Recent"), "", false)
            .clicked()
        {
            let recent = cx.preferences.recent.iter().filter(|path| path.exists());
            self.entries = recent.cloned().map(FileEntry::new).collect();
        }
        let is_chosen = widgets::list_row(
            ui,
            Some((Glyph::Star, colour::GOLD)),
            tr!("Built-in adventure"),
            "",
            false,
        )
        .clicked();
        if is_chosen {
            cx.send(FileMessage::Close(AfterClose::Open(Source::BuiltIn)));
        }
        is_chosen
    }

    /// Returns whether an entry was double-clicked.
    fn tiles(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let across = (((ui.available_width() - 10.0) / (TILE.x + 2.0)) as usize).max(1);
        let mut clicked = None;
        let area = ScrollArea::vertical().auto_shrink(false).id_salt(&self.folder);
        area.show_rows(ui, TILE.y, self.entries.len().div_ceil(across), |ui, rows| {
            if self.entries.is_empty() {
                widgets::note(ui, tr!(" Nothing here yet."));
            }
            for row in self.entries.chunks(across).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for entry in row {
                        let tile =
                            entry.show(ui, cx.textures, self.folder.join(&self.name) == entry.path);
                        if tile.clicked() {
                            clicked = Some((entry.path.clone(), entry.kind, tile.double_clicked()));
                        }
                    }
                });
            }
        });
        let Some((path, kind, twice)) = clicked else { return false };
        let takes_adventures = matches!(self.purpose, Purpose::Open) || self.extensions.is_empty();
        if kind == FileKind::Folder || (kind == FileKind::Adventure && !takes_adventures) {
            if twice {
                self.enter(path);
            }
            return false;
        }
        self.name = path.strip_prefix(&self.folder).unwrap_or(&path).to_string_lossy().into_owned();
        twice
    }
}
