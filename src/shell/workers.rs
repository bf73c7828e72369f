//! Runs the app's jobs on a bounded number of threads.
//!
//! A thread starts when there is a job for it and ends when there is none, so an idle game has no
//! worker and holds none of their memory.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use crate::app::Job;
use crate::lock::lock;

/// The most jobs that run at once. It is more than the long searches that all the screens can have
/// under way together, so a load never waits for one of those.
pub const MAX_WORKERS: usize = 8;

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    worker_count: usize,
}

/// The worker threads, and the jobs that are waiting for one.
#[derive(Clone)]
pub struct WorkerPool {
    queue: Arc<Mutex<Queue>>,
    on_job_done: Arc<dyn Fn() + Send + Sync>,
}

impl WorkerPool {
    /// A pool that calls `on_job_done` after each job, on the job's thread.
    pub fn new(on_job_done: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            queue: Arc::default(),
            on_job_done: Arc::new(on_job_done),
        }
    }

    /// Runs `job` as soon as a thread is free.
    pub fn run(&self, job: Job) {
        let mut queue = self.lock();
        queue.jobs.retain(|waiting| !waiting.is_cancelled());
        queue.jobs.push_back(job);
        if queue.worker_count < MAX_WORKERS {
            queue.worker_count += 1;
            let pool = self.clone();
            thread::spawn(move || pool.work());
        }
    }

    fn work(&self) {
        while let Some(job) = self.next_job_or_retire() {
            job.run();
            (self.on_job_done)();
        }
    }

    /// Takes a job or, under the same lock, counts this worker out.
    fn next_job_or_retire(&self) -> Option<Job> {
        let mut queue = self.lock();
        let job = queue.jobs.pop_front();
        if job.is_none() {
            queue.worker_count -= 1;
        }
        job
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        lock(&self.queue)
    }
}
