# Each `#^` stands below a mistake, and has words of its error. All the rest must pass.
import fs from 'node:fs'
import {nothing} from 'node:path'
#       ^ no exported member
import missing from 'not-installed'
#                   ^ Cannot find module
import {Shelf, pages, pick} from './parts/library.fs'

fs.readFile('a')
#  ^ pass `%%`
fs.readFile('a', 'utf8')
#                ^ not assignable
fs.stat(1, %%)
#       ^ not assignable
fs.stat('😀', %%).isFlie()
#                ^ Did you mean 'isFile'
fs.readFileSync('a', 'utf8', %%)
#                            ^ Expected 1-2 arguments
Math.abs(%%)
#        ^ Argument of a placeholder
x: fs.readFile('a', 'utf8', %%) * 2
#  ^ arithmetic
fs.promises.stat('a').size
#                     ^ does not exist on type 'Promise<Stats>'
for item in fs.promises.readdir('a')
#           ^ a promise needs `await`
    0
fs.readdir('a', %%) |: $.lenght
#                        ^ Did you mean 'length'
sizes: pages() |& $.size.trim()
#                        ^ type 'number'
for i range 'a'
#           ^ not assignable
    0
within '5'
#      ^ not assignable
    0
pick(1, %%)
#    ^ not assignable
Shelf('a')
#     ^ not assignable
Shelf(1).count(%%).length
#                  ^ type 'number'
new: 1
new.trim()
#   ^ type '1'

## @param {string} name
## @returns {number}
func measure(name, %%)
    return name
#          ^ not assignable
## @typedef {Unknown} Alias
#            ^ Cannot find name

class Box: Shelf
    func fill(%%)
        this.count(%%).trim()
#                      ^ type 'number'
        super.cuont(%%)
#             ^ does not exist

user: {name: 'a'}
user.nmae
#    ^ Did you mean 'name'

# Plain JavaScript allows these.
extern host
user.visits: host.count(user.tags ?? [], %%)
options: {}
{verbose}: options
cached: null
func remember(value)
    cached := value
remember()
cached.anything
try
    0
catch error
    error.code
Maker: Shelf
Maker(1)
