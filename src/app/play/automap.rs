//! The automap's page. Choosing a place shows its untried exits, and picking it travels there.

use super::{Request, way_name};
use crate::app::context::Context;
use crate::app::controls::Nav;
use crate::app::controls::Switch;
use crate::app::frame::PAGE;
use crate::app::menu::{self, BUTTON_HEIGHT, Button, Focus};
use crate::app::pad::PadButton;
use crate::app::screen::Drawing;
use crate::app::{Event, Key, MouseButton};
use crate::session::{Input, Session};
use crate::sound::Effect;
use crate::story::Command;
use crate::view::automap::{Automap, Slot, Window, Zoom};
use crate::view::{Align, Colour, LINE, Rect, Ui};

const AREA: Rect = Rect::new(0, 36, PAGE.w, 284);
const ZOOM: Rect = Rect::new(466, 9, 90, BUTTON_HEIGHT);
const BACK: Rect = Rect::new(560, 9, 72, BUTTON_HEIGHT);

pub struct AutomapPage {
    automap: Automap,
    window: Window,
    chosen: Slot,
}

impl AutomapPage {
    pub fn new(session: &Session) -> Self {
        let automap = Automap::new(session.story(), session.locale());
        Self {
            window: automap.window_on(automap.here(), AREA, Zoom::Named),
            chosen: automap.here(),
            automap,
        }
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Request> {
        match (event, Switch::pressed(event)) {
            (&Event::Wheel { up, .. }, _) => {
                self.show(if up > 0.0 { Zoom::Named } else { Zoom::Overview })
            }
            (
                _,
                Some(
                    Switch::Key(Key::Z)
                    | Switch::Button(_, PadButton::LeftShoulder | PadButton::RightShoulder),
                ),
            ) => self.switch_zoom(),
            (&Event::Mouse { at, button: MouseButton::Left, pressed: true }, _) => {
                return self.click(cx.viewport.to_point(at));
            }
            _ => match Nav::of(event, &cx.settings.bindings)?.1 {
                Nav::Back => return Some(Request::Close),
                Nav::Pick => return self.travel(),
                Nav::Move(side) => {
                    let cards = self.automap.slots().map(|slot| (slot, self.window.card(slot)));
                    self.choose(menu::towards(self.window.card(self.chosen), side, cards)?);
                    cx.sound(Effect::MenuMove);
                }
            },
        }
        None
    }

    fn click(&mut self, point: (i32, i32)) -> Option<Request> {
        if BACK.contains(point) {
            return Some(Request::Close);
        }
        if ZOOM.contains(point) {
            self.switch_zoom();
            return None;
        }
        let (slot, _) = self
            .automap
            .in_view(self.window)
            .find(|&(slot, _)| self.window.card(slot).inset(-3).contains(point))?;
        if slot == self.chosen {
            return self.travel();
        }
        self.choose(slot);
        None
    }

    /// The view moves only when the choice is near its edge.
    fn choose(&mut self, slot: Slot) {
        self.chosen = slot;
        if !AREA.inset(60).contains(self.window.card(slot).centre()) {
            self.show(self.window.zoom);
        }
    }

    fn switch_zoom(&mut self) {
        self.show(if self.window.zoom == Zoom::Named { Zoom::Overview } else { Zoom::Named });
    }

    fn show(&mut self, zoom: Zoom) {
        self.window = self.automap.window_on(self.chosen, AREA, zoom);
    }

    fn travel(&self) -> Option<Request> {
        let place = self.automap.place(self.chosen).filter(|_| self.chosen != self.automap.here());
        Some(place.map_or(Request::Close, |place| {
            Request::Input(Input::Command(Command::GoTo(place.id)))
        }))
    }

    pub fn draw(&self, Drawing { canvas, viewport, .. }: &mut Drawing, cx: &Context) {
        self.automap.draw(canvas, self.window, self.chosen);
        super::pages::cover_around(canvas, viewport.whole(), AREA);
        canvas.outline(AREA, Colour::SLATE);
        let Some(place) = self.automap.place(self.chosen) else { return };
        canvas.heading(&place.name, Rect::new(12, 4, 446, 30), Align::Left, Colour::GOLD);
        let buttons = [
            Button::new(ZOOM, format!("{} (Z)", cx.say(Ui::Zoom)), ()),
            Button::new(BACK, cx.say(Ui::Back), ()),
        ];
        Focus(1).draw(&buttons, canvas);
        let untried: Vec<_> = place.untried.iter().map(|&way| way_name(way, cx.locale)).collect();
        let line = Rect::new(12, AREA.bottom() + 6, PAGE.w - 24, LINE);
        if untried.is_empty() {
            canvas.label(cx.say(Ui::AllTried), line, Align::Centre, Colour::PAPER);
        } else {
            canvas.label(
                &cx.locale.fill(Ui::Untried, &[&untried.join(", ")]),
                line,
                Align::Centre,
                Colour::GOLD,
            );
        }
        canvas.label(cx.say(Ui::MapHelp), line.row(1, 3), Align::Centre, Colour::DIM);
    }
}
