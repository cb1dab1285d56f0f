-- Touches the parser, the collector, varargs, longjmp and callbacks, and prints nothing that depends on an address.
local words = {}
for index = 1, 2000 do
  words[index] = string.format("%x:%s", index * 7919 % 1009, ("ab"):rep(index % 5))
end
table.sort(words, function(one, other) return one > other end)
print(#words, words[1], words[#words], (table.concat(words):gsub("(%d)a", "%1"):len()))

local function tree(depth)
  return depth == 0 and {} or { tree(depth - 1), tree(depth - 1) }
end
local function size(node)
  return node[1] and 1 + size(node[1]) + size(node[2]) or 1
end
for _, mode in ipairs({ "incremental", "generational" }) do
  collectgarbage(mode)
  local finalized = 0
  for _ = 1, 20 do
    setmetatable(tree(8), { __gc = function() finalized = finalized + 1 end })
  end
  collectgarbage()
  print(mode, size(tree(12)), finalized)
end

local squares = coroutine.wrap(function(...)
  for _, number in ipairs({ ... }) do
    coroutine.yield(number * number, number / 3)
  end
end)
print(squares(3, 4, 5))
print(squares())

print("caught", pcall(error, "on purpose", 0))
print("caught", load("return 1 +", "=broken"))
print(load(string.dump(function(text) return utf8.len(text), text:upper():reverse():byte(1, 2) end))("héllo"))
print(string.unpack("<i4zd", string.pack("<i4zd", -5, "text", math.pi)))
