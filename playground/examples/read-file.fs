# `%%` is a callback whose body is the rest of the program. This one needs Node to run.
fs: require('fs')
content: fs.readFile('/etc/passwd', %%)
console.log(content)
