mod support;

#[test]
fn programs_run_as_on_node_and_outputs_stay_whole() {
    support::node_test("tests/commands.test.mjs");
}
