import fs from 'node:fs'
import path from 'node:path'

## Texts that are kept in the files of a folder.
export class FileCache
    ## How many reads have found their text.
    hits: 0

    ## @param {string} folder It is made at the first write.
    ctor(folder)
        this.folder: folder

    ## @param {string} key
    func fileOf(key)
        return path.join(this.folder, encodeURIComponent(key))

    ## Gives the text, or `undefined` if there is none.
    ## @param {string} key
    func get(key, %%)
        try
            text: fs.readFile(this.fileOf(key), 'utf8', %%)
            this.hits += 1
            return text
        catch error
            if error.code != 'ENOENT'
                throw error

    ## @param {string} key
    ## @param {string} text
    func set(key, text, %%)
        fs.mkdir(this.folder, {recursive: true}, %%)
        fs.writeFile(this.fileOf(key), text, %%)

    ## Each key, with the size of its text in bytes.
    func* entries()
        for name in fs.readdir(this.folder, %%)
            {size}: fs.stat(path.join(this.folder, name), %%)
            yield {key: decodeURIComponent(name), size}
