use std::collections::HashSet;

use super::super::{Format, Generator, sort_key};
use crate::model::{ShrinkDriver, Stopped};

/// Formats with every construct, in the form in which they are printed.
pub const FORMATS: [&str; 9] = [
    "n k\na[n]\n\n1 <= n <= 300\n1 <= k <= n\n-1000 <= a <= 1000\ndistinct a\nsorted a\n",
    "n\nrepeat n-1\n  u v w\nend\n\n2 <= n <= 200\n1 <= u <= n\n1 <= v <= n\n1 <= w <= 50\ntree u v\n",
    "n m\nrepeat m\n  u v\nend\n\n2 <= n <= 30\n1 <= m <= n*(n-1)/2\n1 <= u <= n\n1 <= v <= n\nv > u\nsimple u v\n",
    "n m\nrepeat n\n  s{m}\nend\n\n2 <= n <= 20\n2 <= m <= 20\ns in [#.S]\nonce s S\n",
    "t\nrepeat t\n  n\n  a[2*n]\nend\n\n1 <= t <= 10\n1 <= n <= 100\n0.00 <= a <= 9.50\nsum n <= 100\n",
    "n q\nrepeat q\n  one of\n    \"add\" x\n    \"sum\" l r\n  end\nend\n\n1 <= n <= 99\n1 <= q <= 99\n0 <= x <= 9\n1 <= l <= n\n1 <= r <= n\nr >= l\n",
    "repeat t until \"# #\"\n  s{} w\nend\n\n1 <= t <= 20\n2 <= len(s) <= 40\ns in [()]\nw in no yes\nbalanced s\n",
    "n m\nrepeat n\n  s{m}\nend\n\n4 <= n <= 20\n4 <= m <= 20\ns in [#.o]\nborder s #\ntwice s o\n",
    "n\nrepeat n as i\n  a[i]\nend\n\n1 <= n <= 40\n0 <= a <= 99\n",
];

pub fn parsed(text: &str) -> Format {
    Format::parse(text).unwrap()
}

pub fn inferred(examples: &[&str]) -> String {
    let generator = Generator::new(None, &bytes(examples)).unwrap();
    generator.format(None).unwrap().to_string()
}

pub fn bytes<'a>(texts: &[&'a str]) -> Vec<&'a [u8]> {
    texts.iter().map(|text| text.as_bytes()).collect()
}

pub fn numbers(input: &[u8]) -> Vec<i64> {
    let words = str::from_utf8(input).unwrap().split_whitespace();
    words.filter_map(|word| word.parse().ok()).collect()
}

pub fn small_inputs(format: &Format, count: u64) -> Vec<Vec<u8>> {
    let generator = Generator::new(Some(format.clone()), &[]).unwrap();
    (0..count)
        .map(|index| generator.small(1, index, None).unwrap().input)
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
