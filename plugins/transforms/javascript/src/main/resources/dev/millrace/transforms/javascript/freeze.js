// Makes the built-in objects unchangeable, so that no row can leave anything in them.
(function (global, script, seal) {
  'use strict';

  // Rhino's own extras, some of which keep state, and promises, which would outlast their row.
  for (let name of ['Call', 'Continuation', 'Iterator', 'JavaException', 'Promise', 'Script', 'With']) {
    delete global[name];
  }
  delete Error.prepareStackTrace;
  delete Error.stackTraceLimit;

  // Rhino makes some globals, such as Math, only when they are first read.
  Object.getOwnPropertyNames(global).forEach(name => global[name]);

  // Rhino's prototypes of dates and patterns are themselves a date and a pattern, whose values
  // freezing does not reach.
  delete RegExp.prototype.compile;
  for (let name of Object.getOwnPropertyNames(Date.prototype)) {
    if (name.startsWith('set')) {
      wrap(Date.prototype, name, function (method, date, given) {
        if (date === Date.prototype) {
          throw new TypeError('Date.prototype cannot be changed');
        }
        return method.apply(date, given);
      });
    } else if (name.startsWith('toLocale')) {
      // With no locale that they know, these would take the machine's.
      wrap(Date.prototype, name, (method, date, given) =>
        method.call(date, [].concat(given[0] || [], 'en-US')));
    }
  }

  let overridable = [];
  let errors = Object.getOwnPropertyNames(global).filter(name => name.endsWith('Error'));
  for (let type of errors.concat('Object')) {
    let prototype = global[type].prototype;
    Object.getOwnPropertyNames(prototype).forEach(name => allowOverride(prototype, name));
  }

  // The prototypes that no global name leads to.
  let hidden = [
    [][Symbol.iterator](), ''[Symbol.iterator](), new Map().keys(), new Set().keys(),
    ''.matchAll(/x/g), function* () {}, (function* () {})()];
  let frozen = new Set();
  [global, script].concat(hidden, overridable).forEach(freeze);

  function wrap(owner, name, wrapper) {
    let method = owner[name];
    owner[name] = function () {
      return wrapper(method, this, arguments);
    };
  }

  // A frozen property cannot be assigned even on an object that only inherits it, which would
  // break counts['constructor'] = 1 and error.name = 'Mine'.
  function allowOverride(prototype, name) {
    let property = Object.getOwnPropertyDescriptor(prototype, name);
    if (property && property.configurable && 'value' in property) {
      Object.defineProperty(prototype, name, {
        get: () => property.value,
        set: function (value) {
          Object.defineProperty(this, name, {value, writable: true, enumerable: true, configurable: true});
        }
      });
      overridable.push(property.value);
    }
  }

  function freeze(object) {
    if (Object(object) !== object || frozen.has(object)) {
      return;
    }
    frozen.add(object);
    Object.preventExtensions(object);
    for (let key of Reflect.ownKeys(object)) {
      let property = Object.getOwnPropertyDescriptor(object, key);
      // Rhino has no description of a few of its methods. Object.freeze fails on them; sealing holds.
      (property ? [property.value, property.get, property.set] : [object[key]]).forEach(freeze);
      if (property && (property.configurable || property.writable)) {
        let fixed = 'value' in property ? {writable: false} : {};
        Object.defineProperty(object, key, Object.assign(property, fixed, {configurable: false}));
      }
    }
    freeze(Object.getPrototypeOf(object));
    seal(object);
  }
})
