//! The one table of everything that the editor can be told to do. Menus, toolbars, shortcuts,
//! tooltips, the help sheet and the command palette are all made from it.

use egui::{Key, KeyboardShortcut, Modifiers};

use super::map::Overlay;
use super::widgets::Glyph;
use crate::document::{Symmetry, Tool, Turn};
use crate::dungeon::Class;
use crate::model::speech::Phrase;
use crate::model::{Direction, EndingKind, ItemKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NewMap,
    NewAdventure,
    Open,
    Save,
    SaveAs,
    Share,
    Import,
    /// Writes a file with this extension.
    Export(&'static str),
    Leave,
    Quit,
    Undo,
    Redo,
    History,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Deselect,
    Turn(Turn),
    Nudge(Direction),
    Tool(Tool),
    Symmetry(Symmetry),
    Hollow,
    Wider,
    Narrower,
    Generate,
    AddExitCells,
    Overlay(Overlay),
    ZoomIn,
    ZoomOut,
    Fit,
    LargerPanels,
    SmallerPanels,
    ShowGraph,
    OpenMap,
    Grow(Direction),
    AddLocation,
    AddEnding(EndingKind),
    AddItem(ItemKind),
    ShowRules,
    Rename,
    MakeStart,
    Arrange,
    Find,
    Play,
    PlayFromPointer,
    PlayFromStart,
    Hero(Class),
    Trial,
    PlayWith,
    Walkthrough,
    /// Moves this many steps along the walkthrough.
    WalkBy(isize),
    PlaySteps,
    Playthrough,
    Commands,
    Help,
}

pub struct Row {
    pub action: Action,
    pub label: Phrase,
    pub help: Phrase,
    /// The first is the one that is shown.
    pub keys: &'static [KeyboardShortcut],
    pub glyph: Option<Glyph>,
}

pub struct Menu {
    pub name: Phrase,
    pub groups: &'static [&'static [Row]],
}

impl Action {
    pub fn row(self) -> &'static Row {
        rows().find(|row| row.action == self).expect("every action that is shown has a row")
    }

    /// Whether its keys still work while a text field has the keyboard.
    pub const fn works_while_typing(self) -> bool {
        use Action::*;
        matches!(
            self,
            NewMap
                | NewAdventure
                | Open
                | Save
                | SaveAs
                | Quit
                | Undo
                | Redo
                | Find
                | Play
                | PlayFromStart
                | Walkthrough
                | ShowGraph
                | Commands
                | Help
                | LargerPanels
                | SmallerPanels
        )
    }
}

impl Row {
    /// Its shortcut as the author would say it, or nothing.
    pub fn shortcut(&self) -> String {
        self.keys.first().map_or_else(String::new, |keys| {
            let name = match keys.logical_key {
                Key::Minus => "-",
                Key::Delete => tr!("key|Delete"),
                Key::Enter => tr!("key|Enter"),
                Key::Home => tr!("key|Home"),
                Key::PageUp => tr!("key|PageUp"),
                Key::PageDown => tr!("key|PageDown"),
                Key::ArrowUp => tr!("key|Up"),
                Key::ArrowDown => tr!("key|Down"),
                Key::ArrowLeft => tr!("key|Left"),
                Key::ArrowRight => tr!("key|Right"),
                key if key.symbol_or_name().is_ascii() => key.symbol_or_name(),
                key => key.name(),
            };
            let names =
                egui::ModifierNames { shift: tr!("key|Shift"), ..egui::ModifierNames::NAMES };
            let held = names.format(&keys.modifiers, false);
            if held.is_empty() { name.to_owned() } else { format!("{held}+{name}") }
        })
    }
}

pub fn rows() -> impl Iterator<Item = &'static Row> {
    MENUS.iter().flat_map(Menu::rows)
}

impl Menu {
    pub fn rows(&self) -> impl Iterator<Item = &'static Row> + use<> {
        self.groups.iter().copied().flatten()
    }
}

