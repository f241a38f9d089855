//! An adventure's own pictures and sheets, read once each.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::app::context::Context;
use crate::format::Source;
use crate::view::Ui;
use crate::view::art::{Art, Picture, Sheet};

/// How many pictures are kept before they are all let go.
const KEPT: usize = 8;

pub struct Pictures {
    source: Option<Source>,
    pub art: Rc<Art>,
    pictures: HashMap<String, Option<Picture>>,
}

impl Pictures {
    /// A sheet that can't be used is reported, and the built-in one stays.
    pub fn new(source: Option<Source>, cx: &mut Context) -> Self {
        let mut art = cx.built_in_art.clone();
        let files = source.as_ref().map(Source::sheets).unwrap_or_default();
        for sheet in Sheet::all() {
            let name = format!("art/{}", sheet.file_name());
            match source
                .as_ref()
                .filter(|_| files.contains(&name))
                .map(|source| source.picture(&name))
            {
                Some(Ok(picture)) => {
                    if let Err((width, height)) = Rc::make_mut(&mut art).replace(sheet, picture) {
                        cx.warn(cx.locale.fill(Ui::ArtSize, &[&name, &width, &height]));
                    }
                }
                Some(Err(error)) => cx.warn(error.to_string()),
                None => {}
            }
        }
        Self { source, art, pictures: HashMap::new() }
    }

    /// The picture with this name, or else the `stock` one. `check` reports those that are missing.
    pub fn picture(&mut self, name: Option<&str>, stock: Sheet) -> Picture {
        if self.pictures.len() > KEPT {
            self.pictures.clear();
        }
        let own = name.and_then(|name| {
            let source = self.source.as_ref().unwrap_or(&Source::BuiltIn);
            self.pictures
                .entry(name.to_owned())
                .or_insert_with(|| source.picture(name).ok().map(Arc::new))
                .clone()
        });
        own.unwrap_or_else(|| self.art.sheet(stock).clone())
    }
}
