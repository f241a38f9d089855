//! Two windows, over sockets on 127.0.0.1 or a network in memory.

mod arcade;
mod mending;

use std::any::Any;

use super::*;
use crate::app::play::Play;
use crate::dungeon::Seat;
use crate::dungeon::stats::SECOND;
use crate::net::lossy::{self, Network, Port};
use crate::net::{Sitter, Status};
use crate::session::Input;

const GUEST: Seat = Seat::ALL[1];
const HOST_PORT: Port = 100;
const GUEST_PORT: Port = 1;

struct Friends {
    host: Visitor,
    guest: Visitor,
    network: Option<Network>,
}

impl Visitor {
    /// Somebody who has only the game, in Spanish.
    fn in_spanish(start: impl FnOnce(App) -> App) -> Self {
        Self::at(Arc::new(tempfile::tempdir().unwrap()), Locale::from_tag("es"), start)
    }

    #[track_caller]
    fn play(&mut self) -> &mut Play {
        play_among(&mut self.app.screens)
    }
}

#[track_caller]
fn play_among(screens: &mut [Box<dyn Screen>]) -> &mut Play {
    let mut screens = screens.iter_mut().map(|it| it.as_mut() as &mut dyn Any);
    screens.find_map(|it| it.downcast_mut()).expect("a game is being played")
}

impl Friends {
    /// The guest is in the host's lobby.
    fn new() -> Self {
        let mut host = Visitor::new();
        host.click("Host").sees("Nobody has joined yet").click("Copy the code");
        let copied = host
            .effects
            .iter()
            .find_map(|it| if let Effect::Copy(code) = it { Some(code) } else { None });
        let paste = Event::Paste(format!("{}\n", copied.unwrap()));
        let mut guest = Visitor::in_spanish(|app| app);
        guest.click("Unirse").send([paste]);
        let mut friends = Self { host, guest, network: None };
        friends.until("Esperando").host.sees("Guest · ");
        friends
    }

    /// The host is waiting on a network that loses and delays, and the guest has yet to `call`.
    fn afar() -> Self {
        let (mut host, network) = (Visitor::new(), Network::new(1));
        let (addresses, wire) = (vec![lossy::address(HOST_PORT)], network.wire(HOST_PORT));
        let hosting = Hosting::new(addresses, wire, Secret::random(), &mut host.app.cx);
        host.app.go(Next::push(hosting));
        host.send([]);
        Self { host, guest: Visitor::in_spanish(|app| app), network: Some(network) }
    }

    fn call(&mut self) -> &mut Self {
        let wire = self.network.as_ref().unwrap().wire(GUEST_PORT);
        let invitation = self.host.app.cx.invitation().unwrap();
        self.guest = Visitor::in_spanish(|app| app.joining(invitation, wire));
        self
    }

    fn plug_the_guest(&mut self, is_plugged: bool) -> &mut Self {
        self.network.as_ref().unwrap().set_plugged(GUEST_PORT, is_plugged);
        self
    }

    /// The guest is playing in its seat, and its game is as the host's was a moment ago.
    #[track_caller]
    fn assert_in_step(&mut self) {
        let sums =
            Vec::from_iter((0..SECOND).map(|_| self.pass(1).host.play().session().checksum()));
        assert!(sums.contains(&self.guest.play().session().checksum()));
        assert_eq!(self.guest.app.cx.as_guest().unwrap().seat(), Some(GUEST));
        assert!(matches!(self.host.app.cx.table()[GUEST.index()], Some((Sitter::Guest(_), _))));
    }

    fn in_the_hall() -> Self {
        let mut friends = Self::new();
        friends.host.click("Adventures").click("The Toll");
        friends.pass(9).guest.tap(Key::Right);
        friends.pass(20).host.sees("Wizard").click("Start");
        friends.until("A draughty hall.").pass(20);
        friends
    }

    fn on_the_porch() -> Self {
        let mut friends = Self::in_the_hall();
        friends.host.send([down(Key::Right)]);
        friends.until("A gate with a slot.").host.send([up(Key::Right)]);
        friends.pass(40);
        friends
    }

    fn pass(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.network.iter().for_each(|it| it.pass(TICK));
            self.host.wait(1);
            self.guest.wait(1);
        }
        self
    }

    /// Until the guest sees these words.
    #[track_caller]
    fn until(&mut self, words: &str) -> &mut Self {
        _ = (0..1200).any(|_| self.pass(1).guest.text().contains(words));
        self.guest.sees(words);
        self.pass(6)
    }
}

#[test]
fn a_wrong_code_is_told_from_a_host_who_has_left() {
    let mut visitor = Visitor::new();
    visitor.click("Join").say("7k2m 44").sees("a letter is wrong or missing");
    assert!(visitor.app.cx.online.is_none());
    let mut friends = Friends::new();
    friends.host.click("Stop hosting");
    friends.until("El anfitrión se ha ido.");
}

