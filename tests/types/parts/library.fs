import fs from 'node:fs'

## The first.
## @template T
## @param {T[]} items
export func pick(items, %%)
    return items[0]

export func* pages()
    yield fs.stat('.', %%)

export class Shelf
    ## @param {number} size
    ctor(size)
        this.size: size
    static func open(%%)
        return Shelf(1)
    func count(%%)
        setTimeout(%, 1)
        return this.size
