-- For Neovim 0.11 or later. Without the first line, a .fs file is F# or Forth.
vim.filetype.add({ extension = { fs = 'asyncify', fls = 'asyncify' } })
vim.lsp.config('asyncify', {
  cmd = { 'asyncify', 'lsp' },
  filetypes = { 'asyncify' },
  root_markers = { 'package.json', '.git' },
})
vim.lsp.enable('asyncify')
vim.api.nvim_set_hl(0, '@lsp.type.wait', { link = 'Todo', default = true })
vim.api.nvim_create_autocmd('FileType', {
  pattern = 'asyncify',
  command = [[setlocal expandtab shiftwidth=4 softtabstop=4 commentstring=#\ %s]],
})
