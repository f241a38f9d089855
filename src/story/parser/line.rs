//! A typed line, handed out one clause at a time, since each may change what the next one means.

use std::collections::HashSet;

use super::grammar::{self, Sentence};
use super::hints::Position;
use super::vocabulary::{Meaning, Particle, VOCABULARY};
use crate::story::words::{COMMA, Token, tokens};

/// What is left to be read of a line.
#[derive(Debug)]
pub struct Line<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    begun: bool,
    /// The stops, commas and joining words that are part of a name.
    inside_names: HashSet<usize>,
}

/// How far a line has been read.
#[derive(Clone, Copy)]
pub(super) struct Bookmark(usize);

/// What parts two clauses, and how many tokens it takes.
#[derive(Clone, Copy)]
struct Joint {
    length: usize,
    /// A comma or an "and" may also part two things in a list.
    may_list: bool,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: tokens(text), next: 0, begun: false, inside_names: HashSet::new() }
    }

    /// The text of the clauses that haven't been read, if there are any.
    pub fn rest(&self) -> Option<&'a str> {
        let (start, end) = self.clause_after(self.next);
        (start < end).then(|| &self.text[self.tokens[start].span.start..])
    }

    /// A word as the player typed it.
    pub(super) fn typed(&self, token: &Token) -> &'a str {
        &self.text[token.span.clone()]
    }

    /// Whether a word comes first in its clause, but for any articles and courtesies.
    pub(super) fn position_of(&self, word: &Token) -> Position {
        let at = self.tokens.partition_point(|token| token.span.start < word.span.start);
        let start = (0..at).rev().find_map(|it| Some(it + self.joint(it)?.length)).unwrap_or(0);
        let before = grammar::content(&self.tokens[start.min(at)..at]);
        if before.is_empty() { Position::First } else { Position::Later }
    }

    /// What `read` makes of all of a line that hasn't been begun. If anything, that is the end of it.
    pub(super) fn whole<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let meaning = (!self.begun).then(|| read(self.text))??;
        (self.next, self.begun) = (self.tokens.len(), true);
        Some(meaning)
    }

    /// The next clause. A line with no words has one, which is empty.
    pub(super) fn clause(&mut self) -> Option<Vec<Token>> {
        let (start, end) = self.clause_after(self.next);
        self.next = end;
        let first = !std::mem::replace(&mut self.begun, true);
        (first || start < end).then(|| self.words(start, end))
    }

    /// The next clause, if it follows a comma or an "and", and `belongs` to the one before.
    pub(super) fn continuation(
        &mut self,
        belongs: impl Fn(&[Token]) -> bool,
    ) -> Option<Vec<Token>> {
        let (start, end) = self.clause_after(self.next);
        let listed = (self.next..start).all(|at| self.joint(at).is_some_and(|it| it.may_list));
        let words = (start < end && listed).then(|| self.words(start, end));
        words.filter(|words| belongs(words)).inspect(|_| self.next = end)
    }

    /// Keeps the names of the coming sentence in one clause each. `name_at` gives the length of a
    /// name that some tokens begin with.
    pub(super) fn keep_whole(&mut self, name_at: impl Fn(&[Token]) -> Option<usize>) {
        self.inside_names.clear();
        let (start, end) = self.clause_after(self.next);
        if end + 1 >= self.tokens.len() {
            return;
        }
        for at in start..self.tokens.len() {
            if self.joint(at).is_some_and(|joint| !joint.may_list) {
                return;
            }
            // "North and south" is two moves, even beside a North and South Gallery.
            let is_command = (at == start || self.joint(at - 1).is_some())
                && !matches!(grammar::read(&self.tokens[at..=at]), Sentence::Other);
            let length = name_at(&self.tokens[at..]).filter(|_| !is_command);
            self.inside_names.extend(length.into_iter().flat_map(|it| at + 1..at + it - 1));
        }
    }

    pub(super) const fn bookmark(&self) -> Bookmark {
        Bookmark(self.next)
    }

    pub(super) const fn turn_to(&mut self, bookmark: Bookmark) {
        self.next = bookmark.0;
    }

    fn words(&self, start: usize, end: usize) -> Vec<Token> {
        self.tokens[start..end].iter().filter(|token| !token.is_pause()).cloned().collect()
    }

    /// The text after `verb`, as typed: the name of a slot. It runs to the end of the line, or to
    /// where another command plainly begins. Quotation marks keep it whole.
    pub(super) fn name_after(&mut self, verb: &Token) -> Option<String> {
        let start = verb.span.end;
        let rest = self.text[start..].trim_start();
        let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (name, end) = if let Some((name, after)) = quoted {
            (name, self.text.len() - after.len())
        } else {
            let cut = (self.next..self.tokens.len()).find(|&at| self.begins_command(at));
            let end = cut.map_or(self.text.len(), |at| self.tokens[at].span.start);
            (self.text[start..end].trim().trim_end_matches(['.', ',', ';']), end)
        };
        self.next = self.tokens.partition_point(|token| token.span.start < end);
        Some(name.trim().to_owned()).filter(|name| !name.is_empty())
    }

    fn begins_command(&self, at: usize) -> bool {
        let spaced = self.text[self.tokens[at].span.end..].starts_with(char::is_whitespace);
        if self.joint(at).is_none() || !(spaced || self.typed(&self.tokens[at]) == ";") {
            return false;
        }
        let (start, end) = self.clause_after(at);
        !matches!(grammar::read(&self.tokens[start..end]), Sentence::Other)
    }

    /// The bounds of the first clause from `start` on.
    fn clause_after(&self, mut start: usize) -> (usize, usize) {
        while let Some(joint) = self.joint(start) {
            // Catalan's "i" is also the inventory, when it is a clause by itself.
            let alone = start + 1 == self.tokens.len() || self.joint(start + 1).is_some();
            let follows_words = start > 0 && self.joint(start - 1).is_none();
            if joint.length == 1 && alone && !follows_words && self.is_verb(start) {
                return (start, start + 1);
            }
            start += joint.length;
        }
        // A verb such as "where am I" may hold a joining word.
        let opening = VOCABULARY.opening(&self.tokens[start..]).map(|entry| entry.words.len());
        let mut after_opening = start + opening.max().unwrap_or(0)..self.tokens.len();
        (start, after_opening.find(|&at| self.joint(at).is_some()).unwrap_or(self.tokens.len()))
    }

    fn is_verb(&self, at: usize) -> bool {
        let mut meanings = VOCABULARY.meanings(&self.tokens[at].plain);
        meanings.any(|meaning| matches!(meaning, Meaning::Verb(_)))
    }

    fn joint(&self, at: usize) -> Option<Joint> {
        let token = self.tokens.get(at).filter(|_| !self.inside_names.contains(&at))?;
        let word = |particle, may_list| {
            let length = VOCABULARY.particle(&self.tokens[at..], particle)?;
            Some(Joint { length, may_list })
        };
        if token.is_pause() {
            return Some(Joint { length: 1, may_list: token.plain == COMMA });
        }
        word(Particle::Then, false).or_else(|| word(Particle::And, true))
    }
}
