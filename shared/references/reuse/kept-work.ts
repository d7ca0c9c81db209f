import { randomUUID } from "node:crypto";
import type { Cache } from "../../cache/cache.js";
import { once } from "../../core/collections.js";
import type { Inputs, Questions } from "./inputs.js";

export interface Work<Result, State> {
  result: Result;
  /** What is small, and may change while the result stands. */
  state: State;
  /** One for each tree that was read. */
  inputs: Inputs[];
}

type Part = "result" | "questions";

interface Index<State> {
  ids: Record<Part, string>;
  state: State;
  trees: Omit<Inputs, "questions">[];
}

/**
 * Some work's result in the cache, with the inputs that it rests on. It lies in three parts, so that a run with no
 * change does not read the questions, and an edit that leaves the result standing writes only the index.
 */
export class KeptWork<Result, State> {
  private last: (Work<Result, State> & Pick<Index<State>, "ids">) | undefined;

  constructor(
    private readonly cache: Cache,
    private readonly name: string,
  ) {}

  read(): Work<Result, State> | undefined {
    const index = this.cache.table(this.name).get<Index<State>>("")?.value;
    const result = index && this.part<Result>("result", index.ids);
    if (index === undefined || result === undefined) return undefined;
    const { ids, state, trees } = index;
    const questions = once(() => this.part<Questions[]>("questions", ids));
    const inputs = trees.map((tree, at) => ({ ...tree, questions: () => questions()?.[at] }));
    this.last = { ids, result, state, inputs };
    return this.last;
  }

  /** A part that is the very object that was read is not written again. */
  write({ result, state, inputs }: Work<Result, State>): void {
    const { last } = this;
    const asksAlike = inputs.every(({ questions }, at) => questions === last?.inputs[at]?.questions);
    const questions = () => inputs.map((each) => each.questions());
    const ids = {
      result: last?.result === result ? last.ids.result : this.put("result", result),
      questions: last && asksAlike ? last.ids.questions : this.put("questions", questions()),
    };
    const trees = inputs.map(({ questions: _, ...tree }) => tree);
    this.cache.table(this.name).set("", { ids, state, trees } satisfies Index<State>);
  }

  /** Undefined where it is lost, or another run has replaced it. */
  private part<T>(part: Part, ids: Record<Part, string>): T | undefined {
    const [id, value] = this.cache.table(`${this.name} ${part}`).get<[string, T]>("")?.value ?? [];
    return id === ids[part] ? value : undefined;
  }

  private put(part: Part, value: unknown): string {
    const id = randomUUID();
    this.cache.table(`${this.name} ${part}`).set("", [id, value]);
    return id;
  }
}
