// A small seeded generator (mulberry32).
export function seeded(seed) {
  const next = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(next() * count);
  return {
    below,
    chance: (odds) => next() < odds,
    pick: (items) => items[below(items.length)],
    // Runs one of the [weight, maker] choices. A falsy weight rules a choice out.
    weighted(all) {
      const choices = all.filter(([weight]) => weight);
      let ticket = next() * choices.reduce((sum, [weight]) => sum + weight, 0);
      return choices.find(([weight]) => (ticket -= weight) < 0)[1]();
    },
  };
}
