//! Times strokes in the editor, from the pointer's event to the frame that shows the result.

use std::thread;
use std::time::{Duration, Instant};

use slidebox::app::screens::editor::EditorScreen;
use slidebox::app::{Effect, Event, PointerEvent};
use slidebox::board::Cell;
use slidebox::geometry::{Point, Size};
use slidebox::library::Library;
use slidebox::ui::{Key, KeyPress};

use crate::harness::{Harness, empty_folder};
use crate::measure::report;

const STROKES_PER_TOOL: usize = 6;

/// How often each puzzle is opened afresh and given the same strokes.
const RUNS: usize = 3;

const FRAME: Duration = Duration::from_millis(16);

/// Long enough for the search for a verdict to be under way.
const PAUSE: Duration = Duration::from_millis(40);

/// Draws pieces and walls, and moves things, on every bundled puzzle that has layers.
pub fn measure(window: Size) {
    let mut all_times = Vec::new();
    let mut slowest = Vec::new();
    for id in Library::new(Vec::new()).ids() {
        let runs: [Vec<Duration>; RUNS] = std::array::from_fn(|_| strokes_on(&id, window));
        let medians = (0..runs[0].len()).map(|stroke| {
            let mut times = runs.each_ref().map(|run| run[stroke]);
            times.sort();
            times[RUNS / 2]
        });
        slowest.extend(medians.max().map(|time| (time, id)));
        all_times.extend(runs.concat());
    }
    let late_count = all_times.iter().filter(|&&time| time > FRAME).count();
    println!(
        "{late_count} of {} strokes took over {FRAME:?}",
        all_times.len()
    );
    report(
        "stroke to frame, with the verdict's search running",
        all_times,
    );
    slowest.sort();
    println!(
        "slowest strokes, by their median of {RUNS} runs: {:.1?}",
        &slowest[slowest.len() - 5..]
    );
}

fn strokes_on(id: &str, window: Size) -> Vec<Duration> {
    let home = empty_folder();
    let mut harness = Harness::open(home.path(), &format!("{id}#1"), window);
    send(&mut harness, Event::Key(Key::Character('e').into()));
    let mut times = Vec::new();
    for tool in ['1', '2', '3'] {
        send(&mut harness, Event::Key(Key::Character(tool).into()));
        for number in 0..STROKES_PER_TOOL {
            let from = cell_centre(&harness, 5 * number);
            let to = cell_centre(&harness, 5 * number + 1);
            send(&mut harness, Event::Pointer(PointerEvent::Moved(from)));
            let events = [PointerEvent::Down, PointerEvent::Moved(to)];
            times.extend(
                events
                    .into_iter()
                    .filter_map(|event| time_to_frame(&mut harness, event)),
            );
            send(&mut harness, Event::Pointer(PointerEvent::Up));
            // Undoing brings back the bundled layout, whose search may run for seconds.
            let mut undo = KeyPress::from(Key::Character('z'));
            undo.shortcut.modifiers.control = true;
            send(&mut harness, Event::Key(undo));
        }
    }
    times
}

/// The time from an event to its frame, or `None` if the event changes nothing.
fn time_to_frame(harness: &mut Harness, event: PointerEvent) -> Option<Duration> {
    for _ in 0..4 {
        thread::sleep(PAUSE / 4);
        send(harness, Event::Tick);
    }
    harness.frame_after(16);
    let layout_before = editor(harness).model().layout().clone();
    let began = Instant::now();
    send(harness, Event::Pointer(event));
    harness.frame_after(16);
    let time = began.elapsed();
    (editor(harness).model().layout().grids != layout_before.grids).then_some(time)
}

/// Gives each job a thread, and waits only for those that open the editor or load its picture.
fn send(harness: &mut Harness, event: Event) {
    for effect in harness.app.handle(event, harness.now) {
        let Effect::Run(job) = effect else {
            continue;
        };
        let is_awaited = ["open", "preview"].contains(&job.name());
        let worker = thread::spawn(move || job.run());
        if is_awaited {
            worker.join().unwrap();
            send(harness, Event::Tick);
        }
    }
}

fn editor(harness: &Harness) -> &EditorScreen {
    harness.app.screen().unwrap()
}

fn cell_centre(harness: &Harness, number: usize) -> Point {
    let editor = editor(harness);
    let board = &editor.model().shown.board;
    let cell = Cell::new(number % board.cells().len());
    editor.on_screen(board[cell].slot.bounds()).centre()
}
