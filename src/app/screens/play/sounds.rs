//! Chooses the sounds that go with a move, and when each is heard.

use crate::board::{Change, Sound};
use crate::game::Motion;
use crate::tween::Time;

/// The most sounds that one move makes, however many stages it has.
const MAX_PER_MOVE: usize = 12;

/// A sound, and the time at which it is to begin.
#[derive(Clone, Copy)]
pub struct Cue {
    /// Which sound it is.
    pub sound: Sound,
    /// When it begins.
    pub at: Time,
}

/// The sound of each stage of a motion. A stage that moves nothing may have none.
pub struct MotionSounds(Vec<Option<Sound>>);

impl MotionSounds {
    /// The sounds of `motion`.
    pub fn of(motion: &Motion) -> Self {
        match motion {
            Motion::Stages(stages) | Motion::Walk(stages) => {
                Self(stages.iter().map(sound_of).collect())
            }
            Motion::Jump => Self::slide(),
        }
    }

    /// The sounds of a motion that only slides, whatever it does, such as an undo.
    pub fn slide() -> Self {
        Self(vec![Some(Sound::Slide)])
    }

    /// The sounds, spread over an animation that runs from `start` to `end`. Several slides in a
    /// row are heard as one.
    pub fn cues(&self, start: Time, end: Time) -> Vec<Cue> {
        let stage_duration = end.saturating_sub(start) / self.0.len().max(1) as u32;
        let mut cues = Vec::new();
        for (index, &sound) in (0..).zip(&self.0) {
            let at = start + stage_duration * index;
            cues.extend(sound.map(|sound| Cue { sound, at }));
        }
        cues.dedup_by(|next, cue| next.sound == Sound::Slide && cue.sound == Sound::Slide);
        cues.truncate(MAX_PER_MOVE);
        cues
    }
}

/// The sound that a script has asked for in some changes, or else the usual one for what they do.
pub fn sound_of<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Option<Sound> {
    let mut usual = None;
    for change in changes {
        if change.sound.is_some() {
            return change.sound;
        }
        for shift in &change.shifts {
            if shift.to.is_empty() {
                usual = Some(Sound::Vanish);
            } else if !shift.from.is_empty() {
                usual = usual.or(Some(Sound::Slide));
            }
        }
    }
    usual
}
