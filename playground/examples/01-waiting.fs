# Wait for a callback
#
# `%%` stands for a callback whose body is the rest of the program.
# Press Run. Click on a line to see its JavaScript. Then press Next.
fs: require('fs')
content: fs.readFile('/etc/passwd', 'utf8', %%)
console.log(content)
