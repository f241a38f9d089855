//! Everything that a cell can hold, with its byte in a `.map` and its character in the text form.
//! Bytes and characters are stored in users' files: add rows to the table, but never change one.

use super::{Direction, FlatProp, SolidProp};

/// What one cell of a map holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// Bare floor.
    #[default]
    Floor,
    /// A wall that nothing removes.
    Wall,
    /// Where the party starts.
    Start,
    /// Opens one run of doors.
    Key,
    /// Opens, with all the doors joined to it by their sides, for one key.
    Door,
    /// A wall that crumbles under shots.
    Breakable,
    /// A wall that looks like any other until it is shot.
    Secret(Hidden),
    /// A block that slides one cell, once.
    Block,
    /// Takes the party to the nearest other transporter.
    Transporter,
    /// Holds a hero still for a moment.
    Stun,
    /// Hurts while it is lit.
    ForceField,
    /// Stops feet but not shots. The floor's style makes it water, lava or a pit.
    Chasm,
    /// A piece of scenery that stands in the way.
    SolidProp(SolidProp),
    /// Floor with something harmless on it.
    FlatProp(FlatProp),
    /// Leaves the location in this direction.
    Exit(Direction),
    /// Removes every trap wall of its group.
    Plate(TrapGroup),
    /// Stands until a plate of its group is stepped on.
    TrapWall(TrapGroup),
    /// Where an adventure may place one of its items.
    Marker(Marker),
    /// Something that a hero takes by walking over it.
    Pickup(Pickup),
    /// One of the horde.
    Monster(Breed, Tier),
    /// Makes monsters until it is destroyed.
    Generator(Breed, Tier),
    /// Drains a hero's health. Only a potion kills it.
    Death,
    /// Steals from the richest hero.
    Thief,
    /// Where a boss sleeps. Until it is beaten, the exits that the party hasn't used are sealed.
    Boss(BossKind),
}

/// The three bosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BossKind {
    /// A boar that charges, and is soft only while it is dazed.
    Tusker,
    /// A gravedigger whom the dead that he raises protect.
    Sexton,
    /// A lizard that sets the floor alight.
    Salamander,
}

impl BossKind {
    pub(crate) const ALL: [Self; 3] = [Self::Tusker, Self::Sexton, Self::Salamander];
}

/// What a secret wall leaves behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Hidden {
    Nothing,
    Treasure,
    Food,
    Potion,
}

/// Which plates open which trap walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TrapGroup {
    One,
    Two,
    Three,
}

impl TrapGroup {
    pub(crate) const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    /// What files and authors call it: 1 to 3.
    pub(crate) const fn number(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) fn numbered(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|group| group.number() == number)
    }
}

/// The number on a marker cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marker(u8);

impl Marker {
    /// The marker with this number, 1 to 9.
    pub fn new(number: u8) -> Option<Self> {
        (1..=9).contains(&number).then_some(Self(number))
    }

    /// Its number, 1 to 9.
    pub const fn number(self) -> u8 {
        self.0
    }
}

/// Something that a hero takes by walking over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pickup {
    /// Heals, and survives a shot.
    Food,
    /// Heals, and breaks when shot.
    Jug,
    /// Hurts, and makes a hero dizzy.
    Poison,
    /// Scores.
    Treasure,
    /// Strikes everything in view when used.
    Potion,
    /// Lasts for the rest of the game.
    Upgrade(Upgrade),
    /// Lasts for a short while.
    Amulet(Amulet),
}

/// A lasting improvement to a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Upgrade {
    Speed,
    Armour,
    Melee,
    ShotSpeed,
    ShotPower,
    Magic,
}

impl Upgrade {
    pub(crate) const ALL: [Self; 6] =
        [Self::Speed, Self::Armour, Self::Melee, Self::ShotSpeed, Self::ShotPower, Self::Magic];

    /// What saves and rules call it.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Speed => "speed",
            Self::Armour => "armour",
            Self::Melee => "melee",
            Self::ShotSpeed => "shot-speed",
            Self::ShotPower => "shot-power",
            Self::Magic => "magic",
        }
    }
}

