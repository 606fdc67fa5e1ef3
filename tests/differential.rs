mod support;

/// `PROGRAMS=100000` raises the count.
#[test]
fn random_programs_agree_with_native_await() {
    support::node_test("tests/differential/run.mjs");
}

#[test]
fn random_programs_can_be_cancelled_anywhere() {
    support::node_test("tests/differential/cancel.mjs");
}
