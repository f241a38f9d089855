//! The dialogs. One at most is open, and Escape always closes it with nothing done.

use std::path::{Path, PathBuf};

use egui::{Context, Id, Key, Modal, Modifiers, RichText, ScrollArea, TextEdit, Ui};

use super::actions::{self, Action, MENUS};
use super::files::{AfterClose, Browser, FileMessage, Import, Purpose};
use super::message::Message;
use super::panel::PanelContext;
use super::playtest::Playtests;
use super::widgets::{self, Accents, Glyph, colour};
use crate::format::Source;
use crate::locale::Locale;
use crate::model::speech::Phrase;
use crate::model::speech::Speech;
use crate::proof::check::Standing;
use crate::story::fold;

pub enum Dialog {
    /// Something failed: a headline, and the cause.
    Error(&'static str, String),
    /// This would lose unsaved work.
    Unsaved(AfterClose),
    /// Saving would overwrite this file, which another program has changed.
    ChangedOutside(String, Option<AfterClose>),
    /// There is nowhere to save, unless the folder has only been renamed.
    FolderIsGone {
        lost: PathBuf,
        renamed: Option<PathBuf>,
        then: Option<AfterClose>,
    },
    Browser(Box<Browser>),
    Import(Box<Import>),
    Commands {
        query: String,
        chosen: usize,
    },
    PlayWith,
    /// The proof's verdict, before a pack is written.
    Share,
    Welcome,
    History,
    Help,
}

const MOUSE: &[(Phrase, Phrase)] = &[
    (phrase!("Zoom at the pointer"), phrase!("Wheel")),
    (phrase!("Pan"), phrase!("Space or middle drag")),
    (phrase!("Erase"), phrase!("Right button")),
    (phrase!("Pick a cell"), phrase!("Alt+click")),
    (phrase!("Straight line"), phrase!("Shift+drag or click")),
    (phrase!("Link two cards"), phrase!("Drag from a port")),
    (phrase!("Link one way"), phrase!("Shift as you drop")),
    (phrase!("Select several cards"), phrase!("Shift+drag or click")),
    (phrase!("Open or make a map"), phrase!("Double-click")),
    (phrase!("Accent the last letter"), phrase!("F4")),
];

const CANCEL: Phrase = phrase!("Cancel");

impl Dialog {
    pub fn commands() -> Self {
        Self::Commands { query: String::new(), chosen: 0 }
    }
}

pub fn show(
    open: &mut Option<Dialog>,
    ctx: &Context,
    accents: &mut Accents,
    playtests: &mut Playtests,
    cx: &mut PanelContext,
) {
    let Some(dialog) = open else { return };
    let id = Id::new(std::mem::discriminant(dialog));
    let mut modal = Modal::new(id).frame(widgets::dialog_frame(ctx));
    if matches!(dialog, Dialog::Commands { .. }) {
        modal = modal.area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]));
    }
    let shown = modal.show(ctx, |ui| match dialog {
        Dialog::Error(headline, cause) => question(ui, headline, cause, &[phrase!("OK")]).is_some(),
        Dialog::Unsaved(next) => ask_about_unsaved(ui, next, cx),
        Dialog::ChangedOutside(file, then) => ask_about_overwriting(ui, file, then, cx),
        Dialog::FolderIsGone { lost, renamed, then } => {
            ask_where(ui, lost, renamed.as_deref(), then, cx)
        }
        Dialog::Browser(browser) => browser.show(ui, accents, cx),
        Dialog::Import(import) => import.show(ui, cx),
        Dialog::Commands { query, chosen } => command_palette(ui, query, chosen, cx),
        Dialog::PlayWith => playtests.show(ui, cx),
        Dialog::Share => ask_about_sharing(ui, cx),
        Dialog::Welcome => welcome(ui, cx),
        Dialog::History => history_list(ui, cx),
        Dialog::Help => help_sheet(ui),
    });
    if shown.inner || shown.should_close() {
        ctx.memory_mut(egui::Memory::stop_text_input);
        ctx.request_repaint();
        *open = None;
    }
}

