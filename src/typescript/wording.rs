//! Takes the view's own names out of what TypeScript says.

use crate::source::is_word_part;

/// The last parameter of the signature that gives a promise.
const LEFT_OUT: &str = "callback?: number";

pub(crate) fn in_source_words(text: &str) -> String {
    let mut text = text.replace("callback?: number | undefined", LEFT_OUT);
    text = text.replace(&format!(", {LEFT_OUT}"), "").replace(LEFT_OUT, "");
    text = text.replace(".fs.js", ".fs").replace(".fls.js", ".fls").replace("$fs.", "");
    for opening in ["(...$given: ", "(...$none: "] {
        while let Some(start) = text.find(opening) {
            let end = start + length_of_callback(&text[start..]);
            text.replace_range(start..end, "a placeholder");
        }
    }
    let pieces = text.split_inclusive(|letter| !is_word_part(letter));
    pieces
        .map(with_source_name)
        .collect::<String>()
        .replace("type 'a placeholder'", "a placeholder")
}

/// That of the `(…) => void` which starts the text.
fn length_of_callback(text: &str) -> usize {
    let mut depth = 0;
    let closer = text.find(|sign| {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        depth == 0
    });
    closer.map_or(text.len(), |at| text.len() - text[at + 1..].trim_start_matches(" => void").len())
}

/// For a word, and the sign after it.
fn with_source_name(piece: &str) -> String {
    let word = piece.trim_end_matches(|letter| !is_word_part(letter));
    let numberless = word.trim_end_matches(char::is_numeric);
    let own = match numberless {
        "$this" => "this",
        "$super" => "super",
        "$" | "$i" | "$k" | "$r" => numberless,
        _ if word.starts_with('$') => word,
        _ => word.trim_end_matches("$body").trim_end_matches("$export").trim_end_matches('$'),
    };
    format!("{own}{}", &piece[word.len()..])
}
