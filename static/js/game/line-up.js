/**
 * Pairs as many items of two lists as can be paired in order, each as early as it can be.
 * Every pair has a gap before it, and the lists end with one. A gap may be empty.
 * @template T
 * @param {T[]} theirs @param {T[]} mine @param {(a: T, b: T) => boolean} match
 * @returns {{isPair: boolean, theirs: T[], mine: T[]}[]}
 */
export function lineUp(theirs, mine, match) {
  // most[t][m] is how many pairs can be made from those two places on.
  const most = Array.from({ length: theirs.length + 1 }, () => Array(mine.length + 1).fill(0));
  for (let t = theirs.length - 1; t >= 0; t -= 1) {
    for (let m = mine.length - 1; m >= 0; m -= 1) {
      const paired = match(theirs[t], mine[m]) ? most[t + 1][m + 1] + 1 : 0;
      most[t][m] = Math.max(paired, most[t + 1][m], most[t][m + 1]);
    }
  }

  const stretches = [];
  let start = { t: 0, m: 0 };
  let { t, m } = start;
  while (most[t][m]) {
    if (match(theirs[t], mine[m])) {
      const gap = { isPair: false, theirs: theirs.slice(start.t, t), mine: mine.slice(start.m, m) };
      stretches.push(gap, { isPair: true, theirs: [theirs[t]], mine: [mine[m]] });
      t += 1;
      m += 1;
      start = { t, m };
    } else if (most[t + 1][m] >= most[t][m + 1]) {
      t += 1;
    } else {
      m += 1;
    }
  }
  return [...stretches, { isPair: false, theirs: theirs.slice(t), mine: mine.slice(m) }];
}

/** Two lists side by side, as far as the longer goes.
 * @template T @param {T[]} a @param {T[]} b @returns {[T | undefined, T | undefined][]} */
export function zip(a, b) {
  return Array.from({ length: Math.max(a.length, b.length) }, (_, i) => [a[i], b[i]]);
}
