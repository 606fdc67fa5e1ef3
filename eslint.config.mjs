import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', '**/target/', 'fixtures/', 'npm/helpers.*js'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['playground/**'],
    languageOptions: {
      globals: { ...globals.browser, EXAMPLES: 'readonly', WORKER_HOST: 'readonly' },
    },
  },
  { files: ['src/runtime/*.js'], languageOptions: { ecmaVersion: 5 } },
  {
    // These scripts are joined into one scope: the type checker sees that their names resolve.
    files: ['src/**/*.js', 'playground/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: {
      'no-undef': 'off',
      'no-unused-vars': ['error', { vars: 'local', caughtErrorsIgnorePattern: '^ignored$' }],
    },
  },
];
