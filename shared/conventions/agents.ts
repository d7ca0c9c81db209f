/** The files at a folder's top in which a repository instructs coding agents. Source: agents.md, and each agent's manual. */
export const INSTRUCTION_FILES = ["AGENTS.md", "AGENT.md", "CLAUDE.md", "GEMINI.md"];
/** The file that an agent opens first in a skill or a workflow. Source: agentskills.io. */
export const ENTRY_FILES = ["SKILL.md", "workflow.md"];

const NAMED = INSTRUCTION_FILES.map((name) => name.replace(".md", "")).join("|");
const INSTRUCTIONS = new RegExp(`(?:^|/)(?:${NAMED}|copilot-instructions)\\.md$`);
const RULE_FOLDERS =
  /^\.(?:github\/(?:instructions|agents|prompts)|claude\/agents|(?:claude|cursor|windsurf)\/rules)\/|^\.(?:cursor|windsurf|cline)rules(?:\/|$)/;
/** Agents keep their commands and skills in hidden folders. */
const READ_BY_AGENTS = new RegExp(`(?:^|/)(?:(?:${NAMED}|SKILL)(?:\\.local)?\\.md$|\\.[^/]+/)`);

/** Whether a document tells an agent how to work on the repository that it is in. */
export function instructsAgents(path: string): boolean {
  return INSTRUCTIONS.test(path) || RULE_FOLDERS.test(path);
}

/** Whether an agent reads it, which takes `@path` for an import, and a path as from the root too. A skill may be about any project. */
export function isReadByAgents(path = ""): boolean {
  return READ_BY_AGENTS.test(path);
}
