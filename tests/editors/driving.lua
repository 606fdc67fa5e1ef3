-- What the scripts for Neovim share.
local M = {}

function M.await(what, condition)
  assert(vim.wait(30000, condition, 10), 'never came true: ' .. what)
end

function M.open(name)
  vim.cmd.edit(name)
  M.await('the server is attached', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
end

function M.go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, 'c') > 0, pattern)
end

function M.ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  -- With 0 for the buffer, Neovim would not send its latest edits first.
  local reply = assert(client:request_sync(method, place, 30000, vim.api.nvim_get_current_buf()))
  assert(not reply.err, vim.inspect(reply.err))
  return reply.result
end

function M.has_code(code)
  return vim.iter(vim.diagnostic.get(0)):any(function(found)
    return found.code == code
  end)
end

-- The item that completion offers at the end of a new last line.
function M.completed(typed, label)
  vim.o.virtualedit = 'onemore'
  vim.fn.append('$', typed)
  vim.fn.cursor('$', #typed + 1)
  local answer = M.ask('textDocument/completion')
  vim.cmd('silent $delete')
  return assert(vim.iter(answer.items or answer):find(function(item)
    return item.label == label
  end), 'no completion ' .. label)
end

return M
