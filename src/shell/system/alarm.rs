//! miniquad's blocked loop makes no frame for a close request, or for being uncovered. But it reads
//! our requests after every event, so one that is left while it sleeps gets a frame for any of them.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// By now the loop has shown its frame and gone to sleep.
const SETTLING: Duration = Duration::from_millis(50);

pub struct Alarm(Sender<()>);

impl Alarm {
    pub fn new(request_frame: impl Fn() + Send + 'static) -> Self {
        let (sender, settings) = mpsc::channel();
        let watch = move || {
            let mut wait = Duration::MAX;
            loop {
                wait = match settings.recv_timeout(wait) {
                    Ok(()) => SETTLING,
                    Err(RecvTimeoutError::Timeout) => {
                        request_frame();
                        Duration::MAX
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            }
        };
        thread::Builder::new().name("alarm".into()).spawn(watch).ok();
        Self(sender)
    }

    /// The loop is about to sleep.
    pub fn set(&self) {
        self.0.send(()).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_asks_for_one_frame_each_time_that_it_is_set() {
        let (sender, requests) = mpsc::channel();
        let alarm = Alarm::new(move || sender.send(()).unwrap());
        for _ in 0..2 {
            alarm.set();
            requests.recv().unwrap();
        }
        drop(alarm);
        assert_eq!(requests.iter().count(), 0);
    }
}
