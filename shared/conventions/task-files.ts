/** What one Makefile or justfile declares. It is plain JSON. */
export interface TaskFile {
  /** In a Makefile, `%` stands for any text. */
  names: string[];
  /** As written. */
  includes: string[];
  /** The modules of a justfile, each with its path where it gives one. */
  modules: { name: string; path?: string | undefined }[];
  /** The recipes of a justfile that take no arguments, so that the next word is a recipe too. */
  plainRecipes?: string[];
  /** Whether it may have further names, which only running it would show. */
  isOpen: boolean;
}

const ASSIGNMENT = /^(?:(?:export|override) +)*([\w.-]+) *(\+|[:?!]{0,3})= *(.*)$/;
const VARIABLE = /\$[({]([\w.-]+)[)}]/g;
const MOST_EXPANDED = 4000;

const CONDITIONAL = /^(?:ifn?(?:eq|def)|else|endif)\b/;
const SUFFIX_RULE = /^\.[a-z\d+]+(\.\w+)$/i;

/** The lines that are neither a recipe's, a comment's nor a `define`'s. A tab starts a recipe only below a rule. */
function statementsOf(makefile: string): string[] {
  let [isInDefine, isInRule] = [false, false];
  return makefile
    .replace(/\\\n/g, " ")
    .split("\n")
    .flatMap((line) => {
      const wasInDefine = isInDefine;
      isInDefine = wasInDefine ? !/^\s*endef\b/.test(line) : /^ *(?:export +)?define\s/.test(line);
      if (wasInDefine || isInDefine || (isInRule && line.startsWith("\t"))) return [];
      const statement = line.replace(/#.*/, "").trim();
      if (statement !== "" && !CONDITIONAL.test(statement))
        isInRule = !ASSIGNMENT.test(statement) && /[:$]/.test(statement);
      return statement;
    });
}

export function parseMakefile(text: string): TaskFile {
  const file: TaskFile = { names: [], includes: [], modules: [], isOpen: false };
  const variables = new Map<string, string>();
  const expand = (words: string): string =>
    words.replace(VARIABLE, (whole, name: string) => variables.get(name) ?? whole);
  for (const line of statementsOf(text)) {
    const [, variable, operator, value = ""] = ASSIGNMENT.exec(line) ?? [];
    const included = /^[-s]?include\s+(.*)/.exec(line)?.[1];
    const targets = /^([^:=]+):(?!:?=)/.exec(line)?.[1];
    if (variable !== undefined) {
      // A conditional may choose any of a variable's values, so all are kept.
      const all = `${variables.get(variable) ?? ""} ${expand(value)}`.trim();
      variables.set(variable, operator === "!" || all.length > MOST_EXPANDED ? "$(shell)" : all);
    } else if (included !== undefined) file.includes.push(...expand(included).split(/\s+/));
    else if (/^\$[({](?!error|warning|info)/.test(line) && targets === undefined) file.isOpen = true;
    else if (targets !== undefined && !/^(?:ifn?(?:eq|def)\b|\$\((?:error|warning|info))/.test(line)) {
      const names = expand(targets).replace(/&$/, "").trim().split(/\s+/);
      file.isOpen ||= names.some((name) => name.includes("$") && !name.includes("/"));
      for (const name of names) file.names.push(name === ".DEFAULT" ? "%" : name);
      for (const name of names) if (SUFFIX_RULE.test(name)) file.names.push(name.replace(SUFFIX_RULE, "%$1"));
    }
  }
  return file;
}

export function parseJustfile(text: string): TaskFile {
  const file: TaskFile = { names: [], includes: [], modules: [], isOpen: /^set +fallback(?! *:= *false)/m.test(text) };
  const plainRecipes: string[] = [];
  for (const line of text.replace(/\\\n/g, " ").split("\n")) {
    const imported = /^import\?? +["']([^"']+)/.exec(line)?.[1];
    const [, module, path] = /^mod\?? +([\w-]+)(?: +["']([^"']+)["'])? *(?:#|$)/.exec(line) ?? [];
    const name =
      /^alias +([\w-]+) *:=/.exec(line)?.[1] ?? /^(?:\[[^\]]*\] *)?@?([\w-]+)(?:\s.*)?:(?!=)/.exec(line)?.[1];
    if (imported !== undefined) file.includes.push(imported);
    else if (module !== undefined) file.modules.push({ name: module, path });
    else if (name !== undefined && !/^(?:(?:export|set) +)?[\w-]+ *:=/.test(line)) file.names.push(name);
    const plain = /^(?:\[[^\]]*\] *)?@?([\w-]+) *:(?!=)/.exec(line)?.[1];
    if (plain !== undefined) plainRecipes.push(plain);
  }
  return plainRecipes.length > 0 ? { ...file, plainRecipes } : file;
}
