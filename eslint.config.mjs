import js from '@eslint/js';
import globals from 'globals';

/** @param {string[]} names */
const readonly = (...names) => Object.fromEntries(names.map((name) => [name, 'readonly']));

export default [
  { ignores: ['target/', '**/target/', 'fixtures/', 'npm/helpers.*js'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['playground/**'],
    languageOptions: {
      globals: { ...globals.browser, ...readonly('EXAMPLES', 'WORKER_HOST', 'ENTER_RULES') },
    },
  },
  {
    files: ['playground/worker/*'],
    languageOptions: { globals: readonly('formatLine', 'inspectValue') },
  },
  { files: ['src/runtime/*.js'], languageOptions: { ecmaVersion: 5 } },
  {
    // These scripts are joined into one scope: the type checker sees that their names resolve.
    files: ['src/**/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: {
      'no-undef': 'off',
      'no-unused-vars': ['error', { vars: 'local', caughtErrorsIgnorePattern: '^ignored$' }],
    },
  },
];
