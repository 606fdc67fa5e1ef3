// Prints the random programs, and the globals that they use, as JSON.
import { seeds } from './loading.mjs';
import { program } from './programs.mjs';
import { host } from './world.mjs';

const programs = seeds.map((seed) => program(seed, ['callback', 'plain', 'file'][seed % 3]).fs);
console.log(JSON.stringify({ programs, externs: Object.keys(host) }));
