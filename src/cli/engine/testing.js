// `asyncify test`: each file runs in a process of its own, under Node's test runner.

/**
 * The runner says where a test is in the generated code.
 * @param {{file?: string, line?: number, column?: number}} place
 */
function placeInSource(place) {
  const script = scripts.get(place.file ?? '');
  const segment = script && segmentAt(script, Number(place.line), Number(place.column));
  if (!segment || !script.map) return;
  const [, source, line, column] = segment;
  const file = nodePath.resolve(script.map.sources[source][0]);
  Object.assign(place, { file, line: line + 1, column: column + 1 });
}

/** @param {AsyncIterable<{type: string, data: any}>} events */
async function* judged(events) {
  for await (const event of events) {
    if (event.type === 'test:fail') placeInSource(event.data);
    if (event.type === 'test:fail' && !event.data.todo) process.exitCode = 1;
    yield event;
  }
}

/** @param {string[]} files */
function runTests(files) {
  // Otherwise a test that starts this command would take its runner for one of its own files.
  delete process.env.NODE_TEST_CONTEXT;
  const testNamePatterns = plan.testNames?.length ? plan.testNames : undefined;
  const events = builtin('node:test').run({
    files,
    testNamePatterns,
    concurrency: !plan.inspector,
  });
  const { spec: Reporter } = builtin('node:test/reporters');
  builtin('node:stream').Readable.from(judged(events)).pipe(new Reporter()).pipe(process.stdout);
}
