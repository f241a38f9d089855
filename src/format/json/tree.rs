//! Where each value of a JSON text starts and ends. The tree is one flat list of offsets, so its
//! size is known and bounded, and strings are decoded only when they are asked for.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde_json::Value;

use crate::format::error::{Fault, excerpt};
use crate::format::limits::{JSON_VALUES, NESTING};
use crate::model::Origin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Object,
    List,
    String,
    Number,
    Bool,
    Null,
}

/// A value. Those inside it follow it directly.
struct Entry {
    kind: Kind,
    /// Its key with any quotes; outside an object, an empty range at its start.
    key: Range<u32>,
    value: Range<u32>,
    /// The offset of the comma after it, or 0.
    comma: u32,
    /// The index of the first entry that isn't inside it.
    next: u32,
}

pub struct Tree {
    text: Arc<String>,
    entries: Vec<Entry>,
}

impl Tree {
    pub fn parse(text: &Arc<String>) -> Result<Self, Fault> {
        let end =
            u32::try_from(text.len()).map_err(|_| Fault::new(0, tr!("the text is too long")))?;
        // JSON that was copied from a chat keeps its code fence.
        let fenced = text.trim_start().starts_with("```").then(|| {
            let start = text.find(['[', '{'])?;
            Some(start as u32..(start + text[start..].rfind("```")?) as u32)
        });
        Self::parse_span(text, fenced.flatten().unwrap_or(0..end))
    }

    /// Parses again what was read once, so it can't fail.
    pub fn of(origin: &Origin) -> Option<Self> {
        let (text, span) = origin.get()?;
        Self::parse_span(text, span).ok()
    }

    fn parse_span(text: &Arc<String>, span: Range<u32>) -> Result<Self, Fault> {
        let source = slice(text, &span);
        let scanner = Scanner::new(source, &ScannerOptions::default());
        let mut parser = Parser { scanner, source, base: span.start, entries: Vec::new() };
        let first = parser.token()?.ok_or_else(|| Fault::new(0, tr!("the file is empty")))?;
        parser.value(first, None, 0)?;
        if parser.token()?.is_some() {
            return Err(parser.unexpected(tr!("the end of the file")));
        }
        Ok(Self { text: Arc::clone(text), entries: parser.entries })
    }

    /// The first value that has `limit` others before it in its list or object.
    pub fn beyond(&self, limit: usize) -> Option<Node<'_>> {
        let large =
            (0..).zip(&self.entries).filter(|&(index, it)| (it.next - index) as usize > limit);
        large.into_iter().find_map(|(index, _)| Node { tree: self, index }.children().nth(limit))
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    source: &'a str,
    /// The offset of `source` in its file.
    base: u32,
    entries: Vec<Entry>,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    fn token(&mut self) -> Result<Option<Token<'a>>, Fault> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => return Err(self.misspelling(&error)),
            }
        }
    }

    #[inline(always)]
    fn token_inside(&mut self) -> Result<Token<'a>, Fault> {
        let cut = tr!("the file ends with a list or an object still open");
        self.token()?.ok_or_else(|| self.fault(cut))
    }

    #[cold]
    fn misspelling(&self, error: &ParseError) -> Fault {
        let start = error.range().start;
        let near = excerpt(self.source.get(start..).unwrap_or_default());
        let cause = tr!("{0} at `{1}`", error.kind().to_string().to_lowercase(), near);
        Fault::new(self.base as usize + start, cause)
    }

    /// The offsets of the last token.
    fn span(&self) -> Range<u32> {
        self.base + self.scanner.token_start() as u32..self.base + self.scanner.token_end() as u32
    }

    fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::new(self.span().start as usize, cause)
    }

    fn unexpected(&self, expected: &str) -> Fault {
        let found = self.source.get(self.scanner.token_start()..self.scanner.token_end());
        self.fault(tr!(
            "expected {0}, but found `{1}`",
            expected,
            excerpt(found.unwrap_or_default())
        ))
    }

    fn value(&mut self, first: Token, key: Option<Range<u32>>, depth: usize) -> Result<(), Fault> {
        let kind = match first {
            Token::OpenBrace => Kind::Object,
            Token::OpenBracket => Kind::List,
            Token::String(_) => Kind::String,
            Token::Number(_) => Kind::Number,
            Token::Boolean(_) => Kind::Bool,
            Token::Null => Kind::Null,
            _ => return Err(self.unexpected(tr!("a value"))),
        };
        let (index, value) = (self.entries.len(), self.span());
        if index == JSON_VALUES {
            return Err(self.fault(tr!("too many values: the limit is {0}", JSON_VALUES)));
        }
        let key = key.unwrap_or(value.start..value.start);
        self.entries.push(Entry { kind, key, value, comma: 0, next: 0 });
        if matches!(kind, Kind::Object | Kind::List) {
            if depth == NESTING {
                return Err(self.fault(tr!("nested too deeply: the limit is {0}", NESTING)));
            }
            self.members(kind, depth + 1)?;
            self.entries[index].value.end = self.span().end;
        }
        self.entries[index].next = self.entries.len() as u32;
        Ok(())
    }

    fn members(&mut self, kind: Kind, depth: usize) -> Result<(), Fault> {
        let closes = |token: &Token| {
            matches!(
                (kind, token),
                (Kind::Object, Token::CloseBrace) | (Kind::List, Token::CloseBracket)
            )
        };
        loop {
            let mut token = self.token_inside()?;
            if closes(&token) {
                return Ok(());
            }
            let mut key = None;
            if kind == Kind::Object {
                if !matches!(token, Token::String(_) | Token::Word(_) | Token::Number(_)) {
                    return Err(self.unexpected(tr!("a key or `}`")));
                }
                key = Some(self.span());
                if self.token_inside()? != Token::Colon {
                    return Err(self.unexpected(tr!("`:` after the key")));
                }
                token = self.token_inside()?;
            }
            let index = self.entries.len();
            self.value(token, key, depth)?;
            match self.token_inside()? {
                Token::Comma => self.entries[index].comma = self.span().start,
                token if closes(&token) => return Ok(()),
                _ if kind == Kind::Object => return Err(self.unexpected(tr!("`,` or `}`"))),
                _ => return Err(self.unexpected(tr!("`,` or `]`"))),
            }
        }
    }
}

