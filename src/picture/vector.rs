//! An SVG picture, drawn afresh at each size.

use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};
use tiny_skia::{PixmapMut, Transform};

use super::canvas::{paint_part, try_paint_part};
use super::framing::SubjectFinder;
use crate::geometry::{Rect, Size};
use crate::panics::{self, Panicked};
use crate::puzzle::Image;

const MAX_FILE_BYTES: usize = 1 << 20;

/// The limit on the cost of drawing a file, where one shape costs 1.
const MAX_COST: usize = 10_000;

/// The cost of a layer, which is a group, mask or clipping path that is drawn on its own canvas.
const LAYER_COST: usize = 20;

/// The side in pixels at which a picture is painted to find its subject.
const SUBJECT_SEARCH_SIDE: u32 = 128;

/// The size at which a picture, or a tile of it, is painted to see whether that works.
const TRIAL_SIZE: Size = Size {
    width: 4,
    height: 4,
};

/// The number of rows, and of columns, into which a picture with distant shapes is cut for trial.
const TRIAL_TILES_PER_SIDE: u8 = 4;

/// A shape is distant if it reaches this many times the picture's longer side from the origin.
const DISTANT: f32 = 1000.0;

/// A picture is refused if a shape reaches this many times its longer side from the origin. The
/// renderer cannot place such a shape to within a pixel, and may panic on it.
const TOO_DISTANT: f32 = 1e12;

const NUMBER_TOO_LARGE: &str =
    "it is an SVG file that cannot be drawn, perhaps because a number in it is too large";

/// A parsed SVG file.
pub struct Vector {
    tree: Tree,
}

impl Vector {
    /// Parses an SVG file, and refuses one that cannot be drawn or would take too long to draw.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err("it is past the limit of 1 MiB for an SVG file".into());
        }
        let tree = parse_tree(bytes)?;
        check_cost(&tree)?;
        let vector = Self { tree };
        if vector.reaches_beyond(TOO_DISTANT) {
            return Err(NUMBER_TOO_LARGE.into());
        }
        vector.try_painting().map_err(explain_panic)?;
        Ok(vector)
    }

    /// Paints the picture at a tiny size, so that most files on which the renderer panics are
    /// refused while there is still a way to say so.
    ///
    /// Distant shapes overflow the renderer's arithmetic, in some tiles of a picture and not in
    /// others. Only a picture that has them is tried tile by tile, so that others load quickly.
    fn try_painting(&self) -> Result<(), Panicked> {
        let bounds = self.bounds();
        self.try_painting_part(bounds)?;
        if !self.reaches_beyond(DISTANT) {
            return Ok(());
        }
        let width = bounds.width / f32::from(TRIAL_TILES_PER_SIDE);
        let height = bounds.height / f32::from(TRIAL_TILES_PER_SIDE);
        for row in 0..TRIAL_TILES_PER_SIDE {
            for column in 0..TRIAL_TILES_PER_SIDE {
                let x = f32::from(column) * width;
                let y = f32::from(row) * height;
                self.try_painting_part(Rect::new(x, y, width, height))?;
            }
        }
        Ok(())
    }

    fn try_painting_part(&self, part: Rect) -> Result<(), Panicked> {
        try_paint_part(part, TRIAL_SIZE, |canvas, transform| {
            self.render(canvas, transform);
        })?;
        Ok(())
    }

    /// Whether any shape reaches this many times the picture's longer side from the origin.
    fn reaches_beyond(&self, sides: f32) -> bool {
        let Some(shapes) = self.tree.root().abs_layer_bounding_box() else {
            return false;
        };
        let bounds = self.bounds();
        let limit = sides * bounds.width.max(bounds.height);
        let edges = [shapes.left(), shapes.top(), shapes.right(), shapes.bottom()];
        edges.iter().any(|edge| edge.abs() > limit)
    }

    fn render(&self, canvas: &mut PixmapMut, transform: Transform) {
        resvg::render(&self.tree, transform, canvas);
    }
}

impl Image for Vector {
    fn bounds(&self) -> Rect {
        let size = self.tree.size();
        Rect::new(0.0, 0.0, size.width(), size.height())
    }

    fn paint(&self, part: Rect, width: u32, height: u32) -> Vec<[u8; 4]> {
        paint_part(part, Size { width, height }, |canvas, transform| {
            self.render(canvas, transform);
        })
    }

    fn is_scalable(&self) -> bool {
        true
    }

    fn frame(&self, aspect: f32, pad: f32) -> Rect {
        let pixels = self.paint(self.bounds(), SUBJECT_SEARCH_SIDE, SUBJECT_SEARCH_SIDE);
        let finder = SubjectFinder::new(&pixels, SUBJECT_SEARCH_SIDE as usize, self.bounds());
        let (frame, _) = finder.frame(aspect, pad);
        frame
    }
}

fn parse_tree(bytes: &[u8]) -> Result<Tree, String> {
    let options = Options {
        max_depth: 64,
        ..Options::default()
    };
    // By default an `<image>` could name any file on the machine.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = Resolvers { image_href };
    let parsed = panics::catch(|| Tree::from_data(bytes, &options, &resolvers));
    parsed
        .map_err(explain_panic)?
        .map_err(|error| format!("it is not a valid SVG file: {error}"))
}

fn explain_panic(_: Panicked) -> String {
    NUMBER_TOO_LARGE.into()
}

/// Refuses what is slow to draw, because drawing is done on the window's thread.
fn check_cost(tree: &Tree) -> Result<(), String> {
    // A single filter or pattern can take minutes or gigabytes.
    if !tree.filters().is_empty() || !tree.patterns().is_empty() {
        return Err("SVG filters and patterns are not supported".into());
    }
    if group_cost(tree.root()) > MAX_COST {
        return Err(format!(
            "it is past the limit of {MAX_COST} shapes, of which a layer counts for {LAYER_COST}"
        ));
    }
    Ok(())
}

fn group_cost(group: &Group) -> usize {
    let children_cost: usize = group.children().iter().map(node_cost).sum();
    if group.should_isolate() {
        children_cost + LAYER_COST
    } else {
        children_cost
    }
}

fn node_cost(node: &Node) -> usize {
    let mut cost = match node {
        Node::Group(group) => group_cost(group),
        _ => 1,
    };
    node.subroots(|layer| cost += LAYER_COST + group_cost(layer));
    cost
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_on_which_the_renderer_panics_is_painted_transparent() {
        let svg = b"<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'>\
            <rect width='100' height='100'/><path d='M0 0A9 9 0 0 1 1e30 9' stroke='red'/></svg>";
        // `Vector::parse` would refuse this file. It stands for one that fails only at a later
        // size.
        let vector = Vector {
            tree: parse_tree(svg).expect("the file is valid"),
        };
        let part = Rect::new(0.0, 75.0, 25.0, 25.0);
        assert!(matches!(vector.try_painting_part(part), Err(Panicked(_))));
        assert_eq!(vector.paint(part, 4, 4), [[0; 4]; 16]);
    }
}
