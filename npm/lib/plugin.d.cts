import type { Options } from './index.cjs';

declare namespace plugin {
  /** Globs or regular expressions, matched against a module's path. */
  type Filter = string | RegExp | (string | RegExp)[];

  interface PluginOptions extends Pick<
    Options,
    'externs' | 'debug' | 'includeDirs' | 'asyncStacks' | 'denyWarnings'
  > {
    /** Which modules to compile: every `.fs` and `.fls` file by default. */
    include?: Filter;
    /** Which of those to leave alone, such as F# sources or shaders. */
    exclude?: Filter;
  }
}

/** Gives a plugin of the bundler that this module is named for. */
declare function plugin(options?: plugin.PluginOptions): any;

export = plugin;
