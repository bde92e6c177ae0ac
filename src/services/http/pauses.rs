//! The waits that servers ask of one mod with "429 Too Many Requests".

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant, SystemTime};

use super::Response;

const DEFAULT_PAUSE: Duration = Duration::from_secs(1);
/// Shorter than the default time-out, so the requests behind a 429 are delayed and not lost.
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(super) struct Pauses {
    /// When each origin may be asked again.
    ends: Mutex<BTreeMap<String, Instant>>,
    cleared: Condvar,
}

impl Pauses {
    pub(super) fn begin(&self, origin: &str, asked: Duration) {
        let end = Instant::now() + asked.min(LONGEST_PAUSE);
        self.ends().insert(origin.to_owned(), end);
    }

    pub(super) fn clear(&self) {
        self.ends().clear();
        self.cleared.notify_all();
    }

    /// Sleeps until `origin` may be asked, or fails at once if that is past `deadline`.
    pub(super) fn wait(&self, origin: &str, deadline: Instant) -> Result<(), String> {
        let mut ends = self.ends();
        while let Some(&end) = ends.get(origin) {
            let left = end.saturating_duration_since(Instant::now());
            if left.is_zero() {
                ends.remove(origin);
            } else if end >= deadline {
                let seconds = left.as_secs() + 1;
                return Err(format!(
                    "{origin} asked for no more requests for {seconds} s"
                ));
            } else {
                let woken = self.cleared.wait_timeout(ends, left);
                ends = woken.expect("nothing panics under this lock").0;
            }
        }
        Ok(())
    }

    fn ends(&self) -> MutexGuard<'_, BTreeMap<String, Instant>> {
        self.ends.lock().expect("nothing panics under this lock")
    }
}

/// The wait in `Retry-After`, which holds seconds or a date.
pub(super) fn asked_for(response: &Response) -> Duration {
    let Some(value) = response.headers.get("retry-after") else {
        return DEFAULT_PAUSE;
    };
    let asked = match value.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(value)
            .ok()
            .and_then(|date| date.duration_since(SystemTime::now()).ok()),
    };
    asked.unwrap_or(DEFAULT_PAUSE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_is_capped_however_long_a_server_asks_for() {
        let pauses = Pauses::default();
        pauses.begin("https://busy.example", Duration::MAX);
        assert!(pauses.ends()["https://busy.example"] <= Instant::now() + LONGEST_PAUSE);
    }
}
