local editor = dofile(vim.fs.dirname(arg[0]) .. '/driving.lua')

editor.open('main.fs')
editor.await('the forgotten placeholder is shown', function()
  return editor.has_code('type-error')
end)
editor.completed("fs.stat('.', %%).", 'isDirectory')
