//! Runs independent jobs on all cores.

use std::num::NonZero;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

/// Calls `work` for each job, and `finish` on this thread as each one ends. An error ends the run.
pub fn run<J: Sync, R: Send>(
    jobs: &[J],
    work: impl Fn(&J) -> Result<R> + Sync,
    mut finish: impl FnMut(&J, R),
) -> Result<()> {
    let waiting = Mutex::new(jobs.iter());
    let next = || waiting.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..thread::available_parallelism().map_or(1, NonZero::get) {
            let (sender, work) = (sender.clone(), &work);
            scope.spawn(
                move || {
                    while next().is_some_and(|job| sender.send((job, work(job))).is_ok()) {}
                },
            );
        }
        drop(sender);
        results
            .into_iter()
            .try_for_each(|(job, result)| result.map(|result| finish(job, result)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use anyhow::ensure;

    #[test]
    fn each_job_is_finished_once_with_its_own_result() {
        let jobs: Vec<_> = (0..50).collect();
        let mut finished = Vec::new();
        run(
            &jobs,
            |job| Ok(job * 2),
            |job, result| finished.push((*job, result)),
        )
        .unwrap();
        finished.sort();
        assert_eq!(
            finished,
            (0..50).map(|job| (job, job * 2)).collect::<Vec<_>>()
        );
    }

    #[test]
    fn an_error_is_returned() {
        let work = |job: &i32| {
            ensure!(*job != 3, "job 3");
            Ok(())
        };
        assert_eq!(
            run(&[1, 2, 3, 4], work, |_, _| ()).unwrap_err().to_string(),
            "job 3"
        );
    }
}
