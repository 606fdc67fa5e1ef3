//! Fixtures with a few random changes.

use fastrand::Rng;

#[rustfmt::skip]
pub const PIECES: &[&str] = &[
    "%%", "%", "%x", "%%(a, b)", "(", ")", "[", "]", "{", "}", ",", ":", ":=", "\n", "\n    ",
    " ", "\t", "|:", "|?", "|&", "&[", "$", "$r", "'", "\"", "`", "${", "/", "\\", ":::", "#",
    ".", "*", "!", "-", "++", " if ", " else ", "return ", "break", "continue", "try", "catch",
    "finally", "func ", "class ", "super", "this", "await ", "export ", "default", "let", "0",
    "1.", "é", "😀", "𠮷", "\u{2028}", "\0", "\r", "(): ", " limit 2 ", "null", "eval", "arguments",
    "__proto__", "...", "?.", "??", "**", " ??= ", " += ", "switch ", "case ", "static ", "get ",
    "## ", "1n", "import", "({a}): ", "[a := 1]",
    ";", " {", "=>", "==", "//", "/*", "*/", "const ", "new ", "function ", "“", "\u{a0}",
];

pub fn mutate(rng: &mut Rng, sources: &[String]) -> String {
    let mut text = sources[rng.usize(..sources.len())].clone();
    for _ in 0..rng.usize(1..3) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.usize(..8));
        let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line = rng
            .choice(text.split_inclusive('\n').collect::<Vec<_>>())
            .unwrap_or_default()
            .to_owned();
        match rng.u8(..5) {
            0 => text.replace_range(start..end, ""),
            1 => text.replace_range(start..end, PIECES[rng.usize(..PIECES.len())]),
            2 => text.insert_str(start, PIECES[rng.usize(..PIECES.len())]),
            3 => text.insert_str(line_start, &line),
            _ => text = text.replacen(&line, "", 1),
        }
    }
    text
}

/// `MUTANTS` raises it.
pub fn count(usual: usize) -> usize {
    std::env::var("MUTANTS").map_or(usual, |count| count.parse().unwrap())
}

/// The path and text of every fixture in the dialect.
pub fn fixtures() -> Vec<(std::path::PathBuf, String)> {
    let paths = super::files_below(&super::root().join("fixtures"), "fs");
    paths
        .into_iter()
        .filter_map(|path| Some((path.clone(), std::fs::read_to_string(path).ok()?)))
        .collect()
}
