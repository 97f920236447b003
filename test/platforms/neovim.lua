-- What a Neovim user meets with the documented settings, which are the script's argument.
local SKILL = '.claude/skills/tidy/SKILL.md'
local REFERENCE = '.claude/skills/tidy/references/long.md'
local MOVED = vim.trim(string.rep('Sort the drawers from top to bottom. ', 20))

local complaints = {}
vim.deprecate = function(name) table.insert(complaints, name .. ' is deprecated') end
vim.notify = function(message, level)
  if (level or 0) >= vim.log.levels.WARN then table.insert(complaints, message) end
end

local function eventually(what, check)
  assert(vim.wait(60000, check, 20), 'Not so: ' .. what)
  io.stdout:write('✓ ', what, '\n')
end

local function write(file, lines)
  vim.fn.mkdir(vim.fs.dirname(file), 'p')
  vim.fn.writefile(lines, file)
end

local function footprint(...)
  local run = vim.system({ vim.fn.exepath('footprint'), ... }, { text = true }):wait()
  assert(run.code == 0, run.stderr)
  return run.stdout
end

local function buffer_has(text)
  return table.concat(vim.fn.getline(1, '$'), '\n'):find(text, 1, true) ~= nil
end

--- The lenses that Neovim itself has fetched, top to bottom.
local function lenses()
  return vim.tbl_map(function(found) return found.lens end, vim.lsp.codelens.get({ bufnr = 0 }))
end

local function count_on(line)
  for _, lens in ipairs(lenses()) do
    local digits = lens.range.start.line == line and lens.command.title:match('^%D-(%d[%d,]*) tokens')
    if digits then return tonumber((digits:gsub(',', ''))) end
  end
end

local function tool(name, description)
  return vim.json.encode({ name = name, description = description, input_schema = { type = 'object' } })
end

write('tools.json', { '[', tool('find', 'Finds.') .. ',', tool('rare', MOVED:rep(6)), ']' })
write(SKILL, { '---', 'name: tidy', 'description: Tidies.', '---', '## Short', 'Hi.', '## Long', MOVED })
footprint('pin')
local find = vim.iter(vim.json.decode(footprint('report', '--json')).items):find(function(item)
  return item.id == 'tools.json#find'
end)

vim.cmd('filetype on')
-- Neovim prints each edit's label, with no line end.
_G.print = function() end
dofile(arg[1])

vim.cmd.edit('tools.json')
eventually("A tool's lens has the CLI's count", function() return count_on(1) == find.tokens end)

vim.fn.setline(2, tool('find', 'Finds an order by its number, or by its buyer.') .. ',')
eventually('The lens follows typing', function() return (count_on(1) or 0) > find.tokens end)
eventually('Going over the budget is marked', function()
  return vim.iter(vim.diagnostic.get(0)):any(function(found) return found.code:match('BUDGET_EXCEEDED') end)
end)

local defer = vim.iter(lenses()):find(function(lens)
  return lens.range.start.line == 2 and lens.command.command == 'footprint.defer'
end)
vim.lsp.get_clients({ bufnr = 0 })[1]:exec_cmd(defer.command)
eventually('A lens defers its tool', function() return buffer_has('defer_loading') end)

vim.cmd.edit(SKILL)
eventually('A skill has a lens', function() return #lenses() > 0 end)
vim.fn.cursor(8, 1)
vim.lsp.buf.code_action({
  apply = true,
  filter = function(action) return action.title:match('references/') end,
})
eventually('A section moves to a file on the disk', function()
  return not buffer_has(MOVED) and vim.uv.fs_stat(REFERENCE) ~= nil
end)
-- Neovim holds a change back for a moment. A request sends it, as a user's pause would.
vim.lsp.buf_request_sync(0, 'textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-16'), 60000)
vim.cmd('silent undo')
eventually('Undo takes that file back', function()
  return buffer_has(MOVED) and vim.uv.fs_stat(REFERENCE) == nil
end)

assert(#complaints == 0, table.concat(complaints, '\n'))
io.stdout:write('✓ Neovim warns of nothing\n')
