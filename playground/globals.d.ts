// build.mjs fills these in when it bundles the page.

/** The script that stands before a program in its worker. */
declare const WORKER_HOST: string;
/** Each example's source, by its title, in the order of the tour. */
declare const EXAMPLES: Record<string, string>;
/** The VS Code extension's rules for the indentation of a new line. */
declare const ENTER_RULES: {
  beforeText: string;
  afterText?: string;
  action: { indent: string; appendText?: string };
}[];
