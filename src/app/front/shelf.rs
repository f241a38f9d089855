//! The adventures that a player has: those in the binary, and those in the user's folders.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::app::context::Context;
use crate::format::Source;
use crate::model::{Adventure, Bundle};
use crate::view::art::Picture;

/// The user's own, which are listed after [`Source::ALL_BUILT_IN`].
pub fn own_sources(cx: &Context) -> Vec<Source> {
    let folders = cx.folders.iter().flat_map(|folders| [folders.adventures(), folders.maps()]);
    folders.flat_map(|folder| Source::all_in(&folder)).collect()
}

/// Opens adventures in turn on a thread of its own, which stops when this is dropped.
pub struct Loader(Option<Receiver<(Source, Bundle)>>);

impl Loader {
    /// Those that can't be opened are passed over.
    pub fn of(sources: Vec<Source>) -> Self {
        let (sender, receiver) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            let open = |source: Source| source.open().ok().map(|it| (source, it.bundle));
            sources.into_iter().filter_map(open).try_for_each(|it| sender.send(it).ok())
        });
        Self(Some(receiver))
    }

    /// The next adventure, if it is ready.
    pub fn poll(&mut self) -> Option<(Source, Bundle)> {
        let next = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| matches!(next, Err(TryRecvError::Disconnected)));
        next.ok()
    }

    #[cfg(test)]
    pub const fn is_busy(&self) -> bool {
        self.0.is_some()
    }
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
