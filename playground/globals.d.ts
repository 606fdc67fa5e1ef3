// start.mjs fills these in when it bundles the page.

/** The scripts that stand before a program in its worker. */
declare const WORKER_HOST: string;
/** Each example's source, by its title. */
declare const EXAMPLES: Record<string, string>;
