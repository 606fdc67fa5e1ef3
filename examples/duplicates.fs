# Lists the files below a folder that have the same content: node duplicates.js [FOLDER]
crypto: require('crypto')
fs: require('fs')
path: require('path')
stream: require('stream')

func collect(folder, files := [], %%)
    for entry in fs.readdir(folder, {withFileTypes: true}, %%)
        if entry.isDirectory()
            collect(path.join(folder, entry.name), files, %%)
        elif entry.isFile()
            files.push(path.join(folder, entry.name))
    return files

func sizeOf(file, %%)
    return fs.stat(file, %%).size

func hashOf(file, %%)
    hash: crypto.createHash('sha256')
    stream.pipeline(fs.createReadStream(file), hash, %%)
    return hash.digest('hex')

## The groups of two or more files that measure the same.
func alike(files, measure, %%)
    groups: *Map
    (files limit 16 |& measure($, %%)) |:
        ifnot groups.has($)
            groups.set($, [])
        groups.get($).push(files[$i])
    return groups |? $.length > 1

# Only files of one size can be equal, so most are never read.
try
    files: collect(process.argv[2] ?? '.', %%).sort()
    groups: alike(alike(files, sizeOf, %%).flat(), hashOf, %%)
    for group in groups
        console.log(group.join('\n') + '\n')
    console.log(`files: ${files.length}, groups of duplicates: ${groups.length}`)
catch error
    console.error(error.message)
    process.exitCode: 1
