export func slowly(name, %%)
    setTimeout(%, 10)
    return `hello ${name}`
