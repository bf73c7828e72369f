//! What a screen asks of the app around it.

use super::WindowAction;
use super::errand::Errand;
use crate::library::Request;
use crate::puzzle::Fault;

pub enum Order {
    /// Show a line of advice for a few seconds.
    Say(String),
    /// Take that line away.
    Hush,
    /// Put a hook's failure in the console.
    Log(Fault),
    Open(Request),
    Run(Errand),
    Window(WindowAction),
}
