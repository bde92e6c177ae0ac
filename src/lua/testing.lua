-- The globals of a scenario file: `test`, `describe`, `beforeEach`, `afterEach` and `expect`.

--- `show` writes a value as messages do. `only` is the number of the one test to keep, or nil for all.
---@type fun(value: any): string, integer?
local show, only = ...

---@class (private) Group
---@field name string?
---@field parent Group?
---@field before fun(sim: table)[]
---@field after fun(sim: table)[]

---@type { name: string, run: fun(sim: table) }[]
local tests = {}
---@type Group
local current = { before = {}, after = {} }
local isRunning = false
local declared = 0

---@type table<string, any>
local globals = _G

---@param what string
---@param name any
---@param body any
local function checkDeclaration(what, name, body)
	if isRunning then
		error(what .. " cannot be called inside a test", 3)
	elseif type(name) ~= "string" or type(body) ~= "function" then
		error(what .. ' takes a name and a function, as in test("it works", function(sim) … end)', 3)
	end
end

---@param group Group?
---@param sim table
---@param body fun(sim: table)
local function runWithin(group, sim, body)
	if not group then
		return body(sim)
	end
	runWithin(group.parent, sim, function()
		for _, before in ipairs(group.before) do
			before(sim)
		end
		body(sim)
		for _, after in ipairs(group.after) do
			after(sim)
		end
	end)
end

---@param name string
---@return string
local function fullName(name)
	return current.name and current.name .. " › " .. name or name
end

---@param name string
---@param body fun(sim: table)
function globals.test(name, body)
	checkDeclaration("test", name, body)
	declared = declared + 1
	if only and declared ~= only then
		return
	end
	local group = current
	table.insert(tests, {
		name = fullName(name),
		run = function(sim)
			isRunning = true
			runWithin(group, sim, body)
		end,
	})
end

---@param name string
---@param body fun()
function globals.describe(name, body)
	checkDeclaration("describe", name, body)
	local parent = current
	current = { name = fullName(name), parent = parent, before = {}, after = {} }
	body()
	current = parent
end

---@param body fun(sim: table)
function globals.beforeEach(body)
	checkDeclaration("beforeEach", "", body)
	table.insert(current.before, body)
end

---@param body fun(sim: table)
function globals.afterEach(body)
	checkDeclaration("afterEach", "", body)
	table.insert(current.after, body)
end

--- Where two values first differ, or nil if they are deeply equal.
---@param a any
---@param b any
---@param seen table<table, table>
---@return string?
local function difference(a, b, seen)
	if a == b or type(a) == "table" and b ~= nil and seen[a] == b then
		return nil
	elseif type(a) ~= "table" or type(b) ~= "table" then
		return ""
	end
	seen[a] = b
	local left, right = {}, {}
	for key, value in pairs(a) do
		left[key] = value
	end
	for key, value in pairs(b) do
		right[key] = value
	end
	for _, side in ipairs({ left, right }) do
		for key in pairs(side) do
			local deeper = difference(left[key], right[key], seen)
			if deeper then
				return "[" .. show(key) .. "]" .. deeper
			end
		end
	end
	return nil
end

--- Each says whether the actual value passes, what was expected, and perhaps how to show the actual value.
---@type table<string, fun(actual: any, ...: any): boolean, string, string?>
local matchers = {}

function matchers.toBe(actual, expected)
	local alike = actual ~= expected and type(actual) == "table" and not difference(actual, expected, {})
	return actual == expected, show(expected) .. (alike and " (the same table; toEqual compares contents)" or "")
end

function matchers.toEqual(actual, expected)
	local place = difference(actual, expected, {})
	local note = place and place ~= "" and " (differs at " .. place .. ")" or ""
	return not place, show(expected), show(actual) .. note
end

function matchers.toBeCloseTo(actual, expected, tolerance)
	tolerance = tolerance or 0.001
	local gap = math.huge
	if type(actual) == "number" and type(expected) == "number" then
		gap = math.abs(actual - expected)
	elseif typeof(actual) == "vector" and typeof(expected) == "vector" then
		gap = vector.magnitude(actual - expected)
	end
	return gap <= tolerance, show(expected) .. " ± " .. show(tolerance)
end

function matchers.toBeBetween(actual, low, high)
	return type(actual) == "number" and low <= actual and actual <= high, "from " .. show(low) .. " to " .. show(high)
end

function matchers.toContain(actual, part)
	local found = type(actual) == "string" and type(part) == "string" and string.find(actual, part, 1, true) ~= nil
	for _, member in ipairs(type(actual) == "table" and actual or {}) do
		found = found or not difference(member, part, {})
	end
	return found, "something that contains " .. show(part)
end

function matchers.toThrow(actual, part)
	if type(actual) ~= "function" then
		error("toThrow: give expect a function, as in expect(function() … end)", 3)
	end
	local ok, problem = pcall(actual)
	local matches = not ok and string.find(tostring(problem), part or "", 1, true) ~= nil
	local wanted = part and "an error that contains " .. show(part) or "an error"
	return matches, wanted, ok and "no error" or show(tostring(problem))
end

local Expectation = {}
for name, matcher in pairs(matchers) do
	Expectation[name] = function(self, ...)
		if type(self) ~= "table" or rawget(self, "isNegated") == nil then
			error("write expect(…):" .. name .. "(…), with a colon", 2)
		end
		local actual = rawget(self, "actual")
		local passes, expected, shown = matcher(actual, ...)
		if passes == self.isNegated then
			local wanted = self.isNegated and "not " .. expected or expected
			error(name .. " failed\nexpected: " .. wanted .. "\nactual:   " .. (shown or show(actual)), 2)
		end
	end
end

local meta = {}

---@param self table
---@param key string
function meta.__index(self, key)
	if key == "never" then
		return setmetatable({ actual = rawget(self, "actual"), isNegated = not self.isNegated }, meta)
	end
	local known = "toBe, toEqual, toBeCloseTo, toBeBetween, toContain and toThrow"
	return Expectation[key] or error("there is no matcher " .. show(key) .. "; there are " .. known, 2)
end

---@param actual any
function globals.expect(actual)
	return setmetatable({ actual = actual, isNegated = false }, meta)
end

return tests