/// A power that wears off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Amulet {
    Invisibility,
    Invulnerability,
    Repulsion,
    Bounce,
    Pierce,
}

impl Amulet {
    pub(crate) const ALL: [Self; 5] =
        [Self::Invisibility, Self::Invulnerability, Self::Repulsion, Self::Bounce, Self::Pierce];
}

/// The kinds of monster that come in tiers and from generators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Breed {
    Ghost,
    Grunt,
    Demon,
    Lobber,
    Sorcerer,
}

impl Breed {
    pub(crate) const ALL: [Self; 5] =
        [Self::Ghost, Self::Grunt, Self::Demon, Self::Lobber, Self::Sorcerer];
}

/// The strength of a monster or generator, which is also its hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Tier {
    One,
    Two,
    Three,
}

impl Tier {
    pub(crate) const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    /// What is left after `damage`, if anything is.
    pub(crate) fn reduced(self, damage: u8) -> Option<Self> {
        Some(Self::ALL[(self as usize).checked_sub(usize::from(damage))?])
    }
}

impl Cell {
    /// Every cell value, in the order of their bytes.
    pub fn all() -> impl Iterator<Item = Self> {
        SPELLINGS.iter().map(|&(_, _, cell)| cell)
    }

    /// The cell that a `.map` stores as `byte`.
    pub fn from_byte(byte: u8) -> Option<Self> {
        SPELLINGS.iter().find(|row| row.0 == byte).map(|row| row.2)
    }

    /// The cell that the text form spells as `glyph`.
    pub fn from_glyph(glyph: char) -> Option<Self> {
        SPELLINGS.iter().find(|row| row.1 == glyph).map(|row| row.2)
    }

    /// Its byte in a `.map`.
    pub fn byte(self) -> u8 {
        spelling(self).0
    }

    /// Its character in the text form.
    pub fn glyph(self) -> char {
        spelling(self).1
    }

    /// Whether it is drawn as a wall, joins other walls and casts a shadow.
    pub const fn is_wall(self) -> bool {
        matches!(self.body(), Body::Wall)
    }

    /// Whether it stops a hero until the maze changes. Monsters and generators aren't maze.
    pub(crate) const fn is_solid(self) -> bool {
        matches!(self.body(), Body::Wall | Body::Obstacle | Body::Gap)
    }

    /// Whether it stops a hero whatever is done to the maze.
    pub(crate) const fn is_rock(self) -> bool {
        matches!(self, Self::Wall | Self::Chasm | Self::SolidProp(_))
    }

    /// Whether it stops a shot until the maze changes.
    pub(crate) const fn is_cover(self) -> bool {
        matches!(self.body(), Body::Wall | Body::Obstacle)
    }

    /// Whether it is only floor, bare or dressed.
    pub(crate) const fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::FlatProp(_))
    }

    /// Whether the first release knew it. Any other cell needs a newer version of a file.
    pub(crate) fn is_original(self) -> bool {
        ORIGINAL_GLYPHS.contains(self.glyph())
    }

    /// Whether it comes to life when play begins, and leaves floor behind.
    pub(crate) const fn is_horde(self) -> bool {
        matches!(self.body(), Body::Horde)
    }

    const fn body(self) -> Body {
        use Cell::*;
        match self {
            Wall | Breakable | Secret(_) | TrapWall(_) => Body::Wall,
            Door | Block | SolidProp(_) => Body::Obstacle,
            Chasm => Body::Gap,
            Monster(..) | Generator(..) | Death | Thief => Body::Horde,
            Floor | Start | Key | Transporter | Stun | ForceField | Exit(_) | Plate(_)
            | Marker(_) | Pickup(_) | FlatProp(_) | Boss(_) => Body::Flat,
        }
    }
}

/// How a cell takes up room.
enum Body {
    Wall,
    Obstacle,
    Gap,
    Horde,
    Flat,
}

const ORIGINAL_GLYPHS: &str =
    ".#@kD%0T:|Kt?&;!NSEW][}{IX<>^=~-*+123456789fFP$psdwnxei()/_aAbBcCgGhHjJuUvVyYlLmMoOqQrRzZ";

