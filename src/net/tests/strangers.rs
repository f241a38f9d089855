//! Packets from anybody, and messages from somebody who has the code.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

use proptest::prelude::*;

use super::super::caller::Caller;
use super::super::link::Channel;
use super::super::message::{self, Ask, Entry, Note, Parsed, Pulse, Refusal};
use super::super::stream::Inbox;
use super::*;
use crate::dungeon::Rng;

/// Somebody with the code, and a program of their own.
struct Intruder {
    caller: Caller,
    inbox: Inbox,
}

impl Intruder {
    fn at(table: &mut Rehearsal, version: &str) -> Self {
        let caller = Caller::new(table.network.wire(9), table.invitation(), table.network.now());
        let mut intruder = Self { caller, inbox: Inbox::default() };
        let hello = Ask::Hello { version: version.into(), seat: None, content: None };
        intruder.caller.link.send(Channel::Sure, hello.write());
        intruder.wait(table, 3, |_| {});
        intruder
    }

    fn wait(
        &mut self,
        table: &mut Rehearsal,
        seconds: u32,
        mut each_tick: impl FnMut(&mut Caller),
    ) {
        for _ in 0..seconds * SECOND {
            table.tick();
            _ = self.caller.receive(table.network.now());
            while let Some(piece) = self.caller.link.receive(Channel::Quick) {
                self.inbox.take(&piece);
            }
            self.caller.link.send(Channel::Quick, Pulse::default().write());
            each_tick(&mut self.caller);
            self.caller.send();
        }
    }
}

#[test]
fn noise_gets_no_answer_and_harms_nobody() {
    let (mut table, mut rng) = (rehearsal(2, 7), Rng::new(0));
    let mut wires = [9, 1, Rehearsal::HOST].map(|port| table.network.wire(port));
    while !table.host.is_done() {
        // From a stranger, and with the address of each of the two.
        for (wire, to) in wires.iter_mut().zip([Rehearsal::HOST, Rehearsal::HOST, 1]) {
            let length = if rng.chance(1, 9) { rng.below(1500) } else { rng.below(40) };
            let byte = |_| if rng.chance(1, 3) { 0xff } else { rng.bits() as u8 };
            wire.send(lossy::address(to), &Vec::from_iter((0..length).map(byte)));
        }
        table.tick();
    }
    assert_eq!(table.network.bytes(Rehearsal::HOST, 9), 0);
    assert_eq!(table.guests[0].session.as_ref().unwrap().checksum(), table.session().checksum());
}

#[test]
fn another_version_is_told_the_hosts() {
    let mut table = idle();
    let intruder = Intruder::at(&mut table, "9.9.9");
    let Ok(Parsed::Whole(entry, _)) = Entry::parse(intruder.inbox.unread()) else { panic!() };
    assert_eq!(entry, Entry::Note(Note::Refused(Refusal::Version(message::version()))));
    assert_eq!(table.sitter(2), None);
}

#[test]
fn nonsense_and_floods_cost_a_guest_its_seat_and_nobody_else_theirs() {
    let flood = Ask::Class(Class::Elf).write();
    for message in [b"nonsense".to_vec(), vec![b' '; 2000], flood] {
        let mut table = idle();
        let mut intruder = Intruder::at(&mut table, &message::version());
        assert_eq!(table.sitter(2), Some(Sitter::Away));
        intruder.wait(&mut table, 3, |caller| {
            (0..40).for_each(|_| _ = caller.link.send(Channel::Sure, message.clone()))
        });
        assert_eq!((table.sitter(2), table.status(0)), (None, Status::Playing));
    }
}

/// The ninth slice of a message of two, in renet's packet for each channel.
fn bad_slices() -> [Vec<u8>; 2] {
    [(2, Channel::Sure), (3, Channel::Quick)].map(|(kind, channel)| {
        let (sequence, message, index, count, length) = (60, 60, 8, 2, 0x4000_u16 | 1200);
        let head = [kind, sequence, channel as u8, message, index, count];
        [&head[..], &length.to_be_bytes(), &[0; 1200]].concat()
    })
}

