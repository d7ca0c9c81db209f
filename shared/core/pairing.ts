import { groupBy } from "./collections.js";

/** One round of pairing: the keys under which a found item may be claimed, and the key that an item asks for. */
export interface PairingRound<W, F> {
  wanted: (item: W) => string;
  offered: (item: F) => string[];
}

/** Pairs each wanted item with at most one found item, strictest round first and in order within a round. */
export function pairInRounds<W, F, R extends PairingRound<W, F>>(
  wanted: readonly W[],
  found: readonly F[],
  rounds: readonly R[],
): Map<W, { partner: F; round: R }> {
  const pairs = new Map<W, { partner: F; round: R }>();
  const taken = new Set<F>();
  for (const round of rounds) {
    const offers = found.flatMap((item) => (taken.has(item) ? [] : round.offered(item).map((key) => ({ key, item }))));
    const stacks = groupBy(offers.reverse(), ({ key }) => key);
    for (const item of wanted.filter((each) => !pairs.has(each))) {
      const stack = stacks.get(round.wanted(item)) ?? [];
      let partner = stack.pop()?.item;
      while (partner !== undefined && taken.has(partner)) partner = stack.pop()?.item;
      if (partner === undefined) continue;
      taken.add(partner);
      pairs.set(item, { partner, round });
    }
  }
  return pairs;
}
