// What a program that is to be cancelled tells about itself. Each call, `try`, clause and bound is a
// region, which knows the one around it.

// Gives the statement that opens a region, and its name.
export function region(w, at, kind, parent = at.region) {
  if (!w.cancels) return ['', undefined];
  const name = `k${w.id()}`;
  return [`${name}: entering(${parent}, '${kind}')\n${at.indent}`, name];
}

function* around(region) {
  for (; region; region = region.parent) yield region;
}

// `signal` is the bound around the whole program.
export function probesFor(signal) {
  const faults = [];
  const unfinished = new Set();
  const protectedWaits = new Set();
  let caller = null;
  const isCleanUp = (region) => region.isLate && ['catch', 'finally'].includes(region.kind);
  const mayBeReached = ({ kind, isLate }) =>
    kind === 'bound around yields' || (kind === 'bound' && isLate);

  function startFinally(guarded) {
    if (!unfinished.delete(guarded)) faults.push('a finally ran twice');
    const isInner = (other) => [...around(other)].includes(guarded);
    if ([...unfinished].some(isInner)) faults.push('a finally ran before an inner one');
  }

  const calls = {
    calling(region, value) {
      caller = region;
      return value;
    },
    caller: () => caller,
    entering(parent, kind) {
      const region = { parent, kind, isLate: signal.aborted };
      if (kind === 'try with finally') unfinished.add(region);
      if (kind === 'finally') startFinally(parent);
      return region;
    },
    waiting(region) {
      const regions = [...around(region)];
      const wait = { isCleanUp: regions.some(isCleanUp) };
      if (wait.isCleanUp && !regions.some(mayBeReached)) protectedWaits.add(wait);
      return wait;
    },
    waited(wait) {
      if (signal.aborted && !wait.isCleanUp) faults.push('a wait outlived the cancellation');
      protectedWaits.delete(wait);
    },
  };

  function blockEnded() {
    if (unfinished.size) faults.push('a finally never ran');
    if (protectedWaits.size) faults.push('a clean-up was disturbed');
  }

  return { calls, blockEnded, faults };
}
