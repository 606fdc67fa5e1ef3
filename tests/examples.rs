mod support;

#[test]
fn the_examples_do_their_jobs() {
    support::node_test("tests/examples.test.mjs");
}
