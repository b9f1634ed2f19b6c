use std::collections::HashSet;

use super::super::{Checks, Format, Generator, sort_key};
use crate::model::{Result, ShrinkDriver, Stopped};

/// Formats with every construct, in the form in which they are printed.
pub const FORMATS: [&str; 14] = [
    "n k\na[n]\n\n1 <= n <= 300\n1 <= k <= n\n-1000 <= a <= 1000\ndistinct a\nsorted a\n",
    "n\nrepeat n-1\n  u v w\nend\n\n2 <= n <= 200\n1 <= u <= n\n1 <= v <= n\n1 <= w <= 50\ntree u v\n",
    "n m\nrepeat m\n  u v\nend\n\n2 <= n <= 30\n1 <= m <= n*(n-1)/2\n1 <= u <= n\n1 <= v <= n\nv > u\nsimple u v\n",
    "n m\nrepeat n\n  s{m}\nend\n\n2 <= n <= 20\n2 <= m <= 20\ns in [#.S]\nonce s S\n",
    "t\nrepeat t\n  n\n  a[2*n]\nend\n\n1 <= t <= 10\n1 <= n <= 100\n0.00 <= a <= 9.50\nsum n <= 100\n",
    "n q\nrepeat q\n  one of\n    \"add\" x\n    \"sum\" l r\n  end\nend\n\n1 <= n <= 99\n1 <= q <= 99\n0 <= x <= 9\n1 <= l <= n\n1 <= r <= n\nr >= l\n",
    "repeat t until \"# #\"\n  s{} w\nend\n\n1 <= t <= 20\n2 <= len(s) <= 40\ns in [()]\nw in no yes\nbalanced s\n",
    "n m\nrepeat n\n  s{m}\nend\n\n4 <= n <= 20\n4 <= m <= 20\ns in [#.o]\nborder s #\ntwice s o\n",
    "n\nrepeat n as i\n  a[i]\nend\n\n1 <= n <= 40\n0 <= a <= 99\n",
    "n\nh:m[n]\n\n1 <= n <= 99\n00 <= h <= 23\n00 <= m <= 59\n",
    "n\na[n by 10]\n\n1 <= n <= 400\n-99 <= a <= 99\na mod 2 is 1\nfirst of a is 1\n",
    "n\np[n]\n\n1 <= n <= 300\n-1 <= p < n\np are parents from 0\nonce p -1\n",
    "n k\nrepeat n\n  a[n]\nend\n\n3 <= n <= 20\n1 <= k <= 5\n0 <= a <= 3\nat most 8 of a are 1 2\nat least k of a are 2\n",
    "s{}\n\n1 <= len(s) <= 300\ns in [-+0-9]\ns has separators + -\n",
];

pub fn parsed(text: &str) -> Format {
    Format::parse(text).unwrap()
}

pub fn generator_of(stated: Option<Format>, examples: &[&[u8]]) -> Result<Generator<'static>> {
    Generator::new(stated, examples, Checks::default())
}

pub fn validated<'a>(
    sample: &str,
    validator: impl Fn(&[u8]) -> bool + Send + Sync + 'a,
) -> Generator<'a> {
    let checks = Checks {
        validator: Some(Box::new(move |input| Ok(validator(input)))),
        ..Checks::default()
    };
    Generator::new(None, &[sample.as_bytes()], checks).unwrap()
}

/// The first 400 inputs of a search with no validator.
pub fn guessed(samples: &[&str], reference: impl Fn(&[u8]) -> bool + Send + Sync) -> Vec<Vec<u8>> {
    let checks = Checks {
        reference: Some(Box::new(move |input| Ok(reference(input)))),
        ..Checks::default()
    };
    let generator = Generator::new(None, &bytes(samples), checks).unwrap();
    (0..400)
        .map(|index| generator.small(1, index).unwrap().input)
        .collect()
}

pub fn inferred(examples: &[&str]) -> String {
    let generator = generator_of(None, &bytes(examples)).unwrap();
    generator.format().unwrap().to_string()
}

pub fn bytes<'a>(texts: &[&'a str]) -> Vec<&'a [u8]> {
    texts.iter().map(|text| text.as_bytes()).collect()
}

pub fn numbers(input: &[u8]) -> Vec<i64> {
    let words = str::from_utf8(input).unwrap().split_whitespace();
    words.filter_map(|word| word.parse().ok()).collect()
}

pub fn small_inputs(format: &Format, count: u64) -> Vec<Vec<u8>> {
    let generator = generator_of(Some(format.clone()), &[]).unwrap();
    (0..count)
        .map(|index| generator.small(1, index).unwrap().input)
        .collect()
}

/// Stands in for the engine: `fails` is the program under test.
pub struct Driver<'a> {
    pub best: Vec<u8>,
    pub runs: usize,
    pub lookahead: usize,
    pub tried: HashSet<Vec<u8>>,
    pub validator: Option<&'a Format>,
    pub fails: &'a dyn Fn(&[u8]) -> bool,
}

impl ShrinkDriver for Driver<'_> {
    fn first_failing(
        &mut self,
        candidates: &mut dyn Iterator<Item = Vec<u8>>,
    ) -> std::result::Result<Option<usize>, Stopped> {
        let mut place = 0;
        while let Some(input) = candidates.next() {
            let is_valid = self
                .validator
                .is_none_or(|format| format.check(&input).is_ok());
            if is_valid
                && sort_key(&input) < sort_key(&self.best)
                && self.tried.insert(input.clone())
            {
                self.runs += 1;
                if (self.fails)(&input) {
                    self.best = input;
                    candidates.take(self.lookahead).for_each(drop);
                    return Ok(Some(place));
                }
            }
            place += 1;
        }
        Ok(None)
    }
}
