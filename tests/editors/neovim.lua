local editor = dofile(vim.fs.dirname(arg[0]) .. '/driving.lua')

editor.open('main.fs')
assert(vim.bo.filetype == 'asyncify' and vim.bo.commentstring == '# %s')

editor.await('the mistake is shown', function()
  return editor.has_code('double-equals')
end)
editor.go_to('==')
vim.lsp.buf.code_action({ apply = true })
editor.await('its fix is applied', function()
  return #vim.diagnostic.get(0) == 0
end)
vim.lsp.buf.format()

editor.go_to('%%')
editor.await('the wait stands out', function()
  local token = (vim.lsp.semantic_tokens.get_at_pos() or {})[1]
  return token and token.type == 'wait'
end)
assert(editor.ask('textDocument/signatureHelp').activeParameter == 1)
assert(editor.completed('lo', 'load').insertText == 'load(${1:name}, %%)')
assert(editor.ask('asyncify/javascript').code:find('function %(error'))

editor.go_to('if \\zsload')
assert(editor.ask('textDocument/hover').contents.value:find('Reads one.'))
assert(#editor.ask('textDocument/references') == 4)
vim.lsp.buf.definition()
editor.await('the definition is opened', function()
  return vim.fn.expand('%:t') == 'lib.fs' and vim.fn.expand('<cword>') == 'load'
end)

editor.open('lib.fs')
vim.lsp.buf.rename('read')
editor.await('it is renamed', function()
  return vim.fn.expand('<cword>') == 'read'
end)
vim.cmd('silent wall')
