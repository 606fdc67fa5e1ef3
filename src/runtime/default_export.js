/**
 * The default export of a required module, which is the module itself unless it began as an ES one.
 * @param {any} required
 * @returns {any}
 */
function $default(required) {
  return required && required.__esModule ? required.default : required;
}
