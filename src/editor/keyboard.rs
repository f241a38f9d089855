//! Turns keys into actions, in the order that they were pressed. A slow frame can bring a click, a
//! shortcut and some typing together, so keys that depend on what came before wait for the next.

use egui::{Context, Event, Key};

use super::actions::{self, Action};
use super::dialogs::Dialog;
use super::panel::PanelContext;
use super::{Workspace, widgets};

#[derive(Default)]
pub struct Keyboard {
    /// Keys that came after something whose effect they must see.
    waiting: Vec<Event>,
}

/// What else may have a claim on the keys.
pub struct Focus<'a> {
    pub dialog: Option<&'a Dialog>,
    /// Whether a text field had the keyboard in the last frame.
    pub was_typing: bool,
    /// Whether a name field is about to take it.
    pub wants_naming: bool,
    /// Whether the newest card is still as it was made.
    pub is_unnamed: bool,
}

pub enum Shortcut {
    Action(Action),
    /// Text from the system's clipboard, for the open map.
    Paste(String),
}

impl Keyboard {
    /// Returns the first shortcut that was pressed, and keeps that press from the panels.
    pub fn read(&mut self, ctx: &Context, focus: &Focus, cx: &PanelContext) -> Option<Shortcut> {
        let fresh = ctx.input_mut(|input| std::mem::take(&mut input.events));
        // egui has seen these already, and will move the focus by any arrow as the frame ends.
        let moves_focus = fresh.iter().any(is_arrow);
        let mut events = std::mem::take(&mut self.waiting).into_iter().chain(fresh).peekable();
        let (mut kept, mut must_wait, mut shortcut) = (Vec::new(), false, None);
        while let Some(event) = events.next() {
            let is_typed = matches!(
                event,
                Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_)
            );
            let action = action_for(&event, ctx, focus, cx);
            must_wait |= action.is_some() && kept.iter().any(|it| matches!(it, Event::Text(_)));
            must_wait |= moves_focus && action.is_some_and(|it| !matches!(it, Action::Nudge(_)));
            if is_typed && must_wait {
                self.waiting.push(event);
                ctx.request_repaint();
            } else if let Some(action) = action {
                // The letter of a shortcut must not land in a field that the shortcut opens.
                events.next_if(|next| matches!(next, Event::Text(_)));
                (shortcut, must_wait) = (Some(Shortcut::Action(action)), true);
            } else {
                if let Event::Paste(text) = &event
                    && cx.workspace == Workspace::Map
                    && focus.dialog.is_none()
                    && !widgets::is_typing(ctx)
                {
                    (shortcut, must_wait) = (Some(Shortcut::Paste(text.clone())), true);
                }
                must_wait |= matches!(
                    event,
                    Event::PointerButton { .. }
                        | Event::Key { key: Key::Enter | Key::Escape, pressed: true, .. }
                );
                kept.push(event);
            }
        }
        ctx.input_mut(|input| input.events = kept);
        shortcut
    }
}

fn is_arrow(event: &Event) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    matches!(
        event,
        Event::Key { key: ArrowUp | ArrowDown | ArrowLeft | ArrowRight, pressed: true, .. }
    )
}

fn action_for(event: &Event, ctx: &Context, focus: &Focus, cx: &PanelContext) -> Option<Action> {
    let action = match event {
        _ if !matches!(focus.dialog, None | Some(Dialog::Welcome)) => return None,
        Event::Copy => Action::Copy,
        Event::Cut => Action::Cut,
        Event::Key { key, pressed: true, modifiers, .. } => actions::rows()
            .filter(|row| {
                row.keys
                    .iter()
                    .any(|keys| keys.logical_key == *key && modifiers.matches_exact(keys.modifiers))
            })
            .map(|row| row.action)
            .find(|&action| cx.is_enabled(action) || action.works_while_typing())?,
        _ => return None,
    };
    let is_typing =
        widgets::is_typing(ctx) || (cx.workspace == Workspace::Graph && focus.wants_naming);
    let is_allowed = match action {
        Action::Grow(_) if focus.is_unnamed => true,
        Action::Deselect => !cx.covered && !focus.was_typing,
        Action::OpenMap | Action::Nudge(_) => {
            !is_typing && ctx.memory(|memory| memory.focused().is_none())
        }
        _ => !is_typing || action.works_while_typing(),
    };
    is_allowed.then_some(action)
}
