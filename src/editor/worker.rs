//! Keeps slow answers off the frame's thread. One question is worked on at a time, and those that
//! are overtaken while they wait are never asked.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::model::speech::Speech;

/// How long a frame waits for an answer, so that a quick one shows with no flicker.
const GRACE: Duration = Duration::from_millis(3);

/// How soon to look again for one that is slow.
pub const POLL: Duration = Duration::from_millis(60);

pub struct Worker<Q, A> {
    running: Option<(Q, Receiver<A>)>,
    /// The last question that was finished. Its answer is missing if the work failed.
    done: Option<(Q, Option<A>)>,
    /// The language of the answers.
    speech: Speech,
}

impl<Q, A> Default for Worker<Q, A> {
    fn default() -> Self {
        Self { running: None, done: None, speech: Speech::ENGLISH }
    }
}

impl<Q: PartialEq + Clone, A: Send + 'static> Worker<Q, A> {
    /// Sees that `question` gets answered, by the work that `prepare` makes. Call it each frame.
    pub fn ask<W>(&mut self, ctx: &egui::Context, question: &Q, prepare: impl FnOnce() -> W)
    where
        W: FnOnce() -> A + Send + 'static,
    {
        let speech = Speech::current();
        if self.speech != speech {
            *self = Self { speech, ..Self::default() };
        }
        let was_finished = self.has_finished(question);
        self.collect(Duration::ZERO);
        if self.running.is_none() && !self.has_finished(question) {
            let (sender, receiver) = mpsc::channel();
            let work = prepare();
            std::thread::spawn(move || sender.send(speech.during(work)).is_ok());
            self.running = Some((question.clone(), receiver));
            self.collect(GRACE);
        }
        if !self.has_finished(question) {
            ctx.request_repaint_after(POLL);
        } else if !was_finished {
            // What was drawn earlier in this frame, or sized in the last, hasn't seen the answer.
            ctx.request_repaint();
        }
    }

    pub fn has_finished(&self, question: &Q) -> bool {
        self.done.as_ref().is_some_and(|(asked, _)| asked == question)
    }

    /// The last question that has an answer.
    pub fn answered(&self) -> Option<&Q> {
        self.done.as_ref().filter(|(_, answer)| answer.is_some()).map(|(question, _)| question)
    }

    /// The newest answer, which may be to an older question.
    pub fn latest(&self) -> Option<&A> {
        self.done.as_ref()?.1.as_ref()
    }

    fn collect(&mut self, patience: Duration) {
        if let Some((question, receiver)) = self.running.take() {
            match receiver.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => self.running = Some((question, receiver)),
                answer => self.done = Some((question, answer.ok())),
            }
        }
    }
}
