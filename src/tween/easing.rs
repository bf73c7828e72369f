//! The usual easing curves, under the names that CSS and JavaScript libraries give them.

use simple_easing::*;

type Curve = fn(f32) -> f32;

const CURVES: &[(&str, Curve)] = &[
    ("linear", linear),
    ("easeInSine", sine_in),
    ("easeOutSine", sine_out),
    ("easeInOutSine", sine_in_out),
    ("easeInQuad", quad_in),
    ("easeOutQuad", quad_out),
    ("easeInOutQuad", quad_in_out),
    ("easeInCubic", cubic_in),
    ("easeOutCubic", cubic_out),
    ("easeInOutCubic", cubic_in_out),
    ("easeInQuart", quart_in),
    ("easeOutQuart", quart_out),
    ("easeInOutQuart", quart_in_out),
    ("easeInQuint", quint_in),
    ("easeOutQuint", quint_out),
    ("easeInOutQuint", quint_in_out),
    ("easeInExpo", expo_in),
    ("easeOutExpo", expo_out),
    ("easeInOutExpo", expo_in_out),
    ("easeInCirc", circ_in),
    ("easeOutCirc", circ_out),
    ("easeInOutCirc", circ_in_out),
    ("easeInBack", back_in),
    ("easeOutBack", back_out),
    ("easeInOutBack", back_in_out),
    ("easeInElastic", elastic_in),
    ("easeOutElastic", elastic_out),
    ("easeInOutElastic", elastic_in_out),
    ("easeInBounce", bounce_in),
    ("easeOutBounce", bounce_out),
    ("easeInOutBounce", bounce_in_out),
];

#[derive(Clone, Copy, Debug)]
pub struct Easing(Curve);

impl Easing {
    pub const OUT_QUAD: Self = Self(quad_out);

    pub fn names() -> impl Iterator<Item = &'static str> {
        CURVES.iter().map(|&(name, _)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        CURVES
            .iter()
            .find(|&&(known, _)| known == name)
            .map(|&(_, curve)| Self(curve))
    }

    /// The share of the way covered after a share of the time. Some curves overshoot 0 or 1.
    pub fn at(self, time: f32) -> f32 {
        self.0(time.clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_runs_from_start_to_end_and_out_mirrors_in() {
        for name in Easing::names() {
            let easing = Easing::named(name).unwrap();
            assert!(
                easing.at(0.0).abs() < 1e-3 && (easing.at(1.0) - 1.0).abs() < 1e-3,
                "{name}"
            );
            if let Some(family) = name.strip_prefix("easeOut") {
                let mirror = Easing::named(&format!("easeIn{family}")).unwrap();
                assert!(
                    (easing.at(0.3) + mirror.at(0.7) - 1.0).abs() < 1e-3,
                    "{name}"
                );
            }
        }
    }
}
