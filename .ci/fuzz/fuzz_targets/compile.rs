//! No input may make the compiler, or the rendering of its reports, panic or hang.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let syntax = source.starts_with(b";").then_some(asyncify::Syntax::Sexpr);
    let options =
        asyncify::Options { syntax, source_map: true, async_stacks: true, ..Default::default() };
    asyncify::analyse(source, &options).scope_at(source.len() as u32 / 2);
    if let Ok(text) = str::from_utf8(source) {
        asyncify::fix(text, &options);
    }
    match asyncify::compile(source, &options) {
        Ok(output) => assert!(output.map.is_some()),
        Err(error) => {
            assert!(!error.diagnostics.is_empty());
            for diagnostic in &error.diagnostics {
                assert!(diagnostic.plain().contains(diagnostic.code));
                assert!(!diagnostic.fancy(true).contains("Failed to read"));
            }
        }
    }
});
