//! Why no levels can be generated from a model.

use crate::puzzle::Diagnostic;
use crate::script::Diagnostics;

/// A model that cannot be used. Each message is a sentence, with no full stop.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ModelError {
    /// The model has no layer that may be varied.
    #[error("this puzzle has no layout that can be varied")]
    NothingToVary,
    /// The script did not take the value that it was given for the field with this name.
    #[error(
        "the script sets its own {0}, in setup or after its plugin, so no level can have another"
    )]
    Overruled(String),
    /// The script's text does not show where levels could be written.
    #[error("levels cannot be added to this script, because its table or its list is computed")]
    CannotBePack,
    /// The script failed.
    #[error(transparent)]
    Script(#[from] Diagnostics),
}

impl From<Diagnostic> for ModelError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Script(diagnostic.into())
    }
}
