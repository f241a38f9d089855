//! What can be drawn over a map to explain it.

use std::collections::BTreeSet;

use egui::{Align2, Color32, FontId, Mesh, Painter, Rect, Shape, Stroke, StrokeKind, vec2};
use serde::{Deserialize, Serialize};

use super::MapWorkspace;
use super::view::MapView;
use crate::document::{Node, Point, Symmetry};
use crate::dungeon::stats::VIEW;
use crate::dungeon::{CELL, Maze};
use crate::editor::graph::CardKind;
use crate::editor::panel::PanelContext;
use crate::editor::proof::LiveSolver;
use crate::editor::widgets::{self, colour};
use crate::model::{
    Cell, CellSet, Grid, Location, Map, Pos, SIZE, Side, Tile, TileLayer, TrapGroup,
};
use crate::view::sprite::Sprite;

/// In the order that they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Grid,
    Heat,
    Route,
    Traps,
    Transporters,
    Bytes,
    Variants,
    Exits,
    Camera,
}

impl Overlay {
    /// A cell has room for one number, so bytes and variants turn each other off.
    pub fn toggle_in(self, shown: &mut BTreeSet<Self>) {
        let is_number = |overlay: &Self| matches!(overlay, Self::Bytes | Self::Variants);
        if !shown.remove(&self) {
            shown.retain(|other| !(is_number(&self) && is_number(other)));
            shown.insert(self);
        }
    }
}

impl MapWorkspace {
    pub(super) fn paint_overlays(
        &self,
        painter: &Painter,
        map: &Map,
        tiles: &TileLayer,
        cx: &mut PanelContext,
    ) {
        let view = &self.view;
        for overlay in &cx.preferences.overlays {
            match overlay {
                Overlay::Grid => grid(painter, view),
                Overlay::Heat => {
                    self.trials.damage().into_iter().for_each(|it| heat(painter, view, it))
                }
                Overlay::Route => proof(painter, view, map, &self.solver),
                Overlay::Traps => traps(painter, view, map),
                Overlay::Transporters => transporters(painter, view, map),
                Overlay::Bytes => numbers(painter, view, |pos| {
                    (
                        format!("{:02x}", map[pos].byte()),
                        if map[pos].is_floor() { colour::FAINT } else { colour::TEXT },
                    )
                }),

                Overlay::Variants => numbers(painter, view, |pos| match tiles[pos] {
                    Tile::Wall(variant) => (variant.to_string(), colour::GOLD),
                    Tile::Floor(variant) => (
                        variant.to_string(),
                        if variant == 0 { colour::FAINT } else { colour::TEAL },
                    ),
                }),
                Overlay::Exits => {
                    if let Some(location) = cx.location.and_then(|id| cx.document.location(id)) {
                        name_items(painter, view, map, location, cx);
                        name_exits(painter, view, map, location, cx);
                    }
                }
                Overlay::Camera => {
                    let start = self.solver.report().and_then(|report| report.start);
                    camera(
                        painter,
                        view,
                        self.pointed.and_then(Point::pos).or(start).unwrap_or_default(),
                    );
                }
            }
        }
        mirrors(painter, view, self.brush.symmetry);
    }
}

fn name_items(
    painter: &Painter,
    view: &MapView,
    map: &Map,
    location: &Location,
    cx: &mut PanelContext,
) {
    for (_, item) in cx.document.items_of(location.id) {
        for pos in map.find(|cell| Some(cell) == item.marker.map(Cell::Marker)).iter() {
            caption(painter, view, pos, &cx.thing_name(item), colour::VIOLET);
        }
    }
}

fn name_exits(
    painter: &Painter,
    view: &MapView,
    map: &Map,
    location: &Location,
    cx: &mut PanelContext,
) {
    let exits = map.find(|cell| matches!(cell, Cell::Exit(_)));
    for pos in exits.iter() {
        let Cell::Exit(direction) = map[pos] else { continue };
        let exit = location.exit(direction);
        if exit.is_some_and(|exit| exit.requires.is_some()) {
            cx.textures.sprite(painter, Sprite::PADLOCK, view.rect(pos));
        }
        let run = CellSet::only(pos).flood(&map.find(|cell| cell == map[pos]));
        let outermost = if run.first().is_some_and(is_captioned_above) {
            run.first()
        } else {
            run.iter().last()
        };
        if outermost == Some(pos) {
            let (words, ink) = match exit.and_then(|exit| Node::of(exit.destination)) {
                Some(node) => (cx.name(node), CardKind::of(cx.document, node).ink()),
                None => (tr!("leads nowhere").to_owned(), colour::FAINT),
            };
            caption(painter, view, pos, &words, ink);
        }
    }
}

