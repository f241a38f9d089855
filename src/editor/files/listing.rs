//! What the browser shows of a folder, and the tile that it draws for each entry.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, FontId, Rect, Response, Ui, Vec2, vec2};

use crate::editor::widgets::{self, Glyph, Textures, colour};
use crate::format::{self, Source};
use crate::model::Map;

pub const TILE: Vec2 = vec2(112.0, 128.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Folder,
    /// A folder that holds one.
    Adventure,
    File,
}

pub struct FileEntry {
    pub path: PathBuf,
    pub kind: FileKind,
    /// The map that stands for it, read when it first comes into view.
    cover: OnceCell<Option<Arc<Map>>>,
}

impl FileEntry {
    pub fn new(path: PathBuf) -> Self {
        Self { kind: kind_of(&path), path, cover: OnceCell::new() }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn show(&self, ui: &mut Ui, textures: &mut Textures, chosen: bool) -> Response {
        let (rect, response) = widgets::swatch(ui, TILE, &self.name());
        let painter = ui.painter();
        if chosen || response.hovered() {
            painter.rect_filled(rect, 6.0, if chosen { colour::CHOSEN } else { colour::RAISED });
        }
        let picture =
            Rect::from_center_size(rect.center_top() + vec2(0.0, 54.0), Vec2::splat(96.0));
        let icon = |side| Rect::from_center_size(picture.center(), Vec2::splat(side));
        match (self.cover.get_or_init(|| self.read_cover()), self.kind) {
            (Some(map), _) => textures.thumbnail(painter, picture, map),
            (None, FileKind::Folder) => Glyph::Folder.paint(painter, icon(44.0), colour::DIM),
            (None, FileKind::Adventure) => Glyph::Graph.paint(painter, icon(44.0), colour::GOLD),
            (None, FileKind::File) => Glyph::Scene.paint(painter, icon(44.0), colour::FAINT),
        }
        if self.kind == FileKind::Adventure {
            widgets::tag(
                painter,
                picture.center_bottom(),
                Align2::CENTER_BOTTOM,
                tr!("adventure"),
                colour::GOLD,
            );
        }
        let name =
            widgets::wrapped(painter, &self.name(), FontId::proportional(12.5), TILE.x - 6.0, 1);
        painter.galley(rect.center_bottom() - vec2(name.size().x / 2.0, 20.0), name, colour::TEXT);
        response
    }

    fn read_cover(&self) -> Option<Arc<Map>> {
        let is_map = |path: &PathBuf| Source::Path(path.clone()).is_map() && path.is_file();
        let file = match self.kind {
            FileKind::Folder => None,
            FileKind::File => Some(self.path.clone()).filter(is_map),
            FileKind::Adventure => paths_in(&self.path).filter(is_map).min(),
        };
        format::load_map(file?).ok().map(Arc::new)
    }
}

pub fn kind_of(path: &Path) -> FileKind {
    match path.is_dir() {
        false => FileKind::File,
        true if ["locations.json", "locations.xml"]
            .iter()
            .any(|name| path.join(name).is_file()) =>
        {
            FileKind::Adventure
        }
        true => FileKind::Folder,
    }
}

/// The folders in `folder`, then its files with one of these extensions.
pub fn entries(folder: &Path, extensions: &[&str]) -> Vec<FileEntry> {
    let is_wanted = |entry: &FileEntry| {
        let has_extension = extensions.contains(&format::extension(&entry.path).as_str());
        !entry.name().starts_with('.') && (entry.kind != FileKind::File || has_extension)
    };
    let mut entries: Vec<_> = paths_in(folder).map(FileEntry::new).filter(is_wanted).collect();
    entries.sort_by_cached_key(|entry| (entry.kind, entry.name().to_lowercase()));
    entries
}

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
