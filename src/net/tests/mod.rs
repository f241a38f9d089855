//! Hosts and guests on a network in memory, which loses, delays, repeats and reorders.

mod forecasts;
mod strangers;

use std::sync::Arc;

use super::bots::{GuestBot, Rehearsal};
use super::*;
use crate::dungeon::{Class, Party, Seat};
use crate::format::Source;
use crate::locale::Locale;
use crate::model::Direction::{East, North, South};
use crate::model::{Bundle, LocationId};
use crate::session::{Game, Input, Session, Setup};
use crate::story::Command;
use crate::testing::builder::{AdventureBuilder, DEATH, END};

const HALL: &str = "
    ##############################
    #@....g....#.......G.........#
    #..........#..g..............#
    #....k.....D........j....g...E
    #..........#.................#
    #..........#....u.........G..#
    #S############################";

/// A scene, a dungeon, and a scene before the end.
fn adventure() -> Bundle {
    let places = AdventureBuilder::new().both(1, North, 2).way(1, South, DEATH).both(2, East, 3);
    places.way(3, North, END).map(2, HALL).item("oar", 1).0
}

fn game(bundle: Bundle) -> Game {
    Game::new(Session::new(Arc::new(bundle), Setup::default(), Locale::default()).unwrap())
}

fn rehearsal(players: usize, seed: u64) -> Rehearsal {
    Rehearsal::new(&Source::Path("Año 1/../hall".into()), game(adventure()), players, seed).unwrap()
}

/// A host who plays nothing, and one guest who has a hero.
fn idle() -> Rehearsal {
    let mut table = rehearsal(4, 1);
    table.guests.truncate(1);
    table.until(|it| it.guests[0].session.as_ref().is_some_and(|it| it.party().0[1].is_some()));
    table
}

impl Rehearsal {
    /// Gives the ticks that it took.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) -> u32 {
        let found = (0..120 * SECOND).find(|_| {
            self.tick();
            done(self)
        });
        found.unwrap_or_else(|| {
            panic!("never: {:?}", Vec::from_iter(self.guests.iter().map(|it| it.guest.status())))
        })
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds * SECOND).for_each(|_| self.tick());
    }

    fn session(&self) -> &Session {
        self.host.game.session()
    }

    fn sitter(&self, seat: usize) -> Option<Sitter> {
        self.host.host.table()[seat].map(|(sitter, _)| sitter)
    }

    fn status(&self, guest: usize) -> Status {
        self.guests[guest].guest.status().clone()
    }

    fn request(&mut self, at: u32, input: Input) {
        self.guests[0].guest.request(LocationId(at), input);
        self.wait(2);
    }
}

#[test]
fn four_machines_end_on_one_checksum_and_the_recording_verifies() {
    for seed in 0..3 {
        let mut table = rehearsal(4, seed);
        assert_eq!(table.play_with_drops(u32::MAX), Some(0), "seed {seed}");
        assert!(table.session().epilogue().is_some() && table.session().party().score() > 0);
        let (replayed, drift) = table.host.game.recording().unwrap().verify().unwrap();
        assert_eq!((replayed.checksum(), drift), (table.session().checksum(), None));
    }
}

#[test]
fn they_do_though_guests_drop_and_return() {
    let [hall, right, left] =
        [".".repeat(30), "#".repeat(28) + "..", "..".to_owned() + &"#".repeat(28)];
    let bends = [&hall, &hall, &right, &hall, &hall, &left].map(String::as_str).repeat(3).join(" ");
    let drawing = format!("@ {bends} g...........E");
    let winding = AdventureBuilder::new().way(1, East, END).map(1, &drawing).0;
    let mut table = Rehearsal::new(&Source::BuiltIn, game(winding), 4, 5).unwrap();
    assert!(table.play_with_drops(10 * SECOND).is_some_and(|drops| drops >= 3));
    assert_eq!(table.session().epilogue().unwrap().kind, crate::model::EndingKind::End);
}

#[test]
fn a_guest_gets_the_adventure_as_a_pack_with_a_plain_name() {
    let table = idle();
    let pack = table.guests[0].guest.pack().unwrap();
    assert_eq!(pack.name(), "hall-online");
    assert_eq!(pack.open().unwrap().bundle.maps, adventure().maps);
}

#[test]
fn a_guest_joins_in_the_middle_of_a_dungeon() {
    let mut table = rehearsal(1, 2);
    table.until(|it| it.session().ticks() > 30);
    table.invite();
    table.until(|it| it.session().world().is_some_and(|it| it.heroes().count() == 2));
    assert_eq!(table.play_with_drops(u32::MAX), Some(0));
}

