//! Tasks and the worker pool, on real threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Barrier, mpsc};

use slidebox::app::{Task, TaskError};
use slidebox::library::{FileDeps, Library};
use slidebox::puzzle::CancelToken;
use slidebox::shell::{MAX_WORKERS, WorkerPool};

use crate::support::{Folder, blocks, bundled, wait_for};

#[test]
fn a_panic_comes_back_as_an_error_and_the_pool_goes_on() {
    let pool = WorkerPool::new(|| ());
    for _ in 0..2 * MAX_WORKERS {
        let (task, job) = Task::<()>::new("panics", || panic!("on purpose"));
        pool.run(job);
        let result = wait_for("the panic", || task.poll());
        assert_eq!(result, Err(TaskError::Panicked("on purpose".into())));
    }
    let (task, job) = Task::new("adds", || 2 + 2);
    pool.run(job);
    assert_eq!(wait_for("the sum", || task.poll()), Ok(4));
}

#[test]
fn a_full_pool_makes_jobs_wait_and_never_runs_those_that_are_dropped_meanwhile() {
    let pool = WorkerPool::new(|| ());
    let all_running = Arc::new(Barrier::new(MAX_WORKERS + 1));
    let may_finish = Arc::new(Barrier::new(MAX_WORKERS + 1));
    let mut busy = Vec::new();
    for _ in 0..MAX_WORKERS {
        let all_running = all_running.clone();
        let may_finish = may_finish.clone();
        let (task, job) = Task::new("busy", move || {
            all_running.wait();
            may_finish.wait();
        });
        pool.run(job);
        busy.push(task);
    }
    all_running.wait();

    let runs = Arc::new(AtomicUsize::new(0));
    let mut latest = None;
    for _ in 0..30 {
        let runs = runs.clone();
        let (task, job) = Task::new("counts", move || runs.fetch_add(1, Ordering::SeqCst));
        pool.run(job);
        latest = Some(task);
    }
    may_finish.wait();
    let earlier_runs = wait_for("the latest job", || Task::take_finished(&mut latest));
    assert_eq!(earlier_runs, Ok(0));
    assert_eq!(runs.load(Ordering::SeqCst), 1);
}

#[test]
fn dropping_a_task_stops_the_script_that_it_is_running() {
    let folder = Folder::new();
    let slow = "print 'begun' for _ = 1, 1e6 do end print 'ended'";
    folder.write("a.lua", format!("{slow} {}", blocks("A_", ".A", "")));
    let request = folder.request("a.lua");

    // The script waits in its first `print` until the task has been dropped.
    let (line_sender, lines) = mpsc::channel();
    let task_is_dropped = Arc::new(Barrier::new(2));
    let script_barrier = task_is_dropped.clone();
    let mut library = Library::new(Vec::new());
    library.log = Arc::new(move |line| {
        line_sender.send(line.to_owned()).unwrap();
        if line == "begun" {
            script_barrier.wait();
        }
    });
    let (task, job) = Task::new("load", move || library.load(&request).puzzle.is_ok());
    let worker = std::thread::spawn(|| job.run());

    assert_eq!(lines.recv().unwrap(), "begun");
    drop(task);
    task_is_dropped.wait();
    worker.join().unwrap();
    assert_eq!(lines.try_iter().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_cancelled_shuffle_stops_even_if_it_runs_no_lua() {
    let puzzle = bundled("fifteen");
    let token = CancelToken::default();
    let _scope = token.enter();
    assert!(puzzle.deal(1).is_ok());
    token.cancel();
    assert!(puzzle.deal(1).is_err());
}

#[test]
fn a_load_that_is_cancelled_while_it_indexes_a_large_pack_caches_no_wrong_index() {
    let folder = Folder::new();
    let format = "local tiles = require 'formats.tiles'
        return {
          by_line = true,
          recognise = function(_, head)
            print(#head)
            for _ = 1, 1e4 do end
            return #head > 100
          end,
          read = tiles.read,
        }";
    folder.write("scripts/formats/mine.lua", format);
    let boards = "1 2/0 3\n".repeat(200_000);
    folder.write("pack.txt", format!("heading\n{boards}"));

    // The work is cancelled just as the format is asked about the heading.
    let token = CancelToken::default();
    let canceller = token.clone();
    let mut library = folder.library();
    library.log = Arc::new(move |length| {
        if length == "7" {
            canceller.cancel();
        }
    });
    let open = || library.open(&folder.request("pack.txt"), &FileDeps::default());
    let scope = token.enter();
    assert!(open().is_err());
    assert!(token.is_cancelled());
    drop(scope);
    assert_eq!(open().unwrap().indices().len(), 200_000);
}
