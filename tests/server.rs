mod support;

#[test]
fn the_protocol() {
    support::node_test("tests/server/protocol.test.mjs");
}

#[test]
fn diagnostics_and_fixes() {
    support::node_test("tests/server/diagnostics.test.mjs");
}

#[test]
fn navigation_and_rename() {
    support::node_test("tests/server/navigation.test.mjs");
}

#[test]
fn help_with_typing() {
    support::node_test("tests/server/typing.test.mjs");
}
