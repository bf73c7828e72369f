//! Stands in for the shell. It has no threads: a test decides when each job runs and when each file
//! change is noticed.

use slidebox::app::{Job, WatchRequest};
use slidebox::library::Freshness;

/// The work that the app has asked for and that has not been done yet.
#[derive(Default)]
pub struct FakeShell {
    jobs: Vec<Job>,
    watches: Vec<WatchRequest>,
}

impl FakeShell {
    pub fn add_job(&mut self, job: Job) {
        self.jobs.push(job);
    }

    pub fn add_watch(&mut self, request: WatchRequest) {
        self.watches.retain(|watch| !watch.is_cancelled());
        self.watches.push(request);
    }

    /// The names of the jobs that are waiting and still wanted, the oldest first.
    pub fn pending_jobs(&self) -> Vec<&'static str> {
        self.jobs
            .iter()
            .filter(|job| !job.is_cancelled())
            .map(Job::name)
            .collect()
    }

    /// Runs the job that has this index in `pending_jobs`.
    pub fn run_job(&mut self, index: usize) {
        self.jobs.retain(|job| !job.is_cancelled());
        self.jobs.remove(index).run();
    }

    /// Completes the watches whose files have really changed, and returns whether there were any.
    pub fn notice_file_changes(&mut self) -> bool {
        let has_changed = |watch: &mut WatchRequest| {
            !watch.is_cancelled() && watch.files.freshness() != Freshness::Current
        };
        let changed: Vec<WatchRequest> = self.watches.extract_if(.., has_changed).collect();
        let any_changed = !changed.is_empty();
        for watch in changed {
            watch.complete();
        }
        any_changed
    }
}
