//! Why a file couldn't be read or written.

use std::fmt;
use std::path::{Path, PathBuf};

/// What every reader and writer returns.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file couldn't be read or written. It prints as the file, the place in it and the cause,
/// as far as they are known: `farm.txt: line 3, column 7: 'é' isn't a cell`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    place: Option<Place>,
    cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Byte(usize),
    Line { line: usize, column: usize },
}

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { file: None, place: None, cause: cause.into() }
    }

    pub(super) fn at(place: Place, cause: impl Into<String>) -> Self {
        Self { place: Some(place), ..Self::new(cause) }
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// The file at fault, unless the bytes were handed over without one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The place and the cause, without the file.
    pub(crate) fn detail(&self) -> String {
        let cause = &self.cause;
        match self.place {
            Some(Place::Byte(offset)) => tr!("byte {0}: {1}", offset, cause),
            Some(Place::Line { line, column }) => {
                tr!("line {0}, column {1}: {2}", line, column, cause)
            }
            None => cause.clone(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        f.write_str(&self.detail())
    }
}

impl std::error::Error for Error {}

/// Something wrong at an offset in a text. Lines are only counted if it comes to be reported.
#[derive(Debug)]
pub(super) struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(offset: usize, cause: impl Into<String>) -> Self {
        Self { offset, cause: cause.into() }
    }

    pub fn in_text(self, text: &str) -> Error {
        Error::at(Cursor::new(text).advance(self.offset), self.cause)
    }
}

/// Turns rising offsets into lines and columns, in one pass over the text.
pub(super) struct Cursor<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1, column: 1 }
    }

    pub fn advance(&mut self, to: usize) -> Place {
        while self.offset < to.min(self.text.len()) {
            match self.text[self.offset..] {
                [b'\r', b'\n', ..] | [0x80..0xc0, ..] => {}
                [b'\n' | b'\r', ..] => (self.line, self.column) = (self.line + 1, 1),
                _ => self.column += 1,
            }
            self.offset += 1;
        }
        Place::Line { line: self.line, column: self.column }
    }
}

/// The start of a piece of a file, short enough to quote on one line of a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let line = text.trim().lines().next().unwrap_or_default();
    let cut = line.chars().nth(LONGEST).is_some() || line.len() < text.trim().len();
    format!("{line:.LONGEST$}{}", if cut { "..." } else { "" })
}
