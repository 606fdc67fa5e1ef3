//! `analyse`, above all on broken code.

mod support;

use asyncify::{Analysis, Options, Span, SymbolKind, analyse};
use fastrand::Rng;

/// The line and code of each diagnostic.
fn problems(source: &str) -> Vec<(usize, &'static str)> {
    let diagnostics = analyse(source, &Options::default()).diagnostics();
    diagnostics.iter().map(|found| (found.line, found.code)).collect()
}

fn names_at<'a>(analysis: &'a Analysis<'_>, offset: usize) -> Vec<&'a str> {
    analysis.scope_at(offset as u32).iter().map(|symbol| symbol.name).collect()
}

#[test]
fn a_class_gives_all_its_errors_at_once() {
    let source = "class Cart
    func add(item):
        this.items.push(item)
    func total()
        sum: 0
        for item in this.items
            if item.price == 0
                continue
            sum += item.price
        return smu
";
    assert_eq!(
        problems(source),
        [(2, "header-colon"), (7, "double-equals"), (10, "undefined-name")]
    );
}

#[test]
fn one_mistake_gives_one_error_and_the_next_line_is_checked() {
    let mistakes = [
        "const made = 1",
        "made = 1",
        "made: Date(1,, 2)",
        "made: Date(1",
        "made: Date(1))",
        "made: 'open",
        "made: [\n    1\n    2\n]",
        "made: {\n    a: 1\n    b: 2,\n}",
        "made: 1\n    deeper: made",
        "function made(x) {\n    return this[x]\n}",
        "def made(x):\n    return x",
        "func made(x y, %%)\n    return Date(x, y, %%)",
        "func made(x,\n          y = 1,\n          z)\n    return x + y + z",
        "made: [1].map((x):\n    x == 1)",
        "made: 1\niff made\n    0\nelse\n    0",
        "made: 1\ntry\n    0\nexcept error\n    Date(error)\nfinally\n    0",
        "made: 1\nfor x of [1]\n    if x\n        break",
        "class made extends Error\n    ctor(x) super(x)",
        "class made\n    constructor(x)\n        this.x: x",
    ];
    let places = [("", ""), ("func f()\n", "    "), ("Date(():\n    if Date\n", "        ")];
    for (mistake, (header, margin)) in
        mistakes.iter().flat_map(|text| places.map(|place| (text, place)))
    {
        if mistake.ends_with("))") && header.starts_with("Date") {
            continue;
        }
        let lines = format!("{mistake}\nkept: made\nkept(absent)");
        let body: String = lines.lines().map(|line| format!("{margin}{line}\n")).collect();
        let closer = if header.starts_with("Date") { ")\n" } else { "" };
        let source = format!("{header}{body}{closer}");
        let last = header.lines().count() + lines.lines().count();
        let found = problems(&source);
        assert_eq!(
            (found.len(), found.last()),
            (2, Some(&(last, "undefined-name"))),
            "{found:?}\n{source}"
        );
    }
}

#[test]
fn symbols_references_and_scopes() {
    let source = "n: 0\nfunc add(x)\n    for n in x\n        Date(n)\n        \n    n += x\n    \
        \nlast: [] |: $\n";
    let analysis = analyse(source, &Options::default());
    let at = |text: &str| source.find(text).unwrap();
    let defined_at =
        |text| analysis.symbol_at(at(text) as u32).map(|symbol| symbol.span.start as usize);
    assert_eq!(
        [defined_at("n)"), defined_at("n +="), defined_at("Date")],
        [Some(at("n in")), Some(0), None]
    );
    let assigned: Vec<_> =
        analysis.references().filter(|reference| reference.is_assigned).collect();
    assert_eq!(
        assigned.iter().map(|reference| reference.span.start as usize).collect::<Vec<_>>(),
        [at("n +=")]
    );
    assert_eq!(analysis.symbol_at(at("x)") as u32).unwrap().kind, SymbolKind::Parameter);

    assert_eq!(names_at(&analysis, 0), ["n", "add", "last"]);
    assert_eq!(analysis.scope_at(at("\n    n +=") as u32)[0].span.start as usize, at("n in"));
    assert_eq!(names_at(&analysis, at("\nlast")), ["x", "n", "add", "last"]);
    assert_eq!(names_at(&analysis, at("last")), ["n", "add", "last"]);
    assert_eq!(names_at(&analysis, at("$"))[..4], ["$", "$i", "$k", "$r"]);
}

#[test]
fn offsets_convert_to_the_file_as_saved() {
    let saved = "\u{feff}a: 'é'\r\n\r\nb: a # note\r\nb";
    let analysis = analyse(saved, &Options::default());
    for token in analysis.tokens() {
        let [start, end] =
            [token.span.start, token.span.end].map(|offset| analysis.saved_offset(offset));
        assert_eq!(&saved[start..end], &analysis.text()[token.span.range()]);
        assert_eq!(
            Span { start: analysis.offset_of_saved(start), end: analysis.offset_of_saved(end) },
            token.span
        );
    }
    let comments: Vec<_> = analysis.comments().map(|span| &analysis.text()[span.range()]).collect();
    assert_eq!(comments, ["# note"]);
}

/// The tokens hold every character but blanks, once.
fn assert_exact_tokens(analysis: &Analysis<'_>) {
    let text = analysis.text();
    let mut done = 0;
    for token in analysis.tokens() {
        assert_eq!(text[done..token.span.start as usize].trim(), "", "{text}");
        done = token.span.end as usize;
    }
    assert_eq!(text[done..].trim(), "", "{text}");
}

#[test]
fn every_fixture_can_be_cut_anywhere() {
    let mut rng = Rng::with_seed(4);
    let options = Options::default();
    for path in support::files_below(&support::root().join("fixtures"), "fs") {
        let source = std::fs::read_to_string(&path).unwrap();
        let whole = analyse(&source, &options);
        let text = whole.text();
        let line_ends = text.match_indices('\n').map(|(at, _)| at + 1);
        let anywhere: Vec<_> =
            (0..20).map(|_| text.floor_char_boundary(rng.usize(..text.len()))).collect();
        for cut in line_ends.chain(anywhere) {
            let part = analyse(&text[..cut], &options);
            assert_exact_tokens(&part);
            part.diagnostics().iter().for_each(|found| drop(found.plain()));
            part.scope_at(cut as u32);
            if !whole.diagnostics().is_empty() {
                continue;
            }
            let line_start = text[..cut].rfind('\n').unwrap_or_default();
            let found: Vec<_> = part.symbols().map(|symbol| (symbol.name, symbol.span)).collect();
            for symbol in whole.symbols().filter(|symbol| symbol.span.end as usize <= line_start) {
                let is_found = found.contains(&(symbol.name, symbol.span));
                assert!(is_found, "no `{}` in {}:\n{}", symbol.name, path.display(), &text[..cut]);
            }
        }
    }
}
