//! The sounds that go with play. The shell synthesises them.

/// One of the game's sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// A piece moves.
    Slide,
    /// A piece cannot move.
    Bump,
    /// Two pieces become one.
    Merge,
    /// A piece leaves the board.
    Vanish,
    /// Something is picked up or gained.
    Chime,
    /// Something opens, shuts or is switched.
    Click,
    /// The game is won.
    Win,
    /// The game is lost.
    Lose,
}

impl Sound {
    /// Every sound.
    pub const ALL: [Self; 8] = [
        Self::Slide,
        Self::Bump,
        Self::Merge,
        Self::Vanish,
        Self::Chime,
        Self::Click,
        Self::Win,
        Self::Lose,
    ];

    /// The name by which a script asks for the sound.
    pub fn name(self) -> &'static str {
        match self {
            Self::Slide => "slide",
            Self::Bump => "bump",
            Self::Merge => "merge",
            Self::Vanish => "vanish",
            Self::Chime => "chime",
            Self::Click => "click",
            Self::Win => "win",
            Self::Lose => "lose",
        }
    }
}
