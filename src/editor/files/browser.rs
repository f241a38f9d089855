//! The file browser, drawn in the editor so that it needs nothing of the desktop.

use std::path::{Path, PathBuf};

use egui::{Id, Key, RichText, ScrollArea, Ui, vec2};

use super::Errand;
use super::listing::{self, Entry, Kind, TILE};
use crate::document::Document;
use crate::editor::Editor;
use crate::editor::dialogs::Dialog;
use crate::editor::look::{self, Glyph, colour};
use crate::format::{self, Source};

#[derive(Clone, Debug)]
pub enum Purpose {
    Open,
    /// And then carry on with this.
    SaveAs(Option<Errand>),
    Import,
    Export(&'static str),
    Picture,
}

pub struct Browser {
    purpose: Purpose,
    /// The files to list. One that is written gets the first, and with none it is a folder.
    extensions: Vec<&'static str>,
    folder: PathBuf,
    entries: Vec<Entry>,
    name: String,
    /// What stands in the way. If it is a file to replace, asking again replaces it.
    warning: Option<(PathBuf, &'static str)>,
    wants_focus: bool,
}

impl Purpose {
    /// The dialog's heading, and its button.
    const fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open a map or an adventure", "Open"),
            Self::SaveAs(_) => ("Save as", "Save"),
            Self::Import => ("Import a map", "Import"),
            Self::Export(_) => ("Export to", "Export"),
            Self::Picture => ("Add a picture", "Add"),
        }
    }

    const fn writes(&self) -> bool {
        matches!(self, Self::SaveAs(_) | Self::Export(_))
    }
}

impl Browser {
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
                return (listing::kind_of(&path) == Kind::Adventure
                    && matches!(self.purpose, Purpose::Open))
                .then_some(path);
            }
            Kind::Adventure if takes_adventures => {}
            Kind::File => {}
            _ => {
                self.name.clear();
                self.enter(path.canonicalize().unwrap_or(path));
                return None;
            }
        }
        if !self.purpose.writes() {
            self.warning = Some((PathBuf::new(), "There is no such file."));
            return path.exists().then_some(path);
        }
        if let Some(extension) = self.extensions.first()
            && !self.extensions.contains(&format::extension(&path).as_str())
        {
            path.as_mut_os_string().push(format!(".{extension}"));
        }
        let was_warned = self.warning.take().is_some_and(|(about, _)| about == path);
        if path.exists() && !was_warned {
            self.warning = Some((path, "It exists. Press again to replace it."));
            return None;
        }
        Some(path)
    }
}

