//! Shows one look changing into another, by fading and rotating the sprites of the two.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::geometry::Color;
use crate::puzzle::{Decal, Look};
use crate::tween::Progress;

/// A look, as it is shown at one moment of a change.
#[derive(Clone, Debug)]
pub struct LookLayer {
    /// The look whose sprite is shown.
    pub look: Arc<Look>,
    /// How far that sprite is rotated from the look's own angle, in degrees clockwise.
    pub extra_angle: f32,
    /// The layer's share in a fade from one look to another, from 0 to 1.
    pub weight: f32,
}

impl LookLayer {
    /// A look that is not changing.
    pub fn whole(look: &Arc<Look>) -> Self {
        Self {
            look: look.clone(),
            extra_angle: 0.0,
            weight: 1.0,
        }
    }

    /// The layer's opacity. It is more than its weight, so that little shows through the two layers
    /// of a fade.
    pub(super) fn opacity(&self) -> f32 {
        1.0 - (1.0 - self.weight).powi(2)
    }
}

/// The layers, from back to front, that show `from` when it has changed into `to` as far as `progress`.
pub fn between(from: &Arc<Look>, to: &Arc<Look>, progress: Progress) -> SmallVec<[LookLayer; 2]> {
    if from == to {
        return smallvec![LookLayer::whole(to)];
    }
    if let Some(first) = first_turning_decal(from, to) {
        return with_turning_decals(from, to, first, progress);
    }
    let [old, new] = cross_fade(from, to, progress);
    if !differ_only_in_angle(from, to) {
        return smallvec![old, new];
    }
    let nearer = if progress.of_distance < 0.5 { old } else { new };
    smallvec![LookLayer {
        weight: 1.0,
        ..nearer
    }]
}

/// The layer of `from` that fades out and the layer of `to` that fades in. Both are rotated to the
/// same angle between their own.
pub fn cross_fade(from: &Arc<Look>, to: &Arc<Look>, progress: Progress) -> [LookLayer; 2] {
    let turn = shorter_turn(from.angle, to.angle);
    let weight = progress.of_time;
    let old = LookLayer {
        look: from.clone(),
        extra_angle: turn * progress.of_distance,
        weight: 1.0 - weight,
    };
    let new = LookLayer {
        look: to.clone(),
        extra_angle: turn * (progress.of_distance - 1.0),
        weight,
    };
    [old, new]
}

/// The degrees, from −180 to 180, that lead from one angle to another. Both are from 0 to 360.
fn shorter_turn(from: f32, to: f32) -> f32 {
    match to - from {
        turn if turn > 180.0 => turn - 360.0,
        turn if turn < -180.0 => turn + 360.0,
        turn => turn,
    }
}

fn differ_only_in_angle(from: &Look, to: &Look) -> bool {
    let turned = Look {
        angle: to.angle,
        ..from.clone()
    };
    turned == *to
}

/// The index of the first decal that keeps its size but changes its angle. `None` means that there
/// is none, or that the two looks have different numbers of decals.
fn first_turning_decal(from: &Look, to: &Look) -> Option<usize> {
    if from.decals.len() != to.decals.len() {
        return None;
    }
    let mut pairs = from.decals.iter().zip(&to.decals);
    pairs.position(|(old, new)| is_turning(old, new))
}

fn is_turning(old: &Decal, new: &Decal) -> bool {
    let keeps_size = old.area.width == new.area.width && old.area.height == new.area.height;
    keeps_size && old.angle != new.angle
}

/// The layers for a change in which decals turn. The first that does has the index `first`.
fn with_turning_decals(
    from: &Look,
    to: &Look,
    first: usize,
    progress: Progress,
) -> SmallVec<[LookLayer; 2]> {
    let pairs = from.decals.iter().zip(&to.decals).skip(first);
    let turning: Vec<Decal> = pairs
        .map(|(old, new)| blend_decals(old, new, progress))
        .collect();
    if has_parts_over_decals(from) || has_parts_over_decals(to) {
        let old = replace_decals(from, first, &turning);
        let new = replace_decals(to, first, &turning);
        return between(&old, &new, progress);
    }

    // A flat layer of decals is much quicker to draw anew for each frame than a whole piece is.
    let old = replace_decals(from, first, &[]);
    let new = replace_decals(to, first, &[]);
    let mut layers = between(&old, &new, progress);
    let decals_alone = Look {
        color: Some(Color::TRANSPARENT),
        decals: turning,
        angle: from.angle + shorter_turn(from.angle, to.angle) * progress.of_distance,
        rounding: to.rounding,
        size: to.size,
        badge: Some(false),
        ..Look::default()
    };
    layers.push(LookLayer::whole(&Arc::new(decals_alone)));
    layers
}

/// Whether a look has a label or a picture, which are drawn over its decals.
fn has_parts_over_decals(look: &Look) -> bool {
    look.has_label() || look.artwork.is_some()
}

/// A copy of `look` that has `replacement` in place of its decals from index `first` on.
fn replace_decals(look: &Look, first: usize, replacement: &[Decal]) -> Arc<Look> {
    let mut copy = look.clone();
    copy.decals.truncate(first);
    copy.decals.extend_from_slice(replacement);
    Arc::new(copy)
}

fn blend_decals(old: &Decal, new: &Decal, progress: Progress) -> Decal {
    let travel = new.area.origin() - old.area.origin();
    Decal {
        area: new.area.shifted(travel * (progress.of_distance - 1.0)),
        color: old.color.mix(new.color, progress.of_time),
        angle: old.angle + shorter_turn(old.angle, new.angle) * progress.of_distance,
        ..new.clone()
    }
}
