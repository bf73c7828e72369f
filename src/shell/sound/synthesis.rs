//! What each sound is made of, and its value at any moment.

use std::f32::consts::TAU;

use crate::board::Sound;

/// How long a note takes to reach its full loudness, in seconds. A sudden start would click.
const ATTACK: f32 = 0.004;

/// How quickly a note dies away. It has fallen to e to the minus this by its end.
const DECAY: f32 = 4.0;

/// One tone that is struck and dies away.
#[derive(Clone, Copy)]
struct Note {
    /// When it begins, in seconds from the start of its sound.
    start: f32,
    /// How long it lasts, in seconds.
    duration: f32,
    /// Its pitch when it begins, in hertz.
    pitch: f32,
    /// Its pitch when it ends, in hertz.
    end_pitch: f32,
    /// Its greatest amplitude, where 1 is the most that the device can play.
    loudness: f32,
}

impl Note {
    const fn new(pitch: f32, duration: f32, loudness: f32) -> Self {
        Self {
            start: 0.0,
            duration,
            pitch,
            end_pitch: pitch,
            loudness,
        }
    }

    const fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    const fn gliding_to(self, end_pitch: f32) -> Self {
        Self { end_pitch, ..self }
    }

    fn value_at(self, seconds: f32) -> f32 {
        let age = seconds - self.start;
        let progress = age / self.duration;
        if !(0.0..1.0).contains(&progress) {
            return 0.0;
        }
        let mean_pitch = self.pitch + (self.end_pitch - self.pitch) * progress / 2.0;
        let phase = TAU * mean_pitch * age;
        // An overtone that fades sooner than the note gives it the knock of wood.
        let tone = phase.sin() + 0.25 * (1.0 - progress).powi(3) * (3.0 * phase).sin();
        let envelope = (age / ATTACK).min(1.0) * (-DECAY * progress).exp() * (1.0 - progress);
        self.loudness * envelope * tone
    }
}

// The pitches of a C major chord, in hertz.
const E4: f32 = 329.6;
const G4: f32 = 392.0;
const C5: f32 = 523.3;
const E5: f32 = 659.3;
const G5: f32 = 784.0;
const C6: f32 = 1046.5;
const E6: f32 = 1318.5;

const SLIDE: &[Note] = &[Note::new(430.0, 0.07, 0.3).gliding_to(340.0)];
const BUMP: &[Note] = &[Note::new(190.0, 0.11, 0.42).gliding_to(120.0)];
const MERGE: &[Note] = &[
    Note::new(C5, 0.12, 0.28),
    Note::new(G5, 0.2, 0.28).after(0.06),
];
const VANISH: &[Note] = &[Note::new(C5, 0.18, 0.28).gliding_to(E6)];
const CHIME: &[Note] = &[
    Note::new(C6, 0.2, 0.2),
    Note::new(E6, 0.34, 0.2).after(0.07),
];
const CLICK: &[Note] = &[
    Note::new(900.0, 0.03, 0.28),
    Note::new(620.0, 0.05, 0.3).after(0.055),
];
const WIN: &[Note] = &[
    Note::new(C5, 0.35, 0.26),
    Note::new(E5, 0.35, 0.26).after(0.09),
    Note::new(G5, 0.35, 0.26).after(0.18),
    Note::new(C6, 0.7, 0.26).after(0.27),
];
const LOSE: &[Note] = &[
    Note::new(G4, 0.25, 0.28),
    Note::new(E4, 0.4, 0.28).after(0.14),
];

fn notes(sound: Sound) -> &'static [Note] {
    match sound {
        Sound::Slide => SLIDE,
        Sound::Bump => BUMP,
        Sound::Merge => MERGE,
        Sound::Vanish => VANISH,
        Sound::Chime => CHIME,
        Sound::Click => CLICK,
        Sound::Win => WIN,
        Sound::Lose => LOSE,
    }
}

/// How long a sound lasts, in seconds.
pub fn duration(sound: Sound) -> f32 {
    let ends = notes(sound).iter().map(|note| note.start + note.duration);
    ends.fold(0.0, f32::max)
}

/// The value of a sound's wave at `seconds` from its start. It is 0 before and after the sound.
pub fn value_at(sound: Sound, seconds: f32) -> f32 {
    notes(sound).iter().map(|note| note.value_at(seconds)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_short_and_quiet_and_has_no_jump_that_would_click() {
        const RATE: f32 = 48_000.0;
        for sound in Sound::ALL {
            assert!(duration(sound) < 1.0, "{sound:?}");
            let last = (duration(sound) * RATE) as i32;
            let samples: Vec<f32> = (-1..=last + 1)
                .map(|index| value_at(sound, index as f32 / RATE))
                .collect();
            let peak = samples
                .iter()
                .map(|sample| sample.abs())
                .fold(0.0, f32::max);
            assert!((0.1..0.5).contains(&peak), "{sound:?}: {peak}");
            let is_smooth = |pair: &[f32]| (pair[1] - pair[0]).abs() < 0.08;
            assert!(samples.windows(2).all(is_smooth), "{sound:?}");
            assert_eq!(samples.last(), Some(&0.0));
        }
    }
}
