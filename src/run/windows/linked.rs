//! A program and its interactor, the output of each being the input of the other.

use std::io::{self, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::interrupt;
use super::process::Process;
use crate::model::{Ending, Run};
use crate::run::dialogue::{Dialogue, Side};
use crate::run::executor::Request;
use crate::run::launch::Launch;

/// A program that crashes on a reply may have got the one that an interactor prints as it exits.
const MAX_TIME_TO_EXIT: Duration = Duration::from_millis(500);

/// What the readers of both sides share.
#[derive(Default)]
struct Relay {
    /// To the thread that writes each side's input. Dropping one shows that side the end.
    inputs: [Option<Sender<Vec<u8>>>; 2],
    turns: Vec<(Side, usize)>,
}

pub fn run(sides: [(&Launch, &Path, &Request); 2], accepted: Ending) -> io::Result<Dialogue> {
    let relay = Arc::new(Mutex::new(Relay::default()));
    // The readers wait for this lock, so nothing is said before both sides can hear it.
    let mut unready = lock(&relay);
    let mut processes = [
        Some(start(Side::Program, sides[0], &relay, &mut unready)?),
        Some(start(Side::Interactor, sides[1], &relay, &mut unready)?),
    ];
    drop(unready);
    let (mut runs, mut first_ended) = ([Run::default(), Run::default()], None);
    let (mut gained, mut crashed_at) = ([Duration::ZERO; 2], None::<Instant>);
    while let Some(waited) = processes.iter().flatten().next() {
        waited.wait();
        interrupt::check()?;
        for (side, other) in [
            (Side::Interactor, Side::Program),
            (Side::Program, Side::Interactor),
        ] {
            // One side is not idle while the other computes.
            let excused = std::mem::take(&mut gained[other as usize]);
            let Some(process) = &mut processes[side as usize] else {
                continue;
            };
            let cpu = process.cpu();
            let mut ending = process.check(excused)?;
            gained[side as usize] = process.cpu().saturating_sub(cpu);
            if first_ended == Some(Side::Interactor)
                && runs[Side::Interactor as usize].ending != accepted
            {
                ending = ending.or(Some(Ending::Clean));
            }
            let Some((ending, process)) =
                ending.and_then(|ending| Some((ending, processes[side as usize].take()?)))
            else {
                continue;
            };
            runs[side as usize] = process.finish(ending);
            let follows_reply = matches!(lock(&relay).turns.last(), Some((Side::Interactor, _)));
            if side == Side::Program && first_ended.is_none() && ending.is_error() && follows_reply
            {
                crashed_at = Some(Instant::now());
            } else {
                first_ended.get_or_insert(side);
            }
        }
        if crashed_at.is_some_and(|time| time.elapsed() > MAX_TIME_TO_EXIT) {
            first_ended.get_or_insert(Side::Program);
        }
        if first_ended.is_some() {
            lock(&relay).inputs = [None, None];
        }
    }
    let [program, interactor] = runs;
    let turns = std::mem::take(&mut lock(&relay).turns);
    Ok(Dialogue {
        is_deadlock: program.ending == Ending::Idle && first_ended == Some(Side::Program),
        program,
        interactor,
        first_ended: first_ended.unwrap_or_default(),
        turns,
    })
}

fn start<'a>(
    side: Side,
    (launch, scratch, request): (&Launch, &'a Path, &Request),
    relay: &Arc<Mutex<Relay>>,
    unready: &mut Relay,
) -> io::Result<Process<'a>> {
    let relay = relay.clone();
    let pass_on = move |piece: &[u8]| lock(&relay).pass_on(side, piece);
    let mut process = Process::start(launch, scratch, request, Stdio::piped(), pass_on)?;
    let (mut input, (sender, pieces)) = (
        process.take_input().expect("it is piped"),
        mpsc::channel::<Vec<u8>>(),
    );
    // A reader never waits for the other side, so two floods cannot block each other.
    thread::Builder::new()
        .spawn(move || pieces.iter().try_for_each(|piece| input.write_all(&piece)))?;
    unready.inputs[side as usize] = Some(sender);
    Ok(process)
}

impl Relay {
    fn pass_on(&mut self, from: Side, piece: &[u8]) {
        match &self.inputs[1 - from as usize] {
            Some(other) => _ = other.send(piece.to_vec()),
            None if from == Side::Program => return,
            None => {}
        }
        match self.turns.last_mut() {
            Some((side, length)) if *side == from => *length += piece.len(),
            _ => self.turns.push((from, piece.len())),
        }
    }
}

fn lock(relay: &Mutex<Relay>) -> MutexGuard<'_, Relay> {
    relay.lock().unwrap_or_else(PoisonError::into_inner)
}
