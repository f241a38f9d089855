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
    pub label: Phrase, pub help: Phrase,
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
                Key::Minus => "-", Key::Delete => tr!("key|Delete"), Key::Enter => tr!("key|Enter"), Key::Home => tr!("key|Home"),
Key::PageUp => tr!("key|PageUp"), Key::PageDown => tr!("key|PageDown"), Key::ArrowUp => tr!("key|Up"), Key::ArrowDown => tr!("key|Down"),
Key::ArrowLeft => tr!("key|Left"), Key::ArrowRight => tr!("key|Right"),
                key if key.symbol_or_name().is_ascii() => key.symbol_or_name(),
                key => key.name(),
            };
            let names = egui::ModifierNames { shift: tr!("key|Shift"), ..egui::ModifierNames::NAMES };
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
    action: Action, label: Phrase,
    keys: &'static [KeyboardShortcut],
    glyph: Option<Glyph>,
    help: Phrase, ) -> Row {
    Row { action, label, help, keys, glyph }
}

#[rustfmt::skip]
pub const MENUS: &[Menu] = {
    use {Action as A, Direction as D, Glyph as G, Key as K};
    &[
    Menu { name: "File", groups: &[
        &[row(A::NewMap, "New map", &[ctrl(K::N)], Some(G::Map), "Start a level that stands by itself."),
          row(A::NewAdventure, "New adventure", &[ctrl_shift(K::N)], Some(G::Graph), "Start a graph of locations, any of which can be a dungeon."),
          row(A::Open, "Open…", &[ctrl(K::O)], Some(G::Folder), "Browse maps and adventures.")],
        &[row(A::Save, "Save", &[ctrl(K::S)], Some(G::Save), "Write the files that have changed."),
          row(A::SaveAs, "Save as…", &[ctrl_shift(K::S)], None, "Write a copy, and carry on in it.")],
        &[row(A::Import, "Import a map…", &[], None, "Replace this map with one from Tiled, a .txt drawing or another .map."),
          row(A::Export("tmx"), "Export to Tiled…", &[], None, "Write this map as TMX, with its tileset beside it."),
          row(A::Export("png"), "Export a picture…", &[], None, "Write this map as a PNG."),
          row(A::Export("txt"), "Export as text…", &[], None, "Write this map with a character for each cell."),
          row(A::Export("dot"), "Export the graph…", &[], None, "Write the adventure's graph for Graphviz.")],
        &[row(A::Leave, "Back to the game", &[ctrl(K::W)], None, "Leave the editor, for the game or the title screen."),
          row(A::Quit, "Quit", &[ctrl(K::Q)], None, "Close the program.")],
    ]},
    Menu { name: "menu|Edit", groups: &[
        &[row(A::Undo, "Undo", &[ctrl(K::Z)], Some(G::Undo), "Take back the last change."),
          row(A::Redo, "Redo", &[ctrl(K::Y), ctrl_shift(K::Z)], Some(G::Redo), "Make the change again."),
          row(A::History, "History…", &[ctrl(K::H)], None, "Jump to any earlier or later step.")],
        &[row(A::Cut, "Cut", &[ctrl(K::X)], None, "Copy the selected cells as text, and clear them."),
          row(A::Copy, "Copy", &[ctrl(K::C)], None, "Copy the selected cells, or else the whole map, as text."),
          row(A::Paste, "Paste", &[ctrl(K::V)], None, "Hold the copied cells. A click sets them down, and Shift+click keeps them in hand."),
          row(A::Duplicate, "Duplicate", &[ctrl(K::D)], None, "Make a copy of what is selected."),
          row(A::Delete, "Delete", &[bare(K::Delete), bare(K::Backspace)], Some(G::Bin), "Remove what is selected.")],
        &[row(A::SelectAll, "Select all", &[ctrl(K::A)], None, "Select every cell, or every card."),
          row(A::Deselect, "Select nothing", &[bare(K::Escape)], None, "Drop the selection, the stroke or what is being pasted.")],
        &[row(A::Turn(Turn::FlipAcross), "Flip left to right", &[bare(K::X)], None, "Mirror the selection, or what is being pasted."),
          row(A::Turn(Turn::FlipDown), "Flip top to bottom", &[bare(K::Y)], None, "Mirror the selection, or what is being pasted."),
          row(A::Turn(Turn::Clockwise), "Rotate clockwise", &[bare(K::Z)], None, "Give the selection a quarter turn."),
          row(A::Turn(Turn::Anticlockwise), "Rotate anticlockwise", &[shift(K::Z)], None, "Give the selection a quarter turn.")],
        &[row(A::Nudge(D::North), "Move up", &[bare(K::ArrowUp)], None, "Move the selection one step."),
          row(A::Nudge(D::South), "Move down", &[bare(K::ArrowDown)], None, "Move the selection one step."),
          row(A::Nudge(D::West), "Move left", &[bare(K::ArrowLeft)], None, "Move the selection one step."),
          row(A::Nudge(D::East), "Move right", &[bare(K::ArrowRight)], None, "Move the selection one step.")],
    ]},
    Menu { name: "Map", groups: &[
        &[row(A::Tool(Tool::Brush), "Brush", &[bare(K::B)], Some(G::Brush), "Paint freehand. Shift draws a line, Alt picks and the right button erases."),
          row(A::Tool(Tool::Eraser), "Eraser", &[bare(K::E)], Some(G::Eraser), "Leave bare floor."),
          row(A::Tool(Tool::Line), "Line", &[bare(K::L)], Some(G::Line), "Drag a line whose cells join side to side."),
          row(A::Tool(Tool::Rectangle), "Rectangle", &[bare(K::R)], Some(G::Rectangle), "Drag from corner to corner."),
          row(A::Tool(Tool::Ellipse), "Ellipse", &[bare(K::C)], Some(G::Ellipse), "Drag the box that it fits in."),
          row(A::Tool(Tool::Room), "Room", &[bare(K::O)], Some(G::Room), "Drag a rim of wall about bare floor."),
          row(A::Tool(Tool::Fill), "Fill", &[bare(K::F)], Some(G::Bucket), "Cover the like cells that are joined to the one you click."),
          row(A::Tool(Tool::Replace), "Replace", &[shift(K::F)], Some(G::Swap), "Cover every cell like the one you click."),
          row(A::Tool(Tool::Picker), "Picker", &[bare(K::I)], Some(G::Dropper), "Take a cell from the map into your hand."),
          row(A::Tool(Tool::Select), "Select", &[bare(K::S), bare(K::M)], Some(G::Marquee), "Drag a box; Shift adds to it. Drag the selection to move it, with Ctrl to copy."),
          row(A::Tool(Tool::Wand), "Magic wand", &[bare(K::W)], Some(G::Wand), "Select the like cells that are joined to the one you click.")],
        &[row(A::Symmetry(Symmetry::LeftRight), "Mirror left and right", &[bare(K::Num1)], Some(G::MirrorAcross), "Paint both halves at once."),
          row(A::Symmetry(Symmetry::TopBottom), "Mirror top and bottom", &[bare(K::Num2)], Some(G::MirrorDown), "Paint both halves at once."),
          row(A::Symmetry(Symmetry::FourWay), "Mirror four ways", &[bare(K::Num3)], Some(G::MirrorBoth), "Paint all four quarters at once."),
          row(A::Hollow, "Hollow shapes", &[bare(K::H)], Some(G::Hollow), "Draw only the rim of a rectangle or an ellipse.")],
        &[row(A::Wider, "Wider brush", &[bare(K::CloseBracket)], None, "Widen the brush, the eraser and the line."),
          row(A::Narrower, "Narrower brush", &[bare(K::OpenBracket)], None, "Narrow the brush, the eraser and the line.")],
        &[row(A::Generate, "Generate a level", &[ctrl(K::G)], Some(G::Die), "Replace this map with a new one that the solver has passed."),
          row(A::AddExitCells, "Add missing exit cells", &[], None, "Give a cell to each of this location's exits that has none.")],
    ]},
    Menu { name: "Graph", groups: &[
        &[row(A::ShowGraph, "Show the graph", &[bare(K::F3)], Some(G::Graph), "Go back to the whole adventure."),
          row(A::OpenMap, "Open its map", &[bare(K::Enter)], Some(G::Map), "Edit the selected location's dungeon, making one if need be.")],
        &[row(A::AddLocation, "New location", &[alt(K::N)], Some(G::Plus), "Add a scene, which a map can turn into a dungeon."),
          row(A::AddEnding(EndingKind::Death), "New death", &[alt(K::D)], Some(G::Skull), "Add a screen on which the party loses."),
          row(A::AddEnding(EndingKind::End), "New ending", &[alt(K::E)], Some(G::Star), "Add a screen on which the party wins."),
          row(A::AddItem(ItemKind::Item), "New item", &[alt(K::I)], Some(G::Key), "Add a thing to carry, lying in the selected location."),
          row(A::AddItem(ItemKind::Scenery), "New scenery", &[alt(K::S)], Some(G::Sign), "Add a thing that stays put: a sign, a lever, a door."),
          row(A::AddItem(ItemKind::Person), "New person", &[alt(K::P)], Some(G::Person), "Add somebody to talk to, in the selected location."),
          row(A::ShowRules, "All rules", &[alt(K::R)], Some(G::Bolt), "List and search every rule, flag and counter.")],
        &[row(A::Grow(D::North), "New location to the north", &[ctrl(K::ArrowUp)], None, "Make and link one, or go to the one that is there."),
          row(A::Grow(D::South), "New location to the south", &[ctrl(K::ArrowDown)], None, "Make and link one, or go to the one that is there."),
          row(A::Grow(D::West), "New location to the west", &[ctrl(K::ArrowLeft)], None, "Make and link one, or go to the one that is there."),
          row(A::Grow(D::East), "New location to the east", &[ctrl(K::ArrowRight)], None, "Make and link one, or go to the one that is there."),
          row(A::Grow(D::Up), "New location above", &[ctrl(K::PageUp)], None, "Make and link one, or go to the one that is there."),
          row(A::Grow(D::Down), "New location below", &[ctrl(K::PageDown)], None, "Make and link one, or go to the one that is there.")],
        &[row(A::Rename, "Rename", &[bare(K::F2)], None, "Type a new name for the selected card."),
          row(A::MakeStart, "Start here", &[], Some(G::Flag), "Make the adventure begin at the selected location."),
          row(A::Arrange, "Arrange by compass", &[], Some(G::Compass), "Forget where cards were dragged, and lay them all out again."),
          row(A::Find, "Find", &[ctrl(K::F)], Some(G::Search), "Search names, ids and descriptions.")],
    ]},
    Menu { name: "View", groups: &[
        &[row(A::Overlay(Overlay::Route), "Route", &[bare(K::P)], None, "Show the solver's way out, and dim the floor that can't be reached."),
          row(A::Overlay(Overlay::Grid), "Grid", &[bare(K::G)], None, "Rule the map into cells."),
          row(A::Overlay(Overlay::Exits), "Exit names", &[], None, "Say where each exit cell leads, and what lies on each marker."),
          row(A::Overlay(Overlay::Traps), "Trap links", &[bare(K::T)], None, "Join each plate to the walls that it opens."),
          row(A::Overlay(Overlay::Transporters), "Transporter links", &[shift(K::T)], None, "Show where each transporter lands the party."),
          row(A::Overlay(Overlay::Camera), "Camera", &[bare(K::V)], None, "Frame what a player at the pointer would see."),
          row(A::Overlay(Overlay::Bytes), "Raw bytes", &[], None, "Write each cell's byte on it, in hexadecimal."),
          row(A::Overlay(Overlay::Variants), "Variant numbers", &[], None, "Write each cell's wall or floor variant on it."),
          row(A::Overlay(Overlay::Heat), "Heat map", &[], None, "Show where the bot was hurt in its last test.")],
        &[row(A::ZoomIn, "Zoom in", &[bare(K::Plus), bare(K::Equals), shift(K::Equals)], None, "The wheel zooms at the pointer."),
          row(A::ZoomOut, "Zoom out", &[bare(K::Minus)], None, "The wheel zooms at the pointer."),
          row(A::Fit, "Fit to the window", &[bare(K::Home), ctrl(K::Num0)], Some(G::Fit), "Show the whole map or graph.")],
        &[row(A::LargerPanels, "Larger panels", &[ctrl(K::Plus), ctrl(K::Equals)], None, "Scale the whole editor up, for a dense screen."),
          row(A::SmallerPanels, "Smaller panels", &[ctrl(K::Minus)], None, "Scale the whole editor down.")],
    ]},
    Menu { name: "menu|Test", groups: &[
        &[row(A::Play, "Playtest", &[bare(K::F5)], Some(G::Play), "Play this map or the selected location, saved or not, with what a player would have there. F5 comes back."),
          row(A::PlayWith, "Playtest with…", &[ctrl_shift(K::F5)], Some(G::Key), "Choose the things and flags that a playtest of this location starts with."),
          row(A::PlayFromPointer, "Playtest from the pointer", &[shift(K::F5)], None, "Start on the cell under the pointer."),
          row(A::PlayFromStart, "Playtest from the beginning", &[ctrl(K::F5)], None, "Play the whole adventure.")],
        &[row(A::Hero(Class::Warrior), "As the warrior", &[], None, "Choose the hero for playtests."),
          row(A::Hero(Class::Valkyrie), "As the valkyrie", &[], None, "Choose the hero for playtests."),
          row(A::Hero(Class::Wizard), "As the wizard", &[], None, "Choose the hero for playtests."),
          row(A::Hero(Class::Elf), "As the elf", &[], None, "Choose the hero for playtests.")],
        &[row(A::Trial, "Let the bot play", &[bare(K::F6)], Some(G::Robot), "Have bots of four skills play this map, and say how hard it is.")],
        &[row(A::Walkthrough, "Walkthrough", &[bare(K::F7)], Some(G::Compass), "Show or hide the way through the whole adventure, step by step."),
          row(A::WalkBy(1), "Next step", &[bare(K::PageDown)], None, "Show the walkthrough's next step on the graph."),
          row(A::WalkBy(-1), "Previous step", &[bare(K::PageUp)], None, "Show the step before on the graph."),
          row(A::PlaySteps, "Play the steps", &[shift(K::F7)], None, "Go through the walkthrough on the graph, or pause."),
          row(A::Playthrough, "Let the bot play it all", &[ctrl(K::F6)], Some(G::Robot), "Have the bot play the whole adventure, with the chosen hero, on one life.")],
    ]},
    Menu { name: "Help", groups: &[
        &[row(A::Commands, "All commands…", &[ctrl(K::P), ctrl(K::K), ctrl_shift(K::P)], Some(G::Search), "Find any command by typing part of its name."),
          row(A::Help, "Keys and mouse…", &[bare(K::F1)], None, "Every shortcut on one sheet.")],
    ]},
]};
