//! A supervisor's side of a linked run: its program's input, and whose turn it is.
//!
//! A program's idle time counts only while the other side waits for it, or has ended.

use std::fs::File;
use std::io::{self, PipeWriter, Read, Write};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::io::ioctl_fionbio;

use super::protocol;
use crate::run::unix::system::Activity;

/// Where the system does not show a program reading, it is taken to be after this long.
const MAX_SILENCE: Duration = Duration::from_secs(10);
/// A shorter wait may be only the time that a message, or the end of the input, takes to arrive.
const MAX_DELAY: Duration = Duration::from_millis(250);

/// The input of a linked program, and what is known of both sides.
pub struct Link {
    /// `None` once the program has been shown the end of its input.
    pipe: Option<PipeWriter>,
    /// All input so far. It is kept in a file, since the supervisor's memory may be charged to a child.
    input: File,
    received_bytes: u64,
    sent_bytes: u64,
    /// The last message about the other side.
    other: u8,
    /// The last message about this side, and the one that is true now.
    reported: u8,
    own: u8,
    idle: Duration,
    /// The part of `idle` since the last input, unless it was spent asleep.
    recent_idle: Duration,
    /// The time without computing since the last input, whoever's turn it was.
    silence: Duration,
    /// The part of a long silence that came after the other side ended.
    since_end: Duration,
}

impl Link {
    pub fn new(pipe: PipeWriter, input: File) -> io::Result<Self> {
        ioctl_fionbio(&pipe, true)?;
        Ok(Self {
            pipe: Some(pipe),
            input,
            received_bytes: 0,
            sent_bytes: 0,
            other: protocol::WORKS,
            reported: protocol::WORKS,
            own: protocol::WORKS,
            idle: Duration::ZERO,
            recent_idle: Duration::ZERO,
            silence: Duration::ZERO,
            since_end: Duration::ZERO,
        })
    }

    pub fn is_closed(&self) -> bool {
        self.pipe.is_none()
    }

    pub fn has_turn(&self) -> bool {
        self.other != protocol::WORKS
    }

    /// The pipe, if there is input for which it had no room.
    pub fn pipe_to_fill(&self) -> Option<&PipeWriter> {
        let has_more = self.sent_bytes < self.received_bytes;
        self.pipe.as_ref().filter(|_| has_more)
    }

    pub fn receive(&mut self, kind: u8, mut message: impl Read) -> io::Result<()> {
        if kind != protocol::STDIN {
            self.other = kind;
            return Ok(());
        }
        let mut piece = Vec::new();
        self.received_bytes += message.read_to_end(&mut piece)? as u64;
        if self.recent_idle < MAX_DELAY {
            self.idle -= self.recent_idle;
        }
        (self.recent_idle, self.silence) = (Duration::ZERO, Duration::ZERO);
        self.own = protocol::WORKS;
        self.input.write_all(&piece)
    }

    /// Gives the program as much of its input as it has room for.
    pub fn feed(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        if let Some(mut pipe) = self.pipe_to_fill() {
            let length = self.input.read_at(buffer, self.sent_bytes)?;
            self.sent_bytes += pipe.write(&buffer[..length]).unwrap_or(0) as u64;
        }
        if self.other == protocol::END && self.pipe_to_fill().is_none() {
            self.pipe = None;
        }
        Ok(())
    }

    /// Sends the judge all output so far, and any change in whether the program waits.
    pub fn report(&mut self, replies: &mut impl Write) -> io::Result<()> {
        if self.reported != self.own {
            self.reported = self.own;
            protocol::send(replies, self.own, b"")?;
        }
        replies.flush()
    }

    /// Takes in a measurement, and gives all the idle time that is held against the program.
    pub fn count_idle(&mut self, activity: Activity, idle: Duration) -> Duration {
        self.own = protocol::WORKS;
        if activity == Activity::Busy {
            return self.idle;
        }
        self.silence += idle;
        // A program that is exiting looks blocked for a moment.
        let may_be_exiting = activity == Activity::Blocked && self.silence < MAX_DELAY;
        if self.other == protocol::END_WHEN_IDLE && !may_be_exiting {
            self.other = protocol::END;
        }
        if activity == Activity::Reading || self.silence > MAX_SILENCE {
            self.own = protocol::WAITS;
        }
        if self.other == protocol::END && self.silence > MAX_SILENCE {
            // It was only taken to be reading. If it really was, the end of its input wakes it.
            self.since_end += idle;
        }
        if self.has_turn() {
            self.idle += idle;
            if activity != Activity::Asleep {
                self.recent_idle += idle;
            }
        }
        if self.since_end > MAX_DELAY {
            return Duration::MAX;
        }
        self.idle
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn link_after(news: u8) -> Link {
        let mut link = Link::new(io::pipe().unwrap().1, tempfile::tempfile().unwrap()).unwrap();
        link.receive(news, io::empty()).unwrap();
        link
    }

    #[test]
    fn only_long_waits_and_sleep_add_up_over_many_turns() {
        for (activity, wait, total) in [
            (Activity::Reading, SECOND / 10, Duration::ZERO),
            (Activity::Blocked, SECOND, 20 * SECOND),
            (Activity::Asleep, SECOND / 10, 2 * SECOND),
        ] {
            let mut link = link_after(protocol::WAITS);
            for _ in 0..20 {
                link.count_idle(activity, wait);
                link.receive(protocol::STDIN, &b"1\n"[..]).unwrap();
            }
            assert_eq!(link.count_idle(Activity::Busy, Duration::ZERO), total);
        }
    }

    #[test]
    fn the_end_of_the_input_is_held_back_from_a_program_that_may_be_exiting() {
        let mut link = link_after(protocol::END_WHEN_IDLE);
        for activity in [Activity::Busy, Activity::Blocked, Activity::Reading] {
            link.count_idle(activity, SECOND / 100);
            link.feed(&mut []).unwrap();
            assert_eq!(link.is_closed(), activity == Activity::Reading);
        }
    }

    #[test]
    fn a_long_silence_is_taken_for_reading_until_the_input_ends() {
        let mut link = link_after(protocol::WORKS);
        assert_eq!(
            link.count_idle(Activity::Blocked, MAX_SILENCE),
            Duration::ZERO
        );
        assert_eq!(link.own, protocol::WORKS);
        link.count_idle(Activity::Blocked, SECOND);
        assert_eq!(link.own, protocol::WAITS);
        link.receive(protocol::END, io::empty()).unwrap();
        assert_eq!(link.count_idle(Activity::Blocked, SECOND), Duration::MAX);
    }
}