#[test]
fn a_companion_takes_over_within_a_second_and_gives_the_seat_back() {
    let mut table = idle();
    table.network.set_plugged(1, false);
    assert!(table.until(|it| it.sitter(1) == Some(Sitter::Away)) < SECOND);
    table.until(|it| it.sitter(1) == Some(Sitter::Companion) && it.status(0) == Status::Returning);
    table.network.set_plugged(1, true);
    table.until(|it| matches!(it.sitter(1), Some(Sitter::Guest(120..=260))));
    assert_eq!(table.session().party().players().count(), 2);
}

#[test]
fn a_drift_is_found_within_two_seconds_and_mended() {
    let mut table = rehearsal(2, 3);
    table.until(|it| it.session().ticks() > 30);
    table.guests[0].session.as_mut().unwrap().apply(Input::Join(Seat::ALL[3], Class::Elf));
    assert!(table.until(|it| it.guests[0].guest.mends == 1) < 2 * SECOND);
    table.until(|it| it.host.is_done());
    assert_eq!(table.guests[0].session.as_ref().unwrap().checksum(), table.session().checksum());
    assert_eq!(table.guests[0].guest.mends, 1);
}

#[test]
fn a_guest_acts_but_only_where_the_party_is_and_only_for_their_own_seat() {
    let mut table = idle();
    let before = table.session().checksum();
    let save = table.session().clone().apply(Input::Command(Command::Save(None))).remove(0);
    let crate::session::Happening::WantsSave(_, save) = save else { panic!() };
    for input in [
        Input::Join(Seat::ALL[2], Class::Elf),
        Input::Difficulty(crate::dungeon::Difficulty::Easy),
        Input::Line("north".into()),
        Input::Load(save),
    ] {
        table.request(1, input);
    }
    table.request(2, Input::Command(Command::Go(North)));
    assert_eq!(
        (table.session().checksum(), table.session().setup().rules),
        (before, Default::default())
    );
    table.request(1, Input::Command(Command::Go(North)));
    assert_eq!(table.session().location().id, LocationId(2));
}

#[test]
fn undoing_restarting_and_dying_wait_for_the_host() {
    let mut table = idle();
    let take = Command::on(crate::model::rule::Verb::Take, crate::model::ItemId("oar".into()));
    table.request(1, Input::Command(take));
    for command in [Command::Undo, Command::Restart, Command::Go(South)] {
        // The bot refuses them all.
        table.request(1, Input::Command(command));
        assert!(table.session().carried().len() == 1 && table.session().epilogue().is_none());
    }
}

#[test]
fn each_way_of_failing_has_its_own_reason() {
    let mut table = rehearsal(5, 4);
    table.until(|it| (0..4).any(|guest| it.status(guest) == Status::Parted(Parting::Full)));
    table.guests.retain(|it| it.guest.seat().is_some() || *it.guest.status() == Status::Calling);
    table.until(|it| {
        it.guests.iter().filter(|it| *it.guest.status() == Status::Playing).count() == 3
    });

    let stale = Invitation { secret: Secret::random(), ..table.invitation() };
    table
        .guests
        .insert(0, GuestBot::new(Guest::new(table.network.wire(9), stale, table.network.now())));
    assert!(table.until(|it| it.status(0) == Status::Parted(Parting::Unreachable)) < 15 * SECOND);
    assert_eq!(table.network.bytes(Rehearsal::HOST, 9), 0);

    let Rehearsal { network, host, mut guests } = table;
    drop(host);
    for _ in 0..SECOND {
        network.pass(TICK);
        guests.iter_mut().for_each(|guest| guest.tick(network.now()));
    }
    assert!(guests[1..].iter().all(|it| *it.guest.status() == Status::Parted(Parting::HostLeft)));
}

#[test]
fn a_host_who_stays_silent_for_a_minute_is_lost() {
    let mut table = idle();
    table.network.set_plugged(Rehearsal::HOST, false);
    assert!(table.until(|it| it.status(0) == Status::Parted(Parting::Lost)) > 60 * SECOND);
}

#[test]
fn a_guest_costs_under_ten_kilobytes_a_second_each_way() {
    let mut table = rehearsal(4, 6);
    table.until(|it| it.session().ticks() > 120);
    let ways = [(Rehearsal::HOST, 1), (1, Rehearsal::HOST)];
    let before = ways.map(|(from, to)| table.network.bytes(from, to));
    table.wait(5);
    assert!(table.session().world().is_some());
    for ((from, to), before) in ways.into_iter().zip(before) {
        assert!((5_000..50_000).contains(&(table.network.bytes(from, to) - before)));
    }
}
