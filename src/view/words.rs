//! The words of the players' screens, said by `assets/lang/*/ui.json`.

use strum::{EnumIter, IntoStaticStr};

use crate::dungeon::{Class, Difficulty};
use crate::locale::Message;
use crate::model::BossKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Ui {
    Tagline,
    Continue,
    NewGame,
    Arcade,
    Adventures,
    Editor,
    Options,
    Quit,
    Back,
    Start,
    Next,
    On,
    Off,
    Shipped,
    AdventuresFolder,
    CannotOpen,
    SaveDamaged,
    LoadEarlier,
    SettingsDamaged,
    NotSaved,
    ArtSize,
    ChooseHeroes,
    Warrior,
    Valkyrie,
    Wizard,
    Elf,
    WarriorBlurb,
    ValkyrieBlurb,
    WizardBlurb,
    ElfBlurb,
    Speed,
    Shots,
    Armour,
    Melee,
    Magic,
    AddCompanion,
    Companion,
    JoinWith,
    JoinWithPad,
    ComeBack,
    Choose,
    ControlsLine,
    Difficulty,
    Easy,
    Normal,
    Hard,
    Language,
    Fullscreen,
    Music,
    Sounds,
    Shake,
    Flashes,
    Hints,
    Controls,
    FirstKeys,
    SecondKeys,
    Gamepad,
    Defaults,
    PressFor,
    Up,
    Down,
    Left,
    Right,
    Fire,
    Potion,
    Special,
    Pause,
    Journal,
    Map,
    Edit,
    SpaceKey,
    EnterKey,
    Paused,
    PadLost,
    Resume,
    SaveAndLoad,
    RestartDungeon,
    EditLevel,
    BackToEditor,
    ToTitle,
    Menu,
    SaveAs,
    SlotName,
    LoadHeading,
    NoSaves,
    Here,
    Carried,
    Look,
    Take,
    OtherThings,
    UseOn,
    UseWith,
    Offer,
    WithWhat,
    Itself,
    Priced,
    DeadlyWay,
    GoAnyway,
    Hint,
    HintHelp,
    Thinking,
    AskAgain,
    GoBack,
    ReadOn,
    PickToType,
    TypeHere,
    PromptHelp,
    Untried,
    AllTried,
    MapHelp,
    Zoom,
    PushToGo,
    Leaving,
    TryAgain,
    PlayAgain,
    TryAgainMeans,
    PlayAgainMeans,
    UndoMeans,
    EarlierGame,
    Undo,
    Score,
    Time,
    Places,
    Monsters,
    Treasures,
    Deaths,
    Level,
    Tusker,
    Sexton,
    Salamander,
    Weakened,
    Guarded,
    ChoosePerk,
    EarlierRules,
    TheseRules,
    LevelColumn,
    TreasureRoom,
    TreasureRoomText,
    ArcadeText,
    Seed,
    NewSeed,
    BadSeed,
    HighScores,
    NoScores,
    RunOver,
    YourName,
    Done,
    Replay,
    ReplayOver,
    OtherRules,
    Drifted,
}

impl Message for Ui {
    const CATALOGUE: &'static str = "ui";
}

impl Ui {
    pub const fn class(class: Class) -> Self {
        match class {
            Class::Warrior => Self::Warrior,
            Class::Valkyrie => Self::Valkyrie,
            Class::Wizard => Self::Wizard,
            Class::Elf => Self::Elf,
        }
    }

    pub const fn boss(kind: BossKind) -> Self {
        match kind {
            BossKind::Tusker => Self::Tusker,
            BossKind::Sexton => Self::Sexton,
            BossKind::Salamander => Self::Salamander,
        }
    }

    pub const fn difficulty(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self::Easy,
            Difficulty::Normal => Self::Normal,
            Difficulty::Hard => Self::Hard,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_language_has_every_word() {
        crate::locale::assert_complete::<super::Ui>();
    }
}
