//! Opening, saving and never losing work. Whatever would drop unsaved changes is an `Errand`, and
//! waits for the author's word.

mod browser;
mod listing;
mod preferences;
mod project;
mod recovery;

use std::path::{Path, PathBuf};

use egui::{Context, RichText, TopBottomPanel};

use super::dialogs::Dialog;
use super::look::{self, Sheets, colour};
use super::{Editor, Request};
use crate::document::{Document, Node};
use crate::format::{self, Error, Folders, MapFormat, Source};
use crate::model::Map;
use crate::view::export;
pub use browser::{Browser, Purpose};
pub use preferences::Preferences;
pub use project::Project;
pub use recovery::Recovery;

/// Something that puts the present document away.
#[derive(Clone, Debug)]
pub enum Errand {
    NewMap,
    NewAdventure,
    Open(Source),
    /// Takes up the newest recovery copy.
    Recover,
    Leave,
    Quit,
}

impl Editor {
    pub fn run_errand(&mut self, errand: Errand) {
        if self.project.history.is_saved() {
            self.run_errand_regardless(errand);
        } else {
            self.dialog = Some(Dialog::Unsaved(errand));
        }
    }

    pub fn run_errand_regardless(&mut self, errand: Errand) {
        match errand {
            Errand::NewMap => self.take_up(Project::unsaved(Document::of_map(Map::empty_room()))),
            Errand::NewAdventure => {
                self.take_up(Project::unsaved(Document::new_adventure()));
                if let Some(start) = self.document().start() {
                    self.graph.welcome(&self.project.history, Node::Location(start));
                }
            }
            Errand::Open(source) => self.open_source(source),
            Errand::Recover => match self.recovery.recover() {
                Ok(project) => self.take_up(project),
                Err(error) => self.complain("The copy can't be recovered", &error),
            },
            Errand::Leave | Errand::Quit => {
                self.recovery.close();
                self.requests.push(if matches!(errand, Errand::Quit) {
                    Request::Quit
                } else {
                    Request::Leave
                });
            }
        }
    }

    pub fn open_source(&mut self, source: Source) {
        match Project::open(source) {
            Ok(project) => {
                self.take_up(project);
                self.note_as_recent();
            }
            Err(error) => self.complain("It can't be opened", &error),
        }
    }

    /// Saves, asking first if that needs a name or would overwrite another program's work.
    pub fn save(&mut self, then: Option<Errand>) {
        let own_folder = self.folders.as_ref().map(Folders::adventures);
        if let Some(folder) = own_folder.filter(|_| self.project.source == Some(Source::BuiltIn)) {
            let names = (1..).map(|number| folder.join(format!("my-manopla-{number}")));
            let copy = names.into_iter().find(|path| !path.exists()).unwrap_or(folder);
            self.save_as(&copy, then);
        } else if !self.project.can_save() {
            self.browse(Purpose::SaveAs(then));
        } else if let Some(file) = self.project.changed_outside() {
            self.dialog = Some(Dialog::ChangedOutside(file.display().to_string(), then));
        } else {
            self.save_regardless(then);
        }
    }

    pub fn save_regardless(&mut self, then: Option<Errand>) {
        let result = self.project.save();
        self.after_saving(result, format!("Saved {}", self.project.name()), then);
    }

    fn save_as(&mut self, path: &Path, then: Option<Errand>) {
        let result = self.project.save_as(path);
        self.sheets = Sheets::of(self.project.source.clone());
        self.after_saving(result, format!("Saved as {}", path.display()), then);
    }

    fn after_saving(&mut self, result: format::Result<()>, news: String, then: Option<Errand>) {
        if let Err(error) = result {
            return self.complain("It wasn't saved", &error);
        }
        let path = self.project.source.as_ref().and_then(Source::path);
        let is_text = path.and_then(MapFormat::of) == Some(MapFormat::Text);
        self.toast.say(
            news + if is_text { ". Text holds the cells, but no styles or title." } else { "" },
        );
        self.note_as_recent();
        if let Some(errand) = then {
            self.run_errand_regardless(errand);
        }
    }

    /// Takes what is on the disk, as a step that can be undone.
    pub fn reload(&mut self) {
        match self.project.reload() {
            Ok(()) => self.toast.say("Loaded what another program changed. Undo goes back."),
            Err(error) => self.complain("The changed file can't be read", &error),
        }
    }

    /// Does what the browser was opened for.
    fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        let result = match purpose {
            Purpose::Open => return self.run_errand(Errand::Open(Source::Path(path))),
            Purpose::SaveAs(then) => return self.save_as(&path, then),
            Purpose::Import => {
                format::load_map(&path).map(|map| self.replace_map("Import a map", map))
            }
            Purpose::Picture => self.project.add_picture(&path).map(|name| {
                self.sheets = Sheets::of(self.project.source.clone());
                self.toast.say(format!("{name} is now among the pictures."));
            }),
            Purpose::Export(_) => {
                self.export(&path).map(|()| self.toast.say(format!("Wrote {}", path.display())))
            }
        };
        if let Err(error) = result {
            self.complain("That didn't work", &error);
        }
    }

    fn export(&self, path: &Path) -> format::Result<()> {
        project::make_folder_for(path)?;
        match self.map.of(self.document()).filter(|_| format::extension(path) != "dot") {
            Some((_, map)) => export::save(path, map, &self.sheets.art),
            None => format::write_atomic(path, format::dot::write(&self.document().adventure())),
        }
    }

    /// Keeps the recovery copy fresh, and follows changes on the disk while nothing is unsaved.
    pub fn mind_the_files(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        // No frame comes while a playtest runs, so the copy can't wait.
        let is_urgent = !self.requests.is_empty();
        if let Err(error) = self.recovery.keep(ctx, &self.project, is_urgent) {
            self.toast.say(format!("No recovery copy could be kept: {error}"));
        }
        if self.project.history.is_saved() && self.dialog.is_none() && self.project.was_touched(now)
        {
            self.reload();
            ctx.request_repaint();
        }
    }

    /// Offers what a crash left behind. It is a bar, so that it is in nobody's way.
    pub fn recovery_bar(&mut self, ctx: &Context) {
        let Some(name) = self.recovery.on_offer().map(str::to_owned) else { return };
        TopBottomPanel::top("recovery").frame(look::panel_frame().fill(colour::CHOSEN)).show(
            ctx,
            |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(format!(
                        "The editor closed with unsaved changes to {name}."
                    )));
                    if look::primary(ui, None, "Recover").clicked() {
                        self.run_errand(Errand::Recover);
                    }
                    if ui.button("Discard").clicked() {
                        self.recovery.discard();
                    }
                    if ui.button("Later").clicked() {
                        self.recovery.put_off();
                    }
                });
            },
        );
    }

    /// Changes a preference, and stores it.
    pub fn prefer(&mut self, change: impl FnOnce(&mut Preferences)) {
        let before = self.preferences.clone();
        change(&mut self.preferences);
        let folders = self.folders.as_ref().filter(|_| self.preferences != before);
        if let Some(Err(error)) = folders.map(|folders| self.preferences.save(folders)) {
            self.toast.say(format!("Preferences weren't saved: {error}"));
        }
    }

    fn note_as_recent(&mut self) {
        let path = self.project.source.as_ref().and_then(Source::path);
        if let Some(path) = path.and_then(|path| path.canonicalize().ok()) {
            self.prefer(|preferences| preferences.note_as_recent(path));
        }
    }

    fn complain(&mut self, headline: &'static str, error: &Error) {
        self.dialog = Some(Dialog::Trouble(headline, error.to_string()));
    }
}
