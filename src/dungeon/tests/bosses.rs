use super::*;
use crate::model::{BossKind, CellSet};

/// A hero five steps west of a boss, in a bare room, with `pillars` in it.
fn arena(kind: BossKind, classes: &[Class], boss: Vigour, pillars: &[Pos]) -> Play {
    let mut map = Map::empty_room();
    map.set(at(16, 16), Cell::Boss(kind));
    pillars.iter().for_each(|&pos| map.set(pos, Cell::Wall));
    let party = Party::of(classes);
    Play::on(map, Entry { party, cell: Some(at(11, 16)), boss, ..Entry::default() })
}

fn duel(kind: BossKind) -> Play {
    arena(kind, &[Wizard], Vigour::Whole, &[])
}

impl Play {
    fn foe(&mut self) -> &mut Boss {
        self.world.boss.as_mut().expect("a boss")
    }

    /// Has the boss begin `attack` where it stands.
    fn provoke(&mut self, attack: Attack) {
        self.wait(1);
        let rounds = stats::of_boss(self.foe().kind).rounds.into_iter().zip(0..);
        let mut turns =
            rounds.map(|(round, phase)| (round.iter().position(|&it| it == attack), phase));
        let (turn, phase) = turns.find(|it| it.0.is_some()).unwrap();
        let boss = self.foe();
        boss.health = stats::BOSS_HEALTH * (5 - 2 * phase) / 6;
        (boss.deed, boss.until, boss.turn) = (Deed::Stalking, 0, turn.unwrap());
        self.wait(1);
        assert_eq!(self.foe().deed, Deed::Warning(attack));
    }

    /// The middle of the room, with a star on each marked cell, and the hero and the boss as
    /// capitals if they are on one.
    fn omen(&self) -> String {
        let boss = self.boss().unwrap();
        let glyph = |pos| match (boss.omen.contains(pos), pos == self.cell(), pos == boss.at.cell())
        {
            (true, true, _) => 'H',
            (false, true, _) => 'h',
            (true, _, true) => 'B',
            (false, _, true) => 'b',
            (true, ..) => '*',
            _ => self.terrain().cell(pos).glyph(),
        };
        let row = |y| String::from_iter((8..=20).map(|x| glyph(at(x, y))));
        Vec::from_iter((13..=19).map(row)).join(" ")
    }

    fn until_it_has_struck(&mut self, intent: Intent) {
        self.until(intent, |play| count!(play, Event::BossStruck { .. }) > 0);
    }
}

#[track_caller]
fn assert_marks(mut play: Play, attack: Attack, drawing: &str) {
    play.provoke(attack);
    assert_eq!(play.omen(), Vec::from_iter(drawing.split_whitespace()).join(" "));
}

const ATTACKS: [(BossKind, Attack); 8] = [
    (BossKind::Tusker, Attack::Charge),
    (BossKind::Tusker, Attack::Stomp),
    (BossKind::Tusker, Attack::Rockfall),
    (BossKind::Sexton, Attack::Curse),
    (BossKind::Sexton, Attack::Toll),
    (BossKind::Salamander, Attack::Breath),
    (BossKind::Salamander, Attack::Volley),
    (BossKind::Salamander, Attack::Inferno),
];

