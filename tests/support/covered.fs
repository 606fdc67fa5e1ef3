# Each line with `ran` tells whether it ran. A coverage tool must say the same.
seen: []
process.on('exit', (): console.log(JSON.stringify(seen)))
func ran(line)
    seen.push(line)
    return true
func pause(%%)
    setTimeout(%, 1)
func failing(%%)
    pause(%%)
    throw Error('failed')

func neverCalled(%%)
    ran(__line__)
    pause(%%)
    ran(__line__)

func neverCalledPlain()
    ran(__line__)

func plain(n)
    if n = 0
        return ran(__line__)
    if n = 1
        ran(__line__)
    elif n = 2
        ran(__line__)
    else
        ran(__line__)
    try
        ran(__line__)
    catch
        ran(__line__)
    for item in []
        ran(__line__)
    switch n
        case 1
            ran(__line__)
        case 2
            return ran(__line__)
    ran(__line__)

func branches(isTaken, %%)
    if isTaken
        ran(__line__)
        pause(%%)
        ran(__line__)
    else
        ran(__line__)
        pause(%%)
        ran(__line__)
    ran(__line__)
    if isTaken
        pause(%%)
        ran(__line__)
    else
        return ran(__line__)
    ran(__line__)
    if isTaken
        pause(%%)
        return ran(__line__)
    ran(__line__)

func handlers(%%)
    try
        pause(%%)
        ran(__line__)
    catch error
        ran(__line__)
        pause(%%)
        ran(__line__)
    try
        ran(__line__)
        failing(%%)
        ran(__line__)
    catch
        ran(__line__)
    try
        failing(%%)
        ran(__line__)
    finally
        ran(__line__)
    ran(__line__)

func loops(%%)
    for item in []
        ran(__line__)
        pause(%%)
    for n range 2
        pause(%%)
        if n = 5
            ran(__line__)
            continue
        ran(__line__)
    [] |&
        ran(__line__)
    for await item in items()
        ran(__line__)
        break
    within 1000
        ran(__line__)
    ran(__line__)

func* items()
    ran(__line__)
    yield pause(%%)
    ran(__line__)

class Shape
    func used()
        ran(__line__)
    func unused(%%)
        ran(__line__)

unused: ():
    ran(__line__)
ran(__line__) || ((): 0)
plain(2)
Shape().used()
branches(true, %%)
ran(__line__)
loops(%%)
try
    handlers(%%)
    ran(__line__)
catch
    ran(__line__)
if false || seen.length = 0
    ran(__line__)
ran(__line__)
