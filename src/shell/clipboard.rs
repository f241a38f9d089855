//! The system's clipboard. Where that fails, copy and paste still work within the program.

#[derive(Default)]
pub struct Clipboard {
    /// On X11, what was copied is on offer only while this lives.
    system: Option<arboard::Clipboard>,
    /// What the system wouldn't take.
    refused: Option<String>,
}

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        let is_taken = self.system().is_some_and(|system| system.set_text(&text).is_ok());
        self.refused = (!is_taken).then_some(text);
    }

    pub fn paste(&mut self) -> String {
        let text = self.refused.clone().or_else(|| self.system()?.get_text().ok());
        text.unwrap_or_default().replace("\r\n", "\n")
    }

    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        self.system = self.system.take().or_else(|| arboard::Clipboard::new().ok());
        self.system.as_mut()
    }
}