#[test]
#[rustfmt::skip]
fn each_attack_marks_its_shape() {
    assert_marks(duel(BossKind::Tusker), Attack::Charge, "
        .............
        .............
        **********...
        ***H****B*...
        **********...
        .............
        .............");
    assert_marks(duel(BossKind::Tusker), Attack::Stomp, "
        ........*....
        ......*****..
        ......*****..
        ...h.***B***.
        ......*****..
        ......*****..
        ........*....");
    assert_marks(duel(BossKind::Sexton), Attack::Curse, "
        .............
        .............
        ..***........
        ..*H*...b....
        ..***........
        .............
        .............");
    assert_marks(duel(BossKind::Sexton), Attack::Toll, "
        *..***.....**
        *..**.......*
        *..**..***..*
        *..H*..*B*..*
        *..**..***..*
        *..**.......*
        *..***.....**");
    assert_marks(duel(BossKind::Salamander), Attack::Breath, "
        .*...........
        .***.........
        .******......
        ***H****B....
        .******......
        .***.........
        .*...........");
    assert_marks(duel(BossKind::Salamander), Attack::Volley, "
        .....*..*..*.
        ......*.*.*..
        .......***...
        ***H****b****
        .......***...
        ......*.*.*..
        .....*..*..*.");
    let cover = arena(BossKind::Salamander, &[Wizard], Vigour::Whole, &[at(13, 14), at(13, 15)]);
    assert_marks(cover, Attack::Inferno, "
        .....********
        .....#*...***
        .*...#.....**
        ***H**..b..**
        .*****.....**
        .******...***
        .************");
}

#[test]
fn an_attack_hurts_once_whoever_stays_on_its_marks_and_nobody_until_it_lands() {
    for (kind, attack) in ATTACKS {
        let mut play = duel(kind);
        play.wait(1);
        play.edit(FIRST).at = centre(13, 16);
        play.provoke(attack);
        let warning = play.foe().until - play.tick();
        play.wait(warning - 1);
        assert!(warning >= 35 && play.hurts().is_empty(), "{attack:?}");
        play.wait(stats::of_attack(attack).recovery);
        let damage = stats::of_attack(attack).damage;
        assert_eq!(
            play.hurts(),
            [damage * play.balance().damage(Difficulty::Normal) / 100
                * (100 - play.balance().armour(&play.first().player))
                / 100],
            "{attack:?}"
        );
    }
}

#[test]
fn the_slowest_hero_can_walk_out_of_any_attack_after_a_quarter_of_a_second() {
    for (kind, attack) in ATTACKS {
        let escapes = |heading| {
            let mut play = duel(kind);
            play.wait(1);
            play.edit(FIRST).at = centre(13, 16);
            play.provoke(attack);
            play.wait(SECOND / 4);
            let omen: CellSet = play.foe().omen;
            for _ in 0..2 * SECOND {
                let is_marked = play.first().at.cells_within(3 * PIXEL).any(|it| omen.contains(it));
                play.hold(if is_marked { walk(heading) } else { STILL }, 1);
                if play.foe().deed == Deed::Stalking {
                    break;
                }
            }
            play.hurts().is_empty()
        };
        assert!(Heading::ALL.into_iter().any(escapes), "{attack:?}");
    }
}

#[test]
fn it_sleeps_and_takes_no_harm_until_a_hero_could_walk_up_to_it() {
    for drawing in ["@.≈.♨", "@.^.♨", "@.......♨"] {
        let mut play = play(drawing);
        (0..3).for_each(|_| play.shoot(East));
        assert_eq!((play.foe().deed, play.foe().health), (Deed::Asleep, stats::BOSS_HEALTH));
    }
    let mut play = play("@....♨");
    play.shoot(East);
    assert!(play.foe().health < stats::BOSS_HEALTH && play.is_beset());
}

#[test]
fn it_goes_back_to_sleep_healed_when_the_party_is_gone() {
    let mut play = play("T@...♨#T.");
    play.shoot(East);
    play.until(walk(West), |play| count!(play, Event::Transported { .. }) == 1);
    assert_eq!((play.foe().deed, play.foe().health), (Deed::Asleep, stats::BOSS_HEALTH));
}

/// What one point of damage takes from it now.
fn softness(play: &mut Play) -> u32 {
    let (before, at) = (play.foe().health, play.foe().at);
    play.world.strike_boss(at, 0, 1, FIRST);
    before - play.foe().health
}

#[test]
fn the_tusker_is_soft_only_while_a_charge_has_dazed_it() {
    let mut play = duel(BossKind::Tusker);
    play.provoke(Attack::Charge);
    let guarded = softness(&mut play);
    play.until_it_has_struck(STILL);
    assert!(play.foe().is_dazed() && play.foe().at.x < play.first().at.x);
    assert!(softness(&mut play) > 4 * guarded);
}

#[test]
fn the_sexton_is_soft_only_while_none_of_his_ghosts_is_near() {
    let mut play = duel(BossKind::Sexton);
    play.provoke(Attack::Raise);
    let (alone, graves) = (softness(&mut play), play.foe().omen);
    play.until_it_has_struck(STILL);
    assert_eq!(CellSet::from_iter(play.monsters().iter().map(|it| it.home)), graves);
    assert!(!graves.is_empty() && alone > 4 * softness(&mut play));
}

#[test]
fn it_takes_nearly_as_many_hits_from_each_of_four_heroes_as_from_one() {
    let [one, four] = [&Class::ALL[..1], &Class::ALL].map(|classes| {
        let mut play = arena(BossKind::Salamander, classes, Vigour::Whole, &[]);
        play.wait(1);
        softness(&mut play)
    });
    assert!((3 * four..4 * four).contains(&one), "{one}, {four}");
}

#[test]
fn its_worst_attack_comes_in_the_second_phase_unless_it_is_weakened() {
    for kind in BossKind::ALL {
        let uses_worst = |vigour, health| {
            let mut play = arena(kind, &[Wizard], vigour, &[]);
            play.foe().health = health;
            play.world.shield(FIRST);
            play.wait(30 * SECOND);
            play.seen
                .iter()
                .any(|it| matches!(it, Event::BossWarned { attack } if attack.is_worst()))
        };
        let (whole, half) = (stats::BOSS_HEALTH, stats::BOSS_HEALTH / 2);
        assert!(!uses_worst(Vigour::Whole, whole) && uses_worst(Vigour::Whole, half));
        assert!(!uses_worst(Vigour::Weakened, half) && !uses_worst(Vigour::Weakened, 1));
    }
}

#[test]
fn a_beaten_boss_pays_and_takes_its_monsters_with_it() {
    let mut play = play("@..♨.g");
    play.foe().health = 1;
    play.shoot(East);
    assert_eq!(count!(play, Event::BossBeaten { .. }), 1);
    assert!(play.boss().is_none() && play.monsters().is_empty());
    assert_eq!(play.first().player.score, stats::BOSS_SCORE);
    assert!(arena(BossKind::Tusker, &[Elf], Vigour::Beaten, &[]).boss().is_none());
}
