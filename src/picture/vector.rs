//! An SVG picture, drawn afresh at each size.

use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Resolvers, Tree};

use super::{Survey, painted};
use crate::geometry::Rect;
use crate::puzzle::Image;

const LARGEST: usize = 1 << 20;
const MOST_EFFORT: usize = 10_000;
const LAYER: usize = 20;

pub struct Vector(Tree);

impl Vector {
    pub fn recognises(bytes: &[u8]) -> bool {
        bytes
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(bytes)
            .trim_ascii_start()
            .starts_with(b"<")
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > LARGEST {
            return Err("it is past the limit of 1 MiB for an SVG file".into());
        }
        // By default an `<image>` could name any file on the machine.
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _, _| None),
            resolve_string: Box::new(|_, _, _| None),
        };
        let tree = Tree::from_data(
            bytes,
            &Options {
                max_depth: 64,
                ..Options::default()
            },
            &Resolvers { image_href },
        );
        let tree = tree.map_err(|error| format!("it is not a sound SVG file: {error}"))?;
        // Drawing is done on the window's thread, and a filter or a pattern can take minutes or gigabytes.
        if !tree.filters().is_empty() || !tree.patterns().is_empty() {
            Err("SVG filters and patterns are not supported".into())
        } else if effort(tree.root()) > MOST_EFFORT {
            Err(format!(
                "it is past the limit of {MOST_EFFORT} shapes, of which a layer counts for {LAYER}"
            ))
        } else {
            Ok(Self(tree))
        }
    }
}

fn effort(group: &Group) -> usize {
    let own = |node: &Node| {
        let mut sum = if let Node::Group(group) = node {
            effort(group)
        } else {
            1
        };
        node.subroots(|root| sum += LAYER + effort(root));
        sum
    };
    group.children().iter().map(own).sum::<usize>() + LAYER * usize::from(group.should_isolate())
}

impl Image for Vector {
    fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.0.size().width(), self.0.size().height())
    }

    fn paint(&self, part: Rect, width: u32, height: u32) -> Vec<[u8; 4]> {
        painted(part, [width, height], |canvas, transform| {
            resvg::render(&self.0, transform, canvas)
        })
    }

    fn is_scalable(&self) -> bool {
        true
    }

    fn frame(&self, aspect: f32, pad: f32) -> Rect {
        const SIDE: u32 = 128;
        let pixels = self.paint(self.bounds(), SIDE, SIDE);
        Survey::new(&pixels, SIDE as usize, self.bounds())
            .frame(aspect, pad)
            .0
    }
}
