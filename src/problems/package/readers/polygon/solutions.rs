//! A package's solutions, and the verdicts that their tags state.

use globset::Glob;

use super::files::Files;
use super::xml::Element;
use crate::build::ProgramSpec;
use crate::model::Verdict::{Mle, Pe, Tle};
use crate::model::{Error, Result};
use crate::problems::package::layout::Layout;
use crate::problems::package::solutions::{Expectation, Solution, WRONG};

/// The main solution is the reference, or else an accepted one in a known language.
pub fn read(problem: &Element, files: &Files<'_>, layout: &mut Layout) -> Result<()> {
    for solution in problem.all("assets/solutions/solution") {
        let tag = solution.attribute("tag").unwrap_or_default();
        if tag == "do-not-run" {
            continue;
        }
        let path = files.source(solution, layout)?;
        if !files.builder.is_program(&path) {
            layout.skip(&path);
            continue;
        }
        if tag == "main" || tag == "accepted" && layout.reference.is_none() {
            layout.reference = Some(ProgramSpec::Path(path.clone()));
        }
        let mut expectations = Vec::from_iter(expectation(tag));
        for extra in solution.all("extra-tags/extra-tag") {
            let stated = extra.attribute("tag").and_then(expectation);
            if let (Some(group), Some(stated)) = (extra.attribute("group"), stated) {
                let group = Glob::new(&globset::escape(group)).map_err(Error::input)?;
                expectations.push(Expectation {
                    cases: Some(group.compile_matcher()),
                    ..stated
                });
            }
        }
        layout.solutions.push(Solution { path, expectations });
    }
    Ok(())
}

fn expectation(tag: &str) -> Option<Expectation> {
    let only = |verdicts| Expectation::new(&[verdicts], &[verdicts]);
    Some(match tag {
        "main" | "accepted" => Expectation::accepted(),
        "rejected" => Expectation::rejected(),
        "wrong-answer" => only(WRONG),
        "presentation-error" => Expectation::new(&[WRONG], &[&[Pe]]),
        "time-limit-exceeded" => only(&[Tle]),
        "memory-limit-exceeded" => only(&[Mle]),
        "time-limit-exceeded-or-memory-limit-exceeded" => only(&[Tle, Mle]),
        "time-limit-exceeded-or-accepted" => Expectation::new(&[&[Tle]], &[]),
        _ => return None,
    })
}
