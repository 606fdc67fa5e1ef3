mod support;

#[test]
fn streams_are_read_as_their_async_iterators_are() {
    support::node_test("tests/streams.test.mjs");
}
