// Writes one application twice: in the dialect, and as JavaScript with async/await.
// About one line in six waits.

/** @typedef {[fs: string[], js: string[]]} Lines */
/** @typedef {{noun: string, other: string, verb: string, text: string, n: number, id: number}} Words */

const NOUNS =
  'account order invoice session profile ticket shipment payment report message customer product'.split(
    ' ',
  );
const VERBS = 'load update verify archive publish refresh merge export'.split(' ');
const TEXTS = [
  'could not be found',
  'is waiting for approval',
  'was changed by someone else',
  'has no lines yet',
];

/** @param {string} word */
const title = (word) => word[0].toUpperCase() + word.slice(1);
/** @param {string[]} lines */
const indented = (lines) => lines.map((line) => `    ${line}`);

/**
 * @param {string} fs
 * @param {string} js
 * @returns {Lines}
 */
const line = (fs, js) => [[fs], [js]];

/**
 * @param {Lines[]} parts
 * @returns {Lines}
 */
const all = (...parts) => [parts.flatMap((part) => part[0]), parts.flatMap((part) => part[1])];

/**
 * @param {string} fs
 * @param {string} js
 * @param {Lines[]} body
 * @returns {Lines}
 */
const block = (fs, js, ...body) => [
  [fs, ...indented(all(...body)[0])],
  [`${js} {`, ...indented(all(...body)[1]), '}'],
];

/** @param {string} code */
const statement = (code) => line(code, `${code};`);
/** @param {string} text */
const comment = (text) => line(`# ${text}`, `// ${text}`);
/** @type {(name: string, fs: string, js?: string) => Lines} */
const define = (name, fs, js = fs) => line(`${name}: ${fs}`, `const ${name} = ${js};`);
/** @type {(name: string, callee: string, values: string) => Lines} */
const waitFor = (name, callee, values) =>
  define(name, `${callee}(${values}, %%)`, `await ${callee}(${values})`);
/** @type {(callee: string, values: string) => Lines} */
const wait = (callee, values) => line(`${callee}(${values}, %%)`, `await ${callee}(${values});`);

/** @type {((w: Words) => Lines)[]} */
const STEPS = [
  (w) =>
    all(
      waitFor(w.noun + w.id, `store.${w.noun}s.findOne`, `{id: request.${w.noun}Id, active: true}`),
      block(
        `ifnot ${w.noun}${w.id}`,
        `if (!${w.noun}${w.id})`,
        line(`throw Error('The ${w.noun} ${w.text}')`, `throw Error('The ${w.noun} ${w.text}');`),
      ),
    ),
  (w) =>
    all(
      comment(`Each ${w.noun} belongs to one ${w.other}, so they are handled in order.`),
      block(
        `for ${w.noun} in request.${w.noun}s`,
        `for (const ${w.noun} of request.${w.noun}s)`,
        block(
          `if ${w.noun}.total > ${w.n} && ${w.noun}.state != 'closed'`,
          `if (${w.noun}.total > ${w.n} && ${w.noun}.state !== 'closed')`,
          wait(`store.${w.other}s.${w.verb}`, `${w.noun}.id, options`),
          statement(`total += ${w.noun}.total * ${w.n}`),
        ),
      ),
    ),
  (w) =>
    all(
      block(
        'try',
        'try',
        waitFor('reply', `services.${w.noun}.${w.verb}`, `request.body, ${w.n}`),
        statement('results.push(reply.data)'),
      ),
      block(
        'catch problem',
        'catch (problem)',
        statement(`logger.warn('The ${w.other} ${w.text}', problem.message)`),
      ),
    ),
  (w) =>
    all(
      define(
        `${w.noun}Names${w.id}`,
        `request.${w.noun}s |? $.size > ${w.n} |: $.name`,
        `request.${w.noun}s.filter((item) => item.size > ${w.n}).map((item) => item.name)`,
      ),
      statement(
        `logger.info(\`${title(w.verb)} \${${w.noun}Names${w.id}.length} of the ${w.noun}s\`)`,
      ),
    ),
  (w) =>
    all(
      block(
        `if options.mode = '${w.verb}'`,
        `if (options.mode === '${w.verb}')`,
        wait('cache.set', `'${w.noun}:' + request.id, results`),
      ),
      block(
        'else',
        'else',
        line(
          `options.${w.other}Count: total / ${w.n + 1}`,
          `options.${w.other}Count = total / ${w.n + 1};`,
        ),
      ),
    ),
  (w) =>
    all(
      waitFor(`${w.other}Page${w.id}`, 'services.http.get', `'/api/${w.other}s?limit=' + ${w.n}`),
      define(
        `label${w.id}`,
        `'${w.verb}' if total > ${w.n} else '${w.noun}'`,
        `total > ${w.n} ? '${w.verb}' : '${w.noun}'`,
      ),
      statement(
        `results.push({label: label${w.id}, items: ${w.other}Page${w.id}.items, tags: ['${w.noun}', '${w.other}']})`,
      ),
    ),
  (w) =>
    block(
      `for attempt range ${w.n}`,
      `for (let attempt = 0; attempt < ${w.n}; attempt++)`,
      waitFor('status', `services.${w.other}.poll`, 'request.id, attempt'),
      block('if status.done', 'if (status.done)', statement('break')),
    ),
];

