// Runs one workload in a fresh process, and prints its cost and a checksum as JSON.
// Arguments: the module, `callback`, `promise` or `plain`, the workload, its width, and the number of calls.
const [file, style, name] = process.argv.slice(2);
const [width, calls] = process.argv.slice(5).map(Number);
const work = require(file)[name];
const before = process.cpuUsage();
let checksum = 0;

process.on('exit', () => {
  const { user, system } = process.cpuUsage(before);
  console.log(
    JSON.stringify({
      cpu: (user + system) / 1e3,
      memory: process.resourceUsage().maxRSS / 1024,
      checksum,
    }),
  );
});

/** @param {number} id */
function callbackClient(id) {
  let left = calls / width;
  /** @type {(error: Error | null, value: number) => void} */
  const next = (error, value) => {
    if (error) throw error;
    checksum = (checksum + value) | 0;
    if (left-- > 0) work(id, next);
  };
  next(null, 0);
}

/** @param {number} id */
async function promiseClient(id) {
  for (let left = calls / width; left > 0; left--) {
    const value = await work(id);
    checksum = (checksum + value) | 0;
  }
}

if (style === 'plain') {
  const numbers = Array.from({ length: width }, (_, index) => index);
  for (let left = calls; left > 0; left--) checksum = (checksum + work(numbers).at(-1)) | 0;
} else {
  for (let id = 0; id < width; id++) (style === 'promise' ? promiseClient : callbackClient)(id);
}
