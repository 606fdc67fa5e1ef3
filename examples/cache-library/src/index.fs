# A library for callers in TypeScript: `npm run build` writes it in both formats, with its types.
export {FileCache} from './cache.fs'
export {retry} from './retry.fs'
