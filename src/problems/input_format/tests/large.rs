use std::collections::HashSet;

use super::super::{Generated, Reach};
use super::support::*;

fn large_inputs(text: &str, indices: impl IntoIterator<Item = u64>) -> Vec<Generated> {
    let generator = generator_of(Some(parsed(text)), &[]).unwrap();
    indices
        .into_iter()
        .filter_map(|index| generator.large(1, index).unwrap())
        .collect()
}

#[test]
fn graphs_grow_whatever_their_rules() {
    for (head, rules, sizes) in [
        (
            "n m",
            "2 <= n <= 500\n1 <= m <= 700\nsimple u v\nconnected u v",
            [500, 700],
        ),
        (
            "m n",
            "2 <= n <= 500\n1 <= m <= 700\nsimple u v\nconnected u v",
            [700, 500],
        ),
        (
            "n m",
            "2 <= n <= 40\n0 <= m <= 10^5\nu < v\nsimple u v\nconnected u v",
            [40, 780],
        ),
        (
            "n m",
            "2 <= n <= 500\n0 <= m <= 10^5\nforest u v",
            [500, 499],
        ),
    ] {
        let text = format!("{head}\nrepeat m\nu v\nend\n1 <= u, v <= n\n{rules}");
        let generator = generator_of(Some(parsed(&text)), &[]).unwrap();
        let largest = generator.largest(1, 0).unwrap().input;
        assert_eq!(
            (&numbers(&largest)[..2], generator.reach().unwrap()),
            (&sizes[..], Reach::Limits)
        );
    }
}

#[test]
fn limits_that_cannot_be_reached_are_named() {
    let truth = parsed("n\na[n]\n1 <= n <= 5000\n1 <= a <= 99\ndistinct a");
    let reach = generator_of(Some(truth), &[]).unwrap().reach().unwrap();
    assert!(
        matches!(&reach, Reach::Short(cause) if cause.contains("`n`") && cause.contains("99")),
        "{reach:?}"
    );
    let guessed = generator_of(None, &[b"2\n5 7\n"]).unwrap();
    assert_eq!(guessed.reach().unwrap(), Reach::Unknown);
    assert!(
        guessed
            .largest(1, 0)
            .unwrap_err()
            .message
            .contains("--statement")
    );
}

#[test]
fn the_edges_of_the_integer_types_come_early() {
    let inputs = large_inputs("x\n-10^18 <= x <= 10^18", 0..100);
    let seen = HashSet::<i64>::from_iter(inputs.iter().map(|large| numbers(&large.input)[0]));
    for edge in [1 << 31, (1 << 31) - 1, -(1 << 31), -(1 << 31) - 1, 1 << 32] {
        assert!(seen.contains(&edge), "{edge}");
    }
}

#[test]
fn keys_collide_in_both_hash_tables() {
    let inputs = large_inputs("n\na[n]\n1 <= n <= 9000\n1 <= a <= 10^9", [83, 93]);
    let keys = |table: &str| {
        let is_wanted = |large: &&Generated| {
            large
                .purpose
                .as_ref()
                .is_some_and(|own| own.contains(table))
        };
        numbers(&inputs.iter().find(is_wanted).unwrap().input)[1..].to_vec()
    };
    let map = HashSet::<i64>::from_iter(keys("unordered_map"));
    assert!(map.len() > 5087 && map.iter().all(|key| key % 10273 == 0));

    // CPython's probing, in the table that so many keys end in.
    let (dict, mut slots) = (keys("dict"), vec![None; 8192]);
    let mut probes = 0;
    for &key in &dict[..4600] {
        let (mut slot, mut perturbation) = (key as usize % 8192, key as usize);
        while slots[slot].is_some_and(|own| own != key) {
            perturbation >>= 5;
            (slot, probes) = ((5 * slot + perturbation + 1) % 8192, probes + 1);
        }
        slots[slot] = Some(key);
    }
    assert!(probes >= 100 * 4500, "{probes}");
}

#[test]
fn a_count_that_only_a_validator_limits_blames_no_timeout() {
    let truth = parsed("repeat t until \"-1\"\nn\nend\n1 <= t <= 500\n3 <= n <= 9999");
    let generator = validated("6\n12\n28\n-1\n", |input| truth.check(input).is_ok());
    let large = Vec::from_iter((0..100).filter_map(|index| generator.large(1, index).unwrap()));
    let (long, short): (Vec<_>, Vec<_>) =
        large.iter().partition(|own| numbers(&own.input).len() > 30);
    assert!(!long.is_empty() && long.iter().all(|own| own.excuses_timeout));
    assert!(short.iter().all(|own| !own.excuses_timeout));
}
