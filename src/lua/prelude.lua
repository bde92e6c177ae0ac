-- Runs in every VM before the globals are frozen. It removes the ways out of the sandbox, and bounds the built-in
-- functions that could run long without ever reaching a step.

--- `plain` gives the text of one of the host's errors, and `findPlain` searches in linear time.
---@type fun(problem: any): string, fun(text: string, wanted: string, start: integer?): integer?, integer?
local plain, findPlain = ...
--- Maps an error to a clearer one, or to itself. Few mods have it.
---@type table<any, any>?
local explained = select(3, ...)

local error, next, type, typeof = error, next, type, typeof
---@type function, function, function, function
local rawPcall, rawXpcall, rawResume, rawPairs = pcall, xpcall, coroutine.resume, pairs
local rawFind, rawSort, rawMove, rawTableFind = string.find, table.sort, table.move, table.find
local getmetatable, info = getmetatable, rawget(debug, "info")

--- Between two steps, a search compares at most this many pairs of characters.
local MAX_SEARCH = 1e8
local MAX_MOVE = 2 ^ 22

---@param name string
---@param remedy string
---@return fun()
local function missing(name, remedy)
	return function()
		error(name .. " is not available to mods; " .. remedy, 2)
	end
end

local FILES = "use `storage` to keep data, `config` for settings and `log` to print"
local CODE = 'put code in a file of the mod and require("./file") it'

---@type table<string, any>
local globals = _G
globals.io = setmetatable({}, { __index = missing("io", FILES) })
for _, name in ipairs({ "load", "loadstring", "loadfile", "dofile" }) do
	globals[name] = missing(name, CODE)
end
globals.getfenv = missing("getfenv", "use _G")
globals.setfenv = missing("setfenv", "use _G")
globals.collectgarbage = missing("collectgarbage", "the host collects garbage, and `mods` shows memory")
globals.gcinfo = nil
globals.debug = { traceback = debug.traceback }
globals.os.execute = missing("os.execute", "use `http` to reach another program")
globals.os.getenv = missing("os.getenv", "use `config` for settings")
globals.os.exit = missing("os.exit", "operators stop the server with `stop`")
for _, name in ipairs({ "remove", "rename", "tmpname" }) do
	globals.os[name] = missing("os." .. name, FILES)
end

-- Serializers use each member of a library as a table key, which NaN cannot be. So `pairs` does not meet it.
local unlisted = table.freeze({ nan = rawget(math, "nan") })
rawset(math, "nan", nil)
setmetatable(math, table.freeze({ __index = unlisted }))

-- The host's errors are userdata. Mods get them as strings, like any other.

---@param ok boolean
---@return boolean, any ...
local function asText(ok, ...)
	if not ok and typeof((...)) == "error" then
		return false, plain((...))
	elseif not ok and explained then
		return false, explained[(...)]
	end
	return ok, ...
end

function globals.pcall(...)
	return asText(rawPcall(...))
end

---@param run function
---@param handler fun(problem: any): any
function globals.xpcall(run, handler, ...)
	return rawXpcall(run, function(problem)
		if explained then
			problem = explained[problem]
		end
		return handler(typeof(problem) == "error" and plain(problem) or problem)
	end, ...)
end

function globals.coroutine.resume(...)
	return asText(rawResume(...))
end

--- An event keeps its fields by position, so `pairs` walks a copy that has them by name.
---@param subject table
function globals.pairs(subject)
	if getmetatable(subject) ~= "event" then
		return rawPairs(subject)
	end
	local copy = {}
	for key, value in
		subject --[[@as fun(): string, any]]
	do
		copy[key] = value
	end
	return next, copy, nil
end

---@param text any
---@param pattern any
---@return boolean
local function isHuge(text, pattern)
	return type(text) == "string" and type(pattern) == "string" and #text * #pattern > MAX_SEARCH
end

for _, name in ipairs({ "find", "match", "gmatch", "gsub", "split" }) do
	local search = globals.string[name]
	globals.string[name] = function(text, pattern, ...)
		if not isHuge(text, pattern) then
			return search(text, pattern, ...)
		end
		local start, isPlain = ...
		if search == rawFind and isPlain then
			return findPlain(text, pattern, start)
		end
		error(
			"string." .. name .. ": the text's length times the pattern's is above 100 million; search less at a time",
			2
		)
	end
end

---@param source table
---@param first integer
---@param last integer
function globals.table.move(source, first, last, ...)
	if last - first >= MAX_MOVE then
		error("table.move: at most " .. MAX_MOVE .. " elements can be moved at a time", 2)
	end
	return rawMove(source, first, last, ...)
end

-- A built-in loop over built-in callbacks or metamethods takes no steps, so these put Lua code inside the loop.

---@param a any
---@param b any
---@return boolean
local function isLess(a, b)
	return a < b
end

---@param list any[]
---@param before (fun(a: any, b: any): boolean)?
function globals.table.sort(list, before)
	if type(before) == "function" and info(before, "s") == "[C]" then
		return rawSort(list, function(a, b)
			return before(a, b)
		end)
	end
	return rawSort(list, before or isLess)
end

---@param list any[]
---@param wanted any
---@param start integer?
---@return integer?
function globals.table.find(list, wanted, start)
	if type(wanted) ~= "table" and typeof(wanted) ~= "userdata" or getmetatable(wanted) == "handle" then
		return rawTableFind(list, wanted, start)
	end
	for index = start or 1, #list do
		if list[index] == wanted then
			return index
		end
	end
	return nil
end

globals.table.foreach = missing("table.foreach", "use a for loop with pairs")
globals.table.foreachi = missing("table.foreachi", "use a for loop with ipairs")

--- Makes the `__index` of handles. Methods are remembered here, so that a call crosses into the host only once.
---@param methods table<string, function>
---@param read fun(handle: userdata, key: string): any
---@return fun(handle: userdata, key: string): any
return function(methods, read)
	return function(handle, key)
		return methods[key] or read(handle, key)
	end
end
