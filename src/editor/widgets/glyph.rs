//! The editor's icons, painted as strokes on a grid of 16, so that they are sharp at any scale.

use egui::{Color32, Painter, Rect, Shape, Stroke, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Bin,
    Bolt,
    Brush,
    Bucket,
    Compass,
    Cross,
    Die,
    Dropper,
    Ellipse,
    Eraser,
    Fit,
    Flag,
    Folder,
    Graph,
    Hollow,
    Key,
    Line,
    Map,
    Marquee,
    MirrorAcross,
    MirrorBoth,
    MirrorDown,
    Person,
    Play,
    Plus,
    Rectangle,
    Redo,
    Robot,
    Room,
    Save,
    Scene,
    Search,
    Sign,
    Skull,
    Star,
    Swap,
    Tick,
    Undo,
    Up,
    Wand,
    Warning,
}

enum Figure {
    /// Pairs of x and y.
    Path(&'static [u8]),
    /// A filled convex polygon.
    Solid(&'static [u8]),
    Ring(u8, u8, u8),
    Dot(u8, u8, u8),
}

impl Glyph {
    pub fn paint(self, painter: &Painter, rect: Rect, colour: Color32) {
        let unit = rect.width() / 16.0;
        let stroke = Stroke::new((1.4 * unit).max(1.0), colour);
        let at = |x: u8, y: u8| rect.min + vec2(x.into(), y.into()) * unit;
        let points = |pairs: &[u8]| pairs.chunks(2).map(|pair| at(pair[0], pair[1])).collect();
        painter.extend(self.figures().iter().map(|figure| match *figure {
            Figure::Path(pairs) if pairs.ends_with(&pairs[..2]) => {
                Shape::closed_line(points(&pairs[2..]), stroke)
            }
            Figure::Path(pairs) => Shape::line(points(pairs), stroke),
            Figure::Solid(pairs) => Shape::convex_polygon(points(pairs), colour, Stroke::NONE),
            Figure::Ring(x, y, radius) => Shape::circle_stroke(
                at(x, y),
                f32::from(radius) * unit - stroke.width / 2.0,
                stroke,
            ),
            Figure::Dot(x, y, radius) => {
                Shape::circle_filled(at(x, y), f32::from(radius) * unit * 1.15, colour)
            }
        }));
    }

    #[rustfmt::skip]
    const fn figures(self) -> &'static [Figure] {
        use Figure::*;
        const BOX: Figure = Path(&[2,2, 14,2, 14,14, 2,14, 2,2]);
        match self {
            Self::Bin => &[Path(&[2,4, 14,4]), Path(&[6,4, 6,2, 10,2, 10,4]), Path(&[4,4, 5,14, 11,14, 12,4]), Path(&[8,7, 8,11])],
            Self::Bolt => &[Solid(&[10,0, 9,9, 2,9]), Solid(&[7,7, 14,7, 6,16])],
            Self::Brush => &[Solid(&[14,0, 16,2, 9,10, 6,7]), Solid(&[5,8, 8,11, 6,14, 0,16, 2,10])],
            Self::Bucket => &[Path(&[7,2, 13,8, 7,14, 1,8, 7,2]), Solid(&[1,8, 13,8, 7,14]), Path(&[7,2, 5,0]), Solid(&[14,10, 16,14, 14,16, 12,14])],
            Self::Compass => &[Ring(8,8,7), Solid(&[12,4, 9,9, 4,12, 7,7])],
            Self::Cross => &[Path(&[4,4, 12,12]), Path(&[12,4, 4,12])],
            Self::Die => &[BOX, Dot(5,5,1), Dot(8,8,1), Dot(11,11,1), Dot(11,5,1), Dot(5,11,1)],
            Self::Dropper => &[Path(&[9,5, 3,11, 2,14, 5,13, 11,7]), Path(&[7,3, 13,9]), Solid(&[9,4, 13,0, 16,3, 12,7])],
            Self::Ellipse => &[Dot(8,8,6)],
            Self::Eraser => &[Path(&[9,2, 14,7, 8,14, 5,14, 1,10, 9,2]), Solid(&[9,2, 14,7, 10,11, 5,6]), Path(&[8,14, 15,14])],
            Self::Fit => &[Path(&[2,6, 2,2, 6,2]), Path(&[10,2, 14,2, 14,6]), Path(&[14,10, 14,14, 10,14]), Path(&[6,14, 2,14, 2,10]), Dot(8,8,2)],
            Self::Flag => &[Path(&[3,15, 3,1]), Solid(&[3,1, 14,5, 3,9])],
            Self::Folder => &[Path(&[1,3, 6,3, 8,5, 15,5, 15,13, 1,13, 1,3])],
            Self::Graph => &[Path(&[3,12, 8,4, 13,12]), Path(&[3,12, 13,12]), Dot(8,4,2), Dot(3,12,2), Dot(13,12,2)],
            Self::Hollow => &[Path(&[1,2, 11,2, 11,11, 1,11, 1,2]), Ring(11,11,5)],
            Self::Key => &[Ring(4,8,3), Path(&[7,8, 15,8, 15,12]), Path(&[12,8, 12,11])],
            Self::Line => &[Path(&[3,13, 13,3]), Dot(3,13,2), Dot(13,3,2)],
            Self::Map => &[BOX, Path(&[6,2, 6,10]), Path(&[10,14, 10,6])],
            Self::Marquee => &[Path(&[2,5, 2,2, 5,2]), Path(&[11,2, 14,2, 14,5]), Path(&[14,11, 14,14, 11,14]), Path(&[5,14, 2,14, 2,11]), Path(&[7,2, 9,2]), Path(&[7,14, 9,14]), Path(&[2,7, 2,9]), Path(&[14,7, 14,9])],
            Self::MirrorAcross => &[Path(&[8,1, 8,15]), Solid(&[6,4, 6,12, 0,8]), Solid(&[10,4, 16,8, 10,12])],
            Self::MirrorBoth => &[Path(&[8,0, 8,16]), Path(&[0,8, 16,8]), Solid(&[6,1, 6,6, 1,6]), Solid(&[10,1, 15,6, 10,6]), Solid(&[10,10, 15,10, 10,15]), Solid(&[6,10, 6,15, 1,10])],
            Self::MirrorDown => &[Path(&[1,8, 15,8]), Solid(&[8,0, 12,6, 4,6]), Solid(&[4,10, 12,10, 8,16])],
            Self::Person => &[Dot(8,4,3), Solid(&[5,9, 11,9, 14,15, 2,15])],
            Self::Play => &[Solid(&[4,2, 14,8, 4,14])],
            Self::Plus => &[Path(&[8,2, 8,14]), Path(&[2,8, 14,8])],
            Self::Rectangle => &[Solid(&[1,3, 15,3, 15,13, 1,13])],
            Self::Redo => &[Path(&[12,6, 6,6, 3,7, 2,10, 3,12, 6,13, 10,13]), Solid(&[10,2, 15,6, 10,10])],
            Self::Robot => &[Path(&[2,6, 14,6, 14,14, 2,14, 2,6]), Path(&[8,6, 8,2]), Dot(8,2,1), Dot(6,10,1), Dot(10,10,1)],
            Self::Room => &[Solid(&[1,1, 15,1, 15,4, 1,4]), Solid(&[1,1, 4,1, 4,15, 1,15]), Solid(&[12,1, 15,1, 15,15, 12,15]), Solid(&[1,12, 6,12, 6,15, 1,15]), Solid(&[10,12, 15,12, 15,15, 10,15])],
            Self::Save => &[Path(&[2,2, 11,2, 14,5, 14,14, 2,14, 2,2]), Path(&[5,2, 5,6, 10,6, 10,2]), Solid(&[5,9, 11,9, 11,14, 5,14])],
            Self::Scene => &[Path(&[2,4, 14,4]), Path(&[2,8, 14,8]), Path(&[2,12, 10,12])],
            Self::Search => &[Ring(7,7,5), Path(&[10,10, 15,15])],
            Self::Sign => &[Path(&[2,2, 14,2, 14,9, 2,9, 2,2]), Path(&[8,9, 8,15]), Path(&[5,15, 11,15])],
            Self::Skull => &[Path(&[5,14, 5,11, 2,9, 2,5, 5,2, 11,2, 14,5, 14,9, 11,11, 11,14, 5,14]), Dot(6,7,1), Dot(10,7,1), Path(&[8,11, 8,14])],
            Self::Star => &[Solid(&[8,0, 11,10, 3,15]), Solid(&[8,0, 13,15, 5,10]), Solid(&[0,6, 16,6, 8,12])],
            Self::Swap => &[Path(&[2,5, 11,5]), Solid(&[10,1, 15,5, 10,9]), Path(&[14,11, 5,11]), Solid(&[6,7, 6,15, 1,11])],
            Self::Tick => &[Path(&[2,8, 6,12, 14,4])],
            Self::Undo => &[Path(&[4,6, 10,6, 13,7, 14,10, 13,12, 10,13, 6,13]), Solid(&[6,2, 6,10, 1,6])],
            Self::Up => &[Path(&[8,14, 8,3]), Path(&[3,8, 8,3, 13,8])],
            Self::Wand => &[Solid(&[1,13, 8,6, 10,8, 3,15]), Path(&[12,1, 12,7]), Path(&[9,4, 15,4]), Dot(5,3,1), Dot(13,11,1)],
            Self::Warning => &[Path(&[8,2, 15,14, 1,14, 8,2]), Path(&[8,6, 8,10]), Dot(8,12,1)],
        }
    }
}
