//! Why the editor cannot make a change.

/// A change that cannot be made. It is displayed as a sentence for the designer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The field is not written out as a literal.
    #[error("The script computes this, so it cannot be changed here.")]
    Computed,
    /// The pack's list is not written out, or the puzzle cannot become a pack.
    #[error("The script does not list its levels, so they cannot be changed here.")]
    ComputedLevels,
    /// The file is in another program's format.
    #[error("Only the grids of this kind of file can be changed here.")]
    NotAScript,
    /// The brush has no mark that is not in use.
    #[error("None of these is left to place.")]
    NoMarksLeft,
    /// The change was written, but the script then made something else of it.
    #[error("The script does not allow that change.")]
    Overruled,
}
