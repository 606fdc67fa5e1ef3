LARGEST_BODY: 100_000

export class Refusal: Error
    ctor(status, message) super(message)
        this.status: status

export func readJson(request, %%)
    text: ''
    for await piece in request.setEncoding('utf8')
        text += piece
        if text.length > LARGEST_BODY
            throw Refusal(413, 'the body is too large')
    try
        return JSON.parse(text)
    catch
        throw Refusal(400, 'the body is not JSON')

export func sendJson(response, status, value)
    response.writeHead(status, {'content-type': 'application/json'}).end(JSON.stringify(value))
