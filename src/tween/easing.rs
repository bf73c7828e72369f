//! The usual easing curves, under the names that CSS and JavaScript libraries give them.

use simple_easing::*;

/// A function from the fraction of the time elapsed to the fraction of the distance covered.
type Curve = fn(f32) -> f32;

/// Every curve, with the name by which a script asks for it.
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

/// An easing curve, which says how the speed of a tween varies from its start to its end.
#[derive(Clone, Copy, Debug)]
pub struct Easing(Curve);

impl Easing {
    /// The `easeOutQuad` curve, which starts fast and slows to a stop.
    pub const OUT_QUAD: Self = Self(quad_out);

    /// The curve that starts slowly and ends slowly.
    pub const IN_OUT_QUAD: Self = Self(quad_in_out);

    /// The curve that keeps a steady speed.
    pub const LINEAR: Self = Self(|time_fraction| time_fraction);

    /// The names of all the curves.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CURVES.iter().map(|&(name, _)| name)
    }

    /// The curve with the given name, or `None` if there is no such curve.
    pub fn named(name: &str) -> Option<Self> {
        let &(_, curve) = CURVES.iter().find(|&&(known, _)| known == name)?;
        Some(Self(curve))
    }

    /// The fraction of the distance covered when `time_fraction` of the duration has elapsed. Some
    /// curves go below 0 or above 1 on the way.
    pub fn at(self, time_fraction: f32) -> f32 {
        self.0(time_fraction.clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TOLERANCE: f32 = 1e-3;

    #[test]
    fn every_curve_runs_from_0_to_1() {
        assert_eq!(Easing::names().count(), 31);
        for name in Easing::names() {
            let easing = Easing::named(name).unwrap();
            assert!(easing.at(0.0).abs() < TOLERANCE, "{name}");
            assert!((easing.at(1.0) - 1.0).abs() < TOLERANCE, "{name}");
        }
    }

    #[test]
    fn each_ease_out_curve_mirrors_its_ease_in_curve() {
        let families: Vec<&str> = Easing::names()
            .filter_map(|name| name.strip_prefix("easeOut"))
            .collect();
        assert_eq!(families.len(), 10);
        for family in families {
            let ease_out = Easing::named(&format!("easeOut{family}")).unwrap();
            let ease_in = Easing::named(&format!("easeIn{family}")).unwrap();
            let sum = ease_out.at(0.3) + ease_in.at(0.7);
            assert!((sum - 1.0).abs() < TOLERANCE, "{family}");
        }
    }
}
