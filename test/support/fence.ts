/** A block of code in Markdown. */
export function fence(language: string, ...lines: string[]): string {
  return `\`\`\`${language}\n${lines.join("\n")}\n\`\`\`\n`;
}
