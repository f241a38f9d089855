//! Turns keys into actions, in the order that they were pressed. A slow frame can bring a click, a
//! shortcut and some typing together, so keys that depend on what came before wait for the next.

use egui::{Context, Event, Key};

use super::actions::{self, Action};
use super::dialogs::Dialog;
use super::{Editor, Workspace, look};

impl Editor {
    /// Performs the first action whose key was pressed, and keeps that press from the panels.
    pub(super) fn read_keys(&mut self, ctx: &Context) {
        let fresh = ctx.input_mut(|input| std::mem::take(&mut input.events));
        let mut events = std::mem::take(&mut self.waiting_keys).into_iter().chain(fresh).peekable();
        let (mut kept, mut must_wait) = (Vec::new(), false);
        while let Some(event) = events.next() {
            let is_typed = matches!(
                event,
                Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::Paste(_)
            );
            let action = self.action_for(&event, ctx);
            must_wait |= action.is_some() && kept.iter().any(|it| matches!(it, Event::Text(_)));
            if is_typed && must_wait {
                self.waiting_keys.push(event);
                ctx.request_repaint();
            } else if let Some(action) = action {
                // The letter of a shortcut must not land in a field that the shortcut opens.
                events.next_if(|next| matches!(next, Event::Text(_)));
                self.dialog = None;
                self.perform(action, ctx);
                must_wait = true;
            } else {
                if let Event::Paste(text) = &event
                    && self.workspace == Workspace::Map
                    && self.dialog.is_none()
                    && !look::is_typing(ctx)
                {
                    self.paste_text(text);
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
    }

    fn action_for(&self, event: &Event, ctx: &Context) -> Option<Action> {
        let action = match event {
            _ if !matches!(self.dialog, None | Some(Dialog::Welcome)) => return None,
            Event::Copy => Action::Copy,
            Event::Cut => Action::Cut,
            Event::Key { key, pressed: true, modifiers, .. } => actions::rows()
                .filter(|row| {
                    row.keys.iter().any(|keys| {
                        keys.logical_key == *key && modifiers.matches_exact(keys.modifiers)
                    })
                })
                .map(|row| row.action)
                .find(|&action| self.is_enabled(action) || action.works_while_typing())?,
            _ => return None,
        };
        let is_typing =
            look::is_typing(ctx) || (self.workspace == Workspace::Graph && self.graph.wants_naming);
        let is_heard = match action {
            Action::Grow(_) if self.graph.is_unnamed(&self.project.history) => true,
            Action::Deselect => !self.covered && !self.accents.was_typing(),
            Action::OpenMap | Action::Nudge(_) => {
                !is_typing && ctx.memory(|memory| memory.focused().is_none())
            }
            _ => !is_typing || action.works_while_typing(),
        };
        is_heard.then_some(action)
    }
}
