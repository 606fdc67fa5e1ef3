// Shows values on the embedded engine, much as Node's console does.

/** @param {string} text */
function quoted(text) {
  const escaped = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"');
  return text.includes("'") && !text.includes('"')
    ? `"${escaped}"`
    : `'${escaped.replaceAll("'", "\\'")}'`;
}

/**
 * @param {any} value
 * @param {object[]} holders
 * @returns {string}
 */
function inspectValue(value, holders = []) {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function')
    return value.name ? `[Function: ${value.name}]` : '[Function (anonymous)]';
  if (Object(value) !== value || value instanceof RegExp)
    return Object.is(value, -0) ? '-0' : String(value);
  if (value instanceof Error) return holders.length ? `[${value}]` : value.stack || String(value);
  if (value instanceof Date) return value.toJSON() ?? 'Invalid Date';
  const own = value[Symbol.for('nodejs.util.inspect.custom')];
  if (typeof own === 'function') return String(own.call(value));
  if (holders.includes(value)) return '[Circular]';
  const name = value.constructor?.name ?? '[Object: null prototype]';
  if (holders.length > 2) return `[${name}]`;

  /** @param {unknown} inner */
  const show = (inner) => inspectValue(inner, [...holders, value]);
  if (Array.isArray(value)) return laidOut('[', Array.from(value, show), ']');
  if (value instanceof Map)
    return laidOut(
      `${name}(${value.size}) {`,
      [...value].map((entry) => entry.map(show).join(' => ')),
      '}',
    );
  if (value instanceof Set) return laidOut(`${name}(${value.size}) {`, [...value].map(show), '}');
  const entries = Object.keys(value).map(
    (key) => `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : quoted(key)}: ${show(value[key])}`,
  );
  return laidOut(name === 'Object' ? '{' : `${name} {`, entries, '}');
}

/**
 * @param {string} open
 * @param {string[]} parts
 * @param {string} close
 */
function laidOut(open, parts, close) {
  const WIDTH = 72;
  const line = parts.join(', ');
  if (!parts.length) return open + close;
  if (line.length <= WIDTH && !line.includes('\n')) return `${open} ${line} ${close}`;
  return `${open}\n  ${parts.join(',\n').replaceAll('\n', '\n  ')}\n${close}`;
}

/** @param {any[]} values */
function formatLine(values) {
  /** @param {unknown} value */
  const plain = (value) => (typeof value === 'string' ? value : inspectValue(value));
  if (typeof values[0] !== 'string' || values.length === 1)
    return `${values.map(plain).join(' ')}\n`;
  /** @type {Record<string, (value: any) => unknown>} */
  const forms = {
    s: plain,
    d: Number,
    i: parseInt,
    f: parseFloat,
    j: JSON.stringify,
    o: inspectValue,
    O: inspectValue,
  };
  const rest = values.slice(1);
  const first = values[0].replace(/%([%sdifjoO])/g, (whole, form) =>
    form === '%' ? '%' : rest.length ? String(forms[form](rest.shift())) : whole,
  );
  return `${[first, ...rest.map(plain)].join(' ')}\n`;
}
