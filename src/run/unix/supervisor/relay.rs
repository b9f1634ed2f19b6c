//! The judge's side of a linked run. All output passes through here, so the order of events is known.

use std::io::Write;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::protocol::{self, Facts};
use super::replies::{Replies, failure};
use crate::model::{Ending, Result, Run};
use crate::run::dialogue::{Dialogue, Side};

enum Event {
    /// A message for the other side's supervisor.
    News(u8, Vec<u8>),
    Ended(Box<Result<(Run, Facts)>>),
}

/// Carries messages between two supervisors, whose runs have begun, until both have ended.
pub fn run<W: Write>(channels: [(&mut W, &mut Replies); 2], accepted: Ending) -> Result<Dialogue> {
    let [(to_program, from_program), (to_interactor, from_interactor)] = channels;
    let mut relay = Relay {
        requests: [to_program, to_interactor],
        accepted,
        dialogue: Dialogue::default(),
        has_one_ended: false,
        may_be_ruled: false,
    };
    let (sender, events) = mpsc::channel();
    thread::scope(|scope| {
        let mut result = Ok(());
        // A reader never waits for the other side, so two floods cannot block each other.
        for (side, replies) in [
            (Side::Program, from_program),
            (Side::Interactor, from_interactor),
        ] {
            let sender = sender.clone();
            let reader =
                thread::Builder::new().spawn_scoped(scope, move || read(side, replies, &sender));
            result = result.and(reader.map(drop).map_err(failure));
        }
        drop(sender);
        result = result.and_then(|()| relay.carry(&events));
        if result.is_err() {
            relay.tell(Side::Program, protocol::STOP, b"");
            relay.tell(Side::Interactor, protocol::STOP, b"");
        }
        result
    })?;
    Ok(relay.dialogue)
}

fn read(side: Side, replies: &mut Replies, events: &Sender<(Side, Event)>) {
    let result = replies.receive_run(|kind, bytes| {
        let _ = events.send((side, Event::News(kind, bytes.to_vec())));
    });
    let _ = events.send((side, Event::Ended(Box::new(result))));
}

struct Relay<'a, W> {
    requests: [&'a mut W; 2],
    accepted: Ending,
    dialogue: Dialogue,
    has_one_ended: bool,
    /// The program crashed on a reply, which may be one that the interactor prints just before it exits.
    may_be_ruled: bool,
}

impl<W: Write> Relay<'_, W> {
    fn carry(&mut self, events: &Receiver<(Side, Event)>) -> Result<()> {
        for (side, event) in events {
            match event {
                Event::News(kind, bytes) => self.pass_on(side, kind, &bytes),
                Event::Ended(result) => {
                    let (run, facts) = (*result)?;
                    match side {
                        Side::Program => self.program_ended(run, &facts),
                        Side::Interactor => self.interactor_ended(run, &facts),
                    }
                    self.has_one_ended = true;
                }
            }
        }
        Ok(())
    }

    fn pass_on(&mut self, from: Side, kind: u8, bytes: &[u8]) {
        if !self.has_one_ended {
            let to = match from {
                Side::Program => Side::Interactor,
                Side::Interactor => Side::Program,
            };
            self.tell(to, kind, bytes);
        }
        let is_unheard = self.has_one_ended && from == Side::Program;
        if bytes.is_empty() || is_unheard || self.dialogue.is_deadlock {
            return;
        }
        match self.dialogue.turns.last_mut() {
            Some((side, length)) if *side == from => *length += bytes.len(),
            _ => self.dialogue.turns.push((from, bytes.len())),
        }
    }

    fn program_ended(&mut self, run: Run, facts: &Facts) {
        self.dialogue.program = run;
        if self.has_one_ended {
            return;
        }
        self.dialogue.is_deadlock = facts.ending == Ending::Idle && !facts.was_asleep;
        self.may_be_ruled = facts.ending.is_error()
            && matches!(self.dialogue.turns.last(), Some((Side::Interactor, _)));
        let news = if self.may_be_ruled {
            protocol::END_WHEN_IDLE
        } else {
            protocol::END
        };
        self.tell(Side::Interactor, news, b"");
    }

    fn interactor_ended(&mut self, run: Run, facts: &Facts) {
        self.dialogue.interactor = run;
        // One that exits without waiting again had ruled before the crash, and only lost a race.
        if !self.has_one_ended || self.may_be_ruled && !facts.was_shown_end {
            self.dialogue.first_ended = Side::Interactor;
        }
        let news = if facts.ending == self.accepted {
            protocol::END
        } else {
            protocol::STOP
        };
        self.tell(Side::Program, news, b"");
    }

    /// A supervisor whose run has ended ignores this.
    fn tell(&mut self, side: Side, kind: u8, bytes: &[u8]) {
        protocol::send_now(self.requests[side as usize], kind, bytes);
    }
}
