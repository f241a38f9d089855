//! The editor's seam.
use crate::{
    dungeon::Class,
    format::{Folders, Source},
    model::*,
    session::Recording,
};
pub enum Opening {
    Blank,
    Path(std::path::PathBuf),
    Playing { source: Source, location: LocationId },
    Map(Map),
}
pub enum Request {
    Playtest {
        bundle: std::sync::Arc<Bundle>,
        source: Option<Source>,
        from: Option<LocationId>,
        cell: Option<Pos>,
        class: Class,
    },
    Watch(Recording),
    Leave,
    Quit,
}
pub struct Editor(bool);
impl Editor {
    pub fn open(_: Opening, _: Option<Folders>) -> Self {
        Self(false)
    }
    pub fn ask_to_quit(&mut self) {
        self.0 = true
    }
    pub fn show(&mut self, egui: &egui::Context) -> Vec<Request> {
        let mut requests = Vec::from_iter(self.0.then_some(Request::Quit));
        egui::SidePanel::left("a").show(egui, |ui| {
            egui::ScrollArea::vertical()
                .max_height(100.0)
                .show(ui, |ui| (0..30).for_each(|i| drop(ui.label(format!("row {i}")))))
        });
        egui::CentralPanel::default().show(egui, |ui| {
            requests.extend(ui.button("Leave").clicked().then_some(Request::Leave))
        });
        requests
    }
}
