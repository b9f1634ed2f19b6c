//! Parallel work whose result is that of doing it in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::model::{Error, Result};

const BATCH_TIME: Duration = Duration::from_millis(20);

/// How far [`first_hit`] came.
pub struct Sweep<T> {
    /// Every place below this was worked on and gave nothing.
    pub cleared: u64,
    /// What place `cleared` gave, unless the places ran out.
    pub hit: Option<Result<T>>,
}

/// Works through places 0, 1, 2... up to the lowest that gives a value or an error. It stops at
/// `count`, or as soon as `go_on` says so.
pub fn first_hit<T: Send>(
    jobs: usize,
    count: u64,
    go_on: impl Fn() -> bool + Sync,
    work: impl Fn(u64) -> Result<Option<T>> + Sync,
) -> Sweep<T> {
    first_hit_in_batches(jobs, count, 1, go_on, |places| {
        Some((places.start, work(places.start).transpose()?))
    })
}

/// Like [`first_hit`], but while the work is quick, a worker takes up to `max_batch` places at once.
/// `work` gives the first hit among them, with its place.
pub fn first_hit_in_batches<T: Send>(
    jobs: usize,
    count: u64,
    max_batch: u64,
    go_on: impl Fn() -> bool + Sync,
    work: impl Fn(Range<u64>) -> Option<(u64, Result<T>)> + Sync,
) -> Sweep<T> {
    let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
    let lowest = Mutex::new(None);
    let worker = || {
        let mut size = 1;
        // A place once taken is always worked on, so the places done have no gaps.
        while next.load(Ordering::Relaxed) == 0 || go_on() {
            let (first, start) = (next.fetch_add(size, Ordering::Relaxed), Instant::now());
            let places = first..end.load(Ordering::Relaxed).min(first + size);
            if places.is_empty() {
                break;
            }
            if let Some((place, hit)) = work(places) {
                let mut lowest = lowest.lock().unwrap_or_else(PoisonError::into_inner);
                if place < end.fetch_min(place, Ordering::Relaxed) {
                    *lowest = Some(hit);
                }
            }
            size = if start.elapsed() < BATCH_TIME {
                size * 2
            } else {
                size / 2
            };
            // What follows a hit in its batch is wasted, and must be little beside the work so far.
            size = size.min(first / 8).clamp(1, max_batch);
        }
    };
    std::thread::scope(|scope| {
        // If the system has no more threads to give, fewer workers do the same work.
        for _ in 1..count.min(jobs as u64) {
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    Sweep {
        cleared: next.into_inner().min(end.into_inner()),
        hit: lowest.into_inner().unwrap_or_else(PoisonError::into_inner),
    }
}

/// Does two things side by side, if there are workers and threads for that.
pub fn join<A, B: Send>(
    jobs: usize,
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    let (task, result) = (Mutex::new(Some(second)), Mutex::new(None));
    let run_second = || {
        if let Some(second) = task.lock().unwrap_or_else(PoisonError::into_inner).take() {
            *result.lock().unwrap_or_else(PoisonError::into_inner) = Some(second());
        }
    };
    let first = std::thread::scope(|scope| {
        if jobs > 1 {
            let _ = std::thread::Builder::new().spawn_scoped(scope, run_second);
        }
        first()
    });
    run_second();
    let second = result.into_inner().unwrap_or_else(PoisonError::into_inner);
    (first, second.expect("one of the two calls ran it"))
}

/// The result for each item, or the error of the first that fails.
pub fn map<I: Sync, T: Send>(
    jobs: usize,
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (results, error) = map_until(jobs, items, work, |_| false);
    error.map_or(Ok(results), Err)
}

/// The results up to and including the first that `is_last`, or up to the first error.
pub fn map_until<I: Sync, T: Send>(
    jobs: usize,
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> (Vec<T>, Option<Error>) {
    let mut results = Vec::new();
    let outcome = stream(jobs, items, work, is_last, |_, result| results.push(result));
    (results, outcome.err())
}

/// Like [`map_until`], but hands over each result as soon as all those before it are ready.
pub fn stream<I: Sync, T: Send>(
    jobs: usize,
    items: &[I],
    work: impl Fn(&I) -> Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
    consume: impl FnMut(&I, T) + Send,
) -> Result<()> {
    let queue = Mutex::new((0, BTreeMap::new(), consume));
    let sweep = first_hit(
        jobs,
        items.len() as u64,
        || true,
        |place| {
            let result = work(&items[place as usize])?;
            let is_hit = is_last(&result);
            let (next, waiting, consume) =
                &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(place as usize, (result, is_hit));
            while let Some((result, is_hit)) = waiting.remove(next) {
                consume(&items[*next], result);
                *next = if is_hit { usize::MAX } else { *next + 1 };
            }
            Ok(is_hit.then_some(()))
        },
    );
    sweep.hit.unwrap_or(Ok(()))
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn the_lowest_hit_wins_though_a_higher_one_comes_first() {
        let both_started = Barrier::new(2);
        let sweep = first_hit(
            4,
            100,
            || true,
            |place| {
                if place == 5 || place == 6 {
                    both_started.wait();
                }
                if place == 5 {
                    std::thread::sleep(std::time::Duration::from_millis(20));
                }
                if place >= 6 {
                    Err(Error::judge("later"))
                } else {
                    Ok((place == 5).then_some(place))
                }
            },
        );
        assert_eq!((sweep.cleared, sweep.hit), (5, Some(Ok(5))));
    }

    #[test]
    fn a_sweep_that_is_told_to_stop_counts_exactly_what_it_did() {
        let done = AtomicU64::new(0);
        let sweep = first_hit(
            4,
            u64::MAX,
            || done.load(Ordering::Relaxed) < 50,
            |_| {
                done.fetch_add(1, Ordering::Relaxed);
                Ok(None::<()>)
            },
        );
        assert_eq!(sweep.cleared, done.into_inner());
    }

    #[test]
    fn results_keep_the_order_of_the_items() {
        let items: Vec<u32> = (0..100).collect();
        assert_eq!(map(3, &items, |&item| Ok(item)), Ok(items.clone()));
        assert_eq!(
            map_until(3, &items, |&item| Ok(item), |&item| item >= 2),
            (vec![0, 1, 2], None)
        );
    }
}
