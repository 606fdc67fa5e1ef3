/**
 * What holds the `default` of an `import * as`: as in an ES module, that of a plain CommonJS module
 * is the module itself.
 * @param {any} required
 * @returns {any}
 */
function $namespace(required) {
  var hasOwn = Object(required) === required && (required.__esModule || 'default' in required);
  return hasOwn ? required : { default: required };
}
