//! Seeded property tests. `MUTANTS` raises the count.

mod support;

use asyncify::{Options, compile};
use fastrand::Rng;
use std::sync::mpsc;
use std::time::Duration;
use support::Project;
use support::mutants::{self, PIECES, mutate};

/// Runs `check` on Node with `cases` bound to the data.
fn check_on_node(cases: impl Into<serde_json::Value>, check: &str) {
    let script = format!(
        "const vm = require('vm'), assert = require('assert'), cases = require('./cases.json');\n\
         {check}"
    );
    Project::new(&[("cases.json", &cases.into().to_string()), ("check.js", &script)])
        .node(&["check.js"])
        .ok();
}

#[test]
fn a_mutated_fixture_gives_a_report_or_valid_javascript() {
    let read = |path| std::fs::read_to_string(path).unwrap();
    let sources: Vec<_> = ["core", "contract", "errors", "everyday", "mended", "newcomers"]
        .into_iter()
        .flat_map(|folder| {
            support::files_below(&support::root().join("fixtures").join(folder), "fs")
        })
        .map(read)
        .collect();
    let (requests, inbox) = mpsc::channel::<String>();
    let (outbox, replies) = mpsc::channel();
    std::thread::spawn(move || {
        let options = Options { source_map: true, async_stacks: true, ..Options::default() };
        let render = |error: asyncify::Error| {
            error
                .diagnostics
                .iter()
                .map(|found| found.plain() + &found.fancy(true))
                .collect::<String>()
        };
        inbox.iter().all(|source| {
            asyncify::analyse(&source, &options).scope_at(source.len() as u32 / 2);
            asyncify::fix(&source, &options);
            outbox.send(compile(source, &options).map_err(render)).is_ok()
        })
    });

    let mut rng = Rng::with_seed(1);
    let mut accepted = Vec::new();
    let count = mutants::count(4000);
    for _ in 0..count {
        let source = mutate(&mut rng, &sources);
        requests.send(source.clone()).unwrap();
        match replies
            .recv_timeout(Duration::from_secs(60))
            .unwrap_or_else(|why| panic!("{why} on:\n{source}"))
        {
            Ok(output) => accepted.push(vec![source, output.code]),
            Err(report) => {
                assert!(report.contains("error[") && !report.contains("Failed to read"), "{report}")
            }
        }
    }
    assert!(accepted.len() > count / 10);
    check_on_node(
        accepted,
        "for (const [source, code] of cases) assert.doesNotThrow(() => new vm.Script(code), \
         source);",
    );
}

#[test]
fn blanks_and_comments_at_line_ends_change_nothing() {
    let fixtures = support::root().join("fixtures");
    let options = Options {
        path: fixtures.join("core/any.fs"),
        loader: Some(std::sync::Arc::new(asyncify::files::Disk)),
        ..Options::default()
    };
    let code = |source: &str| {
        compile(source, &options).map(|output| output.code).map_err(|error| error.to_string())
    };
    for path in ["core", "contract"]
        .into_iter()
        .flat_map(|folder| support::files_below(&fixtures.join(folder), "out"))
    {
        let source = std::fs::read_to_string(path.with_extension("fs")).unwrap();
        // In a literal that spans lines, they would be part of the text.
        for ending in [" \n", "\t  \n", " # note\n"].into_iter().filter(|_| !source.contains(":::"))
        {
            assert_eq!(code(&source.replace('\n', ending)), code(&source), "{}", path.display());
        }
    }
}

#[test]
fn a_regular_expression_is_accepted_exactly_when_node_accepts_it() {
    const PARTS: &[&str] = &[
        "-",
        "\\ud83c",
        "\\udf00",
        "\\udfff",
        "\\u{41}",
        "\\u{1F600}",
        "\\\\",
        "u",
        "a",
        "😀",
        "\\u0041",
    ];
    let mut rng = Rng::with_seed(3);
    let cases = (0..3000).map(|_| {
        let inside: String =
            (0..rng.usize(1..6)).map(|_| PARTS[rng.usize(..PARTS.len())]).collect();
        let body =
            if rng.bool() { format!("[{inside}]") } else { format!("(?<\\ud835\\udc9c>{inside})") };
        let is_accepted = compile(format!("x: /{body}/"), &Options::default()).is_ok();
        serde_json::json!([body, is_accepted])
    });
    let check = "for (const [body, isAccepted] of cases) {
        assert[isAccepted ? 'doesNotThrow' : 'throws'](() => new RegExp(body), SyntaxError, body);
    }";
    check_on_node(cases.collect::<Vec<_>>(), check);
}

#[test]
fn any_string_survives_as_a_literal() {
    let mut rng = Rng::with_seed(2);
    let mut cases = Vec::new();
    for _ in 0..500 {
        let piece = |_| match rng.u8(..4) {
            0 => rng.char(..).to_string(),
            1 => rng.char('\0'..='\u{ff}').to_string(),
            2 => rng
                .choice(["</script>", "<!--", "'''", "$&", "\u{feff}", "\u{2029}"])
                .unwrap()
                .to_owned(),
            _ => PIECES[rng.usize(..PIECES.len())].to_owned(),
        };
        let text: String = (0..12).map(piece).collect();
        let escaped = |quote: &str| {
            let escape = |character| match character {
                '\r' => "\\r".to_owned(),
                '\\' | '\'' | '"' | '`' | '$' => format!("\\{character}"),
                _ => character.to_string(),
            };
            format!("{quote}{}{quote}", text.chars().map(escape).collect::<String>())
        };
        let by_code: String = text.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
        let forms = ["'", "\"", "'''", "`"].map(escaped).join(", ");
        let source = format!(
            "extern got\ngot.push({forms}, '{by_code}', Object.keys({{{}: 1}})[0])",
            escaped("'")
        );
        let code = compile(source, &Options::default()).unwrap().code;
        assert!(
            !code.contains("</script") && !code.contains("<!--") && !code.contains('\u{2028}'),
            "{code}"
        );
        cases.push(vec![text, code]);
    }
    let check = "for (const [text, code] of cases) {
        const got = [];
        new Function('got', code)(got);
        assert.deepStrictEqual(got, Array(6).fill(text));
    }";
    check_on_node(cases, check);
}
