//! Follows the desktop's choice of a dark or a light theme through the desktop portal. winit
//! reports that choice only on macOS and Windows.

use std::pin::pin;

use ashpd::desktop::settings::{ColorScheme, Settings};
use futures_util::StreamExt;

/// Starts a thread that calls `report` with whether the desktop is dark, at once and after each
/// change. On a desktop with no portal it is never called.
pub fn follow(report: impl Fn(bool) + Send + 'static) {
    std::thread::spawn(move || pollster::block_on(listen(report)).ok());
}

async fn listen(report: impl Fn(bool)) -> ashpd::Result<()> {
    // A desktop with its usual light theme, such as GNOME, states no preference.
    let is_dark = |scheme| scheme == ColorScheme::PreferDark;
    let settings = Settings::new().await?;
    let mut changes = pin!(settings.receive_color_scheme_changed().await?);
    report(is_dark(settings.color_scheme().await?));
    while let Some(scheme) = changes.next().await {
        report(is_dark(scheme));
    }
    Ok(())
}
