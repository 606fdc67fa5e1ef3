include './parts/library.fs' as library
## @typedef {object} User
## @property {string} name Their name.

## Finds one.
## @param {number} id The id.
## @returns {User} The user.
export func find(id, %%)
    return {name: 'a'}
export func mid(a, %%, b := 1)
    return [a, b]
export func sum(%%, ...xs)
    return 1
export func many(first, ...xs, %%)
    return xs
export func waits()
    setTimeout(%, 1)
export func make()
    return library.Shelf(1)
## A lambda.
## @param {string} s
export lam: (s, %%): s.length
x: 1
## The x.
export x: x
export limits.most: 10
export limits.deep.least: 'a'
export enum A, B
export func new(%%)
export default: find
if x
    export maybe: 1
export tools: {go: (n, %%): n + ''}
export class Stream: require('stream').Writable
    func _write(chunk, encoding, %%)
    static func open(path, mode := 1, %%)
        return *this()
    get size()
        return 1
export level: 1
func raise()
    export level: 2