/// Words beside a cell, on the side towards the edge, where they hide least.
fn caption(painter: &Painter, view: &MapView, pos: Pos, words: &str, ink: Color32) {
    let rect = view.rect(pos).expand(2.0);

    let (at, anchor) = if is_captioned_above(pos) {
        (rect.center_top(), Align2::CENTER_BOTTOM)
    } else {
        (rect.center_bottom(), Align2::CENTER_TOP)
    };
    widgets::tag(painter, at, anchor, words, ink);
}

fn is_captioned_above(pos: Pos) -> bool {
    matches!(pos.y(), 1..16 | 31)
}

/// Tints cells, as one mesh so that no seam shows between them.
pub fn tint_cells(painter: &Painter, view: &MapView, cells: impl Iterator<Item = (Pos, Color32)>) {
    let mut mesh = Mesh::default();
    cells.for_each(|(pos, tint)| mesh.add_colored_rect(view.rect(pos), tint));
    painter.add(mesh);
}

pub fn outline(painter: &Painter, view: &MapView, cells: &CellSet, stroke: Stroke) {
    for pos in cells.iter() {
        let rect = view.rect(pos);
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        for (index, side) in Side::ALL.into_iter().enumerate() {
            if !pos.step(side).is_some_and(|next| cells.contains(next)) {
                painter.line_segment([corners[index], corners[(index + 1) % 4]], stroke);
            }
        }
    }
}

fn grid(painter: &Painter, view: &MapView) {
    for line in 1..SIZE as i32 {
        let stroke = Stroke::new(
            1.0,
            Color32::WHITE.gamma_multiply(if line % 8 == 0 { 0.22 } else { 0.08 }),
        );
        painter.vline(view.corner(line, 0).x, view.whole().y_range(), stroke);
        painter.hline(view.whole().x_range(), view.corner(0, line).y, stroke);
    }
}

fn mirrors(painter: &Painter, view: &MapView, symmetry: Symmetry) {
    let whole = view.whole();
    let axis = |ends: [egui::Pos2; 2]| {
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, colour::VIOLET), 6.0, 4.0))
    };
    if matches!(symmetry, Symmetry::LeftRight | Symmetry::FourWay) {
        axis([whole.center_top(), whole.center_bottom()]);
    }
    if matches!(symmetry, Symmetry::TopBottom | Symmetry::FourWay) {
        axis([whole.left_center(), whole.right_center()]);
    }
}

fn heat(painter: &Painter, view: &MapView, damage: &Grid<u32>) {
    let worst = damage.iter().map(|(_, amount)| amount).max().unwrap_or(0).max(1) as f32;
    let mut glows = Mesh::default();
    for (pos, amount) in damage.iter().filter(|&(_, amount)| amount > 0) {
        const SPOKES: u32 = 12;
        let share = (amount as f32 / worst).sqrt();
        let (middle, first) = (view.rect(pos).center(), glows.vertices.len() as u32);
        let ink = Color32::YELLOW.lerp_to_gamma(Color32::RED, share);
        // Poor bots get hurt nearly everywhere, so the lightest harm must hardly show.
        glows.colored_vertex(middle, ink.gamma_multiply(0.9 * share * share));
        for spoke in 0..SPOKES {
            let heading = egui::Vec2::angled(std::f32::consts::TAU * spoke as f32 / SPOKES as f32);
            glows.colored_vertex(
                middle + heading * view.cell() * (1.0 + share),
                Color32::TRANSPARENT,
            );
            glows.add_triangle(first, first + 1 + spoke, first + 1 + (spoke + 1) % SPOKES);
        }
    }
    painter.add(glows);
}