fn welcome(ui: &mut Ui, cx: &mut PanelContext) -> bool {
    ui.set_width(360.0);
    ui.heading(tr!("What will you make?"));
    ui.add_space(4.0);
    for action in [Action::NewMap, Action::NewAdventure, Action::Open] {
        let row = action.row();
        let icon = row.glyph.map(|glyph| (glyph, colour::GOLD));
        cx.choose_on_click(
            widgets::list_row(ui, icon, row.label.said(), &row.shortcut(), false),
            action,
        );
    }
    let explores = widgets::list_row(
        ui,
        Some((Glyph::Star, colour::GOLD)),
        tr!("Explore the built-in adventure"),
        tr!("Esc"),
        false,
    )
    .clicked();

    let icon = Some((Glyph::Star, colour::GOLD));
    if widgets::list_row(ui, icon, tr!("The example to learn from"), "", false).clicked() {
        cx.send(FileMessage::Close(AfterClose::Open(Source::Example)));
    }
    for (index, path) in cx.preferences.recent.iter().take(6).enumerate() {
        if index == 0 {
            widgets::heading(ui, tr!("Recent"));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if widgets::list_row(ui, Some((Glyph::Undo, colour::DIM)), &name, "", false)
            .on_hover_text(path.to_string_lossy())
            .clicked()
        {
            cx.send(FileMessage::Close(AfterClose::Open(Source::Path(path.clone()))));
        }
    }
    explores || !cx.messages.is_empty()
}

fn ask_about_unsaved(ui: &mut Ui, next: &AfterClose, cx: &mut PanelContext) -> bool {
    let words = tr!("{0} has changes that aren't saved.", cx.project.name());
    const SAVE: Phrase = phrase!("Save");
    const DISCARD: Phrase = phrase!("Don't save");
    let answer = question(ui, tr!("Save your changes?"), &words, &[SAVE, DISCARD, CANCEL]);
    match answer {
        Some(SAVE) => cx.send(FileMessage::SaveAndClose(next.clone())),
        Some(DISCARD) => cx.send(FileMessage::CloseWithoutAsking(next.clone())),
        _ => {}
    }
    answer.is_some()
}

fn ask_about_sharing(ui: &mut Ui, cx: &mut PanelContext) -> bool {
    const SHARE: Phrase = phrase!("Share…");
    const ANYWAY: Phrase = phrase!("Share it anyway…");
    const SHOWN: usize = 5;
    let Some(problems) = cx.problems.of_revision(cx.project.history.revision()) else {
        return question(ui, tr!("Share"), tr!("Proving it…"), &[CANCEL]).is_some();
    };
    let standing = Standing::of(cx.document.has_a_winning_end(), problems);
    let verdict = Locale::from_tag(Speech::current().code).unwrap_or_default().say(standing);
    let listed = problems.iter().take(SHOWN).map(|it| format!("\n• {}", it.message));
    let words: String = [format!("{verdict}.\n")].into_iter().chain(listed).collect();
    let go_on = if standing == Standing::Proved { SHARE } else { ANYWAY };
    let answer = question(ui, tr!("Share"), &words, &[go_on, CANCEL]);
    if answer == Some(go_on) {
        cx.send(FileMessage::Browse(Purpose::Share));
    }
    answer.is_some()
}

fn ask_about_overwriting(
    ui: &mut Ui,
    file: &str,
    then: &mut Option<AfterClose>,
    cx: &mut PanelContext,
) -> bool {
    let words = tr!(
        "Another program has changed {0} since it was opened here. If you load that version, Undo brings yours back.",
        file
    );
    const OVERWRITE: Phrase = phrase!("Overwrite it");
    const LOAD: Phrase = phrase!("Load that version");
    let answers = [CANCEL, OVERWRITE, LOAD];
    let answer = question(ui, tr!("The file has changed"), &words, &answers);
    match answer {
        Some(OVERWRITE) => cx.send(FileMessage::Overwrite(then.take())),
        Some(LOAD) => cx.send(FileMessage::Reload),
        _ => {}
    }
    answer.is_some()
}

fn ask_where(
    ui: &mut Ui,
    lost: &Path,
    renamed: Option<&Path>,
    then: &mut Option<AfterClose>,
    cx: &mut PanelContext,
) -> bool {
    let advice = match renamed {
        Some(path) => tr!("The same files are now at {0}.", path.display()),
        None => {
            tr!("If you know where it went, save there: that is where its pictures are.").to_owned()
        }
    };
    let words = tr!("{0} has been renamed, moved or deleted. {1}", lost.display(), advice);
    const THERE: Phrase = phrase!("Save there");
    const ELSEWHERE: Phrase = phrase!("Choose where…");
    let answers = &[THERE, ELSEWHERE, CANCEL][usize::from(renamed.is_none())..];
    let answer = question(ui, tr!("The folder is gone"), &words, answers);
    match (answer, renamed) {
        (Some(THERE), Some(path)) => {
            cx.send(FileMessage::SaveInRenamed(path.to_owned(), then.take()))
        }
        (Some(ELSEWHERE), _) => cx.send(FileMessage::Browse(Purpose::SaveAs(then.take()))),
        _ => {}
    }
    answer.is_some()
}

fn command_palette(
    ui: &mut Ui,
    query: &mut String,
    chosen: &mut usize,
    cx: &mut PanelContext,
) -> bool {
    const SHOWN: usize = 12;
    ui.set_width(440.0);
    let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
    let (down, up, enter) = (pressed(Key::ArrowDown), pressed(Key::ArrowUp), pressed(Key::Enter));
    let id = Id::new("command");
    ui.memory_mut(|memory| memory.request_focus(id));
    if ui
        .add(
            TextEdit::singleline(query)
                .id(id)
                .hint_text(tr!("Type a command"))
                .desired_width(f32::INFINITY),
        )
        .changed()
    {
        *chosen = 0;
    }
    let wanted = fold(query);
    let has = |text: &str| wanted.split_whitespace().all(|word| fold(text).contains(word));
    let mut found: Vec<_> = actions::rows()
        .filter(|row| cx.is_enabled(row.action) && (has(row.label.said()) || has(row.help.said())))
        .collect();
    found.sort_by_key(|row| (!fold(row.label.said()).starts_with(&wanted), !has(row.label.said())));
    *chosen = (*chosen + down).saturating_sub(up).min(found.len().saturating_sub(1));
    let mut picked = found.get(*chosen).filter(|_| enter > 0);
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, row) in
        found.iter().enumerate().skip((*chosen + 1).saturating_sub(SHOWN)).take(SHOWN)
    {
        if widgets::list_row(
            ui,
            row.glyph.map(|it| (it, colour::DIM)),
            row.label.said(),
            &row.shortcut(),
            index == *chosen,
        )
        .clicked()
        {
            picked = Some(row);
        }
    }
    ui.separator();
    ui.weak(found.get(*chosen).map_or(tr!("No command matches."), |row| row.help.said()));
    picked.inspect(|row| cx.send(row.action)).is_some()
}

