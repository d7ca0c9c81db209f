/** The two files that `cycle-fingerprint` writes. They are never a change themselves. */
export const CYCLE_STATE = ".agent-cache/AGENT_STATE.json";
export const CYCLE_LOG = "docs/DECISIONS.md";
