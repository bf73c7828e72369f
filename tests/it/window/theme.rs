//! Following the desktop's theme, which a stand-in for the desktop portal reports on a real bus.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use slidebox::app::Event;
use slidebox::geometry::Rect;
use zbus::{Connection, Variant};

use super::await_same_pixels;
use super::desktop::{Desktop, Running};
use crate::support::Player;

const PATH: &str = "/org/freedesktop/portal/desktop";
const TOP_BAR: Rect = Rect::new(0.0, 0.0, 1040.0, 60.0);
const NO_PREFERENCE: u32 = 0;
const PREFER_DARK: u32 = 1;

struct Portal;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Portal {
    fn read(&self, namespace: &str, key: &str) -> Variant<'static> {
        assert_eq!(
            (namespace, key),
            ("org.freedesktop.appearance", "color-scheme")
        );
        NO_PREFERENCE.into()
    }

    #[zbus(property, name = "version")]
    fn version(&self) -> u32 {
        1
    }
}

/// Starts a message bus, and returns it with its address.
fn start_bus(desktop: &Desktop) -> (Running, String) {
    let mut daemon = desktop.tool("dbus-daemon");
    let listen = format!(
        "--address=unix:path={}",
        desktop.folder.path("bus").display()
    );
    daemon.args(["--session", "--nofork", "--print-address", &listen]);
    let mut bus = Running(daemon.stdout(Stdio::piped()).spawn().expect("dbus-daemon"));
    let mut address = String::new();
    let mut output = BufReader::new(bus.0.stdout.as_mut().unwrap());
    output.read_line(&mut address).unwrap();
    (bus, address.trim().to_owned())
}

fn announce(portal: &Connection, scheme: u32) {
    let setting = (
        "org.freedesktop.appearance",
        "color-scheme",
        Variant::from(scheme),
    );
    let interface = "org.freedesktop.portal.Settings";
    let signal = portal.emit_signal(None::<&str>, PATH, interface, "SettingChanged", &setting);
    pollster::block_on(signal).unwrap();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_system_theme_is_the_desktop_s_at_launch_and_after_a_change() {
    let desktop = Desktop::new();
    let (_bus, address) = start_bus(&desktop);
    let builder = zbus::connection::Builder::address(address.as_str())
        .name("org.freedesktop.portal.Desktop")
        .serve_at(PATH, Portal);
    let portal = pollster::block_on(builder.build()).unwrap();

    let mut command = desktop.command(&["ane-rouge", "--renderer", "software"]);
    command.env("DBUS_SESSION_BUS_ADDRESS", &address);
    let window = desktop.launch(command);
    let mut headless = Player::bundled("ane-rouge");
    headless.send(Event::SystemTheme { is_dark: false });
    await_same_pixels(&window, &mut headless, TOP_BAR);

    announce(&portal, PREFER_DARK);
    headless.send(Event::SystemTheme { is_dark: true });
    await_same_pixels(&window, &mut headless, TOP_BAR);
    super::await_sleep(&window);
}
