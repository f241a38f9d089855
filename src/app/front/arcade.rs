//! Arcade mode's own screens: its seed and high scores, and signing a new score.

use super::lobby::Lobby;
use crate::app::Event;
use crate::app::context::Context;
use crate::app::frame::PAGE;
use crate::app::line::Line;
use crate::app::menu::{self, BUTTON_HEIGHT, Button, Choice, Face, Focus};
use crate::app::online::Joining;
use crate::app::screen::{Drawing, Next, Screen};
use crate::dungeon::{Edition, Heading};
use crate::generator::arcade::Seed;
use crate::session::{HighScore, HighScores};
use crate::view::art::Sheet;
use crate::view::sprite::{Pose, Sprite};
use crate::view::{Align, Border, Canvas, Colour, LINE, Rect, Ui};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Start,
    Seed,
    NewSeed,
    Edition,
    Back,
}

pub struct Arcade {
    seed: Line,
    scores: HighScores,
    /// Whose scores are shown.
    edition: Edition,
    /// The place of the run that has just ended.
    latest: Option<usize>,
    focus: Focus,
}

const SEED_FIELD: Rect = Rect::new(30, 176, 170, BUTTON_HEIGHT);

impl Arcade {
    /// After a run, its score is added to the table and its seed is offered again.
    pub fn new(finished: Option<HighScore>, cx: &mut Context) -> Self {
        let mut arcade = Self {
            seed: Line::new(2 * Seed::LENGTH),
            scores: HighScores::default(),
            edition: Edition::default(),
            latest: None,
            focus: Focus::default(),
        };
        arcade.seed.set(
            &finished.as_ref().map_or_else(
                || Seed::from_entropy(cx.entropy()).to_string(),
                |run| run.seed.clone(),
            ),
        );
        let stored = cx.folders.as_ref().map(|folders| match finished.clone() {
            Some(run) => arcade.scores.record(folders, run).map(|place| arcade.latest = place),
            None => HighScores::load(folders).map(|scores| arcade.scores = scores),
        });
        if let Some(Err(error)) = &stored {
            cx.warn(error.to_string());
        }
        if let (Some(run), None | Some(Err(_))) = (finished, stored) {
            arcade.scores = HighScores::default();
            arcade.latest = arcade.scores.insert(run);
        }
        arcade
    }

    fn buttons(&self, cx: &Context) -> Vec<Button<Item>> {
        let mut buttons = vec![
            Button::new(SEED_FIELD.shifted(0, -48), cx.say(Ui::Start), Item::Start),
            Button { area: SEED_FIELD, face: Face::Blank, action: Item::Seed },
            Button::new(SEED_FIELD.row(1, 3), cx.say(Ui::NewSeed), Item::NewSeed),
            Button::new(SEED_FIELD.row(3, 3), cx.say(Ui::Back), Item::Back),
        ];
        // A guest's next run is the host's to start.
        buttons.retain(|button| cx.as_guest().is_none() || button.action == Item::Back);
        if !self.scores.entries(Edition::First).is_empty() {
            let other =
                if self.edition == Edition::First { Ui::TheseRules } else { Ui::EarlierRules };
            buttons.push(Button::new(SEED_FIELD.row(5, 3), cx.say(other), Item::Edition));
        }
        buttons
    }

    fn is_typing(&self, cx: &Context) -> bool {
        self.focus.button(&self.buttons(cx)).is_some_and(|button| button.action == Item::Seed)
    }

    fn draw_scores(&self, canvas: &mut Canvas, cx: &Context) {
        let table = Rect::new(220, 48, 400, 280);
        canvas.border(table, Border::Panel);
        canvas.label(cx.say(Ui::HighScores), Rect { h: 30, ..table }, Align::Centre, Colour::GOLD);
        let cell = |row: usize, x, w| Rect::new(table.x + x, table.y + 28, w, 22).row(row, 0);
        let columns = [
            (160, 56, Ui::Score),
            (220, 40, Ui::LevelColumn),
            (264, 62, Ui::Difficulty),
            (330, 56, Ui::Seed),
        ];
        if self.scores.entries(self.edition).is_empty() {
            return canvas.label(cx.say(Ui::NoScores), table, Align::Centre, Colour::DIM);
        }
        for (x, w, name) in columns {
            canvas.label(cx.say(name), cell(0, x, w), Align::Right, Colour::DIM);
        }
        for (place, run) in self.scores.entries(self.edition).iter().enumerate() {
            let (row, colour) = (
                place + 1,
                if self.latest == Some(place) && self.edition == Edition::default() {
                    Colour::GOLD
                } else {
                    Colour::PAPER
                },
            );
            canvas.label(&row.to_string(), cell(row, 8, 14), Align::Right, Colour::DIM);
            canvas.label(&run.name, cell(row, 28, 84), Align::Left, colour);
            for (&class, index) in run.heroes.iter().zip(0..4) {
                canvas.sprite(
                    Sprite::hero(class).posed(Heading::South, Pose::Standing),
                    table.x + 112 + 12 * index,
                    cell(row, 0, 0).y + 2,
                );
            }
            let values = [
                &run.score.to_string(),
                &run.level.to_string(),
                cx.say(Ui::difficulty(run.difficulty)),
                &run.seed,
            ];
            for ((x, w, _), value) in columns.into_iter().zip(values) {
                canvas.label(value, cell(row, x, w), Align::Right, colour);
            }
        }
    }
}