fn history_list(ui: &mut Ui, cx: &mut PanelContext) -> bool {
    ui.set_width(280.0);
    ui.heading(tr!("History"));
    let history = &cx.project.history;
    let labels: Vec<_> = history.labels().collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().max_height(330.0).stick_to_bottom(true);
    list.show_rows(ui, widgets::ROW, labels.len(), |ui, steps| {
        for step in steps {
            let note = if step > history.present() { tr!("undone") } else { "" };
            if widgets::list_row(ui, None, labels[step].said(), note, step == history.present())
                .clicked()
            {
                cx.send(Message::GoToStep(step));
            }
        }
    });
    ui.add_space(8.0);
    ui.button(tr!("Close")).clicked()
}

/// Asks something, and returns the answer once there is one. Enter gives the first.
fn question(ui: &mut Ui, headline: &str, words: &str, answers: &[Phrase]) -> Option<Phrase> {
    ui.set_width(420.0);
    ui.heading(headline);
    ui.add_space(4.0);
    ui.label(widgets::shortened(words, 900));
    ui.add_space(12.0);
    let is_unfocused = ui.memory(|memory| memory.focused().is_none());
    let mut answer = answers
        .first()
        .copied()
        .filter(|_| is_unfocused && ui.input(|input| input.key_pressed(Key::Enter)));
    ui.horizontal(|ui| {
        for (index, &name) in answers.iter().enumerate() {
            if if index == 0 {
                widgets::primary(ui, None, name.said())
            } else {
                ui.button(name.said())
            }
            .clicked()
            {
                answer = Some(name);
            }
        }
    });
    answer
}

fn help_sheet(ui: &mut Ui) -> bool {
    let screen = ui.ctx().screen_rect().size();
    ui.set_width((screen.x - 80.0).min(1060.0));
    ui.heading(tr!("Keys and mouse"));
    let line = |ui: &mut Ui, what: &str, keys: &str| {
        ui.horizontal(|ui| {
            ui.label(what.trim_end_matches('…'));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.add_space(14.0);
                ui.label(RichText::new(keys).size(12.0).color(colour::GOLD));
            });
        });
    };
    let height = screen.y - 150.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        let (count, places) = if ui.available_width() > 1000.0 {
            (4, [0, 1, 2, 3, 3, 2, 1])
        } else {
            (3, [0, 1, 2, 0, 1, 2, 1])
        };
        ui.columns(count, |columns| {
            widgets::heading(&mut columns[0], tr!("Mouse"));
            MOUSE.iter().for_each(|(what, how)| line(&mut columns[0], what.said(), how.said()));
            for (menu, column) in MENUS.iter().zip(places) {
                widgets::heading(&mut columns[column], menu.name.said());
                for row in menu.rows().filter(|row| !row.keys.is_empty()) {
                    line(&mut columns[column], row.label.said(), &row.shortcut());
                }
            }
        });
    });
    ui.add_space(6.0);
    ui.button(tr!("Close")).clicked()
}