fn proof(painter: &Painter, view: &MapView, map: &Map, solver: &LiveSolver) {
    let Some(report) = solver.report() else { return };
    let unreached = solver.unreached() - map.find(Cell::is_solid);
    tint_cells(painter, view, unreached.iter().map(|pos| (pos, Color32::from_black_alpha(150))));
    let width = (view.cell() / 10.0).clamp(1.5, 4.0);
    let middle = |pos: &Pos| view.rect(*pos).center();
    for (index, pair) in report.route.windows(2).enumerate() {
        let ends = [middle(&pair[0]), middle(&pair[1])];
        if pair[0].distance_squared(pair[1]) > 1 {
            painter.extend(Shape::dotted_line(&ends, colour::VIOLET, 4.0 * width, width * 0.7));
        } else {
            painter.line_segment(ends, Stroke::new(width, colour::TEAL.gamma_multiply(0.6)));
            if index % 4 == 2 {
                painter.add(widgets::arrowhead(
                    ends[0].lerp(ends[1], 0.7),
                    ends[1] - ends[0],
                    3.5 * width,
                    colour::TEAL,
                ));
            }
        }
    }
    if let Some(guilty) = report.guilty() {
        let doors = if map[guilty] == Cell::Door {
            map.find(|cell| cell == Cell::Door)
        } else {
            CellSet::EMPTY
        };
        let cells = CellSet::only(guilty).flood(&doors);
        tint_cells(painter, view, cells.iter().map(|pos| (pos, colour::BAD.gamma_multiply(0.35))));
        outline(painter, view, &cells, Stroke::new(3.0, colour::BAD));
    }
}

fn traps(painter: &Painter, view: &MapView, map: &Map) {
    for (group, ink) in TrapGroup::ALL.into_iter().zip([colour::BAD, colour::BLUE, colour::GOOD]) {
        let walls = map.find(|cell| cell == Cell::TrapWall(group));
        let plates = map.find(|cell| cell == Cell::Plate(group));
        outline(painter, view, &(walls | plates), Stroke::new(2.0, ink));
        for run in walls.components() {
            let pairs =
                plates.iter().take(16).flat_map(|plate| run.iter().map(move |wall| (plate, wall)));
            if let Some((plate, wall)) =
                pairs.min_by_key(|(plate, wall)| plate.distance_squared(*wall))
            {
                arrow(painter, view, plate, wall, ink);
            }
        }
    }
}

fn transporters(painter: &Painter, view: &MapView, map: &Map) {
    let maze = Maze::new(map.clone());
    for pad in maze.pads().iter().take(64) {
        match maze.landing(pad) {
            Some(landing) => arrow(painter, view, pad, landing, colour::VIOLET),
            None => caption(painter, view, pad, tr!("goes nowhere"), colour::FAINT),
        }
    }
}

fn arrow(painter: &Painter, view: &MapView, from: Pos, to: Pos, ink: Color32) {
    let (from, to) = (view.rect(from).center(), view.rect(to).center());
    painter.line_segment([from, to], Stroke::new(1.5, ink));
    painter.add(widgets::arrowhead(to, to - from, 9.0, ink));
}

fn numbers(painter: &Painter, view: &MapView, of: impl Fn(Pos) -> (String, Color32)) {
    tint_cells(painter, view, Pos::all().map(|pos| (pos, Color32::from_black_alpha(130))));
    let font = FontId::monospace((view.cell() * 0.55).round().clamp(5.0, 22.0));
    for (pos, rect) in view.in_view() {
        let (words, ink) = of(pos);
        painter.text(rect.center(), Align2::CENTER_CENTER, words, font.clone(), ink);
    }
}

fn camera(painter: &Painter, view: &MapView, hero: Pos) {
    let (whole, size) =
        (view.whole(), vec2((VIEW.x / CELL) as f32, (VIEW.y / CELL) as f32) * view.cell());
    let middle = whole.shrink2(size / 2.0).clamp(view.rect(hero).center());
    let seen = Rect::from_center_size(middle, size);
    let shade = Stroke::new(whole.width(), Color32::from_black_alpha(110));
    painter.with_clip_rect(whole).rect_stroke(seen, 0.0, shade, StrokeKind::Outside);
    painter.rect_stroke(seen, 0.0, Stroke::new(1.5, colour::TEXT), StrokeKind::Inside);
}
