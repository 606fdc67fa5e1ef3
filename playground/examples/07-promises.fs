# Mix with promises
#
# `await` waits for a promise. A `%%` function gives one if it has no callback,
# so JavaScript can use it either way.
import {readFile} from 'node:fs/promises'

func firstLine(path, %%)
    return (await readFile(path, 'utf8')).split('\n')[0]

console.log('with a callback:', firstLine('/notes/monday.txt', %%))
console.log('as a promise:', await firstLine('/notes/tuesday.txt'))
