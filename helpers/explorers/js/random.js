// NumPy's default generator (PCG64), so that the browser shuffles the rows just as Python does.
// Sending the shuffles instead would take twice as much space as the data.

const MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;

/** @typedef {{state: string, inc: string}} Seed NumPy's `bit_generator.state["state"]`, as text */

/** Return a function that gives the next 32 random bits on each call. @param {Seed} seed */
export function randomBits(seed) {
  const increment = BigInt(seed.inc);
  let state = BigInt(seed.state);
  const bits = new BigUint64Array(1);
  const halves = new Uint32Array(bits.buffer);
  let used = 2;
  return () => {
    if (used === 2) {
      state = BigInt.asUintN(128, state * MULTIPLIER + increment);
      const folded = BigInt.asUintN(64, (state >> 64n) ^ state);
      bits[0] = ((folded << 64n) | folded) >> (state >> 122n);
      used = 0;
    }
    return halves[used++];
  };
}

/**
 * Return what `count` calls of NumPy's `generator.permutation(rows)` would give.
 * @param {Seed} seed @param {number} rows @param {number} count
 */
export function permutations(seed, rows, count) {
  const next = randomBits(seed);
  const inOrder = Uint32Array.from({ length: rows }, (_, row) => row);
  return Array.from({ length: count }, () => {
    const order = inOrder.slice();
    for (let last = rows - 1; last > 0; last--) {
      const mask = 0xffffffff >>> Math.clz32(last);
      let other = next() & mask;
      while (other > last) other = next() & mask;
      [order[last], order[other]] = [order[other], order[last]];
    }
    return order;
  });
}
