//! Recordings that a released program made. Each must play the same for ever.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use super::*;
use crate::dungeon::{Class, Edition, Event};
use crate::model::rule::Verb;
use crate::model::{Cell, EndingKind};
use crate::story::Line;

fn of_edition_1() -> Vec<(String, Recording)> {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    let files = std::fs::read_dir(samples.join("edition-1")).unwrap();
    let paths = files.map(|file| file.unwrap().path()).chain([samples.join("mill-1.replay")]);
    paths.map(|path| (path.display().to_string(), Recording::load(&path).unwrap())).collect()
}

fn kind_of(command: Command) -> (Discriminant<Command>, Option<Verb>) {
    (discriminant(&command), if let Command::Act(act) = command { Some(act.verb) } else { None })
}

#[test]
fn edition_1_plays_as_it_did_to_the_last_tick() {
    let mut ticks = 0;
    for (name, recording) in of_edition_1() {
        let (session, drift) = recording.verify().unwrap();
        assert_eq!((drift, session.setup().rules.edition), (None, Edition::First), "{name}");
        ticks += session.ticks();
    }
    assert_eq!(ticks, 19_796);
}

#[test]
fn a_replay_of_version_2_plays_its_rules_to_the_end() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/soot-2.replay");
    let (session, drift) = Recording::load(path.as_ref()).unwrap().verify().unwrap();
    assert_eq!((drift, session.epilogue().unwrap().kind), (None, EndingKind::End));
}

#[test]
fn between_them_they_use_every_hero_cell_and_command() {
    let (mut classes, mut cells, mut typed) = (HashSet::new(), HashSet::new(), HashSet::new());
    let (mut joins, mut falls, mut loads) = (0, 0, 0);
    for (_, recording) in of_edition_1() {
        let mut session = recording.session(Locale::default()).unwrap();
        let mut playback = Playback::new(recording);
        while let Some(input) = playback.next(&session) {
            joins += usize::from(matches!(input, Input::Join(..)));
            loads += usize::from(matches!(input, Input::Load(_)));
            if let Input::Line(text) = &input {
                let (mut parser, mut line) = (session.parser.clone(), Line::new(text));
                let heard = parser.next(&mut line, session.story(), session.locale());
                typed.extend(heard.into_iter().flatten().flatten().map(kind_of));
            }
            session.apply(input);
            let Some((world, map)) = session.world().zip(session.now.map()) else { continue };
            falls += world.events().iter().filter(|it| matches!(it, Event::Fell { .. })).count();
            let awake = world.horde().iter().filter(|monster| monster.awake);
            cells.extend(awake.map(|monster| monster.spelling()));
            for hero in world.heroes() {
                classes.insert(hero.player.class);
                let at = hero.at.cell();
                // Nobody is ever seen standing on these two.
                let beside = at.neighbours().map(|pos| map[pos]);
                cells.extend(beside.filter(|it| matches!(it, Cell::Wall | Cell::Transporter)));
                cells.insert(map[at]);
            }
        }
    }
    let unmet = Cell::all().filter(|cell| cell.glyph().is_ascii() && !cells.contains(cell));
    assert_eq!(unmet.collect::<Vec<_>>(), []);
    assert_eq!((classes.len(), typed.len()), (Class::ALL.len(), 24));
    assert!(joins > 0 && falls > 0 && loads > 0);
}
