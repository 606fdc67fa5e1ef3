# Each `#:` comment has the type that hover must give for the name that its line starts with.
import fs from 'node:fs'
import {exec} from 'node:child_process'
import {lookup} from 'node:dns'
import {Readable} from 'node:stream'
import {Shelf, pages, pick} from './parts/library.fs'
include './parts/library.fs' as library

# Overloads.
text: fs.readFile('a', 'utf8', %%) #: string
bytes: fs.readFile('a', %%).byteLength #: number
names: fs.readdir('a', %%) #: string[]
entries: fs.readdir('a', {withFileTypes: true}, %%)[0].isFile() #: boolean
big: fs.stat('a', {bigint: true}, %%).size #: bigint
required: require('fs').stat('a', %%) #: Stats

# Placeholders.
lookup('a', %%(address, family))
family #: number
timer: setTimeout(%, 1) #: Timeout
child: exec('ls', %(failure, printed)) #: ChildProcess
printed #: string
if exec('ls', %%(out, complaint)).length
    complaint #: string
awaited: await fs.promises.readFile('a', 'utf8') #: string

# Each place of the callback, and type parameters.
func last(a, %%)
    return 1
func early(%%, a)
    return 'a'
func middle(a, %%, b)
    return true
func optional(a, b := 1, c := 'c', %%)
    return [b]
func rest(...all, %%)
    return all.length
a: last(0, %%) #: number
b: early(%%, 0) #: string
c: middle(0, %%, 0) #: boolean
d: optional(0, %%) #: number[]
e: optional(0, 1, 'c', %%) #: number[]
f: rest(1, 2, 3, %%) #: number
promised: last(0, undefined) #: Promise<number>
mapped: [1].map(last) #: Promise<number>[]
generic: pick([*Date], %%) #: Date
promisedGeneric: await pick(['a']) #: string
included: library.pick([1], %%) #: number
loaded: (await import('./parts/library.fs')).pick([1], %%) #: number
lambda: (%%): 1n
ofLambda: lambda(%%) #: bigint

# Narrowing holds across a wait, and in a pipeline.
either: text if text else 1
if typeof either = 'string'
    fs.stat(either, %%)
    either #: string
    letters: [1] |: either #: string[]
later: null
later := fs.stat('a', %%)
later #: Stats
filled: []
filled.push(text)
filled #: string[]

# Pipelines, loops and side-by-side waits.
sizes: names limit 2 |& fs.stat($, %%).size #: number[]
texts: [1, 'a'] |? typeof $ = 'string' #: string[]
nested: [[1]] |: ($ |: `${$i}`) #: string[][]
keys: {a: 1} |: $k #: string[]
values: *Map([['a', 1]]) |: $ #: number[]
pushed: names |: #: boolean[]
    $r.push(true)
skipping: names |: #: number[]
    if $
        continue
    $.length
for key, value in *Map([[1n, 'a']])
    key #: bigint
    value #: string
for [name, size] in *Map([['a', 1]])
    size #: number
for names in names
    names #: string
for i range 3
    i #: number
both: &[last(0, %%), early(%%, 0)] #: [number, string]
named: &{one: last(0, %%)} #: { one: number; }
raced: |[last(0, %%), early(%%, 0)] #: string | number
stepped: names[,, -1] ++ names[1,] #: string[]

# Generators and bounds.
for await count, page in pages()
    page #: Stats
streamed: pages() |& $.size #: number[]
within 5 as signal
    signal #: AbortSignal
bounded: last(0, %%) within 5 #: number

# Classes.
class Box: Shelf
    ctor() super(1)
        this.label: 'a'
    func count(%%)
        own: this.label.repeat(super.count(%%)) #: string
        return own.length
shelf: Shelf(1) #: Shelf
counted: Box().count(%%) #: number
opened: Shelf.open(%%).size #: number
chained: shelf?.count(%%) #: number
