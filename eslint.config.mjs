import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', '**/target/', 'fixtures/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    // The helpers are ES5, and share one scope: the type checker sees that their names resolve.
    files: ['src/runtime/*.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script' },
    rules: {
      'no-undef': 'off',
      'no-unused-vars': ['error', { vars: 'local', caughtErrorsIgnorePattern: '^ignored$' }],
    },
  },
];
