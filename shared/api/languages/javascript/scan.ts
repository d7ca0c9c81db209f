import { DEFAULT, type Link, STAR } from "../../../structure/model.js";
import { closerOf } from "../../../structure/syntax/tokens.js";
import { isTypeScript } from "./module-files.js";

/** All that can change what the text after it means. A comma matters only where it may start another variable. */
const MARK = /["'`/@{}()[\]]|\b(?:exports?|require)\b/g;
const MARK_OR_COMMA = new RegExp(`[,;]|${MARK.source}`, "g");
const STRING = /"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'/y;
const TEMPLATE_PART = /(?:[^`\\$]|\\[\s\S]|\$(?!\{))*(?:`|\$\{)/y;
const COMMENT = /\/\/.*(?!.)|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\//y;
/** Most brackets hold nothing that needs a decision. One match passes over them, far quicker than mark by mark. */
const PLAIN_GROUP = new RegExp(plainGroup(6), "y");
const REGULAR_EXPRESSION = /\/(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
const LAST_SLASH_OF_LINE = /\/[^/\n]*(?:\n|$)/y;
const BEFORE_OPERAND = /(?:[(,=:[&|?{;]|=>|[\s;{}]return)$/;
const BEFORE_OPERATOR = /[\w$\]]$/;
const KEYWORD =
  /\b(?:return|typeof|instanceof|in|of|new|delete|void|throw|case|default|do|else|yield|await|extends|break|continue|debugger)$/;
const TYPE_ARGUMENT = /,[ \t]*[\w$.]+(?:\[\])*[ \t]*[<>|&]/y;
/** Every JSX element has one of these, and its text follows no rule of the language. */
const JSX = /<\s*\/|\/\s*>/;
const DECLARATION =
  /export +(default +)?(declare +)?(?:(?:async +)?function(?: *\* *| +)|class +|(abstract +class|interface|type|(?:const +)?enum|namespace) +|(const|let|var) +)(?!extends\b|implements\b|enum\b)([A-Za-z_$][\w$]*)(?=\s*[(<=:;{]| +(?:extends|implements)\b)/y;
/** It may pass on a name of another module. */
const PROPERTY_VALUE = /\s*=\s*[\w$]+\.[\w$]+(?![\w$.(<[])/y;
const PASSED_ON = /export\s*(?:type\s*)?(?:\*(?:\s*as\s+([\w$]+)\s)?|\{([\w$,\s]*)\})\s*from\s*(["'])([^"'\\\n]+)\3/y;
const SPECIFIER = /^(\s*)(?:type\s+(?!as\b))?([\w$]+)(?:\s+as\s+([\w$]+))?\s*$/;
/** Past these the extractor refuses a file. */
const LIMITS = { nesting: 400, averageLine: 1000 };

/** Brackets around code, strings, comments and more brackets. Each text matches in one way, so a failure is linear. */
function plainGroup(depth: number): string {
  const code = "[^\"'`/{}()[\\]xq]*";
  const parts = ["x(?!ports?\\b)", "q(?!uire\\b)", STRING.source, COMMENT.source];
  if (depth > 1) parts.push(plainGroup(depth - 1));
  return `[({[]${code}(?:(?:${parts.join("|")})${code})*[)}\\]]`;
}

class ExportScan {
  readonly links: Link[] = [];
  /** The closers that are due. A backtick stands for the brace that leads back into a template. */
  private readonly open: string[] = [];
  private at = 0;
  private commentEnd = 0;
  private inVariables = false;
  private line = 1;
  private lineEnd: number;

  constructor(
    private readonly text: string,
    private readonly hasTypes: boolean,
  ) {
    this.lineEnd = text.indexOf("\n");
  }

  /** Each step says whether it is sure of what it read. */
  run(): boolean {
    if (this.text.startsWith("#!")) this.at = this.commentEnd = this.lineEnd + 1 || this.text.length;
    while (this.open.length < LIMITS.nesting) {
      if (!this.take(this.inVariables && this.open.length === 0 ? MARK_OR_COMMA : MARK, this.at))
        return this.open.length === 0 && this.text.length <= this.lineAt(this.text.length) * LIMITS.averageLine;
      if (!this.step(this.text.charAt(this.at - 1), this.at - 1)) break;
    }
    return false;
  }

  private step(mark: string, start: number): boolean {
    switch (mark) {
      case "{":
      case "(":
      case "[":
        return this.take(PLAIN_GROUP, start) || this.open.push(closerOf(mark)) > 0;
      case "}":
      case ")":
      case "]": {
        const due = this.open.pop();
        return due === "`" && mark === "}" ? this.template() : due === mark;
      }
      case '"':
      case "'":
        return this.take(STRING, start);
      case "`":
        return this.template();
      case "/":
        return this.slash(start);
      case "@":
        return this.open.length > 0;
      case ",":
        return matchAt(TYPE_ARGUMENT, this.text, start) !== null;
      case ";":
        this.inVariables = false;
        return true;
      default:
        // `exports` and `require` are CommonJS.
        return mark === "t" && this.statement(this.at - "export".length);
    }
  }

  private take(pattern: RegExp, start: number): boolean {
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return false;
    this.at = pattern.lastIndex;
    return true;
  }

  private template(): boolean {
    if (!this.take(TEMPLATE_PART, this.at)) return false;
    if (this.text[this.at - 1] === "{") this.open.push("`");
    return true;
  }

  private slash(start: number): boolean {
    const next = this.text[start + 1];
    if (next === "/" || next === "*") {
      const isClosed = this.take(COMMENT, start);
      this.commentEnd = this.at;
      return isClosed;
    }
    const before = this.codeBefore(start);
    if (BEFORE_OPERAND.test(before)) return this.take(REGULAR_EXPRESSION, start);
    const isDivision = BEFORE_OPERATOR.test(before) && !KEYWORD.test(before);
    // After `)`, `}` and the like only the grammar can tell, unless no regular expression could end.
    return isDivision || matchAt(LAST_SLASH_OF_LINE, this.text, start) !== null;
  }

  /** The last few characters before an offset on its line, back to any comment. */
  private codeBefore(offset: number): string {
    let end = offset;
    while (this.text[end - 1] === " ") end--;
    return this.text.slice(Math.max(this.commentEnd, end - 12), end);
  }

  private statement(start: number): boolean {
    if (this.open.length > 0 || !/(?:^|[\n;}])$/.test(this.codeBefore(start))) return false;
    this.inVariables = false;
    return this.declaration(start) || this.passedOn(start);
  }

  private declaration(start: number): boolean {
    const [, isDefault, isAmbient, isTyped, isVariable, name] = matchAt(DECLARATION, this.text, start) ?? [];
    if (name === undefined || (!this.hasTypes && (isAmbient || isTyped))) return false;
    this.at = DECLARATION.lastIndex;
    if (isVariable && matchAt(PROPERTY_VALUE, this.text, this.at)) return false;
    this.inVariables = isVariable !== undefined;
    this.links.push({ name: isDefault ? DEFAULT : name, target: name, line: this.lineAt(start) });
    return true;
  }

  private passedOn(start: number): boolean {
    const [whole = "", namespace, list, , from] = matchAt(PASSED_ON, this.text, start) ?? [];
    if (from === undefined) return false;
    this.at = start + whole.length;
    let offset = start + whole.search(/[*{]/) + Number(list !== undefined);
    if (list === undefined) this.links.push({ name: namespace ?? STAR, target: STAR, from, line: this.lineAt(offset) });
    for (const item of list?.split(",") ?? []) {
      const [, indent = "", target, name = target] = (item.trim() && SPECIFIER.exec(item)) || [];
      if (name && target) this.links.push({ name, target, from, line: this.lineAt(offset + indent.length) });
      else if (item.trim()) return false;
      offset += item.length + 1;
    }
    return true;
  }

  /** Offsets must not go back. */
  private lineAt(offset: number): number {
    for (; this.lineEnd !== -1 && this.lineEnd < offset; this.line++)
      this.lineEnd = this.text.indexOf("\n", this.lineEnd + 1);
    return this.line;
  }
}

function matchAt(pattern: RegExp, text: string, start: number): RegExpExecArray | null {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/**
 * The exports of a plain ES module, as the extractor would list them, at a small part of its cost. A link without
 * `from` is to a declaration of the file. Undefined wherever only a parse can be sure.
 */
export function scanExports(path: string, text: string): Link[] | undefined {
  if (text.includes("\0") || (!/\.[cm]?ts$/.test(path) && JSX.test(text))) return undefined;
  const scan = new ExportScan(text, isTypeScript(path));
  try {
    return scan.run() ? scan.links : undefined;
  } catch (error) {
    // A string of megabytes overflows the stack of a regular expression.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