/// How many panics this thread has printed, caught or not, since this was first called.
fn panics() -> u32 {
    thread_local!(static COUNT: Cell<u32> = const { Cell::new(0) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            COUNT.set(COUNT.get() + 1);
            usual(info);
        }));
    });
    COUNT.get()
}

#[test]
fn renet_itself_panics_on_a_bad_slice() {
    for packet in bad_slices() {
        let (mut renet, before) = (renet::RenetClient::new(Default::default()), panics());
        assert_eq!(link::contained(|| renet.process_packet(&packet)), None);
        assert_eq!(panics(), before + 1);
    }
}

#[test]
fn a_bad_slice_from_a_guest_costs_it_its_seat_and_the_others_play_on() {
    for packet in bad_slices() {
        let (mut table, before) = (rehearsal(2, 8), panics());
        table.until(|it| it.session().ticks() > 30);
        let mut intruder = Intruder::at(&mut table, &message::version());
        assert_eq!(table.sitter(2), Some(Sitter::Away));
        intruder.caller.link.forged = vec![packet; 5];
        intruder.wait(&mut table, 1, |_| {});
        assert_eq!((table.sitter(2), table.status(0)), (None, Status::Playing));
        assert_eq!((table.play_with_drops(u32::MAX), panics()), (Some(0), before));
    }
}

#[test]
fn a_bad_slice_from_the_host_makes_that_guest_leave_and_the_others_play_on() {
    for packet in bad_slices() {
        let (mut table, before) = (rehearsal(3, 8), panics());
        table.until(|it| it.session().ticks() > 30);
        let seat = table.guests[1].guest.seat().unwrap();
        table.host.host.link_to(seat).unwrap().forged = vec![packet; 5];
        let has_left = |it: &Rehearsal| matches!(it.status(1), Status::Parted(Parting::Garbled(_)));
        assert!(table.until(has_left) < SECOND);
        table.until(|it| it.sitter(seat.index()) == Some(Sitter::Companion));
        table.guests.pop();
        assert_eq!((table.play_with_drops(u32::MAX), panics()), (Some(0), before));
    }
}

fn entries() -> Vec<Vec<u8>> {
    let recording = game(adventure()).recorded().recording().unwrap();
    let did = Note::Did(Some(Seat::FIRST), Input::Command(Command::Go(North)));
    let table = Note::Table([Some((Sitter::Guest(150), Class::Elf)), None, None, None]);
    let entries = [Entry::Tick(Default::default(), 7), Entry::Note(did), Entry::Note(table)];
    entries
        .into_iter()
        .chain([Entry::Pack(vec![1, 2]), Entry::Game(Box::new(recording))])
        .map(|it| it.write())
        .collect()
}

#[test]
fn an_entry_is_read_only_once_it_is_whole() {
    for bytes in entries() {
        let Ok(Parsed::Whole(entry, length)) = Entry::parse(&bytes) else { panic!() };
        assert!(entry.write() == bytes && length == bytes.len());
        assert!(
            (0..length).all(
                |it| matches!(Entry::parse(&bytes[..it]), Ok(Parsed::Short(more)) if more > it)
            )
        );
    }
}

proptest! {
    #![proptest_config(crate::testing::fuzzed(500))]

    #[test]
    fn fuzz_a_changed_message_is_read_or_refused(
        which: prop::sample::Index,
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
    ) {
        let pulse = Pulse { first: u32::MAX, intents: vec![Default::default(); 9], ..Pulse::default() };
        let ask = Ask::Do(1, Input::Join(Seat::FIRST, Class::Elf));
        let mut bytes = which.get(&[entries(), vec![pulse.write(), ask.write()]].concat()).clone();
        changes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
        if let Ok(Parsed::Whole(_, length)) = Entry::parse(&bytes) {
            prop_assert!(length <= bytes.len());
        }
        prop_assert!(Ask::read(&bytes).is_none_or(|it| Ask::read(&it.write()) == Some(it)));
        let mut visitor = visitor::Visitor::new(Duration::ZERO);
        Pulse::read(&bytes).into_iter().chain([pulse]).for_each(|it| visitor.feel(it, Duration::ZERO));
        let mut inbox = Inbox::default();
        inbox.take(&bytes);
        prop_assert!(inbox.unread().len() < bytes.len());
    }
}
