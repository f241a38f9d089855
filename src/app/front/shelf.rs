//! The adventures that a player has: those in the binary, and those in the user's folders.

use std::sync::Arc;

use crate::app::context::Context;
use crate::format::Source;
use crate::model::Adventure;
use crate::view::art::Picture;

pub fn sources(cx: &Context) -> Vec<Source> {
    let folders = cx.folders.iter().flat_map(|folders| [folders.adventures(), folders.maps()]);
    let own = folders.flat_map(|folder| Source::all_in(&folder));
    Source::ALL_BUILT_IN.into_iter().chain(own).collect()
}

/// One with no title goes by its file's name.
pub fn title(source: &Source, adventure: &Adventure, cx: &Context) -> String {
    let title = Some(cx.locale.read(&adventure.title)).filter(|title| !title.is_empty());
    title.map_or_else(|| source.name(), str::to_owned)
}

/// A picture, made no larger than a window can show, since many are kept at once.
pub fn small_picture(source: &Source, name: &str) -> Option<Picture> {
    const LONGEST: u32 = 768;
    let picture = source.picture(name).ok()?;
    let (width, height) = picture.dimensions();
    Some(Arc::new(match width.max(height).div_ceil(LONGEST) {
        ..=1 => picture,
        times => {
            image::imageops::thumbnail(&picture, width.div_ceil(times), height.div_ceil(times))
        }
    }))
}
