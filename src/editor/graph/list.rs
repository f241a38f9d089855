//! The list of every location, ending and item, and the search that narrows it.

use std::collections::HashSet;

use egui::{Id, Key, ScrollArea, Ui};

use super::card::Kind;
use super::paint::number;
use crate::document::{Document, Node, Revision};
use crate::editor::Editor;
use crate::editor::actions::Action;
use crate::editor::look::{self, Glyph, colour};
use crate::model::{EndingKind, Text};
use crate::story::fold;

#[derive(Default)]
pub struct Search {
    pub wants_focus: bool,
    query: String,
    /// What `found` was worked out for.
    asked: Option<(Revision, String)>,
    found: Vec<Entry>,
    cards: HashSet<Node>,
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Card(Node),
    Item(usize),
}

impl Search {
    pub fn leaves_out(&self, node: Node) -> bool {
        !self.query.is_empty() && !self.cards.contains(&node)
    }

    /// Matches in names come before matches in descriptions. Case and accents don't count.
    fn catch_up(&mut self, document: &Document, revision: Revision) {
        if self.asked.as_ref().is_some_and(|asked| asked.0 == revision && asked.1 == self.query) {
            return;
        }
        self.asked = Some((revision, self.query.clone()));
        let wanted = fold(self.query.trim());
        let has = |text: &Text| {
            wanted.is_empty() || text.versions().any(|words| fold(words).contains(&wanted))
        };
        let rank = |id: String, name: &Text, prose: &[&Text]| match () {
            () if id == self.query.trim() => Some(0),
            () if has(name) => Some(1),
            () => prose.iter().any(|text| has(text)).then_some(2),
        };
        let locations = document.locations().filter_map(|it| {
            let prose: Vec<_> = it
                .descriptions
                .iter()
                .map(|entry| &entry.description)
                .chain([&it.description])
                .collect();
            Some((rank(it.id.to_string(), &it.name, &prose)?, Entry::Card(Node::Location(it.id))))
        });
        let endings = document.outline().endings.iter().filter_map(|it| {
            Some((
                rank(it.id.to_string(), &it.title, &[&it.text])?,
                Entry::Card(Node::Ending(it.id)),
            ))
        });
        let items = document.outline().items.iter().enumerate();
        let items = items.filter_map(|(index, it)| {
            Some((rank(it.id.to_string(), &it.name, &[&it.description])?, Entry::Item(index)))
        });
        let mut found: Vec<_> = locations.chain(endings).chain(items).collect();
        found.sort_by_key(|&(rank, _)| rank);
        self.found = found.into_iter().map(|(_, entry)| entry).collect();
        let cards = self
            .found
            .iter()
            .filter_map(|entry| if let Entry::Card(node) = entry { Some(*node) } else { None });
        self.cards = cards.collect();
    }
}

impl Editor {
    pub(super) fn card_list(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            use Action::*;
            ui.spacing_mut().item_spacing.x = 4.0;
            for action in [
                AddLocation,
                AddEnding(EndingKind::Death),
                AddEnding(EndingKind::End),
                AddItem,
                Arrange,
                Fit,
            ] {
                self.tool_button(ui, action);
            }
        });
        let (search, id) = (&mut self.graph.search, Id::new("search"));
        if std::mem::take(&mut search.wants_focus) {
            look::focus_and_select(ui.ctx(), id, &search.query);
        }
        let field = look::text_field(ui, id, &mut search.query, "Find (Ctrl+F)", 1);
        let pressed = |key| field.lost_focus() && ui.input(|input| input.key_pressed(key));
        if pressed(Key::Escape) {
            search.query.clear();
        }
        search.catch_up(self.project.history.document(), self.project.history.revision());
        let mut chosen = search
            .found
            .first()
            .copied()
            .filter(|_| pressed(Key::Enter))
            .map(|entry| (entry, false));
        if chosen.is_some() {
            search.query.clear();
        }

        let (desk, document) = (&self.graph, self.document());
        let title = look::shortened(document.outline().title.get(&desk.language), 60);
        let title = if title.is_empty() { "The adventure" } else { &title };
        let wants_overview =
            look::list_row(ui, Some((Glyph::Graph, colour::DIM)), title, "", !desk.has_selection())
                .clicked();
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            look::ROW,
            desk.search.found.len(),
            |ui, rows| {
                for &entry in desk.search.found.iter().take(rows.end).skip(rows.start) {
                    let row = match entry {
                        Entry::Card(node) => {
                            let kind = Kind::of(document, node);
                            look::list_row(
                                ui,
                                Some((kind.glyph(), kind.ink())),
                                &desk.name(document, node),
                                &number(node),
                                desk.selected.contains(&node),
                            )
                        }
                        Entry::Item(index) => {
                            let name = document.outline().items[index].name.get(&desk.language);
                            look::list_row(
                                ui,
                                Some((Glyph::Key, colour::VIOLET)),
                                name,
                                "",
                                desk.item == Some(index),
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
            Some((Entry::Card(node), twice)) => self.go_to(node, twice),
            Some((Entry::Item(index), _)) => {
                self.graph.select(None);
                self.graph.item = Some(index);
            }
            None if wants_overview => self.graph.select(None),
            None => {}
        }
    }
}
