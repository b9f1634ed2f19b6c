//! Which value comes where in an input, from what the statement says and what its samples show.

mod description;
mod diagram;
mod fit;
mod prose;
mod queries;
mod shapes;
mod structure;

pub use description::each_of;
pub use fit::Fitted;
pub use structure::{Extent, Field, Layout, Lines, ROW, Repeat};

use super::language::{Sentence, regex};
use description::{Description, Mention};

pub fn read(story: &[Sentence], input: &[Sentence], samples: &[Vec<Vec<&str>>]) -> Option<Fitted> {
    let queries = queries::queries(story.iter().chain(input));
    let terms = Vec::from_iter(input.iter().flat_map(Sentence::terms));
    let used = Vec::from_iter(
        terms
            .iter()
            .flat_map(|term| term.names())
            .map(|name| name.base.to_lowercase()),
    );
    let letters = "abcdefghpqrstuvwxyz".chars().map(String::from);
    let spare_names = Vec::from_iter(letters.filter(|name| !used.contains(name)));
    let end = regex!(r"eof|end of|ends |terminat|last line|마지막|끝|종료|여러 개");
    let mentions_end = input.iter().any(|sentence| end.is_match(&sentence.shape));
    let closing_line =
        regex!(r"마지막.*\b0 ?(0|이|이다)|\b0.*(끝|종료)|(terminat|ends|last line).*(\b0\b|zero)");
    let mentions_closing_line = input
        .iter()
        .any(|sentence| closing_line.is_match(&sentence.text));
    let mut best: Option<Fitted> = None;
    for descriptions in [diagram::descriptions(input), prose::descriptions(input)] {
        // A drawing is exact, so the prose is read only if the drawing needs guesses.
        if descriptions.is_empty() || best.as_ref().is_some_and(|best| best.cost < 10) {
            continue;
        }

        let fitted = fit::fit(&fit::Evidence {
            descriptions: &descriptions,
            queries: &queries,
            samples,
            spare_names: &spare_names,
            mentions_end,
            mentions_closing_line,
        });
        let fitted = fitted.filter(|fitted| places_most(&fitted.layout, &descriptions));
        let names = |fitted: &Fitted| {
            fitted
                .layout
                .fields
                .iter()
                .filter(|field| field.stated.is_some())
                .count()
        };
        best = fitted.into_iter().chain(best).max_by_key(names);
    }
    best
}

/// A layout that has no place for many of the bounded variables fits the samples only by chance.
fn places_most(layout: &Layout, descriptions: &[Description]) -> bool {
    let items = descriptions
        .iter()
        .flat_map(|description| &description.items);
    let bounded = items.filter(|item| item.has_bound && item.mention == Mention::Given);
    let missing = bounded
        .clone()
        .filter(|item| layout.find(&item.name).is_empty())
        .count();
    missing < 2 || 2 * missing < bounded.count()
}

/// Whether a sentence of the input section is there to say what comes where.
pub fn is_described_by(sentence: &Sentence) -> bool {
    diagram::is_drawn(sentence)
        || diagram::is_dots(sentence)
        || prose::has_cue(sentence)
        || regex!(r"^(<N>|<Q>)( <V>)*$").is_match(&sentence.shape)
}
