//! Finds the kinds of query that a statement lists, such as `1 l r` and `push x`.

use super::super::language::{Name, Sentence, regex};

/// One kind of query.
#[derive(Clone, Debug)]
pub struct Query {
    /// The word or number that it begins with.
    pub key: String,
    pub names: Vec<Name>,
    /// The place of its sentence, among those of the story and then the input section.
    pub place: usize,
}

pub fn queries<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<Query> {
    let form = regex!(
        r#"(?:^|[`"']|[은는] )([0-9]|[A-Za-z_]+|[-+?!])`?((?:[ ~]`?[A-Za-z](?:_\w+|\w\w?)?`?)*) ?(?:\.?$|[`"':(—]|- |의 형|[와과] 같은)"#
    );
    let mut queries = Vec::new();
    for (place, sentence) in sentences.enumerate() {
        // As in "If t = 1, then two integers x and y follow".
        if let Some(found) = regex!(r"(?i)^if \w+ ?= ?(\d)\b").captures(&sentence.text) {
            let values = sentence.shape.split(['(', '—']).next().unwrap_or_default();
            let terms = sentence.terms_in(values);
            let names = terms
                .iter()
                .flat_map(|term| term.names())
                .cloned()
                .collect();
            queries.push(Query {
                key: found[1].to_owned(),
                names,
                place,
            });
        }
        for found in form.captures_iter(&sentence.text) {
            let names = found[2]
                .split([' ', '~', '`'])
                .filter(|name| !name.is_empty());
            let names = names.map(|name| {
                let name = name
                    .strip_suffix("_i")
                    .or(name.strip_suffix("_j"))
                    .unwrap_or(name);
                Name::plain(&name.replace('_', ""))
            });
            queries.push(Query {
                key: found[1].to_owned(),
                names: names.collect(),
                place,
            });
        }
    }
    queries
}

/// The queries that have these keys and numbers of values, and the others that are listed with them.
pub fn listed_with<'a>(queries: &'a [Query], seen: &[(&str, usize)]) -> Option<Vec<&'a Query>> {
    let find = |&(key, count): &(&str, usize)| {
        queries
            .iter()
            .rev()
            .find(|query| query.key == key && query.names.len() == count)
    };
    let mut listed: Vec<&Query> = seen.iter().map(find).collect::<Option<_>>()?;
    let kind = |query: &Query| {
        query.key.chars().next().map(|first| {
            (
                first.is_ascii_digit(),
                first.is_lowercase(),
                first.is_alphabetic(),
            )
        })
    };
    let places = listed.iter().map(|query| query.place);
    let near = places.clone().min()?.saturating_sub(4)..=places.max()? + 4;
    for query in queries
        .iter()
        .filter(|query| near.contains(&query.place) && !query.names.is_empty())
    {
        if kind(query) == kind(listed[0]) && listed.iter().all(|own| own.key != query.key) {
            listed.push(query);
        }
    }
    listed.sort_by_key(|query| query.place);
    Some(listed)
}
