//! Asking a problem's validators whether an input is valid.

use std::ffi::OsString;

use super::layout::Arguments;
use super::program::ProblemProgram;
use super::protocol::Protocol;
use crate::cases::as_typed;
use crate::model::{Crash, Error, Result};
use crate::run::Job;
use crate::text::{clip, excerpt, say, words};

/// The programs that must all accept an input. There may be none.
pub struct Validators {
    pub programs: Vec<ProblemProgram>,
    pub protocol: Protocol,
}

impl Validators {
    /// Whitespace may be part of a problem's data, so it is cleaned only if a validator objects.
    pub fn canonical(&self, stored: Vec<u8>, arguments: &Arguments) -> Result<Vec<u8>> {
        let input = with_line_end(stored);
        let Some(objection) = self.objection(&input, arguments)? else {
            return Ok(input);
        };
        match str::from_utf8(&input).map(single_spaced) {
            Ok(cleaned) if cleaned != input && self.objection(&cleaned, arguments)?.is_none() => {
                Ok(cleaned)
            }
            _ => Err(objection),
        }
    }

    /// Runs them ahead on a generator's outputs, and gives the inputs that they accept.
    pub fn run_ahead(&self, outputs: Vec<Vec<u8>>, arguments: &Arguments) -> Vec<Vec<u8>> {
        let mut inputs = Vec::from_iter(outputs.into_iter().map(with_line_end));
        for validator in &self.programs {
            let arguments = &own_arguments(validator, arguments);
            let jobs = inputs.iter().map(|input| Job { arguments, input });
            let mut runs = validator.run_ahead(&Vec::from_iter(jobs)).into_iter();
            inputs.retain(|_| runs.next().flatten().is_some());
        }
        inputs
    }

    /// Why the input is invalid, if it is.
    pub fn objection(&self, input: &[u8], arguments: &Arguments) -> Result<Option<Error>> {
        for validator in &self.programs {
            let ran = validator.run_on(&own_arguments(validator, arguments), input);
            let (code, run) = ran.map_err(|error| error.keeping(input))?;
            if code == self.protocol.success() {
                continue;
            }
            let message = match run.crash.as_ref().and_then(Crash::description) {
                Some(exception) => exception,
                None => clip(
                    excerpt(&[run.stderr, run.stdout].concat(), 1 << 10).trim(),
                    300,
                ),
            };
            let validator = &validator.spec;
            return Ok(Some(Error::input(say!(
                "the validator {validator} rejects it (exit code {code}): {message}",
                "검증기({validator})가 거부했습니다(종료 코드 {code}): {message}"
            ))));
        }
        Ok(None)
    }
}

fn own_arguments(validator: &ProblemProgram, arguments: &Arguments) -> Vec<OsString> {
    let mut named = arguments.validators.iter().rev();
    let own = named.find(|(name, _)| name.is_empty() || validator.is_named(name));
    own.iter()
        .flat_map(|(_, own)| own.iter().map(OsString::from))
        .collect()
}

/// A stored input as programs expect it.
pub fn with_line_end(stored: Vec<u8>) -> Vec<u8> {
    let mut input = as_typed(stored);
    if input.last().is_some_and(|&last| last != b'\n') {
        input.push(b'\n');
    }
    input
}

/// With one space between words, and no blank line.
fn single_spaced(text: &str) -> Vec<u8> {
    let mut cleaned = Vec::new();
    for line in text.lines() {
        for (_, word) in words(line) {
            cleaned.extend(word.as_bytes());
            cleaned.push(b' ');
        }
        if let Some(last) = cleaned.last_mut() {
            *last = b'\n';
        }
    }
    cleaned
}
