/** Makes control characters visible, so that a user's text can't drive a terminal or break a line. */
export function plainLine(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The same for text of several lines. */
export function plainLines(text: string): string {
  return text.split(/\r?\n/).map(plainLine).join('\n');
}

/** For a lens, a tree or the status bar, where `$(name)` would draw an icon. */
export function plainLabel(text: string): string {
  return plainLine(text).replaceAll('$(', '$\u200b(');
}

/** For Markdown: no formatting, link, HTML or icon survives. */
export function plainMarkdown(text: string): string {
  return plainLabel(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** For a notification, where VS Code would turn `[text](command:…)` into a link. */
export function plainMessage(text: string): string {
  return plainLabel(text.replace(/\s*\n\s*/g, ' ')).replaceAll('](', ']\u200b(');
}