impl Screen for Arcade {
    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        if self.is_typing(cx) && self.seed.handle(event) {
            return Next::Stay;
        }
        let clicked = matches!(event, Event::Mouse { .. });
        match self.focus.handle(&self.buttons(cx), event, cx) {
            Some(Choice::Picked(Item::Seed)) if clicked => self.seed.set(""),
            Some(Choice::Picked(Item::Start | Item::Seed)) => match self.seed.text().parse() {
                Ok(seed) => return Next::replace(Lobby::for_arcade(seed, cx)),
                Err(_) => cx.warn(cx.locale.fill(Ui::BadSeed, &[&Seed::from_entropy(1)])),
            },
            Some(Choice::Picked(Item::NewSeed)) => {
                self.seed.set(&Seed::from_entropy(cx.entropy()).to_string())
            }
            Some(Choice::Picked(Item::Edition)) => {
                self.edition =
                    menu::turned(&[Edition::First, Edition::default()], self.edition, true)
            }
            Some(_) => return Next::Pop,
            None => {}
        }
        Next::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        Joining::hosts_game(cx).map_or(Next::Stay, Next::replace)
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, cx.say(Ui::Arcade));
        canvas.paragraph(
            cx.say(Ui::ArcadeText),
            Rect { y: 54, h: 5 * LINE, ..SEED_FIELD },
            Align::Centre,
            Colour::PAPER,
        );
        canvas.label(cx.say(Ui::Seed), SEED_FIELD.shifted(0, -18), Align::Centre, Colour::DIM);
        self.focus.draw(&self.buttons(cx), canvas);
        self.seed.draw(
            canvas,
            SEED_FIELD.centred(SEED_FIELD.w - 110, BUTTON_HEIGHT).shifted(8, 0),
            "",
            self.is_typing(cx) && cx.blink(),
        );
        self.draw_scores(canvas, cx);
    }
}

/// The end of a run: its result, and a name to put to it if it earned a place.
pub struct NameEntry {
    run: HighScore,
    /// None if the score isn't high enough to keep.
    name: Option<Line>,
}

impl NameEntry {
    pub fn new(run: HighScore, cx: &Context) -> Self {
        let scores = cx
            .folders
            .as_ref()
            .and_then(|folders| HighScores::load(folders).ok())
            .unwrap_or_default();
        Self { name: scores.rank(run.score).map(|_| Line::new(HighScores::LONGEST_NAME)), run }
    }

    fn buttons(cx: &Context) -> Vec<Button<()>> {
        Button::row(318, 140, vec![(cx.say(Ui::Done), ())])
    }
}

impl Screen for NameEntry {
    fn takes_text(&self, _: &Context) -> bool {
        self.name.is_some()
    }

    fn handle(&mut self, event: &Event, cx: &mut Context) -> Next {
        // Keys that are still held from the fight type nothing.
        if matches!(event, Event::Typed { repeat: true, .. })
            || self.name.as_mut().is_some_and(|name| name.handle(event))
        {
            return Next::Stay;
        }
        if Focus::default().handle(&Self::buttons(cx), event, cx).is_none() {
            return Next::Stay;
        }
        let typed = self.name.as_mut().map(Line::submit).filter(|name| !name.is_empty());
        let name = typed.unwrap_or_else(|| self.run.name.clone());
        Next::replace(Arcade::new(Some(HighScore { name, ..self.run.clone() }), cx))
    }

    fn draw(&mut self, Drawing { canvas, .. }: &mut Drawing, cx: &Context) {
        menu::heading(canvas, &cx.locale.fill(Ui::RunOver, &[&self.run.level, &self.run.score]));
        let frame = PAGE.centred(296, 170).shifted(0, -40);
        canvas.border(frame, Border::Panel);
        canvas.picture(canvas.art.sheet(Sheet::Death), frame.inset(4), Colour::WHITE);
        if let Some(name) = &self.name {
            let field = PAGE.centred(140, BUTTON_HEIGHT).shifted(0, 96);
            canvas.label(
                cx.say(Ui::YourName),
                Rect { y: field.y - 20, h: LINE, ..PAGE },
                Align::Centre,
                Colour::GOLD,
            );
            canvas.border(field, Border::Panel);
            name.draw(canvas, field.centred(124, field.h), &self.run.name, cx.blink());
        }
        Focus::default().draw(&Self::buttons(cx), canvas);
    }
}
