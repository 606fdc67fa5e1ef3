# Serves a folder over HTTP on this machine: node static-server.js [FOLDER] [PORT]
fs: require('fs')
http: require('http')
path: require('path')
stream: require('stream')

TYPES: {
    '.css': 'text/css',
    '.html': 'text/html; charset=utf-8',
    '.js': 'text/javascript',
    '.json': 'application/json',
    '.png': 'image/png',
    '.svg': 'image/svg+xml',
    '.txt': 'text/plain; charset=utf-8',
}

class Refusal: Error
    ctor(status) super(http.STATUS_CODES[status])
        this.status: status

[folder := '.', port := 8080]: process.argv[2,]
root: fs.realpath(folder, %%)

func confine(file)
    if path.relative(root, file).split(path.sep)[0] = '..'
        throw Refusal(403)
    return file

# The first check hides which files exist outside the folder. The second stops a link that leads out.
func inspect(wanted, %%)
    file: confine(fs.realpath(confine(wanted), %%))
    return {file, stats: fs.stat(file, %%)}

func locate(wanted, %%)
    found: inspect(wanted, %%)
    if found.stats.isDirectory()
        found := inspect(path.join(found.file, 'index.html'), %%)
    # Opening a named pipe would block one of Node's few file threads.
    ifnot found.stats.isFile()
        throw Refusal(404)
    return {file: found.file, size: found.stats.size}

func statusOf(error)
    switch error.code
        case 'ERR_INVALID_ARG_VALUE'
            return 400
        case 'ENOENT', 'ENOTDIR', 'ENAMETOOLONG'
            return 404
        else
            return 400 if error instanceof URIError else error.status ?? 500

func serve(request, response)
    try
        ifnot ['GET', 'HEAD'].includes(request.method)
            throw Refusal(405)
        {file, size}: locate(path.join(root, decodeURIComponent(request.url.split('?')[0])), %%)
        response.writeHead(200, {
            'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream',
            'content-length': size,
        })
        stream.pipeline(fs.createReadStream(file), response, %%)
    catch error
        ifnot response.headersSent
            response.writeHead(statusOf(error), {'content-type': 'text/plain'})
            response.end(http.STATUS_CODES[response.statusCode] + '\n')

func urlOf(server)
    return `http://127.0.0.1:${server.address().port}/`

server: http.createServer(serve)
server.listen(Number(port), '127.0.0.1', %)
console.log(`serving ${root} at ${urlOf(server)}`)
