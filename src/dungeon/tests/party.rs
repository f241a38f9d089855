//! Joining, falling and coming back, and what is carried from one visit to the next.

use super::*;

fn fell(play: &mut Play, seat: Seat) {
    play.edit(seat).player.health = 1;
    play.until(STILL, |play| play.hero(seat).is_some_and(|hero| !hero.is_active()));
}

#[test]
fn a_newcomer_appears_on_free_floor_that_the_party_can_reach() {
    let mut play = play(
        "...#...
         .#X#...
         .D@..##
         .#P####",
    );
    assert!(play.world.join(SECOND_SEAT, Elf));
    assert_eq!((play.second().at, play.second().player), (centre(3, 2), Player::new(Elf)));
    assert!(play.events().contains(&Event::Joined { seat: SECOND_SEAT, at: centre(3, 2) }));
}

#[test]
fn a_newcomer_in_a_crowd_is_given_room_and_a_moment_of_grace() {
    let mut play = play("jjj.. j@j.. jjj..");
    play.wait(SECOND);
    assert!(play.world.join(SECOND_SEAT, Elf));
    assert_sound(&play);
    assert_eq!(play.horde().near(play.second().at, stats::BODY).count(), 0);
    play.wait(SECOND - 1);
    assert_eq!(count!(play, Event::Hurt { seat: SECOND_SEAT, .. }), 0);
}

#[test]
fn a_newcomer_is_in_view_though_the_party_is_at_full_stretch() {
    let mut play = hall(&[Warrior, Elf], at(16, 16));
    play.hold_each(&[walk(Northwest), walk(Southeast)], 5 * SECOND);
    for seat in [Seat::ALL[2], Seat::ALL[3]] {
        assert!(play.world.join(seat, Wizard));
        assert_sound(&play);
    }
}

#[test]
fn a_newcomer_is_in_view_though_the_camera_has_yet_to_catch_up() {
    let mut play = hall(&[Warrior, Elf], at(16, 16));
    play.hold_each(&[walk(North), walk(South)], 5 * SECOND);
    fell(&mut play, SECOND_SEAT);
    for seat in [SECOND_SEAT, Seat::ALL[2], Seat::ALL[3]] {
        assert!(play.world.join(seat, Wizard));
        assert_sound(&play);
    }
}

#[test]
fn a_living_hero_keeps_its_seat() {
    let mut play = play("@..");
    assert!(!play.world.join(FIRST, Elf));
    assert_eq!(play.party(), Party::of(&[Warrior]));
}

#[test]
fn a_fallen_hero_does_nothing_and_is_in_nobodys_way() {
    let mut play = play_as(&[Warrior, Elf], "@...");
    fell(&mut play, SECOND_SEAT);
    play.hold_each(&[walk(East), fire(East)], 32);
    assert_eq!((play.first().at, play.second().at), (centre(3, 0), centre(1, 0)));
    assert_eq!((count!(play, Event::Fired { .. }), play.outcome()), (0, None));
}

#[test]
fn a_fallen_hero_comes_back_beside_the_rest_on_half_the_health_of_the_healthiest() {
    let mut play = hall(&[Warrior, Elf, Valkyrie], at(2, 2));
    let had = Player { score: 900, potions: 2, upgrades: [true; 6], ..Player::new(Elf) };
    play.edit(SECOND_SEAT).player = had;
    fell(&mut play, SECOND_SEAT);
    play.hold_each(&[walk(Southeast); 3], 6 * SECOND);
    play.edit(FIRST).player.health = 1201;
    play.edit(Seat::ALL[2]).player.health = 900;
    assert!(play.world.join(SECOND_SEAT, Wizard));
    assert_eq!(play.second().player, Player { class: Wizard, health: 600, ..had });
    assert_eq!(Vec::from_iter(play.heroes().map(|hero| hero.player.health)), [601, 600, 900]);
    assert!(play.second().is_active() && play.second().at.gap(play.first().at) < 2 * CELL);
}

#[test]
fn when_the_last_hero_falls_the_dungeon_is_lost_after_a_moment() {
    let mut play = play("@..");
    fell(&mut play, FIRST);
    assert!(!play.world.join(SECOND_SEAT, Elf));
    assert_eq!(play.until(STILL, |play| play.outcome().is_some()), stats::MOURNING_TICKS);
    assert_eq!((play.outcome(), count!(play, Event::Fell { .. })), (Some(Outcome::Fallen), 1));
}

#[test]
fn another_try_gives_a_second_wind_and_starts_nobody_below_a_fair_health() {
    let mut party = Party::of(&Class::ALL);
    for (player, health) in party.0.iter_mut().flatten().zip([0, 700, 1800, 5000]) {
        player.health = health;
    }
    party.rally(Edition::default().balance());
    let healths: Vec<_> = party.players().map(|(_, player)| player.health).collect();
    assert_eq!(healths, [1000, 1200, 2000, 5000]);
}

#[test]
fn health_score_potions_and_upgrades_go_on_but_keys_and_amulets_do_not() {
    let mut first = play("@f$pskiX");
    first.edit(FIRST).player.health = 1500;
    first.until(walk(East), |play| play.outcome().is_some());
    let next = play_with(Entry { party: first.party(), ..Entry::default() }, "@");
    let player = next.first().player;
    assert_eq!((player.health, player.score, player.potions), (1599, 120, 1));
    assert!(player.has(Upgrade::Speed) && !next.first().wears(Amulet::Invisibility));
    assert_eq!((next.keys(), first.remains().keys), (0, 1));
}

#[test]
fn a_dungeon_that_nobody_touched_remains_as_it_was_drawn() {
    let drawing = "@.k$D0 GJ#Kt. ...alz";
    let mut remains = play(drawing).remains();
    remains.horde.sort_by_key(|&(pos, _)| pos);
    assert_eq!(remains, Remains::fresh(Map::drawn(drawing)));
}

#[test]
fn a_party_that_comes_back_finds_the_dungeon_as_it_left_it() {
    let mut play = play("J@kk$D0.. # .j").unseen();
    play.shoot(West);
    play.until(walk(East), |play| count!(play, Event::Pushed { .. }) == 1);
    let remains = play.remains();
    let entry = Entry { cell: Some(play.cell()), ..Entry::default() };
    let mut again = Play { world: World::enter(&remains, entry), seen: Vec::new() };
    assert_eq!(again.remains(), remains);
    assert_eq!(
        (again.generators().iter().next().map(|it| it.tier), again.keys()),
        (Some(Tier::One), 1)
    );
    again.hold(walk(East), 3 * SECOND);
    assert_eq!(again.row(0, 9), ".@.....0.");
}

#[test]
fn a_door_that_was_paid_for_is_open_on_the_next_visit() {
    let mut play = play("@kDDDDDDDD");
    play.until(walk(East), |play| count!(play, Event::DoorOpened { .. }) == 1);
    assert_eq!(play.remains().map, Map::drawn("@........."));
}
