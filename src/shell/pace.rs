//! How long to sleep between frames. A sleep makes input stale if that was read before it, so there
//! the display sets the pace, and the clock only once frames come faster than any display's.

use std::time::{Duration, Instant};

use crate::app::TICK;

/// This many frames in a row, each quicker than `HASTE`, show that there is no vsync.
const HASTY_FRAMES: u32 = 8;
const HASTE: Duration = Duration::from_millis(4);
/// The frames that the clock then paces, before the display is tried again.
const CLOCKED_FRAMES: u32 = 1800;

pub struct Pace {
    may_leave_to_vsync: bool,
    due: Instant,
    hasty: u32,
    clocked: u32,
}

impl Pace {
    pub const fn new(now: Instant, may_leave_to_vsync: bool) -> Self {
        Self { may_leave_to_vsync, due: now, hasty: 0, clocked: 0 }
    }

    /// The sleep before the frame that could begin `now`.
    pub fn pause(&mut self, now: Instant) -> Duration {
        if self.may_leave_to_vsync && self.clocked == 0 {
            let period = now.saturating_duration_since(std::mem::replace(&mut self.due, now));
            self.hasty = if period < HASTE { self.hasty + 1 } else { 0 };
            if self.hasty == HASTY_FRAMES {
                (self.hasty, self.clocked) = (0, CLOCKED_FRAMES);
            }
            return Duration::ZERO;
        }
        self.clocked = self.clocked.saturating_sub(1);
        // Counting from when the last frame was due keeps an exact rate.
        self.due = (self.due + TICK).max(now.checked_sub(TICK).unwrap_or(now));
        self.due.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames in ten seconds that each take `work`, and the time slept between them.
    fn ten_seconds(may_leave_to_vsync: bool, work: Duration) -> (u32, Duration) {
        let start = Instant::now();
        let mut pace = Pace::new(start, may_leave_to_vsync);
        let (mut now, mut frames, mut slept) = (start, 0, Duration::ZERO);
        while now - start < Duration::from_secs(10) {
            let pause = pace.pause(now + work);
            (now, frames, slept) = (now + work + pause, frames + 1, slept + pause);
        }
        (frames, slept)
    }

    #[test]
    fn a_display_that_sets_the_pace_is_left_to() {
        for rate in [60, 144] {
            assert_eq!(ten_seconds(true, Duration::from_secs(1) / rate).1, Duration::ZERO);
        }
    }

    #[test]
    fn with_no_vsync_there_are_sixty_frames_a_second() {
        let work = Duration::from_millis(1);
        assert!((600..=601).contains(&ten_seconds(false, work).0));
        assert!((600..=601 + HASTY_FRAMES).contains(&ten_seconds(true, work).0));
    }
}
