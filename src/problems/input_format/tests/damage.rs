use std::collections::HashSet;

use super::super::{Format, shrink};
use super::support::*;
use crate::model::Random;

/// Replaces, inserts or deletes a few pieces.
fn damaged(text: &[u8], random: &mut Random) -> Vec<u8> {
    let pieces = [
        "\n",
        " ",
        "0",
        "-1",
        "9223372036854775807",
        "n",
        "[",
        "}",
        "\"",
        "<=",
        "end\n",
        "가",
        ".",
        "*n",
        "a",
    ];
    let mut text = text.to_vec();
    for _ in 0..random.between(1, 3) {
        let start = random.below(text.len() + 1);
        let end = (start + random.below(3)).min(text.len());
        text.splice(start..end, random.pick(&pieces).bytes());
    }
    text
}

#[test]
fn damaged_formats_and_samples_never_panic() {
    let mut survivors = 0;
    for round in 0..200 {
        let mut random = Random::new("damage", 0, round);
        let text = random.pick(&FORMATS);
        let sample = damaged(&small_inputs(&parsed(text), 2)[1], &mut random);
        let stated = Format::parse(&String::from_utf8_lossy(&damaged(
            text.as_bytes(),
            &mut random,
        )))
        .ok();
        survivors += usize::from(stated.is_some());
        let mut driver = Driver {
            best: sample.clone(),
            runs: 0,
            lookahead: 0,
            tried: HashSet::new(),
            validator: None,
            fails: &|input| input.len() % 3 > 0,
        };
        shrink(stated.as_ref(), &[], &sample, round % 2 == 0, &mut driver).unwrap();
        let generated = generator_of(stated.clone(), &[&sample])
            .and_then(|generator| generator.small(0, round));
        if let (Ok(generated), Some(stated)) = (generated, stated) {
            assert!(generated.input == sample || stated.check(&generated.input).is_ok());
        }
    }
    assert!(survivors > 10, "{survivors}");
}