#[test]
fn the_code_holds_a_typed_address() {
    let mut host = Visitor::new();
    host.click("Host")
        .click("Or type")
        .send([Event::Paste("nowhere".into())])
        .tap(Key::Enter)
        .sees("An address is numbers");
    host.send((0..7).map(|_| down(Key::Backspace)))
        .send([Event::Paste("127.0.0.2:9".into())])
        .tap(Key::Enter);
    assert_eq!(host.sees("2/2").app.cx.invitation().unwrap().address.to_string(), "127.0.0.2:9");
}

#[test]
fn the_lobbys_code_is_copied_by_keyboard_alone() {
    let mut host = Visitor::new();
    host.click("Host").click("Adventures").click("The Toll").tap(Key::Up).tap(Key::Enter);
    let code = host.app.cx.invitation().unwrap().to_string();
    assert!(host.effects.contains(&Effect::Copy(code)));
    host.tap(Key::Down).tap(Key::Enter).sees("A draughty hall.");
}

#[test]
fn a_guests_hero_moves_and_sounds_before_the_host_has_heard_and_then_not_again() {
    let mut friends = Friends::in_the_hall();
    let before = friends.guest.stage();
    assert_ne!(friends.guest.send([down(Key::Up)]).stage(), before);
    assert_eq!(
        friends.guest.send([up(Key::Up)]).tap(Key::Space).times_heard(sound::Effect::Bolt),
        1
    );
    friends.pass(60);
    assert_eq!(
        [&friends.host, &friends.guest].map(|it| it.times_heard(sound::Effect::Bolt)),
        [1, 1]
    );
}

#[test]
fn nobodys_menu_stops_the_fight() {
    let mut friends = Friends::in_the_hall();
    friends.guest.tap(Key::Escape).click("Opciones");
    friends.host.tap(Key::Escape).click("Options");
    friends.pass(400).guest.tap(Key::Escape).sees("1993");
    assert_eq!(friends.guest.app.cx.as_guest().unwrap().status(), &Status::Playing);
}

#[test]
fn everybody_sees_who_did_what_in_their_own_language() {
    let mut friends = Friends::on_the_porch();
    friends.guest.say("coge coin");
    friends.pass(20).host.sees("Wizard > take").say("drop it");
    friends.until("Guerrero > ").guest.say("inventario");
    friends.pass(20).host.does_not_see("Wizard > inv");
}

#[test]
fn the_host_confirms_an_undo_and_alone_saves() {
    let mut friends = Friends::on_the_porch();
    friends.guest.say("guardar").sees("Solo el anfitrión").say("deshacer");
    friends.pass(60).host.sees("Wizard asks the host: undo").sees("takes back").click("Refuse");
    friends.until("le dice que no").guest.say("deshacer");
    friends.pass(60).host.click("Allow it");
    friends.pass(20).guest.sees("A draughty hall.").does_not_see("A gate");
}

#[test]
fn the_host_is_told_that_a_guests_way_is_deadly() {
    let mut friends = Friends::new();
    let scenes = LOCATIONS.replace(r#""map": "hall.txt","#, "");
    fs::write(friends.host.toll().join("locations.json"), scenes).unwrap();
    friends.host.click("Adventures").click("The Toll");
    friends.pass(9).host.click("Start");
    friends.until("A draughty hall.").pass(20).guest.say("sur");
    friends.pass(60).host.sees("asks the host: south").sees("would kill").click("Allow it");
    friends.until("Fell for ever");
}

#[test]
fn a_guest_keeps_the_adventure_and_stays_for_an_arcade_run() {
    let mut friends = Friends::in_the_hall();
    friends.guest.tap(Key::Escape).click("Quedarse");
    assert!(friends.guest.folders().adventures().join("toll-online.manopla").is_file());
    friends.host.tap(Key::Escape).click("Leave").sees("Host a game");
    friends.until("Esperando").host.click("Arcade").click("Start");
    friends.pass(9).host.click("Start");
    friends.until("Nivel 1").host.tap(Key::Escape).click("Leave").wait(1);
    friends.until("Nivel 1, 0 puntos").guest.tap(Key::Enter).click("Volver").sees("Esperando");
}

#[test]
fn a_saved_game_goes_on_with_a_guest_who_was_not_in_it() {
    let mut friends = Friends::new();
    let mut earlier = Visitor::at(friends.host.home.clone(), Some(Locale::default()), |app| app);
    earlier.click("Adventures").click("The Toll").click("Start").walk_to_the_porch();
    friends.host.click("Arcade").click("Back").click("Continue");
    friends.until("A gate with a slot.").pass(20).guest.say("coge coin. norte");
    friends.until("Home at last").host.sees("Home at last");
}
