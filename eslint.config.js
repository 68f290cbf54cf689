import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';
import { importDirection } from './eslint.layout.js';

export default defineConfig(
  { ignores: ['dist/', 'tools/editor/built/', 'test/fixtures/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    plugins: { picogame: { rules: { 'import-direction': importDirection } } },
    rules: {
      'picogame/import-direction': 'error',
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      // A `const enum` is how the runtime names constants at no cost, and two of them may be equal.
      '@typescript-eslint/no-duplicate-enum-values': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: { process: 'readonly', structuredClone: 'readonly', URL: 'readonly' } },
  },
  {
    files: ['**/*.cjs'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['runtime/**'],
    rules: {
      // Kaluma gives out its built-in modules through `require`.
      '@typescript-eslint/no-require-imports': ['error', { allow: ['^(fs|spi)$'] }],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'PrivateIdentifier',
          message: "Its lowered name could clash with a game's; use `private`.",
        },
      ],
    },
  },
);