/// Makes the table both a list and a `match`, so that a cell with no row doesn't compile.
macro_rules! spellings {
    ($(($byte:literal, $glyph:literal, $($cell:tt)+),)+) => {
        const SPELLINGS: &[(u8, char, Cell)] = &[$(($byte, $glyph, $($cell)+)),+];

        const fn spelling(cell: Cell) -> (u8, char) {
            match cell {
                $($($cell)+ => ($byte, $glyph),)+
                Cell::Marker(Marker(0 | 10..)) => unreachable!(),
            }
        }
    };
}

spellings! {
    (0, '.', Cell::Floor),
    (1, '#', Cell::Wall),
    (2, '@', Cell::Start),
    (3, 'k', Cell::Key),
    (4, 'D', Cell::Door),
    (5, '%', Cell::Breakable),
    (6, '0', Cell::Block),
    (7, 'T', Cell::Transporter),
    (8, ':', Cell::Stun),
    (9, '|', Cell::ForceField),
    (10, '≈', Cell::Chasm),
    (12, '?', Cell::Secret(Hidden::Nothing)),
    (13, '&', Cell::Secret(Hidden::Treasure)),
    (14, ';', Cell::Secret(Hidden::Food)),
    (15, '!', Cell::Secret(Hidden::Potion)),
    (17, 'N', Cell::Exit(Direction::North)),
    (18, 'S', Cell::Exit(Direction::South)),
    (19, 'E', Cell::Exit(Direction::East)),
    (20, 'W', Cell::Exit(Direction::West)),
    (21, ']', Cell::Exit(Direction::Northeast)),
    (22, '[', Cell::Exit(Direction::Northwest)),
    (23, '}', Cell::Exit(Direction::Southeast)),
    (24, '{', Cell::Exit(Direction::Southwest)),
    (25, 'I', Cell::Exit(Direction::Enter)),
    (26, 'X', Cell::Exit(Direction::Exit)),
    (27, '<', Cell::Exit(Direction::Up)),
    (28, '>', Cell::Exit(Direction::Down)),
    (32, '^', Cell::Plate(TrapGroup::One)),
    (33, '~', Cell::Plate(TrapGroup::Two)),
    (34, '*', Cell::Plate(TrapGroup::Three)),
    (40, '=', Cell::TrapWall(TrapGroup::One)),
    (41, '-', Cell::TrapWall(TrapGroup::Two)),
    (42, '+', Cell::TrapWall(TrapGroup::Three)),
    (49, '1', Cell::Marker(Marker(1))),
    (50, '2', Cell::Marker(Marker(2))),
    (51, '3', Cell::Marker(Marker(3))),
    (52, '4', Cell::Marker(Marker(4))),
    (53, '5', Cell::Marker(Marker(5))),
    (54, '6', Cell::Marker(Marker(6))),
    (55, '7', Cell::Marker(Marker(7))),
    (56, '8', Cell::Marker(Marker(8))),
    (57, '9', Cell::Marker(Marker(9))),
    (64, 'f', Cell::Pickup(Pickup::Food)),
    (65, 'F', Cell::Pickup(Pickup::Jug)),
    (66, 'P', Cell::Pickup(Pickup::Poison)),
    (67, '$', Cell::Pickup(Pickup::Treasure)),
    (68, 'p', Cell::Pickup(Pickup::Potion)),
    (80, 's', Cell::Pickup(Pickup::Upgrade(Upgrade::Speed))),
    (81, 'd', Cell::Pickup(Pickup::Upgrade(Upgrade::Armour))),
    (82, 'w', Cell::Pickup(Pickup::Upgrade(Upgrade::Melee))),
    (83, 'n', Cell::Pickup(Pickup::Upgrade(Upgrade::ShotSpeed))),
    (84, 'x', Cell::Pickup(Pickup::Upgrade(Upgrade::ShotPower))),
    (85, 'e', Cell::Pickup(Pickup::Upgrade(Upgrade::Magic))),
    (96, 'i', Cell::Pickup(Pickup::Amulet(Amulet::Invisibility))),
    (97, '(', Cell::Pickup(Pickup::Amulet(Amulet::Invulnerability))),
    (98, ')', Cell::Pickup(Pickup::Amulet(Amulet::Repulsion))),
    (99, '/', Cell::Pickup(Pickup::Amulet(Amulet::Bounce))),
    (100, '_', Cell::Pickup(Pickup::Amulet(Amulet::Pierce))),
    (112, 'K', Cell::Death),
    (113, 't', Cell::Thief),
    (116, '♉', Cell::Boss(BossKind::Tusker)),
    (117, '☠', Cell::Boss(BossKind::Sexton)),
    (118, '♨', Cell::Boss(BossKind::Salamander)),
    (128, 'a', Cell::Monster(Breed::Ghost, Tier::One)),
    (129, 'b', Cell::Monster(Breed::Ghost, Tier::Two)),
    (130, 'c', Cell::Monster(Breed::Ghost, Tier::Three)),
    (132, 'g', Cell::Monster(Breed::Grunt, Tier::One)),
    (133, 'h', Cell::Monster(Breed::Grunt, Tier::Two)),
    (134, 'j', Cell::Monster(Breed::Grunt, Tier::Three)),
    (136, 'u', Cell::Monster(Breed::Demon, Tier::One)),
    (137, 'v', Cell::Monster(Breed::Demon, Tier::Two)),
    (138, 'y', Cell::Monster(Breed::Demon, Tier::Three)),
    (140, 'l', Cell::Monster(Breed::Lobber, Tier::One)),
    (141, 'm', Cell::Monster(Breed::Lobber, Tier::Two)),
    (142, 'o', Cell::Monster(Breed::Lobber, Tier::Three)),
    (144, 'q', Cell::Monster(Breed::Sorcerer, Tier::One)),
    (145, 'r', Cell::Monster(Breed::Sorcerer, Tier::Two)),
    (146, 'z', Cell::Monster(Breed::Sorcerer, Tier::Three)),
    (152, '⊟', Cell::SolidProp(SolidProp::Tomb)),
    (153, '†', Cell::SolidProp(SolidProp::Gravestone)),
    (154, '∥', Cell::SolidProp(SolidProp::Pillar)),
    (155, '♙', Cell::SolidProp(SolidProp::Statue)),
    (156, '∩', Cell::SolidProp(SolidProp::Bell)),
    (157, '⊞', Cell::SolidProp(SolidProp::Altar)),
    (158, '≣', Cell::SolidProp(SolidProp::Bookshelf)),
    (159, '⊓', Cell::SolidProp(SolidProp::Desk)),
    (160, '◊', Cell::SolidProp(SolidProp::Mirror)),
    (161, '♘', Cell::SolidProp(SolidProp::Armour)),
    (162, '⊕', Cell::SolidProp(SolidProp::Globe)),
    (163, '⊗', Cell::SolidProp(SolidProp::WineRack)),
    (164, '⊔', Cell::SolidProp(SolidProp::Cart)),
    (165, '●', Cell::SolidProp(SolidProp::Boulder)),
    (166, '◆', Cell::SolidProp(SolidProp::Crystals)),
    (167, '⊤', Cell::SolidProp(SolidProp::Toadstool)),
    (168, '▲', Cell::SolidProp(SolidProp::Stalagmite)),
    (169, '⊜', Cell::SolidProp(SolidProp::Logs)),
    (170, '♣', Cell::SolidProp(SolidProp::Tree)),
    (171, '♧', Cell::SolidProp(SolidProp::FruitTree)),
    (172, '⋎', Cell::SolidProp(SolidProp::DeadTree)),
    (173, '♠', Cell::SolidProp(SolidProp::Pine)),
    (174, '◉', Cell::SolidProp(SolidProp::Stump)),
    (175, '◒', Cell::SolidProp(SolidProp::Bush)),
    (176, '▤', Cell::SolidProp(SolidProp::Hay)),
    (177, '‡', Cell::SolidProp(SolidProp::Fence)),
    (178, '◍', Cell::SolidProp(SolidProp::Barrel)),
    (179, '⊠', Cell::SolidProp(SolidProp::Crate)),
    (180, '∪', Cell::SolidProp(SolidProp::Sacks)),
    (181, '⌂', Cell::SolidProp(SolidProp::Beehive)),
    (182, '⊼', Cell::SolidProp(SolidProp::Anvil)),
    (183, '◙', Cell::SolidProp(SolidProp::Furnace)),
    (184, '∆', Cell::SolidProp(SolidProp::Ingots)),
    (185, '▰', Cell::SolidProp(SolidProp::Coal)),
    (186, '⊛', Cell::SolidProp(SolidProp::Cog)),
    (187, '⊎', Cell::SolidProp(SolidProp::Cauldron)),
    (192, 'A', Cell::Generator(Breed::Ghost, Tier::One)),
    (193, 'B', Cell::Generator(Breed::Ghost, Tier::Two)),
    (194, 'C', Cell::Generator(Breed::Ghost, Tier::Three)),
    (196, 'G', Cell::Generator(Breed::Grunt, Tier::One)),
    (197, 'H', Cell::Generator(Breed::Grunt, Tier::Two)),
    (198, 'J', Cell::Generator(Breed::Grunt, Tier::Three)),
    (200, 'U', Cell::Generator(Breed::Demon, Tier::One)),
    (201, 'V', Cell::Generator(Breed::Demon, Tier::Two)),
    (202, 'Y', Cell::Generator(Breed::Demon, Tier::Three)),
    (204, 'L', Cell::Generator(Breed::Lobber, Tier::One)),
    (205, 'M', Cell::Generator(Breed::Lobber, Tier::Two)),
    (206, 'O', Cell::Generator(Breed::Lobber, Tier::Three)),
    (208, 'Q', Cell::Generator(Breed::Sorcerer, Tier::One)),
    (209, 'R', Cell::Generator(Breed::Sorcerer, Tier::Two)),
    (210, 'Z', Cell::Generator(Breed::Sorcerer, Tier::Three)),
    (224, '∝', Cell::FlatProp(FlatProp::Bones)),
    (225, '⋇', Cell::FlatProp(FlatProp::Cobweb)),
    (226, '∴', Cell::FlatProp(FlatProp::Rubble)),
    (227, '▭', Cell::FlatProp(FlatProp::Slab)),
    (228, '▱', Cell::FlatProp(FlatProp::Papers)),
    (229, '▫', Cell::FlatProp(FlatProp::Carpet)),
    (230, '⋄', Cell::FlatProp(FlatProp::Shards)),
    (231, '⌗', Cell::FlatProp(FlatProp::Grate)),
    (232, '∓', Cell::FlatProp(FlatProp::Rails)),
    (233, '∵', Cell::FlatProp(FlatProp::Pebbles)),
    (234, '∽', Cell::FlatProp(FlatProp::Puddle)),
    (235, '∷', Cell::FlatProp(FlatProp::Moss)),
    (236, '✿', Cell::FlatProp(FlatProp::Flowers)),
    (237, '″', Cell::FlatProp(FlatProp::Tufts)),
    (238, '❧', Cell::FlatProp(FlatProp::Leaves)),
    (239, '⋔', Cell::FlatProp(FlatProp::Reeds)),
    (240, '≀', Cell::FlatProp(FlatProp::Straw)),
    (241, '⋏', Cell::FlatProp(FlatProp::Crops)),
    (242, '≡', Cell::FlatProp(FlatProp::Boards)),
    (243, '◌', Cell::FlatProp(FlatProp::Flour)),
    (244, '∗', Cell::FlatProp(FlatProp::Embers)),
    (245, '◦', Cell::FlatProp(FlatProp::Soot)),
    (246, '∞', Cell::FlatProp(FlatProp::Chains)),
    (247, '⌁', Cell::FlatProp(FlatProp::Fissure)),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_cells_share_a_byte_or_a_character() {
        for cell in Cell::all() {
            assert_eq!(Cell::from_byte(cell.byte()), Some(cell));
            assert_eq!(Cell::from_glyph(cell.glyph()), Some(cell));
        }
    }

    #[test]
    fn every_monster_and_generator_can_be_spelled() {
        let horde =
            Cell::all().filter(|cell| matches!(cell, Cell::Monster(..) | Cell::Generator(..)));
        assert_eq!(horde.count(), Breed::ALL.len() * Tier::ALL.len() * 2);
    }
}
