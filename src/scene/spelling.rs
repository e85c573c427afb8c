//! Guesses what a mistyped key or word was meant to be.

use super::foreign;
use super::value::shorten;

/// A word without the case and separators that people vary: `Semi_Implicit` is `semiimplicit`.
fn letters(word: &str) -> impl Iterator<Item = u8> {
    word.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// Whether two words differ only in case and separators.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// The fewest letters that count as an abbreviation, as `pos` is of `position`. Two would lie inside most keys.
const SHORTEST_ABBREVIATION: usize = 3;

/// Levenshtein's count of the edits between two words. One that lies inside the other is a single edit away.
///
/// The last edit replaces, drops or adds a letter, so for the first i and j letters
/// d(i, j) = min(d(i−1, j−1) + [aᵢ ≠ bⱼ], d(i−1, j) + 1, d(i, j−1) + 1). Only one row of d is kept.
fn distance(typed: &str, known: &str) -> usize {
    let [typed, known]: [Vec<u8>; 2] = [typed, known].map(|word| letters(word).collect());
    let mut row: Vec<usize> = (0..=known.len()).collect();
    for (i, a) in typed.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, b) in known.iter().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    let edits = row[known.len()];
    let (short, long) = if typed.len() < known.len() { (&typed, &known) } else { (&known, &typed) };
    if short.len() >= SHORTEST_ABBREVIATION && long.windows(short.len()).any(|part| part == &short[..]) {
        edits.min(1)
    } else {
        edits
    }
}

/// The known word that is most like a typed one.
pub(crate) fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = shorten(typed);
    known.min_by_key(|word| distance(&typed, word))
}

/// Our key or word for another engine's, if it is one of those `known` here or lies under one.
fn ours(typed: &str, known: &[&str]) -> Option<&'static str> {
    let entries = foreign::NAMES.iter().filter(|(theirs, _)| theirs.iter().any(|name| same_word(name, typed)));
    let mut paths = entries.flat_map(|(_, ours)| ours.iter().copied());
    paths.find(|path| path.split('.').next().is_some_and(|key| known.contains(&key)))
}

/// `did you mean "mass"? Expected one of …`, to end an error with.
pub(crate) fn suggest(typed: &str, known: &[&str]) -> String {
    let meant = ours(typed, known).or_else(|| nearest(typed, known.iter().copied())).unwrap_or_default();
    format!("did you mean \"{meant}\"? Expected one of {}", known.join(", "))
}