/// One value of a [`Tree`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: u32,
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.index as usize]
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    /// The whole text that it is part of.
    pub fn file(self) -> &'a Arc<String> {
        &self.tree.text
    }

    pub fn span(self) -> Range<u32> {
        self.entry().value.clone()
    }

    /// Where its key starts, or it does if it has none.
    pub fn member_start(self) -> u32 {
        self.entry().key.start
    }

    pub fn comma(self) -> Option<u32> {
        Some(self.entry().comma).filter(|&offset| offset != 0)
    }

    /// The value as it is written.
    pub fn source(self) -> &'a str {
        slice(self.file(), &self.entry().value)
    }

    pub fn origin(self) -> Origin {
        Origin::new(self.file(), self.span())
    }

    /// Its key, which is empty outside an object.
    pub fn key(self) -> Cow<'a, str> {
        unquote(slice(self.file(), &self.entry().key))
    }

    /// What a string says, or how a number is written.
    pub fn text(self) -> Option<Cow<'a, str>> {
        matches!(self.kind(), Kind::String | Kind::Number).then(|| unquote(self.source()))
    }

    /// Whether it is one of the ways of writing "nothing": null, `""`, `[]` or `{}`.
    pub fn is_blank(self) -> bool {
        match self.kind() {
            Kind::Null => true,
            Kind::Object | Kind::List => self.children().next().is_none(),
            Kind::String => unquote(self.source()).trim().is_empty(),
            Kind::Number | Kind::Bool => false,
        }
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let inside = move |index| (index < self.entry().next).then_some(Self { index, ..self });
        std::iter::successors(inside(self.index + 1), move |child| inside(child.entry().next))
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault::new(self.span().start as usize, cause)
    }

    pub fn to_value(self) -> Value {
        match self.kind() {
            Kind::Object => self.children().map(|it| (it.key(), it.to_value())).collect(),
            Kind::List => self.children().map(Self::to_value).collect(),
            Kind::String => unquote(self.source()).into(),
            Kind::Number => {
                let digits = self.source().strip_suffix(".0").unwrap_or(self.source());
                (digits.parse::<u64>().map(Value::from).or(digits.parse::<i64>().map(Value::from)))
                    .or(digits.parse::<f64>().map(Value::from))
                    .unwrap_or_else(|_| digits.into())
            }
            Kind::Bool => (self.source() == "true").into(),
            Kind::Null => Value::Null,
        }
    }
}

pub fn slice<'a>(text: &'a str, span: &Range<u32>) -> &'a str {
    &text[span.start as usize..span.end as usize]
}

#[inline]
fn unquote(token: &str) -> Cow<'_, str> {
    if !token.starts_with(['"', '\'']) {
        return token.into();
    }
    if !token.bytes().any(|byte| byte == b'\\') {
        return token[1..token.len() - 1].into();
    }
    match Scanner::new(token, &ScannerOptions::default()).scan() {
        Ok(Some(Token::String(text))) => text,
        _ => token.into(),
    }
}
