//! The list of every location, ending and item, and the search that narrows it.

use std::collections::HashSet;

use egui::{Id, Key, ScrollArea, Ui};

use super::Selection;
use super::card::CardKind;
use super::paint::number;
use crate::document::{Document, Node, Revision};
use crate::editor::actions::Action;
use crate::editor::fields::kind_look;
use crate::editor::message::Message;
use crate::editor::panel::PanelContext;
use crate::editor::rules::Page;
use crate::editor::widgets::{self, Glyph, colour};
use crate::model::{EndingKind, ItemKind, Text};
use crate::story::fold;

#[derive(Default)]
pub struct CardList {
    pub wants_focus: bool,
    query: String,
    /// What `found` was worked out for.
    asked: Option<(Revision, String)>,
    found: Vec<ListEntry>,
    cards: HashSet<Node>,
}

#[derive(Clone, Copy, PartialEq)]
enum ListEntry {
    Card(Node),
    Item(usize),
}

impl CardList {
    pub fn leaves_out(&self, node: Node) -> bool {
        !self.query.is_empty() && !self.cards.contains(&node)
    }

    /// Matches in names come before matches in descriptions. Case and accents don't count.
    fn refresh(&mut self, document: &Document, revision: Revision) {
        if self.asked.as_ref().is_some_and(|asked| asked.0 == revision && asked.1 == self.query) {
            return;
        }
        self.asked = Some((revision, self.query.clone()));
        let wanted = fold(self.query.trim());
        let has = |text: &Text| {
            wanted.is_empty() || text.versions().any(|words| fold(words).contains(&wanted))
        };
        let rank = |id: String, name: &Text, texts: &[&Text]| match () {
            () if id == self.query.trim() => Some(0),
            () if has(name) => Some(1),
            () => texts.iter().any(|text| has(text)).then_some(2),
        };
        let locations = document.locations().filter_map(|it| {
            let texts: Vec<_> = it
                .descriptions
                .iter()
                .map(|entry| &entry.description)
                .chain([&it.description])
                .collect();
            Some((
                rank(it.id.to_string(), &it.name, &texts)?,
                ListEntry::Card(Node::Location(it.id)),
            ))
        });
        let endings = document.outline().endings.iter().filter_map(|it| {
            Some((
                rank(it.id.to_string(), &it.title, &[&it.text])?,
                ListEntry::Card(Node::Ending(it.id)),
            ))
        });
        let items = document.outline().items.iter().enumerate();
        let items = items.filter_map(|(index, it)| {
            Some((rank(it.id.to_string(), &it.name, &[&it.description])?, ListEntry::Item(index)))
        });
        let mut found: Vec<_> = locations.chain(endings).chain(items).collect();
        found.sort_by_key(|&(rank, _)| rank);
        self.found = found.into_iter().map(|(_, entry)| entry).collect();
        let cards = self
            .found
            .iter()
            .filter_map(|entry| if let ListEntry::Card(node) = entry { Some(*node) } else { None });
        self.cards = cards.collect();
    }

    pub fn show(&mut self, ui: &mut Ui, selection: &mut Selection, cx: &mut PanelContext) {
        ui.horizontal(|ui| {
            use Action::*;
            ui.spacing_mut().item_spacing.x = 4.0;
            for action in [
                AddLocation,
                AddEnding(EndingKind::Death),
                AddEnding(EndingKind::End),
                AddItem(ItemKind::Item),
                Arrange,
                Fit,
            ] {
                cx.tool_button(ui, action);
            }
        });
        let id = Id::new("search");
        if std::mem::take(&mut self.wants_focus) {
            widgets::focus_and_select(ui.ctx(), id, &self.query);
        }
        let field = widgets::text_field(ui, id, &mut self.query, tr!("Find (Ctrl+F)"), 1);
        let pressed = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        if pressed(Key::Escape) {
            self.query.clear();
        }
        self.refresh(cx.document, cx.project.history.revision());
        let mut chosen =
            self.found.first().copied().filter(|_| pressed(Key::Enter)).map(|entry| (entry, false));
        if chosen.is_some() {
            self.query.clear();
        }

        let document = cx.document;
        let title = widgets::shortened(document.outline().title.get(cx.language), 60);
        let title = if title.is_empty() { tr!("The adventure") } else { &title };
        let wants_overview = widgets::list_row(
            ui,
            Some((Glyph::Graph, colour::DIM)),
            title,
            "",
            selection.is_empty(),
        )
        .clicked();
        let (icon, count) = (Some((Glyph::Bolt, colour::PINK)), document.rules().len().to_string());
        let rules =
            widgets::list_row(ui, icon, tr!("Rules"), &count, selection.page == Some(Page::List));
        cx.choose_on_click(rules, Action::ShowRules);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            widgets::ROW,
            self.found.len(),
            |ui, rows| {
                for &entry in self.found.iter().take(rows.end).skip(rows.start) {
                    let row = match entry {
                        ListEntry::Card(node) => {
                            let kind = CardKind::of(document, node);
                            widgets::list_row(
                                ui,
                                Some((kind.glyph(), kind.ink())),
                                &cx.name(node),
                                &number(node),
                                selection.cards.contains(&node),
                            )
                        }
                        ListEntry::Item(index) => {
                            let item = &document.outline().items[index];
                            widgets::list_row(
                                ui,
                                Some(kind_look(item.kind)),
                                &cx.thing_name(item),
                                "",
                                selection.item == Some(index),
                            )
                        }
                    };
                    if row.clicked() {
                        chosen = Some((entry, row.double_clicked()));
                    }
                }
            },
        );
        match chosen {
            Some((ListEntry::Card(node), into_map)) => cx.send(Message::GoTo { node, into_map }),
            Some((ListEntry::Item(index), _)) => selection.select_item(index),
            None if wants_overview => selection.select(None),
            None => {}
        }
    }
}