const fn bare(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn alt(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::ALT, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn row(
    action: Action,
    label: Phrase,
    keys: &'static [KeyboardShortcut],
    glyph: Option<Glyph>,
    help: Phrase,
) -> Row {
    Row { action, label, help, keys, glyph }
}

#[rustfmt::skip]
pub const MENUS: &[Menu] = {
    use {Action as A, Direction as D, Glyph as G, Key as K};
    &[
    Menu { name: phrase!("File"), groups: &[
        &[row(A::NewMap, phrase!("New map"), &[ctrl(K::N)], Some(G::Map), phrase!("Start a level that stands by itself.")),
          row(A::NewAdventure, phrase!("New adventure"), &[ctrl_shift(K::N)], Some(G::Graph), phrase!("Start a graph of locations, any of which can be a dungeon.")),
          row(A::Open, phrase!("Open…"), &[ctrl(K::O)], Some(G::Folder), phrase!("Browse maps and adventures."))],
        &[row(A::Save, phrase!("Save"), &[ctrl(K::S)], Some(G::Save), phrase!("Write the files that have changed.")),
          row(A::SaveAs, phrase!("Save as…"), &[ctrl_shift(K::S)], None, phrase!("Write a copy, and carry on in it.")),
          row(A::Share, phrase!("Share…"), &[], None, phrase!("Write one file to send to a friend, with all its maps and pictures."))],
        &[row(A::Import, phrase!("Import a map…"), &[], None, phrase!("Replace this map with one from Tiled, a .txt drawing or another .map.")),
          row(A::Export("tmx"), phrase!("Export to Tiled…"), &[], None, phrase!("Write this map as TMX, with its tileset beside it.")),
          row(A::Export("png"), phrase!("Export a picture…"), &[], None, phrase!("Write this map as a PNG.")),
          row(A::Export("txt"), phrase!("Export as text…"), &[], None, phrase!("Write this map with a character for each cell.")),
          row(A::Export("dot"), phrase!("Export the graph…"), &[], None, phrase!("Write the adventure's graph for Graphviz."))],
        &[row(A::Leave, phrase!("Back to the game"), &[ctrl(K::W)], None, phrase!("Leave the editor, for the game or the title screen.")),
          row(A::Quit, phrase!("Quit"), &[ctrl(K::Q)], None, phrase!("Close the program."))],
    ]},
    Menu { name: phrase!("menu|Edit"), groups: &[
        &[row(A::Undo, phrase!("Undo"), &[ctrl(K::Z)], Some(G::Undo), phrase!("Take back the last change.")),
          row(A::Redo, phrase!("Redo"), &[ctrl(K::Y), ctrl_shift(K::Z)], Some(G::Redo), phrase!("Make the change again.")),
          row(A::History, phrase!("History…"), &[ctrl(K::H)], None, phrase!("Jump to any earlier or later step."))],
        &[row(A::Cut, phrase!("Cut"), &[ctrl(K::X)], None, phrase!("Copy the selected cells as text, and clear them.")),
          row(A::Copy, phrase!("Copy"), &[ctrl(K::C)], None, phrase!("Copy the selected cells, or else the whole map, as text.")),
          row(A::Paste, phrase!("Paste"), &[ctrl(K::V)], None, phrase!("Hold the copied cells. A click sets them down, and Shift+click keeps them in hand.")),
          row(A::Duplicate, phrase!("Duplicate"), &[ctrl(K::D)], None, phrase!("Make a copy of what is selected.")),
          row(A::Delete, phrase!("Delete"), &[bare(K::Delete), bare(K::Backspace)], Some(G::Bin), phrase!("Remove what is selected."))],
        &[row(A::SelectAll, phrase!("Select all"), &[ctrl(K::A)], None, phrase!("Select every cell, or every card.")),
          row(A::Deselect, phrase!("Select nothing"), &[bare(K::Escape)], None, phrase!("Drop the selection, the stroke or what is being pasted."))],
        &[row(A::Turn(Turn::FlipAcross), phrase!("Flip left to right"), &[bare(K::X)], None, phrase!("Mirror the selection, or what is being pasted.")),
          row(A::Turn(Turn::FlipDown), phrase!("Flip top to bottom"), &[bare(K::Y)], None, phrase!("Mirror the selection, or what is being pasted.")),
          row(A::Turn(Turn::Clockwise), phrase!("Rotate clockwise"), &[bare(K::Z)], None, phrase!("Give the selection a quarter turn.")),
          row(A::Turn(Turn::Anticlockwise), phrase!("Rotate anticlockwise"), &[shift(K::Z)], None, phrase!("Give the selection a quarter turn."))],
        &[row(A::Nudge(D::North), phrase!("Move up"), &[bare(K::ArrowUp)], None, phrase!("Move the selection one step.")),
          row(A::Nudge(D::South), phrase!("Move down"), &[bare(K::ArrowDown)], None, phrase!("Move the selection one step.")),
          row(A::Nudge(D::West), phrase!("Move left"), &[bare(K::ArrowLeft)], None, phrase!("Move the selection one step.")),
          row(A::Nudge(D::East), phrase!("Move right"), &[bare(K::ArrowRight)], None, phrase!("Move the selection one step."))],
    ]},
    Menu { name: phrase!("Map"), groups: &[
        &[row(A::Tool(Tool::Brush), phrase!("Brush"), &[bare(K::B)], Some(G::Brush), phrase!("Paint freehand. Shift draws a line, Alt picks and the right button erases.")),
          row(A::Tool(Tool::Eraser), phrase!("Eraser"), &[bare(K::E)], Some(G::Eraser), phrase!("Leave bare floor.")),
          row(A::Tool(Tool::Line), phrase!("Line"), &[bare(K::L)], Some(G::Line), phrase!("Drag a line whose cells join side to side.")),
          row(A::Tool(Tool::Rectangle), phrase!("Rectangle"), &[bare(K::R)], Some(G::Rectangle), phrase!("Drag from corner to corner.")),
          row(A::Tool(Tool::Ellipse), phrase!("Ellipse"), &[bare(K::C)], Some(G::Ellipse), phrase!("Drag the box that it fits in.")),
          row(A::Tool(Tool::Room), phrase!("Room"), &[bare(K::O)], Some(G::Room), phrase!("Drag a rim of wall about bare floor.")),
          row(A::Tool(Tool::Fill), phrase!("Fill"), &[bare(K::F)], Some(G::Bucket), phrase!("Cover the like cells that are joined to the one you click.")),
          row(A::Tool(Tool::Replace), phrase!("Replace"), &[shift(K::F)], Some(G::Swap), phrase!("Cover every cell like the one you click.")),
          row(A::Tool(Tool::Picker), phrase!("Picker"), &[bare(K::I)], Some(G::Dropper), phrase!("Take a cell from the map into your hand.")),
          row(A::Tool(Tool::Select), phrase!("Select"), &[bare(K::S), bare(K::M)], Some(G::Marquee), phrase!("Drag a box; Shift adds to it. Drag the selection to move it, with Ctrl to copy.")),
          row(A::Tool(Tool::Wand), phrase!("Magic wand"), &[bare(K::W)], Some(G::Wand), phrase!("Select the like cells that are joined to the one you click."))],
        &[row(A::Symmetry(Symmetry::LeftRight), phrase!("Mirror left and right"), &[bare(K::Num1)], Some(G::MirrorAcross), phrase!("Paint both halves at once.")),
          row(A::Symmetry(Symmetry::TopBottom), phrase!("Mirror top and bottom"), &[bare(K::Num2)], Some(G::MirrorDown), phrase!("Paint both halves at once.")),
          row(A::Symmetry(Symmetry::FourWay), phrase!("Mirror four ways"), &[bare(K::Num3)], Some(G::MirrorBoth), phrase!("Paint all four quarters at once.")),
          row(A::Hollow, phrase!("Hollow shapes"), &[bare(K::H)], Some(G::Hollow), phrase!("Draw only the rim of a rectangle or an ellipse."))],
        &[row(A::Wider, phrase!("Wider brush"), &[bare(K::CloseBracket)], None, phrase!("Widen the brush, the eraser and the line.")),
          row(A::Narrower, phrase!("Narrower brush"), &[bare(K::OpenBracket)], None, phrase!("Narrow the brush, the eraser and the line."))],
        &[row(A::Generate, phrase!("Generate a level"), &[ctrl(K::G)], Some(G::Die), phrase!("Replace this map with a new one that the solver has passed.")),
          row(A::AddExitCells, phrase!("Add missing exit cells"), &[], None, phrase!("Give a cell to each of this location's exits that has none."))],
    ]},
    Menu { name: phrase!("Graph"), groups: &[
        &[row(A::ShowGraph, phrase!("Show the graph"), &[bare(K::F3)], Some(G::Graph), phrase!("Go back to the whole adventure.")),
          row(A::OpenMap, phrase!("Open its map"), &[bare(K::Enter)], Some(G::Map), phrase!("Edit the selected location's dungeon, making one if need be."))],
        &[row(A::AddLocation, phrase!("New location"), &[alt(K::N)], Some(G::Plus), phrase!("Add a scene, which a map can turn into a dungeon.")),
          row(A::AddEnding(EndingKind::Death), phrase!("New death"), &[alt(K::D)], Some(G::Skull), phrase!("Add a screen on which the party loses.")),
          row(A::AddEnding(EndingKind::End), phrase!("New ending"), &[alt(K::E)], Some(G::Star), phrase!("Add a screen on which the party wins.")),
          row(A::AddItem(ItemKind::Item), phrase!("New item"), &[alt(K::I)], Some(G::Key), phrase!("Add a thing to carry, lying in the selected location.")),
          row(A::AddItem(ItemKind::Scenery), phrase!("New scenery"), &[alt(K::S)], Some(G::Sign), phrase!("Add a thing that stays put: a sign, a lever, a door.")),
          row(A::AddItem(ItemKind::Person), phrase!("New person"), &[alt(K::P)], Some(G::Person), phrase!("Add somebody to talk to, in the selected location.")),
          row(A::ShowRules, phrase!("All rules"), &[alt(K::R)], Some(G::Bolt), phrase!("List and search every rule, flag and counter."))],
        &[row(A::Grow(D::North), phrase!("New location to the north"), &[ctrl(K::ArrowUp)], None, phrase!("Make and link one, or go to the one that is there.")),
          row(A::Grow(D::South), phrase!("New location to the south"), &[ctrl(K::ArrowDown)], None, phrase!("Make and link one, or go to the one that is there.")),
          row(A::Grow(D::West), phrase!("New location to the west"), &[ctrl(K::ArrowLeft)], None, phrase!("Make and link one, or go to the one that is there.")),
          row(A::Grow(D::East), phrase!("New location to the east"), &[ctrl(K::ArrowRight)], None, phrase!("Make and link one, or go to the one that is there.")),
          row(A::Grow(D::Up), phrase!("New location above"), &[ctrl(K::PageUp)], None, phrase!("Make and link one, or go to the one that is there.")),
          row(A::Grow(D::Down), phrase!("New location below"), &[ctrl(K::PageDown)], None, phrase!("Make and link one, or go to the one that is there."))],
        &[row(A::Rename, phrase!("Rename"), &[bare(K::F2)], None, phrase!("Type a new name for the selected card.")),
          row(A::MakeStart, phrase!("Start here"), &[], Some(G::Flag), phrase!("Make the adventure begin at the selected location.")),
          row(A::Arrange, phrase!("Arrange by compass"), &[], Some(G::Compass), phrase!("Forget where cards were dragged, and lay them all out again.")),
          row(A::Find, phrase!("Find"), &[ctrl(K::F)], Some(G::Search), phrase!("Search names, ids and descriptions."))],
    ]},
    Menu { name: phrase!("View"), groups: &[
        &[row(A::Overlay(Overlay::Route), phrase!("Route"), &[bare(K::P)], None, phrase!("Show the solver's way out, and dim the floor that can't be reached.")),
          row(A::Overlay(Overlay::Grid), phrase!("Grid"), &[bare(K::G)], None, phrase!("Rule the map into cells.")),
          row(A::Overlay(Overlay::Exits), phrase!("Exit names"), &[], None, phrase!("Say where each exit cell leads, and what lies on each marker.")),
          row(A::Overlay(Overlay::Traps), phrase!("Trap links"), &[bare(K::T)], None, phrase!("Join each plate to the walls that it opens.")),
          row(A::Overlay(Overlay::Transporters), phrase!("Transporter links"), &[shift(K::T)], None, phrase!("Show where each transporter lands the party.")),
          row(A::Overlay(Overlay::Camera), phrase!("Camera"), &[bare(K::V)], None, phrase!("Frame what a player at the pointer would see.")),
          row(A::Overlay(Overlay::Bytes), phrase!("Raw bytes"), &[], None, phrase!("Write each cell's byte on it, in hexadecimal.")),
          row(A::Overlay(Overlay::Variants), phrase!("Variant numbers"), &[], None, phrase!("Write each cell's wall or floor variant on it.")),
          row(A::Overlay(Overlay::Heat), phrase!("Heat map"), &[], None, phrase!("Show where the bot was hurt in its last test."))],
        &[row(A::ZoomIn, phrase!("Zoom in"), &[bare(K::Plus), bare(K::Equals), shift(K::Equals)], None, phrase!("The wheel zooms at the pointer.")),
          row(A::ZoomOut, phrase!("Zoom out"), &[bare(K::Minus)], None, phrase!("The wheel zooms at the pointer.")),
          row(A::Fit, phrase!("Fit to the window"), &[bare(K::Home), ctrl(K::Num0)], Some(G::Fit), phrase!("Show the whole map or graph."))],
        &[row(A::LargerPanels, phrase!("Larger panels"), &[ctrl(K::Plus), ctrl(K::Equals)], None, phrase!("Scale the whole editor up, for a dense screen.")),
          row(A::SmallerPanels, phrase!("Smaller panels"), &[ctrl(K::Minus)], None, phrase!("Scale the whole editor down."))],
    ]},
    Menu { name: phrase!("menu|Test"), groups: &[
        &[row(A::Play, phrase!("Playtest"), &[bare(K::F5)], Some(G::Play), phrase!("Play this map or the selected location, saved or not, with what a player would have there. F5 comes back.")),
          row(A::PlayWith, phrase!("Playtest with…"), &[ctrl_shift(K::F5)], Some(G::Key), phrase!("Choose the things and flags that a playtest of this location starts with.")),
          row(A::PlayFromPointer, phrase!("Playtest from the pointer"), &[shift(K::F5)], None, phrase!("Start on the cell under the pointer.")),
          row(A::PlayFromStart, phrase!("Playtest from the beginning"), &[ctrl(K::F5)], None, phrase!("Play the whole adventure."))],
        &[row(A::Hero(Class::Warrior), phrase!("As the warrior"), &[], None, phrase!("Choose the hero for playtests.")),
          row(A::Hero(Class::Valkyrie), phrase!("As the valkyrie"), &[], None, phrase!("Choose the hero for playtests.")),
          row(A::Hero(Class::Wizard), phrase!("As the wizard"), &[], None, phrase!("Choose the hero for playtests.")),
          row(A::Hero(Class::Elf), phrase!("As the elf"), &[], None, phrase!("Choose the hero for playtests."))],
        &[row(A::Trial, phrase!("Let the bot play"), &[bare(K::F6)], Some(G::Robot), phrase!("Have bots of four skills play this map, and say how hard it is."))],
        &[row(A::Walkthrough, phrase!("Walkthrough"), &[bare(K::F7)], Some(G::Compass), phrase!("Show or hide the way through the whole adventure, step by step.")),
          row(A::WalkBy(1), phrase!("Next step"), &[bare(K::PageDown)], None, phrase!("Show the walkthrough's next step on the graph.")),
          row(A::WalkBy(-1), phrase!("Previous step"), &[bare(K::PageUp)], None, phrase!("Show the step before on the graph.")),
          row(A::PlaySteps, phrase!("Play the steps"), &[shift(K::F7)], None, phrase!("Go through the walkthrough on the graph, or pause.")),
          row(A::Playthrough, phrase!("Let the bot play it all"), &[ctrl(K::F6)], Some(G::Robot), phrase!("Have the bot play the whole adventure, with the chosen hero, on one life."))],
    ]},
    Menu { name: phrase!("Help"), groups: &[
        &[row(A::Commands, phrase!("All commands…"), &[ctrl(K::P), ctrl(K::K), ctrl_shift(K::P)], Some(G::Search), phrase!("Find any command by typing part of its name.")),
          row(A::Help, phrase!("Keys and mouse…"), &[bare(K::F1)], None, phrase!("Every shortcut on one sheet."))],
    ]},
]};
