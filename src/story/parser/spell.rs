//! The parser run backwards: the line that a player would type for a command, and its button's text.

use super::verbs::Verbs;
use super::vocabulary::{Meaning, VOCABULARY, Verb as Word};
use super::{Line, Parser, exact};
use crate::locale::{Locale, fill};
use crate::model::ItemId;
use crate::model::rule::{Rule, Topic, Verb};
use crate::story::{Act, Command, Phrase, Story};

/// The longest line that anybody would type, in bytes.
const LONGEST_NATURAL: usize = 200;

impl Story {
    /// A line for `command`, as natural as can be. That of a move or an act reads back as exactly
    /// that command in this story, whatever was said before. Reading that no rule answers is examining.
    pub fn spell(&self, command: &Command, locale: Locale) -> String {
        let word = |meaning| {
            let mut entries = VOCABULARY.entries().iter();
            let entry = entries.find(|it| it.locale == locale && it.meaning == meaning);
            entry.map_or("", |entry| &entry.spelling)
        };
        let verb = |verb, rest: &str| format!("{} {rest}", word(Meaning::Verb(verb)));
        let (natural, last_resort) = match command {
            &Command::Go(way) => {
                let name = locale.say(Phrase::direction(way));
                (vec![name.to_owned(), verb(Word::Go, name)], exact::going(way.name()))
            }
            &Command::GoTo(id) => {
                let name = self.book.place_name(id, locale);
                (vec![fill(&Verbs::of(locale).go_to, &[&name])], exact::going(&id.to_string()))
            }
            Command::Act(act) => (self.lines_for(act, locale), exact::acting(act)),
            &Command::LookTowards(way) => return verb(Word::Look, word(Meaning::Direction(way))),
            Command::Save(Some(slot)) => return verb(Word::Save, slot),
            Command::Load(Some(slot)) => return verb(Word::Load, slot),
            _ => {
                let mut verbs = <Word as strum::IntoEnumIterator>::iter();
                let found = verbs.find(|verb| verb.alone().as_ref() == Some(command));
                return found.map_or("", |verb| word(Meaning::Verb(verb))).to_owned();
            }
        };
        let mut natural = natural.iter().map(|line| Verbs::of(locale).polished(line));
        let alike = match command {
            Command::Act(act) if act.verb == Verb::Read && self.answering(act).is_none() => {
                Some(Command::Act(Act { verb: Verb::Examine, ..act.clone() }))
            }
            _ => None,
        };
        let means_it =
            |line: &String| [command].into_iter().chain(&alike).any(|it| self.reads_back(line, it));
        natural.find(means_it).unwrap_or(last_resort)
    }

    /// What the button for `act` says: the label of the rule that is for it, or else its verb.
    pub fn label(&self, act: &Act, locale: Locale) -> String {
        let rules = self.book.rules_for_act(self.progress.here, act).into_iter();
        let rules = self.answering(act).into_iter().chain(rules.map(|id| self.book.rule(id)));
        let rules = rules.filter(|rule| rule.topic == act.topic);
        let rules = rules.filter(|rule| rule.at.is_none_or(|at| at == self.progress.here));
        let mut labels = rules.map(|rule| locale.read(&rule.label).trim());
        if let Some(label) = labels.find(|label| !label.is_empty()) {
            return label.to_owned();
        }
        let verbs = Verbs::of(locale);
        let name = match (&act.topic, &self.topic_names(act, locale)[..]) {
            (Some(_), [topic, ..]) if act.verb == Verb::Talk => {
                verbs.polished(&fill(&Verbs::of(locale).ask_label, &[topic]))
            }
            (_, topics) => {
                let classic = verbs.wording(&act.verb).map(|it| it.name.as_str());
                let verb = classic.unwrap_or_else(|| self.verb_names(act, locale)[0]);
                let about = topics.first().map(|it| fill(&Verbs::of(locale).about, &[it]));
                verbs.polished(&format!("{verb} {}", about.unwrap_or_default()))
            }
        };
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// The ways to say `act`, the best first.
    fn lines_for(&self, act: &Act, locale: Locale) -> Vec<String> {
        let names: Vec<_> = act.objects().map(|id| self.book.item_name(id, locale)).collect();
        let topics = self.topic_names(act, locale);
        let mut lines = Vec::new();
        if let (Verb::Talk, [person]) = (&act.verb, &names[..]) {
            lines.extend(topics.iter().map(|it| fill(&Verbs::of(locale).ask, &[person, it])));
        }
        let about = topics.first().map(|it| fill(&Verbs::of(locale).about, &[it]));
        lines.extend(self.verb_names(act, locale).into_iter().map(|verb| {
            let objects = Verbs::of(locale).objects(&act.verb, verb, &names);
            let (opening, closing) = verb.split_once('*').unwrap_or((verb, ""));
            format!("{opening} {objects} {closing} {}", about.as_deref().unwrap_or_default())
        }));
        lines
    }

    /// The spellings of the verb of `act`, of which there is always one.
    pub(super) fn verb_names<'a>(&'a self, act: &'a Act, locale: Locale) -> Vec<&'a str> {
        let classic = Verbs::of(locale).wording(&act.verb).into_iter().flat_map(|it| &it.words);
        let is_for = |rule: &Rule| rule.acting_verb() == Some(&act.verb) && rule.topic.is_none();
        let own = self.own_words(act, is_for, locale);
        classic.map(String::as_str).chain(own).chain([act.verb.name()]).collect()
    }

    /// The spellings of the topic of `act`. One that is the id of a thing has that thing's name.
    pub(super) fn topic_names<'a>(&'a self, act: &'a Act, locale: Locale) -> Vec<&'a str> {
        let Some(Topic(topic)) = &act.topic else { return Vec::new() };
        let thing = self.book.item(&ItemId(topic.clone()));
        let own = self.own_words(act, |rule| rule.topic == act.topic, locale);
        own.chain(thing.map(|it| self.book.item_name(&it.id, locale))).chain([&**topic]).collect()
    }

    /// What the rules that are for `act` and pass `test` call it in this language.
    fn own_words(
        &self,
        act: &Act,
        test: impl Fn(&Rule) -> bool,
        locale: Locale,
    ) -> impl Iterator<Item = &str> {
        let nearest = self.book.rules_for_act(self.progress.here, act);
        let rules = nearest.into_iter().map(|id| self.book.rule(id)).chain(self.book.rules());
        let lists = rules.filter(move |rule| test(rule)).flat_map(|rule| &rule.words.0);
        let words = lists.filter(move |(code, _)| code == locale.code()).flat_map(|(_, it)| it);
        words.map(|word| word.trim()).filter(|word| !word.is_empty()).take(4)
    }

    fn reads_back(&self, text: &str, command: &Command) -> bool {
        if text.len() > LONGEST_NATURAL || text.contains(char::is_control) {
            return false;
        }
        let mut parser = Parser::default();
        let mut line = Line::new(text);
        let heard = std::iter::from_fn(|| parser.next(&mut line, self, Locale::default()));
        // A line that could lean on "it" might mean something else after another.
        heard.take(2).eq([Ok(vec![command.clone()])]) && !parser.has_looked_back
    }
}
