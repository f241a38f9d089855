//! Key symbols to text, by the user's own table of dead keys and Compose sequences.
#![allow(unsafe_code)]

use std::cell::OnceCell;
use std::ffi::CString;
use std::ptr::NonNull;

use xkbcommon_dl::{
    self as xkb, XkbCommon, XkbCommonCompose, xkb_compose_compile_flags, xkb_compose_feed_result,
    xkb_compose_state, xkb_compose_state_flags, xkb_compose_status, xkb_context_flags,
    xkb_log_level,
};

pub struct Composer {
    common: &'static XkbCommon,
    compose: &'static XkbCommonCompose,
    /// The table is slow to read, so that waits for the first key. There may be none.
    state: OnceCell<Option<NonNull<xkb_compose_state>>>,
}

impl Composer {
    pub fn new() -> Option<Self> {
        let (common, compose) = (xkb::xkbcommon_option()?, xkb::xkbcommon_compose_option()?);
        Some(Self { common, compose, state: OnceCell::new() })
    }

    pub fn letter(&self, symbol: u32) -> Option<char> {
        // SAFETY: it takes and gives a plain number.
        char::from_u32(unsafe { (self.common.xkb_keysym_to_utf32)(symbol) })
            .filter(|&it| it != '\0')
    }

    /// What pressing `symbol` types. A letter that can't take the accent before it comes bare.
    pub fn feed(&mut self, symbol: u32) -> String {
        let bare = String::from_iter(self.letter(symbol));
        let Some(state) = self.state.get_or_init(|| self.load()).map(NonNull::as_ptr) else {
            return bare;
        };
        let mut text = [0_u8; 256];
        // SAFETY: `state` lives as long as we do, and `text` has the room that is claimed for it.
        unsafe {
            let fed = (self.compose.xkb_compose_state_feed)(state, symbol);
            match (self.compose.xkb_compose_state_get_status)(state) {
                _ if fed == xkb_compose_feed_result::XKB_COMPOSE_FEED_IGNORED => String::new(),
                xkb_compose_status::XKB_COMPOSE_COMPOSING => String::new(),
                xkb_compose_status::XKB_COMPOSE_COMPOSED => {
                    let (start, room) = (text.as_mut_ptr().cast(), text.len());
                    (self.compose.xkb_compose_state_get_utf8)(state, start, room);
                    String::from_utf8_lossy(&text).trim_end_matches('\0').to_owned()
                }
                _ => bare,
            }
        }
    }

    /// Forgets a sequence that was begun.
    pub fn reset(&mut self) {
        if let Some(Some(state)) = self.state.get() {
            // SAFETY: `state` lives as long as we do.
            unsafe { (self.compose.xkb_compose_state_reset)(state.as_ptr()) };
        }
    }

    fn load(&self) -> Option<NonNull<xkb_compose_state>> {
        let mut set = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().flat_map(std::env::var);
        let locales = set.find(|it| !it.is_empty()).into_iter().chain(["en_US.UTF-8".into()]);
        // SAFETY: each object is checked before it is used, and holds those that it was made from.
        unsafe {
            let context =
                (self.common.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES);
            let context = NonNull::new(context)?.as_ptr();
            (self.common.xkb_context_set_log_level)(context, xkb_log_level::XKB_LOG_LEVEL_CRITICAL);
            let table = locales.flat_map(CString::new).find_map(|locale| {
                let flags = xkb_compose_compile_flags::XKB_COMPOSE_COMPILE_NO_FLAGS;
                let open = &self.compose.xkb_compose_table_new_from_locale;
                NonNull::new(open(context, locale.as_ptr(), flags))
            });
            (self.common.xkb_context_unref)(context);
            let table = table?.as_ptr();
            let flags = xkb_compose_state_flags::XKB_COMPOSE_STATE_NO_FLAGS;
            let state = (self.compose.xkb_compose_state_new)(table, flags);
            (self.compose.xkb_compose_table_unref)(table);
            NonNull::new(state)
        }
    }
}

impl Drop for Composer {
    fn drop(&mut self) {
        if let Some(Some(state)) = self.state.take() {
            // SAFETY: it is ours, and is never used again.
            unsafe { (self.compose.xkb_compose_state_unref)(state.as_ptr()) };
        }
    }
}
