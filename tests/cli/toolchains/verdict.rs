//! What the tests of toolchains share.

use serde_json::Value;

use crate::support::*;

/// The verdict on the sample, whose answer is 16.
#[track_caller]
pub fn expect(verdict: &str, desk: &Desk, arguments: &str) -> Value {
    let outcome = desk.banrye(&format!("test --cases sample --json {arguments}"));
    let program = outcome.json()["programs"][0].clone();
    assert_eq!(program["verdict"], verdict, "{arguments}: {outcome:?}");
    program
}
