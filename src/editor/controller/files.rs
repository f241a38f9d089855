//! Opening, saving and never losing work. Whatever would drop unsaved changes waits for the
//! author's answer.

use std::path::{Path, PathBuf};

use egui::Context;

use super::Editor;
use crate::document::{Document, Node};
use crate::editor::Request;
use crate::editor::dialogs::Dialog;
use crate::editor::files::{
    AfterClose, Browser, Destination, FileMessage, Import, Preferences, Project, Purpose,
    make_folder_for,
};
use crate::editor::message::Edit;
use crate::editor::pictures::PictureSlot;
use crate::editor::widgets::Textures;
use crate::format::{self, Error, Folders, MapFormat, Source};
use crate::model::Map;
use crate::view::export;

impl Editor {
    pub(super) fn receive_file_message(&mut self, message: FileMessage) {
        match message {
            FileMessage::Close(next) => self.close(next),
            FileMessage::CloseWithoutAsking(next) => self.close_without_asking(next),
            FileMessage::SaveAndClose(next) => self.save(Some(next)),
            FileMessage::Overwrite(then) => self.overwrite(then),
            FileMessage::SaveInRenamed(path, then) => {
                self.project.follow_to(path);
                self.textures = Textures::of(self.project.source.clone());
                self.save(then);
            }
            FileMessage::Reload => self.reload(),
            FileMessage::Browse(purpose) => self.browse(purpose),
            FileMessage::AddPicture(slot) => self.ask_for_picture(slot),
            FileMessage::UsePath(purpose, path) => self.use_path(purpose, path),
            FileMessage::Imported(destination, map) => self.import(destination, *map),
            FileMessage::DiscardRecovery => self.recovery.discard(),
            FileMessage::PostponeRecovery => self.recovery.postpone(),
        }
    }

    pub(super) fn browse(&mut self, purpose: Purpose) {
        let open_map = self.panels.map.map_name(self.document());
        let browser = Browser::new(purpose, &self.project, open_map, self.folders.as_ref());
        self.panels.dialog = Some(Dialog::Browser(Box::new(browser)));
    }

    fn ask_for_picture(&mut self, slot: PictureSlot) {
        let then = Some(AfterClose::AddPicture(slot));
        match self.project.folder() {
            Some(folder) if folder.exists() => self.browse(Purpose::Picture(slot)),
            None if !self.project.source.as_ref().is_some_and(Source::is_sealed) => {
                self.toast
                    .say(tr!("Pictures are kept in the adventure's folder, so save it first."));
                self.browse(Purpose::SaveAs(then));
            }
            _ => self.save(then),
        }
    }

    pub(super) fn close(&mut self, next: AfterClose) {
        if self.project.history.is_saved() {
            self.close_without_asking(next);
        } else {
            self.panels.dialog = Some(Dialog::Unsaved(next));
        }
    }

    fn close_without_asking(&mut self, next: AfterClose) {
        match next {
            AfterClose::NewMap => {
                self.set_project(Project::unsaved(Document::of_map(Map::empty_room())))
            }
            AfterClose::NewAdventure => {
                self.set_project(Project::unsaved(Document::new_adventure()));
                if let Some(start) = self.document().start() {
                    self.panels.graph.name_new_card(&self.project.history, Node::Location(start));
                }
            }
            AfterClose::Open(source) => self.open_source(source),
            AfterClose::AddPicture(slot) => self.browse(Purpose::Picture(slot)),
            AfterClose::Recover => match self.recovery.recover() {
                Ok(project) => self.set_project(project),
                Err(error) => self.show_error(tr!("The copy can't be recovered"), &error),
            },
            AfterClose::Leave | AfterClose::Quit => {
                self.recovery.close();
                self.requests.push(if matches!(next, AfterClose::Quit) {
                    Request::Quit
                } else {
                    Request::Leave
                });
            }
        }
    }

    pub(super) fn open_source(&mut self, source: Source) {
        if source.path().is_some_and(|path| self.ask_about_import(path, Destination::NewDocument)) {
            return;
        }
        match Project::open(source) {
            Ok(project) => {
                self.set_project(project);
                self.note_as_recent();
            }
            Err(error) => self.show_error(tr!("It can't be opened"), &error),
        }
    }

    /// Returns whether the file left anything to ask.
    fn ask_about_import(&mut self, path: &Path, destination: Destination) -> bool {
        let Some(import) = Import::about(path, destination) else { return false };
        self.panels.dialog = Some(Dialog::Import(Box::new(import)));
        true
    }

    fn import(&mut self, destination: Destination, map: Map) {
        if matches!(destination, Destination::NewDocument) {
            self.set_project(Project::unsaved(Document::of_map(map)));
        } else if let Some(edit) =
            self.panels.map.replacement(self.document(), phrase!("Import a map"), map)
        {
            self.apply(edit);
        }
    }

