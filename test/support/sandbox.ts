import { onTestFinished } from "vitest";
import { Workspace } from "./workspace.js";

/** A workspace with these files, removed when the running test ends. */
export function sandbox(files: Record<string, unknown> = {}): Workspace {
  const workspace = new Workspace();
  onTestFinished(() => workspace.remove());
  return workspace.put(files);
}
