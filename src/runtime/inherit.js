/**
 * Gives the function behind `super(…)`. A native class, or an ES2015 one (known by its read-only
 * `prototype`), cannot be called on an object, so it makes another one that takes that one's place.
 * So does a function that looks at `new.target`.
 * @param {any} base
 * @returns {(self: any, args: any) => any}
 */
function $initializer(base) {
  if (typeof base !== 'function') throw new TypeError('the base of a class must be a constructor');
  var prototype = Object.getOwnPropertyDescriptor(base, 'prototype');
  var needsNew = /\[native code]\s*}\s*$|\bnew\s*\.\s*target\b/.test(Function.prototype.toString.call(base));
  if (prototype && prototype.writable && !needsNew) {
    return function (self, args) {
      return $either(base.apply(self, args), self);
    };
  }
  if ($canConstructAs()) {
    return function (self, args) {
      return Reflect.construct(base, args, Object.getPrototypeOf(self).constructor);
    };
  }
  return function (self, args) {
    var made = $construct(base, args);
    if (Object.setPrototypeOf) return Object.setPrototypeOf(made, Object.getPrototypeOf(self));
    Object.getOwnPropertyNames(made).forEach(function (name) {
      Object.defineProperty(self, name, Object(Object.getOwnPropertyDescriptor(made, name)));
    });
    return self;
  };
}

/**
 * Some hosts have `Reflect.construct` without its third argument.
 * @returns {boolean}
 */
function $canConstructAs() {
  try {
    return typeof Reflect === 'object' && Reflect.construct(Object, [], $either) instanceof $either;
  } catch (ignored) {
    return false;
  }
}

/**
 * The object to initialise, whether or not the class was called with `new`.
 * @param {any} self
 * @param {any} constructor
 * @returns {any}
 */
function $instance(self, constructor) {
  return self instanceof constructor ? self : Object.create(constructor.prototype);
}

/**
 * What a constructor gives: the object that it returned, or else its own.
 * @param {any} returned
 * @param {any} self
 * @returns {any}
 */
function $either(returned, self) {
  return Object(returned) === returned ? returned : self;
}
