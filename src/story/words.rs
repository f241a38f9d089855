//! Cuts text into words that compare equal whatever their case, accents or encoding of accents.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A word or a mark of punctuation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// In lower case with no accents. A comma is [`COMMA`], and any other pause is [`STOP`].
    pub plain: String,
    /// Where it is in the text.
    pub span: Range<usize>,
}

pub const COMMA: &str = ",";
pub const STOP: &str = ".";

/// Hyphens and apostrophes part words as spaces do. A single letter keeps its apostrophe, which
/// tells the article of "l'oest" from the verb of "l oest".
pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut letters = text.char_indices().peekable();
    while let Some((start, first)) = letters.next() {
        let mut end = start + first.len_utf8();
        let plain = match first {
            ',' => COMMA.to_owned(),
            '.' | ';' | '!' | '?' | '\n' | '…' => STOP.to_owned(),
            _ if first.is_alphanumeric() => {
                while let Some((at, letter)) = letters.next_if(|&(_, letter)| is_inner(letter)) {
                    end = at + letter.len_utf8();
                }
                let mut plain = fold(&text[start..end]);
                let mut rest = text[end..].chars();
                let elided = rest.next().is_some_and(is_apostrophe)
                    && !rest.next().is_some_and(char::is_whitespace)
                    && !text[..start].ends_with(is_apostrophe);
                if elided && plain.len() == 1 {
                    plain.push('\'');
                }
                plain
            }
            _ => continue,
        };
        tokens.push(Token { plain, span: start..end });
    }
    tokens
}

/// The words of `text`, without its punctuation.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    tokens(text).into_iter().filter(|token| !token.is_pause()).map(|token| token.plain)
}

/// `text` in lower case, with no accents and no middle dot.
pub fn fold(text: &str) -> String {
    let letters = text.nfkd().filter(|&letter| !is_combining_mark(letter) && letter != '·');
    letters.flat_map(char::to_lowercase).collect()
}

impl Token {
    pub fn is_pause(&self) -> bool {
        self.plain == COMMA || self.plain == STOP
    }
}

fn is_inner(letter: char) -> bool {
    !is_apostrophe(letter)
        && (letter.is_alphanumeric() || is_combining_mark(letter) || letter == '·')
}

fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '’' | '‘' | '´' | '`' | 'ʼ')
}