/** @type {(name: string, w: Words, steps: Lines[]) => Lines} */
const handler = (name, w, steps) =>
  all(
    comment(`${title(w.verb)}s the ${w.noun} of a request, unless it ${w.text}.`),
    block(
      `func ${name}(request, options, %%)`,
      `async function ${name}(request, options)`,
      define('results', '[]'),
      line('total: 0', 'let total = 0;'),
      ...steps,
      statement('return {results, total}'),
    ),
    line(`export ${name}: ${name}`, `exports.${name} = ${name};`),
  );

/** @type {(name: string, w: Words) => Lines} */
const model = (name, w) =>
  block(
    `class ${name}`,
    `class ${name}`,
    block(
      `ctor(id, ${w.other})`,
      `constructor(id, ${w.other})`,
      line('this.id: id', 'this.id = id;'),
      line(`this.${w.other}: ${w.other}`, `this.${w.other} = ${w.other};`),
    ),
    block(
      'func describe()',
      'describe()',
      statement(`return '${w.noun} ' + this.id + ' ${w.text}'`),
    ),
    block(
      `func ${w.verb}Now(%%)`,
      `async ${w.verb}Now()`,
      waitFor('row', `store.${w.noun}s.${w.verb}`, 'this.id'),
      statement('return row.version'),
    ),
  );

/**
 * @param {number} seed
 * @param {(bytes: number, lines: number) => boolean} isEnough Given the size of the dialect's version so far.
 * @returns {{fs: string, js: string}}
 */
export function application(seed, isEnough) {
  /** @param {number} count */
  const below = (count) => ((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) >>> 8) % count;
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => items[below(items.length)];
  /** @type {(id: number) => Words} */
  const words = (id) => ({
    noun: pick(NOUNS),
    other: pick(NOUNS),
    verb: pick(VERBS),
    text: pick(TEXTS),
    n: 1 + below(99),
    id,
  });

  const parts = [define('{store, services, cache, logger}', "require('./platform')")];
  for (let bytes = 0, lines = 1; !isEnough(bytes, lines);) {
    const w = words(parts.length);
    const steps = Array.from({ length: 2 + below(5) }, (_, id) => pick(STEPS)(words(id)));
    const part = all(
      line('', ''),
      below(6) ? handler(w.verb + title(w.noun) + w.id, w, steps) : model(title(w.noun) + w.id, w),
    );
    parts.push(part);
    bytes += part[0].join('\n').length + 1;
    lines += part[0].length;
  }
  /** @param {0 | 1} side */
  const text = (side) => parts.map((part) => part[side].join('\n') + '\n').join('');
  return { fs: text(0), js: text(1) };
}

const SAMPLE = { noun: 'order', other: 'account', verb: 'load', text: TEXTS[0], n: 1, id: 1 };
const [fs, js] = handler('loadOrder', SAMPLE, [STEPS[0](SAMPLE)]);

/** A program that costs little more than starting the tool. */
export const tenLines = { fs: ['extern store', ...fs, ''].join('\n'), js: [...js, ''].join('\n') };
