// What a workload costs its process, printed as JSON at the exit.
let checksum = 0;

/** @param {number} value */
exports.addToChecksum = (value) => {
  checksum = (checksum + value) | 0;
};

exports.startMeasuring = () => {
  const before = process.cpuUsage();
  process.on('exit', () => {
    const { user, system } = process.cpuUsage(before);
    const memory = process.resourceUsage().maxRSS / 1024;
    console.log(JSON.stringify({ cpu: (user + system) / 1e3, memory, checksum }));
  });
};
