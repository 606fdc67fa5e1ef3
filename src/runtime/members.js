/**
 * Adds a class's accessors, static methods and computed methods.
 * @param {any} constructor
 * @param {any[]} members Each is a `key`, perhaps `static`, and a `value`, `get` or `set`.
 * @returns {any}
 */
function $members(constructor, members) {
  members.forEach(function (member) {
    member.configurable = true;
    if (member.value) member.writable = true;
    Object.defineProperty(member.static ? constructor : constructor.prototype, member.key, member);
  });
  return constructor;
}
