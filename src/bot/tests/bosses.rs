use super::*;
use crate::model::{BossKind, Bundle};

fn duel(kind: BossKind, party: Party, skill: Skill) -> Run {
    let mut map = Map::empty_room();
    for (pos, cell) in [(at(8, 16), Cell::Start), (at(20, 16), Cell::Boss(kind))] {
        map.find(|it| it == cell).iter().for_each(|pos| map.set(pos, Cell::Floor));
        map.set(pos, cell);
    }
    map.set(at(5, 16), Cell::Exit(Direction::Exit));
    let setup = Setup { party, ..Setup::default() };
    let session = Session::new(Arc::new(Bundle::of_map(map)), setup, Locale::default());
    Run::play_by(Autoplayer::with_skill(skill, 0), &mut Game::new(session.unwrap()), |_| {})
}

#[test]
fn the_expert_beats_each_boss_with_each_hero_and_with_all_four() {
    for kind in BossKind::ALL {
        for party in Class::ALL.map(alone).into_iter().chain([Party::of(&Class::ALL)]) {
            let run = duel(kind, party, Skill::Expert);
            let ticks: u64 = run.stays.iter().map(|stay| stay.ticks).sum();
            assert!(run.won && ticks > u64::from(15 * SECOND), "{kind:?}, {party:?}: {run:?}");
        }
    }
}

#[test]
fn dodging_is_worth_more_than_half_of_what_a_boss_does() {
    for kind in BossKind::ALL {
        let [expert, novice] = [Skill::Expert, Skill::Novice]
            .map(|skill| duel(kind, alone(Class::Warrior), skill).stays[0].health_lost);
        assert!(2 * expert < novice, "{kind:?}: {expert}, {novice}");
    }
}
