//! The map's page: the floor explored so far, beside the places visited. Choosing a place shows its
//! floor and its untried exits, and picking it travels there.

use super::{Request, Run, way_name};
use crate::app::context::Context;
use crate::app::controls::Nav;
use crate::app::controls::Switch;
use crate::app::frame::PAGE;
use crate::app::menu::{self, BUTTON_HEIGHT, Button, Focus};
use crate::app::pad::PadButton;
use crate::app::screen::Drawing;
use crate::app::{Event, Key, MouseButton};
use crate::model::LocationId;
use crate::session::{Input, Session};
use crate::sound::Effect;
use crate::story::Command;
use crate::view::automap::{Automap, Slot, Window, Zoom};
use crate::view::floor_plan::{self, FloorPlan};
use crate::view::{Align, Canvas, Colour, LINE, Rect, Ui};

const AREA: Rect = Rect::new(0, 36, PAGE.w, 284);
const FLOOR: Rect = Rect { w: floor_plan::SIDE + 16, ..AREA };
const BESIDE_FLOOR: Rect = Rect { x: FLOOR.right(), w: AREA.w - FLOOR.w, ..AREA };
const TITLE: Rect = Rect::new(12, 4, 446, 30);
const ZOOM: Rect = Rect::new(466, 9, 90, BUTTON_HEIGHT);
const BACK: Rect = Rect::new(560, 9, 72, BUTTON_HEIGHT);

pub struct AutomapPage {
    automap: Automap,
    window: Window,
    chosen: Slot,
    /// The last dungeon that was chosen, with its name.
    floor: Option<(String, FloorPlan)>,
    /// A lone map or an arcade level has no other places to show.
    is_floor_alone: bool,
}

impl AutomapPage {
    pub fn new(run: &Run) -> Self {
        let session = run.session();
        let automap = Automap::new(session.story(), session.locale());
        let mut floor = floor_of(session.location().id, session).map(|plan| (run.place().0, plan));
        let is_floor_alone = floor.is_some() && session.bundle().adventure.locations.len() == 1;
        // In a scene, it is the nearest dungeon's.
        let (x, y) = automap.here();
        let mut slots = Vec::from_iter(automap.slots());
        slots.sort_by_key(|slot| (slot.0 - x).abs() + (slot.1 - y).abs());
        floor = floor.or_else(|| slots.iter().find_map(|&slot| floor_at(&automap, slot, session)));
        let area = if floor.is_some() { BESIDE_FLOOR } else { AREA };
        let window = automap.window_on((x, y), area, Zoom::Named);
        Self { window, chosen: (x, y), automap, floor, is_floor_alone }
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &Session,
        cx: &mut Context,
    ) -> Option<Request> {
        let before = self.chosen;
        let request = self.steer(event, cx);
        if self.chosen != before {
            self.floor = floor_at(&self.automap, self.chosen, session).or(self.floor.take());
        }
        request
    }

    fn steer(&mut self, event: &Event, cx: &mut Context) -> Option<Request> {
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
        if !self.window.area.contains(point) {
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
        if !self.window.area.inset(60).contains(self.window.card(slot).centre()) {
            self.show(self.window.zoom);
        }
    }

    fn switch_zoom(&mut self) {
        self.show(if self.window.zoom == Zoom::Named { Zoom::Overview } else { Zoom::Named });
    }

    fn show(&mut self, zoom: Zoom) {
        self.window = self.automap.window_on(self.chosen, self.window.area, zoom);
    }

    fn travel(&self) -> Option<Request> {
        let place = self.automap.place(self.chosen).filter(|_| self.chosen != self.automap.here());
        Some(place.map_or(Request::Close, |place| {
            Request::Input(Input::Command(Command::GoTo(place.id)))
        }))
    }

    pub fn draw(&self, Drawing { canvas, viewport, .. }: &mut Drawing, cx: &Context) {
        if let Some((name, plan)) = self.floor.as_ref().filter(|_| self.is_floor_alone) {
            canvas.heading(name, TITLE, Align::Left, Colour::GOLD);
            canvas.outline(AREA, Colour::SLATE);
            plan.draw(canvas, AREA.inset(4), cx.blink());
            return Button::new(BACK, cx.say(Ui::Back), ()).draw(canvas, true);
        }
        self.automap.draw(canvas, self.window, self.chosen);
        super::pages::cover_around(canvas, viewport.whole(), self.window.area);
        canvas.outline(AREA, Colour::SLATE);
        self.draw_floor(canvas, cx);
        let Some(place) = self.automap.place(self.chosen) else { return };
        canvas.heading(&place.name, TITLE, Align::Left, Colour::GOLD);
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

    fn draw_floor(&self, canvas: &mut Canvas, cx: &Context) {
        let Some((name, plan)) = &self.floor else { return };
        canvas.outline(FLOOR, Colour::SLATE);
        canvas.label(name, Rect { h: 14, ..FLOOR.inset(4) }, Align::Centre, Colour::DIM);
        let area = FLOOR.centred(floor_plan::SIDE, floor_plan::SIDE).shifted(0, 7);
        plan.draw(canvas, area, cx.blink());
    }
}

fn floor_at(automap: &Automap, slot: Slot, session: &Session) -> Option<(String, FloorPlan)> {
    let place = automap.place(slot)?;
    Some((place.name.clone(), floor_of(place.id, session)?))
}

fn floor_of(id: LocationId, session: &Session) -> Option<FloorPlan> {
    let explored = Some(session.explored(id)).filter(|cells| !cells.is_empty())?;
    let present = session.world().filter(|_| id == session.location().id);
    let heroes = present.iter().flat_map(|world| world.active_heroes().copied());
    Some(FloorPlan::new(session.remains_of(id)?, explored, heroes.collect()))
}
