/** `import()`, which a script that is made from text cannot use by itself. */
declare function load(url: string): Promise<any>;
/** `require`, a call of which would make each part a module. */
declare const builtin: typeof process.getBuiltinModule;