impl Editor {
    pub fn browse(&mut self, purpose: Purpose) {
        let document = self.document();
        let is_map = document.lone_map().is_some();
        let extensions = match purpose {
            Purpose::Open => vec!["map", "txt", "tmx", "json", "xml"],
            Purpose::Import => vec!["tmx", "txt", "map"],
            Purpose::Picture => vec!["png"],
            Purpose::Export(extension) => vec![extension],
            Purpose::SaveAs(_) if is_map => vec!["map", "txt"],
            Purpose::SaveAs(_) => Vec::new(),
        };
        let own = self.project.source.as_ref().filter(|source| source.path().is_some());
        let title =
            match self.map.of(document).filter(|_| !extensions.is_empty() && extensions != ["dot"])
            {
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
        let usual =
            self.folders.as_ref().map(|it| if is_map { it.maps() } else { it.adventures() });
        let folder = beside.or(usual).or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let mut browser = Browser {
            purpose,
            extensions,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: title,
            warning: None,
            wants_focus: true,
        };
        browser.enter(folder);
        self.dialog = Some(Dialog::Browser(Box::new(browser)));
    }

    /// Returns whether it is finished with.
    pub fn show_browser(&mut self, ui: &mut Ui, browser: &mut Browser) -> bool {
        let size = (ui.ctx().screen_rect().size() - vec2(80.0, 220.0))
            .clamp(vec2(400.0, 130.0), vec2(880.0, 400.0));
        let (heading, verb) = browser.purpose.words();
        ui.set_width(size.x);
        ui.heading(heading);
        ui.horizontal(|ui| {
            if look::small_button(ui, Glyph::Up, "Go up a folder")
                && let Some(parent) = browser.folder.parent()
            {
                browser.enter(parent.to_owned());
            }
            ui.add(
                egui::Label::new(
                    RichText::new(browser.folder.to_string_lossy()).color(colour::DIM),
                )
                .truncate(),
            );
        });
        let (mut is_done, mut is_confirmed) = (false, false);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Min), |ui| {
            ui.set_min_size(size);
            ui.vertical(|ui| is_done = self.places(ui, browser));
            egui::Frame::NONE.fill(colour::INK).corner_radius(6).inner_margin(4).show(ui, |ui| {
                ui.vertical(|ui| is_confirmed = self.tiles(ui, browser));
            });
        });
        look::labelled(ui, "Name", |ui| {
            let id = Id::new("file name");
            if !ui.is_sizing_pass() && std::mem::take(&mut browser.wants_focus) {
                look::focus_and_select(ui.ctx(), id, &browser.name);
            }
            let field = look::text_field(ui, id, &mut browser.name, "A name, or a whole path", 1);
            is_confirmed |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
        ui.allocate_ui(vec2(size.x, look::ROW), |ui| {
            ui.set_min_height(look::ROW);
            self.accents.strip(ui)
        });
        ui.horizontal(|ui| {
            is_confirmed |= look::primary(ui, None, verb).clicked();
            is_done |= ui.button("Cancel").clicked();
            ui.label(
                RichText::new(browser.warning.as_ref().map_or("", |it| it.1)).color(colour::GOLD),
            );
        });
        browser.wants_focus |= is_confirmed;
        let Some(path) = is_confirmed.then(|| browser.confirm()).flatten() else { return is_done };
        self.use_path(browser.purpose.clone(), path);
        true
    }

    /// The usual folders. Returns whether the built-in adventure was opened.
    fn places(&mut self, ui: &mut Ui, browser: &mut Browser) -> bool {
        ui.set_width(160.0);
        let folders = self.folders.as_ref();
        for (name, folder) in [
            ("My adventures", folders.map(format::Folders::adventures)),
            ("My maps", folders.map(format::Folders::maps)),
            ("Working folder", std::env::current_dir().ok()),
            ("Home", std::env::home_dir()),
        ] {
            let Some(folder) = folder else { continue };
            if look::list_row(
                ui,
                Some((Glyph::Folder, colour::DIM)),
                name,
                "",
                folder == browser.folder,
            )
            .clicked()
            {
                browser.enter(folder);
            }
        }
        if !matches!(browser.purpose, Purpose::Open) {
            return false;
        }
        if look::list_row(ui, Some((Glyph::Undo, colour::DIM)), "Recent", "", false).clicked() {
            let recent = self.preferences.recent.iter().filter(|path| path.exists());
            browser.entries = recent.cloned().map(Entry::new).collect();
        }
        let is_chosen =
            look::list_row(ui, Some((Glyph::Star, colour::GOLD)), "Built-in adventure", "", false)
                .clicked();
        if is_chosen {
            self.run_errand(Errand::Open(Source::BuiltIn));
        }
        is_chosen
    }

    /// Returns whether an entry was double-clicked.
    fn tiles(&mut self, ui: &mut Ui, browser: &mut Browser) -> bool {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        let across = (((ui.available_width() - 10.0) / (TILE.x + 2.0)) as usize).max(1);
        let mut clicked = None;
        let area = ScrollArea::vertical().auto_shrink(false).id_salt(&browser.folder);
        area.show_rows(ui, TILE.y, browser.entries.len().div_ceil(across), |ui, rows| {
            if browser.entries.is_empty() {
                look::note(ui, " Nothing here yet.");
            }
            for row in browser.entries.chunks(across).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for entry in row {
                        let tile = entry.show(
                            ui,
                            &mut self.sheets,
                            browser.folder.join(&browser.name) == entry.path,
                        );
                        if tile.clicked() {
                            clicked = Some((entry.path.clone(), entry.kind, tile.double_clicked()));
                        }
                    }
                });
            }
        });
        let Some((path, kind, twice)) = clicked else { return false };
        let takes_adventures =
            matches!(browser.purpose, Purpose::Open) || browser.extensions.is_empty();
        if kind == Kind::Folder || (kind == Kind::Adventure && !takes_adventures) {
            if twice {
                browser.enter(path);
            }
            return false;
        }
        browser.name =
            path.strip_prefix(&browser.folder).unwrap_or(&path).to_string_lossy().into_owned();
        twice
    }
}
