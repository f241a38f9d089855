//! The sound effects: a few tones each. What happens often is short and quiet; good news rises and
//! bad news falls.

use super::instruments::*;
use super::voice::{Tone, tone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Effect {
    /// The warrior's shot.
    Axe,
    /// The valkyrie's shot.
    Sword,
    /// The wizard's shot.
    Bolt,
    /// The elf's shot.
    Arrow,
    /// A blow in melee.
    Swing,
    /// The four heroes' own moves.
    Charge,
    Shield,
    Blink,
    Roll,
    /// The shield turns a missile.
    Parry,
    /// A boss wakes, warns, strikes in three ways, shrugs off a hit, and falls.
    Roar,
    Omen,
    Crash,
    Knell,
    Blaze,
    Glance,
    BossDown,
    Hit,
    Kill,
    GeneratorHit,
    GeneratorDown,
    Hurt,
    Fall,
    Join,
    LowHealth,
    Key,
    Door,
    Locked,
    Food,
    Poison,
    Treasure,
    PotionTaken,
    PotionBlast,
    Upgrade,
    Amulet,
    /// A jug or a bottle is shot.
    Smash,
    Crack,
    Crumble,
    Trap,
    Push,
    Transport,
    Stun,
    /// A force field hurts.
    Zap,
    Fireball,
    Lob,
    /// A lobbed stone lands, or a shot meets a wall.
    Thud,
    Drain,
    ThiefNear,
    Stolen,
    /// An item of the story is found.
    Item,
    Exit,
    Countdown,
    Refused,
    MenuMove,
    MenuPick,
    MenuBack,
}

impl Effect {
    /// Whether it is the din of a fight, which varies in pitch and gives way when there is too much.
    pub(super) const fn is_din(self) -> bool {
        use Effect::*;
        matches!(
            self,
            Axe | Sword
                | Bolt
                | Arrow
                | Swing
                | Hit
                | Kill
                | GeneratorHit
                | Glance
                | Crack
                | Fireball
                | Lob
                | Thud
        )
    }

    /// Seconds within which a repeat merges with it. Some are asked for on every tick that they last.
    pub(super) const fn rest(self) -> f32 {
        match self {
            Self::LowHealth | Self::ThiefNear => 0.7,
            Self::Locked | Self::Refused | Self::Door | Self::Stun => 0.35,
            Self::Drain | Self::Zap | Self::Hurt | Self::Fireball | Self::Lob => 0.16,
            Self::MenuMove => 0.025,
            _ => 0.06,
        }
    }

    #[rustfmt::skip]
    pub(super) const fn tones(self) -> &'static [Tone] {
        match self {
            Self::Axe => const { &[
                tone(&WHOOSH, "D5", 0.06, 0.22).sliding(-7.0),
                tone(&WHOOSH, "A4", 0.06, 0.15).sliding(-7.0).at(0.09),
                tone(&THUMP, "G3", 0.08, 0.14).sliding(-7.0),
            ] },
            Self::Sword => const { &[
                tone(&WHOOSH, "C6", 0.07, 0.16).sliding(12.0),
                tone(&CLANG, "A5", 0.03, 0.08).at(0.02),
            ] },
            Self::Bolt => const { &[tone(&WARBLE, "B5", 0.11, 0.11).sliding(-14.0)] },
            Self::Arrow => const { &[
                tone(&LUTE, "E4", 0.04, 0.17).sliding(3.0),
                tone(&WHOOSH, "A7", 0.05, 0.07).sliding(-9.0),
            ] },
            Self::Swing => const { &[tone(&WHOOSH, "G5", 0.06, 0.2).sliding(9.0)] },
            Self::Charge => const { &[
                tone(&THUMP, "E2", 0.1, 0.4).sliding(5.0),
                tone(&WHOOSH, "A3", 0.28, 0.3).sliding(14.0),
                tone(&THUMP, "A2", 0.08, 0.3).at(0.12),
            ] },
            Self::Roar => const { &[
                tone(&BUZZ, "D2", 0.6, 0.3).sliding(-5.0),
                tone(&GRIND, "A3", 0.6, 0.25).sliding(-10.0),
            ] },
            Self::Omen => const { &[
                tone(&HORN, "D3", 0.12, 0.2),
                tone(&HORN, "G#3", 0.3, 0.2).at(0.14),
            ] },
            Self::Crash => const { &[
                tone(&THUMP, "C2", 0.2, 0.45).sliding(-7.0),
                tone(&BLAST, "G3", 0.25, 0.28).sliding(-12.0),
            ] },
            Self::Knell => const { &[tone(&BELL, "D3", 0.3, 0.3), tone(&CLANG, "F3", 0.2, 0.16)] },
            Self::Blaze => const { &[
                tone(&WHOOSH, "D4", 0.35, 0.3).sliding(-9.0),
                tone(&BLAST, "D5", 0.25, 0.2).sliding(-14.0),
            ] },
            Self::Glance => const { &[tone(&CLANG, "F#5", 0.03, 0.12)] },
            Self::BossDown => const { &[
                tone(&BLAST, "C4", 0.4, 0.35).sliding(-20.0),
                tone(&HORN, "D4", 0.12, 0.2).at(0.35),
                tone(&HORN, "F#4", 0.12, 0.2).at(0.5),
                tone(&HORN, "A4", 0.4, 0.22).at(0.65),
            ] },
            Self::Shield => const { &[
                tone(&CLANG, "D4", 0.2, 0.24),
                tone(&WARBLE, "A4", 0.3, 0.12).sliding(5.0).at(0.03),
            ] },
            Self::Blink => const { &[
                tone(&WARBLE, "E6", 0.07, 0.18).sliding(-24.0),
                tone(&WARBLE, "E4", 0.1, 0.18).sliding(24.0).at(0.07),
            ] },
            Self::Roll => const { &[
                tone(&WHOOSH, "E4", 0.18, 0.28).sliding(10.0),
                tone(&THUMP, "D3", 0.05, 0.2).at(0.2),
            ] },
            Self::Parry => const { &[tone(&CLANG, "E6", 0.08, 0.24).sliding(2.0)] },
            Self::Hit => const { &[
                tone(&KNOCK, "A4", 0.05, 0.38).sliding(-7.0),
                tone(&TICK, "D6", 0.03, 0.32),
            ] },
            Self::Kill => const { &[
                tone(&BLIP, "A4", 0.09, 0.2).sliding(-17.0),
                tone(&CRUNCH, "A5", 0.1, 0.24).sliding(-14.0),
            ] },
            Self::GeneratorHit => const { &[
                tone(&CLANG, "G3", 0.06, 0.26),
                tone(&CRUNCH, "E5", 0.04, 0.2),
            ] },
            Self::GeneratorDown => const { &[
                tone(&BLAST, "E5", 0.35, 0.4).sliding(-26.0),
                tone(&THUMP, "D3", 0.2, 0.45).sliding(-14.0),
                tone(&CLANG, "D4", 0.1, 0.14).sliding(-5.0).at(0.06),
            ] },
            Self::Hurt => const { &[
                tone(&CHIP, "D4", 0.1, 0.34).sliding(-8.0),
                tone(&THUMP, "A2", 0.07, 0.28).sliding(-5.0),
            ] },
            Self::Fall => const { &[
                tone(&CHIP, "E4", 0.14, 0.26),
                tone(&CHIP, "C4", 0.14, 0.26).at(0.17),
                tone(&CHIP, "A3", 0.14, 0.26).at(0.34),
                tone(&CHIP, "F3", 0.5, 0.26).sliding(-12.0).at(0.51),
                tone(&BLAST, "A2", 0.3, 0.3).at(0.95),
            ] },
            Self::Join => const { &[
                tone(&HORN, "G4", 0.08, 0.28),
                tone(&HORN, "C5", 0.08, 0.28).at(0.11),
                tone(&HORN, "G5", 0.28, 0.24).at(0.22),
                tone(&HORN, "E5", 0.28, 0.18).at(0.22),
            ] },
            Self::LowHealth => const { &[
                tone(&THUMP, "G2", 0.1, 0.45).sliding(-4.0),
                tone(&REED, "Bb5", 0.07, 0.22),
                tone(&THUMP, "E2", 0.1, 0.4).sliding(-4.0).at(0.19),
                tone(&REED, "E5", 0.1, 0.22).at(0.19),
            ] },
            Self::Key => const { &[
                tone(&CLANG, "E6", 0.02, 0.11),
                tone(&CHIME, "A5", 0.05, 0.17).at(0.05),
                tone(&BELL, "E6", 0.05, 0.16).at(0.11),
            ] },
            Self::Door => const { &[
                tone(&KNOCK, "A4", 0.03, 0.32),
                tone(&KNOCK, "D5", 0.03, 0.28).at(0.07),
                tone(&GRIND, "G3", 0.3, 0.26).sliding(9.0).at(0.1),
                tone(&THUMP, "C3", 0.08, 0.3).at(0.42),
            ] },
            Self::Locked => const { &[
                tone(&KNOCK, "C4", 0.04, 0.45),
                tone(&TICK, "F6", 0.02, 0.14),
                tone(&KNOCK, "B3", 0.05, 0.45).at(0.11),
                tone(&TICK, "E6", 0.02, 0.14).at(0.11),
            ] },
            Self::Food => const { &[
                tone(&CRUNCH, "C6", 0.02, 0.17),
                tone(&CRUNCH, "G5", 0.02, 0.17).at(0.09),
                tone(&FLUTE, "C4", 0.07, 0.24).sliding(7.0).at(0.15),
                tone(&FLUTE, "G4", 0.08, 0.22).sliding(5.0).at(0.25),
            ] },
            Self::Poison => const { &[
                tone(&WARBLE, "F#4", 0.45, 0.18).sliding(-11.0),
                tone(&REED, "C4", 0.45, 0.13).sliding(-9.0),
            ] },
            Self::Treasure => const { &[
                tone(&CHIME, "G5", 0.03, 0.16),
                tone(&CHIME, "D6", 0.03, 0.15).at(0.045),
                tone(&CHIME, "G6", 0.1, 0.14).at(0.09),
            ] },
            Self::PotionTaken => const { &[
                tone(&THUMP, "D4", 0.05, 0.26).sliding(9.0),
                tone(&THUMP, "G4", 0.05, 0.24).sliding(9.0).at(0.07),
                tone(&THUMP, "C5", 0.06, 0.22).sliding(9.0).at(0.14),
            ] },
            Self::PotionBlast => const { &[
                tone(&BLAST, "C7", 0.7, 0.45).sliding(-50.0),
                tone(&HARP, "G2", 0.5, 0.45).sliding(-12.0),
                tone(&WARBLE, "G5", 0.35, 0.08).sliding(14.0),
                tone(&BELL, "D6", 0.1, 0.1).at(0.25),
            ] },
            Self::Upgrade => const { &[
                tone(&CHIP, "C5", 0.05, 0.2),
                tone(&CHIP, "E5", 0.05, 0.2).at(0.07),
                tone(&CHIP, "G5", 0.05, 0.2).at(0.14),
                tone(&CHIP, "D5", 0.05, 0.2).at(0.21),
                tone(&CHIP, "F#5", 0.05, 0.2).at(0.28),
                tone(&CHIP, "A5", 0.05, 0.2).at(0.35),
                tone(&BELL, "D6", 0.2, 0.2).at(0.42),
            ] },
            Self::Amulet => const { &[
                tone(&STRINGS, "E4", 0.4, 0.14),
                tone(&BELL, "E5", 0.05, 0.12),
                tone(&BELL, "A#5", 0.05, 0.11).at(0.09),
                tone(&BELL, "B5", 0.05, 0.1).at(0.18),
                tone(&BELL, "F#6", 0.05, 0.09).at(0.27),
            ] },
            Self::Smash => const { &[
                tone(&CRUNCH, "E7", 0.08, 0.22),
                tone(&CLANG, "F6", 0.02, 0.09).at(0.02),
                tone(&CLANG, "B5", 0.02, 0.09).at(0.08),
                tone(&CLANG, "D6", 0.02, 0.05).at(0.15),
            ] },
            Self::Crack => const { &[
                tone(&TICK, "A6", 0.02, 0.32),
                tone(&CRUNCH, "C5", 0.05, 0.28).at(0.03),
            ] },
            Self::Crumble => const { &[
                tone(&BLAST, "G4", 0.2, 0.32).sliding(-12.0),
                tone(&CRUNCH, "G5", 0.04, 0.22),
                tone(&KNOCK, "A3", 0.03, 0.22).at(0.12),
                tone(&KNOCK, "E3", 0.03, 0.2).at(0.21),
                tone(&KNOCK, "G3", 0.03, 0.12).at(0.33),
            ] },
            Self::Trap => const { &[
                tone(&KNOCK, "E5", 0.02, 0.34),
                tone(&GRIND, "D3", 0.5, 0.32).sliding(-7.0).at(0.1),
                tone(&HORN, "D3", 0.14, 0.22).at(0.1),
                tone(&HORN, "G#3", 0.3, 0.22).at(0.28),
            ] },
            Self::Push => const { &[
                tone(&GRIND, "E3", 0.18, 0.3),
                tone(&THUMP, "A2", 0.08, 0.38).sliding(-4.0).at(0.2),
            ] },
            Self::Transport => const { &[
                tone(&WARBLE, "C4", 0.25, 0.17).sliding(26.0),
                tone(&WARBLE, "D6", 0.16, 0.11).sliding(-12.0).at(0.26),
            ] },
            Self::Stun => const { &[
                tone(&THUMP, "E4", 0.1, 0.28).sliding(-15.0),
                tone(&WARBLE, "A5", 0.32, 0.09).at(0.08),
            ] },
            Self::Zap => const { &[
                tone(&BUZZ, "B2", 0.13, 0.3),
                tone(&GRIND, "B6", 0.1, 0.09),
            ] },
            Self::Fireball => const { &[tone(&GRIND, "A4", 0.18, 0.15).sliding(10.0)] },
            Self::Lob => const { &[tone(&FLUTE, "A4", 0.16, 0.08).sliding(9.0)] },
            Self::Thud => const { &[
                tone(&THUMP, "G3", 0.05, 0.26).sliding(-7.0),
                tone(&TICK, "C5", 0.03, 0.2),
            ] },
            Self::Drain => const { &[
                tone(&ORGAN, "F3", 0.16, 0.16).sliding(-3.0),
                tone(&WARBLE, "B4", 0.16, 0.09).sliding(-6.0),
            ] },
            Self::ThiefNear => const { &[
                tone(&LUTE, "E4", 0.03, 0.3),
                tone(&LUTE, "G4", 0.03, 0.3).at(0.13),
                tone(&LUTE, "A4", 0.03, 0.3).at(0.26),
                tone(&LUTE, "Bb4", 0.14, 0.32).at(0.39),
            ] },
            Self::Stolen => const { &[
                tone(&WHOOSH, "C6", 0.08, 0.2).sliding(14.0),
                tone(&REED, "G5", 0.06, 0.17).at(0.1),
                tone(&REED, "E5", 0.06, 0.17).at(0.19),
                tone(&REED, "G5", 0.06, 0.17).at(0.28),
                tone(&REED, "E5", 0.16, 0.17).sliding(-5.0).at(0.37),
            ] },
            Self::Item => const { &[
                tone(&HARP, "F4", 0.1, 0.18),
                tone(&HARP, "A4", 0.1, 0.17).at(0.09),
                tone(&HARP, "C5", 0.1, 0.16).at(0.18),
                tone(&HARP, "G5", 0.1, 0.15).at(0.27),
                tone(&BELL, "A5", 0.3, 0.17).at(0.42),
                tone(&STRINGS, "F4", 0.5, 0.1).at(0.25),
            ] },
            Self::Exit => const { &[
                tone(&MARIMBA, "D5", 0.04, 0.22),
                tone(&MARIMBA, "A4", 0.04, 0.22).at(0.07),
                tone(&MARIMBA, "F#4", 0.04, 0.22).at(0.14),
                tone(&MARIMBA, "D4", 0.04, 0.22).at(0.21),
                tone(&HARP, "D5", 0.15, 0.2).at(0.32),
                tone(&WHOOSH, "A6", 0.3, 0.06).sliding(-24.0),
            ] },
            Self::Countdown => const { &[tone(&ORGAN, "A5", 0.05, 0.16)] },
            Self::Refused => const { &[
                tone(&REED, "A3", 0.07, 0.24),
                tone(&REED, "F3", 0.13, 0.26).at(0.12),
            ] },
            Self::MenuMove => const { &[tone(&BLIP, "E5", 0.02, 0.18)] },
            Self::MenuPick => const { &[
                tone(&BLIP, "E5", 0.04, 0.16),
                tone(&CHIME, "B5", 0.05, 0.15).at(0.06),
            ] },
            Self::MenuBack => const { &[
                tone(&BLIP, "B4", 0.04, 0.15),
                tone(&BLIP, "E4", 0.07, 0.16).at(0.06),
            ] },
        }
    }
}
