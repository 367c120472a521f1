io.stdout:setvbuf("line")
local function draw()
  local digits, code = {1, 2, 3, 4, 5, 6, 7, 8, 9}, ""
  for _ = 1, 5 do code = code .. table.remove(digits, math.random(#digits)) end
  return code
end
local secret = draw()
print("SECUENCIA GENERADA: " .. secret .. "\nCOMIENZO YO A JUGAR (S/N): ?")
for line in io.lines() do
  if tonumber(line) then
    local h, m = 0, 0
    for i = 1, 5 do
      local place = secret:find(line:sub(i, i))
      if place == i then m = m + 1 elseif place then h = h + 1 end
    end
    print(h .. "H " .. m .. "M")
  end
  if line == "S" or tonumber(line) then print(draw()) end
end