    /// Saves, asking first if that needs a name or would overwrite another program's work.
    pub(super) fn save(&mut self, then: Option<AfterClose>) {
        let own_folder = self.folders.as_ref().map(Folders::adventures);
        let sealed = self.project.source.as_ref().filter(|it| it.is_sealed()).map(Source::name);
        if let Some((folder, name)) = own_folder.zip(sealed) {
            let names = (1..).map(|number| folder.join(format!("my-{name}-{number}")));
            let copy = names.into_iter().find(|path| !path.exists()).unwrap_or(folder);
            self.save_as(&copy, then);
        } else if let Some(folder) = self.project.lost_folder() {
            let (lost, renamed) = (folder.to_owned(), self.project.renamed());
            self.panels.dialog = Some(Dialog::FolderIsGone { lost, renamed, then });
        } else if !self.project.can_save() {
            self.browse(Purpose::SaveAs(then));
        } else if let Some(file) = self.project.changed_outside() {
            self.panels.dialog = Some(Dialog::ChangedOutside(file.display().to_string(), then));
        } else {
            self.overwrite(then);
        }
    }

    fn overwrite(&mut self, then: Option<AfterClose>) {
        let result = self.project.save();
        self.after_saving(result, tr!("Saved {0}", self.project.name()), then);
    }

    fn save_as(&mut self, path: &Path, then: Option<AfterClose>) {
        let result = self.project.save_as(path);
        self.textures = Textures::of(self.project.source.clone());
        self.after_saving(result, tr!("Saved as {0}", path.display()), then);
    }

    fn after_saving(&mut self, result: format::Result<()>, news: String, then: Option<AfterClose>) {
        if let Err(error) = result {
            return self.show_error(tr!("It wasn't saved"), &error);
        }
        let path = self.project.source.as_ref().and_then(Source::path);
        let is_text = path.and_then(MapFormat::of) == Some(MapFormat::Text);
        self.toast.say(
            news + if is_text {
                tr!(". Text holds the cells, but no styles or title.")
            } else {
                ""
            },
        );
        self.note_as_recent();
        if let Some(next) = then {
            self.close_without_asking(next);
        }
    }

    /// Takes what is on the disk, as a step that can be undone.
    fn reload(&mut self) {
        match self.project.reload() {
            Ok(()) => self.toast.say(tr!("Loaded what another program changed. Undo goes back.")),
            Err(error) => self.show_error(tr!("The changed file can't be read"), &error),
        }
    }

    /// Does what the browser was opened for.
    fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        let result = match purpose {
            Purpose::Open => return self.close(AfterClose::Open(Source::Path(path))),
            Purpose::SaveAs(then) => return self.save_as(&path, then),
            Purpose::Import if self.ask_about_import(&path, Destination::OpenMap) => return,
            Purpose::Import => {
                format::load_map(&path).map(|map| self.import(Destination::OpenMap, map))
            }
            Purpose::Picture(slot) => self.project.add_picture(&path).map(|name| {
                self.textures = Textures::of(self.project.source.clone());
                self.apply(Edit::new(phrase!("Add a picture"), move |document| {
                    slot.fill(document, name)
                }));
            }),
            Purpose::Share => {
                self.share(&path).map(|()| self.toast.say(tr!("Wrote {0}", path.display())))
            }
            Purpose::Export(_) => {
                self.export(&path).map(|()| self.toast.say(tr!("Wrote {0}", path.display())))
            }
        };
        if let Err(error) = result {
            self.show_error(tr!("That didn't work"), &error);
        }
    }

    /// It holds the document as it is, saved or not.
    fn share(&self, path: &Path) -> format::Result<()> {
        let source =
            self.project.source.clone().unwrap_or_else(|| Source::Path(path.with_extension("")));
        let pack = source.pack(&self.document().bundle()).map_err(|error| error.in_file(path))?;
        make_folder_for(path)?;
        format::write_atomic(path, pack)
    }

    fn export(&self, path: &Path) -> format::Result<()> {
        make_folder_for(path)?;
        match self.panels.map.open_map(self.document()).filter(|_| format::extension(path) != "dot")
        {
            Some(map) => export::save(path, map, &self.textures.art),
            None => format::write_atomic(path, format::dot::write(&self.document().adventure())),
        }
    }

    /// Keeps the recovery copy fresh, and follows changes on the disk while nothing is unsaved.
    pub(super) fn watch_files(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        // No frame comes while a playtest runs, so the copy can't wait.
        let is_urgent = !self.requests.is_empty();
        if let Err(error) = self.recovery.keep(ctx, &self.project, is_urgent) {
            self.toast.say(tr!("No recovery copy could be kept: {0}", error));
        }
        if self.project.history.is_saved()
            && self.panels.dialog.is_none()
            && self.project.poll_changes(now)
        {
            self.reload();
            ctx.request_repaint();
        }
    }

    /// Changes a preference, and stores it.
    pub(super) fn change_preferences(&mut self, change: impl FnOnce(&mut Preferences)) {
        let before = self.preferences.clone();
        change(&mut self.preferences);
        let folders = self.folders.as_ref().filter(|_| self.preferences != before);
        if let Some(Err(error)) = folders.map(|folders| self.preferences.save(folders)) {
            self.toast.say(tr!("Preferences weren't saved: {0}", error));
        }
    }

    fn note_as_recent(&mut self) {
        let path = self.project.source.as_ref().and_then(Source::path);
        if let Some(path) = path.and_then(|path| path.canonicalize().ok()) {
            self.change_preferences(|preferences| preferences.note_as_recent(path));
        }
    }

    fn show_error(&mut self, headline: &'static str, error: &Error) {
        self.panels.dialog = Some(Dialog::Error(headline, error.to_string()));
    }
}
