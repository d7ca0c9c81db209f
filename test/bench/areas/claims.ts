import { type Benchmark, helper, ratio, times } from "../benchmark.js";

export const benchmarks: Benchmark[] = [
  {
    name: "claim-ledger check: 3 claims over 10,000 files / sha256sum",
    target: 1.5,
    measure(box) {
      const files = times(10_000, (n) => [`d${n % 100}/f${n}.txt`, `line ${n}\n`.repeat(50 + (n % 400))]);
      box.commit(Object.fromEntries(files));
      box.setup("for id in a b c; do claim-ledger record $id --text holds; done");
      return ratio(box, helper("claim-ledger check"), ["sha256sum", ...files.map(([path]) => path)]);
    },
  },
];
