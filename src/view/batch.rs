//! Gathers quads into few draw calls, without changing the picture that they make.

use std::sync::Arc;

use super::art::Picture;
use super::{Quad, Rect};

/// Quads that share a picture, in the order that they are drawn.
pub struct Batch<'a> {
    pub picture: Option<&'a Picture>,
    pub quads: Vec<&'a Quad>,
    bounds: Rect,
}

/// A quad joins an earlier batch of its picture only if nothing drawn since is under it.
pub fn batches(quads: &[Quad]) -> Vec<Batch<'_>> {
    let mut batches: Vec<Batch> = Vec::new();
    for quad in quads {
        let picture = quad.picture.as_ref();
        let suits = |batch: &Batch| batch.picture.map(Arc::as_ptr) == picture.map(Arc::as_ptr);
        let stop = batches.iter_mut().rfind(|batch| suits(batch) || batch.bounds.overlaps(quad.to));
        match stop.filter(|batch| suits(batch)) {
            Some(batch) => {
                batch.bounds = batch.bounds.joined(quad.to);
                batch.quads.push(quad);
            }
            None => batches.push(Batch { picture, quads: vec![quad], bounds: quad.to }),
        }
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::art::Art;
    use crate::view::{Canvas, Colour};

    fn calls_for_two_labelled_boxes(second: Rect) -> usize {
        let art = Art::default();
        let mut canvas = Canvas::new(&art, (0, 0), 1);
        for area in [Rect::new(0, 0, 40, 20), second] {
            canvas.fill(area, Colour::INK);
            canvas.text("ab", area.x, area.y, Colour::PAPER);
        }
        batches(&canvas.quads).len()
    }

    #[test]
    fn quads_change_order_only_where_they_do_not_overlap() {
        assert_eq!(calls_for_two_labelled_boxes(Rect::new(0, 20, 40, 20)), 2);
        assert_eq!(calls_for_two_labelled_boxes(Rect::new(0, 5, 40, 20)), 4);
    }
}
