import fc from "fast-check";

// The same cases on every run. To search further: FC_SEED=7 FC_RUNS=10000 npx vitest run properties
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 1), numRuns: Number(process.env.FC_RUNS ?? 200) });
