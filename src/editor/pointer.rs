//! The mouse over a canvas, event by event. Reading egui's summary of the frame instead would lose
//! a press, a jump and a release that arrive together.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, Ui, Vec2};

#[derive(Clone, Copy, Debug)]
pub enum MouseEvent {
    Press {
        at: Pos2,
        button: PointerButton,
        held: Modifiers,
    },
    Move(Pos2),
    Release {
        at: Pos2,
        held: Modifiers,
    },
    /// A drag with the middle button, or with Space held.
    Pan(Vec2),
    /// Whole steps of the wheel, upwards.
    Wheel {
        at: Pos2,
        steps: i32,
    },
}

#[derive(Default)]
pub struct Pointer {
    at: Option<Pos2>,
    /// The button that went down on the canvas, and whether it pans.
    down: Option<(PointerButton, bool)>,
    /// What is left of a touchpad's scrolling after the last whole step.
    wheel: f32,
}

impl Pointer {
    /// This frame's events. Presses and the wheel count only on `canvas`, and not if it is `covered`.
    pub fn events(&mut self, ui: &Ui, canvas: Rect, covered: bool) -> Vec<MouseEvent> {
        const POINTS_A_STEP: f32 = 40.0;
        let is_on = |at: Pos2| !covered && canvas.shrink(2.0).contains(at);
        let mut events = Vec::new();
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    Event::PointerMoved(at) => events.push(self.moved(at)),
                    Event::PointerButton { pos: at, button, pressed, modifiers: held } => {
                        events.push(self.moved(at));
                        match self.down {
                            None if pressed && is_on(at) => {
                                let pans =
                                    button == PointerButton::Middle || input.key_down(Key::Space);
                                self.down = Some((button, pans));
                                events.extend((!pans).then_some(MouseEvent::Press {
                                    at,
                                    button,
                                    held,
                                }));
                            }
                            Some((down, _)) if !pressed && down == button => {
                                self.down = None;
                                events.push(MouseEvent::Release { at, held });
                            }
                            _ => {}
                        }
                    }
                    Event::MouseWheel { unit, delta, .. } => {
                        let Some(at) = self.at.filter(|&at| is_on(at)) else { continue };
                        self.wheel += delta.y
                            / if unit == MouseWheelUnit::Point { POINTS_A_STEP } else { 1.0 };
                        let steps = self.wheel.trunc().clamp(-3.0, 3.0) as i32;
                        self.wheel = self.wheel.fract();
                        events.push(MouseEvent::Wheel { at, steps });
                    }
                    _ => {}
                }
            }
            // The button can come up while another screen has the mouse.
            if self.down.take_if(|(button, _)| !input.pointer.button_down(*button)).is_some() {
                events.extend(self.at.map(|at| MouseEvent::Release { at, held: input.modifiers }));
            }
            self.at = input.pointer.latest_pos();
        });
        if events.iter().any(|event| matches!(event, MouseEvent::Press { .. })) {
            ui.memory_mut(egui::Memory::stop_text_input);
        }
        events
    }

    /// Where the pointer is, if that is on `canvas`.
    pub fn over(&self, canvas: Rect) -> Option<Pos2> {
        self.at.filter(|&at| canvas.contains(at))
    }

    pub fn is_panning(&self) -> bool {
        self.down.is_some_and(|(_, pans)| pans)
    }

    /// Makes the rest of the present drag a pan.
    pub fn pan(&mut self) {
        self.down = self.down.map(|(button, _)| (button, true));
    }

    fn moved(&mut self, to: Pos2) -> MouseEvent {
        match self.at.replace(to) {
            Some(from) if self.is_panning() => MouseEvent::Pan(to - from),
            _ => MouseEvent::Move(to),
        }
    }
}
