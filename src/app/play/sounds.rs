//! Which sound goes with which event.

use crate::dungeon::{Attack, Class, Event, Harm};
use crate::model::Pickup;
use crate::sound::Effect;

pub const fn of(event: Event) -> Option<Effect> {
    Some(match event {
        Event::Joined { .. } => Effect::Join,
        Event::Fired { class: Class::Warrior } => Effect::Axe,
        Event::Fired { class: Class::Valkyrie } => Effect::Sword,
        Event::Fired { class: Class::Wizard } => Effect::Bolt,
        Event::Fired { class: Class::Elf } => Effect::Arrow,
        Event::Swung => Effect::Swing,
        Event::Feat { class: Class::Warrior, .. } => Effect::Charge,
        Event::Feat { class: Class::Valkyrie, .. } => Effect::Shield,
        Event::Feat { class: Class::Wizard, .. } => Effect::Blink,
        Event::Feat { class: Class::Elf, .. } => Effect::Roll,
        Event::Turned { .. } => Effect::Parry,
        Event::Hurt { by: Harm::Blow | Harm::Missile, .. } => Effect::Hurt,
        Event::Hurt { by: Harm::Death, .. } => Effect::Drain,
        Event::Hurt { by: Harm::Poison, .. } => Effect::Poison,
        Event::Hurt { by: Harm::ForceField, .. } => Effect::Zap,
        Event::HealthLow { .. } => Effect::LowHealth,
        Event::Fell { .. } => Effect::Fall,
        Event::Stunned { .. } => Effect::Stun,
        Event::KeyTaken { .. } => Effect::Key,
        Event::Took { pickup, .. } => return of_taking(pickup),
        Event::Smashed { .. } => Effect::Smash,
        Event::Blast { .. } => Effect::PotionBlast,
        Event::Locked => Effect::Locked,
        Event::DoorOpened { .. } => Effect::Door,
        Event::Cracked { .. } => Effect::Crack,
        Event::Crumbled { .. } => Effect::Crumble,
        Event::TrapSprung => Effect::Trap,
        Event::Pushed { .. } => Effect::Push,
        Event::Transported { .. } => Effect::Transport,
        Event::Refused { .. } => Effect::Refused,
        Event::Exited { .. } => Effect::Exit,
        Event::Countdown => Effect::Countdown,
        Event::MonsterHit { .. } => Effect::Hit,
        Event::MonsterKilled { .. } => Effect::Kill,
        Event::GeneratorHit { .. } => Effect::GeneratorHit,
        Event::GeneratorDestroyed { .. } => Effect::GeneratorDown,
        Event::Spat => Effect::Fireball,
        Event::Lobbed => Effect::Lob,
        Event::Landed { .. } => Effect::Thud,
        Event::ThiefWoke => Effect::ThiefNear,
        Event::Stolen { .. } => Effect::Stolen,
        Event::BossRoared { .. } => Effect::Roar,
        Event::BossWarned { .. } => Effect::Omen,
        Event::BossStruck { attack, .. } => match attack {
            Attack::Charge | Attack::Stomp | Attack::Rockfall => Effect::Crash,
            Attack::Raise | Attack::Curse | Attack::Toll => Effect::Knell,
            Attack::Breath | Attack::Volley | Attack::Inferno => Effect::Blaze,
        },
        Event::BossHit { is_guarded: true, .. } => Effect::Glance,
        Event::BossHit { is_guarded: false, .. } => Effect::GeneratorHit,
        Event::BossBeaten { .. } => Effect::BossDown,
        Event::Scored { .. }
        | Event::Marker { .. }
        | Event::TrapWallSank { .. }
        | Event::ShotSpent { .. }
        | Event::Vanished { .. }
        | Event::Spawned { .. } => return None,
    })
}

pub const fn of_taking(pickup: Pickup) -> Option<Effect> {
    Some(match pickup {
        Pickup::Food | Pickup::Jug => Effect::Food,
        Pickup::Poison => return None,
        Pickup::Treasure => Effect::Treasure,
        Pickup::Potion => Effect::PotionTaken,
        Pickup::Upgrade(_) => Effect::Upgrade,
        Pickup::Amulet(_) => Effect::Amulet,
    })
}
