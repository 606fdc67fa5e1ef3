# Map and filter
#
# `|?` filters and `|:` maps, with `$` for the item. Each pass may wait.
import fs from 'node:fs'

names: fs.readdir('/notes', %%) |? !$.startsWith('wed')
console.table(names |: {name: $, size: fs.stat(`/notes/${$}`, %%).size})
