import { remember } from "../core/collections.js";
import { type Ignored, isIgnored } from "../documents/model.js";
import { globMatcher } from "../files/globs.js";
import { isDocument } from "../formats/index.js";
import { REFERENCE_CODES } from "../kinds/index.js";
import { documentInTree, isRead } from "../references/documents.js";
import type { Config } from "./config.js";
import type { Context } from "./context/context.js";
import type { Draft } from "./context/draft.js";
import type { Finding } from "./findings.js";
import { CONFIG_FILE } from "./project.js";
import { ALL_CODES } from "./rules/index.js";

type Item = NonNullable<Config["ignore"]>[number];

/** Whether these are found depends on `--from` or on the machine, so another run may need what this one does not. */
const OCCASIONAL = new Set<string>(ALL_CODES.filter((code) => !REFERENCE_CODES.some((each) => each.code === code)));

function matcherOf(written: string | string[] | undefined): (text: string) => boolean {
  if (written === undefined) return () => true;
  const list = [written].flat();
  const matches = globMatcher(list);
  return (text) => list.includes(text) || matches(text);
}

function isAlwaysTried(codes: readonly string[]): boolean {
  return codes.length === 0 || !codes.every((code) => OCCASIONAL.has(code));
}

/** The `ignore` items of the configuration and the ignore comments, and which of them have silenced something. */
export class Ignores {
  private readonly items: { item: Item; covers(finding: Finding): boolean }[];
  private readonly comments: Map<string, Ignored[]>;
  private readonly used = new Set<Item | Ignored>();

  constructor(
    private readonly context: Context,
    { ignore = [] }: Config,
  ) {
    this.comments = new Map(context.judged.map(({ file, ignored }) => [file, ignored]));
    this.items = ignore.map((item) => {
      const [isFile, isSubject, isCode] = [matcherOf(item.docs), matcherOf(item.subject), matcherOf(item.code)];
      return { item, covers: ({ file, subject, code }) => isFile(file) && isSubject(subject) && isCode(code) };
    });
  }

  silence(finding: Finding): boolean {
    const { code, file, line, column } = finding;
    const at = line === null ? { line: 1, column: 1 } : { line, column: column ?? Number.POSITIVE_INFINITY };
    const covering = [
      ...this.items.flatMap(({ item, covers }) => (covers(finding) ? item : [])),
      ...this.commentsIn(file).filter((comment) => isIgnored([comment], at, code)),
    ];
    for (const each of covering) this.used.add(each);
    return covering.length > 0;
  }

  /** Only a whole run, with all its history, shows that one is needless. */
  unused(): Draft[] {
    const { workspace, judged } = this.context;
    const { repository } = workspace.project.disk;
    if (workspace.options.path?.length || repository === undefined || repository.isShallow) return [];
    const items = this.items.flatMap(({ item }, index): Draft[] => {
      if (this.used.has(item) || !isAlwaysTried([item.code ?? []].flat())) return [];
      const message = `the item ${JSON.stringify(item)} of "ignore" silences nothing`;
      return [
        { file: CONFIG_FILE, subject: `ignore[${index}]`, message, wasThere: (start) => start.kept(CONFIG_FILE) },
      ];
    });
    const comments = judged.flatMap(({ file, ignored, overlong }) =>
      ignored.flatMap((comment): Draft[] => {
        const isUsed = this.used.has(comment) || overlong.some((at) => isIgnored([comment], at, "unverifiable"));
        if (isUsed || !isAlwaysTried(comment.codes)) return [];
        const unknown = comment.codes.find((code) => !ALL_CODES.some((each) => each === code));
        const message = `this ignore comment silences nothing${unknown ? `: ${unknown} is no code` : ""}`;
        return [
          { file, line: comment.writtenOn, subject: "driftkit-ignore", message, wasThere: (start) => start.kept(file) },
        ];
      }),
    );
    return [...items, ...comments];
  }

  private commentsIn(file: string): Ignored[] {
    const { disk } = this.context.workspace.project;
    return remember(this.comments, file, () => {
      const document = isDocument(file) && disk.has(file) ? documentInTree(disk, file) : undefined;
      return document && isRead(document) ? document.ignored : [];
    });
  }
}
